#include "sim/step.h"

#include "sim/emission.h"
#include "sim/events.h"
#include "sim/path.h"
#include "sim/pool.h"

// A coasting block is compacted once one particle in this many is dead. Sooner rewrites the state
// more often, and later packs more gaps.
enum { DEAD_SHARE = 8 };

typedef struct job {
    const mote_instance *instance;
    const mote_pool *pool;
    mote_block *block;
    bool remains;
} job;

mote_step mote_step_of(const mote_world *world, const mote_instance *instance,
                       const mote_pool *pool, const mote_transform *transform) {
    mote_step step = {
        .layer = pool->layer,
        .world = &world->surroundings,
        .dt = instance->dt,
        .origin = pool->state.origin,
        .pose = mote_pose_of(transform, pool->layer->axes),
        .seed = instance->state.seed,
        .time = instance->state.time - (double)instance->dt / 2,
        .world_time = world->step_time,
        .trail = pool->state.trail,
        .remains = false,
    };
    step.pose.position = mote_subtract(step.pose.position, step.origin);
    step.trail.fresh = instance->dt > 0 ? step.trail.fresh : 0;
    return step;
}

// ---- Getting ready ----

static bool can_coast(const mote_world *world, const mote_layer *layer) {
    return !(layer->features & MOTE_NEEDS_STEPS) &&
           (world->surroundings.force_count == 0 || layer->def.motion.world_forces == 0) &&
           (world->surroundings.collider_count == 0 || !layer->def.motion.world_colliders);
}

static void set_course(mote_world *world, const mote_instance *instance, mote_pool *pool) {
    mote_pool_state *state = &pool->state;
    bool coasting = can_coast(world, pool->layer);
    mote_vec3 gravity =
        mote_scale(pool->layer->def.motion.gravity,
                   mote_largest_scale(&instance->state.transform, pool->layer->axes));
    float drag = pool->layer->motion[MOTE_DRAG].from.min;
    if (coasting != (state->coasting != 0) || drag != state->drag ||
        !mote_same(gravity, state->gravity)) {
        mote_pool_settle(world, pool);
        state->coasting = coasting;
        state->gravity = gravity;
        state->drag = drag;
    }
    if (coasting && (world->last_coast.time != instance->dt || world->last_drag != drag)) {
        world->last_coast = mote_coast_for(instance->dt, drag);
        world->last_drag = drag;
    }
    pool->step_coast = world->last_coast;
}

static bool any_kills(const mote_collider *colliders, int count) {
    for (int i = 0; i < count; i++) {
        if (colliders[i].kill) {
            return true;
        }
    }
    return false;
}

// Where the dead are looked at, one that was killed must not pass for one that grew old.
static void expect_kills(mote_world *world, mote_pool *pool) {
    const mote_motion *motion = &pool->layer->def.motion;
    const mote_surroundings *around = &world->surroundings;
    if (pool->layer->features & (MOTE_WATCHES_STEPS | MOTE_USES_LINGER) &&
        (any_kills(motion->colliders, motion->collider_count) ||
         (motion->world_colliders && any_kills(around->colliders, around->collider_count)))) {
        mote_pool_require(world, pool, MOTE_STREAMS(MOTE_CUT, 1));
    }
}

// A coasting pool needs no record of where it was: its past has a closed form too.
static void remember_positions(mote_world *world, const mote_instance *instance, mote_pool *pool,
                               bool new_update) {
    const uint64_t previous = MOTE_STREAMS(MOTE_PREVIOUS, 1);
    bool wanted = world->interpolating && !pool->state.coasting;
    if (wanted != mote_has(&pool->layout, MOTE_PREVIOUS)) {
        mote_pool_reshape(world, pool, pool->layout.streams ^ previous);
    }
    if (!new_update) {
        return;
    }
    pool->state.previous_origin =
        pool->layer->def.space == MOTE_SPACE_LOCAL ? instance->start.position : pool->state.origin;
    const mote_chain *chains[] = {&pool->living, &pool->remains};
    for (int i = 0; wanted && i < MOTE_COUNT_OF(chains); i++) {
        for (const mote_block *block = chains[i]->first; block; block = block->next) {
            mote_span span = mote_block_span(block, &pool->layout);
            mote_span_derive(&span, MOTE_STREAMS(MOTE_PREVIOUS, 3), pool->layer);
        }
    }
}

