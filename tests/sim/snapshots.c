// Saving and restoring a world.
#include "support/digest.h"
#include "support/replay.h"
#include "support/scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct snapshot {
    uint8_t *bytes;
    size_t size;
} snapshot;

// One byte of slack lets a test hand over too much.
static snapshot take(mote_world *world) {
    size_t size = mote_world_snapshot_size(world);
    snapshot taken = {calloc(size + 1, 1), size};
    MUST(mote_world_snapshot(world, taken.bytes, size));
    return taken;
}

static scene *play_ribbons(float speed) {
    mote_layer_def layer = stream_layer(20, 1, speed);
    layer.launch.spread = 1;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.points = 4;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 0.5F, 60);
    return s;
}

Test(snapshots, a_restored_world_replays_the_original_run_here_or_elsewhere) {
    for (uint32_t seed = 100; seed < 160; seed++) {
        mote_world_def scalar = mote_default_world();
        scalar.simd = MOTE_SIMD_SCALAR;
        replay runs[2];
        cr_assert(replay_open(&runs[0], seed, mote_default_world(), 1));
        cr_assert(replay_open(&runs[1], seed, scalar, 1));
        replay_play(&runs[0], 0, 20);
        snapshot saved = take(runs[0].world);
        uint64_t events = runs[0].events;
        uint64_t then = replay_digest(&runs[0]);
        replay_play(&runs[0], 20, 35);
        uint64_t later = replay_digest(&runs[0]);

        for (int i = 0; i < 2; i++) {
            MUST(mote_world_restore(runs[i].world, saved.bytes, saved.size));
            runs[i].events = events;
            cr_expect_eq(replay_digest(&runs[i]), then, "seed %u, world %d", seed, i);
            replay_play(&runs[i], 20, 35);
            cr_expect_eq(replay_digest(&runs[i]), later, "seed %u, world %d", seed, i);
            replay_close(&runs[i]);
        }
        free(saved.bytes);
    }
}

// Rollback netcode compares them, and replays are stored in files.
Test(snapshots, equal_runs_give_equal_bytes) {
    for (uint32_t seed = 0; seed < 20; seed++) {
        test_heap heap = {0};
        mote_world_def defs[] = {mote_default_world(), mote_default_world()};
        defs[1].simd = MOTE_SIMD_SCALAR;
        defs[1].allocator = test_heap_allocator(&heap);
        snapshot saved[2];
        for (int i = 0; i < 2; i++) {
            replay r;
            cr_assert(replay_open(&r, seed, defs[i], 1));
            replay_play(&r, 0, 25);
            saved[i] = take(r.world);
            replay_close(&r);
        }
        cr_expect(saved[0].size == saved[1].size &&
                      memcmp(saved[0].bytes, saved[1].bytes, saved[0].size) == 0,
                  "seed %u", seed);
        free(saved[0].bytes);
        free(saved[1].bytes);
    }
}

Test(snapshots, ids_seeds_the_clock_and_a_pending_move_come_back) {
    scene *s = play_ribbons(10);
    MUST(mote_emitter_set_tag(s->world, s->emitter, 77));
    MUST(mote_emitter_destroy(s->world, mote_emitter_create(s->world, s->effect, ORIGIN)));
    MUST(mote_emitter_move(s->world, s->emitter, (mote_vec3){50, 0, 0}));
    MUST(mote_world_set_quality(s->world, 4));
    snapshot saved = take(s->world);

    mote_emitter later[2];
    uint64_t pictures[2];
    for (int i = 0; i < 2; i++) {
        later[i] = mote_emitter_create(s->world, s->effect, ORIGIN);
        scene_step(s, 0.2F);
        pictures[i] = digest_export(s->world);
        MUST(mote_emitter_destroy(s->world, s->emitter));
        MUST(mote_world_set_quality(s->world, 1));

        MUST(mote_world_restore(s->world, saved.bytes, saved.size));
        cr_expect_not(mote_emitter_exists(s->world, later[i]));
        EXPECT_EQUAL(scene_status(s).tag, 77);
        EXPECT_NEAR(mote_world_get_stats(s->world).time, 0.5, 1e-6);
        EXPECT_EQUAL(mote_world_get_stats(s->world).live, scene_status(s).live);
    }
    EXPECT_EQUAL(later[1].index, later[0].index);
    EXPECT_EQUAL(later[1].generation, later[0].generation);
    cr_expect_eq(pictures[1], pictures[0]);
    free(saved.bytes);
    scene_close(s);
}

