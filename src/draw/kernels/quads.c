// Packing and measuring quads. One loop reads the state, works out the look and writes the planes,
// so that the arithmetic hides behind the memory traffic. Only colours that no palette holds have
// too much of it to hide, and a loop of their own.
#include "draw/kernels/words.h"

typedef struct quad {
    wmask drawn;
    wide3 position;
    extent size;
    wide rotation;
    frames frame;
} quad;

WIDE_INLINE quad quad_of(const mote_view *view, const lanes *these) {
    frames frame = frames_of(view, these);
    return (quad){shown(view, these), position_of(view, these->i),
                  extent_of(view, these, frame.shown), rotation_of(view, these), frame};
}

static quad stamp_of(const mote_view *view, const lanes *these, quad own,
                     const mote_trail_shape *trail, const mote_trail_point *point) {
    // Stamps from before the particle's birth, or after its death, would pile up there.
    wide then = w_plus(these->age, -point->along * view->layer->def.trail.length);
    own.drawn = w_both(
        trailing(view, *these, trail->grace),
        w_both(w_at_most(w_zero(), then), w_at_most(then, load(&view->span, MOTE_LIFE, these->i))));
    own.position =
        w3_add(trail_position(&view->span, point, relative_position(view, these->i), these->i),
               w3_set(view->offset));
    own.size =
        (extent){w_times(own.size.width, point->width), w_times(own.size.height, point->width)};
    return own;
}

WIDE_INLINE void put_basics(const basic_planes *out, int i, const quad *q, uint32_t blend,
                            bool streaming) {
    wint pose = pose_word(wi_or(w_truncate(q->frame.shown), wi_set(blend)), q->rotation);
    wint size = wi_or(short_float(q->size.width), wi_left(short_float(q->size.height), 16));
    put(out->x + i, wi_keep(q->drawn, w_as_int(q->position.x)), streaming);
    put(out->y + i, wi_keep(q->drawn, w_as_int(q->position.y)), streaming);
    if (out->z) {
        put(out->z + i, wi_keep(q->drawn, w_as_int(q->position.z)), streaming);
    }
    put(out->pose + i, wi_keep(q->drawn, pose), streaming);
    put(out->size + i, wi_keep(q->drawn, size), streaming);
}

static void put_extras(const mote_view *view, const mote_target *target, const lanes *these,
                       const quad *q) {
    for (int plane = MOTE_PLANE_AIM; target->planes >> plane != 0; plane++) {
        if (!mote_has_plane(target, plane)) {
            continue;
        }
        const mote_look *look = &view->layer->def.look;
        wint word = wi_set(0);
        if (plane == MOTE_PLANE_AIM) {
            word = look->align != MOTE_ALIGN_NONE ? aim_word(aim_of(view, these)) : word;
        } else if (plane == MOTE_PLANE_FADE) {
            word = halves(w_truncate(q->frame.next),
                          w_times(q->frame.blend, look->flipbook.cross_fade ? 65535 : 0));
        } else {
            word = input_word(view, these, plane);
        }
        put(mote_plane_of(target, plane) + these->i, wi_keep(q->drawn, word), target->streaming);
    }
}

// A channel at a time, so that each loop asks the same questions of the layer all the way through.
static void pack_own_colors(const mote_view *view, const mote_target *target) {
    const int count = mote_whole_groups(view->span.count);
    uint32_t *out = mote_plane_of(target, MOTE_PLANE_COLOR);
    for (int first = 0; first < count; first += MOTE_CHUNK) {
        const int vectors = mote_min_int(count - first, MOTE_CHUNK) / WIDE;
        lanes chunk[MOTE_CHUNK / WIDE];
        wint words[MOTE_CHUNK / WIDE];
        for (int v = 0; v < vectors; v++) {
            chunk[v] = lanes_at(view, first + v * WIDE);
            words[v] = wi_set(0);
        }
        for (int c = 3; c >= 0; c--) {
            for (int v = 0; v < vectors; v++) {
                words[v] = wi_or(wi_left(words[v], 8),
                                 field_of(w_times(channel_of(view, &chunk[v], c), 255), 8));
            }
        }
        for (int v = 0; v < vectors; v++) {
            put(out + chunk[v].i, wi_keep(shown(view, &chunk[v]), words[v]), target->streaming);
        }
    }
}

