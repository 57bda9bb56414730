// Playing, stopping, finishing and the ids of emitters.
#include "support/digest.h"
#include "support/random_effect.h"
#include "support/scene.h"

// Sparks with ribbons, which start late and leave embers as they die.
static scene *play_firework(float warmup) {
    const mote_child embers = mote_default_child(MOTE_ON_DEATH, 1, 3);
    mote_layer_def layers[] = {stream_layer(41, 1, 100), quiet_layer(0.5F, 20)};
    layers[0].lifetime = (mote_range){1, 2};
    layers[0].emission.delay = exactly(0.41F);
    layers[0].emission.duration = exactly(1);
    layers[0].children = &embers;
    layers[0].child_count = 1;
    for (int i = 0; i < 2; i++) {
        layers[i].launch.spread = 2;
        layers[i].motion.gravity.y = -50;
        layers[i].trail.kind = MOTE_TRAIL_RIBBON;
        layers[i].report_births = true;
    }
    mote_effect_def def = mote_default_effect(layers, 2);
    def.warmup = warmup;
    scene *s = scene_open(NULL);
    s->effect = mote_effect_create(s->world, &def, NULL);
    s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
    MUST(mote_emitter_reset(s->world, s->emitter, 7));
    return s;
}

// Closes both.
static void expect_same_particles(scene *s, scene *reference, double tolerance) {
    cr_assert_gt(scene_read(reference, MOTE_ALL_LAYERS), 0);
    cr_assert_eq(scene_read(s, MOTE_ALL_LAYERS), reference->count, "%d, not %d", s->count,
                 reference->count);
    for (int i = 0; i < s->count; i++) {
        const mote_particle *wanted = &reference->particles[i];
        int k = 0;
        while (k < s->count && s->particles[k].seed != wanted->seed) {
            k++;
        }
        EXPECT_NEAR(vec3_distance(s->particles[k].position, wanted->position), 0, tolerance);
        EXPECT_NEAR(s->particles[k].age, wanted->age, tolerance / 100);
    }
    scene_close(s);
    scene_close(reference);
}

static scene *firework_after(float seconds) {
    scene *s = play_firework(0);
    scene_run(s, seconds, 60);
    return s;
}

Test(lifecycle, a_one_shot_fires_again_without_touching_the_last_shot) {
    const mote_burst burst = mote_default_burst(0, 10);
    mote_layer_def layer = shot_layer(5, 0);
    layer.emission.bursts = &burst;
    scene *s = scene_play(&layer, 1);
    scene_step(s, 0.1F);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){50, 0, 0}));
    MUST(mote_emitter_play(s->world, s->emitter));
    scene_step(s, 0.1F);
    EXPECT_EQUAL(scene_read(s, 0), 20);
    for (int i = 0; i < 20; i++) {
        EXPECT_EQUAL(s->particles[i].position.x, i < 10 ? 0 : 50);
        EXPECT_NEAR(s->particles[i].age, i < 10 ? 0.2 : 0.1, 1e-5);
    }
    cr_expect_neq(s->particles[0].seed, s->particles[10].seed);
    scene_close(s);
}

Test(lifecycle, a_shot_on_the_step_that_the_last_particle_dies_is_not_lost) {
    mote_layer_def layer = shot_layer(0.11F, 0);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 0.1F, 20);
    MUST(mote_emitter_play(s->world, s->emitter));
    scene_step(s, 0.05F);
    EXPECT_NEAR(scene_only(s).age, 0.05, 1e-5);
    EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_FINISHED), 0);
    scene_close(s);
}

Test(lifecycle, a_reset_emitter_equals_a_new_one) {
    scene *fresh = play_firework(0);
    scene *used = play_firework(0);
    MUST(mote_emitter_reset(used->world, used->emitter, 99));
    scene_travel(used, (mote_vec3){300, 0, 0}, 2, 60);
    scene_throw(used, ORIGIN, ORIGIN);
    MUST(mote_emitter_teleport(used->world, used->emitter, ORIGIN));
    MUST(mote_emitter_reset(used->world, used->emitter, 7));
    for (int step = 0; step < 150; step++) {
        cr_assert_eq(digest_export(used->world), digest_export(fresh->world), "step %d", step);
        scene_step(fresh, 1 / 60.0F);
        scene_step(used, 1 / 60.0F);
    }
    EXPECT_EQUAL(scene_status(used).born, scene_status(fresh).born);
    expect_same_particles(used, fresh, 0);
}

