// What follows from a particle's birth, impacts, ages and death: children, reports to the user, and
// a trail that lingers. Each is placed at its exact moment within the step.
#ifndef MOTE_SIM_EVENTS_H
#define MOTE_SIM_EVENTS_H

#include "sim/nursery.h"

// Some particles of a block that is not coasting.
typedef struct mote_witness {
    mote_world *world;
    mote_instance *instance;
    mote_pool *pool;
    const mote_block *block;
    mote_span span;
} mote_witness;

// For newborns that have not yet moved, and will be `ages` old when the step ends.
void mote_witness_births(const mote_witness *witness, const float *ages);

// For particles that have just been advanced, before their dead are removed.
void mote_witness_step(const mote_witness *witness);

// Hands the nursery the children that were promised to its pool.
void mote_claim_children(mote_nursery *nursery);

// Queues an event with only these parts filled in. NULL if no one listens or there is no memory.
mote_event *mote_queue_event(mote_world *world, const mote_instance *instance,
                             mote_event_kind kind);

#endif
