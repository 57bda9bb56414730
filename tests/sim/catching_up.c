// Prewarming and waking: what is left out of them, and spreading them over updates.
#include "support/random_effect.h"
#include "support/scene.h"

#include <stdlib.h>

#define FRAME (1 / 60.0F)

// ---- Leaving out work ----

// A world with no event listener.
static scene *open_unheard(void) {
    static int unused;
    mote_world_def def = mote_default_world();
    def.user = &unused; // keeps the scene from adding its own
    return scene_open(&def);
}

static void start_effect(scene *s, const mote_effect_def *def) {
    s->effect = mote_effect_create(s->world, def, NULL);
    cr_assert(s->effect, "%s", mote_world_error(s->world)->message);
    s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
}

static void sleep_and_wake(scene *s, float seconds) {
    MUST(mote_emitter_set_visible(s->world, s->emitter, false));
    scene_run(s, seconds, 10);
    MUST(mote_emitter_set_visible(s->world, s->emitter, true));
    scene_step(s, FRAME);
}

static int by_seed(const void *a, const void *b) {
    uint32_t first = ((const mote_particle *)a)->seed;
    uint32_t second = ((const mote_particle *)b)->seed;
    return (first > second) - (first < second);
}

static void read_by_seed(scene *s, int layer) {
    scene_read(s, layer);
    qsort(s->particles, (size_t)s->count, sizeof *s->particles, by_seed);
}

static void expect_same_particles(scene *a, scene *b) {
    for (int layer = 0; layer < mote_effect_get(a->effect)->layer_count; layer++) {
        read_by_seed(a, layer);
        read_by_seed(b, layer);
        EXPECT_EQUAL(a->count, b->count);
        int other_seeds = 0;
        double age = 0;
        double position = 0;
        double velocity = 0;
        for (int i = 0; i < a->count && a->count == b->count; i++) {
            const mote_particle *p = &a->particles[i];
            const mote_particle *q = &b->particles[i];
            other_seeds += p->seed != q->seed;
            age = fmax(age, fabs((double)p->age - q->age));
            position = fmax(position, vec3_distance(p->position, q->position));
            velocity = fmax(velocity, vec3_distance(p->velocity, q->velocity));
        }
        EXPECT_EQUAL(other_seeds, 0);
        EXPECT_NEAR(age, 0, 1e-4);
        EXPECT_NEAR(position, 0, 0.02); // of some hundreds
        EXPECT_NEAR(velocity, 0, 0.02);
    }
}

// `born` counts a sub-emitter's particles only where their parents were simulated.
Test(catching_up, waking_replays_only_what_can_still_be_alive) {
    const mote_child smoke = mote_default_child(MOTE_ON_DEATH, 1, 1);
    mote_layer_def layers[] = {stream_layer(100, 1, 50), quiet_layer(1, 20)};
    layers[0].lifetime.min = 0.9F;
    layers[0].motion.gravity.y = 100;
    layers[0].children = &smoke;
    layers[0].child_count = 1;
    layers[0].report_deaths = true;
    scene *full = scene_play(layers, 2);
    scene *brief = open_unheard();
    scene_start(brief, layers, 2);
    sleep_and_wake(full, 12);
    sleep_and_wake(brief, 12);

    const int parents = 100 * 10; // the horizon's worth
    EXPECT_NEAR(scene_count_events(full, MOTE_EVENT_DIED), parents - 95, 5);
    EXPECT_NEAR(scene_status(full).born, 2 * parents - 95, 10);
    EXPECT_BETWEEN(scene_status(brief).born, parents + 100, parents + 130);
    EXPECT_NEAR(scene_status(brief).live, 195, 5);
    expect_same_particles(brief, full);
    scene_close(full);
    scene_close(brief);
}

Test(catching_up, a_woken_random_effect_matches_a_full_replay) {
    int shortened = 0;
    for (uint32_t seed = 0; seed < 150; seed++) {
        describe_case("seed", seed);
        random_effect made = random_effect_make(seed, NULL, 0);
        made.layers[0].report_deaths = true;
        for (int i = 0; i < made.def.layer_count && seed % 4 != 0; i++) {
            // Nothing is left out of a layer that may fill up.
            made.layers[i].max_particles = 100000;
            made.layers[i].emission.per_distance = 0;
            made.layers[i].emission.min_alive = 0;
        }
        scene *both[] = {scene_open(NULL), open_unheard()};
        for (int i = 0; i < 2; i++) {
            start_effect(both[i], &made.def);
            scene_run(both[i], 0.5F, 20);
            sleep_and_wake(both[i], (float)(1 + seed % 5));
        }
        random_effect_release(&made);
        expect_same_particles(both[1], both[0]);
        shortened += scene_status(both[1]).born < scene_status(both[0]).born;
        scene_close(both[0]);
        scene_close(both[1]);
    }
    cr_expect_geq(shortened, 5, "only %d effects left anything out", shortened);
}

