// Turning wide values into the words of planes.h.
#ifndef MOTE_DRAW_KERNELS_WORDS_H
#define MOTE_DRAW_KERNELS_WORDS_H

#include "draw/kernels.h"
#include "sim/kernels/look.h"

#define BASIC_PLANES                                                                               \
    (MOTE_PLANE_BIT(MOTE_PLANE_X) | MOTE_PLANE_BIT(MOTE_PLANE_Y) | MOTE_PLANE_BIT(MOTE_PLANE_Z) |  \
     MOTE_PLANE_BIT(MOTE_PLANE_COLOR) | MOTE_PLANE_BIT(MOTE_PLANE_POSE) |                          \
     MOTE_PLANE_BIT(MOTE_PLANE_SIZE))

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

// One channel of a colour word, from 0 to 255.
WIDE_INLINE wide channel_of(wint word, int c) {
    return w_from_int(wi_and(wi_right(word, 8 * c), wi_set(0xff)));
}

// A colour word times a factor of 0 to 1 on each channel.
WIDE_INLINE wint scaled_color(wint word, const wide factors[4]) {
    wint scaled = wi_set(0);
    for (int c = 0; c < 4; c++) {
        scaled = wi_or(scaled, wi_left(w_nearest(w_mul(channel_of(word, c), factors[c])), 8 * c));
    }
    return scaled;
}

// Whether a particle's colour is the layer's colour table at its age, times any tints. A callback's
// tint may pass 1, which would magnify the colour table's rounding.
static inline bool has_color_table(const mote_chunk *chunk) {
    return chunk->layer->color_table && !(chunk->layer->features & MOTE_USES_CALLBACK) &&
           !(chunk->layout->streams & MOTE_STREAMS(MOTE_SAMPLED + MOTE_RED, 4));
}

WIDE_INLINE wint color_table_index(wide t) {
    return w_nearest(w_times(t, MOTE_COLOR_TABLE_SIZE - 1));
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
#define mote_pack_chain WIDE_NAME(mote_pack_chain)
#define mote_bound_chain WIDE_NAME(mote_bound_chain)
#define mote_bound_quads WIDE_NAME(mote_bound_quads)
#define mote_bound_ribbons WIDE_NAME(mote_bound_ribbons)
#define mote_color_words WIDE_NAME(mote_color_words)
#define mote_input_words WIDE_NAME(mote_input_words)
#define mote_form_words WIDE_NAME(mote_form_words)
#define mote_measure_depths WIDE_NAME(mote_measure_depths)
#define mote_make_keys WIDE_NAME(mote_make_keys)
#define mote_scatter WIDE_NAME(mote_scatter)
#define mote_gather_records WIDE_NAME(mote_gather_records)

// Each fills an array for the chunk: the colours, or a plane from MOTE_PLANE_LIFE to
// MOTE_PLANE_INTENSITY, which quads and ribbons share.
void mote_color_words(const look *now, wint *words);
void mote_input_words(const look *now, int plane, bool of_ribbons, wint *words);
// The same for a plane from MOTE_PLANE_TILT on, of a layer that has a form.
void mote_form_words(const look *now, const sizes *size, int plane, wint *words);

void mote_pack_quads(const mote_pack_chunk *work);
// Packs the quads and returns true, if they are of the plain kind.
bool mote_pack_plain_quads(const mote_pack_chunk *work);
void mote_pack_stamps(const mote_pack_chunk *work);
void mote_pack_ribbons(const mote_pack_chunk *work);
void mote_pack_chain(const struct mote_instance *instance, int layer, float fraction,
                     const mote_target *target);
void mote_bound_chain(const struct mote_instance *instance, int layer, float fraction,
                      mote_box *box);
void mote_bound_quads(const mote_view_chunk *seen, const mote_trail_ring *ring, bool flat,
                      mote_box *box);
void mote_bound_ribbons(const mote_view_chunk *seen, mote_trail_ring ring, mote_box *box);
mote_range mote_measure_depths(const mote_target *quads, size_t count, mote_vec3 toward_eye,
                               float *depths);
void mote_make_keys(uint32_t *words, size_t count, mote_key_scale scale, uint32_t *bucket_counts);
void mote_scatter(const mote_target *quads, uint32_t *keys, size_t count, int bits_in_bucket,
                  uint32_t *places, mote_records buckets);
void mote_gather_records(const mote_target *quads, size_t count, mote_records records,
                         const uint32_t *order, size_t upcoming);

#endif
