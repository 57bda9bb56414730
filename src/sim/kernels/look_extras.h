// The parts of the look that few layers use. As in look.h, each fills an array for a whole chunk.
#ifndef MOTE_SIM_KERNELS_LOOK_EXTRAS_H
#define MOTE_SIM_KERNELS_LOOK_EXTRAS_H

#include "sim/kernels/viewing.h"

#define mote_look_user WIDE_NAME(mote_look_user)
#define mote_look_extra_colors WIDE_NAME(mote_look_extra_colors)
#define mote_look_size_by_speed WIDE_NAME(mote_look_size_by_speed)
#define mote_look_spin_times WIDE_NAME(mote_look_spin_times)

// One of the user floats, as shaders and readers see it.
void mote_look_user(const look *now, int which, wide *out);

// Multiplies in the fades, the palette and the colour by speed.
void mote_look_extra_colors(const look *now, colors *out);

void mote_look_size_by_speed(const look *now, sizes *out);

// The seconds that a spin is multiplied by: the ages, or else `room` filled in.
const wide *mote_look_spin_times(const look *now, wide room[CHUNK_VECTORS]);

#endif
