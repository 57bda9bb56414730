// The planes of quads that have a form.
#include "draw/kernels/words.h"

#include "sim/kernels/look_extras.h"
#include "sim/state.h"

static void track_values(const look *now, mote_form_track which, wide *out) {
    mote_tracks_at(&now->layer->form->tracks[which], now->seeds, now->t, now->vectors, out);
}

static void tilt_words(const look *now, wint *words) {
    wide angles[2][CHUNK_VECTORS];
    wide spins[2][CHUNK_VECTORS];
    track_values(now, MOTE_ROTATION_X, angles[0]);
    track_values(now, MOTE_ROTATION_Y, angles[1]);
    track_values(now, MOTE_SPIN_X, spins[0]);
    track_values(now, MOTE_SPIN_Y, spins[1]);
    wide room[CHUNK_VECTORS];
    const wide *times = mote_look_spin_times(now, room);
    for (int v = 0, count = now->vectors; v < count; v++) {
        const wint about_x = pose_word(wi_set(0), w_mul_add(spins[0][v], times[v], angles[0][v]));
        words[v] = pose_word(wi_right(about_x, 16), w_mul_add(spins[1][v], times[v], angles[1][v]));
    }
}

// Stretching adds to the width alone.
static void depth_words(const look *now, const sizes *size, wint *words) {
    const float stretch = now->layer->def.look.stretch;
    const bool solid = now->layout->axes == 3;
    wide depths[CHUNK_VECTORS];
    track_values(now, MOTE_DEPTH, depths);
    for (int v = 0; v < now->vectors; v++) {
        wide depth = w_clamp(depths[v], 0, MOTE_MAX_MAGNITUDE);
        if (stretch > 0) {
            const wide speed = w_sqrt(square_of(velocity_of(now->source, v, solid), solid));
            const wide added = w_div(w_times(speed, stretch), size->width[v]);
            depth = w_mul(depth, w_clamp(w_sub(w_set(1), added), 0, 1));
        }
        words[v] = w_as_int(w_plus(depth, -1));
    }
}

static void radius_words(const look *now, wint *words) {
    wide first[CHUNK_VECTORS];
    wide last[CHUNK_VECTORS];
    track_values(now, MOTE_FIRST_RADIUS, first);
    track_values(now, MOTE_LAST_RADIUS, last);
    for (int v = 0; v < now->vectors; v++) {
        words[v] = wi_or(short_float(first[v]), wi_left(short_float(last[v]), 16));
    }
}

// Two parts of the emitter's rotation, from part `first` on.
static void turn_words(const look *now, size_t first, wint *words) {
    const bool is_local = now->layer->def.space == MOTE_SPACE_LOCAL;
    const bool is_stored = !is_local && mote_has(now->layout, MOTE_ORIENTATION);
    for (int v = 0; v < now->vectors; v++) {
        wide low = w_zero();
        wide high = w_zero();
        if (is_stored) {
            const float *rows = mote_at(now->layout, vector_at(now->chunk, v), MOTE_ORIENTATION);
            low = w_clamp(w_load(rows + first * MOTE_LANES), -1, 1);
            high = w_clamp(w_load(rows + (first + 1) * MOTE_LANES), -1, 1);
        } else if (is_local) {
            const mote_quat turn = view_of(now->source, v)->instance->transform.rotation;
            low = w_set(first == 0 ? turn.x : turn.z);
            high = w_set(first == 0 ? turn.y : turn.w);
        }
        words[v] = halves(field_of(w_times(low, 32767), 16), w_times(high, 32767));
    }
}

void mote_form_words(const look *now, const sizes *size, int plane, wint *words) {
    switch (plane) {
    case MOTE_PLANE_TILT:
        tilt_words(now, words);
        break;
    case MOTE_PLANE_DEPTH:
        depth_words(now, size, words);
        break;
    case MOTE_PLANE_RADII:
        radius_words(now, words);
        break;
    default:
        turn_words(now, plane == MOTE_PLANE_TURN_XY ? 0 : 2, words);
    }
}
