// Scalar maths that gives the same bits everywhere. libm's trigonometry and exponentials do not,
// so nothing that reaches a particle's state may use them.
#ifndef MOTE_BASE_MATHS_H
#define MOTE_BASE_MATHS_H

#include <mote/base.h>

#include <float.h>
#include <math.h>

#define MOTE_PI 3.14159265358979323846
#define MOTE_TURN 6.2831853F
#define MOTE_EMPTY_BOX ((mote_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline float mote_min(float a, float b) {
    return a < b ? a : b;
}

static inline float mote_max(float a, float b) {
    return a > b ? a : b;
}

// NaN becomes `low`.
static inline float mote_clamp(float x, float low, float high) {
    return mote_min(mote_max(x, low), high);
}

static inline float mote_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

// False for NaN.
static inline bool mote_within(double x, double low, double high) {
    return x >= low && x <= high;
}

static inline int mote_min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int mote_max_int(int a, int b) {
    return a > b ? a : b;
}

// The number of the lowest bit that is set. `bits` must not be 0.
static inline int mote_lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    int number = 0;
    for (int width = 32; width > 0; width /= 2) {
        number += (bits >> number & ((1ULL << width) - 1)) == 0 ? width : 0;
    }
    return number;
#endif
}

static inline float mote_part(mote_vec3 v, int axis) {
    if (axis == 0) {
        return v.x;
    }
    return axis == 1 ? v.y : v.z;
}

static inline mote_vec3 mote_add(mote_vec3 a, mote_vec3 b) {
    return (mote_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline mote_vec3 mote_subtract(mote_vec3 a, mote_vec3 b) {
    return (mote_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline mote_vec3 mote_scale(mote_vec3 v, float factor) {
    return (mote_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline mote_vec3 mote_between(mote_vec3 a, mote_vec3 b, float t) {
    return mote_add(a, mote_scale(mote_subtract(b, a), t));
}

static inline float mote_dot(mote_vec3 a, mote_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline mote_vec3 mote_cross(mote_vec3 a, mote_vec3 b) {
    return (mote_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float mote_length(mote_vec3 v) {
    return sqrtf(mote_dot(v, v));
}

static inline bool mote_same(mote_vec3 a, mote_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool mote_is_zero(mote_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

// Whether each part is a number no larger than `magnitude`.
static inline bool mote_bounded(mote_vec3 v, float magnitude) {
    return fabsf(v.x) <= magnitude && fabsf(v.y) <= magnitude && fabsf(v.z) <= magnitude;
}

// `v` at unit length, or `fallback` if it has no direction.
mote_vec3 mote_normalize(mote_vec3 v, mote_vec3 fallback);

void mote_sin_cos(double angle, double *sine, double *cosine);

// exp(-x), for x of 0 or more.
double mote_decay(double x);

// A linear map, as the images of the three axes.
typedef struct mote_basis {
    mote_vec3 x, y, z;
} mote_basis;

#define MOTE_IDENTITY ((mote_basis){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline mote_vec3 mote_apply(const mote_basis *basis, mote_vec3 v) {
    return mote_add(mote_add(mote_scale(basis->x, v.x), mote_scale(basis->y, v.y)),
                    mote_scale(basis->z, v.z));
}

// First `inner`, then `outer`.
mote_basis mote_compose(const mote_basis *outer, const mote_basis *inner);

// `basis` must not be singular.
mote_basis mote_invert(const mote_basis *basis);

// Scales, then rotates.
mote_basis mote_basis_of(mote_quat rotation, mote_vec3 scale);

// About x, then y, then z.
mote_quat mote_quat_of_angles(mote_vec3 angles);

// The part of `rotation` that is about the z axis.
mote_quat mote_quat_flattened(mote_quat rotation);

// Of unit length, `t` of the shorter way from `a` to `b`, which are of unit length too.
mote_quat mote_quat_between(mote_quat a, mote_quat b, float t);

mote_quat mote_quat_normalize(mote_quat rotation);

// Two unit vectors that make a right-handed frame with the unit vector `z`; for +z, +x and +y.
mote_basis mote_basis_about(mote_vec3 z);

#endif
