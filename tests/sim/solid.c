// Colliders hold: at seams, in wedges, on thin floors and when they move.
#include "base/maths.h"
#include "support/scene.h"

static mote_collider box_at(mote_vec3 position, mote_vec3 size, float turn) {
    mote_collider box = mote_default_collider(MOTE_COLLIDER_BOX);
    box.position = position;
    box.size = size;
    box.rotation.z = turn;
    return box;
}

static mote_collider plane_at(mote_vec3 position, mote_vec3 normal) {
    mote_collider plane = mote_default_collider(MOTE_COLLIDER_PLANE);
    plane.position = position;
    plane.normal = normal;
    return plane;
}

static mote_layer_def falling_layer(const mote_collider *colliders, int count, float gravity) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.launch.speed = (mote_range){0, 100};
    layer.launch.spread = 2 * PI;
    layer.motion.gravity.y = -gravity;
    layer.motion.colliders = colliders;
    layer.motion.collider_count = count;
    return layer;
}

static const float rates[] = {10, 30, 60, 240};

Test(solid, a_particle_slides_over_a_seam) {
    const mote_collider boxes[] = {box_at((mote_vec3){0, -51, 0}, (mote_vec3){100, 100, 1}, 0),
                                   box_at((mote_vec3){100, -51, 0}, (mote_vec3){100, 100, 1}, 0)};
    for (int i = 0; i < MOTE_COUNT_OF(rates); i++) {
        describe_case("rate", i);
        const mote_layer_def layer = falling_layer(boxes, 2, 980);
        scene *s = scene_play(&layer, 1);
        scene_throw(s, ORIGIN, (mote_vec3){100, 0, 0});
        scene_run(s, 0.8F, rates[i]);
        EXPECT_VEC3(scene_only(s).position, 80, -1, 0, 0.01);
        scene_close(s);
    }
}

// With no friction, nothing but gravity acts along the floor.
Test(solid, a_tiled_floor_or_ramp_loses_and_snags_none) {
    for (int i = 0; i < 2 * MOTE_COUNT_OF(rates); i++) {
        describe_case("case", i);
        const float slope = i % 2 ? 0.05F : 0;
        const mote_vec3 along = {cosf(slope), sinf(slope), 0};
        const mote_vec3 up = {-along.y, along.x, 0};
        mote_collider tiles[64];
        for (int t = 0; t < 64; t++) {
            tiles[t] =
                box_at(mote_add(mote_scale(along, 32 * (float)(t - 32)), mote_scale(up, -66)),
                       (mote_vec3){32, 32, 1}, slope);
        }
        const mote_layer_def layer = falling_layer(tiles, 64, 980);
        scene *s = scene_play(&layer, 1);
        float speeds[100];
        scene_burst(s, 100);
        for (int p = 0; p < 100; p++) {
            speeds[p] = mote_dot(s->particles[p].velocity, along);
        }
        scene_run(s, 4, rates[i / 2]);
        cr_assert_eq(scene_read(s, 0), 100);
        for (int p = 0; p < 100; p++) {
            EXPECT_NEAR(mote_dot(s->particles[p].position, up), -50, 0.01);
            EXPECT_NEAR(mote_dot(s->particles[p].velocity, along), speeds[p] - 4 * 980 * along.y,
                        0.1);
        }
        scene_close(s);
    }
}

Test(solid, a_thin_floor_holds_through_slow_frames_and_a_sleep) {
    for (int i = 0; i < 2 * MOTE_COUNT_OF(rates); i++) {
        describe_case("case", i);
        const float thickness = (float)(i % 2);
        const mote_collider floor =
            box_at((mote_vec3){0, -100 - thickness / 2, 0}, (mote_vec3){1e5F, thickness, 1}, 0);
        const mote_layer_def layer = falling_layer(&floor, 1, 980);
        scene *s = scene_play(&layer, 1);
        scene_burst(s, 100);
        scene_run(s, 3, rates[i / 2]);
        scene_step(s, 0.1F);
        MUST(mote_emitter_set_visible(s->world, s->emitter, false));
        scene_run(s, 2, 10);
        MUST(mote_emitter_set_visible(s->world, s->emitter, true));
        scene_run(s, 1, rates[i / 2]);
        cr_assert_eq(scene_read(s, 0), 100);
        for (int p = 0; p < 100; p++) {
            EXPECT_BETWEEN(s->particles[p].position.y, -100, -99.99);
        }
        scene_close(s);
    }
}

