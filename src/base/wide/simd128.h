// Four lanes of WebAssembly's SIMD128.
#ifndef MOTE_BASE_WIDE_SIMD128_H
#define MOTE_BASE_WIDE_SIMD128_H

#include <wasm_simd128.h>

#define WIDE_NAME(name) name##_simd128
enum { WIDE = 4 };
typedef v128_t wide;
typedef v128_t wint;
typedef v128_t wmask;

WIDE_INLINE wide w_set(float x) {
    return wasm_f32x4_splat(x);
}

WIDE_INLINE wide w_load(const float *at) {
    return wasm_v128_load(at);
}

WIDE_INLINE void w_store(float *at, wide a) {
    wasm_v128_store(at, a);
}

WIDE_INLINE wide w_add(wide a, wide b) {
    return wasm_f32x4_add(a, b);
}

WIDE_INLINE wide w_sub(wide a, wide b) {
    return wasm_f32x4_sub(a, b);
}

WIDE_INLINE wide w_mul(wide a, wide b) {
    return wasm_f32x4_mul(a, b);
}

WIDE_INLINE wide w_div(wide a, wide b) {
    return wasm_f32x4_div(a, b);
}

WIDE_INLINE wide w_sqrt(wide a) {
    return wasm_f32x4_sqrt(a);
}

// The "pseudo" minimum and maximum give their first operand if either is NaN.
WIDE_INLINE wide w_min(wide a, wide b) {
    return wasm_f32x4_pmin(b, a);
}

WIDE_INLINE wide w_max(wide a, wide b) {
    return wasm_f32x4_pmax(b, a);
}

WIDE_INLINE wmask w_less(wide a, wide b) {
    return wasm_f32x4_lt(a, b);
}

WIDE_INLINE wmask w_at_most(wide a, wide b) {
    return wasm_f32x4_le(a, b);
}

WIDE_INLINE wmask w_both(wmask a, wmask b) {
    return wasm_v128_and(a, b);
}

WIDE_INLINE wmask w_either(wmask a, wmask b) {
    return wasm_v128_or(a, b);
}

WIDE_INLINE wide w_select(wmask mask, wide a, wide b) {
    return wasm_v128_bitselect(a, b, mask);
}

WIDE_INLINE wint wi_keep(wmask mask, wint a) {
    return wasm_v128_and(mask, a);
}

WIDE_INLINE unsigned w_bits(wmask mask) {
    return (unsigned)wasm_i32x4_bitmask(mask);
}

WIDE_INLINE wint w_as_int(wide a) {
    return a;
}

WIDE_INLINE wide w_as_float(wint a) {
    return a;
}

WIDE_INLINE wint w_truncate(wide a) {
    return wasm_i32x4_trunc_sat_f32x4(a);
}

WIDE_INLINE wint w_nearest(wide a) {
    return w_truncate(wasm_f32x4_nearest(a));
}

WIDE_INLINE wide w_from_int(wint a) {
    return wasm_f32x4_convert_i32x4(a);
}

WIDE_INLINE wint wi_set(uint32_t x) {
    return wasm_i32x4_splat((int32_t)x);
}

WIDE_INLINE wint wi_load(const void *at) {
    return wasm_v128_load(at);
}

WIDE_INLINE void wi_store(void *at, wint a) {
    wasm_v128_store(at, a);
}

WIDE_INLINE void wi_stream(void *at, wint a) {
    wi_store(at, a);
}

WIDE_INLINE void w_end_streaming(void) {
}

WIDE_INLINE wint wi_add(wint a, wint b) {
    return wasm_i32x4_add(a, b);
}

WIDE_INLINE wint wi_mul(wint a, wint b) {
    return wasm_i32x4_mul(a, b);
}

WIDE_INLINE wint wi_and(wint a, wint b) {
    return wasm_v128_and(a, b);
}

WIDE_INLINE wint wi_or(wint a, wint b) {
    return wasm_v128_or(a, b);
}

WIDE_INLINE wint wi_xor(wint a, wint b) {
    return wasm_v128_xor(a, b);
}

WIDE_INLINE wint wi_left(wint a, int bits) {
    return wasm_i32x4_shl(a, (uint32_t)bits);
}

WIDE_INLINE wint wi_right(wint a, int bits) {
    return wasm_u32x4_shr(a, (uint32_t)bits);
}

WIDE_INLINE void wi_transpose(wint rows[WIDE]) {
    wint low01 = wasm_i32x4_shuffle(rows[0], rows[1], 0, 4, 1, 5);
    wint low23 = wasm_i32x4_shuffle(rows[2], rows[3], 0, 4, 1, 5);
    wint high01 = wasm_i32x4_shuffle(rows[0], rows[1], 2, 6, 3, 7);
    wint high23 = wasm_i32x4_shuffle(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = wasm_i64x2_shuffle(low01, low23, 0, 2);
    rows[1] = wasm_i64x2_shuffle(low01, low23, 1, 3);
    rows[2] = wasm_i64x2_shuffle(high01, high23, 0, 2);
    rows[3] = wasm_i64x2_shuffle(high01, high23, 1, 3);
}

#endif
