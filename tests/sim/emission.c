// When particles are born.
#include "support/dice.h"
#include "support/scene.h"

static const float frame_rates[] = {30, 60, 240};

static void expect_gaps(const scene *s, double gap, double tolerance) {
    for (int i = 1; i < s->count; i++) {
        EXPECT_NEAR(s->particles[i].position.x - s->particles[i - 1].position.x, gap, tolerance);
    }
}

static mote_layer_def bursting_layer(const mote_burst *bursts, int count) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.emission.bursts = bursts;
    layer.emission.burst_count = count;
    return layer;
}

static uint64_t born_in(const mote_layer_def *layer, float seconds, float hz) {
    scene *s = scene_play(layer, 1);
    scene_run(s, seconds, hz);
    uint64_t born = scene_status(s).born;
    scene_close(s);
    return born;
}

Test(emission, a_fast_emitter_leaves_even_gaps) {
    for (int i = 0; i < MOTE_COUNT_OF(frame_rates); i++) {
        describe_case("Hz", frame_rates[i]);
        mote_layer_def layer = stream_layer(600, 10, 0);
        scene *s = scene_play(&layer, 1);
        scene_travel(s, (mote_vec3){1200, 0, 0}, 1, frame_rates[i]);
        EXPECT_NEAR(scene_read(s, 0), 600, 1);
        expect_gaps(s, 2, 0.01);
        scene_close(s);
    }
}

Test(emission, births_of_one_step_differ_in_age) {
    mote_layer_def layer = stream_layer(1000, 10, 100);
    scene *s = scene_play(&layer, 1);
    scene_step(s, 0.1F);
    EXPECT_NEAR(scene_read(s, 0), 100, 1);
    expect_gaps(s, -0.1, 1e-4);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(s->particles[i].age, 0.1 - 0.001 * i, 1e-6);
    }
    scene_close(s);
}

Test(emission, distance_gives_the_same_births_in_any_number_of_steps) {
    const float step_counts[] = {1, 7, 500};
    for (int i = 0; i < MOTE_COUNT_OF(step_counts); i++) {
        describe_case("steps", step_counts[i]);
        mote_layer_def layer = quiet_layer(100, 0);
        layer.emission.per_distance = 2;
        scene *s = scene_play(&layer, 1);
        scene_run(s, 1, 60);
        EXPECT_EQUAL(scene_read(s, 0), 0);
        cr_expect(scene_status(s).emitting);

        scene_travel(s, (mote_vec3){50, 0, 0}, 1, step_counts[i]);
        int born = scene_read(s, 0);
        EXPECT_NEAR(born, 100, 1);
        expect_gaps(s, 0.5, 1e-3);
        scene_run(s, 1, 60);
        EXPECT_EQUAL(scene_read(s, 0), born);
        scene_close(s);
    }
}

Test(emission, the_count_does_not_follow_the_frame_rate) {
    const float rates[] = {24, 60, 144, 2000};
    mote_layer_def layer = stream_layer(37.5F, 1, 0);
    for (int i = 0; i < MOTE_COUNT_OF(rates); i++) {
        describe_case("Hz", rates[i]);
        EXPECT_NEAR(born_in(&layer, 8, rates[i]), 300, 1);
    }
}

Test(emission, the_count_survives_uneven_steps) {
    mote_layer_def layer = stream_layer(37.5F, 1, 0);
    scene *s = scene_play(&layer, 1);
    dice d = dice_seeded(6);
    double left = 8;
    while (left > 1e-6) {
        float dt = fminf(dice_float(&d, 0.0003F, 0.07F), (float)left);
        scene_step(s, dt);
        left -= dt;
    }
    EXPECT_NEAR(scene_status(s).born, 300, 1);
    scene_close(s);
}

Test(emission, a_duration_ends_inside_the_step) {
    mote_layer_def layer = stream_layer(20, 10, 0);
    layer.emission.duration = exactly(1);
    EXPECT_EQUAL(born_in(&layer, 1.5F, 1 / 1.5F), 20);
    EXPECT_EQUAL(born_in(&layer, 2, 144), 20);
}

Test(emission, time_at_rate_zero_is_not_paid_out_later) {
    mote_layer_def layer = stream_layer(0, 1, 0);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 10, 60);
    layer.emission.rate = mote_constant(100);
    scene_change(s, &layer, 1);
    scene_step(s, 1 / 60.0F);
    EXPECT_BETWEEN(scene_read(s, 0), 1, 2);
    scene_close(s);
}

