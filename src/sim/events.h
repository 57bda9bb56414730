// What follows from a particle's spawn, impacts, ages and death: sub-emitters, reports to the user,
// and a trail that lingers. Each is placed at its exact moment within the step.
#ifndef MOTE_SIM_EVENTS_H
#define MOTE_SIM_EVENTS_H

#include "sim/state.h"

// An item of the world's `children`: spawns that wait for their layer's turn in the step.
typedef struct mote_queued_children {
    int layer;
    mote_spawn_batch batch;
} mote_queued_children;

// The most lingering trails that one emitter's layer keeps.
static inline int mote_lingering_budget(const mote_layer_def *def) {
    return mote_max_int(def->max_particles, MOTE_MIN_LINGERING_BUDGET);
}

// For the first `count` of a group of new particles that have not yet moved, and will be `ages` old
// when the step ends.
void mote_spawn_events(mote_context *context, const mote_pool_step *step, float *group, int count,
                       const float *ages);

// For a group that has just been advanced. It marks the dead as gone.
void mote_step_events(mote_context *context, const mote_pool_step *step, float *group);

// Queues an event with only these parts filled in. NULL if no one listens or there is no memory.
mote_event *mote_queue_event(mote_context *context, const mote_instance *instance,
                             mote_event_kind kind);

#endif
