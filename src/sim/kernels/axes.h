// Orthonormal axes in wide form, which may be left-handed.
#ifndef MOTE_SIM_KERNELS_AXES_H
#define MOTE_SIM_KERNELS_AXES_H

#include "sim/kernels/common.h"

typedef struct wide_axes {
    wide3 x, y, z;
} wide_axes;

// From the axes' own terms to those that they are given in.
WIDE_INLINE wide3 out_of(const wide_axes *axes, wide3 v) {
    return w3_along(w3_along(w3_scale(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}

// The inverse.
WIDE_INLINE wide3 into(const wide_axes *axes, wide3 v) {
    return (wide3){w3_dot(axes->x, v), w3_dot(axes->y, v), w3_dot(axes->z, v)};
}

WIDE_INLINE wide_axes right_handed(wide3 x, wide3 y) {
    return (wide_axes){x, y, w3_cross(x, y)};
}

// `v` rotated by the unit quaternion of `part` and `w`. A quaternion of zeros is no rotation.
WIDE_INLINE wide3 rotated(wide3 v, wide3 part, wide w) {
    const wide3 across = w3_cross(part, v);
    return w3_along(v, w3_along(w3_cross(part, across), across, w), w_set(2));
}

// Writes the quaternion of right-handed axes, as rows of x, y, z and w. It is worked out from its
// largest part, which is never near 0.
static inline void store_quaternion(float *rows, const wide_axes *a) {
    const wide one = w_set(1);
    const wide xy = w_add(a->x.y, a->y.x);
    const wide xz = w_add(a->z.x, a->x.z);
    const wide yz = w_add(a->y.z, a->z.y);
    const wide3 w = {w_sub(a->y.z, a->z.y), w_sub(a->z.x, a->x.z), w_sub(a->x.y, a->y.x)};
    const wide products[4][4] = {{w_sub(w_add(one, a->x.x), w_add(a->y.y, a->z.z)), xy, xz, w.x},
                                 {xy, w_sub(w_add(one, a->y.y), w_add(a->x.x, a->z.z)), yz, w.y},
                                 {xz, yz, w_sub(w_add(one, a->z.z), w_add(a->x.x, a->y.y)), w.z},
                                 {w.x, w.y, w.z, w_add(w_add(one, a->x.x), w_add(a->y.y, a->z.z))}};
    wide parts[4] = {products[3][0], products[3][1], products[3][2], products[3][3]};
    wide largest = products[3][3];
    for (int i = 0; i < 3; i++) {
        const wmask is_larger = w_less(largest, products[i][i]);
        largest = w_select(is_larger, products[i][i], largest);
        for (int k = 0; k < 4; k++) {
            parts[k] = w_select(is_larger, products[i][k], parts[k]);
        }
    }
    const wide factor = w_div(w_set(0.5F), w_sqrt(largest));
    for (size_t k = 0; k < 4; k++) {
        w_store(rows + k * MOTE_LANES, w_clamp(w_mul(parts[k], factor), -1, 1));
    }
}

// atan2, to within rounding, by a polynomial of Hastings's.
WIDE_INLINE wide angle_of(wide x, wide y) {
    static const float series[] = {0.9999993329F, -0.3332985605F, 0.1994653599F, -0.1390853351F,
                                   0.0964200441F, -0.0559098861F, 0.0218612288F, -0.0040540580F};
    const wide ratio =
        w_div(w_min(w_abs(x), w_abs(y)), w_max(w_max(w_abs(x), w_abs(y)), w_set(WIDE_TINY)));
    wide angle = w_mul(ratio, w_polynomial(w_mul(ratio, ratio), series, MOTE_COUNT_OF(series)));
    angle = w_select(w_less(w_abs(x), w_abs(y)), w_sub(w_set(MOTE_TURN / 4), angle), angle);
    angle = w_select(w_less(x, w_zero()), w_sub(w_set(MOTE_TURN / 2), angle), angle);
    return w_signed(angle, y);
}

#endif
