#include "sim/step.h"

#include "sim/advance.h"
#include "sim/emission.h"
#include "sim/events.h"
#include "sim/followers.h"
#include "sim/instance.h"
#include "sim/layers.h"
#include "sim/path.h"
#include "sim/pool.h"
#include "sim/services.h"
#include "sim/spawn.h"

// ---- The second phase ----

static void handle_deaths(mote_context *context, const mote_pool_step *step) {
    mote_pool *pool = step->pool;
    if (pool->tasks & MOTE_TO_SHRINK && !mote_layer_is_path(step->shared->layer)) {
        mote_count_live(context->world, step->instance->effect, -pool->died);
    }
    if (pool->tasks & MOTE_TO_REPORT) {
        MOTE_EACH_SPAN (span, &pool->living) {
            for (int g = mote_span_has_flags(span) ? mote_span_take_flag(span, 0)
                                                   : span.group_count;
                 g < span.group_count; g = mote_span_take_flag(span, g + 1)) {
                mote_step_events(context, step, mote_span_group(span, &step->shared->layout, g));
            }
        }
    }
    if (pool->tasks & MOTE_TO_SHRINK) {
        mote_pool_shrink(context->world, step->shared, pool);
    }
}

static bool has_finished(const mote_instance *instance) {
    for (int i = 0; i < mote_layer_count(instance); i++) {
        if (!mote_pool_is_empty(&instance->effect->layers[i], &instance->pools[i])) {
            return false;
        }
    }
    for (int i = 0; i < mote_layer_count(instance); i++) {
        if (mote_is_emitting(instance, i)) {
            return false;
        }
    }
    return true;
}

static void finish(mote_context *context, mote_instance *instance) {
    instance->flags |= MOTE_FINISHED;
    if (instance->flags & MOTE_TURNING || instance->steps_left > 0 ||
        instance->flags & MOTE_BEHIND) {
        mote_stance before = mote_stance_of(&instance->transform);
        instance->transform = instance->target;
        mote_note_stance(instance);
        mote_pools_jump(context->world, instance, before);
    }
    instance->transform.position = instance->target.position;
    if (instance->flags & MOTE_RELEASED) {
        mote_instance_free_later(context->world, instance);
    }
    mote_queue_event(context, instance, MOTE_EVENT_FINISHED);
}

static void link_to_relatives(mote_context *context, const mote_pool_step *step) {
    const unsigned features = step->shared->layer->features;
    const bool is_carried = step->pool->tasks & MOTE_TO_FOLLOW;
    if (features & MOTE_FOLLOWS &&
        (is_carried || context->queued_children[mote_layer_number(step)] > 0)) {
        mote_index_anchors(context);
    }
    if (is_carried) {
        mote_carry_pool(context, step);
    }
    if (features & MOTE_HAS_FOLLOWERS) {
        mote_anchor_pool(context, step);
    }
}

static void settle(mote_context *context, mote_instance *instance) {
    const mote_compiled *compiled = &instance->effect->compiled;
    for (int i = 0; i < compiled->def.layer_count; i++) {
        const int layer = compiled->parents_first[i];
        const mote_pool_step step = mote_pool_step_of(instance, layer);
        if (mote_layer_is_path(step.shared->layer)) {
            mote_path_lead(context, &step);
            context->expired += mote_advance_pool(context, &step);
        }
        if (step.shared->layer->features & (MOTE_FOLLOWS | MOTE_HAS_FOLLOWERS)) {
            link_to_relatives(context, &step);
        }
        handle_deaths(context, &step);
        if (step.pool->tasks & MOTE_TO_EMIT || context->queued_children[layer] > 0) {
            mote_spawner spawner;
            mote_spawner_open(&spawner, context, &step);
            if (step.pool->tasks & MOTE_TO_EMIT) {
                mote_emit(&spawner);
            }
            mote_spawner_add_children(&spawner);
            mote_spawner_close(&spawner);
        }
    }
    context->world->children.count = 0;
    mote_forget_anchors(context->world);
    if (!context->quiet && has_finished(instance)) {
        finish(context, instance);
    }
}

