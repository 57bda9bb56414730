// What ribbons and stamps share: the points of a trail.
#ifndef MOTE_DRAW_KERNELS_TRAIL_H
#define MOTE_DRAW_KERNELS_TRAIL_H

#include "draw/kernels/words.h"

// One value for each point, from the head.
typedef union point_values {
    wide vectors[MOTE_MAX_TRAIL_POINTS / WIDE];
    float of[MOTE_MAX_TRAIL_POINTS];
} point_values;

// The points of one emitter's trails, which are the same for each particle but for their positions.
typedef struct trail_shape {
    point_values along; // from 0 at the head to 1
    point_values width;
    point_values color[4];              // red, green and blue only where the trail has a gradient
    int offsets[MOTE_MAX_TRAIL_POINTS]; // of each one's sample in a group, or -1 at the head
    float pull;                         // how far the tail is drawn toward the point before it
    int count;
} trail_shape;

#define mote_shape_trail WIDE_NAME(mote_shape_trail)
#define mote_begin_trails WIDE_NAME(mote_begin_trails)

// As they were `lag` seconds before the end of the emitter's last step.
void mote_shape_trail(trail_shape *shape, const mote_chunk *chunk, mote_trail_ring ring, float lag);

// Begins the look of the particles whose trails are drawn. Unless `words` is NULL, it gets the
// colours that each point's is a factor on.
void mote_begin_trails(look *now, const mote_view_chunk *seen, wint *words);

WIDE_INLINE wide3 sample_of(const trail_shape *trail, int n, const float *at, wide3 head,
                            bool solid) {
    return trail->offsets[n] < 0 ? head : load_rows(at + trail->offsets[n], solid);
}

// From the pool's origin, as `head` is.
WIDE_INLINE wide3 trail_position(const trail_shape *trail, int n, const float *at, wide3 head,
                                 bool solid) {
    wide3 sample = sample_of(trail, n, at, head, solid);
    if (n < trail->count - 1) {
        return sample;
    }
    sample = w3_lerp(sample, sample_of(trail, n - 1, at, head, solid), w_set(trail->pull));
    return get3(&sample, solid);
}

// A colour word times a point's factors.
WIDE_INLINE wint color_at(const trail_shape *trail, int n, wint word, bool has_gradient) {
    if (has_gradient) {
        return scaled_color(
            word, (const wide[]){w_set(trail->color[0].of[n]), w_set(trail->color[1].of[n]),
                                 w_set(trail->color[2].of[n]), w_set(trail->color[3].of[n])});
    }
    wide alpha = w_times(w_from_int(wi_right(word, 24)), trail->color[3].of[n]);
    return wi_or(wi_and(word, wi_set(0xffffff)), wi_left(w_nearest(alpha), 24));
}

#endif
