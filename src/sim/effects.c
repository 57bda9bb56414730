// The public calls on effects, and carrying living particles over when one changes.
#include "sim/emission.h"
#include "sim/instance.h"
#include "sim/pool.h"

static mote_result compile(mote_world *world, mote_compiled *compiled, const mote_effect_def *def,
                           mote_error *error) {
    mote_error failure;
    mote_float_mode mode = mote_float_mode_enter();
    mote_result result = mote_compile_effect(compiled, def, &world->materials, &failure);
    mote_float_mode_leave(mode);
    return result == MOTE_OK ? MOTE_OK : mote_world_report(world, &failure, error);
}

// Gives the caller the failure that the world has just recorded.
static mote_result pass_on(const mote_world *world, mote_error *error) {
    if (!world) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the world is NULL");
    }
    return mote_fail(error, world->error.code, "%s", world->error.message);
}

mote_effect *mote_effect_create(mote_world *world, const mote_effect_def *def, mote_error *error) {
    mote_compiled compiled;
    if (!world) {
        pass_on(world, error);
        return NULL;
    }
    if (compile(world, &compiled, def, error) != MOTE_OK) {
        return NULL;
    }
    const mote_allocator *allocator = &world->def.allocator;
    mote_effect *effect = mote_allocate(allocator, sizeof *effect);
    mote_effect **listed =
        effect ? mote_array_push(&world->effects, allocator, sizeof(mote_effect *)) : NULL;
    if (!listed) {
        mote_release(allocator, effect, sizeof *effect);
        mote_compiled_release(&compiled, &world->materials);
        mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for an effect");
        pass_on(world, error);
        return NULL;
    }
    *effect = (mote_effect){.serial = world->effects_made++, .compiled = compiled};
    return *listed = effect;
}

const mote_effect_def *mote_effect_get(const mote_effect *effect) {
    return effect ? &effect->compiled.def : NULL;
}

void mote_effect_destroy(mote_world *world, mote_effect *effect) {
    if (effect && mote_effect_is_usable(world, effect)) {
        effect->destroyed = true;
        world->needs_sweep = true;
        mote_world_sweep(world);
    }
}

// The streams that the living must keep, so that `layer` changes only what is live.
static uint64_t streams_to_keep(const mote_pool *pool, const mote_layer *layer) {
    uint64_t streams = mote_pool_is_empty(pool) ? 0 : pool->layout.streams;
    for (int i = 0; !mote_pool_is_empty(pool) && i < MOTE_LOOK_TRACKS; i++) {
        streams |= mote_tracks_draw_alike(&pool->layer->look[i], &layer->look[i])
                       ? 0
                       : MOTE_STREAMS(MOTE_DRAWN + 2 * i, 2);
    }
    return streams;
}

static bool shares_blocks(const mote_pool *a, const mote_pool *b) {
    return a->living.first == b->living.first && a->remains.first == b->remains.first;
}

// Makes `next` the pool that takes over from `pool`, which is left whole.
static bool succeed(mote_world *world, const mote_pool *pool, mote_pool *next) {
    const mote_layer *layer = next->layer;
    if (mote_pool_is_path(next) != mote_pool_is_path(pool)) {
        next->state.cycle = pool->state.cycle;
        return true; // particles cannot become a path, nor a path particles
    }
    mote_pool_state fresh = next->state;
    *next = *pool;
    next->layer = layer;
    next->layout = mote_layout_of(layer, streams_to_keep(pool, layer));
    if (layer->def.space != pool->layer->def.space || layer->axes != pool->layer->axes) {
        next->state.basis = fresh.basis;
        next->state.scale = fresh.scale;
    }
    if (next->layout.samples != pool->layout.samples) {
        next->state.trail = fresh.trail;
    }
    return (next->layout.streams == pool->layout.streams &&
            next->layout.samples == pool->layout.samples) ||
           mote_pool_copy(world, pool, next);
}

// Frees `pools`, and those of their blocks that `others` do not share.
static void discard(mote_world *world, mote_pool *pools, int size, const mote_pool *others,
                    int other_size) {
    for (int i = 0; i < size; i++) {
        if (i >= other_size || !shares_blocks(&pools[i], &others[i])) {
            mote_chain_clear(&pools[i].living, &world->store, &pools[i].layout);
            mote_chain_clear(&pools[i].remains, &world->store, &pools[i].layout);
        }
    }
    mote_store_give(&world->store, pools, (size_t)size * sizeof *pools);
}

static bool plan_pools(mote_world *world, mote_instance *instance, const mote_compiled *compiled) {
    int count = compiled->def.layer_count;
    mote_pool *pools = instance->planned_pools =
        mote_store_take(&world->store, (size_t)count * sizeof *pools);
    bool fits = pools != NULL;
    for (int i = 0; pools && i < count; i++) {
        mote_pool_init(&pools[i], &compiled->layers[i], &instance->state.transform);
        fits = fits &&
               (i >= mote_layer_count(instance) || succeed(world, &instance->pools[i], &pools[i]));
    }
    return fits;
}

