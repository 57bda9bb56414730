#include "base/maths.h"

mote_vec3 mote_normalize(mote_vec3 v, mote_vec3 fallback) {
    double x = v.x;
    double y = v.y;
    double z = v.z;
    double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0)) {
        return fallback;
    }
    return (mote_vec3){(float)(x / length), (float)(y / length), (float)(z / length)};
}

void mote_sin_cos(double angle, double *sine, double *cosine) {
    double quarters = floor(angle / (MOTE_PI / 2) + 0.5);
    double x = fmin(fmax(angle - quarters * (MOTE_PI / 2), -1), 1);
    double s = 1;
    double c = 1;
    for (int n = 16; n > 0; n -= 2) { // Taylor's series, from the smallest term up
        s = 1 - s * x * x / (n * (n + 1));
        c = 1 - c * x * x / (n * (n - 1));
    }
    s *= x;
    const double round_the_circle[5] = {s, c, -s, -c, s};
    int quadrant = (int)fmin(fmax(quarters - 4 * floor(quarters / 4), 0), 3);
    *sine = round_the_circle[quadrant];
    *cosine = round_the_circle[quadrant + 1];
}

double mote_decay(double x) {
    if (x > 40) {
        return 0; // long before anything that it multiplies turns denormal, and slow
    }
    int halvings = 0;
    for (; x > 0.125; halvings++) {
        x /= 2;
    }
    double result = 1;
    for (int n = 9; n > 0; n--) {
        result = 1 - result * x / n;
    }
    for (; halvings > 0; halvings--) {
        result *= result;
    }
    return result;
}

mote_basis mote_compose(const mote_basis *outer, const mote_basis *inner) {
    return (mote_basis){mote_apply(outer, inner->x), mote_apply(outer, inner->y),
                        mote_apply(outer, inner->z)};
}

mote_basis mote_invert(const mote_basis *basis) {
    mote_vec3 a = mote_cross(basis->y, basis->z);
    float factor = 1 / mote_dot(basis->x, a);
    a = mote_scale(a, factor);
    mote_vec3 b = mote_scale(mote_cross(basis->z, basis->x), factor);
    mote_vec3 c = mote_scale(mote_cross(basis->x, basis->y), factor);
    return (mote_basis){{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
}

mote_basis mote_basis_of(mote_quat rotation, mote_vec3 scale) {
    float x = rotation.x;
    float y = rotation.y;
    float z = rotation.z;
    float w = rotation.w;
    mote_basis turn = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                       {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                       {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
    return (mote_basis){mote_scale(turn.x, scale.x), mote_scale(turn.y, scale.y),
                        mote_scale(turn.z, scale.z)};
}

mote_quat mote_quat_about(mote_vec3 axis, float angle) {
    if (mote_is_zero(axis)) {
        return (mote_quat){0, 0, 0, 1};
    }
    double sine = 0;
    double cosine = 0;
    mote_sin_cos((double)angle / 2, &sine, &cosine);
    mote_vec3 v = mote_scale(mote_normalize(axis, axis), (float)sine);
    // A NaN angle must stay NaN, so that whatever is given the result refuses it.
    return (mote_quat){v.x, v.y, v.z, isfinite(angle) ? (float)cosine : NAN};
}

static mote_quat multiply(mote_quat a, mote_quat b) {
    return (mote_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                       a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                       a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                       a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

mote_quat mote_quat_of_angles(mote_vec3 angles) {
    mote_basis axes = MOTE_IDENTITY;
    mote_quat x_then_y =
        multiply(mote_quat_about(axes.y, angles.y), mote_quat_about(axes.x, angles.x));
    return multiply(mote_quat_about(axes.z, angles.z), x_then_y);
}

mote_quat mote_quat_normalize(mote_quat rotation) {
    double x = rotation.x;
    double y = rotation.y;
    double z = rotation.z;
    double w = rotation.w;
    double length = sqrt(x * x + y * y + z * z + w * w);
    if (!(length > 0)) {
        return (mote_quat){0, 0, 0, 1};
    }
    return (mote_quat){(float)(x / length), (float)(y / length), (float)(z / length),
                       (float)(w / length)};
}

mote_quat mote_quat_flattened(mote_quat rotation) {
    if (rotation.x == 0 && rotation.y == 0) {
        return rotation;
    }
    return mote_quat_normalize((mote_quat){0, 0, rotation.z, rotation.w});
}

mote_quat mote_quat_between(mote_quat a, mote_quat b, float t) {
    float sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1.0F : 1.0F;
    return mote_quat_normalize(
        (mote_quat){mote_lerp(a.x, sign * b.x, t), mote_lerp(a.y, sign * b.y, t),
                    mote_lerp(a.z, sign * b.z, t), mote_lerp(a.w, sign * b.w, t)});
}

mote_basis mote_basis_about(mote_vec3 z) {
    mote_basis axes = MOTE_IDENTITY;
    mote_vec3 near_x = fabsf(z.x) < 0.9F ? axes.x : axes.y;
    mote_vec3 y = mote_normalize(mote_cross(z, near_x), axes.y);
    return (mote_basis){mote_cross(y, z), y, z};
}

mote_transform mote_transform_at(mote_vec3 position, float angle) {
    return (mote_transform){position, mote_quat_about((mote_vec3){0, 0, 1}, angle), {1, 1, 1}};
}