void mote_pack_quads(const mote_view *view, const mote_target *target) {
    const uint32_t *palette = uses_palette(view) ? view->layer->palette : NULL;
    if (!palette) {
        pack_own_colors(view, target);
    }
    if (mote_pack_plain_quads(view, target)) {
        return;
    }
    const basic_planes out = basic_planes_of(target);
    for (int i = 0; i < mote_whole_groups(view->span.count); i += WIDE) {
        lanes these = lanes_at(view, i);
        quad q = quad_of(view, &these);
        put_basics(&out, i, &q, blend_bit(view->layer->material), target->streaming);
        if (palette) {
            put(out.color + i, wi_keep(q.drawn, palette_word(palette, these.t)), target->streaming);
        }
        if (target->planes & ~BASIC_PLANES) {
            put_extras(view, target, &these, &q);
        }
    }
}

void mote_pack_stamps(const mote_view *view, const mote_trail_shape *trail,
                      const mote_target *target) {
    int count = mote_whole_groups(view->span.count);
    for (int i = 0; i < count; i += WIDE) {
        lanes these = lanes_at(view, i);
        quad own = quad_of(view, &these);
        wide_color color = trail_color(view, &these);
        mote_target row = *target;
        row.streaming = false; // too many rows are open at once to combine their writes
        for (int point = trail->count - 1; point > 0; point--, row.first += (size_t)count) {
            basic_planes out = basic_planes_of(&row);
            quad q = stamp_of(view, &these, own, trail, &trail->points[point]);
            put_basics(&out, i, &q, blend_bit(view->layer->material), false);
            put(out.color + i, wi_keep(q.drawn, color_word(&color, trail->points[point].color)),
                false);
            put_extras(view, &row, &these, &q);
        }
    }
}

static wide3 half_extents(const mote_view *view, const lanes *these, const quad *q, bool flat) {
    wide width = w_times(w_clamp(q->size.width, 0, MOTE_MAX_MAGNITUDE), HALF_ROUNDED_UP);
    wide height = w_times(w_clamp(q->size.height, 0, MOTE_MAX_MAGNITUDE), HALF_ROUNDED_UP);
    if (!flat) {
        wide radius = w_sqrt(w_mul_add(width, width, w_mul(height, height)));
        return (wide3){radius, radius, radius};
    }
    wide_angle angle = w_angle(q->rotation);
    float play = 1e-4F; // radians that packing may turn it by
    if (view->layer->def.look.align != MOTE_ALIGN_NONE) {
        wide3 aim = aim_of(view, these);
        angle = (wide_angle){w_sub(w_mul(aim.x, angle.cosine), w_mul(aim.y, angle.sine)),
                             w_add(w_mul(aim.x, angle.sine), w_mul(aim.y, angle.cosine))};
        play = 1.5e-3F;
    }
    wide cosine = w_plus(w_abs(angle.cosine), play);
    wide sine = w_plus(w_abs(angle.sine), play);
    return (wide3){w_mul_add(cosine, width, w_mul(sine, height)),
                   w_mul_add(sine, width, w_mul(cosine, height)), w_zero()};
}

void mote_bound_quads(const mote_view *view, const mote_trail_shape *trail, bool flat,
                      mote_box *box) {
    wide_box all = widen(box);
    for (int i = 0; i < view->span.count; i += WIDE) {
        lanes these = lanes_at(view, i);
        quad own = quad_of(view, &these);
        for (int point = trail ? trail->count - 1 : 1; point > 0; point--) {
            quad q = trail ? stamp_of(view, &these, own, trail, &trail->points[point]) : own;
            enclose(&all, q.drawn, q.position, half_extents(view, &these, &q, flat));
        }
    }
    *box = narrow(&all);
}
