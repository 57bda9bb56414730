// A chunk as it is seen: what the parts of the look start from, and what they fill in.
#ifndef MOTE_SIM_KERNELS_VIEWING_H
#define MOTE_SIM_KERNELS_VIEWING_H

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

#endif
