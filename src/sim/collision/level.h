// A world's level, and how one pool sees it.
#ifndef MOTE_SIM_COLLISION_LEVEL_H
#define MOTE_SIM_COLLISION_LEVEL_H

#include "base/thread.h"
#include "sim/collision/heights.h"
#include "sim/collision/tiles.h"

// What was wrong with a hit from the callback.
typedef enum mote_hit_fault {
    MOTE_HIT_IS_SOUND,
    MOTE_BAD_HIT_SURFACE,
    MOTE_BAD_HIT_FRACTION,
    MOTE_BAD_HIT_NORMAL,
    MOTE_BAD_HIT_DEPTH,
    MOTE_BAD_HIT_VELOCITY
} mote_hit_fault;

typedef struct mote_caster {
    void (*cast)(void *user, const mote_moves *moves, mote_hit *hits);
    void *user;
    double margin;
    mote_surfaces surfaces;
} mote_caster;

// A part that is not there is all zero, and so is in no group.
typedef struct mote_level {
    const double *world_origin; // x, y and z, from the first
    mote_atomic fault;          // the latest mote_hit_fault, until it has been reported
    mote_heights field;
    mote_tiles tiles;
    mote_caster caster;
} mote_level;

#endif
