#include "sim/path.h"

#include "sim/emission.h"
#include "sim/pool.h"

static mote_vec3 point_of(const mote_pool *pool, const mote_transform *transform) {
    mote_pose pose = mote_pose_of(transform, pool->layer->axes);
    return mote_add(mote_subtract(pose.position, pool->state.origin),
                    mote_apply(&pose.basis, pool->layer->def.shape.offset));
}

// The particle that is being led, which is the newest. Its count is 0 if there is none.
static mote_span leader_of(const mote_pool *pool) {
    const mote_block *block = pool->living.last;
    if (!block || block->count == 0) {
        return (mote_span){0};
    }
    mote_span span = mote_block_span(block, &pool->layout);
    span = mote_slice(&span, block->count - 1, 1);
    return *mote_at(&span, MOTE_LIFE) > 0 ? span : (mote_span){0};
}

void mote_path_break(const mote_pool *pool) {
    mote_span leader = leader_of(pool);
    if (mote_pool_is_path(pool) && leader.count > 0) {
        *mote_at(&leader, MOTE_AGE) = *mote_at(&leader, MOTE_LIFE) = 0;
    }
}

static mote_span start(mote_world *world, mote_instance *instance, mote_pool *pool) {
    mote_block *block = mote_pool_require(world, pool, MOTE_STREAMS(MOTE_OWN_SIZE, 1))
                            ? mote_pool_open_block(world, pool, &pool->living, 1)
                            : NULL;
    if (!block) {
        return (mote_span){0};
    }
    mote_block_set_count(block, &pool->layout, block->count + 1);
    mote_span span = mote_block_span(block, &pool->layout);
    span = mote_slice(&span, block->count - 1, 1);
    uint32_t seed = mote_subseed(mote_family_of(instance, pool, MOTE_BY_HAND),
                                 pool->state.cycle.manual_births++);
    memcpy(mote_at(&span, MOTE_SEED), &seed, sizeof seed);
    mote_set_vector(&span, MOTE_POSITION, 0, point_of(pool, &instance->start));
    mote_span_derive(&span, MOTE_OWN_STREAMS | MOTE_STREAMS(MOTE_PREVIOUS, 3), pool->layer);
    mote_span_start_trails(&span);
    *mote_at(&span, MOTE_LIFE) = MOTE_MAX_LIFETIME;
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        if (mote_has(span.layout, MOTE_USER + i)) {
            *mote_at(&span, MOTE_USER + i) =
                mote_draw_range(pool->layer->def.user[i], seed, MOTE_FOR_USER + i);
        }
    }
    return span;
}

void mote_path_lead(mote_world *world, mote_instance *instance, mote_pool *pool) {
    if (!mote_is_in_cycle(instance, pool, instance->dt)) {
        mote_path_break(pool);
        return;
    }
    mote_span leader = leader_of(pool);
    leader = leader.count > 0 ? leader : start(world, instance, pool);
    if (leader.count == 0) {
        return;
    }
    mote_vec3 way = mote_subtract(point_of(pool, &instance->state.transform),
                                  mote_vector_of(&leader, MOTE_POSITION, 0));
    mote_set_vector(&leader, MOTE_VELOCITY, 0, mote_scale(way, 1 / mote_max(instance->dt, 1e-6F)));
    *mote_at(&leader, MOTE_AGE) = 0; // it never grows old, however long the emitter plays
    if (mote_has(leader.layout, MOTE_OWN_SIZE)) {
        *mote_at(&leader, MOTE_OWN_SIZE) =
            mote_pose_of(&instance->state.transform, pool->layer->axes).scale;
    }
}
