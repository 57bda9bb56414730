// What particles look like now. Nothing here is stored: it is worked out from seed and age whenever
// they are packed, measured or read. Each function fills an array for a whole chunk.
#ifndef MOTE_SIM_KERNELS_LOOK_H
#define MOTE_SIM_KERNELS_LOOK_H

#include "sim/kernels/viewing.h"

// The factors that take `size` to a width and a height, for a frame of the given pixels.
static inline mote_range frame_proportions(mote_sizing sizing, float width, float height) {
    if (sizing == MOTE_SIZE_PIXELS) {
        return (mote_range){width, height};
    }
    return (mote_range){1, sizing == MOTE_SIZE_WIDTH ? height / width : 1};
}

#define mote_look_begin WIDE_NAME(mote_look_begin)
#define mote_look_frames WIDE_NAME(mote_look_frames)
#define mote_look_sizes WIDE_NAME(mote_look_sizes)
#define mote_look_rotations WIDE_NAME(mote_look_rotations)
#define mote_look_flips WIDE_NAME(mote_look_flips)
#define mote_look_aims WIDE_NAME(mote_look_aims)
#define mote_look_colors WIDE_NAME(mote_look_colors)

// Particles show until `grace` seconds after their deaths.
void mote_look_begin(look *now, const mote_view_chunk *source, float grace);

void mote_look_frames(const look *now, frames *out);

// `shown` is the frames' own, and is read only if the material's frames differ in size.
void mote_look_sizes(const look *now, const wide *shown, sizes *out);

// How a chunk that is `mirrored` has its images flipped by their emitters: x is -1 for left to
// right, and y for top to bottom. For an attached form they are the signs of the layer's axes.
wide3 mote_look_flips(const look *now, int v, bool of_ribbons);

// Without the alignment.
void mote_look_rotations(const look *now, wide *out);

// Where the image's +x points, at unit length, for a layer that is aligned.
void mote_look_aims(const look *now, wide3 *out);

// Each channel is still to be clamped to 0..1.
void mote_look_colors(const look *now, colors *out);

#endif
