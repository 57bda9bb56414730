// Making the particles whose room has been claimed. Those of one layer go through the kernels
// together, whichever emitters they belong to.
#ifndef MOTE_SIM_SPAWN_H
#define MOTE_SIM_SPAWN_H

#include "sim/state.h"

// An item of the world's `spawns`: part of a batch, and the room that it goes in.
typedef struct mote_spawn {
    mote_pool_step step;
    mote_room room;
    int first;        // of the batch
    uint32_t variant; // the first one's number, if they are picked in turn
    int lost;         // of those made, how many were dead by the step's end
    bool is_made;
    mote_spawn_batch batch;
} mote_spawn;

// Makes spawns of one pool on this thread, and sees to their events. `by_hand`, unless it is NULL,
// replaces what the layer would sample.
void mote_spawn_now(mote_context *context, mote_spawn *spawns, size_t count,
                    const mote_particle_def *by_hand);

// Makes all of the world's `spawns`, which have no events, and empties it.
void mote_spawn_queued(mote_context *context, bool on_all_threads);

#endif