Test(emission, time_at_a_rate_factor_of_zero_is_not_paid_out_later) {
    mote_layer_def layer = stream_layer(100, 1, 0);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_set_rate(s->world, s->emitter, 0));
    scene_run(s, 10, 60);
    EXPECT_EQUAL(scene_status(s).born, 0);
    MUST(mote_emitter_set_rate(s->world, s->emitter, 1));
    scene_step(s, 1 / 60.0F);
    EXPECT_BETWEEN(scene_read(s, 0), 1, 2);
    scene_close(s);
}

Test(emission, a_full_layer_drops_and_counts_births_and_owes_none) {
    mote_layer_def layer = stream_layer(100, 100, 0);
    layer.max_particles = 50;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 10, 60);
    EXPECT_EQUAL(scene_read(s, 0), 50);
    EXPECT_EQUAL(scene_status(s).born, 50);
    EXPECT_NEAR(scene_status(s).dropped, 950, 1);
    EXPECT_EQUAL(mote_world_get_stats(s->world).dropped, scene_status(s).dropped);

    MUST(mote_emitter_clear(s->world, s->emitter));
    scene_step(s, 1 / 60.0F);
    EXPECT_BETWEEN(scene_read(s, 0), 1, 2);
    scene_close(s);
}

Test(emission, deaths_make_room_for_the_births_of_their_step) {
    mote_layer_def layer = stream_layer(100, 1, 0);
    layer.max_particles = 101;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 5, 20);
    EXPECT_NEAR(scene_read(s, 0), 100, 1);
    EXPECT_EQUAL(scene_status(s).dropped, 0);
    scene_close(s);
}

Test(emission, a_delay_ends_inside_the_step) {
    mote_layer_def layer = stream_layer(10, 10, 0);
    layer.emission.delay = exactly(0.33F);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 0.3F, 10);
    EXPECT_EQUAL(scene_read(s, 0), 0);
    scene_step(s, 0.1F);
    EXPECT_NEAR(scene_only(s).age, 0.07, 1e-5);
    scene_close(s);
}

Test(emission, a_loop_repeats_the_delay_and_overlaps_the_living) {
    mote_layer_def layer = shot_layer(100, 0);
    layer.emission.delay = exactly(0.25F);
    layer.emission.duration = exactly(0.5F);
    layer.emission.loop = true;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 3, 7);
    EXPECT_EQUAL(scene_read(s, 0), 4);
    for (int i = 0; i < 4; i++) {
        EXPECT_NEAR(s->particles[i].age, 2.75 - 0.75 * i, 1e-4);
    }
    scene_close(s);
}

Test(emission, many_cycles_fit_in_one_step) {
    mote_layer_def layer = shot_layer(100, 0);
    layer.emission.duration = exactly(0.001F);
    layer.emission.loop = true;
    EXPECT_NEAR(born_in(&layer, 1, 10), 1000, 1);
}

Test(emission, each_cycle_draws_its_own_duration) {
    mote_layer_def layer = shot_layer(1000, 0);
    layer.emission.duration = (mote_range){0.01F, 0.03F};
    layer.emission.loop = true;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 15, 20);
    tally gaps = {0};
    for (int i = scene_read(s, 0) - 1; i > 0; i--) {
        tally_add(&gaps, s->particles[i - 1].age - s->particles[i].age);
    }
    EXPECT_BETWEEN(gaps.min, 0.0099, 0.0105);
    EXPECT_BETWEEN(gaps.max, 0.0295, 0.0301);
    EXPECT_NEAR(gaps.mean, 0.02, 0.001);
    scene_close(s);
}

Test(emission, a_rate_over_the_cycle_is_integrated) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.emission.rate = mote_ramp(0, 200);
    layer.emission.duration = exactly(2);
    for (int i = 0; i < MOTE_COUNT_OF(frame_rates); i++) {
        describe_case("Hz", frame_rates[i]);
        EXPECT_NEAR(born_in(&layer, 1, frame_rates[i]), 50, 1);
        EXPECT_NEAR(born_in(&layer, 3, frame_rates[i]), 200, 1);
    }
}

