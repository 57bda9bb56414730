#include "sim/pool.h"

void mote_pool_init(mote_pool *pool, const mote_layer *layer, const mote_transform *transform) {
    *pool = (mote_pool){
        .motion = MOTE_NO_MOTION,
        .rate_credit = MOTE_FIRST_CREDIT,
        .origin = transform->position,
        .scale = mote_largest_scale(transform->scale, layer->axes),
        .previous_origin = transform->position,
        .distance_credit = MOTE_FIRST_CREDIT,
    };
}

void mote_pool_clear(mote_world *world, mote_effect *effect, const mote_layer *layer,
                     mote_pool *pool) {
    if (!mote_list_is_empty(&pool->living)) {
        mote_count_live(world, effect, -mote_pool_live(layer, pool));
        mote_list_clear(&world->storage, &pool->living);
        pool->motion = MOTE_NO_MOTION;
    }
    if (layer->features & MOTE_USES_TRAIL) {
        world->lingering -= pool->lingering.living;
        mote_list_clear(&world->storage, &pool->lingering);
    }
}

void mote_span_update(const mote_world *world, const mote_layer_state *shared,
                      const mote_pool *pool, mote_span span) {
    world->kernels->apply_motion(&shared->layout, span.groups, span.group_count, &pool->motion,
                                 mote_pool_gravity(shared->layer, pool));
    mote_span_forget_deaths(span);
}

void mote_pool_update(const mote_world *world, const mote_layer_state *shared, mote_pool *pool) {
    if (pool->motion.time == 0) {
        return;
    }
    MOTE_EACH_SPAN (span, &pool->living) {
        mote_span_update(world, shared, pool, span);
    }
    pool->motion = MOTE_NO_MOTION;
    pool->next_death = 0;
}

// How each kind of vector changes when a pool's axes do.
typedef struct remap {
    mote_basis lengths, directions;
    mote_vec3 shift;
    mote_streams streams;
} remap;

static void remap_span(const mote_world *world, const mote_layout *layout, mote_span span,
                       const remap *map) {
    for (mote_streams left = layout->streams & map->streams; left != 0; left &= left - 1) {
        int stream = mote_lowest_bit(left);
        mote_stream_kind kind = mote_kind_of(stream);
        if (kind != MOTE_STREAM_NUMBERS) {
            world->kernels->transform(
                layout, span.groups, span.group_count, layout->offsets[stream], 1,
                kind == MOTE_STREAM_DIRECTION ? &map->directions : &map->lengths,
                kind == MOTE_STREAM_POINT ? map->shift : (mote_vec3){0, 0, 0});
        }
    }
    world->kernels->transform(layout, span.groups, span.group_count, layout->history,
                              layout->samples, &map->lengths, map->shift);
}

static void remap_pool(const mote_world *world, const mote_layer_state *shared, mote_pool *pool,
                       const remap *map) {
    mote_pool_update(world, shared, pool);
    MOTE_EACH_SPAN (span, &pool->living) {
        remap_span(world, &shared->layout, span, map);
    }
    MOTE_EACH_SPAN (span, &pool->lingering) {
        remap_span(world, &shared->layout, span, map);
    }
}

// An impact lasts only until its step ends.
#define LASTING_STREAMS (~(MOTE_STREAM(MOTE_CONTACT) | MOTE_STREAM(MOTE_NORMAL)))

void mote_pool_move_origin(const mote_world *world, const mote_layer_state *shared, mote_pool *pool,
                           mote_vec3 origin) {
    remap_pool(world, shared, pool,
               &(remap){MOTE_IDENTITY, MOTE_IDENTITY, mote_subtract(pool->origin, origin),
                        LASTING_STREAMS});
    pool->origin = pool->previous_origin = origin;
}

// Reverses the rotation and spin that the host gave to particles, which are in the world's terms.
static void reverse_own_turning(const mote_layout *layout, const mote_list *list) {
    for (int stream = MOTE_OWN_ROTATION; stream <= MOTE_OWN_SPIN; stream++) {
        if (!mote_has(layout, stream)) {
            continue;
        }
        MOTE_EACH_SPAN (span, list) {
            for (int slot = 0; slot < span.group_count * MOTE_LANES; slot++) {
                float *group = mote_span_group(span, layout, slot / MOTE_LANES);
                *mote_at(layout, group + slot % MOTE_LANES, stream) *= -1;
            }
        }
    }
}

static float handedness_of(mote_stance stance, int axes) {
    const mote_vec3 signs = mote_mirror_of(stance.scale, axes);
    return signs.x * signs.y * signs.z;
}

void mote_pool_turn(const mote_world *world, const mote_layer_state *shared, mote_pool *pool,
                    mote_stance from, mote_stance to) {
    const int axes = shared->layout.axes;
    const float scale = mote_largest_scale(to.scale, axes);
    if (shared->layer->def.space == MOTE_SPACE_LOCAL && !mote_pool_is_empty(shared, pool)) {
        mote_basis before = mote_stance_basis(from, shared->layer);
        mote_basis after = mote_stance_basis(to, shared->layer);
        mote_basis undo = mote_invert(&before);
        // Where they were stays as it is, so that interpolation shows the turn.
        remap map = {.lengths = mote_compose(&after, &undo),
                     .streams = LASTING_STREAMS & ~MOTE_STREAM(MOTE_PREVIOUS)};
        float shrink = pool->scale / scale;
        map.directions =
            (mote_basis){mote_scale(map.lengths.x, shrink), mote_scale(map.lengths.y, shrink),
                         mote_scale(map.lengths.z, shrink)};
        if (!mote_same(before.x, after.x) || !mote_same(before.y, after.y) ||
            !mote_same(before.z, after.z)) {
            remap_pool(world, shared, pool, &map);
        }
        if (handedness_of(from, axes) != handedness_of(to, axes) &&
            !mote_is_attached(shared->layer->form)) {
            reverse_own_turning(&shared->layout, &pool->living);
            reverse_own_turning(&shared->layout, &pool->lingering);
        }
    }
    if (scale != pool->scale) { // and so is gravity
        mote_pool_update(world, shared, pool);
        pool->scale = scale;
    }
}

void mote_pools_jump(const mote_world *world, mote_instance *instance, mote_stance from) {
    const mote_stance to = mote_stance_of(&instance->transform);
    for (int i = 0; i < mote_layer_count(instance); i++) {
        const mote_layer_state *shared = &instance->effect->layers[i];
        mote_pool *pool = &instance->pools[i];
        if (!mote_same_stance(from, to)) {
            mote_pool_turn(world, shared, pool, from, to);
        }
        mote_pool_follow(world, shared, pool, instance->transform.position);
        pool->previous_origin = pool->origin;
    }
}

void mote_pool_shrink(mote_world *world, const mote_layer_state *shared, mote_pool *pool) {
    mote_list_shrink(&world->storage, &shared->layout, &pool->living);
    if (shared->layout.samples > 0) {
        mote_list_shrink(&world->storage, &shared->layout, &pool->lingering);
    }
    if (mote_list_is_empty(&pool->living)) {
        pool->motion = MOTE_NO_MOTION;
    }
}
