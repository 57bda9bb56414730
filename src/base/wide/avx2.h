// Eight lanes of AVX2.
#ifndef MOTE_BASE_WIDE_AVX2_H
#define MOTE_BASE_WIDE_AVX2_H

#include <immintrin.h>

#define WIDE_NAME(name) name##_avx2
enum { WIDE = 8 };
typedef __m256 wide;
typedef __m256i wint;
typedef __m256 wmask;

WIDE_INLINE wide w_set(float x) {
    return _mm256_set1_ps(x);
}

WIDE_INLINE wide w_load(const float *at) {
    return _mm256_loadu_ps(at);
}

WIDE_INLINE void w_store(float *at, wide a) {
    _mm256_storeu_ps(at, a);
}

WIDE_INLINE wide w_add(wide a, wide b) {
    return _mm256_add_ps(a, b);
}

WIDE_INLINE wide w_sub(wide a, wide b) {
    return _mm256_sub_ps(a, b);
}

WIDE_INLINE wide w_mul(wide a, wide b) {
    return _mm256_mul_ps(a, b);
}

WIDE_INLINE wide w_div(wide a, wide b) {
    return _mm256_div_ps(a, b);
}

WIDE_INLINE wide w_sqrt(wide a) {
    return _mm256_sqrt_ps(a);
}

WIDE_INLINE wide w_min(wide a, wide b) {
    return _mm256_min_ps(a, b);
}

WIDE_INLINE wide w_max(wide a, wide b) {
    return _mm256_max_ps(a, b);
}

WIDE_INLINE wmask w_less(wide a, wide b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

WIDE_INLINE wmask w_at_most(wide a, wide b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

WIDE_INLINE wmask w_both(wmask a, wmask b) {
    return _mm256_and_ps(a, b);
}

WIDE_INLINE wmask w_either(wmask a, wmask b) {
    return _mm256_or_ps(a, b);
}

WIDE_INLINE wide w_select(wmask mask, wide a, wide b) {
    return _mm256_blendv_ps(b, a, mask);
}

WIDE_INLINE wint wi_keep(wmask mask, wint a) {
    return _mm256_and_si256(_mm256_castps_si256(mask), a);
}

WIDE_INLINE unsigned w_bits(wmask mask) {
    return (unsigned)_mm256_movemask_ps(mask);
}

WIDE_INLINE wint w_as_int(wide a) {
    return _mm256_castps_si256(a);
}

WIDE_INLINE wide w_as_float(wint a) {
    return _mm256_castsi256_ps(a);
}

WIDE_INLINE wint w_truncate(wide a) {
    return _mm256_cvttps_epi32(a);
}

WIDE_INLINE wint w_nearest(wide a) {
    return _mm256_cvtps_epi32(a);
}

WIDE_INLINE wide w_from_int(wint a) {
    return _mm256_cvtepi32_ps(a);
}

WIDE_INLINE wint wi_set(uint32_t x) {
    return _mm256_set1_epi32((int)x);
}

WIDE_INLINE wint wi_load(const void *at) {
    return _mm256_loadu_si256(at);
}

WIDE_INLINE void wi_store(void *at, wint a) {
    _mm256_storeu_si256(at, a);
}

WIDE_INLINE void wi_stream(void *at, wint a) {
    _mm256_stream_si256(at, a);
}

WIDE_INLINE void w_end_streaming(void) {
    _mm_sfence();
}

WIDE_INLINE wint wi_add(wint a, wint b) {
    return _mm256_add_epi32(a, b);
}

WIDE_INLINE wint wi_mul(wint a, wint b) {
    return _mm256_mullo_epi32(a, b);
}

WIDE_INLINE wint wi_and(wint a, wint b) {
    return _mm256_and_si256(a, b);
}

WIDE_INLINE wint wi_or(wint a, wint b) {
    return _mm256_or_si256(a, b);
}

WIDE_INLINE wint wi_xor(wint a, wint b) {
    return _mm256_xor_si256(a, b);
}

WIDE_INLINE wint wi_left(wint a, int bits) {
    return _mm256_slli_epi32(a, bits);
}

WIDE_INLINE wint wi_right(wint a, int bits) {
    return _mm256_srli_epi32(a, bits);
}

// Transposes the low halves of four rows, and their high halves.
WIDE_INLINE void transpose_halves(const wint rows[4], wint out[4]) {
    wint low01 = _mm256_unpacklo_epi32(rows[0], rows[1]);
    wint low23 = _mm256_unpacklo_epi32(rows[2], rows[3]);
    wint high01 = _mm256_unpackhi_epi32(rows[0], rows[1]);
    wint high23 = _mm256_unpackhi_epi32(rows[2], rows[3]);
    out[0] = _mm256_unpacklo_epi64(low01, low23);
    out[1] = _mm256_unpackhi_epi64(low01, low23);
    out[2] = _mm256_unpacklo_epi64(high01, high23);
    out[3] = _mm256_unpackhi_epi64(high01, high23);
}

WIDE_INLINE void wi_transpose(wint rows[WIDE]) {
    wint halves[WIDE];
    transpose_halves(rows, halves);
    transpose_halves(rows + 4, halves + 4);
    for (int row = 0; row < 4; row++) {
        rows[row] = _mm256_permute2x128_si256(halves[row], halves[row + 4], 0x20);
        rows[row + 4] = _mm256_permute2x128_si256(halves[row], halves[row + 4], 0x31);
    }
}

WIDE_INLINE __m128i gather_four(const char *table, const uint32_t *index) {
    int words[4];
    for (int i = 0; i < 4; i++) {
        memcpy(&words[i], table + sizeof(int) * index[i], sizeof(int));
    }
    return _mm_setr_epi32(words[0], words[1], words[2], words[3]);
}

// Eight plain loads: the gather instruction is microcoded on many processors, and slower.
WIDE_INLINE wint wi_gather_from(const void *table, const uint32_t *index) {
    return _mm256_setr_m128i(gather_four(table, index), gather_four(table, index + 4));
}

WIDE_INLINE int w_count(unsigned bits) {
    return (int)_mm_popcnt_u32(bits);
}

// a[index] in each lane. Only the low three bits of an index count.
WIDE_INLINE wint wi_permute(wint a, wint index) {
    return _mm256_permutevar8x32_epi32(a, index);
}

WIDE_INLINE wide w_lookup(const float *table, wint index) {
    return _mm256_permutevar8x32_ps(w_load(table), index);
}

WIDE_INLINE wint wi_reverse(wint a) {
    return wi_permute(a, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
}

// The numbers of the lanes that `bits` names, at the front; the other lanes hold any lane's number.
WIDE_INLINE wint wi_lanes_named(unsigned bits) {
    // For each four bits, the numbers of the lanes that they name, one to a byte.
    static const uint32_t lanes[16] = {0x0,   0x0,     0x1,     0x100,    0x2,   0x200,
                                       0x201, 0x20100, 0x3,     0x300,    0x301, 0x30100,
                                       0x302, 0x30200, 0x30201, 0x3020100};
    uint64_t high = (uint64_t)(lanes[bits >> 4] + 0x04040404) << 8 * w_count(bits & 0xf);
    return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)(lanes[bits & 0xf] | high)));
}

#endif
