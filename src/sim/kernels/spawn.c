// Giving new particles their place, launch, lifetime and other random values.
#include "sim/kernels/bound.h"
#include "sim/kernels/motion.h"
#include "sim/kernels/surfaces.h"

#define LOAD_INPUTS(rows, i)                                                                       \
    ((wide3){w_load((rows)[0] + (i)), w_load((rows)[1] + (i)), w_load((rows)[2] + (i))})

#define STORE_INPUTS(rows, i, vector)                                                              \
    do {                                                                                           \
        const wide3 stored = (vector);                                                             \
        w_store((rows)[0] + (i), stored.x);                                                        \
        w_store((rows)[1] + (i), stored.y);                                                        \
        w_store((rows)[2] + (i), stored.z);                                                        \
    } while (0)

void mote_list_spawns(mote_spawn_inputs *inputs, int slot, const mote_spawn_batch *batch, int first,
                      int count) {
    // To the end of the last group, so that its spare lanes are finite.
    const int end = (slot + count + MOTE_LANES - 1) / MOTE_LANES * MOTE_LANES;
    for (int i = slot; i < end; i += WIDE, first += WIDE) {
        for (int lane = 0; lane < WIDE; lane++) {
            inputs->age[i + lane] = (float)(batch->age - batch->age_step * (first + lane));
        }
        wide age = w_max(w_load(inputs->age + i), w_zero());
        wide back = w_sub(w_zero(), age);
        w_store(inputs->age + i, age);
        wi_store(inputs->family + i, wi_set(batch->family));
        wi_store(inputs->number + i, wi_add(wi_set(batch->first_number + (uint32_t)first),
                                            w_truncate(w_lane_numbers())));
        STORE_INPUTS(inputs->place, i, w3_along(w3_set(batch->place), w3_set(batch->travel), back));
        STORE_INPUTS(inputs->velocity, i, w3_set(batch->velocity));
        STORE_INPUTS(inputs->tint, i, w3_set(batch->tint));
        STORE_INPUTS(inputs->scales, i,
                     w3_along(w3_set(batch->scales), w3_set(batch->scale_rates), back));
    }
}

// Takes `local` from about +z to about the unit vector `axis`. The frame is Duff et al.'s, which
// has no branch and no direction that it fails for.
static wide3 about(wide3 axis, wide3 local) {
    wide sign = w_signed(w_set(1), axis.z);
    wide a = w_div(w_set(-1), w_add(sign, axis.z));
    wide b = w_mul(w_mul(axis.x, axis.y), a);
    wide3 first = {w_plus(w_mul(w_mul(sign, a), w_mul(axis.x, axis.x)), 1), w_mul(sign, b),
                   w_times(w_mul(sign, axis.x), -1)};
    wide3 second = {b, w_mul_add(w_mul(axis.y, axis.y), a, sign), w_times(axis.y, -1)};
    return w3_along(w3_along(w3_scale(axis, local.z), first, local.x), second, local.y);
}

WIDE_INLINE wide3 scatter(const mote_layer *layer, wint seed, wide3 heading) {
    const mote_launch *launch = &layer->def.launch;
    wide turn = sample_range(launch->turn, seed, MOTE_FOR_TURN);
    bool turns = launch->turn.min != 0 || launch->turn.max != 0;
    if (launch->spread > 0 && layer->axes == 3) {
        heading =
            about(heading, in_cap(layer->cone_depth, seed, MOTE_FOR_SPREAD, MOTE_FOR_SPREAD_ROUND));
    } else if (launch->spread > 0) {
        turn = w_mul_add(centred(seed, MOTE_FOR_SPREAD), w_set(launch->spread), turn);
        turns = true;
    }
    if (!turns) {
        return heading;
    }
    wide_angle angle = w_angle(turn);
    return (wide3){w_sub(w_mul(heading.x, angle.cosine), w_mul(heading.y, angle.sine)),
                   w_add(w_mul(heading.x, angle.sine), w_mul(heading.y, angle.cosine)), heading.z};
}

