// Ranges, curves and values in the form that is evaluated.
#ifndef MOTE_EFFECT_TRACK_H
#define MOTE_EFFECT_TRACK_H

#include "base/hash.h"
#include "base/memory.h"

#include <mote/value.h>

// What a random number is for. A sample is a hash of a seed and one of these, so changing one
// setting never reshuffles another. The order is part of what a seed means: add to the end.
typedef enum mote_purpose {
    MOTE_FOR_LIFETIME,
    MOTE_FOR_HEAD_START,
    MOTE_FOR_CHANCE,
    MOTE_FOR_SHAPE_A,
    MOTE_FOR_SHAPE_B,
    MOTE_FOR_SHAPE_C,
    MOTE_FOR_SHAPE_FACE,
    MOTE_FOR_SPREAD,
    MOTE_FOR_SPREAD_ROUND,
    MOTE_FOR_TURN,
    MOTE_FOR_SPEED,
    MOTE_FOR_SCALE_X,
    MOTE_FOR_SCALE_Y,
    MOTE_FOR_SCALE_Z,
    MOTE_FOR_JITTER_X,
    MOTE_FOR_JITTER_Y,
    MOTE_FOR_JITTER_Z,
    MOTE_FOR_ORBIT_ANGLE,
    MOTE_FOR_ORBIT_SPEED,
    MOTE_FOR_VARIANT,
    MOTE_FOR_FIRST_FRAME,
    MOTE_FOR_SHADER,
    MOTE_FOR_DELAY,
    MOTE_FOR_DURATION,
    MOTE_FOR_COUNT,
    MOTE_FOR_NOISE,
    MOTE_FOR_PALETTE,
    MOTE_FOR_TARGET_A,
    MOTE_FOR_TARGET_B,
    MOTE_FOR_TARGET_C,
    MOTE_FOR_USER = 64,      // one for each user float
    MOTE_FOR_EMISSION = 128, // two for each track, here and below
    MOTE_FOR_MOTION = 192,
    MOTE_FOR_LOOK = 256,
    MOTE_FOR_BEAM = 2032, // three for the end, and three for each point
    MOTE_FOR_INTENSITY = 2046,
    MOTE_FOR_FORM = 2048
} mote_purpose;

// The odd multiplier that sets a purpose's samples apart.
static inline uint32_t mote_key_for(int purpose) {
    return mote_subseed(0, (uint32_t)purpose) | 1;
}

// In [0, 1), as w_random gives it.
static inline float mote_random_unit(uint32_t seed, uint32_t key) {
    uint32_t bits = seed * key;
    return mote_unit((bits ^ bits >> 16) * MOTE_MIX_SECOND);
}

static inline float mote_sample_range(mote_range range, uint32_t seed, int purpose) {
    if (range.min == range.max) {
        return range.min;
    }
    return range.min + (range.max - range.min) * mote_random_unit(seed, mote_key_for(purpose));
}

// From `start` until the next piece, a curve is value + slope * (t - start).
typedef struct mote_piece {
    float start, value, slope;
} mote_piece;

// Eight pieces side by side, so that a vector can look its own up. Spare ones start at infinity.
typedef struct mote_piece_table {
    float starts[8], values[8], slopes[8];
} mote_piece_table;

// The first piece starts at 0. With none, the curve is t itself.
typedef struct mote_pieces {
    const mote_piece *pieces;
    const mote_piece_table *tables; // the same pieces
    int count;
} mote_pieces;

// One sampled end of a track: min + step * a whole number under 2^24, clamped if it is `limited`.
typedef struct mote_end {
    float min, step;
    uint32_t key;
    bool limited;
} mote_end;

// A mote_value.
typedef struct mote_track {
    mote_end from, to;
    mote_range limit;
    mote_change change;
    mote_pieces curve;
} mote_track;

// These allocate from `arena`, whose `failed` says whether they could.
mote_pieces mote_compile_curve(mote_curve curve, mote_arena *arena,
                               const mote_allocator *allocator);
// The pieces of `rest` such that the area under `curve` up to t is rest(t) + t * curve(t) / 2.
mote_pieces mote_compile_area(mote_pieces curve, mote_arena *arena,
                              const mote_allocator *allocator);
// Red, green, blue and alpha, whose pieces start together.
void mote_compile_gradient(mote_pieces channels[4], mote_gradient gradient, mote_arena *arena,
                           const mote_allocator *allocator);
// Samples for `purpose` and the one after it.
mote_track mote_compile_value(const mote_value *value, int purpose, mote_arena *arena,
                              const mote_allocator *allocator);

static inline bool mote_track_is_random(const mote_track *track) {
    return track->from.step != 0 || track->to.step != 0;
}

// If so, its value is from.min.
static inline bool mote_track_is_constant(const mote_track *track) {
    return track->change == MOTE_HOLD && track->from.step == 0;
}

static inline bool mote_track_is(const mote_track *track, float value) {
    return mote_track_is_constant(track) && track->from.min == value;
}

// Whether every seed samples the same ends from both.
bool mote_tracks_sample_alike(const mote_track *a, const mote_track *b);

// What a seed samples: the value where the curve is 0, and how much more it is where the curve
// is 1.
void mote_sample_ends(const mote_track *track, uint32_t seed, float *from, float *span);

// No seed and no time gives the track a greater magnitude than this.
double mote_track_bound(const mote_track *track);

float mote_curve_at(mote_pieces curve, float t);
float mote_track_at(const mote_track *track, uint32_t seed, float t);

#endif
