// Shifting the world's origin, and events that pass between local and world space.
#include "support/random_effect.h"
#include "support/scene.h"

#include <stdlib.h>

static const mote_vec3 new_origin = {256, -128, 64};

static scene *play_in_level(const random_effect *effect, uint32_t seed) {
    scene *s = scene_open(NULL);
    dice d = dice_seeded(seed);
    const mote_force force = random_force(&d);
    mote_collider floor = mote_default_collider(MOTE_COLLIDER_PLANE);
    floor.position.y = -30;
    MUST(mote_world_set_forces(s->world, &force, 1));
    MUST(mote_world_set_colliders(s->world, &floor, 1));
    scene_start_effect(s, &effect->def);
    scene_run(s, 0.3F, 60);
    return s;
}

// Containers that do not meet leave a particle no room, and no place that is the right one.
static random_effect effect_with_room(uint32_t seed) {
    random_effect effect = random_effect_make(seed, NULL, 0);
    for (int i = 0; i < effect.def.layer_count; i++) {
        const mote_motion *motion = &effect.layers[i].motion;
        for (int k = 0; k < motion->collider_count; k++) {
            ((mote_collider *)motion->colliders)[k].hollow &= motion->collider_count == 1;
        }
    }
    return effect;
}

// Most, since one rounding can decide on which side of an edge a particle lands.
Test(origin, any_effect_plays_on_in_the_same_place_in_the_level) {
    int compared = 0;
    int strayed = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        random_effect effect = effect_with_room(seed);
        scene *still = play_in_level(&effect, seed);
        scene *shifted = play_in_level(&effect, seed);
        MUST(mote_world_shift_origin(shifted->world, new_origin));
        scene_run(still, 0.2F, 60);
        scene_run(shifted, 0.2F, 60);
        const int count = scene_read(still, MOTE_ALL_LAYERS);
        const bool same_count = scene_read(shifted, MOTE_ALL_LAYERS) == count;
        for (int i = 0; i < count; i++, compared++) {
            const mote_vec3 a = still->particles[i].position;
            const mote_vec3 b = same_count ? shifted->particles[i].position : ORIGIN;
            strayed += fabsf(a.x - new_origin.x - b.x) + fabsf(a.y - new_origin.y - b.y) +
                           fabsf(a.z - new_origin.z - b.z) >
                       0.01F;
        }
        scene_close(still);
        scene_close(shifted);
        random_effect_release(&effect);
    }
    cr_expect_gt(compared, 2000);
    cr_expect_lt(strayed, compared / 200, "%d of %d", strayed, compared);
}

Test(origin, trails_move_too_and_the_emitter_does_not_seem_to_travel) {
    mote_layer_def layer = shot_layer(10, 100);
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.emission.per_distance = 1;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    MUST(mote_world_shift_origin(s->world, new_origin));
    scene_run(s, 0.1F, 60);
    EXPECT_VEC3(scene_only(s).position, 110 - 256, 128, -64, 1e-2);
    mote_box box;
    MUST(mote_emitter_get_bounds(s->world, s->emitter, &box));
    EXPECT_NEAR(box.min.x, 110 - 25 - 256, 1e-2);
    scene_close(s);
}

Test(origin, a_floor_in_an_effect_stays_with_the_level_through_a_snapshot) {
    mote_collider floor = mote_default_collider(MOTE_COLLIDER_PLANE);
    floor.in_world = true;
    floor.bounce = 0;
    mote_layer_def layer = quiet_layer(100, 0);
    layer.motion.colliders = &floor;
    layer.motion.collider_count = 1;
    scene *saved = scene_open(NULL);
    MUST(mote_world_shift_origin(saved->world, (mote_vec3){0, 50, 0}));
    scene_start(saved, &layer, 1);
    scene_throw(saved, ORIGIN, (mote_vec3){0, -100, 0});
    const size_t size = mote_world_snapshot_size(saved->world);
    void *bytes = malloc(size);
    MUST(mote_world_snapshot(saved->world, bytes, size));
    scene *restored = scene_play(&layer, 1);
    MUST(mote_world_restore(restored->world, bytes, size));
    free(bytes);
    scene *both[] = {saved, restored};
    for (int i = 0; i < 2; i++) {
        scene_run(both[i], 1, 60);
        EXPECT_NEAR(scene_only(both[i]).position.y, -50, 1e-2);
        scene_close(both[i]);
    }
}

Test(origin, one_that_is_not_finite_or_leaves_an_emitter_out_of_range_is_refused) {
    const mote_layer_def layer = quiet_layer(1, 0);
    scene *s = scene_play(&layer, 1);
    cr_expect_eq(mote_world_shift_origin(s->world, (mote_vec3){NAN, 0, 0}), MOTE_ERROR_INVALID);
    MUST(mote_world_shift_origin(s->world, (mote_vec3){9e8F, 0, 0}));
    cr_expect_eq(mote_world_shift_origin(s->world, (mote_vec3){9e8F, 0, 0}), MOTE_ERROR_INVALID);
    EXPECT_EQUAL(scene_status(s).transform.position.x, -9e8F);
    scene_close(s);
}

static scene *drop_children(mote_space parent_space, mote_space child_space, float inherit) {
    mote_child child = mote_default_child(MOTE_ON_INTERVAL, 1, 1);
    child.at = 1.0F / 300;
    child.inherit_velocity = inherit;
    mote_layer_def layers[] = {shot_layer(10, 0), quiet_layer(10, 0)};
    layers[0].space = parent_space;
    layers[0].children = &child;
    layers[0].child_count = 1;
    layers[1].space = child_space;
    scene *s = scene_play(layers, 2);
    scene_travel(s, (mote_vec3){120, 0, 0}, 0.1F, 60);
    cr_assert_geq(scene_read(s, 1), 29);
    return s;
}

Test(spaces, a_local_parent_leaves_children_evenly_along_the_way) {
    scene *s = drop_children(MOTE_SPACE_LOCAL, MOTE_SPACE_WORLD, 0);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(s->particles[i].position.x, 4 * (i + 1), 1e-2);
    }
    scene_close(s);
}

Test(spaces, children_of_a_local_parent_inherit_the_velocity_of_its_emitter) {
    scene *s = drop_children(MOTE_SPACE_LOCAL, MOTE_SPACE_WORLD, 1);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(s->particles[i].velocity.x, 1200, 0.1);
        EXPECT_NEAR(s->particles[i].position.x, 120, 1e-2);
    }
    scene_close(s);
}

Test(spaces, local_children_of_a_still_parent_are_carried_from_their_spawn) {
    scene *s = drop_children(MOTE_SPACE_WORLD, MOTE_SPACE_LOCAL, 0);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(s->particles[i].position.x, 120 - 4 * (i + 1), 1e-2);
    }
    scene_close(s);
}

Test(spaces, a_local_particle_reports_the_place_where_it_died) {
    mote_layer_def layer = shot_layer(0.055F, 0);
    layer.space = MOTE_SPACE_LOCAL;
    layer.report_deaths = true;
    scene *s = scene_play(&layer, 1);
    scene_travel(s, (mote_vec3){120, 0, 0}, 0.1F, 60);
    cr_assert_eq(s->events[0].kind, MOTE_EVENT_DIED);
    EXPECT_NEAR(s->events[0].particle.position.x, 1200 * 0.055, 1e-2);
    scene_close(s);
}
