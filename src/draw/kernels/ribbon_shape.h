// The shape of ribbons: their centre lines and mitred joints. Each lane is one ribbon.
#ifndef MOTE_DRAW_KERNELS_RIBBON_SHAPE_H
#define MOTE_DRAW_KERNELS_RIBBON_SHAPE_H

#include "draw/kernels/beams.h"
#include "draw/kernels/trail.h"

typedef struct joint {
    wide3 centre; // in the world
    wide3 along;  // toward the head, and as long as the mitred ribbon is wide
} joint;

// A ribbon that is not drawn shrinks to a point.
WIDE_INLINE void find_steps(centre_line *line, const look *now, const trail_shape *trail, int v,
                            bool solid) {
    const float *at = vector_at(now->chunk, v);
    const int count = trail->count;
    const wmask drawn = now->shown[v];
    const wide3 head = w3_select(drawn, relative_position(now->source, v, solid), w3_zero());
    wide3 point = head;
    put3(&line->at[0].point, head, solid);
    for (int n = 1; n < count; n++) {
        wide3 next = trail_position(trail, n, at, head, solid);
        next = (wide3){w_keep(drawn, next.x), w_keep(drawn, next.y), w_keep(drawn, next.z)};
        wide square = square_of(w3_sub(point, next), solid);
        line->at[n - 1].square = square;
        line->at[n - 1].reciprocal = w_div(w_set(1), w_sqrt(square));
        point = next;
        put3(&line->at[n].point, point, solid);
    }
}

// `sum` is of as many unit directions as `terms` says. Two sum to 2 cos(half the bend), and the
// mitre is 1 over that cosine.
WIDE_INLINE wide mitre_of(wide3 sum, wide terms, float limit, bool solid) {
    wide square = w_max(square_of(sum, solid), w_set(1e-12F));
    wide mitre = w_div(terms, square);
    wmask sharp = w_less(w_times(square, limit * limit), w_mul(terms, terms));
    return w_bits(sharp) ? w_select(sharp, w_div(w_set(limit), w_sqrt(square)), mitre) : mitre;
}

// A step of no length keeps the direction before it, so that a ribbon that paused has no crack.
WIDE_INLINE void find_bends(centre_line *line, int count, float limit, bool solid) {
    const wide head = square_of(get3(&line->at[0].point, solid), solid);
    const wide least = w_plus(w_times(head, 1e-11F), 1e-20F); // more than rounding
    wide3 direction = w3_zero();
    wide has_direction = w_zero(); // 1 or 0
    for (int n = 0; n < count; n++) {
        wide3 before = direction;
        wide had_direction = has_direction;
        if (n + 1 < count) {
            wide3 step =
                w3_sub(get3(&line->at[n].point, solid), get3(&line->at[n + 1].point, solid));
            wmask moves = w_less(least, line->at[n].square);
            direction = w3_select(moves, w3_scale(step, line->at[n].reciprocal), direction);
            has_direction = w_select(moves, w_set(1), has_direction);
        }
        wide3 sum = w3_add(before, direction);
        put3(&line->at[n].bisector, sum, solid);
        line->at[n].mitre = mitre_of(sum, w_add(had_direction, has_direction), limit, solid);
    }
}

WIDE_INLINE void trace(centre_line *line, const look *now, const trail_shape *trail, int v,
                       wide height, bool solid) {
    line->width = w_keep(now->shown[v], w_clamp(height, 0, MOTE_MAX_MAGNITUDE));
    if (now->layer->def.trail.kind == MOTE_TRAIL_BEAM) {
        mote_find_beam_steps(line, now, v);
    } else {
        find_steps(line, now, trail, v, solid);
    }
    find_bends(line, trail->count, now->layer->def.trail.mitre_limit, solid);
}

WIDE_INLINE joint joint_at(const centre_line *line, int n, float width, wide3 offset, bool solid) {
    wide3 along = w3_scale(get3(&line->at[n].bisector, solid), w_times(line->width, width));
    return (joint){w3_add(get3(&line->at[n].point, solid), offset),
                   w3_scale(along, line->at[n].mitre)};
}

// From the centre to side 0, for a ribbon in the xy plane.
WIDE_INLINE wide3 left_of(const joint *at) {
    return (wide3){w_times(at->along.y, -0.5F), w_times(at->along.x, 0.5F), w_zero()};
}

#endif
