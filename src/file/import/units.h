// Helpers for converting other engines' units and ranges to mote's.
#ifndef MOTE_FILE_IMPORT_UNITS_H
#define MOTE_FILE_IMPORT_UNITS_H

#include <mote/effect.h>

#include <math.h>

#define MOTE_DEGREE 0.017453292519943295 // in radians

// The other runtimes emit in whole steps, and their editors run at this many a second.
#define MOTE_EDITOR_RATE 60.0

static inline double mote_clamped(double number, double low, double high) {
    return fmax(low, fmin(number, high));
}

// The ends may come in either order. Adding zero turns -0 into 0, which files then leave out.
static inline mote_range mote_between(double a, double b) {
    const double most = 1e30; // far past any setting's limit, but a float
    return (mote_range){(float)mote_clamped(fmin(a, b), -most, most) + 0.0F,
                        (float)mote_clamped(fmax(a, b), -most, most) + 0.0F};
}

static inline float mote_to_float(double number) {
    return mote_between(number, number).min;
}

static inline mote_range mote_range_times(mote_range range, double factor) {
    return mote_between(range.min * factor, range.max * factor);
}

static inline double mote_range_middle(mote_range range) {
    return ((double)range.min + range.max) / 2;
}

static inline mote_value mote_import_random(mote_range range) {
    return mote_random(range.min, range.max);
}

// The range with the mean and variance of a sample of `a` plus a sample of `b`. It is their exact
// sum when either is a constant.
static inline mote_range mote_range_sum(mote_range a, mote_range b) {
    double reach_a = ((double)a.max - a.min) / 2;
    double reach_b = ((double)b.max - b.min) / 2;
    double reach = sqrt(reach_a * reach_a + reach_b * reach_b);
    double middle = mote_range_middle(a) + mote_range_middle(b);
    return mote_between(middle - reach, middle + reach);
}

// The curve's value at `time`, by linear interpolation.
static inline double mote_curve_height(mote_curve curve, double time) {
    for (int i = 1; i < curve.count; i++) {
        mote_key before = curve.keys[i - 1];
        mote_key after = curve.keys[i];
        if (after.time > time && before.time <= time) {
            double share = (time - before.time) / (after.time - before.time);
            return before.value + ((double)after.value - before.value) * share;
        }
    }
    return curve.count > 0 ? curve.keys[time < curve.keys[0].time ? 0 : curve.count - 1].value : 1;
}

// Rounded up to a whole number of an editor's steps, and at least one.
static inline double mote_whole_steps(double seconds) {
    return fmax(1, ceil(seconds * MOTE_EDITOR_RATE - 1e-3)) / MOTE_EDITOR_RATE;
}

#endif
