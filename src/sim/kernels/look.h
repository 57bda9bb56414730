// What particles look like now. Nothing here is stored: it is worked out from seed and age whenever
// they are packed, measured or read. Each function fills an array for a whole chunk.
#ifndef MOTE_SIM_KERNELS_LOOK_H
#define MOTE_SIM_KERNELS_LOOK_H

#include "sim/kernels/common.h"

// What every part of the look starts from.
typedef struct look {
    wide age[CHUNK_VECTORS], t[CHUNK_VECTORS];
    wint seeds[CHUNK_VECTORS];
    wmask shown[CHUNK_VECTORS]; // alive, and spawned by the time that the picture shows
    const mote_view_chunk *source;
    const mote_chunk *chunk;
    const mote_layer *layer;
    const mote_layout *layout;
    int vectors;
} look;

typedef struct frames {
    wide shown[CHUNK_VECTORS];
    // For a layer that cross-fades: the next frame, and its share.
    wide next[CHUNK_VECTORS], blend[CHUNK_VECTORS];
} frames;

typedef struct sizes {
    wide width[CHUNK_VECTORS], height[CHUNK_VECTORS];
} sizes;

typedef struct colors {
    wide channels[4][CHUNK_VECTORS];
} colors;

WIDE_INLINE const mote_view *view_of(const mote_view_chunk *source, int v) {
    return source->group_views[group_of(v)];
}

// From the pool's origin, and without the view's offset.
WIDE_INLINE wide3 present_position(const mote_view_chunk *source, int v, bool solid) {
    const mote_layout *layout = source->chunk.layout;
    float *at = vector_at(&source->chunk, v);
    wide3 moved =
        w3_along(load3(layout, at, MOTE_POSITION, solid), load3(layout, at, MOTE_VELOCITY, solid),
                 w_set(view_of(source, v)->reach));
    return get3(&moved, solid);
}

// The same, or between two positions where a stepped layer is interpolated.
WIDE_INLINE wide3 relative_position(const mote_view_chunk *source, int v, bool solid) {
    const mote_layout *layout = source->chunk.layout;
    float *at = vector_at(&source->chunk, v);
    if (mote_has(layout, MOTE_PREVIOUS) && view_of(source, v)->lag > 0) {
        return w3_lerp(load3(layout, at, MOTE_PREVIOUS, solid),
                       load3(layout, at, MOTE_POSITION, solid), w_set(source->fraction));
    }
    return present_position(source, v, solid);
}

WIDE_INLINE wide3 position_of(const mote_view_chunk *source, int v, bool solid) {
    return w3_add(relative_position(source, v, solid), w3_set(view_of(source, v)->offset));
}

WIDE_INLINE wide3 velocity_of(const mote_view_chunk *source, int v, bool solid) {
    const mote_layout *layout = source->chunk.layout;
    const mote_view *view = view_of(source, v);
    float *rows = mote_at(layout, vector_at(&source->chunk, v), mote_travel_stream(layout));
    wide3 velocity = w3_along(w3_set(view->gained), load_rows(rows, solid), w_set(view->decay));
    return get3(&velocity, solid);
}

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
