// Turning requests for particles into particles. Births are gathered, so that the kernels get full
// vectors however small the requests are.
#ifndef MOTE_SIM_NURSERY_H
#define MOTE_SIM_NURSERY_H

#include "sim/state.h"

// Births that share a cause. The seed of each comes from `family` and its number, and so does not
// depend on how time was cut into steps.
typedef struct mote_brood {
    int64_t count;
    uint32_t family, first_number;
    double age, age_step; // of the first when the step ends, and how much younger each next one is
    mote_vec3 place;      // of the source when the step ends, from the pool's origin
    mote_vec3 travel;     // the source's velocity: an older birth was made further back
    mote_vec3 velocity;   // inherited
    mote_vec3 tint;
    // Of the lifetime, the shape's width and its height: when the step ends, and their change a
    // second.
    mote_vec3 scales, scale_rates;
} mote_brood;

// A family for each cause of births in a layer.
typedef enum mote_cause {
    MOTE_BY_CYCLE,
    MOTE_BY_RATE,
    MOTE_BY_DISTANCE,
    MOTE_BY_TOP_UP,
    MOTE_BY_HAND
} mote_cause;

typedef struct mote_nursery {
    mote_world *world;
    mote_instance *instance;
    mote_pool *pool;
    const mote_transform *transform;  // the emitter's when the step ends
    const mote_particle_def *by_hand; // replaces what the layer would draw; may be NULL
    int room;                         // for further births
    int waiting;                      // in the world's `births`
    int coming;                       // still to be added to those, of the present brood
} mote_nursery;

// A brood of no births that inherits and scales nothing.
static inline mote_brood mote_plain_brood(uint32_t family) {
    return (mote_brood){.family = family, .tint = {1, 1, 1}, .scales = {1, 1, 1}};
}

static inline uint32_t mote_family_of(const mote_instance *instance, const mote_pool *pool,
                                      mote_cause cause) {
    return mote_subseed(mote_mix(instance->state.seed),
                        (uint32_t)(pool - instance->pools) << 8 | cause);
}

// A burst's `drawn` size times `factor`, which does not round it away.
int64_t mote_burst_size(float drawn, float factor);

// One nursery is open at a time. The step is the instance's `dt`, which is 0 between updates.
mote_nursery mote_nursery_open(mote_world *world, mote_instance *instance, mote_pool *pool,
                               const mote_transform *transform);

// Those that find no room are dropped and counted.
void mote_nursery_add(mote_nursery *nursery, const mote_brood *brood);

// Bears all that are waiting. Call it last.
void mote_nursery_flush(mote_nursery *nursery);

void mote_count_dropped(mote_world *world, mote_instance *instance, int64_t count);

#endif
