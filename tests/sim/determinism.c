// Properties of random effects: the same bits everywhere, and sane ones.
#include "support/digest.h"
#include "support/random_effect.h"
#include "support/replay.h"
#include "support/scene.h"

#include <fenv.h>
#include <stdlib.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define HAS_MXCSR
#endif

enum { CROWD = 40 }; // enough for a layer to be split among tasks

static uint64_t run_plainly(uint32_t seed, int crowd) {
    uint64_t hash = replay_whole(seed, mote_default_world(), crowd);
    cr_assert_neq(hash, 0, "seed %u: a call failed", seed);
    return hash;
}

Test(determinism, every_instruction_set_gives_the_same_bits) {
    int compared = 0;
    for (uint32_t seed = 1000; seed < 1080; seed++) {
        uint64_t expected = run_plainly(seed, 1);
        for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
            mote_world_def def = mote_default_world();
            def.simd = simd;
            mote_error error = {0};
            mote_world *world = mote_world_create(&def, &error);
            if (!world) {
                EXPECT_EQUAL(error.code, MOTE_ERROR_UNSUPPORTED);
                EXPECT_TEXT(error.message, mote_simd_name(simd));
                continue;
            }
            EXPECT_EQUAL(mote_world_get_stats(world).simd, simd);
            mote_world_destroy(world);
            cr_expect_eq(replay_whole(seed, def, 1), expected, "seed %u on %s", seed,
                         mote_simd_name(simd));
            compared++;
        }
    }
    cr_expect_geq(compared, 80);
}

Test(threads, any_number_gives_the_same_bits) {
    const int counts[] = {2, 5};
    for (uint32_t seed = 2000; seed < 2008; seed++) {
        uint64_t expected = run_plainly(seed, CROWD);
        for (int i = 0; i < 2; i++) {
            mote_world_def def = mote_default_world();
            def.threads = counts[i];
            cr_expect_eq(replay_whole(seed, def, CROWD), expected, "seed %u on %d threads", seed,
                         counts[i]);
        }
    }
}

static uint64_t run_swarm(int threads) {
    mote_world_def def = mote_default_world();
    def.threads = threads;
    def.max_particles = 12000; // so that emitters compete for the last room
    scene *s = scene_open(&def);
    for (uint32_t seed = 0; seed < 10; seed++) {
        mote_effect *effect = random_effect_create(s->world, seed);
        for (int i = 0; i < 30; i++) {
            mote_emitter_create(s->world, effect, (mote_vec3){(float)i, 0, 0});
        }
    }
    scene_run(s, 1, 20);
    uint64_t hash = digest_export(s->world) ^ mote_world_checksum(s->world);
    for (int i = 0; i < s->event_count; i++) {
        hash = digest_event(hash, &s->events[i]);
    }
    EXPECT_EQUAL(mote_world_get_stats(s->world).threads, threads);
    scene_close(s);
    return hash;
}

Test(threads, many_emitters_in_a_full_world_give_the_same_bits) {
    cr_expect_eq(run_swarm(5), run_swarm(1));
}

// ---- A host with a job system and a floating-point mode of its own ----

// Flushes denormals where it can, and rounds upward.
static void enter_odd_mode(void) {
    fesetround(FE_UPWARD);
#ifdef HAS_MXCSR
    _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
}

static void expect_odd_mode(void) {
    volatile float one = 1;
    volatile float nudged = one + 1e-20F;
    cr_expect_gt(nudged, 1, "the host's rounding was not put back");
#ifdef HAS_MXCSR
    cr_expect_eq(_mm_getcsr() & 0x8040, 0x8040, "the host's flushing was not put back");
#endif
}

typedef struct job_system {
    dice d;
    int widest;
} job_system;

static void run_shuffled(void *user, mote_task *task, void *context, int count) {
    job_system *jobs = user;
    jobs->widest = count > jobs->widest ? count : jobs->widest;
    int *order = calloc((size_t)count + 1, sizeof *order);
    for (int i = 0; order && i < count; i++) {
        int k = dice_int(&jobs->d, 0, i);
        order[i] = order[k];
        order[k] = i;
    }
    fenv_t callers;
    fegetenv(&callers);
    enter_odd_mode();
    for (int i = 0; order && i < count; i++) {
        task(context, order[i]);
    }
    expect_odd_mode();
    fesetenv(&callers);
    free(order);
}

Test(determinism, a_hosts_tasks_may_run_in_any_order_and_mode) {
    job_system jobs = {dice_seeded(1), 0};
    mote_world_def def = mote_default_world();
    def.threads = 7;
    def.tasks = (mote_tasks){run_shuffled, &jobs};
    for (uint32_t seed = 3000; seed < 3008; seed++) {
        cr_expect_eq(replay_whole(seed, def, CROWD), run_plainly(seed, CROWD), "seed %u", seed);
    }
    cr_expect_gt(jobs.widest, 1, "no work was split");
}

