#include "draw/kernels/words.h"

#include "sim/kernels/look_extras.h"
#include "sim/kernels/mirror.h"
#include "sim/parameters.h"

static void tint_words(const look *now, wint *words) {
    const bool has_own = mote_has(now->layout, MOTE_TINT);
    for (int v = 0; v < now->vectors; v++) {
        const mote_color tint = view_of(now->source, v)->tint;
        wide factors[4] = {w_set(tint.r), w_set(tint.g), w_set(tint.b), w_set(tint.a)};
        for (size_t c = 0; has_own && c < 4; c++) {
            const float *own = mote_at(now->layout, vector_at(now->chunk, v), MOTE_TINT);
            factors[c] = w_clamp(w_mul(factors[c], w_load(own + c * MOTE_LANES)), 0, 1);
        }
        words[v] = scaled_color(words[v], factors);
    }
}

void mote_color_words(const look *now, wint *words) {
    const int count = now->vectors;
    if (has_color_table(now->chunk)) {
        const uint32_t *color_table = now->layer->color_table;
        uint32_t shades[MOTE_CHUNK_LANES];
        for (int v = 0; v < count; v++) {
            wi_store(shades + (size_t)v * WIDE, color_table_index(now->t[v]));
        }
        for (int v = 0; v < count; v++) {
            words[v] = wi_gather_from(color_table, shades + (size_t)v * WIDE);
        }
        if (now->source->tinted || mote_has(now->layout, MOTE_TINT)) {
            tint_words(now, words);
        }
        return;
    }
    colors color;
    mote_look_colors(now, &color);
    for (int v = 0; v < count; v++) {
        wint word = wi_set(0);
        for (int c = 0; c < 4; c++) {
            word = wi_or(
                word, wi_left(w_nearest(w_times(w_clamp(color.channels[c][v], 0, 1), 255)), 8 * c));
        }
        words[v] = word;
    }
}

WIDE_INLINE wint bit_if_negative(wide sign, mote_flip bit) {
    return wi_keep(w_less(sign, w_zero()), wi_set((uint32_t)bit));
}

static wint flip_word(const look *now, int v, bool of_ribbons) {
    if (!now->source->mirrored) {
        return wi_set(0);
    }
    const wide3 flips = mote_look_flips(now, v, of_ribbons);
    const wide y = own_mirror(now->chunk, v, &view_of(now->source, v)->mirror).y;
    const wint word =
        wi_or(bit_if_negative(flips.x, MOTE_FLIP_U), bit_if_negative(flips.y, MOTE_FLIP_V));
    if (!of_ribbons && mote_is_attached(now->layer->form)) {
        return wi_or(word, bit_if_negative(flips.z, MOTE_FLIP_W));
    }
    return now->layer->y_down ? word : wi_or(word, bit_if_negative(y, MOTE_FLIP_FOR_CAMERA));
}

static void intensity_words(const look *now, wint *words) {
    wide levels[CHUNK_VECTORS];
    mote_tracks_at(&now->layer->intensity, now->seeds, now->t, now->vectors, levels);
    for (int v = 0; v < now->vectors; v++) {
        const mote_instance *instance = view_of(now->source, v)->instance;
        const wide level =
            w_times(levels[v], instance->intensity *
                                   mote_bound_factor(instance, now->layer, MOTE_BIND_INTENSITY, 0));
        words[v] = w_as_int(w_plus(w_clamp(level, 0, MOTE_MAX_INTENSITY), -1));
    }
}

void mote_input_words(const look *now, int plane, bool of_ribbons, wint *words) {
    const int count = now->vectors;
    if (plane == MOTE_PLANE_FLIP) {
        for (int v = 0; v < count; v++) {
            words[v] = flip_word(now, v, of_ribbons);
        }
    } else if (plane == MOTE_PLANE_INTENSITY) {
        intensity_words(now, words);
    } else if (plane == MOTE_PLANE_LIFE) {
        for (int v = 0; v < count; v++) {
            words[v] = halves(w_nearest(w_times(now->t[v], 65535)),
                              w_times(sample_unit(now->seeds[v], MOTE_FOR_SHADER), 65535));
        }
    } else if (plane >= MOTE_PLANE_USER_0) {
        wide values[CHUNK_VECTORS];
        mote_look_user(now, plane - MOTE_PLANE_USER_0, values);
        memcpy(words, values, (size_t)count * sizeof *words);
    } else {
        for (int v = 0; v < count; v++) {
            wide3 velocity = velocity_of(now->source, v, now->layout->axes == 3);
            const wide parts[] = {velocity.x, velocity.y, velocity.z};
            words[v] = w_as_int(parts[plane - MOTE_PLANE_VELOCITY_X]);
        }
    }
}
