// What is stored of a particle, and where.
//
// Particles lie in groups of eight, all of one emitter. A group is a row of eight floats for each
// part of each stream that its layer uses, so that a row is loaded as one vector, and a small
// emitter takes a few neighbouring cache lines. A particle is named by the address of its lane in
// the first row.
#ifndef MOTE_SIM_STORAGE_STREAMS_H
#define MOTE_SIM_STORAGE_STREAMS_H

#include "effect/compiled.h"

#include <string.h>

// Snapshots hold these numbers: add to the end of either part. Points are measured from the pool's
// origin along the world's axes, in local space too.
typedef enum mote_stream {
    MOTE_AGE,  // it keeps growing after death
    MOTE_LIFE, // the lifetime, or MOTE_GONE
    MOTE_SEED, // a uint32_t
    MOTE_POSITION,
    MOTE_VELOCITY,
    MOTE_HEADING,    // at spawn, of unit length
    MOTE_BIRTHPLACE, // where the emitter was
    MOTE_TRAVEL,     // the velocity with guidance added
    MOTE_AIM,        // the direction of travel before it came to rest, of any length
    MOTE_PREVIOUS,   // the position before this update, for interpolation
    MOTE_CONTACT,    // where this step's impact was
    MOTE_NORMAL,     // of the surface there
    MOTE_AGE_BEFORE, // this step
    MOTE_IMPACT,     // seconds since this step's impact, or negative for none
    MOTE_OWN_SIZE,
    MOTE_OWN_ROTATION,
    MOTE_OWN_SPIN,
    MOTE_VARIANT,
    MOTE_TINT, // red, green, blue and alpha
    MOTE_USER,
    MOTE_CUT = MOTE_USER + MOTE_USER_FLOATS, // the seconds of life that a kill zone took
    MOTE_MIRROR, // in world space: the signs of the emitter's scale at spawn, a row for each axis
    // In world space: the emitter's rotation at spawn, as a quaternion. Zeros are no rotation.
    MOTE_ORIENTATION,
    MOTE_SPUN,       // the seconds that it has spun for, and how fast those last grew
    MOTE_GIVEN_LIFE, // the lifetime before it was sustained, negated once it has been let go
    MOTE_PULL,       // how far easing has taken it from where it would be
    MOTE_ARRIVED,    // 1 if it has died at its target, or else 0
    // A follower's parent: its seed, a uint32_t that is 0 for none, and its mote_anchor as last
    // seen.
    MOTE_PARENT,
    MOTE_PARENT_PLACE,
    MOTE_PARENT_X,
    MOTE_PARENT_Y,
    MOTE_PARENT_ANGLE,
    MOTE_PARENT_SCALE,
    MOTE_FROM_PARENT, // the follower's offset before that scale, which may be all but 0
    MOTE_NAMED_STREAMS,

    // The `from` and `span` of each look track. They follow from the seed, and are stored only once
    // the effect changes under living particles.
    MOTE_SAMPLED = 48,
    MOTE_STREAM_COUNT = MOTE_SAMPLED + MOTE_LOOK_TRACKS
} mote_stream;

// A set of streams. Each takes one bit, however many rows it has.
typedef uint64_t mote_streams;
#define MOTE_STREAM(stream) ((mote_streams)1 << (stream))
#define MOTE_STREAMS(first, count) ((MOTE_STREAM(count) - 1) << (first))

_Static_assert(MOTE_NAMED_STREAMS <= MOTE_SAMPLED, "the named streams have run into the sampled");
_Static_assert(MOTE_STREAM_COUNT <= 8 * sizeof(mote_streams), "a set cannot hold every stream");

// Those that a layer takes on when some particle first needs a value of its own.
#define MOTE_OPTIONAL_STREAMS                                                                      \
    (MOTE_STREAMS(MOTE_OWN_SIZE, MOTE_CUT + 1 - MOTE_OWN_SIZE) |                                   \
     MOTE_STREAMS(MOTE_SAMPLED, MOTE_LOOK_TRACKS) | MOTE_STREAM(MOTE_PREVIOUS) |                   \
     MOTE_STREAM(MOTE_MIRROR) | MOTE_STREAM(MOTE_ORIENTATION))

