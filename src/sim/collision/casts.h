// Solving flights together, so that the host's collision callback gets their moves in batches.
#ifndef MOTE_SIM_COLLISION_CASTS_H
#define MOTE_SIM_COLLISION_CASTS_H

#include "sim/collision/solver.h"
#include "sim/kernels.h"

enum { MOTE_CAST_BATCH = 32 }; // their solvers are on the stack

_Static_assert(MOTE_CAST_BATCH <= MOTE_MAX_MOVES, "the callback is promised no more");

// Takes up to MOTE_CAST_BATCH solvers that have been started through all of their sweeps.
void mote_solve_with_casts(const mote_obstacles *obstacles, const mote_layer *layer,
                           const mote_step *step, mote_solver *solvers, int count);

#endif