static void tick_trail(mote_pool *pool, float dt) {
    mote_trail_clock *clock = &pool->state.trail;
    double interval = mote_sample_interval(&pool->layer->def.trail);
    double due = floor((clock->age + dt) / interval);
    clock->age = fmax(clock->age + dt - due * interval, 0);
    clock->fresh = (int)fmin(due, pool->layout.samples);
    clock->newest = (clock->newest + clock->fresh) % pool->layout.samples;
}

static mote_transform part_way(const mote_transform *from, const mote_transform *to, float share) {
    mote_vec3 a = from->scale;
    mote_vec3 b = to->scale;
    bool mirrors = a.x * b.x < 0 || a.y * b.y < 0 || a.z * b.z < 0; // and would pass through zero
    return (mote_transform){mote_between(from->position, to->position, share),
                            mote_stand_alike(from, to)
                                ? to->rotation
                                : mote_quat_between(from->rotation, to->rotation, share),
                            mirrors ? b : mote_between(a, b, share)};
}

static void get_ready(mote_world *world, mote_instance *instance) {
    mote_instance_state *state = &instance->state;
    bool new_update = state->last_update == 0;
    instance->start = state->transform;
    if (instance->steps_left > 0) {
        state->transform = instance->steps_left == 1 ? state->target
                                                     : part_way(&instance->start, &state->target,
                                                                1 / (float)instance->steps_left);
        instance->steps_left--;
    }
    state->time += instance->dt;
    state->last_update += instance->dt;
    for (mote_pool *pool = instance->pools; pool < instance->pools + mote_layer_count(instance);
         pool++) {
        set_course(world, instance, pool);
        expect_kills(world, pool);
        if (world->interpolating) {
            remember_positions(world, instance, pool, new_update);
        }
        mote_pool_follow(world, pool, &state->transform);
        if (pool->layout.samples > 0) {
            tick_trail(pool, instance->dt);
        }
        if (mote_pool_is_path(pool)) {
            mote_path_lead(world, instance, pool);
        }
    }
}

// ---- Advancing ----

static void coast(const mote_world *world, const mote_pool *pool, mote_block *block) {
    block->coast = mote_coast_join(block->coast, pool->step_coast);
    if ((float)block->coast.time >= block->first_death) {
        world->kernels->count_living(block, &pool->layout);
        if (block->living > 0 && (block->count - block->living) * DEAD_SHARE > block->count) {
            mote_block_settle(world, pool, block);
        }
    }
}

static void advance(const mote_world *world, const job *work) {
    const mote_pool *pool = work->pool;
    if (pool->state.coasting) {
        coast(world, pool, work->block);
        return;
    }
    mote_step step = mote_step_of(world, work->instance, pool, &work->instance->state.transform);
    mote_span span = mote_block_span(work->block, &pool->layout);
    step.remains = work->remains;
    world->kernels->advance(&step, &span, NULL);
    if (work->remains || !mote_pool_is_watched(pool)) {
        mote_block_set_count(
            work->block, &pool->layout,
            world->kernels->compact(&span, work->remains ? pool->layer->def.trail.length : 0));
    }
}

static void advance_jobs(void *context, size_t first, size_t end) {
    const mote_world *world = context;
    for (size_t i = first; i < end; i++) {
        advance(world, (const job *)world->jobs.items + i);
    }
}

// Queues each block for the threads if `share`, and otherwise, or failing that, advances it now.
static void advance_blocks(mote_world *world, const mote_instance *instance, bool share) {
    for (const mote_pool *pool = instance->pools;
         pool < instance->pools + mote_layer_count(instance); pool++) {
        for (int remains = 0; remains < 2; remains++) {
            for (mote_block *block = remains ? pool->remains.first : pool->living.first; block;
                 block = block->next) {
                job work = {instance, pool, block, remains};
                job *queued =
                    share ? mote_array_push(&world->jobs, &world->def.allocator, sizeof work)
                          : NULL;
                if (queued) {
                    *queued = work;
                } else {
                    advance(world, &work);
                }
            }
        }
    }
}

// ---- Deaths and births ----

static void bury(mote_world *world, mote_instance *instance, mote_pool *pool) {
    for (mote_block *block = mote_pool_is_watched(pool) ? pool->living.first : NULL; block;
         block = block->next) {
        mote_witness witness = {world, instance, pool, block,
                                mote_block_span(block, &pool->layout)};
        mote_witness_step(&witness);
        mote_block_set_count(block, &pool->layout, world->kernels->compact(&witness.span, 0));
    }
    mote_pool_tidy(world, pool);
}