Test(solid, particles_come_to_rest_at_the_tip_of_a_wedge_funnel_or_pit) {
    const mote_vec3 tip = {0, -100, 0};
    const float turn = 76 * PI / 180;
    const mote_collider shapes[3][3] = {
        {plane_at(tip, (mote_vec3){4, 1, 0}), plane_at(tip, (mote_vec3){-4, 1, 0})},
        {box_at(tip, (mote_vec3){2000, 10, 1}, turn), box_at(tip, (mote_vec3){2000, 10, 1}, -turn)},
        {plane_at(tip, (mote_vec3){4, 1, 0}), plane_at(tip, (mote_vec3){-2, 1, 3}),
         plane_at(tip, (mote_vec3){-2, 1, -3})}};
    for (int i = 0; i < 3 * MOTE_COUNT_OF(rates); i++) {
        describe_case("case", i);
        const int shape = i % 3;
        mote_layer_def layer = falling_layer(shapes[shape], shape == 2 ? 3 : 2, 980);
        layer.dimensions = shape == 2 ? MOTE_3D : MOTE_2D;
        layer.report_collisions = true;
        scene *s = scene_play(&layer, 1);
        scene_burst(s, 50);
        scene_run(s, 6, rates[i / 3]);
        const int settled = s->event_count;
        scene_run(s, 1, rates[i / 3]);
        EXPECT_EQUAL(s->event_count, settled);
        cr_assert_eq(scene_read(s, 0), 50);
        for (int p = 0; p < 50; p++) {
            EXPECT_VEC3(s->particles[p].position, 0, shape == 1 ? -100 + 5 / cosf(turn) : -100, 0,
                        0.01);
            EXPECT_VEC3(s->particles[p].velocity, 0, 0, 0, 0.01);
        }
        scene_close(s);
    }
}

Test(solid, a_capsule_reflects_from_its_side_and_its_ends) {
    mote_collider capsule = mote_default_collider(MOTE_COLLIDER_CAPSULE);
    capsule.radius = 5;
    capsule.length = 20;
    capsule.rotation.z = PI / 2;
    capsule.bounce = 1;
    const mote_layer_def layer = falling_layer(&capsule, 1, 0);
    scene *s = scene_play(&layer, 1);
    scene_throw(s, (mote_vec3){9, 15, 0}, (mote_vec3){0, -20, 0});
    scene_throw(s, (mote_vec3){-20, 3, 0}, (mote_vec3){20, 0, 0}); // meets a normal of (-0.8, 0.6)
    scene_throw(s, (mote_vec3){15.1F, 15, 0}, (mote_vec3){0, -20, 0});
    scene_run(s, 1, 23);
    cr_assert_eq(scene_read(s, 0), 3);
    EXPECT_VEC3(s->particles[0].position, 9, 15, 0, 0.01);
    EXPECT_VEC3(s->particles[1].velocity, -5.6, 19.2, 0, 0.01);
    EXPECT_VEC3(s->particles[2].velocity, 0, -20, 0, 0);
    scene_close(s);
}

