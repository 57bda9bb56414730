#include "effect/compiled.h"

#include "base/error.h"
#include "effect/copy.h"
#include "effect/validate.h"

typedef struct compiler {
    mote_arena *arena;
    const mote_allocator *allocator;
} compiler;

static void *allocate(compiler with, int count, size_t item_size) {
    return mote_arena_allocate(with.arena, with.allocator, (size_t)count * item_size);
}

static void compile_tracks(compiler with, mote_track *tracks, const mote_value *const *values,
                           int count, int purpose) {
    for (int i = 0; i < count; i++) {
        tracks[i] = mote_compile_value(values[i], purpose + 2 * i, with.arena, with.allocator);
    }
}

// A path ribbon is the trail of one hidden particle, which is moved along with the emitter.
static mote_layer_def path_layer(const mote_layer_def *def) {
    mote_layer_def path = mote_default_layer();
    path.dimensions = def->dimensions;
    path.emission.delay = def->emission.delay;
    path.emission.duration = def->emission.duration;
    path.emission.loop = def->emission.loop;
    path.shape.offset = def->shape.offset;
    path.motion.world_forces = 0;
    path.motion.world_colliders = false;
    path.look = def->look;
    path.look.hidden = true;
    path.look.align = MOTE_ALIGN_NONE;
    path.look.fade_in = path.look.fade_out = path.look.spin_stop_speed = 0;
    path.look.spin_curve = (mote_curve){0};
    path.look.by_speed = (mote_by_speed){0};
    if (path.look.intensity.curve.count == 0) { // so that a ramp from 1 needs no plane
        path.look.intensity.change = MOTE_HOLD;
    }
    path.trail = def->trail;
    memcpy(path.user, def->user, sizeof path.user);
    path.max_particles = 0;
    path.bindings = def->bindings;
    path.binding_count = def->binding_count;
    return path;
}

static void flatten(mote_layer_def *def) {
    def->shape.offset.z = def->launch.direction.z = def->motion.gravity.z = 0;
    def->shape.rotation.x = def->shape.rotation.y = def->shape.scale.z = 0;
    def->motion.drift_z = mote_constant(0);
    def->motion.axis = (mote_vec3){0, 0, 1};
    def->look.facing = MOTE_FACE_CAMERA;
    def->trail.beam.start.z = def->trail.beam.end.z = def->trail.beam.sag.z = 0;
    if (def->shape.kind == MOTE_SHAPE_SPHERE) {
        def->shape.kind = MOTE_SHAPE_CIRCLE;
        def->shape.arc = (mote_range){0, MOTE_TURN};
    }
}

static void compile_emission(compiler with, mote_layer *layer) {
    const mote_emission *emission = &layer->def.emission;
    const mote_value *values[] = {&emission->rate, &emission->lifetime_scale,
                                  &emission->width_scale, &emission->height_scale};
    compile_tracks(with, layer->emission, values, MOTE_EMISSION_TRACKS, MOTE_FOR_EMISSION);

    for (int i = 0; i < MOTE_EMISSION_TRACKS; i++) {
        layer->changes_over_cycle |= layer->emission[i].change != MOTE_HOLD;
    }
    bool steady = !mote_track_is(&layer->emission[MOTE_RATE], 0) || emission->per_distance > 0 ||
                  emission->min_alive > 0 || layer->def.trail.kind == MOTE_TRAIL_PATH;
    layer->last_birth = steady ? MOTE_FOREVER : -1;
    for (int i = 0; i < emission->burst_count; i++) {
        const mote_burst *burst = &emission->bursts[i];
        double last = burst->repeats == MOTE_UNLIMITED
                          ? MOTE_FOREVER
                          : burst->time + (burst->repeats - 1.0) * burst->interval;
        layer->last_birth = fmax(layer->last_birth, last);
    }
}

