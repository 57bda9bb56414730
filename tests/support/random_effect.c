#include "support/random_effect.h"

#include "support/random_form.h"
#include "support/random_steering.h"
#include "support/vary.h"

// ---- The parts of a layer ----

static void vary_bursts(maker *m, mote_emission *emission) {
    emission->burst_count = choice(m, 3);
    if (emission->burst_count == 0) {
        return;
    }
    mote_burst *bursts = make_array(m, emission->burst_count, sizeof *bursts);
    for (int i = 0; i < emission->burst_count; i++) {
        bursts[i] = mote_default_burst(0, 1);
        vary_float(m, &bursts[i].time, 0, 1);
        bursts[i].count = dice_range(m->d, 1, 60);
        vary_int(m, &bursts[i].repeats, 2, 6);
        vary_float(m, &bursts[i].interval, 0.005F, 0.4F);
        bursts[i].repeats = dice_one_in(m->d, 10) ? MOTE_UNLIMITED : bursts[i].repeats;
    }
    emission->bursts = bursts;
}

static void vary_emission(maker *m, mote_emission *emission) {
    emission->rate = mote_constant(dice_float(m->d, 20, 300));
    vary_value(m, &emission->rate, 20, 300);
    vary_float(m, &emission->per_distance, 0, 1);
    vary_bursts(m, emission);
    vary_int(m, &emission->min_alive, 1, 30);
    vary_float(m, &emission->chance, 0.5F, 1);
    vary_range(m, &emission->delay, 0, 0.3F);
    vary_range(m, &emission->duration, 0.3F, 1.5F);
    vary_flag(m, &emission->loop);
    vary_value(m, &emission->lifetime_scale, 0.5F, 1.2F);
    vary_value(m, &emission->width_scale, 0, 2);
    vary_value(m, &emission->height_scale, 0, 2);
    vary_range(m, &emission->head_start, 0, 0.1F);
}

static void vary_shape(maker *m, mote_shape *shape) {
    shape->kind = (mote_shape_kind)dice_int(m->d, MOTE_SHAPE_POINT, MOTE_SHAPE_LINES);
    vary_vec3(m, &shape->size, 0, 60);
    vary_range(m, &shape->radius, 0, 40);
    vary_range(m, &shape->arc, 0, TURN);
    vary_flag(m, &shape->surface);
    vary_flag(m, &shape->even_in_radius);
    vary_float(m, &shape->spacing, 0, 1);
    if (shape->kind >= MOTE_SHAPE_POINTS) {
        shape->point_count = 2 * dice_int(m->d, 1, 5);
        mote_vec3 *points = make_array(m, shape->point_count, sizeof *points);
        for (int i = 0; i < shape->point_count; i++) {
            points[i] = dice_vec3(m->d, -40, 40);
        }
        shape->points = points;
    }
    vary_vec3(m, &shape->scale, 0.2F, 2);
    vary_vec3(m, &shape->rotation, -3, 3);
    vary_vec3(m, &shape->offset, -20, 20);
}

static void vary_launch(maker *m, mote_launch *launch) {
    launch->heading = (mote_heading)choice(m, MOTE_HEADING_OUTWARD);
    vary_direction(m, &launch->direction);
    vary_float(m, &launch->spread, 0, TURN);
    vary_range(m, &launch->turn, -3, 3);
    if (!dice_one_in(m->d, 5)) {
        launch->speed = dice_range(m->d, -20, 120);
    }
    vary_range(m, &launch->scale_x, -1, 2);
    vary_range(m, &launch->scale_y, -1, 2);
    vary_range(m, &launch->scale_z, -1, 2);
    vary_float(m, &launch->inherit_velocity, 0, 1);
}

