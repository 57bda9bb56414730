// Four lanes of AArch64 NEON. Its own minimum and maximum treat NaN and -0 differently from x86's,
// so those are made of comparisons.
#ifndef MOTE_BASE_WIDE_NEON_H
#define MOTE_BASE_WIDE_NEON_H

#include <arm_neon.h>

#define WIDE_NAME(name) name##_neon
enum { WIDE = 4 };
typedef float32x4_t wide;
typedef uint32x4_t wint;
typedef uint32x4_t wmask;

WIDE_INLINE wide w_set(float x) {
    return vdupq_n_f32(x);
}

WIDE_INLINE wide w_load(const float *at) {
    return vld1q_f32(at);
}

WIDE_INLINE void w_store(float *at, wide a) {
    vst1q_f32(at, a);
}

WIDE_INLINE wide w_add(wide a, wide b) {
    return vaddq_f32(a, b);
}

WIDE_INLINE wide w_sub(wide a, wide b) {
    return vsubq_f32(a, b);
}

WIDE_INLINE wide w_mul(wide a, wide b) {
    return vmulq_f32(a, b);
}

WIDE_INLINE wide w_div(wide a, wide b) {
    return vdivq_f32(a, b);
}

WIDE_INLINE wide w_sqrt(wide a) {
    return vsqrtq_f32(a);
}

WIDE_INLINE wide w_min(wide a, wide b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

WIDE_INLINE wide w_max(wide a, wide b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

WIDE_INLINE wmask w_less(wide a, wide b) {
    return vcltq_f32(a, b);
}

WIDE_INLINE wmask w_at_most(wide a, wide b) {
    return vcleq_f32(a, b);
}

WIDE_INLINE wmask w_both(wmask a, wmask b) {
    return vandq_u32(a, b);
}

WIDE_INLINE wmask w_either(wmask a, wmask b) {
    return vorrq_u32(a, b);
}

WIDE_INLINE wide w_select(wmask mask, wide a, wide b) {
    return vbslq_f32(mask, a, b);
}

WIDE_INLINE wint wi_keep(wmask mask, wint a) {
    return vandq_u32(mask, a);
}

WIDE_INLINE unsigned w_bits(wmask mask) {
    static const uint32_t weights[WIDE] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
}

WIDE_INLINE wint w_as_int(wide a) {
    return vreinterpretq_u32_f32(a);
}

WIDE_INLINE wide w_as_float(wint a) {
    return vreinterpretq_f32_u32(a);
}

WIDE_INLINE wint w_truncate(wide a) {
    return vreinterpretq_u32_s32(vcvtq_s32_f32(a));
}

WIDE_INLINE wint w_nearest(wide a) {
    return vreinterpretq_u32_s32(vcvtnq_s32_f32(a));
}

WIDE_INLINE wide w_from_int(wint a) {
    return vcvtq_f32_s32(vreinterpretq_s32_u32(a));
}

WIDE_INLINE wint wi_set(uint32_t x) {
    return vdupq_n_u32(x);
}

WIDE_INLINE wint wi_load(const void *at) {
    return vreinterpretq_u32_u8(vld1q_u8(at));
}

WIDE_INLINE void wi_store(void *at, wint a) {
    vst1q_u8(at, vreinterpretq_u8_u32(a));
}

WIDE_INLINE void wi_stream(void *at, wint a) {
    wi_store(at, a);
}

WIDE_INLINE void w_end_streaming(void) {
}

WIDE_INLINE wint wi_add(wint a, wint b) {
    return vaddq_u32(a, b);
}

WIDE_INLINE wint wi_mul(wint a, wint b) {
    return vmulq_u32(a, b);
}

WIDE_INLINE wint wi_and(wint a, wint b) {
    return vandq_u32(a, b);
}

WIDE_INLINE wint wi_or(wint a, wint b) {
    return vorrq_u32(a, b);
}

WIDE_INLINE wint wi_xor(wint a, wint b) {
    return veorq_u32(a, b);
}

WIDE_INLINE wint wi_left(wint a, int bits) {
    return vshlq_u32(a, vdupq_n_s32(bits));
}

WIDE_INLINE wint wi_right(wint a, int bits) {
    return vshlq_u32(a, vdupq_n_s32(-bits));
}

WIDE_INLINE void wi_transpose(wint rows[WIDE]) {
    wint low02 = vzip1q_u32(rows[0], rows[2]);
    wint low13 = vzip1q_u32(rows[1], rows[3]);
    wint high02 = vzip2q_u32(rows[0], rows[2]);
    wint high13 = vzip2q_u32(rows[1], rows[3]);
    rows[0] = vzip1q_u32(low02, low13);
    rows[1] = vzip2q_u32(low02, low13);
    rows[2] = vzip1q_u32(high02, high13);
    rows[3] = vzip2q_u32(high02, high13);
}

#endif