static const float *length_shares(compiler with, const mote_shape *shape, int axes) {
    float *shares = allocate(with, shape->point_count, sizeof *shares);
    double length = 0;
    for (int i = 1; shares && i < shape->point_count; i++) {
        mote_vec3 line = mote_subtract(shape->points[i], shape->points[i - 1]);
        line = (mote_vec3){line.x * shape->scale.x, line.y * shape->scale.y,
                           axes == 3 ? line.z * shape->scale.z : 0};
        bool is_gap = shape->kind == MOTE_SHAPE_LINES && i % 2 == 0;
        length += is_gap ? 0 : mote_length(line);
        shares[i] = (float)length;
    }
    for (int i = 1; shares && i < shape->point_count; i++) {
        shares[i] = length > 0 ? shares[i] / (float)length : 1;
    }
    return shares;
}

static void compile_spawn(compiler with, mote_layer *layer) {
    const mote_shape *shape = &layer->def.shape;
    layer->shape_basis = mote_basis_of(mote_quat_of_angles(shape->rotation), shape->scale);
    if (shape->kind == MOTE_SHAPE_PATH || shape->kind == MOTE_SHAPE_LINES) {
        layer->shares = length_shares(with, shape, layer->axes);
    }
    layer->surface = mote_compile_surface(shape, with.arena, with.allocator);
    layer->direction = mote_normalize(layer->def.launch.direction, (mote_vec3){0, 1, 0});
    double sine = 0;
    double cosine = 0;
    mote_sin_cos((double)layer->def.launch.spread / 2, &sine, &cosine);
    layer->cone_depth = (float)(1 - cosine);
}

mote_basis mote_collider_axes(const mote_collider *collider, int axes) {
    mote_vec3 angles = axes == 3 ? collider->rotation : (mote_vec3){0, 0, collider->rotation.z};
    return mote_basis_of(mote_quat_of_angles(angles), (mote_vec3){1, 1, 1});
}

static void compile_motion(compiler with, mote_layer *layer) {
    const mote_motion *motion = &layer->def.motion;
    const mote_value *values[] = {&motion->drag,         &motion->thrust,      &motion->radial,
                                  &motion->tangential,   &motion->cruise,      &motion->steer,
                                  &motion->drift_x,      &motion->drift_y,     &motion->drift_z,
                                  &motion->orbit.radius, &motion->speed_scale, &motion->force_scale,
                                  &motion->target.speed};
    compile_tracks(with, layer->motion, values, MOTE_MOTION_TRACKS, MOTE_FOR_MOTION);
    layer->target_curve = mote_compile_curve(motion->target.curve, with.arena, with.allocator);
    layer->swirl = mote_basis_about(mote_normalize(motion->axis, motion->axis));
    mote_basis *axes = allocate(with, motion->collider_count, sizeof *axes);
    for (int i = 0; axes && i < motion->collider_count; i++) {
        axes[i] = mote_collider_axes(&motion->colliders[i], layer->axes);
        layer->has_kill_zone |= motion->colliders[i].kill;
    }
    layer->collider_axes = axes;
    layer->has_kill_zone |= motion->target.kind == MOTE_TARGET_HOME;
}

static const uint32_t *compile_color_table(compiler with, const mote_layer *layer) {
    for (int channel = 0; channel < 4; channel++) {
        if (layer->def.look.fade > 0 || layer->extras.colors ||
            mote_track_is_random(&layer->look[MOTE_RED + channel])) {
            return NULL;
        }
    }
    uint32_t *color_table = allocate(with, MOTE_COLOR_TABLE_SIZE, sizeof *color_table);
    for (int i = 0; color_table && i < MOTE_COLOR_TABLE_SIZE; i++) {
        float t = (float)i / (MOTE_COLOR_TABLE_SIZE - 1);
        for (int channel = 0; channel < 4; channel++) {
            float level = mote_curve_at(layer->gradient[channel], t) *
                          mote_track_at(&layer->look[MOTE_RED + channel], 0, t);
            color_table[i] |= (uint32_t)rintf(mote_clamp(level, 0, 1) * 255) << 8 * channel;
        }
    }
    return color_table;
}

