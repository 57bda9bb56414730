// Seeded random numbers that are the same on every platform. C leaves the order of arguments and
// initialisers open, so roll at most once in an expression.
#ifndef TESTS_SUPPORT_DICE_H
#define TESTS_SUPPORT_DICE_H

#include "base/hash.h"

#include <mote/value.h>

typedef struct dice {
    uint32_t seed, rolls;
} dice;

static inline dice dice_seeded(uint32_t seed) {
    return (dice){mote_mix(seed), 0};
}

static inline uint32_t dice_bits(dice *d) {
    return mote_subseed(d->seed, d->rolls++);
}

// From min to max, both included.
static inline int dice_int(dice *d, int min, int max) {
    return min + (int)(dice_bits(d) % (uint32_t)(max - min + 1));
}

static inline bool dice_one_in(dice *d, int odds) {
    return dice_int(d, 1, odds) == 1;
}

static inline float dice_float(dice *d, float min, float max) {
    float value = min + (max - min) * mote_unit(dice_bits(d));
    return value < max ? value : max;
}

static inline mote_vec3 dice_vec3(dice *d, float min, float max) {
    mote_vec3 v;
    v.x = dice_float(d, min, max);
    v.y = dice_float(d, min, max);
    v.z = dice_float(d, min, max);
    return v;
}

static inline mote_color dice_color(dice *d) {
    mote_vec3 rgb = dice_vec3(d, 0, 1);
    return (mote_color){rgb.x, rgb.y, rgb.z, dice_float(d, 0, 1)};
}

// A range within min to max; one in three is a constant.
static inline mote_range dice_range(dice *d, float min, float max) {
    float low = dice_float(d, min, max);
    return (mote_range){low, dice_one_in(d, 3) ? low : dice_float(d, low, max)};
}

#endif
