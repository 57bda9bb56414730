// Looking after one layer's particles: where they are measured from, and how they lie in memory.
#ifndef MOTE_SIM_POOL_H
#define MOTE_SIM_POOL_H

#include "sim/state.h"

static inline float mote_largest_scale(const mote_transform *transform, int axes) {
    mote_vec3 scale = transform->scale;
    return mote_max(mote_max(fabsf(scale.x), fabsf(scale.y)), axes == 3 ? fabsf(scale.z) : 0);
}

// Whether two transforms differ only in position.
static inline bool mote_stand_alike(const mote_transform *a, const mote_transform *b) {
    mote_quat p = a->rotation;
    mote_quat q = b->rotation;
    return p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w && mote_same(a->scale, b->scale);
}

mote_pose mote_pose_of(const mote_transform *transform, int axes);

// An empty pool at the start of its first cycle.
void mote_pool_init(mote_pool *pool, const mote_layer *layer, const mote_transform *transform);

// Removes every particle and trail.
void mote_pool_clear(mote_world *world, mote_pool *pool);

// Takes local particles along with the emitter, and keeps the origin of others near it.
void mote_pool_follow(mote_world *world, mote_pool *pool, const mote_transform *transform);

// Measures the particles from another point, without moving them.
void mote_pool_move_origin(mote_world *world, mote_pool *pool, mote_vec3 origin);

// Ends a block's coast, so that its streams can be changed, and removes its dead.
void mote_block_settle(const mote_world *world, const mote_pool *pool, mote_block *block);
void mote_pool_settle(const mote_world *world, const mote_pool *pool);

// Whether the trails of the dead can be seen. Those of particles that fade right out cannot,
// unless something may kill them first.
bool mote_remains_show(const mote_pool *pool);

static inline bool mote_pool_keeps_remains(const mote_pool *pool) {
    return pool->layer->features & MOTE_USES_LINGER && mote_remains_show(pool);
}

// Whether its particles are looked at after each step. If not, the step itself removes the dead.
static inline bool mote_pool_is_watched(const mote_pool *pool) {
    return pool->layer->features & MOTE_WATCHES_STEPS || mote_pool_keeps_remains(pool);
}

// Frees empty blocks, joins sparse ones, and counts the living.
void mote_pool_tidy(mote_world *world, mote_pool *pool);

// The last block of one of the pool's chains, settled and with room in it. `coming` is how many
// particles are about to be added. NULL if there is no memory.
mote_block *mote_pool_open_block(mote_world *world, mote_pool *pool, mote_chain *chain, int coming);

// Copies the particles into new chains of another layout. Streams that are new start as
// mote_span_derive gives them. On failure `copy`'s chains are left empty.
bool mote_pool_copy(mote_world *world, const mote_pool *pool, mote_pool *copy);

// Makes `extra` the streams that the pool has beyond its layer's. False if there is no memory.
bool mote_pool_reshape(mote_world *world, mote_pool *pool, uint64_t extra);

static inline bool mote_pool_require(mote_world *world, mote_pool *pool, uint64_t streams) {
    return (pool->layout.streams & streams) == streams ||
           mote_pool_reshape(world, pool, pool->layout.streams | streams);
}

#endif
