// A fuzz target for snapshots. The input's first bytes choose a run and a moment in it, and the
// rest damage a snapshot taken then. The world must refuse it untouched, or restore it exactly.
#include "fuzz/fuzz.h"
#include "support/replay.h"

#include <string.h>

enum { HEADER = 4, EDIT = 4 };

// Each edit is a place, in three bytes, and the bits to flip there; flipping none cuts it short.
static size_t damage(uint8_t *bytes, size_t size, const uint8_t *edits, size_t count) {
    for (const uint8_t *edit = edits; edit < edits + count * EDIT && size > 0; edit += EDIT) {
        size_t place = ((size_t)edit[0] | (size_t)edit[1] << 8 | (size_t)edit[2] << 16) % size;
        bytes[place] ^= edit[3];
        size = edit[3] == 0 ? place : size;
    }
    return size;
}

static void check_restoring(replay *r, int frame, const uint8_t *edits, size_t edit_bytes) {
    size_t size = mote_world_snapshot_size(r->world);
    uint8_t *sound = malloc(2 * size);
    FUZZ_CHECK(sound && mote_world_snapshot(r->world, sound, size) == MOTE_OK);
    uint64_t events = r->events;
    replay_play(r, frame, frame + 3);
    uint64_t later = replay_digest(r);

    uint8_t *damaged = memcpy(sound + size, sound, size);
    size_t damaged_size = damage(damaged, size, edits, edit_bytes / EDIT);
    if (damaged_size != size || memcmp(damaged, sound, size) != 0) {
        FUZZ_CHECK(mote_world_restore(r->world, damaged, damaged_size) == MOTE_ERROR_FORMAT);
    }
    FUZZ_CHECK(mote_world_restore(r->world, edits, edit_bytes) == MOTE_ERROR_FORMAT);
    FUZZ_CHECK(replay_digest(r) == later);

    FUZZ_CHECK(mote_world_restore(r->world, sound, size) == MOTE_OK);
    r->events = events;
    replay_play(r, frame, frame + 3);
    FUZZ_CHECK(replay_digest(r) == later);
    free(sound);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < HEADER) {
        return 0;
    }
    replay r;
    uint32_t seed = data[0] | (uint32_t)data[1] << 8 | (uint32_t)data[2] << 16;
    int frame = data[3] % REPLAY_FRAMES;
    FUZZ_CHECK(replay_open(&r, seed, mote_default_world(), 1));
    replay_play(&r, 0, frame);
    check_restoring(&r, frame, data + HEADER, size - HEADER);
    replay_close(&r);
    return 0;
}
