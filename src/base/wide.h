// Wide floats: the thin layer that lets each kernel be written once and built for every
// instruction set. The build defines one of MOTE_WIDE_AVX2, _SSE2, _NEON or _SIMD128, or none for
// scalar.
//
// Every operation is exactly rounded, so all give the same bits. wide/scalar.h is the
// definition of each. Loads and stores need no alignment, except for wi_stream.
#ifndef MOTE_BASE_WIDE_H
#define MOTE_BASE_WIDE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(_MSC_VER)
#define WIDE_INLINE static __forceinline
#elif defined(__OPTIMIZE__)
#define WIDE_INLINE static inline __attribute__((always_inline))
#else
#define WIDE_INLINE static inline
#endif

#if defined(MOTE_WIDE_AVX2)
#include "base/wide/avx2.h"
#elif defined(MOTE_WIDE_SSE2)
#include "base/wide/sse2.h"
#elif defined(MOTE_WIDE_NEON)
#include "base/wide/neon.h"
#elif defined(MOTE_WIDE_SIMD128)
#include "base/wide/simd128.h"
#else
#include "base/wide/scalar.h"
#endif

enum { WIDE_ALL = (1 << WIDE) - 1 }; // w_bits of a mask that is true in every lane

#ifndef MOTE_WIDE_AVX2 // The others have no gather and no shuffle chosen at run time.

// table[index[lane]] in each lane, of 32-bit words.
WIDE_INLINE wint wi_gather_from(const void *table, const uint32_t *index) {
    uint32_t lanes[WIDE];
    for (int lane = 0; lane < WIDE; lane++) {
        memcpy(&lanes[lane], (const uint32_t *)table + index[lane], sizeof *lanes);
    }
    return wi_load(lanes);
}

// table[index] in each lane, of a table of eight.
WIDE_INLINE wide w_lookup(const float *table, wint index) {
#if defined(MOTE_WIDE_NEON)
    uint32x4_t bytes = vmlaq_n_u32(vdupq_n_u32(0x03020100), index, 0x04040404);
    uint8x16x2_t words = {
        {vreinterpretq_u8_f32(w_load(table)), vreinterpretq_u8_f32(w_load(table + 4))}};
    return vreinterpretq_f32_u8(vqtbl2q_u8(words, vreinterpretq_u8_u32(bytes)));
#elif defined(MOTE_WIDE_SIMD128)
    // A swizzle gives 0 for a byte past its sixteen.
    wint bytes = wi_add(wi_mul(index, wi_set(0x04040404)), wi_set(0x03020100));
    return wi_or(wasm_i8x16_swizzle(w_load(table), bytes),
                 wasm_i8x16_swizzle(w_load(table + 4), wi_xor(bytes, wi_set(0x10101010))));
#else
    uint32_t lanes[WIDE];
    wi_store(lanes, index);
    return w_as_float(wi_gather_from(table, lanes));
#endif
}

// The lanes in the opposite order.
WIDE_INLINE wint wi_reverse(wint a) {
    uint32_t lanes[WIDE];
    uint32_t reversed[WIDE];
    wi_store(lanes, a);
    for (int lane = 0; lane < WIDE; lane++) {
        reversed[lane] = lanes[WIDE - 1 - lane];
    }
    return wi_load(reversed);
}

WIDE_INLINE int w_count(unsigned bits) {
    return (int)(0x4332322132212110ULL >> 4 * bits & 0xf);
}

#endif

#endif