Test(emission, a_spike_in_the_rate_is_not_stepped_over) {
    const mote_key spike[] = {{0.51F, 0}, {0.51F, 1}, {0.52F, 1}, {0.52F, 0}};
    mote_layer_def layer = quiet_layer(100, 0);
    layer.emission.rate = mote_curved(10000, 10000, spike, 4);
    layer.emission.duration = exactly(1);
    EXPECT_NEAR(born_in(&layer, 1, 20), 100, 1);
    EXPECT_NEAR(born_in(&layer, 1, 240), 100, 1);
}

Test(emission, bursts_fire_at_their_times_in_order_of_age) {
    mote_burst bursts[] = {mote_default_burst(0.32F, 2), mote_default_burst(0.11F, 1)};
    bursts[1].repeats = 3;
    bursts[1].interval = 0.2F;
    mote_layer_def layer = bursting_layer(bursts, 2);
    scene *s = scene_play(&layer, 1);
    scene_step(s, 1);
    const double times[] = {0.11, 0.31, 0.32, 0.32, 0.51};
    EXPECT_EQUAL(scene_read(s, 0), 5);
    for (int i = 0; i < 5; i++) {
        EXPECT_NEAR(s->particles[i].age, 1 - times[i], 1e-5);
    }
    cr_expect_not(scene_status(s).emitting);
    scene_close(s);
}

Test(emission, a_burst_on_a_step_boundary_fires_once) {
    const mote_burst bursts[] = {mote_default_burst(0, 1), mote_default_burst(0.5F, 10)};
    mote_layer_def layer = bursting_layer(bursts, 2);
    EXPECT_EQUAL(born_in(&layer, 1, 32), 11);
    EXPECT_EQUAL(born_in(&layer, 1, 60), 11);
}

Test(emission, repeats_stop_with_the_cycle) {
    mote_burst burst = mote_default_burst(0, 2);
    burst.repeats = MOTE_UNLIMITED;
    burst.interval = 0.3F;
    mote_layer_def layer = bursting_layer(&burst, 1);
    EXPECT_EQUAL(born_in(&layer, 10, 60), 2 * 34);
    layer.emission.duration = exactly(1);
    EXPECT_EQUAL(born_in(&layer, 10, 60), 2 * 4);
}

Test(emission, a_cycle_of_no_length_still_fires_its_opening_burst) {
    mote_layer_def layer = shot_layer(1, 0);
    layer.emission.duration = exactly(0);
    EXPECT_EQUAL(born_in(&layer, 1, 60), 1);
}

Test(emission, each_firing_draws_its_own_count) {
    mote_burst burst = mote_default_burst(0.005F, 0);
    burst.count = (mote_range){2, 6};
    burst.repeats = 500;
    burst.interval = 0.01F;
    mote_layer_def layer = bursting_layer(&burst, 1);
    scene *s = scene_play(&layer, 1);
    tally counts = {0};
    for (int i = 0; i < 500; i++) {
        scene_step(s, 0.01F);
        tally_add(&counts, (double)scene_status(s).born - counts.sum);
    }
    EXPECT_EQUAL(counts.min, 2);
    EXPECT_EQUAL(counts.max, 6);
    EXPECT_NEAR(counts.mean, 4, 0.25);
    scene_close(s);
}

Test(emission, rate_and_bursts_mix_oldest_first) {
    const mote_burst burst = mote_default_burst(0.0255F, 5);
    mote_layer_def layer = bursting_layer(&burst, 1);
    layer.emission.rate = mote_constant(1000);
    scene *s = scene_play(&layer, 1);
    scene_step(s, 0.0405F);
    EXPECT_EQUAL(scene_read(s, 0), 41 + 5);
    int of_the_burst = 0;
    for (int i = 0; i < s->count; i++) {
        of_the_burst += fabsf(s->particles[i].age - 0.015F) < 1e-5F;
        cr_expect(i == 0 || s->particles[i].age <= s->particles[i - 1].age, "particle %d", i);
    }
    EXPECT_EQUAL(of_the_burst, 5);
    scene_close(s);
}

Test(emission, a_minimum_is_topped_up_until_emission_ends) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.lifetime = (mote_range){0.1F, 0.3F};
    layer.emission.min_alive = 25;
    layer.emission.duration = exactly(2);
    scene *s = scene_play(&layer, 1);
    for (int step = 0; step < 100; step++) {
        scene_step(s, 1 / 60.0F);
        EXPECT_EQUAL(scene_read(s, 0), 25);
    }
    scene_run(s, 1, 60);
    cr_expect(scene_status(s).finished);
    scene_close(s);
}