mote_force random_force(dice *d) {
    maker m = {.d = d, .odds = 2};
    mote_force force = mote_default_force((mote_force_kind)dice_int(d, 0, MOTE_FORCE_NOISE));
    force.strength = dice_float(d, -200, 200);
    vary_vec3(&m, &force.position, -50, 50);
    vary_direction(&m, &force.axis);
    force.falloff = (mote_falloff)choice(&m, MOTE_FALLOFF_INVERSE_SQUARE);
    vary_float(&m, &force.min_distance, 0.1F, 10);
    vary_float(&m, &force.reach, 10, 100);
    vary_float(&m, &force.frequency, 0.005F, 0.2F);
    vary_float(&m, &force.scroll, 0, 2);
    vary_flag(&m, &force.in_world);
    return force;
}

mote_collider random_collider(dice *d) {
    maker m = {.d = d, .odds = 2};
    mote_collider collider =
        mote_default_collider((mote_collider_kind)dice_int(d, 0, MOTE_COLLIDER_CAPSULE));
    collider.position = dice_vec3(d, -50, 50);
    vary_direction(&m, &collider.normal);
    vary_float(&m, &collider.radius, 5, 80);
    vary_vec3(&m, &collider.size, 5, 120);
    vary_vec3(&m, &collider.rotation, -3, 3);
    collider.hollow = dice_one_in(d, 4);
    vary_float(&m, &collider.bounce, 0, 1);
    vary_float(&m, &collider.friction, 0, 1);
    collider.kill = dice_one_in(d, 6);
    vary_flag(&m, &collider.in_world);
    vary_float(&m, &collider.length, 0, 60);
    vary_int(&m, &collider.group, 0, 2);
    return collider;
}

mote_transform random_transform(dice *d) {
    maker m = {.d = d, .odds = 2};
    mote_transform transform = mote_transform_at(dice_vec3(d, -60, 60), 0);
    if (chosen(&m)) {
        mote_vec3 axis = dice_vec3(d, -1, 1);
        transform.rotation = (mote_quat){axis.x, axis.y, axis.z, dice_float(d, 0.01F, 1)};
    }
    vary_vec3(&m, &transform.scale, 0.5F, 2);
    transform.scale.x *= dice_one_in(d, 6) ? -1.0F : 1.0F;
    return transform;
}

static void vary_surroundings(maker *m, mote_motion *motion) {
    motion->force_count = choice(m, 3);
    if (motion->force_count > 0) {
        mote_force *forces = make_array(m, motion->force_count, sizeof *forces);
        for (int i = 0; i < motion->force_count; i++) {
            forces[i] = random_force(m->d);
        }
        motion->forces = forces;
    }
    motion->collider_count = choice(m, 3);
    if (motion->collider_count > 0) {
        mote_collider *colliders = make_array(m, motion->collider_count, sizeof *colliders);
        for (int i = 0; i < motion->collider_count; i++) {
            colliders[i] = random_collider(m->d);
        }
        motion->colliders = colliders;
    }
    vary_float(m, &motion->world_forces, 0, 2);
    vary_flag(m, &motion->world_colliders);
    vary_float(m, &motion->collision_radius, 0, 3);
    vary_int(m, &motion->collision_mask, 0, 7);
    vary_flag(m, &motion->kill_on_contact);
}

static void vary_motion(maker *m, mote_motion *motion) {
    vary_vec3(m, &motion->gravity, -100, 100);
    vary_value(m, &motion->drag, 0, 4);
    vary_value(m, &motion->thrust, -80, 80);
    vary_vec3(m, &motion->thrust_scale, 0, 2);
    vary_value(m, &motion->radial, -80, 80);
    vary_value(m, &motion->tangential, -80, 80);
    vary_float(m, &motion->velocity_jitter, 0, 0.5F);
    vary_float(m, &motion->heading_jitter, 0, 0.5F);
    vary_float(m, &motion->speed_limit, 10, 150);
    vary_value(m, &motion->cruise, -50, 50);
    vary_value(m, &motion->steer, -3, 3);
    vary_value(m, &motion->drift_x, -30, 30);
    vary_value(m, &motion->drift_y, -30, 30);
    vary_value(m, &motion->drift_z, -30, 30);
    vary_value(m, &motion->orbit.radius, 0, 20);
    vary_range(m, &motion->orbit.angle, 0, TURN);
    vary_range(m, &motion->orbit.speed, -8, 8);
    vary_value(m, &motion->speed_scale, 0, 1.5F);
    vary_direction(m, &motion->axis);
    vary_surroundings(m, motion);
}

