// When memory is taken, and what happens when there is none.
#include "support/digest.h"
#include "support/random_effect.h"
#include "support/replay.h"
#include "support/scene.h"

#include <stdlib.h>

static void draw_frames(scene *s, int frames) {
    for (int i = 0; i < frames; i++) {
        mote_export out;
        mote_box bounds;
        mote_particle oldest;
        s->event_memory.count = 0;
        s->event_count = 0;
        scene_step(s, 1 / 60.0F);
        MUST(mote_world_export(s->world, NULL, &out));
        MUST(mote_emitter_get_bounds(s->world, s->emitter, &bounds));
        mote_emitter_read(s->world, s->emitter, 0, &oldest, 1);
    }
}

Test(allocation, a_steady_frame_allocates_nothing) {
    const mote_child embers = mote_default_child(MOTE_ON_DEATH, 1, 2);
    mote_layer_def layers[] = {stream_layer(1000, 1, 100), quiet_layer(0.3F, 10)};
    layers[0].lifetime = (mote_range){0.2F, 1};
    layers[0].children = &embers;
    layers[0].child_count = 1;
    layers[0].trail.kind = MOTE_TRAIL_RIBBON;
    layers[0].trail.points = 4;
    layers[0].report_deaths = true;
    layers[1].dimensions = MOTE_3D;
    layers[1].look.order = MOTE_ORDER_DEPTH;
    scene *s = scene_play(layers, 2);
    draw_frames(s, 180);
    long calls = s->heap.calls;
    draw_frames(s, 600);
    EXPECT_EQUAL(s->heap.calls, calls);
    scene_close(s);
}

Test(allocation, a_steady_stream_of_one_shots_allocates_nothing) {
    const mote_burst burst = mote_default_burst(0, 30);
    mote_layer_def layer = shot_layer(0.5F, 10);
    layer.emission.bursts = &burst;
    scene *s = scene_play(&layer, 1);
    long calls = 0;
    for (int frame = 0; frame < 400; frame++) {
        calls = frame == 100 ? s->heap.calls : calls;
        MUST(mote_world_burst(s->world, s->effect, ORIGIN, 20));
        MUST(mote_emitter_release(s->world, mote_emitter_create(s->world, s->effect, ORIGIN)));
        draw_frames(s, 1);
    }
    EXPECT_EQUAL(s->heap.calls, calls);
    scene_close(s);
}

Test(allocation, steady_rollback_allocates_nothing) {
    static uint8_t buffer[1 << 17];
    mote_layer_def layer = stream_layer(500, 1, 10);
    scene *s = scene_play(&layer, 1);
    long calls = 0;
    for (int frame = 0; frame < 300; frame++) {
        calls = frame == 150 ? s->heap.calls : calls;
        size_t size = mote_world_snapshot_size(s->world);
        MUST(mote_world_snapshot(s->world, buffer, sizeof buffer));
        scene_run(s, 0.05F, 60);
        MUST(mote_world_restore(s->world, buffer, size));
        scene_step(s, 1 / 60.0F);
    }
    EXPECT_EQUAL(s->heap.calls, calls);
    scene_close(s);
}

Test(allocation, reserved_room_is_enough_and_trimming_gives_it_back) {
    mote_layer_def layer = stream_layer(20000, 1, 10);
    layer.max_particles = 5000;
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_destroy(s->world, s->emitter));
    MUST(mote_world_reserve(s->world, s->effect, 3));
    size_t reserved = mote_world_get_stats(s->world).particle_bytes;
    mote_emitter emitters[3];
    for (int i = 0; i < 3; i++) {
        emitters[i] = mote_emitter_create(s->world, s->effect, ORIGIN);
    }
    scene_run(s, 2.5F, 60);
    EXPECT_EQUAL(mote_world_get_stats(s->world).particle_bytes, reserved);
    cr_expect_geq(reserved, (size_t)3 * 5000 * 4 * sizeof(float));

    size_t held = s->heap.bytes;
    for (int i = 0; i < 3; i++) {
        MUST(mote_emitter_destroy(s->world, emitters[i]));
    }
    mote_world_trim(s->world);
    EXPECT_EQUAL(mote_world_get_stats(s->world).particle_bytes, 0);
    cr_expect_leq(s->heap.bytes, held - reserved);
    scene_close(s);
}

