// One step, in three phases:
//   1. Slices of emitters advance, on any thread (advance.h).
//   2. The calling thread goes through those with tasks left, in draw order and parents before
//      children: it handles events, applies the caps and claims room for spawns.
//   3. The spawns are made, on any thread (spawn.h).
// Only the second decides anything, so the result is the same on any number of threads.
#ifndef MOTE_SIM_STEP_H
#define MOTE_SIM_STEP_H

#include "sim/state.h"

typedef struct mote_step_result {
    bool has_stepped, has_steps_left; // any emitter
} mote_step_result;

// Steps every emitter that has steps left. An `update_dt` above 0 first begins an update for each.
mote_step_result mote_step_world(mote_context *context, float update_dt);

// Steps one emitter by `dt`, standing still.
void mote_step_alone(mote_context *context, mote_instance *instance, float dt);

// Spawns `count` in one layer now, and the children of those spawns in the others.
void mote_spawn_between_steps(mote_context *context, mote_instance *instance, int layer, int count,
                              const mote_particle_def *by_hand);

#endif