static void settle_slice(mote_context *context, const mote_slice_step *work,
                         mote_step_result *result) {
    for (uint64_t left = work->unsettled; left != 0; left &= left - 1) {
        mote_prefetch_all(&mote_slice_emitter(&work->slice, mote_lowest_bit(left))->start_stance,
                          sizeof(mote_instance) - offsetof(mote_instance, start_stance));
    }
    for (uint64_t left = work->unsettled; left != 0; left &= left - 1) {
        settle(context, mote_slice_emitter(&work->slice, mote_lowest_bit(left)));
    }
    context->expired += work->expired;
    result->has_stepped |= work->has_stepped;
    result->has_steps_left |= work->has_steps_left;
}

static void end_step(mote_context *context) {
    context->world->live -= context->lost;
    context->world->lingering -= context->expired;
    context->lost = context->expired = 0;
}

// ---- On several threads ----

static void advance_slices(void *argument, size_t first, size_t end) {
    const mote_round *round = argument;
    mote_slice_step *slices = round->context->world->slices.items;
    for (size_t i = first; i < end; i++) {
        mote_slice_step work = slices[i]; // a copy, as its neighbours are other threads'
        mote_advance_slice(round, &work);
        slices[i] = work;
    }
}

static void advance_jobs(void *argument, size_t first, size_t end) {
    const mote_context *context = argument;
    mote_advance_spans(context, (const mote_span_job *)context->world->jobs.items + first,
                       end - first);
}

static void queue_spans(mote_context *context, const mote_pool_step *step) {
    mote_world *world = context->world;
    for (int lingering = 0; lingering < 2; lingering++) {
        MOTE_EACH_SPAN (span, lingering ? &step->pool->lingering : &step->pool->living) {
            mote_span_job job = {*step, span, lingering};
            mote_span_job *queued =
                mote_array_push(&world->jobs, &world->def.allocator, sizeof job);
            if (queued) {
                *queued = job;
            } else {
                mote_advance_spans(context, &job, 1);
            }
        }
    }
}

static void count_deaths(mote_context *context, const mote_pool_step *step) {
    context->expired += mote_count_deaths(step->shared, step->pool);
}

static void for_large_pools(mote_context *context, const mote_slice_step *slices, size_t count,
                            void (*visit)(mote_context *context, const mote_pool_step *step)) {
    for (const mote_slice_step *work = slices; work < slices + count; work++) {
        for (uint64_t left = work->has_large_pools ? work->unsettled : 0; left; left &= left - 1) {
            mote_instance *instance = mote_slice_emitter(&work->slice, mote_lowest_bit(left));
            for (int layer = 0; layer < mote_layer_count(instance); layer++) {
                const mote_pool_step step = mote_pool_step_of(instance, layer);
                if (step.pool->tasks & MOTE_TO_SHARE) {
                    visit(context, &step);
                }
            }
        }
    }
}

// The rest of the step for slices that have advanced.
static void complete(mote_context *context, const mote_round *round, const mote_slice_step *slices,
                     size_t count, mote_step_result *result) {
    mote_world *world = context->world;
    if (round->is_shared) {
        world->jobs.count = 0;
        for_large_pools(context, slices, count, queue_spans);
        mote_world_share_out(world, world->jobs.count, advance_jobs, context);
        for_large_pools(context, slices, count, count_deaths);
    }
    for (size_t i = 0; i < count; i++) {
        settle_slice(context, &slices[i], result);
    }
    mote_spawn_queued(context, round->is_shared);
}

static bool list_slices(mote_world *world) {
    world->slices.count = 0;
    MOTE_EACH_EFFECT (effect, world) {
        const int length = mote_slice_length(effect);
        for (size_t first = 0; first < effect->emitters.count; first += (size_t)length) {
            mote_slice_step *work =
                mote_array_push(&world->slices, &world->def.allocator, sizeof *work);
            if (!work) {
                return false;
            }
            *work = (mote_slice_step){.slice = mote_slice_at(effect, first, length)};
        }
    }
    return true;
}