Test(allocation, a_large_cap_costs_nothing_until_it_is_used) {
    mote_layer_def layer = stream_layer(10, 1, 0);
    layer.max_particles = MOTE_MAX_PARTICLES;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 2, 60);
    EXPECT_BETWEEN(mote_world_get_stats(s->world).particle_bytes, 1, 1 << 16);
    scene_close(s);
}

Test(allocation, without_memory_the_step_is_still_taken) {
    mote_layer_def layer = quiet_layer(10, 10);
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    layer.emission.rate = mote_constant(1e6F);
    scene_change(s, &layer, 1);
    s->heap.fail_at = s->heap.calls + 1;
    s->heap.stay_out = true;
    EXPECT_EQUAL(mote_world_update(s->world, 0.05F), MOTE_ERROR_MEMORY);
    EXPECT_TEXT(mote_world_error(s->world)->message, "memory");
    s->heap.fail_at = 0;
    int survivors = scene_read(s, 0);
    EXPECT_NEAR(s->particles[0].position.x, 0.5, 1e-5);
    EXPECT_NEAR(survivors - 1 + (int)scene_status(s).dropped, 50000, 1);
    scene_step(s, 0.01F);
    EXPECT_NEAR(scene_read(s, 0), survivors + 10000, 1);
    scene_close(s);
}

static void expect_ok_or_no_memory(mote_result result) {
    EXPECT_EQUAL(result == MOTE_ERROR_MEMORY ? MOTE_OK : result, MOTE_OK);
}

// The calls that allocate, beyond those of a replay.
static void use_everything_else(replay *r) {
    mote_export out;
    expect_ok_or_no_memory(mote_world_export(r->world, NULL, &out));
    expect_ok_or_no_memory(mote_world_burst(r->world, r->effect, ORIGIN, 10));
    expect_ok_or_no_memory(mote_world_reserve(r->world, r->effect, 1));
    expect_ok_or_no_memory(mote_emitter_seek(r->world, r->emitters[1], 0.1F));

    size_t size = mote_world_snapshot_size(r->world);
    void *buffer = malloc(size);
    uint64_t checksum = mote_world_checksum(r->world);
    MUST(mote_world_snapshot(r->world, buffer, size));
    mote_world_trim(r->world);
    expect_ok_or_no_memory(mote_world_restore(r->world, buffer, size));
    cr_expect_eq(mote_world_checksum(r->world), checksum);
    free(buffer);

    random_effect next = random_effect_make(r->seed + 1, NULL, 0);
    mote_result result = mote_effect_update(r->world, r->effect, &next.def, NULL);
    expect_ok_or_no_memory(result);
    cr_expect(result == MOTE_OK || mote_world_checksum(r->world) == checksum);
    random_effect_release(&next);
}

// Returns whether the failure was reached.
static bool survive_failure(uint32_t seed, long fail_at, bool stay_out) {
    describe_case("seed.call", seed + (double)fail_at / 1000);
    test_heap heap = {.fail_at = fail_at, .stay_out = stay_out};
    mote_world_def def = mote_default_world();
    def.allocator = test_heap_allocator(&heap);
    def.threads = seed == 0 ? 2 : 1;
    replay r;
    if (replay_open(&r, seed, def, 1)) {
        replay_play(&r, 0, 12);
        use_everything_else(&r);
        replay_play(&r, 12, 14);
        expect_ok_or_no_memory(r.failure);

        heap.fail_at = 0;
        r.failure = MOTE_OK;
        replay_play(&r, 14, 16);
        EXPECT_EQUAL(r.failure, MOTE_OK);
        cr_expect(is_all_finite(r.world, r.emitters[0]));
    } else {
        EXPECT_EQUAL(r.failure, MOTE_ERROR_MEMORY);
    }
    replay_close(&r);
    EXPECT_EQUAL(heap.blocks, 0);
    return heap.failures > 0;
}

Test(allocation, each_one_may_fail_with_no_leak_and_a_world_that_goes_on) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        long call = 1;
        while (survive_failure(seed, call, seed % 2)) {
            call++;
        }
        cr_expect_gt(call, 10);
    }
}
