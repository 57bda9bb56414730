// The line along the middle of a ribbon.
#ifndef MOTE_DRAW_KERNELS_CENTRE_LINE_H
#define MOTE_DRAW_KERNELS_CENTRE_LINE_H

#include "draw/kernels/words.h"

typedef struct line_point {
    wide3 point; // from the pool's origin
    // Of the step from the next point to this: its length squared, and 1 over its length.
    wide square, reciprocal;
    // The sum of the unit directions on each side, and what scales it to the mitre.
    wide3 bisector;
    wide mitre;
} line_point;

// The centre lines of one vector of ribbons, from head to tail. Each root and quotient ends a pass
// over the points: work that waited on one in the same loop would keep the next from starting.
typedef struct centre_line {
    wide width; // the particle's
    line_point at[MOTE_MAX_TRAIL_POINTS];
} centre_line;

#endif
