// How colliders and the level move through a step, as a pool sees it.
#ifndef MOTE_SIM_COLLISION_MOVEMENT_H
#define MOTE_SIM_COLLISION_MOVEMENT_H

#include "sim/collision/solver.h"
#include "sim/kernels.h"

typedef struct mote_movement {
    dvec attached; // the velocity of what is placed by the emitter
    dvec fixed;    // that of what stands still in the world, which a local layer sees go by
    // Of the way that the world's colliders go in this update: the share that is still to go when
    // the step ends, and the share that they go in a second.
    double left, rate;
} mote_movement;

mote_movement mote_movement_of(const mote_step *step, const mote_layer *layer,
                               const mote_surroundings *world);

// Adds the parts of the level that a layer meets, if any. `movement` is the pool's.
void mote_place_level(mote_obstacles *all, const mote_step *step, const mote_layer *layer,
                      const mote_surroundings *world, const mote_movement *movement);

#endif
