// Finding the anchors of a chunk of followers, and reading them in wide form.
#ifndef MOTE_SIM_KERNELS_PARENTS_H
#define MOTE_SIM_KERNELS_PARENTS_H

#include "sim/kernels/common.h"

// The anchors of a chunk's lanes, as offsets in floats. That of a lane with none is 0.
typedef struct parents {
    wmask linked[CHUNK_VECTORS];               // the lanes that have one
    uint32_t offsets[MOTE_CHUNK_LANES + WIDE]; // with room for the last vector to overrun
    bool shared[CHUNK_VECTORS];                // all of the vector's lanes have the same
    const float *table;
    bool any_dead; // or gone
} parents;

WIDE_INLINE wmask is_nonzero(wint bits) {
    return w_less(w_zero(), w_abs(w_from_int(bits)));
}

WIDE_INLINE unsigned lanes_other_than(wint seeds, uint32_t seed) {
    return w_bits(is_nonzero(wi_xor(seeds, wi_set(seed))));
}

WIDE_INLINE uint32_t find_anchor(const mote_anchors *anchors, uint32_t seed) {
    uint32_t slot = seed & anchors->mask;
    while (anchors->slots[slot] != 0 && anchors->items[anchors->slots[slot]].seed != seed) {
        slot = (slot + 1) & anchors->mask;
    }
    return anchors->slots[slot];
}

// Neighbours are often of one burst, so only a lane whose parent is not that of the lane before is
// looked up.
static inline void find_parents(const mote_chunk *chunk, const mote_anchors *source,
                                parents *found) {
    const mote_anchors anchors = *source; // which the stores cannot then alias
    const size_t row_offset = chunk->layout->offsets[MOTE_PARENT];
    uint32_t seed = 0;
    uint32_t offset = 0;
    bool any_dead = false;
    found->table = (const float *)anchors.items;
    const int count = chunk->count * GROUP_VECTORS;
    int v = 0;
    do { // a chunk is never empty, which the compiler cannot know
        const float *row = vector_at(chunk, v) + row_offset;
        const wint seeds = wi_load(row);
        uint32_t *offsets = found->offsets + (size_t)v * WIDE;
        wi_store(offsets, wi_set(offset));
        int lane = 0;
        for (unsigned left = lanes_other_than(seeds, seed); left != 0;
             left = lanes_other_than(seeds, seed) >> lane << lane) {
            lane = mote_lowest_bit(left);
            memcpy(&seed, row + lane, sizeof seed);
            const uint32_t index = find_anchor(&anchors, seed);
            any_dead |= seed != 0 && anchors.items[index].dead_for >= 0;
            offset = index * (uint32_t)(sizeof(mote_anchor) / sizeof(float));
            wi_store(offsets + lane, wi_set(offset));
        }
        found->shared[v] = lane == 0;
        found->linked[v] = is_nonzero(wi_load(offsets));
    } while (++v < count);
    found->any_dead = any_dead;
}

WIDE_INLINE const float *first_anchor(const parents *found, int v) {
    return found->table + found->offsets[(size_t)v * WIDE];
}

WIDE_INLINE wide gather_number(const parents *found, int v, size_t at) {
    return w_as_float(wi_gather_from(found->table + at, found->offsets + (size_t)v * WIDE));
}

// `member` is an offset in mote_anchor, here and below.
WIDE_INLINE wide number_of(const parents *found, int v, size_t member) {
    const size_t at = member / sizeof(float);
    return found->shared[v] ? w_set(first_anchor(found, v)[at]) : gather_number(found, v, at);
}

WIDE_INLINE wide3 vector_of(const parents *found, int v, size_t member, bool solid) {
    const size_t at = member / sizeof(float);
    if (found->shared[v]) {
        const float *one = first_anchor(found, v);
        return w3_set((mote_vec3){one[at], one[at + 1], solid ? one[at + 2] : 0});
    }
    return (wide3){gather_number(found, v, at), gather_number(found, v, at + 1),
                   solid ? gather_number(found, v, at + 2) : w_zero()};
}

#endif