static void vary_flipbook(maker *m, mote_flipbook *flipbook) {
    vary_int(m, &flipbook->first, 0, 3);
    vary_int(m, &flipbook->variants, 1, 4);
    vary_int(m, &flipbook->length, 1, 6);
    flipbook->pick = (mote_pick)choice(m, MOTE_PICK_IN_TURN);
    vary_float(m, &flipbook->rate, 1, 30);
    vary_flag(m, &flipbook->loop);
    vary_flag(m, &flipbook->random_start);
    vary_flag(m, &flipbook->cross_fade);
}

static void vary_look(maker *m, mote_look *look) {
    vary_material(m, &look->material);
    look->hidden = dice_one_in(m->d, 12);
    look->sizing = (mote_sizing)choice(m, MOTE_SIZE_ASPECT);
    vary_value(m, &look->size, 0, 10);
    vary_value(m, &look->height, 0, 10);
    vary_float(m, &look->stretch, 0, 0.1F);
    vary_value(m, &look->rotation, -4, 4);
    vary_range(m, &look->spin, -6, 6);
    vary_float(m, &look->spin_acceleration, -5, 5);
    look->align = (mote_align)choice(m, MOTE_ALIGN_VELOCITY);
    look->facing = (mote_facing)choice(m, MOTE_FACE_ALONG_AXIS);
    vary_direction(m, &look->facing_axis);
    vary_gradient(m, &look->gradient);
    vary_value(m, &look->red, 0, 1);
    vary_value(m, &look->green, 0, 1);
    vary_value(m, &look->blue, 0, 1);
    vary_value(m, &look->alpha, 0, 1);
    vary_float(m, &look->fade, 0, 3);
    vary_flipbook(m, &look->flipbook);
    look->order = (mote_order)choice(m, MOTE_ORDER_DEPTH);
    vary_int(m, &look->draw_layer, -3, 3);
}

static void vary_trail(maker *m, mote_trail *trail, bool may_be_path) {
    trail->kind = (mote_trail_kind)choice(m, may_be_path ? MOTE_TRAIL_PATH : MOTE_TRAIL_STAMPS);
    if (trail->kind == MOTE_TRAIL_NONE) {
        return;
    }
    vary_float(m, &trail->length, 0.02F, 0.6F);
    vary_int(m, &trail->points, 3, dice_one_in(m->d, 6) ? MOTE_MAX_TRAIL_POINTS : 12);
    vary_float(m, &trail->head_width, 0, 2);
    vary_float(m, &trail->tail_width, 0, 2);
    vary_float(m, &trail->head_alpha, 0, 1);
    vary_float(m, &trail->tail_alpha, 0, 1);
    vary_curve(m, &trail->profile);
    vary_gradient(m, &trail->gradient);
    vary_flag(m, &trail->inherit_color);
    vary_flag(m, &trail->linger);
    vary_material(m, &trail->material);
    vary_float(m, &trail->tile_length, 1, 30);
    vary_float(m, &trail->mitre_limit, 1, 4);
}

// Children go only to later layers that spawn particles, so no layer is its own descendant.
static void vary_children(maker *m, mote_layer_def *layers, int parent, int layer_count) {
    int wanted = layers[parent].trail.kind == MOTE_TRAIL_PATH ? 0 : dice_int(m->d, 0, 2);
    for (int i = 0; i < wanted && parent + 1 < layer_count; i++) {
        int target = dice_int(m->d, parent + 1, layer_count - 1);
        if (layers[target].trail.kind == MOTE_TRAIL_PATH) {
            continue;
        }
        int count = layers[parent].child_count++;
        mote_child *children = make_array(m, count + 1, sizeof *children);
        for (int k = 0; k < count; k++) {
            children[k] = layers[parent].children[k];
        }
        mote_child *child = &children[count];
        *child = mote_default_child((mote_trigger)dice_int(m->d, 0, MOTE_ON_INTERVAL), target, 1);
        vary_float(m, &child->at, 0.1F, 1);
        vary_range(m, &child->count, 0, 4);
        vary_float(m, &child->inherit_velocity, 0, 1);
        vary_flag(m, &child->inherit_color);
        layers[parent].children = children;
    }
}

