// The form of a snapshot, which the writer and the reader share. Numbers are in the machine's own
// byte order.
//
//   header
//   mote_world_state
//   forces, then colliders: a count, and each one field by field
//   events:  a count, and each mote_event
//   slots:   a count, and each one's generation and next_free
//   emitters, in draw order: a count, and for each
//     mote_saved_instance, mote_instance_state, and for each layer
//       mote_pool_state, the set of streams, and for the living and then the remains
//         a count of blocks, and for each a mote_saved_block and the used part of every row
//
// Blocks are kept as they stand, coast and all, because when they are settled decides how the
// future rounds.
#ifndef MOTE_SIM_SNAPSHOT_H
#define MOTE_SIM_SNAPSHOT_H

#include "base/hash.h"
#include "effect/fields.h"
#include "sim/state.h"

#define MOTE_SNAPSHOT_MAGIC "motesnap"

typedef struct mote_snapshot_header {
    char magic[8];
    uint64_t build;
    uint64_t size;     // of the whole
    uint64_t checksum; // of all that follows the header
} mote_snapshot_header;

typedef struct mote_saved_instance {
    uint64_t effect_serial, effect_hash;
    mote_emitter id;
} mote_saved_instance;

typedef struct mote_saved_block {
    mote_coast coast;
    float first_death;
    int32_t count, living, capacity;
} mote_saved_block;

// Differs between builds that would read each other's snapshots wrongly.
static inline uint64_t mote_snapshot_build(void) {
    const uint32_t facts[] = {MOTE_VERSION_MAJOR,       MOTE_VERSION_MINOR,
                              MOTE_VERSION_PATCH,       MOTE_STREAM_COUNT,
                              sizeof(mote_world_state), sizeof(mote_instance_state),
                              sizeof(mote_pool_state),  sizeof(mote_event)};
    return mote_hash_bytes(0, facts, sizeof facts);
}

#endif
