// A height field, and sweeping a point over it.
#ifndef MOTE_SIM_COLLISION_HEIGHTS_H
#define MOTE_SIM_COLLISION_HEIGHTS_H

#include "sim/collision/surfaces.h"

enum { MOTE_PEAK_LEVELS = 17 };

_Static_assert(1 << (MOTE_PEAK_LEVELS - 1) >= MOTE_MAX_LEVEL_SIDE, "the last level is one block");

typedef struct mote_heights {
    int columns, rows; // of points
    dvec corner;       // from the world's first origin
    double up;         // along y: 1, or -1 in a y-down world
    double per_width, per_depth;
    float *heights; // measured upward
    // Level k cuts the field into square blocks of 2^k cells. For each it has the highest point of
    // the two by two blocks that start there.
    float *peaks[MOTE_PEAK_LEVELS];
    mote_response response;
    int groups; // the bit of the one that it is in
} mote_heights;

// Along a side of so many points.
static inline int mote_block_count(int points, int level) {
    return ((points - 1) >> level) + 1;
}

// The bytes that `heights` and `peaks` need together.
size_t mote_heights_bytes(int columns, int rows);

// Lays a flat field out in that much memory, which starts at `heights`.
void mote_heights_start(mote_heights *field, void *memory);

// The heights are the user's, along y.
void mote_heights_write(mote_heights *field, mote_rectangle area, const float *heights);

// Replaces `first` if it finds an earlier contact.
void mote_sweep_heights(const mote_sweep *sweep, const mote_heights *field,
                        const mote_level_view *view, mote_contact *first);

#endif
