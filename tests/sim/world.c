// A world's clock, caps and counters.
#include "support/digest.h"
#include "support/replay.h"
#include "support/scene.h"

#include <float.h>

Test(world, a_long_stall_bears_no_more_than_the_duration_holds) {
    mote_layer_def layer = stream_layer(50, 100, 0);
    layer.emission.duration = exactly(2);
    scene *s = scene_play(&layer, 1);
    scene_step(s, 60);
    EXPECT_EQUAL(scene_status(s).born, 100);
    scene_close(s);
}

Test(world, any_stall_costs_one_horizon_and_leaves_a_steady_stream) {
    const float stalls[] = {60, 1e6F, FLT_MAX};
    for (int k = 0; k < MOTE_COUNT_OF(stalls); k++) {
        describe_case("stall", stalls[k]);
        mote_layer_def layer = stream_layer(50, 1, 0);
        scene *s = scene_play(&layer, 1);
        scene_step(s, stalls[k]);
        EXPECT_NEAR(scene_read(s, 0), 50, 1);
        for (int i = 1; i < s->count; i++) {
            EXPECT_NEAR(s->particles[i - 1].age - s->particles[i].age, 0.02, 1e-4);
        }
        mote_world_stats stats = mote_world_get_stats(s->world);
        EXPECT_NEAR(stats.born, 500, 1);
        EXPECT_NEAR(stats.time, 10, 1e-4);
        EXPECT_NEAR(stats.skipped_time, (double)stalls[k] - 10, 1e-4);
        scene_close(s);
    }
}

static void tally_step(void *user, mote_world *world, const mote_particles *particles) {
    (void)world;
    tally_add(user, particles->dt);
}

Test(world, an_update_is_cut_into_equal_steps_up_to_the_horizon) {
    tally steps = {0};
    mote_world_def def = mote_default_world();
    def.max_step = 0.3F;
    def.horizon = 1;
    def.on_update = tally_step;
    def.user = &steps;
    scene *s = scene_open(&def);
    mote_layer_def layer = shot_layer(10, 0);
    layer.custom_update = true;
    scene_start(s, &layer, 1);
    scene_step(s, 7);
    EXPECT_EQUAL(steps.count, 4);
    EXPECT_EQUAL(steps.min, 0.25);
    EXPECT_EQUAL(steps.max, 0.25);
    EXPECT_EQUAL(mote_world_get_stats(s->world).skipped_time, 6);
    scene_close(s);
}

Test(world, updates_of_no_time_change_nothing_now_or_later) {
    for (uint32_t seed = 0; seed < 30; seed++) {
        replay idle;
        replay plain;
        cr_assert(replay_open(&idle, seed, mote_default_world(), 1));
        cr_assert(replay_open(&plain, seed, mote_default_world(), 1));
        MUST(mote_world_update(idle.world, 0));
        replay_play(&idle, 0, 20);
        uint64_t before = replay_digest(&idle);
        for (int i = 0; i < 1000; i++) {
            MUST(mote_world_update(idle.world, 0));
        }
        cr_expect_eq(replay_digest(&idle), before, "seed %u", seed);
        replay_play(&idle, 20, 30);
        replay_play(&plain, 0, 30);
        cr_expect_eq(replay_digest(&idle), replay_digest(&plain), "seed %u", seed);
        replay_close(&idle);
        replay_close(&plain);
    }
}

Test(world, the_smallest_step_with_a_move_stays_finite) {
    mote_layer_def layer = shot_layer(1, 0);
    layer.launch.inherit_velocity = 1;
    layer.emission.per_distance = 1;
    layer.look.stretch = 1;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    const float steps[] = {FLT_TRUE_MIN, FLT_MIN, 1e-20F, 0.05F};
    scene *s = scene_play(&layer, 1);
    for (int i = 0; i < MOTE_COUNT_OF(steps); i++) {
        MUST(mote_emitter_move(s->world, s->emitter, (mote_vec3){100 * (float)(i + 1), 0, 0}));
        scene_step(s, steps[i]);
        cr_expect(is_all_finite(s->world, s->emitter), "after a step of %g", steps[i]);
    }
    scene_close(s);
}

Test(world, the_worlds_cap_holds_across_emitters_and_frees_up_again) {
    mote_world_def def = mote_default_world();
    def.max_particles = 250;
    scene *s = scene_open(&def);
    mote_layer_def layer = stream_layer(1000, 100, 0);
    layer.emission.duration = exactly(1);
    scene_start(s, &layer, 1);
    mote_emitter other = mote_emitter_create(s->world, s->effect, ORIGIN);
    scene_run(s, 1.5F, 60);
    mote_world_stats stats = mote_world_get_stats(s->world);
    EXPECT_EQUAL(stats.emitters, 2);
    EXPECT_EQUAL(stats.live, 250);
    EXPECT_EQUAL(stats.born, 250);
    EXPECT_EQUAL(stats.dropped, 1750);

    MUST(mote_emitter_destroy(s->world, other));
    scene_burst(s, 1000);
    EXPECT_EQUAL(s->count, 250);
    scene_close(s);
}

Test(world, a_path_ribbon_does_not_take_a_full_world_past_its_cap) {
    mote_world_def def = mote_default_world();
    def.max_particles = 10;
    scene *s = scene_open(&def);
    mote_layer_def layers[] = {quiet_layer(100, 0), quiet_layer(100, 0)};
    layers[1].trail.kind = MOTE_TRAIL_PATH;
    scene_start(s, layers, 2);
    scene_burst(s, 10);
    scene_travel(s, (mote_vec3){10, 0, 0}, 0.1F, 60);
    EXPECT_EQUAL(mote_world_get_stats(s->world).live, 10);
    scene_close(s);
}

// A billion births a second must cost what is born, not what is dropped.
Test(world, floods_are_counted_without_being_simulated) {
    mote_burst burst = mote_default_burst(0, 1000000000);
    mote_layer_def layers[] = {stream_layer(MOTE_MAX_MAGNITUDE, 100, 0), shot_layer(100, 0),
                               stream_layer(MOTE_MAX_MAGNITUDE, 0, 0),
                               stream_layer(MOTE_MAX_MAGNITUDE, 100, 0)};
    layers[1].emission.bursts = &burst;
    layers[3].emission.chance = 0;
    for (int i = 0; i < MOTE_COUNT_OF(layers); i++) {
        layers[i].max_particles = 100;
    }
    scene *s = scene_play(layers, 2);
    scene_step(s, 10);
    EXPECT_EQUAL(scene_status(s).live, 200);
    EXPECT_NEAR(scene_status(s).dropped, 11e9, 1e4);
    scene_start(s, &layers[2], 2);
    scene_step(s, 10);
    EXPECT_EQUAL(scene_status(s).live, 0);
    scene_close(s);
}

Test(world, the_checksum_notices_one_particle_in_many) {
    uint64_t checksums[3];
    for (int i = 0; i < 3; i++) {
        mote_layer_def layer = quiet_layer(1, 0);
        scene *s = scene_play(&layer, 1);
        scene_burst(s, 5000);
        scene_throw(s, (mote_vec3){0, i == 1 ? 1e-3F : 0, 0},
                    (mote_vec3){i == 2 ? 1e-3F : 0, 0, 0});
        checksums[i] = mote_world_checksum(s->world);
        scene_close(s);
    }
    cr_expect_neq(checksums[0], checksums[1]);
    cr_expect_neq(checksums[0], checksums[2]);
}
