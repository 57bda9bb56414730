// Four lanes of SSE2, which every x86-64 processor has.
#ifndef MOTE_BASE_WIDE_SSE2_H
#define MOTE_BASE_WIDE_SSE2_H

#include <emmintrin.h>

#define WIDE_NAME(name) name##_sse2
enum { WIDE = 4 };
typedef __m128 wide;
typedef __m128i wint;
typedef __m128 wmask;

WIDE_INLINE wide w_set(float x) {
    return _mm_set1_ps(x);
}

WIDE_INLINE wide w_load(const float *at) {
    return _mm_loadu_ps(at);
}

WIDE_INLINE void w_store(float *at, wide a) {
    _mm_storeu_ps(at, a);
}

WIDE_INLINE wide w_add(wide a, wide b) {
    return _mm_add_ps(a, b);
}

WIDE_INLINE wide w_sub(wide a, wide b) {
    return _mm_sub_ps(a, b);
}

WIDE_INLINE wide w_mul(wide a, wide b) {
    return _mm_mul_ps(a, b);
}

WIDE_INLINE wide w_div(wide a, wide b) {
    return _mm_div_ps(a, b);
}

WIDE_INLINE wide w_sqrt(wide a) {
    return _mm_sqrt_ps(a);
}

WIDE_INLINE wide w_min(wide a, wide b) {
    return _mm_min_ps(a, b);
}

WIDE_INLINE wide w_max(wide a, wide b) {
    return _mm_max_ps(a, b);
}

WIDE_INLINE wmask w_less(wide a, wide b) {
    return _mm_cmplt_ps(a, b);
}

WIDE_INLINE wmask w_at_most(wide a, wide b) {
    return _mm_cmple_ps(a, b);
}

WIDE_INLINE wmask w_both(wmask a, wmask b) {
    return _mm_and_ps(a, b);
}

WIDE_INLINE wmask w_either(wmask a, wmask b) {
    return _mm_or_ps(a, b);
}

WIDE_INLINE wide w_select(wmask mask, wide a, wide b) {
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

WIDE_INLINE wint wi_keep(wmask mask, wint a) {
    return _mm_and_si128(_mm_castps_si128(mask), a);
}

WIDE_INLINE unsigned w_bits(wmask mask) {
    return (unsigned)_mm_movemask_ps(mask);
}

WIDE_INLINE wint w_as_int(wide a) {
    return _mm_castps_si128(a);
}

WIDE_INLINE wide w_as_float(wint a) {
    return _mm_castsi128_ps(a);
}

WIDE_INLINE wint w_truncate(wide a) {
    return _mm_cvttps_epi32(a);
}

WIDE_INLINE wint w_nearest(wide a) {
    return _mm_cvtps_epi32(a);
}

WIDE_INLINE wide w_from_int(wint a) {
    return _mm_cvtepi32_ps(a);
}

WIDE_INLINE wint wi_set(uint32_t x) {
    return _mm_set1_epi32((int)x);
}

WIDE_INLINE wint wi_load(const void *at) {
    return _mm_loadu_si128(at);
}

WIDE_INLINE void wi_store(void *at, wint a) {
    _mm_storeu_si128(at, a);
}

WIDE_INLINE void wi_stream(void *at, wint a) {
    _mm_stream_si128(at, a);
}

WIDE_INLINE void w_end_streaming(void) {
    _mm_sfence();
}

WIDE_INLINE wint wi_add(wint a, wint b) {
    return _mm_add_epi32(a, b);
}

WIDE_INLINE wint wi_mul(wint a, wint b) {
    wint even = _mm_mul_epu32(a, b);
    wint odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
    return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, _MM_SHUFFLE(0, 0, 2, 0)),
                              _mm_shuffle_epi32(odd, _MM_SHUFFLE(0, 0, 2, 0)));
}

WIDE_INLINE wint wi_and(wint a, wint b) {
    return _mm_and_si128(a, b);
}

WIDE_INLINE wint wi_or(wint a, wint b) {
    return _mm_or_si128(a, b);
}

WIDE_INLINE wint wi_xor(wint a, wint b) {
    return _mm_xor_si128(a, b);
}

WIDE_INLINE wint wi_left(wint a, int bits) {
    return _mm_slli_epi32(a, bits);
}

WIDE_INLINE wint wi_right(wint a, int bits) {
    return _mm_srli_epi32(a, bits);
}

WIDE_INLINE void wi_transpose(wint rows[WIDE]) {
    wint low01 = _mm_unpacklo_epi32(rows[0], rows[1]);
    wint low23 = _mm_unpacklo_epi32(rows[2], rows[3]);
    wint high01 = _mm_unpackhi_epi32(rows[0], rows[1]);
    wint high23 = _mm_unpackhi_epi32(rows[2], rows[3]);
    rows[0] = _mm_unpacklo_epi64(low01, low23);
    rows[1] = _mm_unpackhi_epi64(low01, low23);
    rows[2] = _mm_unpacklo_epi64(high01, high23);
    rows[3] = _mm_unpackhi_epi64(high01, high23);
}

#endif
