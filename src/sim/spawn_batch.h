// Asking for spawns: the seeds and sizes of batches, and counting those that find no room.
#ifndef MOTE_SIM_SPAWN_BATCH_H
#define MOTE_SIM_SPAWN_BATCH_H

#include "sim/state.h"

// A family of seeds for each cause of spawns in a layer.
typedef enum mote_cause {
    MOTE_BY_CYCLE,
    MOTE_BY_RATE,
    MOTE_BY_DISTANCE,
    MOTE_BY_TOP_UP,
    MOTE_BY_HAND
} mote_cause;

static inline uint32_t mote_family_of(const mote_instance *instance, const mote_pool *pool,
                                      mote_cause cause) {
    return mote_subseed(mote_mix(instance->seed), (uint32_t)(pool - instance->pools) << 8 | cause);
}

// A batch of no spawns that inherits and scales nothing.
static inline mote_spawn_batch mote_plain_batch(uint32_t family) {
    return (mote_spawn_batch){.family = family, .tint = {1, 1, 1}, .scales = {1, 1, 1}};
}

// A burst's `sampled` size times `factor`, which does not round it away. Neither is negative.
static inline int64_t mote_burst_size(float sampled, float factor) {
    int64_t whole = (int64_t)((double)sampled + 0.5);
    int64_t scaled = (int64_t)((double)whole * factor + 0.5);
    return whole > 0 && factor > 0 && scaled < 1 ? 1 : scaled;
}

// What a burst counts as when so many are dropped that they are not sampled one by one.
static inline int64_t mote_mean_burst_size(mote_range count, float factor) {
    return mote_burst_size((count.min + count.max) / 2, factor);
}

static inline void mote_count_dropped(mote_world *world, mote_instance *instance, uint64_t count) {
    instance->dropped += count;
    world->state.dropped += count;
}

#endif
