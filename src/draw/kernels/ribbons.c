// Packing and measuring ribbons.
#include "draw/kernels/spine.h"

enum { MOST_FETCHED = 2 * MOTE_CACHE_LINE }; // bytes of the next block, for each point written

// What stays the same through a block, copied out of reach of the stores.
typedef struct pen {
    uint32_t *planes[MOTE_PLANE_COUNT];
    uint32_t poses[MOTE_MAX_TRAIL_POINTS];
    const uint32_t *palette; // NULL if colours must be worked out
    float per_tile;
    bool graded, has_inputs;
} pen;

WIDE_INLINE pen pen_for(const mote_view *view, const mote_trail_shape *trail,
                        const mote_target *target) {
    const mote_trail *def = &view->layer->def.trail;
    bool graded = def->gradient.count > 0;
    bool from_palette = def->inherit_color && !graded && uses_palette(view);
    pen out = {.palette = from_palette ? view->layer->palette : NULL,
               .per_tile =
                   def->tile_length > 0 ? 1 / mote_max(def->tile_length * view->scale, 1e-9F) : 0,
               .graded = graded,
               .has_inputs = target->planes >> MOTE_PLANE_LIFE != 0 ||
                             (view->layer->axes == 2 && mote_has_plane(target, MOTE_PLANE_Z))};
    for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
        out.planes[plane] = mote_has_plane(target, plane) ? mote_plane_of(target, plane) : NULL;
    }
    for (int n = 0; out.planes[MOTE_PLANE_POSE] && n < trail->count; n++) {
        out.poses[n] = blend_bit(view->layer->trail_material) |
                       (uint32_t)(trail->points[n].along * 65535 + 0.5F) << 16;
    }
    return out;
}

WIDE_INLINE void put_sides(uint32_t *at, wint left, wint right, bool streaming) {
    put(at, left, streaming);
    put(at + MOTE_GROUP, right, streaming);
}

WIDE_INLINE void put_both(uint32_t *at, wint word, bool streaming) {
    put_sides(at, word, word, streaming);
}

WIDE_INLINE void put_joint(const pen *out, size_t vertex, const joint *at, bool solid,
                           bool streaming) {
    wide3 left = solid ? w3_zero() : left_of(at);
    put_sides(out->planes[MOTE_PLANE_X] + vertex, w_as_int(w_add(at->centre.x, left.x)),
              w_as_int(w_sub(at->centre.x, left.x)), streaming);
    put_sides(out->planes[MOTE_PLANE_Y] + vertex, w_as_int(w_add(at->centre.y, left.y)),
              w_as_int(w_sub(at->centre.y, left.y)), streaming);
    if (solid) {
        put_both(out->planes[MOTE_PLANE_Z] + vertex, w_as_int(at->centre.z), streaming);
        put_both(out->planes[MOTE_PLANE_AIM] + vertex, aim_word(w3_normalize(at->along, w3_zero())),
                 streaming);
        put_both(out->planes[MOTE_PLANE_SIZE] + vertex, short_float(w3_length(at->along)),
                 streaming);
    }
}

// The planes that hold one word for a whole ribbon.
static void put_inputs(const mote_view *view, const pen *out, const lanes *these, wmask drawn,
                       int points, bool streaming) {
    for (int plane = MOTE_PLANE_Z; plane < MOTE_PLANE_COUNT; plane++) {
        bool flat_z = plane == MOTE_PLANE_Z && view->layer->axes == 2;
        if (out->planes[plane] && (flat_z || plane >= MOTE_PLANE_LIFE)) {
            wint word = flat_z ? w_as_int(w_set(view->offset.z)) : input_word(view, these, plane);
            for (int point = 0; point < points; point++) {
                size_t vertex =
                    mote_ribbon_vertex((uint32_t)these->i, (uint32_t)points, (uint32_t)point, 0);
                put_both(out->planes[plane] + vertex, wi_keep(drawn, word), streaming);
            }
        }
    }
}

// The particles' colours, which each point's is a factor on.
typedef struct ink {
    wide_color color; // unless they come from the palette
    wint rgb;
    wide alpha; // from 0 to 255
} ink;

