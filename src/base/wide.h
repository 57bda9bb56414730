// Wide floats: the thin layer that lets each kernel be written once and built for every
// instruction set. The build defines one of MOTE_WIDE_AVX2, _SSE2 or _NEON, or none for scalar.
//
// Every operation is exactly rounded, so all four give the same bits. wide/scalar.h is the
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
#else
#include "base/wide/scalar.h"
#endif

enum { WIDE_ALL = (1 << WIDE) - 1 }; // w_bits of a mask that is true in every lane

#ifndef MOTE_WIDE_AVX2 // The others have no gather and no shuffle chosen at run time.

// table[index] in each lane, of 32-bit words.
WIDE_INLINE wint wi_gather(const void *table, wint index) {
    uint32_t lanes[WIDE];
    wi_store(lanes, index);
    for (int lane = 0; lane < WIDE; lane++) {
        memcpy(&lanes[lane], (const uint32_t *)table + lanes[lane], sizeof *lanes);
    }
    return wi_load(lanes);
}

// Moves the lanes that `bits` names to the front; the rest may hold anything.
typedef unsigned wide_sieve;

WIDE_INLINE wide_sieve w_sieve(unsigned bits) {
    return bits;
}

WIDE_INLINE wint wi_sift(wint a, wide_sieve sieve) {
    if (sieve == WIDE_ALL) {
        return a;
    }
    uint32_t lanes[WIDE];
    wi_store(lanes, a);
    unsigned kept = 0;
    for (int lane = 0; lane < WIDE; lane++) {
        lanes[kept] = lanes[lane];
        kept += sieve >> lane & 1;
    }
    return wi_load(lanes);
}

WIDE_INLINE int w_count(unsigned bits) {
    return (int)(0x4332322132212110ULL >> 4 * bits & 0xf);
}

#endif

#endif
