// Changing an effect under its emitters: birth-time settings against live ones.
#include "support/digest.h"
#include "support/random_effect.h"
#include "support/scene.h"

Test(updating, birth_time_settings_reach_only_new_particles) {
    mote_layer_def layer = stream_layer(10, 2, 10);
    layer.look.size = mote_constant(4);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 0.95F, 20);

    layer = stream_layer(100, 5, 30);
    layer.look.size = mote_constant(16);
    layer.look.red = mote_constant(0.5F);
    layer.look.spin = exactly(1);
    layer.user[0] = exactly(9);
    scene_change(s, &layer, 1);
    scene_run(s, 0.5F, 20);
    EXPECT_NEAR(scene_read(s, 0), 10 + 50, 1);
    for (int i = 0; i < s->count; i++) {
        const mote_particle *p = &s->particles[i];
        bool old = i < 10;
        EXPECT_NEAR(p->position.x, p->age * (old ? 10 : 30), 1e-3);
        EXPECT_NEAR(p->lifetime, old ? 2 : 5, 1e-5);
        EXPECT_EQUAL(p->width, old ? 4 : 16);
        EXPECT_COLOR(p->color, old ? 1 : 0.5, 1, 1, 1);
        EXPECT_ANGLE(p->rotation, old ? 0 : p->age, 1e-3);
        EXPECT_EQUAL(p->user[0], old ? 0 : 9);
    }
    scene_run(s, 1, 20);
    scene_read(s, 0);
    EXPECT_NEAR(s->particles[0].age, 1.95, 1e-4);
    scene_close(s);
}

Test(updating, a_change_every_frame_leaves_each_particle_its_own_settings) {
    mote_layer_def layer = quiet_layer(100, 0);
    scene *s = scene_play(&layer, 1);
    for (int frame = 0; frame < 300; frame++) {
        layer.look.size = mote_constant((float)frame);
        scene_change(s, &layer, 1);
        MUST(mote_emitter_burst(s->world, s->emitter, 0, 1));
        scene_step(s, 1 / 60.0F);
    }
    EXPECT_EQUAL(scene_read(s, 0), 300);
    for (int i = 0; i < s->count; i++) {
        EXPECT_EQUAL(s->particles[i].width, i);
    }
    scene_close(s);
}

Test(updating, motion_is_live_and_does_not_rewrite_the_past) {
    mote_layer_def layer = shot_layer(10, 100);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    layer.motion.drag = mote_constant(2);
    layer.motion.drift_y = mote_constant(3);
    scene_change(s, &layer, 1);
    EXPECT_VEC3(scene_only(s).position, 100, 0, 0, 1e-3);
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, 150 - 50 * exp(-2), 3, 0, 0.01);
    scene_close(s);
}

Test(updating, thrust_that_is_switched_on_finds_a_heading_for_the_living) {
    mote_layer_def layer = shot_layer(10, 10);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    layer.motion.thrust = mote_constant(4);
    scene_change(s, &layer, 1);
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, 22, 0, 0, 0.01);
    scene_close(s);
}

Test(updating, curves_and_the_gradient_are_live) {
    const mote_key half[] = {{0, 0.5F}};
    const mote_stop blue[] = {{0, {0, 0, 1, 1}}};
    mote_layer_def layer = shot_layer(1, 0);
    layer.look.size = mote_ramp(0, 20);
    scene *s = scene_play(&layer, 1);
    scene_step(s, 0.25F);
    layer.look.size = mote_ramp(100, 200);
    layer.look.size.curve = (mote_curve){half, 1};
    layer.look.gradient = (mote_gradient){blue, 1};
    scene_change(s, &layer, 1);
    EXPECT_NEAR(scene_only(s).width, 10, 1e-4);
    EXPECT_COLOR(scene_only(s).color, 0, 0, 1, 1);
    scene_close(s);
}

Test(updating, a_new_layer_starts_its_cycle_and_a_removed_one_takes_its_particles) {
    const mote_layer_def layers[] = {shot_layer(10, 1), shot_layer(10, 2)};
    scene *s = scene_play(layers, 1);
    scene_step(s, 1);
    scene_change(s, layers, 2);
    scene_step(s, 1);
    EXPECT_EQUAL(scene_read(s, MOTE_ALL_LAYERS), 2);
    EXPECT_NEAR(s->particles[0].age, 2, 1e-4);
    EXPECT_NEAR(s->particles[1].age, 1, 1e-4);
    scene_change(s, layers, 1);
    EXPECT_EQUAL(scene_status(s).live, 1);
    EXPECT_EQUAL(mote_world_get_stats(s->world).live, 1);
    scene_close(s);
}