static bool has_finished(const mote_instance *instance) {
    for (const mote_pool *pool = instance->pools;
         pool < instance->pools + mote_layer_count(instance); pool++) {
        bool leads = mote_pool_is_path(pool) && pool->living.first;
        if (pool->live > 0 || leads || pool->remains.first || mote_is_emitting(instance, pool)) {
            return false;
        }
    }
    return true;
}

static void conclude(mote_world *world, mote_instance *instance) {
    const mote_compiled *compiled = &instance->effect->compiled;
    for (int i = 0; i < compiled->def.layer_count; i++) {
        mote_pool *pool = &instance->pools[compiled->parents_first[i]];
        bury(world, instance, pool);
        mote_nursery nursery = mote_nursery_open(world, instance, pool, &instance->state.transform);
        mote_emit(&nursery);
        mote_claim_children(&nursery);
        mote_nursery_flush(&nursery);
    }
    world->children.count = 0;
    if (!world->quiet && has_finished(instance)) {
        instance->state.flags |= MOTE_FINISHED;
        instance->state.transform = instance->state.target;
        world->needs_sweep |= (instance->state.flags & MOTE_RELEASED) != 0;
        mote_queue_event(world, instance, MOTE_EVENT_FINISHED);
    }
}

// A small emitter that has left the cache takes longer to fetch than to step. Its particles are at
// the end of a chain of pointers, so each link is asked for a little after the one before it.
static void look_ahead(mote_instance *const *upcoming, size_t count) {
    enum { TO_INSTANCE = 8, TO_POOLS = 6, TO_BLOCKS = 4, TO_STREAMS = 2 };
    if (count <= TO_INSTANCE) {
        return;
    }
    mote_prefetch_all(upcoming[TO_INSTANCE], offsetof(mote_instance, previous));
    mote_prefetch_all(upcoming[TO_POOLS]->pools,
                      (size_t)mote_layer_count(upcoming[TO_POOLS]) * sizeof(mote_pool));
    for (int i = 0; i < mote_layer_count(upcoming[TO_BLOCKS]); i++) {
        mote_prefetch(upcoming[TO_BLOCKS]->pools[i].living.first);
    }
    for (int i = 0; i < mote_layer_count(upcoming[TO_STREAMS]); i++) {
        const mote_pool *pool = &upcoming[TO_STREAMS]->pools[i];
        if (pool->living.first) {
            mote_block_prefetch(pool->living.first, &pool->layout);
        }
    }
}

void mote_step_instances(mote_world *world, mote_instance *const *instances, size_t count) {
    bool share = world->def.threads > 1 && world->live >= MOTE_WORTH_SHARING;
    world->jobs.count = 0;
    for (size_t i = 0; i < count; i++) {
        look_ahead(instances + i, count - i);
        get_ready(world, instances[i]);
        advance_blocks(world, instances[i], share);
        if (!share) {
            conclude(world, instances[i]); // while it is still in the cache
        }
    }
    if (share) {
        mote_world_share_out(world, world->jobs.count, advance_jobs, world);
        for (size_t i = 0; i < count; i++) {
            look_ahead(instances + i, count - i);
            conclude(world, instances[i]);
        }
    }
}

void mote_bear_now(mote_world *world, mote_instance *instance, mote_pool *pool, int count,
                   const mote_particle_def *by_hand) {
    const mote_compiled *compiled = &instance->effect->compiled;
    float dt = instance->dt;
    instance->dt = 0;
    instance->state.flags &= ~(uint32_t)MOTE_FINISHED;
    for (int i = 0; i < compiled->def.layer_count; i++) {
        expect_kills(world, &instance->pools[i]);
        mote_pool_follow(world, &instance->pools[i], &instance->state.transform);
    }
    for (int i = 0; i < compiled->def.layer_count; i++) {
        mote_pool *next = &instance->pools[compiled->parents_first[i]];
        // Local particles will be carried to the target by the next update.
        bool local = next->layer->def.space == MOTE_SPACE_LOCAL;
        mote_nursery nursery = mote_nursery_open(
            world, instance, next, local ? &instance->state.transform : &instance->state.target);
        if (next == pool) {
            mote_brood brood = mote_plain_brood(mote_subseed(
                mote_family_of(instance, pool, MOTE_BY_HAND), pool->state.cycle.manual_births++));
            brood.count = count;
            brood.place = mote_subtract(nursery.transform->position, pool->state.origin);
            nursery.by_hand = by_hand;
            mote_nursery_add(&nursery, &brood);
        }
        mote_claim_children(&nursery);
        mote_nursery_flush(&nursery);
    }
    world->children.count = 0;
    instance->dt = dt;
}
