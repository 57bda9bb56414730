// The parts of the look that few layers use. As in look.h, each fills an array for a whole chunk.
#ifndef MOTE_SIM_KERNELS_LOOK_EXTRAS_H
#define MOTE_SIM_KERNELS_LOOK_EXTRAS_H

#include "sim/kernels/look.h"

#define mote_look_user WIDE_NAME(mote_look_user)

// One of the user floats, as shaders and readers see it.
void mote_look_user(const look *now, int which, wide *out);

#endif
