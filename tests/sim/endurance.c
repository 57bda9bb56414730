// Long runs, far places, large and small scales, and random calls.
#include "support/dice.h"
#include "support/monkey.h"
#include "support/scene.h"

#define DAY 86400.0F

// Steps of a second keep a day short; the clocks that could lose precision reach the same values.
static scene *play_coarsely(const mote_layer_def *layers, int count) {
    mote_world_def def = mote_default_world();
    def.max_step = 1;
    scene *s = scene_open(&def);
    scene_start(s, layers, count);
    return s;
}

Test(endurance, after_a_day_rates_and_ages_are_exact_and_memory_is_flat) {
    mote_layer_def layers[] = {stream_layer(37.5F, 1, 100), shot_layer(1, 100)};
    layers[1].emission.duration = exactly(0.375F);
    layers[1].emission.loop = true;
    scene *s = play_coarsely(layers, 2);
    scene_run(s, 60, 1);
    size_t bytes = s->heap.bytes;
    long calls = s->heap.calls;
    scene_run(s, DAY - 60, 1);
    EXPECT_EQUAL(s->heap.bytes, bytes);
    EXPECT_EQUAL(s->heap.calls, calls);
    EXPECT_NEAR(scene_status(s).born, 37.5 * DAY + DAY / 0.375, 2);

    scene_run(s, 0.5F, 2048);
    EXPECT_EQUAL(mote_world_get_stats(s->world).time, DAY + 0.5);
    EXPECT_EQUAL(scene_status(s).time, DAY + 0.5);
    for (int layer = 0; layer < 2; layer++) {
        double period = layer == 0 ? 1 / 37.5 : 0.375;
        cr_expect_gt(scene_read(s, layer), 1);
        for (int i = 0; i < s->count; i++) {
            EXPECT_NEAR(remainder(s->particles[i].age - 0.5, period), 0, 1e-4);
            EXPECT_NEAR(s->particles[i].position.x, 100 * s->particles[i].age, 1e-2);
        }
    }
    scene_close(s);
}

Test(endurance, a_day_old_particle_still_ages_by_short_steps) {
    mote_layer_def layer = shot_layer(MOTE_MAX_LIFETIME, 0);
    scene *s = play_coarsely(&layer, 1);
    scene_run(s, DAY, 1);
    scene_run(s, 10, 60);
    EXPECT_NEAR(scene_only(s).age, DAY + 10, 0.1);
    scene_close(s);
}

// How much the noise at one place changes from one millisecond to the next, and how much that does.
static void expect_smooth_noise(scene *s) {
    tally slopes = {0};
    tally bends = {0};
    double history[3] = {0};
    for (int i = 0; i < 3000; i++) {
        MUST(mote_emitter_clear(s->world, s->emitter));
        scene_throw(s, (mote_vec3){0.3F, 0.4F, 0}, ORIGIN);
        scene_step(s, 0.001F);
        history[i % 3] = scene_only(s).velocity.x / 0.001;
        if (i >= 2) {
            double slope = history[i % 3] - history[(i - 1) % 3];
            tally_add(&slopes, fabs(slope));
            tally_add(&bends, fabs(slope - (history[(i - 1) % 3] - history[(i - 2) % 3])));
        }
    }
    EXPECT_BETWEEN(slopes.mean, 1e-4, 1e-2);
    EXPECT_BETWEEN(bends.mean / slopes.mean, 0, 0.25);
}

Test(endurance, after_a_day_noise_still_drifts_smoothly) {
    mote_force noise = mote_default_force(MOTE_FORCE_NOISE);
    noise.scroll = 1;
    mote_layer_def layer = stream_layer(0.01F, 1, 0);
    layer.motion.forces = &noise;
    layer.motion.force_count = 1;
    scene *s = play_coarsely(&layer, 1);
    scene_step(s, 2);
    expect_smooth_noise(s);
    scene_run(s, DAY, 1);
    describe_case("hours", 24);
    expect_smooth_noise(s);
    scene_close(s);
}

