// Conditions that the rows of several records share.
#ifndef MOTE_EFFECT_TABLE_CONDITIONS_H
#define MOTE_EFFECT_TABLE_CONDITIONS_H

#include "effect/fields.h"

extern const mote_condition mote_needs_3d;
extern const mote_condition mote_needs_colliders;

// A 2D layer ignores a vector's z, and a rotation's x and y.
#define Z_IN_3D .part_needs = {NULL, NULL, &mote_needs_3d}
#define XY_IN_3D .part_needs = {&mote_needs_3d, &mote_needs_3d}

static inline bool mote_range_is(mote_range range, float number) {
    return range.min == number && range.max == number;
}

// Whether a value is `number` for every particle at all times. It errs toward false.
bool mote_value_is(const mote_value *value, float number);

// Whether anything reads the heading at birth, apart from the launch speed.
bool mote_follows_heading(const mote_layer_def *layer);

// Whether any of a layer's sub-emitters spawns in a layer that follows its rotation.
bool mote_turns_followers(const mote_effect_def *effect, const mote_layer_def *layer);

#endif
