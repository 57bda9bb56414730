// Easings and smooth curves. Both become ordinary keys, so nothing that evaluates a curve knows of
// them. They use no libm transcendental, and so are the same on every machine.
#include "base/maths.h"

#include <mote/value.h>

#include <string.h>

// ---- Easings ----

static double cosine_of(double angle) {
    double sine = 0;
    double cosine = 0;
    mote_sin_cos(angle, &sine, &cosine);
    return cosine;
}

// 2 to the power of -x.
static double halved(double x) {
    return mote_decay(x * 0.6931471805599453);
}

// The height of a ball that is dropped from 1, and comes back at half of its speed three times.
static double ball_height(double t) {
    static const double peaks[] = {0, 6, 9, 10.5};
    const double elevenths = 11 * t;
    const int arc = (elevenths > 4) + (elevenths > 8) + (elevenths > 10);
    const double from_peak = (elevenths - peaks[arc]) / 4;
    return 1.0 / (1 << 2 * arc) - from_peak * from_peak;
}

static double eased_in(mote_easing easing, double t) {
    if (t <= 0 || t >= 1) {
        return t;
    }
    switch (easing) {
    case MOTE_EASING_SINE:
        return 1 - cosine_of(t * MOTE_PI / 2);
    case MOTE_EASING_QUAD:
        return t * t;
    case MOTE_EASING_CUBIC:
        return t * t * t;
    case MOTE_EASING_QUART:
        return t * t * t * t;
    case MOTE_EASING_QUINT:
        return t * t * t * t * t;
    case MOTE_EASING_EXPO:
        return (1024 * halved(10 * (1 - t)) - 1) / 1023;
    case MOTE_EASING_CIRC:
        return 1 - sqrt(1 - t * t);
    case MOTE_EASING_BACK:
        return t * t * (2.70158 * t - 1.70158);
    case MOTE_EASING_ELASTIC:
        return halved(10 * (1 - t)) * cosine_of((1 - t) / 0.3 * 2 * MOTE_PI);
    default:
        return ball_height(1 - t);
    }
}

mote_curve mote_eased(mote_ease ease, mote_easing easing, mote_key keys[MOTE_EASING_KEYS]) {
    if (!keys || (unsigned)ease > MOTE_EASE_IN_OUT || (unsigned)easing > MOTE_EASING_BOUNCE) {
        return (mote_curve){0};
    }
    // The larger is a multiple of 22, which puts a key on each bounce.
    const int pieces =
        easing < MOTE_EASING_EXPO || easing == MOTE_EASING_BACK ? 32 : MOTE_EASING_KEYS - 1;
    const double halves = ease == MOTE_EASE_IN_OUT ? 2 : 1;
    for (int i = 0; i <= pieces; i++) {
        const double t = (double)i / pieces;
        const bool is_in = ease == MOTE_EASE_IN || (ease == MOTE_EASE_IN_OUT && t < 0.5);
        const double share = eased_in(easing, (is_in ? t : 1 - t) * halves) / halves;
        keys[i] = (mote_key){(float)t, (float)(is_in ? share : 1 - share)};
    }
    return (mote_curve){keys, pieces + 1};
}

// ---- Smooth curves: Fritsch and Butland's monotone cubic ----

enum { MOST_SMOOTHED = MOTE_MAX_KEYS / 2, MOST_PIECES_BETWEEN = 8 };

// From key `i` to the next. A step has none.
static double slope_after(const mote_key *keys, int i) {
    const double width = (double)keys[i + 1].time - keys[i].time;
    return width > 0 ? ((double)keys[i + 1].value - keys[i].value) / width : 0;
}

static void find_tangents(const mote_key *keys, int count, double *tangents) {
    for (int i = 1; i < count - 1; i++) {
        const double before = slope_after(keys, i - 1);
        const double after = slope_after(keys, i);
        tangents[i] = before * after > 0 ? 2 * before * after / (before + after) : 0;
    }
    // Each end is a parabola.
    tangents[0] = 2 * slope_after(keys, 0) - tangents[1];
    tangents[count - 1] = 2 * slope_after(keys, count - 2) - tangents[count - 2];
}

static bool can_smooth(mote_curve curve) {
    bool valid = curve.keys && curve.count >= 3 && curve.count <= MOST_SMOOTHED;
    for (int i = 0; valid && i < curve.count; i++) {
        valid = mote_within(curve.keys[i].time, i > 0 ? curve.keys[i - 1].time : 0, 1) &&
                mote_within(curve.keys[i].value, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE);
    }
    return valid;
}

mote_curve mote_smoothed(mote_curve through, mote_key keys[MOTE_MAX_KEYS]) {
    if (!keys || !can_smooth(through)) {
        return through;
    }
    mote_key given[MOST_SMOOTHED]; // a copy, as they may be in `keys`
    double tangents[MOST_SMOOTHED];
    memcpy(given, through.keys, (size_t)through.count * sizeof *given);
    find_tangents(given, through.count, tangents);
    const int pieces = mote_min_int((MOTE_MAX_KEYS - 1) / (through.count - 1), MOST_PIECES_BETWEEN);
    int count = 0;
    for (int i = 0; i < through.count - 1; i++) {
        const double width = (double)given[i + 1].time - given[i].time;
        const double rise = (double)given[i + 1].value - given[i].value;
        keys[count++] = given[i];
        for (int piece = 1; piece < pieces; piece++) {
            const double s = (double)piece / pieces;
            const double bend = s * (1 - s) * (tangents[i] * (1 - s) - tangents[i + 1] * s);
            keys[count++] =
                (mote_key){(float)(given[i].time + width * s),
                           (float)(given[i].value + rise * s * s * (3 - 2 * s) + width * bend)};
        }
    }
    keys[count++] = given[through.count - 1];
    return (mote_curve){keys, count};
}