static void compile_look(compiler with, mote_layer *layer) {
    const mote_look *look = &layer->def.look;
    mote_value spin = mote_random(look->spin.min, look->spin.max);
    const mote_value *values[] = {&look->size, &look->height, &look->rotation, &spin,
                                  &look->red,  &look->green,  &look->blue,     &look->alpha};
    compile_tracks(with, layer->look, values, MOTE_LOOK_TRACKS, MOTE_FOR_LOOK);
    mote_compile_gradient(layer->gradient, look->gradient, with.arena, with.allocator);
    layer->extras = mote_compile_look_extras(&layer->def, with.arena, with.allocator);
    layer->color_table = compile_color_table(with, layer);
    layer->form = mote_compile_form(&layer->def, with.arena, with.allocator);
    layer->intensity =
        mote_compile_value(&look->intensity, MOTE_FOR_INTENSITY, with.arena, with.allocator);
    layer->trail_profile = mote_compile_curve(layer->def.trail.profile, with.arena, with.allocator);
    mote_compile_gradient(layer->trail_gradient, layer->def.trail.gradient, with.arena,
                          with.allocator);
}

static unsigned features_of(const mote_layer *layer) {
    const mote_layer_def *def = &layer->def;
    bool used[MOTE_MOTION_TRACKS];
    for (int i = 0; i < MOTE_MOTION_TRACKS; i++) {
        used[i] = !mote_track_is(&layer->motion[i],
                                 i == MOTE_SPEED_SCALE || i == MOTE_FORCE_SCALE ? 1.0F : 0.0F);
    }
    bool triggered[MOTE_ON_ARRIVAL + 1] = {false};
    for (int i = 0; i < def->child_count; i++) {
        triggered[def->children[i].trigger] = true;
    }
    bool has_trail = def->trail.kind != MOTE_TRAIL_NONE && def->trail.kind <= MOTE_TRAIL_PATH;
    bool has_target = def->motion.target.kind != MOTE_TARGET_NONE;
    const struct {
        bool applies;
        unsigned feature;
    } rules[] = {
        {used[MOTE_THRUST], MOTE_USES_THRUST},
        {used[MOTE_RADIAL] || used[MOTE_TANGENTIAL], MOTE_USES_RADIAL},
        {used[MOTE_CRUISE], MOTE_USES_CRUISE},
        {used[MOTE_DRIFT_X] || used[MOTE_DRIFT_Y] || used[MOTE_DRIFT_Z], MOTE_USES_DRIFT},
        {used[MOTE_ORBIT_RADIUS], MOTE_USES_ORBIT},
        {used[MOTE_SPEED_SCALE], MOTE_USES_SPEED_SCALE},
        {def->motion.speed_limit < MOTE_MAX_MAGNITUDE, MOTE_USES_SPEED_LIMIT},
        {def->motion.velocity_jitter > 0 || def->motion.heading_jitter > 0, MOTE_USES_JITTER},
        {!mote_track_is_constant(&layer->motion[MOTE_DRAG]), MOTE_USES_OWN_DRAG},
        {def->motion.force_count > 0 || def->motion.collider_count > 0, MOTE_USES_SURROUNDINGS},
        {mote_is_bound(layer, MOTE_BIND_GRAVITY), MOTE_USES_SURROUNDINGS},
        {def->look.align == MOTE_ALIGN_VELOCITY, MOTE_USES_AIM},
        {has_trail, MOTE_USES_TRAIL},
        {def->custom_update, MOTE_USES_CALLBACK},
        {has_trail && def->trail.linger, MOTE_USES_LINGER},
        {def->report_deaths || triggered[MOTE_ON_DEATH], MOTE_WATCHES_DEATHS},
        {def->report_collisions || def->report_deaths || triggered[MOTE_ON_COLLISION],
         MOTE_WATCHES_IMPACTS},
        {triggered[MOTE_ON_FRACTION] || triggered[MOTE_ON_INTERVAL], MOTE_WATCHES_AGES},
        {def->report_births || triggered[MOTE_ON_BIRTH], MOTE_WATCHES_BIRTHS},
        {used[MOTE_FORCE_SCALE], MOTE_USES_FORCE_SCALE},
        {def->look.spin_stop_speed > 0 || (def->sustain && def->look.spin_curve.count > 0),
         MOTE_COUNTS_SPIN},
        {has_target, MOTE_USES_TARGET},
        {has_target && (def->report_arrivals || triggered[MOTE_ON_ARRIVAL]), MOTE_WATCHES_DEATHS},
        {def->sustain, MOTE_USES_SUSTAIN},
        {layer->surface.colored, MOTE_USES_PARENT_COLOR},
    };
    unsigned features = 0;
    for (int i = 0; i < MOTE_COUNT_OF(rules); i++) {
        features |= rules[i].applies ? rules[i].feature : 0;
    }
    return features;
}

