// How an effect says "random" (a range) and "over time" (a curve between two sampled values).
// Nothing here can fail: values are checked when the effect that holds them is created.
#ifndef MOTE_VALUE_H
#define MOTE_VALUE_H

#include "base.h"

#define MOTE_MAX_KEYS 128       // in one curve or gradient
#define MOTE_MAX_MAGNITUDE 1e9F // of any length, speed, acceleration or rate in an effect

// A random number, sampled uniformly from min to max. Equal ends make it a constant.
typedef struct mote_range {
    float min, max;
} mote_range;

typedef struct mote_key {
    float time; // 0 to 1
    float value;
} mote_key;

// Linear interpolation between keyframes in order of time, flat before the first and after the
// last. Two keys at one time make a step. With no keys it is the line from (0, 0) to (1, 1).
typedef struct mote_curve {
    const mote_key *keys;
    int count;
} mote_curve;

typedef struct mote_stop {
    float time; // 0 to 1
    mote_color color;
} mote_stop;

// A colour ramp, with linear interpolation between its stops. With no stops it is opaque white.
typedef struct mote_gradient {
    const mote_stop *stops;
    int count;
} mote_gradient;

typedef enum mote_change {
    MOTE_HOLD,      // from
    MOTE_CHANGE_TO, // from + (to - from) * curve(t)
    MOTE_CHANGE_BY  // from + to * curve(t)
} mote_change;

// A number that may be random and may change. `from` and `to` are sampled separately, once for each
// particle, and t is its normalised age, from 0 to 1. In mote_emission they are sampled once for
// each cycle, and t is the fraction of the cycle's duration.
typedef struct mote_value {
    mote_range from;
    mote_range to;
    mote_change change;
    mote_curve curve;
    mote_range limit; // each sample is clamped to this; the functions below set no limit
} mote_value;

// Always `value`.
MOTE_API mote_value mote_constant(float value);

// Sampled once from min to max, then held.
MOTE_API mote_value mote_random(float min, float max);

// Linear interpolation from `start` to `end`.
MOTE_API mote_value mote_ramp(float start, float end);

// The curve through `keys`, times one factor sampled from min to max. The keys are not copied until
// the effect is created.
MOTE_API mote_value mote_curved(float min, float max, const mote_key *keys, int count);

#define MOTE_EASING_KEYS 67 // the most that an easing takes

// Which end of a change is gentle.
typedef enum mote_ease { MOTE_EASE_IN, MOTE_EASE_OUT, MOTE_EASE_IN_OUT } mote_ease;

typedef enum mote_easing {
    MOTE_EASING_SINE,
    MOTE_EASING_QUAD,
    MOTE_EASING_CUBIC,
    MOTE_EASING_QUART,
    MOTE_EASING_QUINT,
    MOTE_EASING_EXPO,
    MOTE_EASING_CIRC,
    MOTE_EASING_BACK,    // overshoots by a tenth
    MOTE_EASING_ELASTIC, // overshoots, and rings
    MOTE_EASING_BOUNCE
} mote_easing;

// Each of these two writes a curve into `keys`, and returns it.

// An easing from (0, 0) to (1, 1). An unknown one is the straight line.
MOTE_API mote_curve mote_eased(mote_ease ease, mote_easing easing, mote_key keys[MOTE_EASING_KEYS]);

// A smooth curve through the keys of another, which never overshoots them. A curve of fewer than 3
// keys or more than 64, or one that is not valid, is returned as it is.
MOTE_API mote_curve mote_smoothed(mote_curve through, mote_key keys[MOTE_MAX_KEYS]);

#endif
