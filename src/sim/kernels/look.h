// What particles look like now. Nothing here is stored: it is worked out from seed and age whenever
// they are packed, measured or read.

#ifndef MOTE_SIM_KERNELS_LOOK_H
#define MOTE_SIM_KERNELS_LOOK_H

#include "sim/kernels/common.h"

// One vector of particles.
typedef struct lanes {
    wmask alive;
    wide age, t;
    wint seed;
    int i;
} lanes;

typedef struct extent {
    wide width, height;
} extent;

typedef struct frames {
    wide shown, next;
    wide blend; // the share of the next
} frames;

typedef struct wide_color {
    wide channels[4];
} wide_color;

WIDE_INLINE lanes lanes_at(const mote_view *view, int i) {
    wide age = w_plus(load(&view->span, MOTE_AGE, i), view->coasted);
    wide life = load(&view->span, MOTE_LIFE, i);
    lanes these = {w_less(age, life), w_max(w_plus(age, -view->lag), w_zero()), w_zero(),
                   load_seeds(&view->span, i), i};
    if (view->layer->def.trail.kind != MOTE_TRAIL_PATH) {
        these.t = mote_has(view->span.layout, MOTE_CUT)
                      ? life_fraction(w_min(these.age, life), full_life(&view->span, i))
                      : life_fraction(these.age, life);
    }
    return these;
}

// Those that are alive, and were born by the time that the picture shows.
WIDE_INLINE wmask shown(const mote_view *view, const lanes *these) {
    if (view->lag == 0) {
        return these->alive;
    }
    return w_both(
        these->alive,
        w_at_most(w_set(view->lag), w_plus(load(&view->span, MOTE_AGE, these->i), view->coasted)));
}

// From the pool's origin, for a view whose offset is left out.
WIDE_INLINE wide3 relative_position(const mote_view *view, int i) {
    const mote_span *span = &view->span;
    wide3 position = load3(span, MOTE_POSITION, i);
    if (view->lag > 0 && mote_has(span->layout, MOTE_PREVIOUS)) {
        return w3_lerp(load3(span, MOTE_PREVIOUS, i), position, w_set(view->fraction));
    }
    return w3_along(position, load3(span, MOTE_VELOCITY, i), w_set(view->reach));
}

WIDE_INLINE wide3 position_of(const mote_view *view, int i) {
    return w3_add(relative_position(view, i), w3_set(view->offset));
}

WIDE_INLINE wide3 velocity_of(const mote_view *view, int i) {
    return w3_along(w3_set(view->gained),
                    load3(&view->span, mote_travel_stream(view->span.layout), i),
                    w_set(view->decay));
}

WIDE_INLINE wide look_at(const mote_view *view, const lanes *these, int which) {
    const mote_track *track = &view->layer->look[which];
    int drawn = MOTE_DRAWN + 2 * which;
    if (mote_has(view->span.layout, drawn)) {
        return w_mul_add(load(&view->span, drawn + 1, these->i), curve_at(&track->curve, these->t),
                         load(&view->span, drawn, these->i));
    }
    return track_at(track, these->seed, these->t);
}

WIDE_INLINE frames frames_of(const mote_view *view, const lanes *these) {
    const mote_flipbook *book = &view->layer->def.look.flipbook;
    float last = (float)(view->layer->material->frame_count - 1);

    wide length = w_set((float)book->length);
    wide first =
        w_plus(w_mul(load_or(&view->span, MOTE_VARIANT, these->i, 0), length), (float)book->first);
    frames found = {w_zero(), w_zero(), w_zero()};
    if (book->length > 1) {
        wide progress = book->rate > 0 ? w_times(these->age, book->rate)
                                       : w_mul(w_min(these->t, w_set(0.9999999F)), length);
        if (book->random_start) {
            progress = w_add(progress,
                             w_whole(w_mul(draw_unit(these->seed, MOTE_FOR_FIRST_FRAME), length)));
        }
        found.shown = w_whole(progress);
        found.blend = w_clamp(w_sub(progress, found.shown), 0, 1);
        bool goes_round = book->random_start || (book->loop && book->rate > 0);
        if (goes_round) {
            found.shown = w_sub(found.shown, w_mul(length, w_whole(w_div(found.shown, length))));
        }
        found.shown = w_clamp(found.shown, 0, (float)(book->length - 1));
        found.next = w_plus(found.shown, 1);
        found.next =
            w_select(w_less(found.next, length), found.next, goes_round ? w_zero() : found.shown);
    }
    return (frames){w_clamp(w_add(first, found.shown), 0, last),
                    w_clamp(w_add(first, found.next), 0, last), found.blend};
}

