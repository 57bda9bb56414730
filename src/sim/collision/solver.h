// One particle's step among all of its colliders. It is built once, for every instruction set: the
// kernel finds the few particles that are near a surface, and hands over each.
#ifndef MOTE_SIM_COLLISION_SOLVER_H
#define MOTE_SIM_COLLISION_SOLVER_H

#include "sim/collision/heights.h"
#include "sim/collision/tiles.h"

// What one emitter's particles of one layer can hit in a step.
typedef struct mote_obstacles {
    int count;
    double magnitude; // what the rounding of their positions adds to the skin, over MOTE_SKIN
    bool all_kill;
    struct mote_level *level;
    mote_level_view view;
    // The parts of the level that are in the layer's mask; NULL or false for the rest.
    const mote_tiles *tiles;
    const mote_heights *field;
    bool has_caster;
    mote_solid solids[2 * MOTE_MAX_COLLIDERS];
} mote_obstacles;

// The step as it would be with nothing in the way.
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

// A surface that the particle has been pressed against.
typedef struct mote_support {
    dvec normal;
    double offset; // along the normal, when the flight ends
    double speed;  // along the normal
} mote_support;

enum { MOTE_MOST_SUPPORTS = 4 };

// One flight, as it is solved. When it is done, and if it has any `contacts`, the particle is at
// rest.start with `last_velocity`.
typedef struct mote_solver {
    mote_sweep rest;              // what is left of the flight
    dvec velocity, last_velocity; // at its start and its end
    dvec gained;                  // by acceleration, over the whole flight
    double time;                  // of the whole flight
    // Squares of the speeds that bound the one that it can leave with.
    double first_square, last_square, surface_square;
    dvec last_normal;
    int contacts, support_count;
    mote_impact impact;
    mote_support supports[MOTE_MOST_SUPPORTS];
} mote_solver;

void mote_solver_start(mote_solver *s, const mote_obstacles *obstacles, const mote_flight *flight);

// Takes the particle to its next contact: `first`, or an earlier one with the obstacles. Returns
// whether there is more of its flight to sweep.
bool mote_solver_sweep(mote_solver *s, const mote_obstacles *obstacles, mote_contact *first);

// Whether the particle is only being carried along, at this velocity. A surface that has the same
// can be left out of its sweep.
bool mote_solver_rides_with(const mote_solver *s, dvec velocity);

#endif
