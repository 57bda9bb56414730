// Sampling spawn points evenly from each kind of shape, in the shape's own axes.
#ifndef MOTE_SIM_KERNELS_SHAPES_H
#define MOTE_SIM_KERNELS_SHAPES_H

#include "sim/kernels/common.h"

typedef struct spot {
    wide3 point;
    wide3 outward; // of any length
} spot;

WIDE_INLINE wide centred(wint seed, int purpose) {
    return w_plus(sample_unit(seed, purpose), -0.5F);
}

// Even over the area of a ring (power 2) or the volume of a shell (power 3).
static inline wide sample_radius(const mote_shape *shape, wint seed, int power) {
    if (shape->even_in_radius || shape->radius.min == shape->radius.max) {
        return sample_range(shape->radius, seed, MOTE_FOR_SHAPE_A);
    }
    float ratio = shape->radius.min / shape->radius.max;
    wide share = sample_range((mote_range){ratio * ratio * (power == 3 ? ratio : 1), 1}, seed,
                              MOTE_FOR_SHAPE_A);
    return w_times(power == 3 ? w_cube_root(share) : w_sqrt(share), shape->radius.max);
}

static inline spot on_circle(const mote_shape *shape, wint seed, wide rank) {
    wide_angle angle =
        w_angle(shape->spacing != 0 ? w_plus(w_times(rank, shape->spacing), shape->arc.min)
                                    : sample_range(shape->arc, seed, MOTE_FOR_SHAPE_B));
    wide3 outward = {angle.cosine, angle.sine, w_zero()};
    return (spot){w3_scale(outward, sample_radius(shape, seed, 2)), outward};
}

// A uniform sample of directions within `depth` = 1 - cos(half the angle) of +z.
static inline wide3 in_cap(float depth, wint seed, int polar_purpose, int round_purpose) {
    wide drop = w_times(sample_unit(seed, polar_purpose), depth);
    wide radius = w_sqrt(w_max(w_mul(drop, w_sub(w_set(2), drop)), w_zero()));
    wide_angle angle = w_angle(w_times(sample_unit(seed, round_purpose), MOTE_TURN));
    return (wide3){w_mul(radius, angle.cosine), w_mul(radius, angle.sine), w_sub(w_set(1), drop)};
}

static inline spot in_sphere(const mote_shape *shape, wint seed) {
    wide3 outward = in_cap(2, seed, MOTE_FOR_SHAPE_B, MOTE_FOR_SHAPE_C);
    return (spot){w3_scale(outward, sample_radius(shape, seed, 3)), outward};
}

static inline spot in_cone(const mote_shape *shape, wint seed, int axes) {
    wide3 base = {w_times(centred(seed, MOTE_FOR_SHAPE_B), 2 * shape->radius.max),
                  w_set(shape->size.y), w_zero()};
    wide share = sample_unit(seed, MOTE_FOR_SHAPE_A);
    if (axes == 3) {
        wide radius = w_times(w_sqrt(sample_unit(seed, MOTE_FOR_SHAPE_B)), shape->radius.max);
        wide_angle angle = w_angle(w_times(sample_unit(seed, MOTE_FOR_SHAPE_C), MOTE_TURN));
        base.x = w_mul(radius, angle.cosine);
        base.z = w_mul(radius, angle.sine);
    }
    return (spot){w3_scale(base, axes == 3 ? w_cube_root(share) : w_sqrt(share)), base};
}

static inline spot in_cylinder(const mote_shape *shape, wint seed, wide rank, int axes) {
    const wide height = w_times(centred(seed, MOTE_FOR_SHAPE_C), shape->size.y);
    if (axes == 2) {
        const wide side = w_signed(w_set(1), centred(seed, MOTE_FOR_SHAPE_B));
        return (spot){
            {w_mul(side, sample_range(shape->radius, seed, MOTE_FOR_SHAPE_A)), height, w_zero()},
            {side, w_zero(), w_zero()}};
    }
    const spot flat = on_circle(shape, seed, rank); // anticlockwise about +y is toward -z
    return (spot){{flat.point.x, height, w_times(flat.point.y, -1)},
                  {flat.outward.x, w_zero(), w_times(flat.outward.y, -1)}};
}