// The factors that take `size` to a width and a height, for a frame of the given pixels.
WIDE_INLINE extent proportions(const mote_view *view, wide frame_width, wide frame_height) {
    wide size = w_set(view->size);
    switch (view->layer->def.look.sizing) {
    case MOTE_SIZE_WIDTH:
        return (extent){size, w_mul(size, w_div(frame_height, frame_width))};
    case MOTE_SIZE_PIXELS:
        return (extent){w_mul(size, frame_width), w_mul(size, frame_height)};
    default:
        return (extent){size, size};
    }
}

WIDE_INLINE extent extent_of(const mote_view *view, const lanes *these, wide frame) {
    const mote_look *look = &view->layer->def.look;
    const mote_material_data *material = view->layer->material;

    extent factors =
        material->frames_alike
            ? proportions(view, w_set(material->frame_widths[0]), w_set(material->frame_heights[0]))
            : proportions(view, w_gather(material->frame_widths, w_truncate(frame)),
                          w_gather(material->frame_heights, w_truncate(frame)));
    wide size = look_at(view, these, MOTE_SIZE);
    extent found = {w_mul(size, factors.width), w_mul(size, factors.height)};

    if (look->sizing == MOTE_SIZE_BOTH || look->sizing == MOTE_SIZE_ASPECT) {
        found.height = w_mul(look_at(view, these, MOTE_HEIGHT),
                             look->sizing == MOTE_SIZE_BOTH ? factors.height : found.height);
    }
    wide own = load_or(&view->span, MOTE_OWN_SIZE, these->i, 1);
    found = (extent){w_mul(found.width, own), w_mul(found.height, own)};
    if (look->stretch > 0) {
        found.width =
            w_mul_add(w3_length(velocity_of(view, these->i)), w_set(look->stretch), found.width);
    }
    return found;
}

// Without the alignment.
WIDE_INLINE wide rotation_of(const mote_view *view, const lanes *these) {
    wide rotation = w_plus(look_at(view, these, MOTE_ROTATION), view->rotation);
    wide spin = look_at(view, these, MOTE_SPIN);
    rotation = w_add(rotation, load_or(&view->span, MOTE_OWN_ROTATION, these->i, 0));
    spin = w_add(spin, w_mul_add(these->age, w_set(view->layer->def.look.spin_acceleration / 2),
                                 load_or(&view->span, MOTE_OWN_SPIN, these->i, 0)));
    return w_mul_add(spin, these->age, rotation);
}

// Where the image's +x points, at unit length, for a layer that is aligned.
WIDE_INLINE wide3 aim_of(const mote_view *view, const lanes *these) {
    const mote_track *steer = &view->layer->motion[MOTE_STEER];
    bool by_velocity = view->layer->def.look.align == MOTE_ALIGN_VELOCITY;
    wide3 aim = load3(&view->span, by_velocity ? MOTE_AIM : MOTE_HEADING, these->i);
    if (!by_velocity && !mote_track_is(steer, 0)) {
        aim = w3_rotate(aim, view->steer_axis, track_at(steer, these->seed, these->t));
    }
    return w3_normalize(aim, w3_set((mote_vec3){1, 0, 0}));
}

// Red, green, blue or alpha, from 0 to 3.
WIDE_INLINE wide channel_of(const mote_view *view, const lanes *these, int c) {
    const float tint[4] = {view->tint.r, view->tint.g, view->tint.b, view->tint.a};
    float fade = view->layer->def.look.fade;
    wide level =
        w_mul(curve_at(&view->layer->gradient[c], these->t), look_at(view, these, MOTE_RED + c));
    level = w_times(w_clamp(level, 0, 1), tint[c]);
    if (c == 3 && fade > 0) {
        level = w_mul(level, w_decay(w_times(these->age, fade)));
    }
    if (mote_has(view->span.layout, MOTE_TINT)) {
        level = w_clamp(w_mul(level, load(&view->span, MOTE_TINT + c, these->i)), 0, 1);
    }
    return level;
}

static inline wide_color color_of(const mote_view *view, const lanes *these) {
    wide_color color;
    for (int c = 0; c < 4; c++) {
        color.channels[c] = channel_of(view, these, c);
    }
    return color;
}

#endif
