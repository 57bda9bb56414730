// Turning wide values into the words of planes.h.
#ifndef MOTE_DRAW_KERNELS_WORDS_H
#define MOTE_DRAW_KERNELS_WORDS_H

#include "draw/kernels.h"
#include "sim/kernels/look.h"

#define BASIC_PLANES                                                                               \
    (MOTE_PLANE_BIT(MOTE_PLANE_X) | MOTE_PLANE_BIT(MOTE_PLANE_Y) | MOTE_PLANE_BIT(MOTE_PLANE_Z) |  \
     MOTE_PLANE_BIT(MOTE_PLANE_COLOR) | MOTE_PLANE_BIT(MOTE_PLANE_POSE) |                          \
     MOTE_PLANE_BIT(MOTE_PLANE_SIZE))

typedef struct basic_planes {
    uint32_t *x, *y, *z, *color, *pose, *size; // z may be NULL
} basic_planes;

WIDE_INLINE basic_planes basic_planes_of(const mote_target *target) {
    return (basic_planes){mote_plane_of(target, MOTE_PLANE_X),
                          mote_plane_of(target, MOTE_PLANE_Y),
                          mote_has_plane(target, MOTE_PLANE_Z) ? mote_plane_of(target, MOTE_PLANE_Z)
                                                               : NULL,
                          mote_plane_of(target, MOTE_PLANE_COLOR),
                          mote_plane_of(target, MOTE_PLANE_POSE),
                          mote_plane_of(target, MOTE_PLANE_SIZE)};
}

WIDE_INLINE void put(uint32_t *at, wint words, bool streaming) {
    if (streaming) {
        wi_stream(at, words);
    } else {
        wi_store(at, words);
    }
}

// The low `bits` of the nearest whole number.
WIDE_INLINE wint field_of(wide value, int bits) {
    return wi_and(w_round_bits(value), wi_set((1U << bits) - 1));
}

WIDE_INLINE wint halves(wint low, wide high) {
    return wi_or(low, wi_left(w_round_bits(high), 16));
}

// Whole turns fall off the top. Past 30,000 of them, a float has too few digits to show spin
// anyway.
WIDE_INLINE wint pose_word(wint low, wide rotation) {
    return wi_or(
        low, wi_left(w_nearest(w_clamp(w_times(rotation, 65536 / MOTE_TURN), -2e9F, 2e9F)), 16));
}

// Never the word 0, which marks a gap.
WIDE_INLINE wint short_float(wide size) {
    const uint32_t round_and_unbias = (1U << (MOTE_SHORT_FLOAT_SHIFT - 1)) - MOTE_SHORT_FLOAT_BIAS;
    return wi_right(
        wi_add(w_as_int(w_clamp(size, 0x1.004p-32F, MOTE_MAX_MAGNITUDE)), wi_set(round_and_unbias)),
        MOTE_SHORT_FLOAT_SHIFT);
}

WIDE_INLINE wint aim_word(wide3 unit) {
    return wi_or(field_of(w_times(unit.x, 511), 10),
                 wi_or(wi_left(field_of(w_times(unit.y, 511), 10), 10),
                       wi_left(field_of(w_times(unit.z, 511), 10), 20)));
}

// The low half of a pose, less the frame.
WIDE_INLINE uint32_t blend_bit(const mote_material_data *material) {
    return material->def.blend == MOTE_BLEND_ADDITIVE ? MOTE_POSE_ADDITIVE : 0;
}

WIDE_INLINE wint color_word(const wide_color *color, const float factors[4]) {
    wint word = wi_set(0);
    for (int c = 0; c < 4; c++) {
        word =
            wi_or(word, wi_left(field_of(w_times(color->channels[c], 255 * factors[c]), 8), 8 * c));
    }
    return word;
}

// Whether a particle's colour is the layer's palette at its age.
static inline bool uses_palette(const mote_view *view) {
    const uint64_t own_colors =
        MOTE_STREAMS(MOTE_TINT, 4) | MOTE_STREAMS(MOTE_DRAWN + 2 * MOTE_RED, 8);
    mote_color tint = view->tint;
    return view->layer->palette && !(view->span.layout->streams & own_colors) && tint.r == 1 &&
           tint.g == 1 && tint.b == 1 && tint.a == 1;
}

WIDE_INLINE wint palette_index(wide t) {
    return w_nearest(w_times(t, MOTE_PALETTE_SIZE - 1));
}

WIDE_INLINE wint palette_word(const uint32_t *palette, wide t) {
    return wi_gather(palette, palette_index(t));
}