// The arguments are worked out first, since the host's mode would rightly change those.
static uint64_t run_in_mode(uint32_t seed, bool odd) {
    random_effect made = random_effect_make(seed, NULL, 0);
    made.layers[0].motion.drag = mote_constant(seed % 2 ? 100 : 1); // 100 decays into denormals
    dice d = dice_seeded(seed);
    const mote_transform places[] = {random_transform(&d), random_transform(&d)};
    const mote_force force = random_force(&d);
    const mote_collider collider = random_collider(&d);
    fenv_t plain;
    fegetenv(&plain);
    if (odd) {
        enter_odd_mode();
    }

    scene *s = scene_open(NULL);
    s->effect = mote_effect_create(s->world, &made.def, NULL);
    s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
    MUST(mote_world_set_forces(s->world, &force, 1));
    MUST(mote_world_set_colliders(s->world, &collider, 1));
    MUST(mote_world_set_draw_fraction(s->world, 0.25F));
    MUST(mote_emitter_teleport_transform(s->world, s->emitter, places[0]));
    MUST(mote_emitter_seek(s->world, s->emitter, 0.125F));
    MUST(mote_emitter_move_transform(s->world, s->emitter, places[1]));
    scene_step(s, 0.75F);
    MUST(mote_emitter_burst(s->world, s->emitter, 0, 5));
    scene_throw(s, places[0].position, places[1].position);
    scene_step(s, 0.375F);
    uint64_t hash = mote_world_checksum(s->world) ^ digest_export(s->world) ^
                    digest_emitter(s->world, s->emitter);
    scene_close(s);

    if (odd) {
        expect_odd_mode();
    }
    fesetenv(&plain);
    random_effect_release(&made);
    return hash;
}

Test(determinism, the_hosts_floating_point_mode_is_neither_felt_nor_changed) {
    for (uint32_t seed = 4000; seed < 4050; seed++) {
        cr_expect_eq(run_in_mode(seed, true), run_in_mode(seed, false), "seed %u", seed);
    }
}

// ---- Looking on ----

static void look_on(replay *r) {
    replay_digest(r);
    size_t size = mote_world_snapshot_size(r->world);
    void *buffer = malloc(size);
    MUST(mote_world_snapshot(r->world, buffer, size));
    free(buffer);
    mote_world_trim(r->world);
}

Test(determinism, reading_exporting_saving_and_trimming_do_not_change_the_run) {
    for (uint32_t seed = 5000; seed < 5040; seed++) {
        uint64_t digests[2];
        for (int watched = 0; watched < 2; watched++) {
            replay r;
            cr_assert(replay_open(&r, seed, mote_default_world(), 1));
            for (int frame = 0; frame < 30; frame++) {
                replay_play(&r, frame, frame + 1);
                if (watched) {
                    look_on(&r);
                }
            }
            digests[watched] = replay_digest(&r);
            replay_close(&r);
        }
        cr_expect_eq(digests[0], digests[1], "seed %u", seed);
    }
}

static void expect_sane_layer(scene *s, int index, const mote_layer_def *layer) {
    EXPECT_BETWEEN(scene_read(s, index), 0, layer->max_particles);
    for (int i = 0; i < s->count; i++) {
        const mote_particle *p = &s->particles[i];
        EXPECT_BETWEEN(p->age, 0, p->lifetime);
        EXPECT_BETWEEN(p->color.r, 0, 1);
        EXPECT_BETWEEN(p->color.a, 0, 1);
        EXPECT_BETWEEN(p->width, 0, 1e5);
        EXPECT_BETWEEN(vec3_length(p->position), 0, 1e5);
    }
}

Test(properties, nothing_becomes_nan_or_passes_its_cap) {
    enum { SEEDS = 200 };
    int played = 0;
    for (uint32_t seed = 6000; seed < 6000 + SEEDS; seed++) {
        describe_case("seed", seed);
        replay r;
        cr_assert(replay_open(&r, seed, mote_default_world(), 1));
        scene view = {.world = r.world};
        const mote_effect_def *def = mote_effect_get(r.effect);
        for (int frame = 0; frame < REPLAY_FRAMES; frame += 9) {
            replay_play(&r, frame, frame + 9);
            view.emitter = r.emitters[frame % REPLAY_EMITTERS];
            cr_expect(is_all_finite(r.world, view.emitter), "seed %u, frame %d", seed, frame);
            for (int i = 0; i < def->layer_count; i++) {
                expect_sane_layer(&view, i, &def->layers[i]);
            }
        }
        EXPECT_EQUAL(r.failure, MOTE_OK);
        played += mote_world_get_stats(r.world).born > 0;
        mote_array_release(&view.particle_memory, NULL);
        replay_close(&r);
    }
    EXPECT_EQUAL(played, SEEDS);
}
