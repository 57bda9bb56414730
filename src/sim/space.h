// Fitting effects, which are written for +y up, to their world's axes.
#ifndef MOTE_SIM_SPACE_H
#define MOTE_SIM_SPACE_H

#include "sim/state.h"

// Rewrites what a newly compiled effect gives in the world's own terms: gravity, facing axes, and
// forces and colliders that are `in_world`. The user's definition stays as it is, and all that is
// relative to an emitter is turned over by mote_stance_basis(). False if there is no memory.
bool mote_fit_to_world(const mote_world *world, mote_compiled *compiled);

// Measures the effect's `in_world` forces, colliders and targets from the world's present origin.
void mote_place_in_world(const mote_world *world, mote_compiled *compiled);

#endif