Test(catching_up, spawns_into_a_full_layer_are_counted_as_dropped) {
    mote_child child = mote_default_child(MOTE_ON_INTERVAL, 1, 1);
    child.at = 0.001F;
    mote_layer_def layers[] = {stream_layer(20000, 5, 0), quiet_layer(1, 0)};
    layers[0].children = &child;
    layers[0].child_count = 1;
    mote_effect_def def = mote_default_effect(layers, 2);
    def.warmup = 2;
    scene *s = scene_open(NULL);
    start_effect(s, &def);
    scene_step(s, 0.02F);

    // There are 20,000 t parents at time t, and each asks for 1,000 children a second.
    const double parents = 20000 * 2.02;
    const double children = 1000 * parents * 2.02 / 2;
    const mote_emitter_status status = scene_status(s);
    EXPECT_NEAR(status.born + status.dropped, parents + children, 0.002 * children);
    EXPECT_BETWEEN(status.born, parents + 2 * 100000, parents + 3 * 100000 + 1);
    EXPECT_NEAR(status.live, parents + 100000, 2);
    EXPECT_BETWEEN(s->heap.peak_bytes, 0, 40e6);
    scene_close(s);
}

// ---- The budget ----

enum { SNOWS = 100, SNOW_RATE = 60, SNOW_SECONDS = 3, BUDGET = 500 };

// Emitters that each spawn one particle in a prewarm step, so that `born` counts those steps.
static scene *open_snows(int emitters, int budget, int threads) {
    const mote_force noise = mote_default_force(MOTE_FORCE_NOISE);
    mote_layer_def layer = stream_layer(SNOW_RATE, SNOW_SECONDS, 30);
    layer.launch.spread = 1;
    layer.motion.forces = &noise;
    layer.motion.force_count = 1;
    mote_effect_def effect = mote_default_effect(&layer, 1);
    effect.warmup = SNOW_SECONDS;
    mote_world_def def = mote_default_world();
    def.threads = threads;
    scene *s = scene_open(&def);
    MUST(mote_world_set_catch_up_budget(s->world, budget));
    start_effect(s, &effect);
    for (int i = 1; i < emitters; i++) {
        s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
    }
    return s; // its emitter is the last to be served
}

static int64_t held_back(const scene *s) {
    return mote_world_count_held_back(s->world);
}

// Returns how many updates it took.
static int wait_for_all(scene *s, float dt) {
    int updates = 0;
    do {
        scene_step(s, dt);
        cr_assert_lt(++updates, 5000, "%d are still held back", (int)held_back(s));
    } while (held_back(s) > 0);
    return updates;
}

static int count_drawn(scene *s) {
    mote_export out;
    MUST(mote_world_export(s->world, NULL, &out));
    int sprites = 0;
    for (int i = 0; i < out.run_count; i++) {
        sprites += out.runs[i].sprite_count;
    }
    return sprites;
}

Test(catching_up, with_no_budget_the_first_update_does_it_all) {
    scene *s = open_snows(SNOWS, 0, 1);
    EXPECT_EQUAL(wait_for_all(s, FRAME), 1);
    EXPECT_NEAR(count_drawn(s), SNOWS * SNOW_RATE * SNOW_SECONDS, SNOWS);
    scene_close(s);
}

Test(catching_up, a_budget_spreads_prewarming_and_draws_only_those_that_are_ready) {
    scene *s = open_snows(SNOWS, BUDGET, 1);
    int updates = 0;
    int64_t ready = 0;
    while (ready < SNOWS) {
        describe_case("update", updates);
        uint64_t born = mote_world_get_stats(s->world).born;
        scene_step(s, FRAME);
        cr_assert_lt(++updates, 100);
        cr_expect_gt(SNOWS - held_back(s), ready);
        ready = SNOWS - held_back(s);
        // A step that makes up for waiting is 1/20 s long, and so spawns three.
        EXPECT_BETWEEN(mote_world_get_stats(s->world).born - born, 1, 1.5 * BUDGET + (double)ready);
        EXPECT_NEAR(count_drawn(s), ready * SNOW_RATE * SNOW_SECONDS, ready);
    }
    cr_expect_geq(updates, SNOWS * 60 * SNOW_SECONDS / BUDGET);
    EXPECT_NEAR(scene_status(s).time, SNOW_SECONDS + updates / 60.0, 1e-4);
    scene_close(s);
}