static void adopt_pools(mote_world *world, mote_instance *instance, int count) {
    int had = mote_layer_count(instance);
    mote_pool *pools = instance->planned_pools;
    for (int i = 0; i < had; i++) {
        world->live -= instance->pools[i].live - (i < count ? pools[i].live : 0);
        if (i < count && pools[i].layer->def.space != instance->pools[i].layer->def.space) {
            mote_pool_move_origin(world, &pools[i], instance->state.transform.position);
        }
    }
    discard(world, instance->pools, had, pools, count);
    instance->pools = pools;
}

// All of the emitters change over, or none does.
static bool change_over(mote_world *world, mote_effect *effect, mote_compiled *compiled) {
    bool fits = true;
    for (mote_instance *instance = effect->first; fits && instance; instance = instance->next) {
        fits = plan_pools(world, instance, compiled);
    }
    for (mote_instance *instance = effect->first; instance && instance->planned_pools;
         instance = instance->next) {
        if (fits) {
            adopt_pools(world, instance, compiled->def.layer_count);
        } else {
            discard(world, instance->planned_pools, compiled->def.layer_count, instance->pools,
                    mote_layer_count(instance));
        }
        instance->planned_pools = NULL;
    }
    if (fits) {
        mote_compiled old = effect->compiled;
        effect->compiled = *compiled;
        *compiled = old;
    }
    return fits;
}

static void wake_if_emitting(mote_instance *instance) {
    for (int i = 0; i < mote_layer_count(instance); i++) {
        if (mote_is_emitting(instance, &instance->pools[i])) {
            instance->state.flags &= ~(uint32_t)MOTE_FINISHED;
        }
    }
}

mote_result mote_effect_update(mote_world *world, mote_effect *effect, const mote_effect_def *def,
                               mote_error *error) {
    if (!mote_effect_is_usable(world, effect)) {
        return pass_on(world, error);
    }
    if (world->visited) {
        mote_world_fail(world, MOTE_ERROR_BUSY, "an effect cannot be updated from on_update");
        return pass_on(world, error);
    }
    mote_compiled compiled;
    mote_result result = compile(world, &compiled, def, error);
    if (result != MOTE_OK) {
        return result;
    }
    mote_float_mode mode = mote_float_mode_enter();
    bool changed = change_over(world, effect, &compiled);
    for (mote_instance *instance = effect->first; changed && instance; instance = instance->next) {
        wake_if_emitting(instance);
    }
    mote_float_mode_leave(mode);
    mote_compiled_release(&compiled, &world->materials);
    if (!changed) {
        mote_world_fail(world, MOTE_ERROR_MEMORY,
                        "out of memory for the effect's living particles");
        return pass_on(world, error);
    }
    return MOTE_OK;
}

static bool stock_layer(mote_world *world, const mote_layer *layer, size_t emitters) {
    mote_layout layout = mote_layout_of(layer, 0);
    int most = layer->def.max_particles;
    // Blocks grow with the population, and half of each may stand empty before two are joined.
    size_t slack = layer->features & MOTE_USES_LINGER ? 4 : 2;
    int64_t population = layer->expected;
    for (int capacity = 0; capacity < mote_block_capacity(&layout, most);) {
        capacity = mote_block_capacity(&layout, population);
        while (population < most && mote_block_capacity(&layout, population) == capacity) {
            population += 1 + population / 16;
        }
        size_t blocks =
            slack * ((size_t)(population < most ? population : most) / (size_t)capacity + 1);
        if (!mote_store_stock(&world->store, mote_block_bytes(&layout, capacity),
                              blocks * emitters)) {
            return false;
        }
    }
    return true;
}

mote_result mote_world_reserve(mote_world *world, mote_effect *effect, int emitters) {
    if (!mote_effect_is_usable(world, effect)) {
        return pass_on(world, NULL);
    }
    const mote_compiled *compiled = &effect->compiled;
    double particles = 0;
    for (int i = 0; i < compiled->def.layer_count; i++) {
        particles += (double)emitters * mote_max_int(compiled->layers[i].def.max_particles, 1);
    }
    if (emitters < 0 || particles > (double)world->def.max_particles) {
        return mote_world_fail(
            world, emitters < 0 ? MOTE_ERROR_INVALID : MOTE_ERROR_LIMIT,
            "%d emitters would hold %g particles, but the world's max_particles allows 0 to %g",
            emitters, particles, (double)world->def.max_particles);
    }
    size_t count = (size_t)emitters;
    const mote_allocator *allocator = &world->def.allocator;
    bool fits = mote_array_reserve(&world->slots, allocator, world->slots.count + count,
                                   sizeof(mote_slot)) &&
                mote_array_reserve(&world->stepping, allocator, world->slots.count + count,
                                   sizeof(mote_instance *)) &&
                mote_store_stock(&world->store, sizeof(mote_instance), count) &&
                mote_store_stock(&world->store,
                                 (size_t)compiled->def.layer_count * sizeof(mote_pool), count);
    for (int i = 0; fits && i < compiled->def.layer_count; i++) {
        fits = stock_layer(world, &compiled->layers[i], count);
    }
    return fits ? MOTE_OK
                : mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for the reserve");
}
