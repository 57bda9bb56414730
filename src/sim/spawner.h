// Turning one pool's requests for particles into claims on room, within its cap and the world's.
#ifndef MOTE_SIM_SPAWNER_H
#define MOTE_SIM_SPAWNER_H

#include "sim/spawn_batch.h"

enum { MOTE_WAITING_BATCHES = 64 };

typedef struct mote_spawner {
    mote_context *context;
    mote_pool_step step;
    const mote_particle_def *by_hand; // replaces what the layer would sample; may be NULL
    int room;                         // for further spawns
    int waiting;                      // spawns in the batches below
    int expected;                     // a guess at how many the pool will come to hold, or 0
    int batch_count;
    mote_spawn_batch batches[MOTE_WAITING_BATCHES];
} mote_spawner;

// One is open at a time.
void mote_spawner_open(mote_spawner *spawner, mote_context *context, const mote_pool_step *step);

// Those that find no room are dropped and counted.
void mote_spawner_add(mote_spawner *spawner, const mote_spawn_batch *batch);

// Adds the children that are queued for its layer.
void mote_spawner_add_children(mote_spawner *spawner);

// How many the pool will have alive when the step ends, of those asked for so far.
int mote_spawner_count_living(mote_spawner *spawner);

// Spawns whose fate this step may decide are made now. The rest join the world's `spawns`.
void mote_spawner_close(mote_spawner *spawner);

#endif