Test(catching_up, any_budget_ends_with_nothing_held_back_and_no_time_lost) {
    const float frames[] = {FRAME, 0.05F, 0.12F};
    for (int budget = 1; budget < 1000; budget *= 7) {
        for (int i = 0; i < MOTE_COUNT_OF(frames); i++) {
            describe_case("budget plus frame", (double)budget + frames[i]);
            scene *s = open_snows(3, budget, 1);
            double seconds = (double)frames[i] * wait_for_all(s, frames[i]);
            EXPECT_NEAR(count_drawn(s), 3 * SNOW_RATE * SNOW_SECONDS, 3);
            if (seconds < mote_default_world().horizon) {
                EXPECT_NEAR(scene_status(s).time, SNOW_SECONDS + seconds, 1e-3);
            }
            scene_step(s, frames[i]);
            EXPECT_EQUAL(held_back(s), 0);
            scene_close(s);
        }
    }
}

Test(catching_up, a_budget_spreads_waking_too) {
    scene *s = open_snows(1, 0, 1);
    scene_step(s, FRAME);
    MUST(mote_world_set_catch_up_budget(s->world, 10));
    sleep_and_wake(s, 5);
    EXPECT_EQUAL(held_back(s), 1);
    EXPECT_EQUAL(count_drawn(s), 0);
    int updates = wait_for_all(s, FRAME);
    EXPECT_BETWEEN(updates, 8, 11); // 100 steps of 1/20 s were owed
    EXPECT_NEAR(scene_status(s).time, SNOW_SECONDS + 5 + (2 + updates) / 60.0, 1e-4);
    EXPECT_NEAR(count_drawn(s), SNOW_RATE * SNOW_SECONDS, 1);
    scene_close(s);
}

Test(catching_up, nothing_waits_on_an_emitter_that_is_asleep_paused_or_gone) {
    mote_emitter ids[4];
    scene *s = open_snows(4, 50, 1);
    scene_step(s, FRAME);
    EXPECT_EQUAL(held_back(s), 4);
    mote_world_list_emitters(s->world, ids, 4);
    MUST(mote_emitter_set_visible(s->world, ids[0], false));
    MUST(mote_emitter_pause(s->world, ids[1]));
    MUST(mote_emitter_destroy(s->world, ids[2]));
    EXPECT_EQUAL(wait_for_all(s, FRAME), 4); // 180 steps
    MUST(mote_emitter_set_visible(s->world, ids[0], true));
    MUST(mote_emitter_resume(s->world, ids[1]));
    wait_for_all(s, FRAME);
    EXPECT_NEAR(count_drawn(s), 3 * SNOW_RATE * SNOW_SECONDS, 3);
    scene_close(s);
}

// A time scale of 0 freezes an emitter, and a loading screen must still end.
Test(catching_up, nothing_waits_forever_on_a_frozen_emitter) {
    scene *s = open_snows(1, 50, 1);
    scene_step(s, FRAME);
    MUST(mote_emitter_set_time_scale(s->world, s->emitter, 0));
    EXPECT_BETWEEN(wait_for_all(s, FRAME), 1, 4);
    MUST(mote_emitter_set_time_scale(s->world, s->emitter, 1));
    wait_for_all(s, FRAME);
    EXPECT_NEAR(count_drawn(s), SNOW_RATE * SNOW_SECONDS, 1);
    scene_close(s);
}

static void expect_same_until_caught_up(scene *a, scene *b) {
    cr_assert_gt(held_back(a), 0);
    for (int update = 0; held_back(a) > 0; update++) {
        cr_assert_lt(update, 1000);
        scene_step(a, FRAME);
        scene_step(b, FRAME);
        EXPECT_EQUAL(held_back(b), held_back(a));
        cr_assert_eq(mote_world_checksum(b->world), mote_world_checksum(a->world));
    }
}

Test(catching_up, a_budgeted_world_gives_the_same_bits_on_any_number_of_threads) {
    scene *a = open_snows(20, 130, 1);
    scene *b = open_snows(20, 130, 3);
    scene_step(a, FRAME);
    scene_step(b, FRAME);
    expect_same_until_caught_up(a, b);
    scene_close(a);
    scene_close(b);
}

Test(catching_up, a_snapshot_keeps_the_budget_and_what_is_owed) {
    for (int updates = 1; updates < 12; updates++) {
        describe_case("updates", updates);
        scene *original = open_snows(4, 47, 1);
        scene_run(original, (float)updates / 60, 60);
        if (updates % 2 == 0) {
            mote_world_list_emitters(original->world, &original->emitter, 1);
            sleep_and_wake(original, 0.3F);
        }
        size_t size = mote_world_snapshot_size(original->world);
        void *saved = malloc(size);
        MUST(mote_world_snapshot(original->world, saved, size));
        scene *restored = open_snows(1, 0, 1);
        MUST(mote_world_restore(restored->world, saved, size));
        free(saved);
        EXPECT_EQUAL(held_back(restored), held_back(original));
        EXPECT_EQUAL(count_drawn(restored), count_drawn(original));
        expect_same_until_caught_up(original, restored);
        scene_close(original);
        scene_close(restored);
    }
}
