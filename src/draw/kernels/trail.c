#include "draw/kernels/trail.h"

#define MOST_INTERVALS_GUESSED 4.0F

static void find_points(trail_shape *shape, const mote_chunk *chunk, mote_trail_ring ring,
                        float lag) {
    const mote_trail *trail = &chunk->layer->def.trail;
    const float interval = mote_sample_interval(trail);
    const int tail = trail->points - 1;
    shape->count = trail->points;
    shape->offsets[0] = -1;
    float age = 0;
    for (int n = 1, place = ring.newest; n <= tail; n++) {
        age = ring.age + (float)(n - 1) * interval - lag;
        shape->offsets[n] = age > 0 ? mote_sample_offset(chunk->layout, place) : -1;
        place = place > 0 ? place - 1 : chunk->layout->samples - 1;
    }
    // Drawn in to keep the length exact, or out where the lag has left the samples short.
    shape->pull = age > 0 ? mote_clamp((age - trail->length) / mote_min(age, interval),
                                       -MOST_INTERVALS_GUESSED, 1)
                          : 0;
    for (int v = 0; v * WIDE <= tail; v++) {
        wide numbers = w_plus(w_lane_numbers(), (float)(v * WIDE));
        wide ages = w_plus(w_plus(w_times(w_plus(numbers, -1), interval), ring.age), -lag);
        wide along = w_clamp(w_div(ages, w_set(trail->length)), 0, 1);
        along = w_select(w_less(numbers, w_set((float)tail)), along, w_set(age > 0 ? 1.0F : 0.0F));
        shape->along.vectors[v] = w_keep(w_less(w_zero(), numbers), along);
    }
}

static void space_evenly(trail_shape *shape, int count) {
    shape->count = count;
    for (int v = 0; v * WIDE < count; v++) {
        const wide numbers = w_plus(w_lane_numbers(), (float)(v * WIDE));
        shape->along.vectors[v] = w_min(w_div(numbers, w_set((float)(count - 1))), w_set(1));
    }
}

void mote_shape_trail(trail_shape *shape, const mote_chunk *chunk, mote_trail_ring ring,
                      float lag) {
    const mote_layer *layer = chunk->layer;
    const mote_trail *trail = &layer->def.trail;
    const int count = (trail->points + WIDE - 1) / WIDE;
    const wide *along = shape->along.vectors;
    if (trail->kind == MOTE_TRAIL_BEAM) {
        space_evenly(shape, trail->points);
    } else {
        find_points(shape, chunk, ring, lag);
    }
    if (trail->profile.count > 0) {
        mote_curves_at(&layer->trail_profile, along, count, shape->width.vectors);
    }
    for (int c = 0; trail->gradient.count > 0 && c < 4; c++) {
        mote_curves_at(&layer->trail_gradient[c], along, count, shape->color[c].vectors);
        for (int v = 0; v < count; v++) {
            shape->color[c].vectors[v] = w_clamp(shape->color[c].vectors[v], 0, 1);
        }
    }
    for (int v = 0; v < count; v++) {
        wide width = w_lerp(w_set(trail->head_width), w_set(trail->tail_width), along[v]);
        wide alpha = w_lerp(w_set(trail->head_alpha), w_set(trail->tail_alpha), along[v]);
        shape->width.vectors[v] =
            trail->profile.count > 0 ? w_mul(width, shape->width.vectors[v]) : width;
        shape->color[3].vectors[v] =
            trail->gradient.count > 0 ? w_mul(alpha, shape->color[3].vectors[v]) : alpha;
    }
}

void mote_begin_trails(look *now, const mote_view_chunk *seen, wint *words) {
    const mote_trail *trail = &seen->chunk.layer->def.trail;
    mote_look_begin(now, seen, seen->chunk.layer->features & MOTE_USES_LINGER ? trail->length : 0);
    if (words && trail->inherit_color) {
        mote_color_words(now, words);
    }
    for (int v = 0; words && !trail->inherit_color && v < now->vectors; v++) {
        const mote_color tint = view_of(seen, v)->tint;
        words[v] = scaled_color(wi_set(UINT32_MAX), (const wide[]){w_set(tint.r), w_set(tint.g),
                                                                   w_set(tint.b), w_set(tint.a)});
    }
}
