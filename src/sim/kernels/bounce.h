// The commonest collision, for whole vectors: one contact with a flat surface that stands still,
// with nothing else in the way. It gives what the solver would, to within rounding.
#ifndef MOTE_SIM_KERNELS_BOUNCE_H
#define MOTE_SIM_KERNELS_BOUNCE_H

#include "sim/collision/solver.h"
#include "sim/kernels/motion.h"

#define mote_bounce_off_plane WIDE_NAME(mote_bounce_off_plane)
#define mote_bounce_off_tiles WIDE_NAME(mote_bounce_off_tiles)

// If the only obstacle is such a plane, deals with all of one emitter's vectors and returns true.
bool mote_bounce_off_plane(motion *work, const mote_obstacles *all, int first, int end);

// If the only obstacle is a tile grid, deals with those of a vector's `lanes` that meet a level
// floor or ceiling. Returns the rest.
unsigned mote_bounce_off_tiles(motion *work, const mote_obstacles *all, int v, unsigned lanes);

#endif
