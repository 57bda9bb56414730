// How particles are stored: a structure of arrays that holds only the streams a layer uses.
#ifndef MOTE_SIM_STREAMS_H
#define MOTE_SIM_STREAMS_H

#include "effect/compiled.h"

#include <string.h>

// A vector takes three places, of which a 2D layer uses two. Points are measured from the pool's
// origin along the world's axes, in local space too.
typedef enum mote_stream {
    MOTE_POSITION = 0,
    MOTE_VELOCITY = 3,
    MOTE_HEADING = 6,    // at birth, of unit length
    MOTE_BIRTHPLACE = 9, // where the emitter was
    MOTE_TRAVEL = 12,    // the velocity with guidance added
    MOTE_AIM = 15,       // the last direction of travel
    MOTE_PREVIOUS = 18,  // the position before this update, for drawing between steps
    MOTE_CONTACT = 21,   // where this step's impact was
    MOTE_NORMAL = 24,    // of the surface there
    MOTE_VECTORS_END = 27,

    MOTE_AGE = MOTE_VECTORS_END, // it keeps growing after death
    MOTE_LIFE,
    MOTE_SEED,       // a uint32_t
    MOTE_AGE_BEFORE, // this step
    MOTE_IMPACT,     // seconds since this step's impact, or negative for none

    // These are added when some particle first needs a value of its own.
    MOTE_OWN_SIZE,
    MOTE_OWN_ROTATION,
    MOTE_OWN_SPIN,
    MOTE_VARIANT,
    MOTE_TINT,
    MOTE_USER = MOTE_TINT + 4,
    MOTE_CUT = MOTE_USER + MOTE_USER_FLOATS, // the seconds of life that a kill zone took
    // The `from` and `span` of each look track. They are derived from the seed until the effect
    // changes under living particles.
    MOTE_DRAWN,
    MOTE_STREAM_COUNT = MOTE_DRAWN + 2 * MOTE_LOOK_TRACKS
} mote_stream;

// A set of `count` streams from `first`.
#define MOTE_STREAMS(first, count) (((1ULL << (count)) - 1) << (first))
#define MOTE_OWN_STREAMS MOTE_STREAMS(MOTE_OWN_SIZE, MOTE_STREAM_COUNT - MOTE_OWN_SIZE)

enum {
    MOTE_LANES = 8,   // the widest vector
    MOTE_CHUNK = 256, // particles worked on together, so that scratch arrays stay in the L1 cache
};

// Which streams there are, and in which rows of a block.
typedef struct mote_layout {
    uint64_t streams;
    int axes;
    int samples;     // past positions kept for a trail
    int history_row; // the first of samples * axes
    int row_count;
    uint8_t rows[MOTE_STREAM_COUNT];
} mote_layout;

// What `layer` needs, and those of MOTE_OWN_STREAMS and MOTE_PREVIOUS that `extra` names.
mote_layout mote_layout_of(const mote_layer *layer, uint64_t extra);

// Neighbouring particles. Kernels work in whole vectors, and so may touch up to MOTE_LANES - 1
// places past the end: a span ends on a multiple of that, or where its block's particles end.
typedef struct mote_span {
    float *data;
    size_t stride; // floats from one row to the next
    const mote_layout *layout;
    int count;
} mote_span;

static inline bool mote_has(const mote_layout *layout, int stream) {
    return layout->streams >> stream & 1;
}

static inline float *mote_row(const mote_span *span, int row) {
    return span->data + (size_t)row * span->stride;
}

// The stream must be present.
static inline float *mote_at(const mote_span *span, int stream) {
    return mote_row(span, span->layout->rows[stream]);
}

// The first row of a trail's sample, by its place in the ring.
static inline int mote_sample_row(const mote_layout *layout, int place) {
    return layout->history_row + place * layout->axes;
}

// Up to `most` particles from `first`.
static inline mote_span mote_slice(const mote_span *span, int first, int most) {
    return (mote_span){span->data + first, span->stride, span->layout,
                       mote_min_int(most, span->count - first)};
}

static inline mote_vec3 mote_vector_of(const mote_span *span, int stream, int index) {
    const float *x = mote_at(span, stream) + index;
    return (mote_vec3){x[0], x[span->stride], span->layout->axes == 3 ? x[2 * span->stride] : 0};
}

static inline void mote_set_vector(const mote_span *span, int stream, int index, mote_vec3 v) {
    for (int axis = 0; axis < span->layout->axes; axis++) {
        mote_at(span, stream + axis)[index] = mote_part(v, axis);
    }
}

static inline uint32_t mote_seed_of(const mote_span *span, int index) {
    uint32_t seed = 0;
    memcpy(&seed, mote_at(span, MOTE_SEED) + index, sizeof seed);
    return seed;
}

// The stream with all of a particle's movement.
static inline int mote_travel_stream(const mote_layout *layout) {
    return mote_has(layout, MOTE_TRAVEL) ? MOTE_TRAVEL : MOTE_VELOCITY;
}

// Copies all of `from` to the start of `to`, which has the same layout.
void mote_span_copy(const mote_span *to, const mote_span *from);

// Gives those of `streams` that the span has their starting values, from its positions, velocities,
// ages and seeds. Look tracks are drawn from `layer`.
void mote_span_derive(const mote_span *span, uint64_t streams, const mote_layer *layer);

// Makes each particle's trail a point.
void mote_span_start_trails(const mote_span *span);

#endif