Test(solid, a_layer_hits_only_the_groups_in_its_mask) {
    mote_collider floors[] = {plane_at((mote_vec3){0, -1, 0}, (mote_vec3){0, 1, 0}),
                              plane_at((mote_vec3){0, -2, 0}, (mote_vec3){0, 1, 0})};
    floors[1].group = 15;
    const int masks[] = {0xFFFF, 1 << 15, 2};
    const double heights[] = {-1, -2, -45};
    for (int i = 0; i < 6; i++) {
        describe_case("case", i);
        mote_layer_def layer = falling_layer(floors, i < 3 ? 2 : 0, 10);
        layer.motion.collision_mask = masks[i % 3];
        scene *s = scene_play(&layer, 1);
        MUST(mote_world_set_colliders(s->world, floors, i < 3 ? 0 : 2));
        scene_throw(s, ORIGIN, ORIGIN);
        scene_run(s, 3, 60);
        EXPECT_NEAR(scene_only(s).position.y, heights[i % 3], 0.01);
        scene_close(s);
    }
}

// The wall's face reaches x = 100 after a third of a second, and the particle leaves at 300 * 1.5.
Test(solid, a_moving_wall_hands_on_its_velocity) {
    for (int i = 0; i < 2 * MOTE_COUNT_OF(rates); i++) {
        describe_case("case", i);
        const bool of_world = i % 2;
        const float hz = rates[i / 2];
        mote_collider wall = box_at((mote_vec3){-0.5F, 0, 0}, (mote_vec3){1, 50, 1}, 0);
        const mote_layer_def layer = falling_layer(&wall, !of_world, 0);
        scene *s = scene_play(&layer, 1);
        MUST(mote_world_set_colliders(s->world, &wall, of_world));
        scene_throw(s, (mote_vec3){100, 0, 0}, ORIGIN);
        for (int frame = 1; frame <= (int)hz; frame++) {
            const mote_vec3 to = {300 * (float)frame / hz, 0, 0};
            wall.position.x = to.x - 0.5F;
            MUST(of_world ? mote_world_move_colliders(s->world, &wall, 1)
                          : mote_emitter_move(s->world, s->emitter, to));
            scene_step(s, 1 / hz);
        }
        EXPECT_VEC3(scene_only(s).velocity, 450, 0, 0, 0.1);
        EXPECT_VEC3(scene_only(s).position, 400, 0, 0, 0.1);
        scene_close(s);
    }
}

Test(solid, a_local_layer_is_not_carried_through_the_worlds_floor) {
    const mote_collider floor = box_at((mote_vec3){0, -10, 0}, (mote_vec3){100, 0, 1}, 0);
    mote_layer_def layer = falling_layer(NULL, 0, 0);
    layer.space = MOTE_SPACE_LOCAL;
    scene *s = scene_play(&layer, 1);
    MUST(mote_world_set_colliders(s->world, &floor, 1));
    scene_throw(s, ORIGIN, ORIGIN);
    scene_travel(s, (mote_vec3){0, -100, 0}, 1, 15);
    EXPECT_NEAR(scene_only(s).position.y, -10 + 0.9 * 50, 0.1);
    scene_close(s);
}

Test(solid, a_move_is_kept_by_a_snapshot_and_must_match_the_list) {
    mote_collider wall = plane_at(ORIGIN, (mote_vec3){1, 0, 0});
    const mote_layer_def layer = falling_layer(NULL, 0, 0);
    scene *s = scene_play(&layer, 1);
    EXPECT_EQUAL(mote_world_move_colliders(s->world, &wall, 1), MOTE_ERROR_INVALID);
    cr_expect(strstr(mote_world_error(s->world)->message, "has 0 colliders"));
    MUST(mote_world_set_colliders(s->world, &wall, 1));
    scene_throw(s, (mote_vec3){1, 0, 0}, ORIGIN);
    wall.position.x = 3;
    MUST(mote_world_move_colliders(s->world, &wall, 1));
    static char saved[1 << 14];
    const size_t size = mote_world_snapshot_size(s->world);
    MUST(mote_world_snapshot(s->world, saved, sizeof saved));
    for (int i = 0; i < 2; i++) {
        scene_step(s, 0.01F);
        scene_step(s, 0.01F);
        EXPECT_VEC3(scene_only(s).velocity, 450, 0, 0, 0.1);
        MUST(mote_world_restore(s->world, saved, size));
    }
    scene_close(s);
}