static inline spot in_box(const mote_shape *shape, wint seed, int axes) {
    wide3 unit = {centred(seed, MOTE_FOR_SHAPE_A), centred(seed, MOTE_FOR_SHAPE_B),
                  axes == 3 ? centred(seed, MOTE_FOR_SHAPE_C) : w_zero()};
    if (shape->surface) { // Choose a pair of faces by area, and go to the nearer of the two.
        float x = fabsf(shape->size.x * shape->scale.x);
        float y = fabsf(shape->size.y * shape->scale.y);
        float z = axes == 3 ? fabsf(shape->size.z * shape->scale.z) : 1;
        float sides = y * z + x * z;
        wide choice =
            w_times(sample_unit(seed, MOTE_FOR_SHAPE_FACE), sides + (axes == 3 ? x * y : 0));
        wide half = w_set(0.5F);
        wmask on_y = w_both(w_at_most(w_set(y * z), choice), w_less(choice, w_set(sides)));
        unit.x = w_select(w_less(choice, w_set(y * z)), w_signed(half, unit.x), unit.x);
        unit.y = w_select(on_y, w_signed(half, unit.y), unit.y);
        unit.z = w_select(w_at_most(w_set(sides), choice), w_signed(half, unit.z), unit.z);
    }
    wide3 point = w3_mul(unit, w3_set(shape->size));
    return (spot){point, point};
}

WIDE_INLINE wide3 point_number(const mote_shape *shape, wide number) {
    wint index = w_truncate(w_times(w_clamp(number, 0, (float)(shape->point_count - 1)), 3));
    const float *x = (const float *)shape->points;
    return (wide3){w_gather(x, index), w_gather(x + 1, index), w_gather(x + 2, index)};
}

// A binary search for the last of `count` parts that starts at or before `share`.
static inline wide part_at(const float *shares, int count, wide share) {
    wide part = w_zero();
    for (int left = count; left > 1; left -= left / 2) {
        int half = left / 2;
        wide middle = w_plus(part, (float)half);
        part = w_select(w_at_most(w_gather(shares, w_truncate(middle)), share), middle, part);
    }
    return part;
}

static inline spot on_lines(const mote_layer *layer, wint seed) {
    const mote_shape *shape = &layer->def.shape;
    wide line = part_at(layer->shares, shape->point_count - 1, sample_unit(seed, MOTE_FOR_SHAPE_A));
    wide3 start = point_number(shape, line);
    wide3 step = w3_sub(point_number(shape, w_plus(line, 1)), start);
    return (spot){w3_along(start, step, sample_unit(seed, MOTE_FOR_SHAPE_B)),
                  {w_times(step.y, -1), step.x, w_zero()}};
}

static inline spot sample_spot(const mote_layer *layer, wint seed, wide rank) {
    const mote_shape *shape = &layer->def.shape;
    switch (shape->kind) {
    case MOTE_SHAPE_LINE:
        return (spot){{w_times(centred(seed, MOTE_FOR_SHAPE_A), shape->size.x), w_zero(), w_zero()},
                      {w_zero(), w_set(1), w_zero()}};
    case MOTE_SHAPE_BOX:
        return in_box(shape, seed, layer->axes);
    case MOTE_SHAPE_CIRCLE:
        return on_circle(shape, seed, rank);
    case MOTE_SHAPE_SPHERE:
        return in_sphere(shape, seed);
    case MOTE_SHAPE_CONE:
        return in_cone(shape, seed, layer->axes);
    case MOTE_SHAPE_CYLINDER:
        return in_cylinder(shape, seed, rank, layer->axes);
    case MOTE_SHAPE_POINTS: {
        const wide any =
            w_whole(w_times(sample_unit(seed, MOTE_FOR_SHAPE_A), (float)shape->point_count));
        wide3 point = point_number(shape, shape->pick == MOTE_PICK_IN_TURN ? rank : any);
        return (spot){point, point};
    }
    case MOTE_SHAPE_PATH:
    case MOTE_SHAPE_LINES:
        return on_lines(layer, seed);
    default:
        return (spot){w3_zero(), w3_zero()};
    }
}

#endif