Test(lifecycle, finished_comes_once_on_the_first_step_with_nothing_to_draw) {
    scene *s = play_firework(0);
    int trail_only_steps = 0;
    for (int step = 1; step <= 300; step++) {
        describe_case("step", step);
        scene_step(s, 1 / 60.0F);
        mote_box bounds;
        MUST(mote_emitter_get_bounds(s->world, s->emitter, &bounds));
        mote_emitter_status status = scene_status(s);
        bool drawn = bounds.min.x <= bounds.max.x;
        trail_only_steps += drawn && status.live == 0;
        EXPECT_EQUAL(status.finished, step > 60 && !drawn);
        EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_FINISHED), status.finished);
    }
    cr_expect(scene_status(s).finished);
    EXPECT_NEAR(trail_only_steps, 0.25 * 60, 1.5);
    scene_close(s);
}

Test(lifecycle, an_emitter_that_is_played_again_finishes_again) {
    mote_layer_def layer = shot_layer(0.1F, 0);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_set_tag(s->world, s->emitter, UINT64_MAX - 1));
    scene_run(s, 0.5F, 60);
    MUST(mote_emitter_play(s->world, s->emitter));
    cr_expect_not(scene_status(s).finished);
    scene_run(s, 0.5F, 60);
    scene_burst(s, 1);
    cr_expect_not(scene_status(s).finished);
    scene_run(s, 0.5F, 60);
    cr_assert_eq(scene_count_events(s, MOTE_EVENT_FINISHED), 3);
    cr_expect_eq(s->events[2].tag, UINT64_MAX - 1);
    EXPECT_EQUAL(s->events[2].emitter.generation, s->emitter.generation);
    scene_close(s);
}

Test(lifecycle, stopping_drains_and_clearing_leaves_emission_on) {
    mote_layer_def layer = stream_layer(100, 1, 0);
    layer.report_deaths = true;
    scene *s = scene_play(&layer, 1);
    scene_step(s, 0.505F);
    MUST(mote_emitter_clear(s->world, s->emitter));
    EXPECT_EQUAL(scene_read(s, 0), 0);
    EXPECT_EQUAL(mote_world_get_stats(s->world).live, 0);
    scene_step(s, 0.5F);
    EXPECT_EQUAL(s->event_count, 0);

    MUST(mote_emitter_stop(s->world, s->emitter));
    cr_expect_not(scene_status(s).emitting);
    scene_step(s, 0.4F);
    EXPECT_EQUAL(scene_read(s, 0), 50);
    scene_step(s, 1);
    EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_DIED), 50);
    cr_expect(scene_status(s).finished);
    scene_close(s);
}

Test(lifecycle, a_pause_is_as_if_it_had_not_been) {
    scene *s = firework_after(1);
    uint64_t picture = digest_export(s->world);
    MUST(mote_emitter_pause(s->world, s->emitter));
    scene_run(s, 3, 60);
    cr_expect(scene_status(s).paused);
    cr_expect_eq(digest_export(s->world), picture);
    MUST(mote_emitter_resume(s->world, s->emitter));
    scene_run(s, 1, 60);
    expect_same_particles(s, firework_after(2), 0);
}

Test(lifecycle, a_burst_works_while_stopped_and_paused) {
    mote_layer_def layer = stream_layer(100, 1, 10);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_stop(s->world, s->emitter));
    MUST(mote_emitter_pause(s->world, s->emitter));
    scene_burst(s, 1);
    scene_run(s, 2, 60);
    EXPECT_EQUAL(scene_only(s).age, 0);
    MUST(mote_emitter_play(s->world, s->emitter));
    cr_expect_not(scene_status(s).paused);
    scene_close(s);
}

Test(lifecycle, a_seed_gives_the_same_particles_beside_an_unrelated_emitter) {
    scene *s = play_firework(0);
    mote_emitter_create(s->world, random_effect_create(s->world, 3), ORIGIN);
    scene_run(s, 1, 60);
    mote_emitter_create(s->world, s->effect, ORIGIN);
    scene_run(s, 1, 60);
    expect_same_particles(s, firework_after(2), 0);
}

Test(lifecycle, bursts_emitters_and_worlds_differ_unless_reseeded) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.shape.kind = MOTE_SHAPE_LINE;
    float draws[6];
    for (size_t world = 0; world < 2; world++) {
        mote_world_def def = mote_default_world();
        def.seed = (uint32_t)world;
        scene *s = scene_open(&def);
        scene_start(s, &layer, 1);
        scene_burst(s, 1);
        scene_burst(s, 1);
        draws[3 * world] = s->particles[0].position.x;
        draws[3 * world + 1] = s->particles[1].position.x;
        s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
        scene_burst(s, 1);
        draws[3 * world + 2] = s->particles[0].position.x;
        scene_close(s);
    }
    for (int i = 0; i < 6; i++) {
        for (int k = 0; k < i; k++) {
            cr_expect_neq(draws[i], draws[k], "draws %d and %d", k, i);
        }
    }
}

