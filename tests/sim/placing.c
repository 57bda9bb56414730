// Moving, turning and scaling an emitter.
#include "support/scene.h"

static mote_transform placed(float x, float y, float angle, float scale) {
    mote_transform transform = mote_transform_at((mote_vec3){x, y, 0}, angle);
    transform.scale = (mote_vec3){scale, scale, scale};
    return transform;
}

static void teleport(scene *s, mote_transform transform) {
    MUST(mote_emitter_teleport_transform(s->world, s->emitter, transform));
}

Test(placing, a_jump_leaves_no_births_between_and_no_velocity) {
    for (int paused = 0; paused < 2; paused++) {
        describe_case("paused", paused);
        mote_layer_def layer = stream_layer(600, 10, 0);
        layer.emission.per_distance = 1;
        layer.launch.inherit_velocity = 1;
        scene *s = scene_play(&layer, 1);
        scene_step(s, 0.0505F);
        const mote_vec3 far = {1000, 0, 0};
        if (paused) {
            MUST(mote_emitter_pause(s->world, s->emitter));
            MUST(mote_emitter_move(s->world, s->emitter, far));
            MUST(mote_emitter_resume(s->world, s->emitter));
        } else {
            MUST(mote_emitter_teleport(s->world, s->emitter, far));
        }
        scene_step(s, 0.05F);
        EXPECT_EQUAL(scene_read(s, 0), 61);
        for (int i = 0; i < s->count; i++) {
            EXPECT_VEC3(s->particles[i].position, i < 31 ? 0 : 1000, 0, 0, 0);
            EXPECT_VEC3(s->particles[i].velocity, 0, 0, 0, 0);
        }
        scene_close(s);
    }
}

Test(placing, an_emitter_that_was_moved_while_unseen_or_frozen_wakes_in_its_new_place) {
    for (int frozen = 0; frozen < 2; frozen++) {
        describe_case("frozen", frozen);
        mote_layer_def layer = stream_layer(100, 0.5F, 0);
        layer.launch.inherit_velocity = 1;
        scene *s = scene_play(&layer, 1);
        MUST(mote_emitter_set_time_scale(s->world, s->emitter, frozen ? 0 : 1));
        MUST(mote_emitter_set_visible(s->world, s->emitter, frozen));
        scene_travel(s, (mote_vec3){1000, 0, 0}, 1, 60);
        scene_run(s, 1, 60);
        MUST(mote_emitter_set_time_scale(s->world, s->emitter, 1));
        MUST(mote_emitter_set_visible(s->world, s->emitter, true));
        scene_step(s, 0.05F);
        cr_expect_gt(scene_read(s, 0), 0);
        for (int i = 0; i < s->count; i++) {
            EXPECT_VEC3(s->particles[i].position, 1000, 0, 0, 0.01);
        }
        scene_close(s);
    }
}

Test(placing, a_move_after_a_teleport_starts_from_there) {
    mote_layer_def layer = stream_layer(100, 10, 0);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_move(s->world, s->emitter, (mote_vec3){-500, 0, 0}));
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){100, 0, 0}));
    MUST(mote_emitter_move(s->world, s->emitter, (mote_vec3){200, 0, 0}));
    scene_step(s, 1);
    EXPECT_NEAR(scene_read(s, 0), 100, 1);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(s->particles[i].position.x, 100 + i, 1e-3);
    }
    EXPECT_VEC3(scene_status(s).transform.position, 200, 0, 0, 0);
    scene_close(s);
}

Test(placing, old_particles_stay_put_and_new_ones_use_the_new_transform) {
    mote_layer_def layer = quiet_layer(10, 10);
    layer.shape.offset.x = 1;
    layer.look.rotation = mote_constant(0.5F);
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    teleport(s, placed(100, 0, PI / 2, 3));
    scene_burst(s, 1);
    scene_run(s, 1, 60);
    EXPECT_EQUAL(scene_read(s, 0), 2);
    EXPECT_VEC3(s->particles[0].position, 11, 0, 0, 1e-3);
    EXPECT_NEAR(s->particles[0].width, 8, 1e-4);
    EXPECT_ANGLE(s->particles[0].rotation, 0.5, 1e-4);
    EXPECT_VEC3(s->particles[1].position, 100, 33, 0, 1e-3);
    EXPECT_NEAR(s->particles[1].width, 24, 1e-4);
    scene_close(s);
}

Test(placing, local_particles_move_turn_and_scale_with_the_emitter) {
    mote_layer_def layer = shot_layer(10, 10);
    layer.space = MOTE_SPACE_LOCAL;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    teleport(s, placed(100, 0, PI / 2, 3));
    mote_particle p = scene_only(s);
    EXPECT_VEC3(p.position, 100, 30, 0, 1e-3);
    EXPECT_VEC3(p.velocity, 0, 30, 0, 1e-3);
    EXPECT_NEAR(p.width, 24, 1e-4);
    EXPECT_ANGLE(p.rotation, PI / 2, 1e-3);
    scene_close(s);
}

Test(placing, gravity_and_drift_keep_the_worlds_axes_and_grow_with_scale) {
    for (int k = 0; k < 4; k++) {
        describe_case("case", k);
        mote_layer_def layer = shot_layer(10, 0);
        layer.space = (mote_space)(k % 2);
        layer.dimensions = (mote_dimensions)(k / 2);
        layer.motion.gravity.y = -10;
        layer.motion.drift_x = mote_constant(1);
        scene *s = scene_play(&layer, 1);
        teleport(s, placed(0, 0, 1, 2));
        scene_run(s, 1, 60);
        EXPECT_VEC3(scene_only(s).position, 2, -10, 0, 1e-3);
        scene_close(s);
    }
}