// ---- Whole steps ----

// On one thread, each slice takes all three phases while it is in the cache.
static void step_slice(mote_context *context, const mote_round *round, mote_slice slice,
                       mote_step_result *result) {
    mote_slice_step work = {.slice = slice};
    mote_advance_slice(round, &work);
    complete(context, round, &work, 1, result);
}

mote_step_result mote_step_world(mote_context *context, float update_dt) {
    mote_world *world = context->world;
    mote_step_result result = {false, false};
    mote_round round = {context, update_dt, false,
                        world->def.threads > 1 &&
                            world->live + world->emitter_count >= MOTE_WORTH_SHARING &&
                            list_slices(world)};
    MOTE_EACH_EFFECT (effect, world) {
        if (effect->emitter_count > 0) {
            mote_layers_prepare(context, effect);
        }
        const int length = round.is_shared ? 0 : mote_slice_length(effect);
        for (size_t first = 0; length > 0 && first < effect->emitters.count;
             first += (size_t)length) {
            step_slice(context, &round, mote_slice_at(effect, first, length), &result);
        }
    }
    if (round.is_shared) {
        mote_world_share_out(world, world->slices.count, advance_slices, &round);
        complete(context, &round, world->slices.items, world->slices.count, &result);
    }
    end_step(context);
    return result;
}

void mote_step_alone(mote_context *context, mote_instance *instance, float dt) {
    int64_t live = 0;
    for (int i = 0; context->world->def.threads > 1 && i < mote_layer_count(instance); i++) {
        live += instance->pools[i].living.living;
    }
    const mote_round round = {context, 0, true, live >= MOTE_WORTH_SHARING};
    mote_step_result result = {false, false};
    instance->dt = context->usual_dt = dt;
    instance->steps_left = 0;
    instance->last_update = 0;
    mote_layers_prepare(context, instance->effect);
    step_slice(context, &round, (mote_slice){instance->effect, instance->place, 1}, &result);
    end_step(context);
}

void mote_spawn_between_steps(mote_context *context, mote_instance *instance, int layer, int count,
                              const mote_particle_def *by_hand) {
    // A pool of up to this many is brought up to date first, so that new particles read back
    // exactly.
    enum { MOST_UPDATED = 4096 };
    const mote_compiled *compiled = &instance->effect->compiled;
    mote_set_flags(instance, MOTE_FINISHED, false);
    mote_note_if_behind(context->world, instance);
    mote_layers_prepare(context, instance->effect);
    for (int i = 0; i < compiled->def.layer_count; i++) {
        mote_pool_follow(context->world, &instance->effect->layers[i], &instance->pools[i],
                         instance->transform.position);
    }
    for (int i = 0; i < compiled->def.layer_count; i++) {
        const int next = compiled->parents_first[i];
        if (next != layer && context->queued_children[next] == 0) {
            continue;
        }
        mote_pool_step step = mote_pool_step_of(instance, next);
        step.dt = 0;
        // Local particles will be carried to the target by the next update.
        if (step.shared->layer->def.space == MOTE_SPACE_WORLD) {
            step.transform = &instance->target;
        }
        if (step.pool->living.living <= MOST_UPDATED) {
            mote_pool_update(context->world, step.shared, step.pool);
        }
        if (step.shared->layer->features & MOTE_FOLLOWS) {
            mote_index_anchors(context); // of the new parents alone
        }
        mote_spawner spawner;
        mote_spawner_open(&spawner, context, &step);
        if (next == layer) {
            mote_spawn_batch batch = mote_plain_batch(mote_subseed(
                mote_family_of(instance, step.pool, MOTE_BY_HAND), step.pool->manual_spawns++));
            batch.count = count;
            batch.place = mote_subtract(step.transform->position, step.pool->origin);
            spawner.by_hand = by_hand;
            mote_spawner_add(&spawner, &batch);
        }
        mote_spawner_add_children(&spawner);
        mote_spawner_close(&spawner);
    }
    context->world->children.count = 0;
    mote_forget_anchors(context->world);
}