// A float at 100,000 moves in steps of 0.008, twice what these particles cover in a frame.
Test(endurance, slow_particles_far_from_the_origin_keep_moving) {
    for (mote_space space = MOTE_SPACE_WORLD; space <= MOTE_SPACE_LOCAL; space++) {
        describe_case("space", space);
        mote_layer_def layer = shot_layer(100, 0.2F);
        layer.space = space;
        layer.motion.gravity.y = -0.04F;
        scene *s = scene_play(&layer, 1);
        MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){1e5F, -1e5F, 0}));
        scene_run(s, 10, 60);
        EXPECT_VEC3(scene_only(s).position, 1e5 + 2, -1e5 - 2, 0, 0.02);
        scene_close(s);
    }
}

Test(endurance, an_emitter_that_travels_far_keeps_its_precision) {
    mote_layer_def layer = stream_layer(1, 5, 0.2F);
    scene *s = scene_play(&layer, 1);
    scene_travel(s, (mote_vec3){1e5F, 0, 0}, 100, 20);
    scene_run(s, 20.5F, 60);
    EXPECT_EQUAL(scene_read(s, 0), 5);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(s->particles[i].position.x, 1e5 + 0.2 * s->particles[i].age, 0.02);
    }
    scene_close(s);
}

// A bouncing, swirling fountain whose every length is in units of `metre`.
static scene *play_fountain(float metre) {
    mote_force forces[] = {mote_default_force(MOTE_FORCE_NOISE),
                           mote_default_force(MOTE_FORCE_ATTRACTOR)};
    forces[0].strength = 2 * metre;
    forces[0].frequency = 0.5F / metre;
    forces[1].strength = 3 * metre * metre;
    forces[1].falloff = MOTE_FALLOFF_INVERSE;
    forces[1].position.x = 3 * metre;
    forces[1].min_distance = metre;
    const mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    mote_layer_def layer = stream_layer(100, 10, 4 * metre);
    layer.dimensions = MOTE_3D;
    layer.shape.offset.y = metre;
    layer.launch.spread = 2;
    layer.motion.gravity.y = -9.81F * metre;
    layer.motion.radial = mote_constant(metre);
    layer.motion.forces = forces;
    layer.motion.force_count = 2;
    layer.motion.colliders = &ground;
    layer.motion.collider_count = 1;
    layer.look.align = MOTE_ALIGN_VELOCITY;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1.5F, 60);
    scene_read(s, 0);
    return s;
}

Test(endurance, an_effect_is_the_same_in_kilometres_metres_and_pixels) {
    const float metres[] = {1 / 1024.0F, 128};
    scene *reference = play_fountain(1);
    cr_expect_gt(reference->count, 100);
    for (int k = 0; k < 2; k++) {
        describe_case("units in a metre", metres[k]);
        scene *s = play_fountain(metres[k]);
        cr_assert_eq(s->count, reference->count);
        for (int i = 0; i < s->count; i++) {
            mote_vec3 p = reference->particles[i].position;
            EXPECT_VEC3(s->particles[i].position, p.x * metres[k], p.y * metres[k], p.z * metres[k],
                        0.01 * metres[k]);
            EXPECT_ANGLE(s->particles[i].rotation, reference->particles[i].rotation, 0.01);
        }
        scene_close(s);
    }
    scene_close(reference);
}

// Returns how many were born.
static uint64_t play_random_calls(uint32_t seed) {
    dice d = dice_seeded(seed);
    uint8_t script[4 * 400];
    for (size_t i = 0; i < sizeof script; i++) {
        script[i] = (uint8_t)dice_bits(&d);
    }
    monkey_report report = monkey_play(script, sizeof script, MOTE_SIMD_AUTO);
    cr_expect_eq(monkey_play(script, sizeof script, MOTE_SIMD_SCALAR).hash, report.hash,
                 "seed %u differs on scalar", seed);
    return report.born;
}

Test(endurance, random_calls_break_no_promise_and_agree_across_instruction_sets) {
    enum { RUNS = 40 };
    int fruitful = 0;
    for (uint32_t seed = 0; seed < RUNS; seed++) {
        fruitful += play_random_calls(seed) > 100;
    }
    EXPECT_BETWEEN(fruitful, 0.75 * RUNS, RUNS);
}
