// The centre lines of beams.
#ifndef MOTE_DRAW_KERNELS_BEAMS_H
#define MOTE_DRAW_KERNELS_BEAMS_H

#include "draw/kernels/centre_line.h"

#define mote_find_beam_steps WIDE_NAME(mote_find_beam_steps)

// Fills in the points of vector `v`, and the steps between them.
void mote_find_beam_steps(centre_line *line, const look *now, int v);

#endif