// From the emitter's axes to the world's as they stood `back` of the way to the step's start.
static wide3 while_turning(wide3 now, const mote_basis *earlier, wide back, wide3 v) {
    wide3 then = w3_apply(earlier, v);
    wide3 from = w3_normalize(now, w3_zero());
    wide3 to = w3_normalize(then, w3_zero());
    // Even steps along the chord would bunch at the ends of the arc. This series spreads them out.
    wide bend = w_sub(w_set(1), w3_dot(from, to));
    wide cubic = w_mul(w_mul(back, w_plus(back, -0.5F)), w_plus(back, -1));
    wide share = w_mul_add(w_mul(bend, w_plus(w_times(bend, 0.27F), 2.0F / 3)), cubic, back);
    wide3 direction = w3_normalize(w3_lerp(from, to, share), from);
    return w3_scale(direction, w_lerp(w3_length(now), w3_length(then), back));
}

// What the passes hand to each other. Vectors are in the emitter's axes until they are placed.
typedef struct spawning {
    wint seeds[CHUNK_VECTORS];
    wide3 points[CHUNK_VECTORS], headings[CHUNK_VECTORS];
    // For a layer that parents orient: the normals of two mirrors, which together make the turn.
    wide3 mirrors[2][CHUNK_VECTORS];
    wide3 colors[CHUNK_VECTORS]; // of a surface that is coloured
    const mote_step_chunk *source;
    const mote_spawn_inputs *inputs;
    const mote_layer *layer;
    const mote_layout *layout;
    int vectors;
} spawning;

WIDE_INLINE wide3 from_emitter(const spawning *work, int v, wide3 local) {
    const int owner = owner_of(&work->source->chunk, v);
    const mote_step *step = &work->source->steps[owner];
    wide3 now = work->inputs->posed[owner] ? w3_apply(&step->pose.basis, local) : local;
    if (!work->inputs->turned[owner]) {
        return now;
    }
    wide back = w_clamp(w_div(w_load(work->inputs->age + (size_t)v * WIDE), w_set(step->dt)), 0, 1);
    return while_turning(now, &work->inputs->earlier[owner], back, local);
}

// The shortest turn from the emitter's +y to each direction. Zeros reflect nothing.
static void find_orientations(spawning *work) {
    const bool solid = work->layout->axes == 3;
    for (int v = 0; v < work->vectors; v++) {
        const wide3 toward = LOAD_INPUTS(work->inputs->toward, (size_t)v * WIDE);
        const wide3 to = unit_or_zero(get3(&toward, solid), solid);
        const wide3 up = unit_or_zero(from_emitter(work, v, w3_set((mote_vec3){0, 1, 0})), solid);
        const wide3 side = from_emitter(work, v, w3_set((mote_vec3){1, 0, 0}));
        const wide3 sum = w3_add(up, to);
        const wide3 middle =
            unit_or_zero(w3_select(w_less(w_set(1e-7F), w3_dot(sum, sum)), sum, side), solid);
        work->mirrors[0][v] = w3_select(w_less(w_zero(), w3_dot(to, to)), middle, w3_zero());
        work->mirrors[1][v] = to;
    }
}

static wide3 oriented(const spawning *work, int v, wide3 vector) {
    for (int i = 0; i < 2; i++) {
        const wide3 normal = work->mirrors[i][v];
        vector = w3_along(vector, normal, w_times(w3_dot(vector, normal), -2));
    }
    return vector;
}

WIDE_INLINE wide3 to_world(const spawning *work, int v, wide3 local) {
    const wide3 placed = from_emitter(work, v, local);
    return work->layer->features & MOTE_USES_PARENT_DIRECTION ? oriented(work, v, placed) : placed;
}

static void start_lives(spawning *work) {
    const mote_spawn_inputs *inputs = work->inputs;
    float factors[MOTE_CHUNK];
    const bool is_bound = find_bound_factors(work->source, MOTE_BIND_LIFETIME, factors);
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        float *at = vector_at(&work->source->chunk, v);
        wint seed = w_mix(wi_add(wi_load(inputs->family + i),
                                 wi_mul(wi_load(inputs->number + i), wi_set(MOTE_SEED_STRIDE))));
        wide life = w_mul(sample_range(work->layer->def.lifetime, seed, MOTE_FOR_LIFETIME),
                          w_load(inputs->scales[0] + i));
        if (is_bound) {
            life = w_times(life, mote_max(factors[owner_of(&work->source->chunk, v)], 0));
        }
        life = w_clamp(life, 0, MOTE_MAX_LIFETIME);
        wmask in_use = w_less(w_lane_numbers(),
                              w_set((float)(inputs->counts[group_of(v)] - first_lane_of(v))));
        work->seeds[v] = seed;
        store(work->layout, at, MOTE_AGE, w_zero());
        store(work->layout, at, MOTE_LIFE, w_select(in_use, life, w_set(MOTE_GONE)));
        wi_store(mote_at(work->layout, at, MOTE_SEED), seed);
    }
}

