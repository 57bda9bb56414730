// One particle's step among all of its colliders. It is built once, for every instruction set: the
// kernel finds the few particles that are near a surface, and hands over each.
#ifndef MOTE_SIM_COLLISION_SOLVER_H
#define MOTE_SIM_COLLISION_SOLVER_H

#include "sim/collision/sweep.h"

// What one emitter's particles of one layer can hit in a step.
typedef struct mote_obstacles {
    int count;
    double magnitude; // what the rounding of their positions adds to the skin, over MOTE_SKIN
    mote_solid solids[2 * MOTE_MAX_COLLIDERS];
} mote_obstacles;

// The step as it would be with nothing in the way, which the solver corrects.
typedef struct mote_flight {
    dvec start, move;
    dvec first_velocity, last_velocity;
    double time;  // seconds that it moves for
    double early; // seconds from then to the step's end, if it dies of age
} mote_flight;

// A step's first impact, or the one that killed.
typedef struct mote_impact {
    bool happened, killed;
    double time; // from the start of the flight
    dvec point, normal;
} mote_impact;

// Corrects `move` and `last_velocity`. Returns false if nothing was touched.
bool mote_solve_flight(const mote_obstacles *obstacles, mote_flight *flight, mote_impact *impact);

#endif