static void compile_layer(compiler with, mote_layer *layer, const mote_layer_def *def) {
    layer->def = def->trail.kind == MOTE_TRAIL_PATH ? path_layer(def) : *def;
    if (!def->enabled) {
        layer->def = mote_default_layer();
        layer->def.enabled = false;
        layer->def.look.hidden = true;
    }
    layer->axes = def->dimensions == MOTE_3D ? 3 : 2;
    if (layer->axes == 2) {
        flatten(&layer->def);
    }
    mote_simplify_form(&layer->def);
    for (int i = 0; i < layer->def.binding_count; i++) {
        layer->bound |= 1U << layer->def.bindings[i].setting;
    }
    compile_emission(with, layer);
    compile_spawn(with, layer);
    compile_motion(with, layer);
    compile_look(with, layer);
    layer->features = features_of(layer);
}

static void order_layers(mote_compiled *compiled) {
    int depths[MOTE_MAX_LAYERS];
    int unused = 0;
    mote_layer_depths(&compiled->def, depths, &unused);
    int count = 0;
    for (int depth = 0; depth <= MOTE_MAX_CHILD_DEPTH; depth++) {
        for (int i = 0; i < compiled->def.layer_count; i++) {
            if (depths[i] == depth) {
                compiled->parents_first[count++] = i;
            }
        }
    }
}

static mote_material_data *hold(mote_materials *materials, mote_material id) {
    mote_material_data *material = mote_materials_find(materials, id);
    material->holds++;
    return material;
}

mote_result mote_compile_effect(mote_compiled *compiled, const mote_effect_def *def,
                                mote_materials *materials, mote_error *error) {
    mote_result result = mote_validate_effect(def, materials, error);
    if (result != MOTE_OK) {
        return result;
    }
    *compiled = (mote_compiled){.def = *def, .hash = mote_hash_effect_def(def)};
    compiler with = {&compiled->arena, materials->allocator};
    mote_own_effect_def(&compiled->def, with.arena, with.allocator);
    compiled->layers = allocate(with, def->layer_count, sizeof *compiled->layers);
    for (int i = 0; !compiled->arena.failed && i < def->layer_count; i++) {
        compile_layer(with, &compiled->layers[i], &compiled->def.layers[i]);
    }
    if (!compiled->arena.failed) {
        mote_link_layers(compiled, with.allocator);
    }
    if (compiled->arena.failed) {
        mote_arena_release(with.arena, with.allocator);
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for an effect");
    }
    for (int i = 0; i < def->layer_count; i++) {
        compiled->layers[i].material = hold(materials, def->layers[i].look.material);
        compiled->layers[i].trail_material = hold(materials, def->layers[i].trail.material);
    }
    order_layers(compiled);
    mote_bound_populations(compiled);
    return MOTE_OK;
}

void mote_compiled_release(mote_compiled *compiled, mote_materials *materials) {
    for (int i = 0; i < compiled->def.layer_count; i++) {
        mote_materials_drop(materials, compiled->layers[i].material);
        mote_materials_drop(materials, compiled->layers[i].trail_material);
    }
    mote_arena_release(&compiled->arena, materials->allocator);
}