// A plane from MOTE_PLANE_LIFE on, which only custom shaders read.
static inline wint input_word(const mote_view *view, const lanes *these, int plane) {
    if (plane == MOTE_PLANE_LIFE) {
        return halves(field_of(w_times(these->t, 65535), 16),
                      w_times(draw_unit(these->seed, MOTE_FOR_SHADER), 65535));
    }
    if (plane >= MOTE_PLANE_USER_0) {
        return w_as_int(load_or(&view->span, MOTE_USER + plane - MOTE_PLANE_USER_0, these->i, 0));
    }
    wide3 velocity = velocity_of(view, these->i);
    const wide parts[] = {velocity.x, velocity.y, velocity.z};
    return w_as_int(parts[plane - MOTE_PLANE_VELOCITY_X]);
}

// The particles whose trails are drawn.
WIDE_INLINE wmask trailing(const mote_view *view, lanes these, float grace) {
    these.alive = w_less(load(&view->span, MOTE_AGE, these.i),
                         w_plus(load(&view->span, MOTE_LIFE, these.i), grace));
    return shown(view, &these);
}

// What the colour of each point of a trail is a factor on.
static inline wide_color trail_color(const mote_view *view, const lanes *these) {
    mote_color tint = view->tint;
    return view->layer->def.trail.inherit_color
               ? color_of(view, these)
               : (wide_color){{w_set(tint.r), w_set(tint.g), w_set(tint.b), w_set(tint.a)}};
}

// From the pool's origin, as `head` is.
WIDE_INLINE wide3 trail_position(const mote_span *span, const mote_trail_point *point, wide3 head,
                                 int i) {
    wide3 sample = point->row < 0 ? head : load_row3(span, point->row, i);
    if (point->pull == 0) {
        return sample;
    }
    return w3_lerp(sample, point->newer_row < 0 ? head : load_row3(span, point->newer_row, i),
                   w_set(point->pull));
}

typedef struct wide_box {
    wide3 min, max;
} wide_box;

WIDE_INLINE wide_box widen(const mote_box *box) {
    return (wide_box){w3_set(box->min), w3_set(box->max)};
}

WIDE_INLINE void enclose(wide_box *box, wmask which, wide3 centre, wide3 half) {
    wide3 low = w3_select(which, w3_sub(centre, half), box->min);
    wide3 high = w3_select(which, w3_add(centre, half), box->max);
    box->min =
        (wide3){w_min(low.x, box->min.x), w_min(low.y, box->min.y), w_min(low.z, box->min.z)};
    box->max =
        (wide3){w_max(high.x, box->max.x), w_max(high.y, box->max.y), w_max(high.z, box->max.z)};
}

WIDE_INLINE mote_box narrow(const wide_box *box) {
    return (mote_box){{w_lowest(box->min.x), w_lowest(box->min.y), w_lowest(box->min.z)},
                      {w_highest(box->max.x), w_highest(box->max.y), w_highest(box->max.z)}};
}

// Half of a size, with room for its rounding to a short float.
#define HALF_ROUNDED_UP 0.5003F

// Each instruction set's build has symbols of its own.
#define mote_pack_quads WIDE_NAME(mote_pack_quads)
#define mote_pack_plain_quads WIDE_NAME(mote_pack_plain_quads)
#define mote_pack_stamps WIDE_NAME(mote_pack_stamps)
#define mote_pack_ribbons WIDE_NAME(mote_pack_ribbons)
#define mote_bound_quads WIDE_NAME(mote_bound_quads)
#define mote_bound_ribbons WIDE_NAME(mote_bound_ribbons)
#define mote_copy_words WIDE_NAME(mote_copy_words)
#define mote_measure_depths WIDE_NAME(mote_measure_depths)
#define mote_cut_keys WIDE_NAME(mote_cut_keys)
#define mote_deal WIDE_NAME(mote_deal)
#define mote_gather_records WIDE_NAME(mote_gather_records)

void mote_pack_quads(const mote_view *view, const mote_target *target);
// Packs the quads and returns true, if they are of the plain kind.
bool mote_pack_plain_quads(const mote_view *view, const mote_target *target);
void mote_pack_stamps(const mote_view *view, const mote_trail_shape *trail,
                      const mote_target *target);
void mote_pack_ribbons(const mote_view *view, const mote_trail_shape *trail,
                       const mote_target *target, mote_upcoming upcoming);
void mote_bound_quads(const mote_view *view, const mote_trail_shape *trail, bool flat,
                      mote_box *box);
void mote_bound_ribbons(const mote_view *view, const mote_trail_shape *trail, mote_box *box);
void mote_copy_words(uint32_t *to, const uint32_t *from, size_t count, bool reversed,
                     bool streaming);
mote_range mote_measure_depths(const mote_target *quads, size_t count, mote_vec3 toward_eye,
                               float *depths);
void mote_cut_keys(uint32_t *words, size_t count, mote_key_scale scale, uint32_t *pile_counts);
void mote_deal(const mote_target *quads, uint32_t *keys, size_t count, int bits_in_pile,
               uint32_t *places, mote_records piles);
void mote_gather_records(const mote_target *quads, size_t count, mote_records records,
                         const uint32_t *order, size_t upcoming);

#endif
