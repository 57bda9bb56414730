#include "sim/kernels/look_extras.h"

#include "sim/pose.h"

void mote_look_user(const look *now, int which, wide *out) {
    const mote_pieces *curve = &now->layer->extras.user[which];
    if (curve->count > 0) {
        mote_curves_at(curve, now->t, now->vectors, out);
    }
    for (int v = 0; v < now->vectors; v++) {
        const wide own = load_or(now->layout, vector_at(now->chunk, v), MOTE_USER + which, 0);
        out[v] = curve->count > 0 ? w_mul(own, out[v]) : own;
    }
    for (int v = 0; now->layer->bound && v < now->vectors; v++) {
        out[v] = w_plus(out[v], view_of(now->source, v)->user[which]);
    }
}

// ---- By speed ----

// How far each speed is through the layer's range of them, which scales with the emitter.
static void find_speed_shares(const look *now, wide *shares) {
    const mote_range range = now->layer->def.look.by_speed.speed;
    const float width = mote_max(range.max - range.min, 1e-9F);
    const int axes = now->layout->axes;
    int v = 0;
    do { // a chunk is never empty, which the compiler cannot know
        const float scale =
            mote_largest_scale(view_of(now->source, v)->instance->transform.scale, axes);
        const wide speed = w_sqrt(square_of(velocity_of(now->source, v, axes == 3), axes == 3));
        shares[v] = w_clamp(w_times(w_plus(speed, -range.min * scale), 1 / (width * scale)), 0, 1);
    } while (++v < now->vectors);
}

void mote_look_size_by_speed(const look *now, sizes *out) {
    wide shares[CHUNK_VECTORS];
    wide factors[CHUNK_VECTORS];
    find_speed_shares(now, shares);
    mote_curves_at(&now->layer->extras.speed_size, shares, now->vectors, factors);
    for (int v = 0; v < now->vectors; v++) {
        out->width[v] = w_mul(out->width[v], factors[v]);
        out->height[v] = w_mul(out->height[v], factors[v]);
    }
}

// ---- Colours ----

static void multiply(const look *now, const colors *factors, colors *out) {
    for (int c = 0; c < 4; c++) {
        for (int v = 0; v < now->vectors; v++) {
            out->channels[c][v] =
                w_mul(w_clamp(out->channels[c][v], 0, 1), factors->channels[c][v]);
        }
    }
}

static void pick_from_palette(const look *now, colors *picked) {
    const mote_look *def = &now->layer->def.look;
    wide picks[CHUNK_VECTORS];
    int v = 0;
    do {
        picks[v] = sample_unit(now->seeds[v], MOTE_FOR_PALETTE);
    } while (++v < now->vectors);
    if (def->palette_blend) {
        mote_gradient_at(now->layer->extras.palette, picks, now->vectors, picked->channels);
        return;
    }
    const float last = (float)(def->palette.count - 1);
    const float *colors_from = (const float *)def->palette.stops + 1; // past the first time
    const size_t stride = sizeof(mote_stop) / sizeof(float);
    for (v = 0; v < now->vectors; v++) {
        const wide stop = w_min(w_whole(w_times(picks[v], last + 1)), w_set(last));
        for (int c = 0; c < 4; c++) {
            picked->channels[c][v] =
                w_gather(colors_from + c, w_truncate(w_times(stop, (float)stride)));
        }
    }
}

WIDE_INLINE wide ramp(wide seconds, float length) {
    return length > 0 ? w_clamp(w_div(seconds, w_set(length)), 0, 1) : w_set(1);
}

static void fade_ends(const look *now, wide *alpha) {
    const mote_look *def = &now->layer->def.look;
    for (int v = 0; v < now->vectors; v++) {
        float *at = vector_at(now->chunk, v);
        const wide age = w_min(now->age[v], load(now->layout, at, MOTE_LIFE));
        const wide left = w_sub(full_life(now->layout, at), age);
        alpha[v] = w_mul(w_clamp(alpha[v], 0, 1),
                         w_mul(ramp(age, def->fade_in), ramp(left, def->fade_out)));
    }
}

void mote_look_extra_colors(const look *now, colors *out) {
    const mote_look *def = &now->layer->def.look;
    colors factors;
    if (def->palette.count > 0) {
        pick_from_palette(now, &factors);
        multiply(now, &factors, out);
    }
    if (def->by_speed.gradient.count > 0) {
        wide shares[CHUNK_VECTORS];
        find_speed_shares(now, shares);
        mote_gradient_at(now->layer->extras.speed_gradient, shares, now->vectors, factors.channels);
        multiply(now, &factors, out);
    }
    if (def->fade_in > 0 || def->fade_out > 0) {
        fade_ends(now, out->channels[3]);
    }
}

// ---- Spin ----

const wide *mote_look_spin_times(const look *now, wide room[CHUNK_VECTORS]) {
    const mote_look_extras *extras = &now->layer->extras;
    if (mote_has(now->layout, MOTE_SPUN)) {
        for (int v = 0; v < now->vectors; v++) {
            const float *rows = mote_at(now->layout, vector_at(now->chunk, v), MOTE_SPUN);
            room[v] = w_sub(w_load(rows),
                            w_times(w_load(rows + MOTE_LANES), view_of(now->source, v)->lag));
        }
        return room;
    }
    if (extras->spin.count == 0) {
        return now->age;
    }
    wide factors[CHUNK_VECTORS];
    mote_curves_at(&extras->spin, now->t, now->vectors, factors);
    mote_curves_at(&extras->spin_area, now->t, now->vectors, room);
    for (int v = 0; v < now->vectors; v++) {
        const wide area = w_mul_add(w_times(now->t[v], 0.5F), factors[v], room[v]);
        room[v] = w_mul(area, w_max(full_life(now->layout, vector_at(now->chunk, v)), w_zero()));
    }
    return room;
}
