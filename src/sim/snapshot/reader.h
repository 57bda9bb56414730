// What reading any version of a snapshot shares. Emitters are built beside the world's own, which
// change only once the whole has proved valid.
#ifndef MOTE_SIM_SNAPSHOT_READER_H
#define MOTE_SIM_SNAPSHOT_READER_H

#include "sim/snapshot/archive.h"

typedef struct mote_snapshot_reader {
    mote_archive archive;
    mote_world *world;
    mote_result result;
    const char *cause;       // of a failure that is not damage
    const char *effect_name; // that the cause concerns, or NULL
    uint64_t effect_number;  // of that effect in order of creation, from 1; or 0

    mote_array slots;
    // The effect whose emitters are being read, and its layers as they were saved. The emitters go
    // to the world's `to_free`, which is empty between updates.
    mote_effect *effect;
    mote_layout layouts[MOTE_MAX_LAYERS];
} mote_snapshot_reader;

static inline bool mote_reader_is_ok(const mote_snapshot_reader *in) {
    return in->result == MOTE_OK && !in->archive.damaged;
}

// Returns false.
bool mote_reader_refuse(mote_snapshot_reader *in, mote_result result, const char *cause);

// Returns `success`, which is that of an allocation.
bool mote_reader_obtained(mote_snapshot_reader *in, bool success);

// Moves on to the effect with this serial number and hash, which must be a later one.
bool mote_reader_find_effect(mote_snapshot_reader *in, uint64_t serial, uint64_t hash);

// Sets what a layer of that effect will be, and returns its layout.
const mote_layout *mote_reader_set_layer(mote_snapshot_reader *in, int layer, mote_streams streams,
                                         bool closed_form);

// Makes room for `count` emitters of that effect.
bool mote_reader_expect_emitters(mote_snapshot_reader *in, size_t count);

// Reads an emitter but for its pools, which are left empty. NULL on failure.
mote_instance *mote_reader_add_emitter(mote_snapshot_reader *in);

// Adds the given lanes of a group to one of its lists.
void mote_reader_add_particles(mote_snapshot_reader *in, mote_instance *instance, int layer,
                               bool lingering, float *group, unsigned lanes);

#endif