WIDE_INLINE ink ink_of(const pen *out, const mote_view *view, const lanes *these, wmask drawn) {
    wide_color color = out->palette ? (wide_color){0} : trail_color(view, these);
    wint word = wi_keep(drawn, out->palette ? palette_word(out->palette, these->t)
                                            : color_word(&color, (const float[]){1, 1, 1, 1}));
    return (ink){color, wi_and(word, wi_set(0xffffff)), w_from_int(wi_right(word, 24))};
}

WIDE_INLINE wint shade_at(const pen *out, const ink *own, const mote_trail_point *point,
                          wmask drawn) {
    return out->graded
               ? wi_keep(drawn, color_word(&own->color, point->color))
               : wi_or(own->rgb, wi_left(w_nearest(w_times(own->alpha, point->color[3])), 24));
}

WIDE_INLINE void pack(const mote_view *view, const mote_trail_shape *trail,
                      const mote_target *target, mote_upcoming upcoming, bool solid,
                      bool streaming) {
    const pen out = pen_for(view, trail, target);
    const int count = trail->count;
    const int ribbons = mote_whole_groups(view->span.count);
    const wide3 offset = w3_set(view->offset);
    // A block's rows are too many for the hardware to follow, so the next is fetched in order, a
    // little with each point.
    const size_t fetch_step =
        (size_t)mote_min_int((int)upcoming.bytes / (ribbons / WIDE * count), MOST_FETCHED);
    spine line;
    for (int i = 0; i < ribbons; i += WIDE) {
        lanes these = lanes_at(view, i);
        trace(&line, view, trail, &these, solid);
        const wmask drawn = line.drawn;
        const ink own = ink_of(&out, view, &these, drawn);
        size_t vertex = mote_ribbon_vertex((uint32_t)i, (uint32_t)count, 0, 0);
        wide distance = w_zero(); // from the head
        for (int n = 0; n < count; n++, vertex += (size_t)2 * MOTE_GROUP) {
            const mote_trail_point *point = &trail->points[n];
            joint made = joint_at(&line, n, point->width, offset, solid);
            put_both(out.planes[MOTE_PLANE_COLOR] + vertex, shade_at(&out, &own, point, drawn),
                     streaming);
            put_joint(&out, vertex, &made, solid, streaming);
            if (out.planes[MOTE_PLANE_POSE]) {
                put_both(out.planes[MOTE_PLANE_POSE] + vertex, wi_keep(drawn, wi_set(out.poses[n])),
                         streaming);
            }
            if (out.per_tile > 0) {
                distance = n > 0 ? w_add(distance, w_sqrt(line.at[n - 1].square)) : distance;
                put_both(out.planes[MOTE_PLANE_TILE] + vertex,
                         w_as_int(w_times(distance, out.per_tile)), streaming);
            }
            mote_prefetch(upcoming.start);
            mote_prefetch(upcoming.start + MOTE_CACHE_LINE);
            upcoming.start += fetch_step;
        }
        if (out.has_inputs) {
            put_inputs(view, &out, &these, drawn, count, streaming);
        }
    }
}

void mote_pack_ribbons(const mote_view *view, const mote_trail_shape *trail,
                       const mote_target *target, mote_upcoming upcoming) {
    // Narrower vectors would stream parts of cache lines, which is slower than not streaming.
    bool streaming = target->streaming && (int)WIDE == (int)MOTE_GROUP;
    if (view->layer->axes == 3) {
        pack(view, trail, target, upcoming, true, streaming);
    } else if (streaming) {
        pack(view, trail, target, upcoming, false, true);
    } else {
        pack(view, trail, target, upcoming, false, false);
    }
}

void mote_bound_ribbons(const mote_view *view, const mote_trail_shape *trail, mote_box *box) {
    bool solid = view->layer->axes == 3;
    wide_box all = widen(box);
    for (int i = 0; i < view->span.count; i += WIDE) {
        lanes these = lanes_at(view, i);
        spine line;
        trace(&line, view, trail, &these, solid);
        for (int n = 0; n < trail->count; n++) {
            joint made = joint_at(&line, n, trail->points[n].width, w3_set(view->offset), solid);
            wide3 left = left_of(&made);
            wide radius = w_times(w3_length(made.along), HALF_ROUNDED_UP);
            enclose(&all, line.drawn, made.centre,
                    solid ? (wide3){radius, radius, radius}
                          : (wide3){w_abs(left.x), w_abs(left.y), w_zero()});
        }
    }
    *box = narrow(&all);
}