static spot sample_surface(spawning *work, int v) {
    const mote_layer *layer = work->layer;
    if (layer->def.shape.kind == MOTE_SHAPE_IMAGE) {
        return in_image(layer, work->seeds[v], &work->colors[v]);
    }
    return on_mesh(layer, mote_vertices_of(step_of(work->source, v)->instance, layer),
                   work->seeds[v], &work->colors[v]);
}

static mote_place centre_of(const spawning *work, int v) {
    const mote_place own = {work->layer->def.shape.offset, false};
    if (!mote_is_bound(work->layer, MOTE_BIND_SHAPE_OFFSET)) {
        return own;
    }
    mote_place centre = mote_bound_place(step_of(work->source, v)->instance, work->layer,
                                         MOTE_BIND_SHAPE_OFFSET, 0, own);
    centre.point.z = work->layout->axes == 3 ? centre.point.z : 0;
    return centre;
}

static void sample_shape(spawning *work) {
    const mote_layer *layer = work->layer;
    const mote_spawn_inputs *inputs = work->inputs;
    float factors[MOTE_CHUNK];
    const bool is_bound = find_bound_factors(work->source, MOTE_BIND_SHAPE_SCALE, factors);
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        const mote_place centre = centre_of(work, v);
        wide3 point = centre.in_world ? w3_zero() : w3_set(centre.point);
        wide3 heading = w3_set(layer->direction);
        if (layer->def.shape.kind != MOTE_SHAPE_POINT) {
            const wide rank = mote_picks_points_in_turn(layer)
                                  ? w_load(inputs->point + i)
                                  : w_from_int(wi_and(wi_load(inputs->number + i), wi_set(0xffff)));
            spot sample = layer->def.shape.kind >= MOTE_SHAPE_IMAGE
                              ? sample_surface(work, v)
                              : sample_spot(layer, work->seeds[v], rank);
            wide3 stretch = {w_load(inputs->scales[1] + i), w_load(inputs->scales[2] + i),
                             w_set(1)};
            if (is_bound) {
                sample.point =
                    w3_scale(sample.point, w_set(factors[owner_of(&work->source->chunk, v)]));
            }
            point =
                w3_add(point, w3_clamp(w3_apply(&layer->shape_basis, w3_mul(sample.point, stretch)),
                                       FARTHEST));
            if (layer->def.launch.heading == MOTE_HEADING_OUTWARD) {
                heading = w3_normalize(
                    w3_clamp(w3_apply(&layer->shape_basis, w3_mul(sample.outward, stretch)),
                             FARTHEST),
                    heading);
            }
        }
        work->points[v] = point;
        work->headings[v] = heading;
    }
}

static void launch(spawning *work) {
    const mote_launch def = work->layer->def.launch;
    float speeds[MOTE_CHUNK];
    const bool is_bound = find_bound_factors(work->source, MOTE_BIND_SPEED, speeds);
    const bool solid = work->layout->axes == 3;
    for (int v = 0; v < work->vectors; v++) {
        work->headings[v] = scatter(work->layer, work->seeds[v], work->headings[v]);
    }
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        const wint seed = work->seeds[v];
        wide3 factors = {sample_range(def.scale_x, seed, MOTE_FOR_SCALE_X),
                         sample_range(def.scale_y, seed, MOTE_FOR_SCALE_Y),
                         sample_range(def.scale_z, seed, MOTE_FOR_SCALE_Z)};
        wide3 velocity = w3_scale(w3_mul(work->headings[v], factors),
                                  sample_range(def.speed, seed, MOTE_FOR_SPEED));
        if (is_bound) {
            velocity = w3_clamp(
                w3_scale(velocity, w_set(speeds[owner_of(&work->source->chunk, v)])), FARTHEST);
        }
        velocity = w3_add(to_world(work, v, velocity), LOAD_INPUTS(work->inputs->velocity, i));
        store3(work->layout, vector_at(&work->source->chunk, v), MOTE_VELOCITY,
               w3_clamp(velocity, FARTHEST), solid);
    }
}

