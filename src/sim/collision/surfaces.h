// The surfaces of a tile grid or a collision callback, by the number that a cell or a hit has.
#ifndef MOTE_SIM_COLLISION_SURFACES_H
#define MOTE_SIM_COLLISION_SURFACES_H

#include "sim/collision/sweep.h"

#include <mote/level.h>

typedef struct mote_surfaces {
    int last;                                   // the highest number in use
    int groups;                                 // a bit for each that any is in
    bool kills;                                 // any does
    uint16_t group_bits[MOTE_MAX_SURFACES + 1]; // none for number 0
    mote_response responses[MOTE_MAX_SURFACES + 1];
} mote_surfaces;

// How one pool sees the level in a step.
typedef struct mote_level_view {
    dvec origin;   // the pool's when the step ends, from the world's first origin
    dvec velocity; // of the level
    double radius; // of the particles
    int mask;
    bool is_flat; // the layer is 2D
} mote_level_view;

// The sweep from `corner`, a point of the level that is measured from the world's first origin.
static inline mote_sweep mote_sweep_from(const mote_sweep *sweep, const mote_level_view *view,
                                         dvec corner) {
    const dvec start = d_along(d_add(sweep->start, d_sub(view->origin, corner)), view->velocity,
                               sweep->time + sweep->early);
    const dvec move = d_along(sweep->move, view->velocity, -sweep->time);
    return (mote_sweep){start, move, sweep->time, sweep->early, sweep->skin, sweep->slop};
}

// The cell that a coordinate, in cells, lies in: from -1 before the first to `last`.
static inline int mote_cell_at(double coordinate, int last) {
    return (int)(d_clamp(coordinate, -1, last) + 1) - 1;
}

// Cells or points, from the first up to but not at the end.
typedef struct mote_rectangle {
    int column, row, end_column, end_row;
} mote_rectangle;

#endif