Test(emission, chance_thins_births_without_dropping_them) {
    mote_layer_def layer = stream_layer(10000, 10, 0);
    layer.emission.chance = 0.25F;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    EXPECT_NEAR(scene_read(s, 0), 2500, 4 * sqrt(10000 * 0.25 * 0.75));
    EXPECT_EQUAL(scene_status(s).dropped, 0);
    scene_close(s);
    layer.emission.chance = 0;
    EXPECT_EQUAL(born_in(&layer, 1, 60), 0);
}

Test(emission, lifetime_and_shape_follow_the_cycle) {
    const mote_vec3 corner = {10, 20, 0};
    mote_layer_def layer = stream_layer(100, 10, 0);
    layer.shape.kind = MOTE_SHAPE_POINTS;
    layer.shape.points = &corner;
    layer.shape.point_count = 1;
    layer.emission.duration = exactly(1);
    layer.emission.lifetime_scale = mote_ramp(1, 2);
    layer.emission.width_scale = mote_ramp(0, 1);
    layer.emission.height_scale = mote_ramp(2, 0);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1.5F, 20);
    EXPECT_EQUAL(scene_read(s, 0), 100);
    for (int i = 0; i < s->count; i++) {
        double t = i / 100.0;
        EXPECT_NEAR(s->particles[i].lifetime, 10 * (1 + t), 1e-3);
        EXPECT_VEC3(s->particles[i].position, 10 * t, 40 * (1 - t), 0, 1e-3);
    }
    scene_close(s);
}

Test(emission, a_head_start_is_already_travelled) {
    mote_layer_def layer = shot_layer(2, 10);
    layer.emission.head_start = exactly(0.5F);
    layer.motion.gravity.y = -8;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 0.5F, 60);
    EXPECT_NEAR(scene_only(s).age, 1, 1e-4);
    EXPECT_VEC3(scene_only(s).position, 10, -4, 0, 1e-3);
    scene_close(s);
}

Test(emission, lifetimes_fill_their_range_and_end_on_time) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.lifetime = (mote_range){1, 3};
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 5000);
    tally lifetimes = {0};
    int long_lived = 0;
    for (int i = 0; i < s->count; i++) {
        tally_add(&lifetimes, s->particles[i].lifetime);
        long_lived += s->particles[i].lifetime > 2;
    }
    EXPECT_UNIFORM(lifetimes, 1, 3);
    scene_run(s, 2, 32);
    EXPECT_EQUAL(scene_read(s, 0), long_lived);
    scene_close(s);
}

Test(emission, a_life_shorter_than_the_step_is_still_lived) {
    mote_layer_def layer = stream_layer(1000, 0.002F, 100);
    layer.report_births = layer.report_deaths = true;
    scene *s = scene_play(&layer, 1);
    scene_step(s, 0.0405F);
    EXPECT_EQUAL(scene_read(s, 0), 2);
    EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_BORN), 41);
    EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_DIED), 39);
    scene_close(s);
}

Test(emission, the_rate_factor_and_quality_multiply) {
    const mote_burst burst = mote_default_burst(0.5F, 40);
    mote_layer_def layer = bursting_layer(&burst, 1);
    layer.emission.rate = mote_constant(100);
    layer.emission.per_distance = 2;
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_set_rate(s->world, s->emitter, 3));
    MUST(mote_world_set_quality(s->world, 0.5F));
    scene_travel(s, (mote_vec3){10, 0, 0}, 1, 60);
    EXPECT_NEAR(scene_read(s, 0), 1.5 * (100 + 40 + 20), 2);
    scene_close(s);
}

Test(emission, low_quality_keeps_one_of_a_burst_and_none_keeps_none) {
    const float qualities[] = {0, 0.001F};
    for (int i = 0; i < 2; i++) {
        mote_layer_def layer = shot_layer(1, 0);
        scene *s = scene_play(&layer, 1);
        MUST(mote_world_set_quality(s->world, qualities[i]));
        scene_step(s, 0.1F);
        EXPECT_EQUAL(scene_read(s, 0), i);
        scene_close(s);
    }
}