// The life of a lane that holds no particle: it never did, or the death has been dealt with. Its
// other values are finite, so kernels need no special case for it.
#define MOTE_GONE (-INFINITY)

enum { MOTE_LANES = 8 }; // particles in a group, and so floats in a row

// How a stream changes when the pool's axes or origin do.
typedef enum mote_stream_kind {
    MOTE_STREAM_NUMBERS,
    MOTE_STREAM_POINT,
    MOTE_STREAM_VECTOR,
    MOTE_STREAM_DIRECTION
} mote_stream_kind;

mote_stream_kind mote_kind_of(int stream);
int mote_rows_of(int stream, int axes);

// Which streams a layer's groups have, and where. Offsets and sizes count floats.
typedef struct mote_layout {
    mote_streams streams;
    int axes;
    int samples; // past positions kept for a trail
    int history; // the offset of those, which come last
    int size;    // of a group
    uint16_t offsets[MOTE_STREAM_COUNT];
} mote_layout;

// What `layer` needs, and those of MOTE_OPTIONAL_STREAMS that `extra` names.
mote_layout mote_layout_of(const mote_layer *layer, mote_streams extra);

static inline bool mote_layouts_match(const mote_layout *a, const mote_layout *b) {
    return a->streams == b->streams && a->axes == b->axes && a->samples == b->samples;
}

static inline bool mote_has(const mote_layout *layout, int stream) {
    return layout->streams >> stream & 1;
}

// The stream must be present. Its further rows follow, MOTE_LANES apart.
static inline float *mote_at(const mote_layout *layout, float *particle, int stream) {
    // Every layout starts with the same streams, so the compiler can work those offsets out.
    return particle + (stream <= MOTE_POSITION ? stream * MOTE_LANES : layout->offsets[stream]);
}

// The offset of a trail's sample, by its place in the ring.
static inline int mote_sample_offset(const mote_layout *layout, int place) {
    return layout->history + place * layout->axes * MOTE_LANES;
}

static inline mote_vec3 mote_vector_of(const mote_layout *layout, float *particle, int stream) {
    const float *x = mote_at(layout, particle, stream);
    const float *y = x + MOTE_LANES;
    return (mote_vec3){*x, *y, layout->axes == 3 ? y[MOTE_LANES] : 0};
}

static inline void mote_set_vector(const mote_layout *layout, float *particle, int stream,
                                   mote_vec3 v) {
    float *part = mote_at(layout, particle, stream);
    for (int axis = 0; axis < layout->axes; axis++, part += MOTE_LANES) {
        *part = mote_part(v, axis);
    }
}

static inline uint32_t mote_seed_of(const mote_layout *layout, float *particle) {
    uint32_t seed = 0;
    memcpy(&seed, mote_at(layout, particle, MOTE_SEED), sizeof seed);
    return seed;
}

static inline bool mote_is_gone(const mote_layout *layout, float *particle) {
    return *mote_at(layout, particle, MOTE_LIFE) == MOTE_GONE;
}

// The stream with all of a particle's movement.
static inline int mote_travel_stream(const mote_layout *layout) {
    return mote_has(layout, MOTE_TRAVEL) ? MOTE_TRAVEL : MOTE_VELOCITY;
}

// Makes every lane of a group empty.
void mote_group_clear(const mote_layout *layout, float *group);

// Gives those of `streams` that the layout has their starting values, from the group's positions,
// velocities, ages and seeds. Look tracks are sampled from `layer`.
void mote_group_start(const mote_layout *layout, float *group, mote_streams streams,
                      const mote_layer *layer);

// Makes each particle's trail a point.
void mote_group_start_trails(const mote_layout *layout, float *group);

// Copies a group to another layout. What is new starts as the two functions above give it.
void mote_group_convert(const mote_layout *to_layout, float *to, const mote_layout *from_layout,
                        float *from, const mote_layer *layer);

#endif
