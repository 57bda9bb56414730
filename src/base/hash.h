// Hashing: of bytes, and of the counters that random values are made from.
#ifndef MOTE_BASE_HASH_H
#define MOTE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

// Continues `hash` over some bytes. It finds accidents, and is no defence against forgery.
uint64_t mote_hash_bytes(uint64_t hash, const void *bytes, size_t size);

// The two multipliers of Chris Wellons's "lowbias32" integer hash.
#define MOTE_MIX_FIRST 0x7feb352dU
#define MOTE_MIX_SECOND 0x846ca68bU

// A one-to-one scramble in which each bit of input flips half of the output.
static inline uint32_t mote_mix(uint32_t x) {
    x = (x ^ x >> 16) * MOTE_MIX_FIRST;
    x = (x ^ x >> 15) * MOTE_MIX_SECOND;
    return x ^ x >> 16;
}

#define MOTE_SEED_STRIDE 0x9e3779b9U // 2^32 over the golden ratio

// The seed of the `number`th thing that belongs to `seed`.
static inline uint32_t mote_subseed(uint32_t seed, uint32_t number) {
    return mote_mix(seed + (number + 1) * MOTE_SEED_STRIDE);
}

// The top 24 bits as a number in [0, 1).
static inline float mote_unit(uint32_t bits) {
    return (float)(bits >> 8) * 0x1p-24F;
}

#endif