static void place(const spawning *work) {
    static const wide zeros[CHUNK_VECTORS];
    const bool solid = work->layout->axes == 3;
    const bool orbits = work->layer->features & MOTE_USES_ORBIT;
    wide3 orbit[CHUNK_VECTORS];
    if (orbits) {
        mote_orbits_at(work->source, work->seeds, zeros, zeros, orbit);
    }
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        float *at = vector_at(&work->source->chunk, v);
        const mote_place centre = centre_of(work, v);
        wide3 source = centre.in_world
                           ? w3_set(mote_subtract(centre.point, step_of(work->source, v)->origin))
                           : LOAD_INPUTS(work->inputs->place, i);
        wide3 point = w3_add(source, to_world(work, v, work->points[v]));
        point = orbits ? w3_add(point, get3(&orbit[v], solid)) : point;
        store3(work->layout, at, MOTE_POSITION, w3_clamp(point, FARTHEST), solid);
        if (mote_has(work->layout, MOTE_BIRTHPLACE)) {
            store3(work->layout, at, MOTE_BIRTHPLACE, source, solid);
        }
    }
}

static void store_headings(const spawning *work, int stream) {
    for (int v = 0; mote_has(work->layout, stream) && v < work->vectors; v++) {
        wide3 heading =
            w3_normalize(to_world(work, v, work->headings[v]), w3_set(work->layer->direction));
        store3(work->layout, vector_at(&work->source->chunk, v), stream, heading,
               work->layout->axes == 3);
    }
}

static void store_options(const spawning *work, int v) {
    const mote_layer_def *def = &work->layer->def;
    const mote_layout *layout = work->layout;
    float *at = vector_at(&work->source->chunk, v);
    if (mote_has(layout, MOTE_OWN_SIZE)) {
        store(layout, at, MOTE_OWN_SIZE,
              w_set(def->space == MOTE_SPACE_WORLD ? step_of(work->source, v)->pose.scale : 1));
    }
    if (mote_has(layout, MOTE_MIRROR)) {
        store3(layout, at, MOTE_MIRROR, w3_set(step_of(work->source, v)->pose.mirror),
               layout->axes == 3);
    }
    if (mote_has(layout, MOTE_VARIANT)) {
        store(layout, at, MOTE_VARIANT,
              w_whole(w_times(sample_unit(work->seeds[v], MOTE_FOR_VARIANT),
                              (float)def->look.flipbook.variants)));
    }
    if (mote_has(layout, MOTE_TINT)) {
        float *tint = mote_at(layout, at, MOTE_TINT);
        const wide3 inherited = LOAD_INPUTS(work->inputs->tint, (size_t)v * WIDE);
        store_rows(tint,
                   work->layer->surface.colored ? w3_mul(inherited, work->colors[v]) : inherited,
                   true);
        w_store(tint + (size_t)3 * MOTE_LANES, w_set(1));
    }
    for (int user = 0; user < MOTE_USER_FLOATS; user++) {
        if (mote_has(layout, MOTE_USER + user)) {
            store(layout, at, MOTE_USER + user,
                  sample_range(def->user[user], work->seeds[v], MOTE_FOR_USER + user));
        }
    }
}

void mote_start_particles(const mote_step_chunk *work, const mote_spawn_inputs *inputs) {
    spawning made;
    made.source = work;
    made.inputs = inputs;
    made.layer = work->chunk.layer;
    made.layout = work->chunk.layout;
    made.vectors = work->chunk.count * GROUP_VECTORS;
    if (made.layer->features & MOTE_USES_PARENT_DIRECTION) {
        find_orientations(&made);
    }
    start_lives(&made);
    sample_shape(&made);
    launch(&made);
    place(&made);
    store_headings(&made, MOTE_HEADING);
    store_headings(&made, MOTE_AIM);
    for (int v = 0; made.layout->streams & MOTE_OPTIONAL_STREAMS && v < made.vectors; v++) {
        store_options(&made, v);
    }
}