Test(placing, a_turn_is_swept_through_the_step) {
    mote_layer_def layer = stream_layer(1000, 10, 0);
    layer.shape.offset.x = 10;
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_move_transform(s->world, s->emitter, placed(0, 0, 1.5F, 1)));
    scene_step(s, 0.05F);
    EXPECT_NEAR(scene_read(s, 0), 50, 1);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(vec3_length(s->particles[i].position), 10, 0.01);
        EXPECT_NEAR(vec3_angle(s->particles[i].position), 1.5 * i / 50, 0.03);
    }
    scene_close(s);
}

Test(placing, a_turn_takes_the_short_way_round) {
    mote_layer_def layer = stream_layer(1000, 10, 0);
    layer.shape.offset.x = 10;
    scene *s = scene_play(&layer, 1);
    teleport(s, placed(0, 0, 3.1F, 1));
    MUST(mote_emitter_move_transform(s->world, s->emitter, placed(0, 0, -3.1F, 1)));
    scene_step(s, 0.05F);
    cr_expect_gt(scene_read(s, 0), 40);
    for (int i = 0; i < s->count; i++) {
        EXPECT_VEC3(s->particles[i].position, -10, 0, 0, 0.42);
    }
    scene_close(s);
}

Test(placing, a_rotation_of_any_length_turns_shape_heading_and_axis_in_3d) {
    mote_layer_def layer = shot_layer(10, 10);
    layer.dimensions = MOTE_3D;
    layer.shape.offset.x = 1;
    layer.motion.cruise = mote_constant(2);
    layer.motion.steer = mote_constant(PI / 2);
    scene *s = scene_play(&layer, 1);
    // A third of a turn about (1, 1, 1) takes x to y, y to z and z to x.
    teleport(s, (mote_transform){{0, 0, 5}, {7, 7, 7, 7}, {1, 1, 1}});
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, 0, 11, 7, 1e-3);
    scene_close(s);
}

Test(placing, an_uneven_or_negative_scale_stretches_and_mirrors_births) {
    mote_layer_def layer = shot_layer(10, sqrtf(2));
    layer.launch.direction = (mote_vec3){1, 1, 0};
    layer.shape.offset = (mote_vec3){10, 10, 0};
    scene *s = scene_play(&layer, 1);
    teleport(s, (mote_transform){ORIGIN, {0, 0, 0, 1}, {-2, 3, 1}});
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, -22, 33, 0, 1e-3);
    scene_close(s);
}

Test(placing, a_flat_layer_lies_at_the_emitters_depth) {
    mote_layer_def layer = shot_layer(10, 10);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){0, 0, -7}));
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, 10, 0, -7, 1e-3);
    scene_close(s);
}

Test(placing, a_hand_made_particle_is_given_in_the_world_even_to_a_local_layer) {
    mote_layer_def layer = quiet_layer(10, 0);
    layer.dimensions = MOTE_3D;
    layer.space = MOTE_SPACE_LOCAL;
    scene *s = scene_play(&layer, 1);
    teleport(s, (mote_transform){{5, 6, 7}, mote_quat_about((mote_vec3){1, 2, 3}, 1), {-2, 3, 4}});
    scene_throw(s, (mote_vec3){1, 2, 3}, (mote_vec3){4, 5, 6});
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, 5, 7, 9, 2e-3);
    scene_close(s);
}

Test(placing, the_draw_fraction_looks_back_through_the_last_update) {
    for (mote_space space = MOTE_SPACE_WORLD; space <= MOTE_SPACE_LOCAL; space++) {
        describe_case("space", space);
        mote_layer_def layer = shot_layer(1, 100);
        layer.space = space;
        layer.look.size = mote_ramp(0, 100);
        scene *s = scene_play(&layer, 1);
        MUST(mote_world_set_draw_fraction(s->world, 1));
        scene_run(s, 0.2F, 10);
        scene_travel(s, (mote_vec3){0, 10, 0}, 0.1F, 10);
        for (int quarter = 0; quarter <= 4; quarter++) {
            MUST(mote_world_set_draw_fraction(s->world, (float)quarter / 4));
            mote_particle p = scene_only(s);
            EXPECT_VEC3(p.position, 20 + 2.5 * quarter,
                        space == MOTE_SPACE_LOCAL ? 2.5 * quarter : 0, 0, 1e-3);
            EXPECT_NEAR(p.width, 20 + 2.5 * quarter, 1e-3);
        }
        scene_close(s);
    }
}

Test(placing, the_draw_fraction_shows_nothing_before_its_birth) {
    mote_layer_def layer = stream_layer(1000, 1, 100);
    scene *s = scene_play(&layer, 1);
    MUST(mote_world_set_draw_fraction(s->world, 0.525F));
    scene_run(s, 0.04F, 50);
    EXPECT_EQUAL(scene_read(s, 0), 31);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(s->particles[i].position.x, 3.05 - 0.1 * i, 1e-3);
    }
    scene_close(s);
}

Test(placing, a_paused_emitter_stands_still_at_any_draw_fraction) {
    mote_layer_def layer = shot_layer(1, 100);
    scene *s = scene_play(&layer, 1);
    MUST(mote_world_set_draw_fraction(s->world, 0.5F));
    scene_run(s, 0.1F, 50);
    MUST(mote_emitter_pause(s->world, s->emitter));
    scene_run(s, 0.02F, 50);
    EXPECT_NEAR(scene_only(s).position.x, 10, 1e-3);
    scene_close(s);
}
