// Functions and vectors of wide floats, made only of exactly rounded operations.
#ifndef MOTE_BASE_WIDE_MATHS_H
#define MOTE_BASE_WIDE_MATHS_H

#include "base/hash.h"
#include "base/maths.h"
#include "base/wide.h"

#define WIDE_TINY 1e-30F // keeps divisors from zero, and well clear of denormals
// Adding this leaves a float of magnitude under 2^22 rounded, with the integer in its low bits.
#define WIDE_ROUNDER 0x1.8p23F
#define WIDE_ROUNDABLE 4e6F

WIDE_INLINE wide w_zero(void) {
    return w_set(0);
}

WIDE_INLINE wide w_times(wide a, float factor) {
    return w_mul(a, w_set(factor));
}

WIDE_INLINE wide w_plus(wide a, float term) {
    return w_add(a, w_set(term));
}

// a * b + c, rounded twice.
WIDE_INLINE wide w_mul_add(wide a, wide b, wide c) {
    return w_add(w_mul(a, b), c);
}

WIDE_INLINE wide w_lerp(wide a, wide b, wide t) {
    return w_mul_add(w_sub(b, a), t, a);
}

// NaN becomes `low`.
WIDE_INLINE wide w_clamp(wide a, float low, float high) {
    return w_min(w_max(a, w_set(low)), w_set(high));
}

WIDE_INLINE wide w_keep(wmask mask, wide a) {
    return w_as_float(wi_keep(mask, w_as_int(a)));
}

WIDE_INLINE wide w_abs(wide a) {
    return w_as_float(wi_and(w_as_int(a), wi_set(0x7fffffff)));
}

// `a`, negated where `sign` is negative.
WIDE_INLINE wide w_signed(wide a, wide sign) {
    return w_as_float(wi_xor(w_as_int(a), wi_and(w_as_int(sign), wi_set(0x80000000))));
}

