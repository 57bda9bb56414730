// What the kernels share: streams and tracks in wide form, and each other's names.
#ifndef MOTE_SIM_KERNELS_COMMON_H
#define MOTE_SIM_KERNELS_COMMON_H

#include "base/processor.h"
#include "base/wide_maths.h"
#include "sim/kernels.h"

// No position or velocity passes this, so that their squares are finite.
#define FARTHEST 1e15F

WIDE_INLINE wide3 load_row3(const mote_span *span, int row, int i) {
    const float *x = mote_row(span, row) + i;
    return (wide3){w_load(x), w_load(x + span->stride),
                   span->layout->axes == 3 ? w_load(x + 2 * span->stride) : w_zero()};
}

WIDE_INLINE void store_row3(const mote_span *span, int row, int i, wide3 v) {
    float *x = mote_row(span, row) + i;
    w_store(x, v.x);
    w_store(x + span->stride, v.y);
    if (span->layout->axes == 3) {
        w_store(x + 2 * span->stride, v.z);
    }
}

WIDE_INLINE wide3 load3(const mote_span *span, int stream, int i) {
    return load_row3(span, span->layout->rows[stream], i);
}

WIDE_INLINE void store3(const mote_span *span, int stream, int i, wide3 v) {
    store_row3(span, span->layout->rows[stream], i, v);
}

WIDE_INLINE wide load(const mote_span *span, int stream, int i) {
    return w_load(mote_at(span, stream) + i);
}

WIDE_INLINE wide load_or(const mote_span *span, int stream, int i, float fallback) {
    return mote_has(span->layout, stream) ? load(span, stream, i) : w_set(fallback);
}

// The lifetime that fractions are of: the one given, even to a particle killed before it ran out.
WIDE_INLINE wide full_life(const mote_span *span, int i) {
    return w_add(load(span, MOTE_LIFE, i), load_or(span, MOTE_CUT, i, 0));
}

WIDE_INLINE void store(const mote_span *span, int stream, int i, wide value) {
    w_store(mote_at(span, stream) + i, value);
}

WIDE_INLINE wint load_seeds(const mote_span *span, int i) {
    return wi_load(mote_at(span, MOTE_SEED) + i);
}

WIDE_INLINE wide draw_unit(wint seed, int purpose) {
    return w_random(seed, mote_key_for(purpose));
}

WIDE_INLINE wide draw_range(mote_range range, wint seed, int purpose) {
    return range.min == range.max
               ? w_set(range.min)
               : w_plus(w_times(draw_unit(seed, purpose), range.max - range.min), range.min);
}

WIDE_INLINE wide draw_end(const mote_end *end, const mote_range *limit, wint seed) {
    if (end->step == 0) {
        return w_set(end->min);
    }
    wide drawn = w_plus(w_times(w_random_whole(seed, end->key), end->step), end->min);
    return end->limited ? w_clamp(drawn, limit->min, limit->max) : drawn;
}

WIDE_INLINE wide piece_at(const mote_piece *piece, wide t) {
    return w_plus(w_times(w_plus(t, -piece->start), piece->slope), piece->value);
}

WIDE_INLINE wide curve_at(const mote_pieces *curve, wide t) {
    if (curve->count == 0) {
        return t;
    }
    wide value = piece_at(curve->pieces, t);
    for (int i = 1; i < curve->count; i++) {
        wmask reached = w_at_most(w_set(curve->pieces[i].start), t);
        value = w_select(reached, piece_at(&curve->pieces[i], t), value);
    }
    return value;
}

WIDE_INLINE wide track_at(const mote_track *track, wint seed, wide t) {
    wide from = draw_end(&track->from, &track->limit, seed);
    if (track->change == MOTE_HOLD) {
        return from;
    }
    wide to = draw_end(&track->to, &track->limit, seed);
    return w_mul_add(track->change == MOTE_CHANGE_TO ? w_sub(to, from) : to,
                     curve_at(&track->curve, t), from);
}

// Rounds the very smallest speeds to zero. Drag would take them on into denormals, which are slow.
WIDE_INLINE wide without_crumbs(wide speed) {
    return w_plus(w_plus(speed, 1e-10F), -1e-10F);
}

// The fraction of life, 0 to 1.
WIDE_INLINE wide life_fraction(wide age, wide life) {
    return w_max(w_min(w_div(age, life), w_set(1)), w_zero());
}

// Where the orbit puts particles of the given age.
WIDE_INLINE wide3 orbit_at(const mote_step *step, wint seed, wide age, wide life) {
    const mote_layer *layer = step->layer;
    const mote_orbit *orbit = &layer->def.motion.orbit;
    wide_angle angle = w_angle(w_mul_add(draw_range(orbit->speed, seed, MOTE_FOR_ORBIT_SPEED), age,
                                         draw_range(orbit->angle, seed, MOTE_FOR_ORBIT_ANGLE)));
    wide radius = track_at(&layer->motion[MOTE_ORBIT_RADIUS], seed, life_fraction(age, life));
    wide3 across = w3_scale(w3_set(mote_apply(&step->pose.basis, layer->swirl.x)), angle.cosine);
    return w3_scale(
        w3_along(across, w3_set(mote_apply(&step->pose.basis, layer->swirl.y)), angle.sine),
        radius);
}

// Each instruction set's build has symbols of its own.
#define mote_bear WIDE_NAME(mote_bear)
#define mote_advance WIDE_NAME(mote_advance)
#define mote_find_events WIDE_NAME(mote_find_events)
#define mote_compact WIDE_NAME(mote_compact)
#define mote_count_living WIDE_NAME(mote_count_living)
#define mote_settle WIDE_NAME(mote_settle)
#define mote_transform_row WIDE_NAME(mote_transform_row)
#define mote_describe WIDE_NAME(mote_describe)

void mote_bear(const mote_step *step, const mote_basis *earlier, const mote_births *births,
               int first, const mote_span *span);
void mote_advance(const mote_step *step, const mote_span *span, const float *times);
int mote_find_events(const mote_layer *layer, const mote_span *span, int *found);
int mote_compact(const mote_span *span, float grace);
void mote_count_living(mote_block *block, const mote_layout *layout);
void mote_settle(const mote_span *span, mote_coast coast, mote_vec3 gravity);
void mote_transform_row(const mote_span *span, int row, const mote_basis *basis, mote_vec3 offset);
int mote_describe(const mote_view *view, bool with_dead, mote_particle *particles, int capacity);

#endif