Test(updating, a_change_of_space_or_dimensions_leaves_the_living_where_they_are) {
    mote_layer_def layer = shot_layer(10, 10);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_teleport_transform(s->world, s->emitter,
                                         mote_transform_at((mote_vec3){50, 0, 3}, PI / 2)));
    scene_step(s, 1);
    for (int i = 1; i <= 4; i++) {
        describe_case("change", i);
        layer.space = (mote_space)(i % 2);
        layer.dimensions = (mote_dimensions)(i / 2 % 2);
        scene_change(s, &layer, 1);
        scene_step(s, 1);
        EXPECT_VEC3(scene_only(s).position, 50, 10 + 10 * i, 3, 0.01);
    }
    scene_close(s);
}

Test(updating, children_and_reports_that_are_switched_on_reach_the_living_but_not_the_dead) {
    const mote_child child = mote_default_child(MOTE_ON_DEATH, 1, 1);
    mote_layer_def layers[] = {quiet_layer(1, 0), quiet_layer(100, 0)};
    layers[0].lifetime = (mote_range){0.9F, 3};
    scene *s = scene_play(layers, 2);
    scene_burst(s, 1000);
    scene_run(s, 1, 60);
    int living = scene_read(s, 0);
    layers[0].children = &child;
    layers[0].child_count = 1;
    layers[0].report_deaths = true;
    scene_change(s, layers, 2);
    scene_run(s, 3, 60);
    EXPECT_EQUAL(scene_read(s, 1), living);
    EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_DIED), living);
    scene_close(s);
}

Test(updating, a_change_of_gravity_bends_the_path_from_then_on) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.motion.gravity.y = -10;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    layer.motion.gravity.y = 10;
    scene_change(s, &layer, 1);
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, 0, -10, 0, 1e-3);
    EXPECT_VEC3(scene_only(s).velocity, 0, 0, 0, 1e-3);
    scene_close(s);
}

Test(updating, a_lower_cap_stops_births_until_there_is_room) {
    mote_layer_def layer = stream_layer(100, 1, 0);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    layer.max_particles = 10;
    scene_change(s, &layer, 1);
    uint64_t born = scene_status(s).born;
    scene_run(s, 0.5F, 60);
    EXPECT_EQUAL(scene_status(s).born, born);
    scene_run(s, 1, 60);
    EXPECT_BETWEEN(scene_read(s, 0), 8, 10);
    scene_close(s);
}

Test(updating, captured_settings_can_be_put_back) {
    mote_layer_def layer = stream_layer(10, 1, 0);
    scene *s = scene_play(&layer, 1);
    mote_effect *captured = mote_effect_create(s->world, mote_effect_get(s->effect), NULL);
    layer.lifetime = exactly(9);
    scene_change(s, &layer, 1);
    EXPECT_EQUAL(mote_effect_get(s->effect)->layers[0].lifetime.max, 9);
    MUST(mote_effect_update(s->world, s->effect, mote_effect_get(captured), NULL));
    mote_effect_destroy(s->world, captured);
    scene_step(s, 0.05F);
    EXPECT_EQUAL(scene_only(s).lifetime, 1);
    scene_close(s);
}

Test(updating, an_update_that_is_refused_or_alters_nothing_leaves_the_run_alone) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        uint64_t pictures[2];
        for (int meddle = 0; meddle < 2; meddle++) {
            scene *s = scene_open(NULL);
            s->effect = random_effect_create(s->world, seed);
            s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
            scene_travel(s, (mote_vec3){30, 0, 0}, 0.6F, 30);
            if (meddle) {
                mote_effect_def wrong = *mote_effect_get(s->effect);
                wrong.warmup = -1;
                EXPECT_EQUAL(mote_effect_update(s->world, s->effect, &wrong, NULL),
                             MOTE_ERROR_INVALID);
                MUST(mote_effect_update(s->world, s->effect, mote_effect_get(s->effect), NULL));
            }
            scene_run(s, 0.2F, 30);
            pictures[meddle] = digest_export(s->world);
            scene_close(s);
        }
        cr_expect_eq(pictures[0], pictures[1], "seed %u", seed);
    }
}
