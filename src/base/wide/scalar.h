// One lane in plain C: the fallback, and the meaning of each operation in wide.h.
#ifndef MOTE_BASE_WIDE_SCALAR_H
#define MOTE_BASE_WIDE_SCALAR_H

#include <math.h>

#define WIDE_NAME(name) name##_scalar
enum { WIDE = 1 };
typedef float wide;
typedef uint32_t wint;
typedef uint32_t wmask;

WIDE_INLINE wide w_set(float x) {
    return x;
}

WIDE_INLINE wide w_load(const float *at) {
    return *at;
}

WIDE_INLINE void w_store(float *at, wide a) {
    *at = a;
}

WIDE_INLINE wide w_add(wide a, wide b) {
    return a + b;
}

WIDE_INLINE wide w_sub(wide a, wide b) {
    return a - b;
}

WIDE_INLINE wide w_mul(wide a, wide b) {
    return a * b;
}

WIDE_INLINE wide w_div(wide a, wide b) {
    return a / b;
}

WIDE_INLINE wide w_sqrt(wide a) {
    return sqrtf(a);
}

// If either is NaN, this and w_max give `b`.
WIDE_INLINE wide w_min(wide a, wide b) {
    return a < b ? a : b;
}

WIDE_INLINE wide w_max(wide a, wide b) {
    return a > b ? a : b;
}

WIDE_INLINE wmask w_less(wide a, wide b) {
    return a < b ? UINT32_MAX : 0;
}

WIDE_INLINE wmask w_at_most(wide a, wide b) {
    return a <= b ? UINT32_MAX : 0;
}

WIDE_INLINE wmask w_both(wmask a, wmask b) {
    return a & b;
}

WIDE_INLINE wmask w_either(wmask a, wmask b) {
    return a | b;
}

WIDE_INLINE wide w_select(wmask mask, wide a, wide b) {
    return mask ? a : b;
}

// `a`, or 0 where the mask is false.
WIDE_INLINE wint wi_keep(wmask mask, wint a) {
    return mask & a;
}

// One bit for each lane, the first lowest.
WIDE_INLINE unsigned w_bits(wmask mask) {
    return mask & 1;
}

// This and w_as_float keep the bits.
WIDE_INLINE wint w_as_int(wide a) {
    wint bits = 0;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

WIDE_INLINE wide w_as_float(wint a) {
    wide value = 0;
    memcpy(&value, &a, sizeof value);
    return value;
}

// Toward zero. Past the range of int32_t, the instruction sets disagree.
WIDE_INLINE wint w_truncate(wide a) {
    return fabsf(a) < 0x1p31F ? (wint)(int32_t)a : 0;
}

// Likewise, to the nearest, and to even from half way.
WIDE_INLINE wint w_nearest(wide a) {
    return fabsf(a) < 0x1p31F ? (wint)(int32_t)rintf(a) : 0;
}

// Signed.
WIDE_INLINE wide w_from_int(wint a) {
    return (float)(int32_t)a;
}

WIDE_INLINE wint wi_set(uint32_t x) {
    return x;
}

WIDE_INLINE wint wi_load(const void *at) {
    wint a = 0;
    memcpy(&a, at, sizeof a);
    return a;
}

WIDE_INLINE void wi_store(void *at, wint a) {
    memcpy(at, &a, sizeof a);
}

// Stores past the cache, where it can, to an aligned address.
WIDE_INLINE void wi_stream(void *at, wint a) {
    wi_store(at, a);
}

// Makes what wi_stream wrote visible to other threads and devices.
WIDE_INLINE void w_end_streaming(void) {
}

WIDE_INLINE wint wi_add(wint a, wint b) {
    return a + b;
}

WIDE_INLINE wint wi_mul(wint a, wint b) {
    return a * b;
}

WIDE_INLINE wint wi_and(wint a, wint b) {
    return a & b;
}

WIDE_INLINE wint wi_or(wint a, wint b) {
    return a | b;
}

WIDE_INLINE wint wi_xor(wint a, wint b) {
    return a ^ b;
}

WIDE_INLINE wint wi_left(wint a, int bits) {
    return a << bits;
}

WIDE_INLINE wint wi_right(wint a, int bits) {
    return a >> bits;
}

// Lane j of row i changes places with lane i of row j.
WIDE_INLINE void wi_transpose(const wint rows[WIDE]) {
    (void)rows;
}

#endif