// The nearest whole number, for magnitudes up to WIDE_ROUNDABLE.
WIDE_INLINE wide w_round(wide a) {
#ifdef MOTE_WIDE_AVX2
    return _mm256_round_ps(a, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
#else
    // With the sign of `a` even at 0, as the instruction above gives it.
    return w_signed(w_plus(w_plus(w_abs(a), WIDE_ROUNDER), -WIDE_ROUNDER), a);
#endif
}

// The same in the low 22 bits of a word, in two's complement, under other bits.
WIDE_INLINE wint w_round_bits(wide a) {
    return w_as_int(w_plus(a, WIDE_ROUNDER));
}

// Rounds down a number of 0 or more.
WIDE_INLINE wide w_whole(wide a) {
    return w_from_int(w_truncate(w_clamp(a, 0, 2e9F)));
}

WIDE_INLINE wide w_gather(const float *table, wint index) {
    uint32_t lanes[WIDE];
    wi_store(lanes, index);
    return w_as_float(wi_gather_from(table, lanes));
}

// 0, 1, 2 and so on.
WIDE_INLINE wide w_lane_numbers(void) {
    static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return w_load(numbers);
}

WIDE_INLINE float w_lowest(wide a) {
    float lanes[WIDE];
    w_store(lanes, a);
    for (int half = WIDE / 2; half > 0; half /= 2) {
        for (int lane = 0; lane < half; lane++) {
            lanes[lane] = mote_min(lanes[lane], lanes[lane + half]);
        }
    }
    return lanes[0];
}

WIDE_INLINE float w_highest(wide a) {
    return -w_lowest(w_times(a, -1));
}

// c[0] + c[1] x + c[2] x^2 and so on.
WIDE_INLINE wide w_polynomial(wide x, const float *c, int count) {
    wide sum = w_set(c[count - 1]);
    for (int i = count - 2; i >= 0; i--) {
        sum = w_plus(w_mul(sum, x), c[i]);
    }
    return sum;
}

// The sine of up to a quarter of a turn either way.
WIDE_INLINE wide w_near_sine(wide turns) {
    static const float taylor[] = {
        1, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880, -1.0F / 39916800.0F};
    wide x = w_times(turns, MOTE_TURN);
    return w_mul(x, w_polynomial(w_mul(x, x), taylor, 6));
}

typedef struct wide_angle {
    wide cosine, sine;
} wide_angle;

WIDE_INLINE wide_angle w_angle(wide radians) {
    wide turns = w_clamp(w_times(radians, 1 / MOTE_TURN), -WIDE_ROUNDABLE, WIDE_ROUNDABLE);
    turns = w_sub(turns, w_round(turns));
    wide size = w_abs(turns);
    wide sine = w_near_sine(w_min(size, w_sub(w_set(0.5F), size)));
    wide cosine = w_near_sine(w_sub(w_set(0.25F), size));
    return (wide_angle){w_select(w_less(w_zero(), size), cosine, w_set(1)), w_signed(sine, turns)};
}

// exp(-x), for x of 0 or more. It stops falling at exp(-40).
WIDE_INLINE wide w_decay(wide x) {
    static const float taylor[] = {1, 1, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720};
    wide exponent = w_times(w_clamp(x, 0, 40), -1.44269504F);
    wide rest = w_times(w_sub(exponent, w_round(exponent)), 0.693147181F);
    wint power_of_two = wi_left(w_round_bits(exponent), 23);
    return w_as_float(wi_add(w_as_int(w_polynomial(rest, taylor, 7)), power_of_two));
}

// For x from 0 to 1: a third of the exponent as a guess, then Newton's method.
WIDE_INLINE wide w_cube_root(wide x) {
    x = w_max(x, w_set(WIDE_TINY));
    wide root = w_as_float(
        wi_add(w_truncate(w_times(w_from_int(w_as_int(x)), 1.0F / 3)), wi_set(0x2a510000)));
    for (int i = 0; i < 3; i++) {
        root = w_times(w_add(w_add(root, root), w_div(x, w_mul(root, root))), 1.0F / 3);
    }
    return root;
}

// A random number from 0 up to 2^24 for a well-mixed seed. Each odd key gives another.
WIDE_INLINE wide w_random_whole(wint seed, uint32_t key) {
    wint bits = wi_mul(seed, wi_set(key));
    bits = wi_mul(wi_xor(bits, wi_right(bits, 16)), wi_set(MOTE_MIX_SECOND));
    return w_from_int(wi_right(bits, 8));
}

// The same in [0, 1).
WIDE_INLINE wide w_random(wint seed, uint32_t key) {
    return w_times(w_random_whole(seed, key), 0x1p-24F);
}

// mote_mix in each lane.
WIDE_INLINE wint w_mix(wint x) {
    x = wi_mul(wi_xor(x, wi_right(x, 16)), wi_set(MOTE_MIX_FIRST));
    x = wi_mul(wi_xor(x, wi_right(x, 15)), wi_set(MOTE_MIX_SECOND));
    return wi_xor(x, wi_right(x, 16));
}

typedef struct wide3 {
    wide x, y, z;
} wide3;

WIDE_INLINE wide3 w3_set(mote_vec3 v) {
    return (wide3){w_set(v.x), w_set(v.y), w_set(v.z)};
}

WIDE_INLINE wide3 w3_zero(void) {
    return (wide3){w_zero(), w_zero(), w_zero()};
}

WIDE_INLINE wide3 w3_add(wide3 a, wide3 b) {
    return (wide3){w_add(a.x, b.x), w_add(a.y, b.y), w_add(a.z, b.z)};
}

WIDE_INLINE wide3 w3_sub(wide3 a, wide3 b) {
    return (wide3){w_sub(a.x, b.x), w_sub(a.y, b.y), w_sub(a.z, b.z)};
}

WIDE_INLINE wide3 w3_mul(wide3 a, wide3 b) {
    return (wide3){w_mul(a.x, b.x), w_mul(a.y, b.y), w_mul(a.z, b.z)};
}

WIDE_INLINE wide3 w3_scale(wide3 a, wide factor) {
    return w3_mul(a, (wide3){factor, factor, factor});
}

// base + step * factor.
WIDE_INLINE wide3 w3_along(wide3 base, wide3 step, wide factor) {
    return w3_add(base, w3_scale(step, factor));
}

WIDE_INLINE wide3 w3_lerp(wide3 a, wide3 b, wide t) {
    return w3_along(a, w3_sub(b, a), t);
}

WIDE_INLINE wide3 w3_select(wmask mask, wide3 a, wide3 b) {
    return (wide3){w_select(mask, a.x, b.x), w_select(mask, a.y, b.y), w_select(mask, a.z, b.z)};
}

WIDE_INLINE wide3 w3_clamp(wide3 a, float magnitude) {
    return (wide3){w_clamp(a.x, -magnitude, magnitude), w_clamp(a.y, -magnitude, magnitude),
                   w_clamp(a.z, -magnitude, magnitude)};
}

WIDE_INLINE wide w3_dot(wide3 a, wide3 b) {
    return w_mul_add(a.z, b.z, w_mul_add(a.y, b.y, w_mul(a.x, b.x)));
}

WIDE_INLINE wide3 w3_cross(wide3 a, wide3 b) {
    return (wide3){w_sub(w_mul(a.y, b.z), w_mul(a.z, b.y)), w_sub(w_mul(a.z, b.x), w_mul(a.x, b.z)),
                   w_sub(w_mul(a.x, b.y), w_mul(a.y, b.x))};
}

WIDE_INLINE wide w3_length(wide3 a) {
    return w_sqrt(w3_dot(a, a));
}

// `a` at unit length, or `fallback` where it has no direction.
WIDE_INLINE wide3 w3_normalize(wide3 a, wide3 fallback) {
    wide square = w3_dot(a, a);
    wide3 unit = w3_scale(a, w_div(w_set(1), w_sqrt(square)));
    return w3_select(w_less(w_set(WIDE_TINY), square), unit, fallback);
}

// `a`, shortened to `length` where it is longer.
WIDE_INLINE wide3 w3_limit(wide3 a, wide length) {
    return w3_scale(a, w_min(w_div(length, w3_length(a)), w_set(1)));
}

WIDE_INLINE wide3 w3_apply(const mote_basis *basis, wide3 v) {
    return w3_along(w3_along(w3_scale(w3_set(basis->x), v.x), w3_set(basis->y), v.y),
                    w3_set(basis->z), v.z);
}

// `v` turned anticlockwise about a unit axis.
WIDE_INLINE wide3 w3_rotate(wide3 v, mote_vec3 unit_axis, wide radians) {
    wide_angle angle = w_angle(radians);
    wide3 axis = w3_set(unit_axis);
    wide3 parallel = w3_scale(axis, w3_dot(axis, v));
    return w3_along(w3_along(parallel, w3_sub(v, parallel), angle.cosine), w3_cross(axis, v),
                    angle.sine);
}

#endif
