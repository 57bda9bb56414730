// Looking after one emitter's particles of one layer: where and when they are measured from.
#ifndef MOTE_SIM_POOL_H
#define MOTE_SIM_POOL_H

#include "sim/pose.h"

// An origin this far from its emitter costs positions 12 of their 24 bits, and is moved up.
#define MOTE_STRAY_DISTANCE 4096.0F

// An empty pool at the start of its first cycle.
void mote_pool_init(mote_pool *pool, const mote_layer *layer, const mote_transform *transform);

// Removes every particle and trail.
void mote_pool_clear(mote_world *world, mote_effect *effect, const mote_layer *layer,
                     mote_pool *pool);

static inline bool mote_pool_is_empty(const mote_layer_state *shared, const mote_pool *pool) {
    return mote_list_is_empty(&pool->living) &&
           (shared->layout.samples == 0 || mote_list_is_empty(&pool->lingering));
}

static inline mote_vec3 mote_pool_gravity(const mote_layer *layer, const mote_pool *pool) {
    return mote_scale(layer->def.motion.gravity, pool->scale);
}

// Writes the closed form into a span's streams. The pool's own must be reset afterwards.
void mote_span_update(const mote_world *world, const mote_layer_state *shared,
                      const mote_pool *pool, mote_span span);

// Brings the stored particles up to date, so that their streams can be changed.
void mote_pool_update(const mote_world *world, const mote_layer_state *shared, mote_pool *pool);

// Measures the particles from another point, without moving them.
void mote_pool_move_origin(const mote_world *world, const mote_layer_state *shared, mote_pool *pool,
                           mote_vec3 origin);

// Turns and scales local particles as their emitter has, and notes its scale for all.
void mote_pool_turn(const mote_world *world, const mote_layer_state *shared, mote_pool *pool,
                    mote_stance from, mote_stance to);

// Takes local particles along with the emitter, and keeps the origin of others near it.
static inline void mote_pool_follow(const mote_world *world, const mote_layer_state *shared,
                                    mote_pool *pool, mote_vec3 position) {
    if (shared->layer->def.space == MOTE_SPACE_LOCAL) {
        pool->origin = position;
    } else if (mote_pool_is_empty(shared, pool)) {
        pool->origin = pool->previous_origin = position;
    } else {
        pool->origin.z = shared->layout.axes == 2 ? position.z : pool->origin.z;
        if (!mote_bounded(mote_subtract(pool->origin, position), MOTE_STRAY_DISTANCE)) {
            mote_pool_move_origin(world, shared, pool, position);
        }
    }
}

// Has every pool follow a jump of the emitter, which had the stance `from`.
void mote_pools_jump(const mote_world *world, mote_instance *instance, mote_stance from);

// Frees the memory of those that have died.
void mote_pool_shrink(mote_world *world, const mote_layer_state *shared, mote_pool *pool);

#endif