static mote_layer_def random_layer(maker *m, int index) {
    static const char *const names[RANDOM_EFFECT_MAX_LAYERS] = {"flash", "smoke \"puffs\"",
                                                                "\xc3\xa9tincelles", "ash\\dust"};
    static const int odds[] = {1, 2, 2, 3, 6, 20};
    m->odds = odds[dice_int(m->d, 0, MOTE_COUNT_OF(odds) - 1)];

    mote_layer_def layer = mote_default_layer();
    layer.name = chosen(m) ? names[index] : NULL;
    layer.dimensions = dice_one_in(m->d, 2) ? MOTE_3D : MOTE_2D;
    layer.space = dice_one_in(m->d, 4) ? MOTE_SPACE_LOCAL : MOTE_SPACE_WORLD;
    layer.max_particles = dice_int(m->d, 1, dice_one_in(m->d, 4) ? 40 : 1000);
    layer.lifetime = dice_range(m->d, 0.25F, 1.2F);
    if (index == 0 || dice_one_in(m->d, 2)) {
        vary_emission(m, &layer.emission);
    }
    vary_shape(m, &layer.shape);
    vary_launch(m, &layer.launch);
    vary_motion(m, &layer.motion);
    vary_look(m, &layer.look);
    vary_trail(m, &layer.trail, index > 0);
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        vary_range(m, &layer.user[i], -10, 10);
    }
    layer.custom_update = dice_one_in(m->d, 5);
    vary_flag(m, &layer.report_births);
    vary_flag(m, &layer.report_deaths);
    vary_flag(m, &layer.report_collisions);
    return layer;
}

random_effect random_effect_make(uint32_t seed, const mote_material *materials,
                                 int material_count) {
    static const mote_material built_in[] = {MOTE_DOT, MOTE_GLOW};
    random_effect effect = {0};
    dice d = dice_seeded(seed);
    maker m = {&d, &effect.arena, 2, material_count > 0 ? materials : built_in,
               material_count > 0 ? material_count : MOTE_COUNT_OF(built_in)};

    int layer_count = dice_int(&d, 1, RANDOM_EFFECT_MAX_LAYERS);
    effect.layers = make_array(&m, layer_count, sizeof *effect.layers);
    for (int i = 0; i < layer_count; i++) {
        effect.layers[i] = random_layer(&m, i);
    }
    m.odds = 2;
    for (int i = 0; i < layer_count; i++) {
        vary_children(&m, effect.layers, i, layer_count);
    }
    for (int i = 0; i < layer_count; i++) {
        dice own = dice_seeded(mote_subseed(seed, (uint32_t)i));
        random_form(&own, &effect.arena, &effect.layers[i].look);
        random_beam(&own, &effect.layers[i].trail);
    }
    effect.def = mote_default_effect(effect.layers, layer_count);
    effect.def.name = chosen(&m) ? "random" : NULL;
    effect.def.warmup = dice_one_in(&d, 5) ? dice_float(&d, 0, 0.5F) : 0;
    random_steering_add(&effect.def, effect.layers, &effect.arena, seed);
    return effect;
}

void random_effect_release(random_effect *effect) {
    mote_arena_release(&effect->arena, NULL);
    *effect = (random_effect){0};
}

mote_effect *random_effect_create(mote_world *world, uint32_t seed) {
    random_effect made = random_effect_make(seed, NULL, 0);
    mote_effect *effect = mote_effect_create(world, &made.def, NULL);
    random_effect_release(&made);
    return effect;
}