Test(snapshots, particles_born_under_older_settings_keep_them) {
    mote_layer_def layer = quiet_layer(10, 0);
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    layer.look.size = mote_constant(3);
    scene_change(s, &layer, 1);
    scene_burst(s, 1);
    snapshot saved = take(s->world);
    MUST(mote_emitter_clear(s->world, s->emitter));
    scene_step(s, 1);
    MUST(mote_world_restore(s->world, saved.bytes, saved.size));
    EXPECT_EQUAL(scene_read(s, 0), 2);
    EXPECT_EQUAL(s->particles[0].width, 8);
    EXPECT_EQUAL(s->particles[1].width, 3);
    free(saved.bytes);
    scene_close(s);
}

Test(snapshots, a_buffer_needs_no_alignment_but_all_its_room) {
    scene *s = play_ribbons(10);
    uint64_t checksum = mote_world_checksum(s->world);
    snapshot saved = take(s->world);
    EXPECT_EQUAL(mote_world_snapshot(s->world, saved.bytes + 2, saved.size - 1), MOTE_ERROR_LIMIT);
    MUST(mote_world_snapshot(s->world, saved.bytes + 1, saved.size));
    scene_step(s, 1);
    MUST(mote_world_restore(s->world, saved.bytes + 1, saved.size));
    cr_expect_eq(mote_world_checksum(s->world), checksum);
    free(saved.bytes);
    scene_close(s);
}

Test(snapshots, any_flipped_bit_or_cut_is_refused_and_changes_nothing) {
    scene *s = play_ribbons(10);
    snapshot saved = take(s->world);
    scene_step(s, 0.1F);
    uint64_t picture = digest_export(s->world);
    for (size_t i = 0; i < saved.size; i++) {
        describe_case("byte", (double)i);
        uint8_t bit = (uint8_t)(1U << i % 8);
        saved.bytes[i] ^= bit;
        EXPECT_EQUAL(mote_world_restore(s->world, saved.bytes, saved.size), MOTE_ERROR_FORMAT);
        saved.bytes[i] ^= bit;
        EXPECT_EQUAL(mote_world_restore(s->world, saved.bytes, i), MOTE_ERROR_FORMAT);
    }
    EXPECT_TEXT(mote_world_error(s->world)->message, "snapshot");
    cr_expect_neq(mote_world_restore(s->world, NULL, 0), MOTE_OK);
    cr_expect_eq(digest_export(s->world), picture);
    free(saved.bytes);
    scene_close(s);
}

Test(snapshots, a_world_with_other_effects_refuses_it) {
    scene *s = play_ribbons(10);
    snapshot saved = take(s->world);
    scene *strangers[] = {play_ribbons(11), scene_open(NULL)};
    for (int i = 0; i < 2; i++) {
        mote_world *world = strangers[i]->world;
        uint64_t checksum = mote_world_checksum(world);
        EXPECT_EQUAL(mote_world_restore(world, saved.bytes, saved.size), MOTE_ERROR_FORMAT);
        EXPECT_TEXT(mote_world_error(world)->message, "effect");
        cr_expect_eq(mote_world_checksum(world), checksum);
        scene_close(strangers[i]);
    }
    free(saved.bytes);
    scene_close(s);
}

Test(snapshots, an_effect_that_only_its_emitters_hold_survives_a_restore) {
    scene *s = play_ribbons(10);
    mote_effect_destroy(s->world, s->effect);
    snapshot saved = take(s->world);
    MUST(mote_world_restore(s->world, saved.bytes, saved.size));
    scene_run(s, 0.42F, 50);
    EXPECT_EQUAL(scene_read(s, 0), 19);

    MUST(mote_emitter_destroy(s->world, s->emitter));
    EXPECT_EQUAL(mote_world_restore(s->world, saved.bytes, saved.size), MOTE_ERROR_FORMAT);
    free(saved.bytes);
    scene_close(s);
}