Test(lifecycle, a_warm_up_equals_ordinary_steps_and_advances_no_other_emitter) {
    scene *s = play_firework(2);
    mote_emitter warmed = s->emitter;
    mote_effect *effect = s->effect;
    mote_layer_def layer = shot_layer(10, 0);
    scene_start(s, &layer, 1);
    mote_emitter_create(s->world, effect, ORIGIN);
    scene_step(s, 1 / 60.0F);
    EXPECT_NEAR(scene_only(s).age, 1 / 60.0, 1e-6);
    s->emitter = warmed;
    EXPECT_NEAR(scene_status(s).time, 2 + 1 / 60.0, 1e-5);
    expect_same_particles(s, firework_after(2 + 1 / 60.0F), 0.01);
}

Test(lifecycle, stopping_a_warmed_emitter_does_not_refill_it) {
    scene *s = play_firework(1);
    scene_step(s, 0.1F);
    MUST(mote_emitter_stop(s->world, s->emitter));
    MUST(mote_emitter_clear(s->world, s->emitter));
    scene_step(s, 0.1F);
    EXPECT_EQUAL(scene_status(s).live, 0);
    scene_close(s);
}

Test(lifecycle, seeking_either_way_equals_playing_and_reports_nothing) {
    const float starts[] = {0, 3};
    for (int i = 0; i < 2; i++) {
        scene *s = firework_after(starts[i]);
        int reported = s->event_count;
        MUST(mote_emitter_seek(s->world, s->emitter, 2));
        EXPECT_NEAR(scene_status(s).time, 2, 1e-5);
        EXPECT_NEAR(mote_world_get_stats(s->world).time, starts[i], 1e-5);
        scene_step(s, 1e-6F);
        EXPECT_EQUAL(s->event_count, reported);
        expect_same_particles(s, firework_after(2), 0.01);
    }
}

Test(lifecycle, the_time_scale_stretches_the_emitters_own_time) {
    const float scales[] = {0.25F, 4, MOTE_MAX_TIME_SCALE};
    for (int i = 0; i < MOTE_COUNT_OF(scales); i++) {
        describe_case("scale", scales[i]);
        scene *s = play_firework(0);
        MUST(mote_emitter_set_time_scale(s->world, s->emitter, scales[i]));
        scene_run(s, 2 / scales[i], 50);
        MUST(mote_emitter_set_time_scale(s->world, s->emitter, 0));
        scene_run(s, 1, 60);
        EXPECT_NEAR(scene_status(s).time, 2, 1e-5);
        expect_same_particles(s, firework_after(2), 0.02);
    }
}

Test(lifecycle, an_unseen_emitter_sleeps_and_then_catches_up) {
    scene *s = firework_after(1);
    uint64_t born = scene_status(s).born;
    MUST(mote_emitter_set_visible(s->world, s->emitter, false));
    scene_run(s, 0.9F, 60);
    mote_export drawn;
    MUST(mote_world_export(s->world, NULL, &drawn));
    EXPECT_EQUAL(drawn.run_count, 0);
    EXPECT_EQUAL(scene_status(s).born, born);
    MUST(mote_emitter_set_visible(s->world, s->emitter, true));
    scene_run(s, 0.1F, 60);
    expect_same_particles(s, firework_after(2), 0.01);
}

Test(lifecycle, catching_up_stops_at_the_horizon) {
    mote_layer_def layer = stream_layer(10, 1000, 0);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_set_visible(s->world, s->emitter, false));
    scene_run(s, 500, 1);
    MUST(mote_emitter_set_visible(s->world, s->emitter, true));
    scene_step(s, 0.01F);
    EXPECT_NEAR(scene_read(s, 0), 10 * mote_default_world().horizon, 1);
    scene_close(s);
}

Test(lifecycle, time_spent_paused_and_unseen_is_not_owed) {
    scene *s = firework_after(1);
    MUST(mote_emitter_pause(s->world, s->emitter));
    MUST(mote_emitter_set_visible(s->world, s->emitter, false));
    scene_run(s, 5, 60);
    MUST(mote_emitter_set_visible(s->world, s->emitter, true));
    MUST(mote_emitter_resume(s->world, s->emitter));
    scene_run(s, 1, 60);
    expect_same_particles(s, firework_after(2), 0);
}

