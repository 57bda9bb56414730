// Finding the particles that may touch something, by testing whole vectors of moves.
#ifndef MOTE_SIM_KERNELS_NEAR_H
#define MOTE_SIM_KERNELS_NEAR_H

#include "sim/collision/solver.h"
#include "sim/kernels/motion.h"

#define mote_find_near WIDE_NAME(mote_find_near)

// For each of one emitter's vectors, a bit for each lane that the solver must see. The solver finds
// no contact for any other, so no result depends on how many more than those are named.
void mote_find_near(const motion *work, const mote_obstacles *all, int first, int end,
                    unsigned lanes[CHUNK_VECTORS]);

#endif
