// The shape of ribbons: their centre lines and mitred joints. Each lane is one ribbon.
#ifndef MOTE_DRAW_KERNELS_SPINE_H
#define MOTE_DRAW_KERNELS_SPINE_H

#include "draw/kernels/words.h"

// The centre lines of one vector of ribbons, from head to tail. Finding them is a pass of its own:
// with the joints in the same loop, the chain of roots and quotients is too long to overlap.
typedef struct spine {
    wide3 points[MOTE_MAX_TRAIL_POINTS]; // from the pool's origin
    // Entry n is the unit direction from point n to the one before it, or zero if it has none yet.
    wide3 directions[MOTE_MAX_TRAIL_POINTS + 1];
    wide has_direction[MOTE_MAX_TRAIL_POINTS + 1]; // 1 or 0
    wide distances[MOTE_MAX_TRAIL_POINTS];         // from the head
    wide width;                                    // the particle's
    wmask drawn;
} spine;

typedef struct joint {
    wide3 centre; // in the world
    wide3 along;  // toward the head, and as long as the mitred ribbon is wide
} joint;

WIDE_INLINE wide square_of(wide3 v, bool solid) {
    return solid ? w3_dot(v, v) : w_mul_add(v.x, v.x, w_mul(v.y, v.y));
}

WIDE_INLINE void keep(wide3 *place, wide3 v, bool solid) {
    place->x = v.x;
    place->y = v.y;
    if (solid) {
        place->z = v.z;
    }
}

WIDE_INLINE wide3 kept(const wide3 *place, bool solid) {
    return (wide3){place->x, place->y, solid ? place->z : w_zero()};
}

// A step of no length keeps the direction before it, so that a ribbon that paused has no crack.
// One that is not drawn shrinks to a point.
WIDE_INLINE void trace(spine *line, const mote_view *view, const mote_trail_shape *trail,
                       const lanes *these, bool solid) {
    const mote_span span = view->span;
    const int count = trail->count;
    const wmask drawn = trailing(view, *these, trail->grace);
    const wide3 head = w3_select(drawn, relative_position(view, these->i), w3_zero());
    const wide least =
        w_plus(w_times(square_of(head, solid), 1e-11F), 1e-20F); // more than rounding
    line->width = w_keep(drawn, w_clamp(extent_of(view, these, frames_of(view, these).shown).height,
                                        0, MOTE_MAX_MAGNITUDE));
    line->drawn = drawn;
    wide3 point = head;
    wide3 direction = w3_zero();
    wide has_direction = w_zero();
    wide distance = w_zero();
    for (int n = 0; n < count; n++) {
        if (n > 0) {
            wide3 next = trail_position(&span, &trail->points[n], head, these->i);
            next = (wide3){w_keep(drawn, next.x), w_keep(drawn, next.y), w_keep(drawn, next.z)};
            wide3 step = w3_sub(point, next);
            wide square = square_of(step, solid);
            wide length = w_sqrt(square);
            wmask moves = w_less(least, square);
            direction = w3_select(moves, w3_scale(step, w_div(w_set(1), length)), direction);
            has_direction = w_select(moves, w_set(1), has_direction);
            distance = w_add(distance, length);
            point = next;
        }
        keep(&line->points[n], point, solid);
        keep(&line->directions[n], direction, solid);
        line->has_direction[n] = has_direction;
        line->distances[n] = distance;
    }
    keep(&line->directions[count], direction, solid);
    line->has_direction[count] = has_direction;
}

// Two unit directions sum to 2 cos(half the bend), and the mitre is 1 over that cosine.
WIDE_INLINE joint joint_at(const spine *line, int n, float width, wide3 offset, float limit,
                           bool solid) {
    wide3 sum = w3_add(kept(&line->directions[n], solid), kept(&line->directions[n + 1], solid));
    wide square = w_max(square_of(sum, solid), w_set(1e-12F));
    wide terms = w_add(line->has_direction[n], line->has_direction[n + 1]);
    wide factor = w_div(terms, square);
    wmask sharp = w_less(w_times(square, limit * limit), w_mul(terms, terms));
    if (w_bits(sharp)) {
        factor = w_select(sharp, w_div(w_set(limit), w_sqrt(square)), factor);
    }
    return (joint){w3_add(kept(&line->points[n], solid), offset),
                   w3_scale(w3_scale(sum, w_times(line->width, width)), factor)};
}

// From the centre to side 0, for a ribbon in the xy plane.
WIDE_INLINE wide3 left_of(const joint *at) {
    return (wide3){w_times(at->along.y, -0.5F), w_times(at->along.x, 0.5F), w_zero()};
}

#endif