Test(lifecycle, a_released_emitter_goes_when_it_has_finished) {
    mote_layer_def layer = shot_layer(1, 10);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_release(s->world, s->emitter));
    mote_effect_destroy(s->world, s->effect);
    scene_run(s, 0.5F, 60);
    EXPECT_NEAR(scene_only(s).position.x, 5, 1e-3);
    scene_run(s, 0.6F, 60);
    cr_expect_not(mote_emitter_exists(s->world, s->emitter));
    EXPECT_EQUAL(mote_world_get_stats(s->world).emitters, 0);
    EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_FINISHED), 1);
    scene_close(s);
}

Test(lifecycle, a_burst_with_no_emitter_plays_its_children_and_nothing_else) {
    scene *s = play_firework(1);
    MUST(mote_emitter_destroy(s->world, s->emitter));
    uint64_t before = mote_world_get_stats(s->world).born;
    MUST(mote_world_burst(s->world, s->effect, (mote_vec3){5, 6, 0}, 7));
    EXPECT_EQUAL(mote_world_get_stats(s->world).live, 7);
    scene_run(s, 3, 60);
    cr_assert_eq(scene_count_events(s, MOTE_EVENT_BORN), 7 + 7 * 3);
    EXPECT_VEC3(s->events[0].particle.position, 5, 6, 0, 1e-4);
    EXPECT_EQUAL(mote_world_get_stats(s->world).born - before, 7 + 7 * 3);
    EXPECT_EQUAL(mote_world_get_stats(s->world).emitters, 0);
    scene_close(s);
}

Test(lifecycle, listing_finds_one_off_bursts_so_that_they_can_be_read_and_removed) {
    mote_layer_def layer = quiet_layer(1, 0);
    scene *s = scene_play(&layer, 1);
    MUST(mote_world_burst(s->world, s->effect, ORIGIN, 7));
    mote_emitter ids[2] = {{0, 0}, {0, 0}};
    EXPECT_EQUAL(mote_world_list_emitters(s->world, ids, 1), 2);
    EXPECT_EQUAL(ids[0].index, s->emitter.index);
    EXPECT_EQUAL(ids[1].generation, 0);
    EXPECT_EQUAL(mote_world_list_emitters(s->world, ids, 2), 2);
    EXPECT_EQUAL(mote_emitter_read(s->world, ids[1], 0, NULL, 0), 7);
    MUST(mote_emitter_destroy(s->world, ids[1]));
    EXPECT_EQUAL(mote_world_list_emitters(s->world, NULL, 0), 1);
    scene_close(s);
}

Test(lifecycle, a_reset_keeps_the_emitters_place_and_settings) {
    mote_layer_def layer = stream_layer(10, 1, 0);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){1, 2, 3}));
    MUST(mote_emitter_set_rate(s->world, s->emitter, 2));
    MUST(mote_emitter_set_time_scale(s->world, s->emitter, 3));
    MUST(mote_emitter_set_draw_layer(s->world, s->emitter, -4));
    scene_step(s, 1);
    MUST(mote_emitter_reset(s->world, s->emitter, 5));
    mote_emitter_status status = scene_status(s);
    EXPECT_VEC3(status.transform.position, 1, 2, 3, 0);
    EXPECT_EQUAL(status.rate, 2);
    EXPECT_EQUAL(status.time_scale, 3);
    EXPECT_EQUAL(status.draw_layer, -4);
    EXPECT_EQUAL(status.seed, 5);
    EXPECT_EQUAL(status.time, 0);
    EXPECT_EQUAL(status.born, 0);
    cr_expect(status.effect == s->effect && status.visible && status.emitting);
    scene_close(s);
}

Test(lifecycle, a_short_buffer_gets_the_oldest_and_the_whole_count) {
    const mote_layer_def layers[] = {stream_layer(10, 1, 1), stream_layer(10, 1, 2)};
    scene *s = scene_play(layers, 2);
    scene_step(s, 0.25F);
    mote_particle particles[5] = {[4].frame = -5};
    EXPECT_EQUAL(mote_emitter_read(s->world, s->emitter, MOTE_ALL_LAYERS, particles, 4), 6);
    EXPECT_NEAR(particles[2].position.x, 0.05, 1e-5);
    EXPECT_NEAR(particles[3].position.x, 0.5, 1e-5);
    EXPECT_EQUAL(particles[4].frame, -5);
    scene_close(s);
}
