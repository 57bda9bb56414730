// The scratch that the passes of one step hand to each other. Index it by the vector, not the lane.
#ifndef MOTE_SIM_KERNELS_CHUNK_H
#define MOTE_SIM_KERNELS_CHUNK_H

#include "sim/kernels/common.h"

enum { CHUNK_VECTORS = MOTE_CHUNK / WIDE };

typedef struct chunk {
    wide elapsed[CHUNK_VECTORS]; // seconds to the end of the step
    wide moving[CHUNK_VECTORS];  // the part of those before it dies
    wide3 middle[CHUNK_VECTORS]; // about where it is half way, for forces to be measured at
    wide3 acceleration[CHUNK_VECTORS];
    wide3 move[CHUNK_VECTORS];
    wide3 first_velocity[CHUNK_VECTORS];
    wide3 first_travel[CHUNK_VECTORS]; // kept for trails alone
    // With guidance, the velocity of travel is (velocity + guidance) * pace + orbiting.
    wide3 guidance[CHUNK_VECTORS];
    wide3 orbiting[CHUNK_VECTORS];
    wide pace[CHUNK_VECTORS];

    const mote_step *step;
    mote_span span;
    int vectors;
    int following; // particles in the block after this chunk
} chunk;

// A point of a force or collider, from the pool's origin.
static inline mote_vec3 place_point(const mote_step *step, mote_vec3 point, bool in_world) {
    point = in_world ? mote_subtract(point, step->origin)
                     : mote_add(step->pose.position, mote_apply(&step->pose.basis, point));
    point.z = step->layer->axes == 3 ? point.z : 0;
    return point;
}

// One of its directions, at unit length. In 2D, one along z has none, and gives zero.
static inline mote_vec3 place_direction(const mote_step *step, mote_vec3 direction, bool in_world) {
    direction = in_world ? direction : mote_apply(&step->pose.basis, direction);
    direction.z = step->layer->axes == 3 ? direction.z : 0;
    return mote_normalize(direction, (mote_vec3){0, 0, 0});
}

// The same for an axis to turn about, which in 2D is always along z.
static inline mote_vec3 place_axis(const mote_step *step, mote_vec3 axis, bool in_world) {
    return step->layer->axes == 3 ? place_direction(step, axis, in_world)
                                  : (mote_vec3){0, 0, axis.z < 0 ? -1.0F : 1.0F};
}

#define mote_apply_forces WIDE_NAME(mote_apply_forces)
#define mote_collide WIDE_NAME(mote_collide)

// Adds the layer's forces and the world's to the accelerations.
void mote_apply_forces(chunk *work);

// Corrects the moves and velocities for the layer's colliders and the world's.
void mote_collide(chunk *work);

#endif
