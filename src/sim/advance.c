#include "sim/advance.h"

#include "sim/clock.h"
#include "sim/emission.h"
#include "sim/pool.h"

// ---- Stepped layers ----

// A chunk, and where its groups came from.
typedef struct sourced_chunk {
    mote_step_chunk work;
    mote_span spans[MOTE_CHUNK]; // of each owner
    int ends[MOTE_CHUNK];        // of each owner's groups in the chunk
    int offsets[MOTE_CHUNK];     // from a group's number in the chunk to that in its span
} sourced_chunk;

// Gathers groups into chunks. Each is advanced once the next is known, which it can then prefetch.
typedef struct stepper {
    const mote_world *world;
    const mote_layer_state *shared;
    sourced_chunk chunks[2];
    sourced_chunk *filling, *waiting;
} stepper;

static void stepper_open(stepper *steps, const mote_context *context,
                         const mote_layer_state *shared, bool lingering) {
    steps->world = context->world;
    steps->shared = shared;
    steps->filling = &steps->chunks[0];
    steps->waiting = &steps->chunks[1];
    for (int i = 0; i < 2; i++) {
        mote_step_chunk *work = &steps->chunks[i].work;
        work->chunk.layer = shared->layer;
        work->chunk.layout = &shared->layout;
        work->chunk.count = work->chunk.owner_count = 0;
        work->world = &context->world->surroundings;
        work->world_time = context->world_time;
        work->lingering = lingering;
        work->keeps_dead = shared->keeps_dead && !lingering;
    }
}

// Advances the chunk that is waiting, and has the one that was being filled wait.
static void stepper_rotate(stepper *steps) {
    sourced_chunk *due = steps->waiting;
    mote_chunk *chunk = &due->work.chunk;
    steps->waiting = steps->filling;
    steps->filling = due;
    if (chunk->count == 0) {
        return;
    }
    chunk->next = &steps->waiting->work.chunk;
    steps->world->kernels->advance(&due->work, NULL);
    for (int owner = 0, g = 0; owner < chunk->owner_count; owner++) {
        int deaths = 0;
        for (const int end = due->ends[owner]; g < end; g++) {
            deaths += due->work.deaths[g];
        }
        mote_span_note_deaths(due->spans[owner], deaths);
    }
    for (uint32_t left = due->work.eventful; left != 0; left &= left - 1) {
        int g = mote_lowest_bit(left);
        mote_span_flag_group(due->spans[chunk->owners[g]], g + due->offsets[chunk->owners[g]]);
    }
    chunk->count = chunk->owner_count = 0;
}

static void stepper_flush(stepper *steps) {
    stepper_rotate(steps);
    stepper_rotate(steps);
}

static void stepper_add(stepper *steps, const mote_pool_step *step, mote_span span) {
    const mote_layout *layout = &steps->shared->layout;
    if (mote_span_is_sparse(span)) {
        span = mote_span_compact(&steps->world->storage, layout, span);
    }
    for (int first = 0; first < span.group_count;) {
        sourced_chunk *to = steps->filling;
        mote_chunk *chunk = &to->work.chunk;
        const int owner = chunk->owner_count++;
        const int start = chunk->count;
        const int count = mote_min_int(span.group_count - first, MOTE_CHUNK - start);
        mote_describe_step(&to->work.steps[owner], step);
        to->spans[owner] = span;
        to->offsets[owner] = first - start;
        to->ends[owner] = chunk->count = start + count;
        const size_t bytes = (size_t)layout->size * sizeof(float);
        uintptr_t group = (uintptr_t)mote_span_group(span, layout, first);
        for (int g = start; g < start + count; g += MOTE_LISTED_AT_ONCE) {
            mote_list_groups(chunk->groups + g, group, bytes);
            memset(chunk->owners + g, owner, MOTE_LISTED_AT_ONCE);
            group += MOTE_LISTED_AT_ONCE * bytes;
        }
        first += count;
        if (chunk->count == MOTE_CHUNK) {
            stepper_rotate(steps);
        }
    }
}

static void stepper_add_list(stepper *steps, const mote_pool_step *step, const mote_list *list) {
    MOTE_EACH_SPAN (span, list) {
        stepper_add(steps, step, span);
    }
}

// ---- Layers in closed form ----

static void update_closed_span(const mote_world *world, const mote_layer_state *shared,
                               const mote_pool *pool, mote_span span) {
    float time = (float)pool->motion.time;
    if (mote_closed_form_is_stale(pool->motion)) {
        mote_span_update(world, shared, pool, span);
        time = 0;
    }
    if (mote_span_remove_dead(&world->storage, &shared->layout, span, time) > 0 &&
        mote_span_is_sparse(span)) {
        mote_span_compact(&world->storage, &shared->layout, span);
    }
}

// ---- Either kind ----

void mote_advance_spans(const mote_context *context, const mote_span_job *jobs, size_t count) {
    stepper steps;
    stepper_open(&steps, context, jobs->step.shared, jobs->lingering);
    for (const mote_span_job *job = jobs; job < jobs + count; job++) {
        if (job->step.shared->closed_form) {
            update_closed_span(context->world, job->step.shared, job->step.pool, job->span);
            continue;
        }
        if (job->step.shared != steps.shared || job->lingering != steps.filling->work.lingering) {
            stepper_flush(&steps);
            stepper_open(&steps, context, job->step.shared, job->lingering);
        }
        stepper_add(&steps, &job->step, job->span);
    }
    stepper_flush(&steps);
}

int mote_count_deaths(const mote_layer_state *shared, mote_pool *pool) {
    if (mote_closed_form_is_stale(pool->motion)) {
        pool->motion = MOTE_NO_MOTION;
    }
    pool->died = mote_list_count(&pool->living, &pool->next_death);
    int expired = shared->layout.samples > 0 ? mote_list_count(&pool->lingering, NULL) : 0;
    unsigned tasks = pool->died > 0 || expired > 0 ? MOTE_TO_SHRINK : 0;
    if (shared->keeps_dead) {
        MOTE_EACH_SPAN (span, &pool->living) {
            tasks |= mote_span_has_flags(span) ? MOTE_TO_REPORT : 0;
        }
    }
    pool->tasks = (uint8_t)(pool->tasks | tasks);
    return expired;
}

int mote_advance_pool(const mote_context *context, const mote_pool_step *step) {
    for (int lingering = 0; lingering < 2; lingering++) {
        MOTE_EACH_SPAN (span, lingering ? &step->pool->lingering : &step->pool->living) {
            mote_advance_spans(context, &(mote_span_job){*step, span, lingering}, 1);
        }
    }
    return mote_count_deaths(step->shared, step->pool);
}

// ---- A slice ----

// The emitters of a slice that take the step.
typedef struct members {
    int count;
    mote_instance *instances[MOTE_SLICE];
    uint64_t bits[MOTE_SLICE]; // each one's in the slice's sets
    uint64_t occupied;         // those that have any particle or trail
} members;

static void move_emitters(const mote_round *round, mote_slice_step *work, members *all) {
    const mote_world *world = round->context->world;
    const size_t pool_bytes =
        (size_t)work->slice.effect->compiled.def.layer_count * sizeof(mote_pool);
    all->count = 0;
    all->occupied = 0;
    for (int i = 0; i < work->slice.count; i++) {
        mote_instance *instance = mote_slice_emitter(&work->slice, i);
        mote_slice_prefetch(&work->slice, i, offsetof(mote_instance, target.rotation));
        if (!instance) {
            continue;
        }
        if (round->update_dt > 0) {
            mote_begin_update(world, instance, round->update_dt);
        }
        if (!round->is_alone &&
            (instance->steps_left == 0 || instance->dt == 0 || instance->flags & MOTE_STANDING)) {
            instance->steps_left = 0;
            mote_set_flags(instance, MOTE_STEPPED, false);
            continue;
        }
        for (const char *pool = (const char *)instance->pools;
             pool < (const char *)instance->pools + pool_bytes; pool += sizeof(mote_pool)) {
            mote_prefetch_all(pool, offsetof(mote_pool, lingering));
        }
        mote_take_step(instance);
        work->has_steps_left |= instance->steps_left > 0;
        all->instances[all->count] = instance;
        all->bits[all->count++] = 1ULL << i;
    }
    work->has_stepped = all->count > 0;
}

static void remember_positions(const mote_layer_state *shared, const mote_instance *instance,
                               mote_pool *pool) {
    pool->previous_origin =
        shared->layer->def.space == MOTE_SPACE_LOCAL ? instance->start : pool->origin;
    for (int lingering = 0; mote_has(&shared->layout, MOTE_PREVIOUS) && lingering < 2;
         lingering++) {
        MOTE_EACH_SPAN (span, lingering ? &pool->lingering : &pool->living) {
            for (int g = 0; g < span.group_count; g++) {
                mote_group_start(&shared->layout, mote_span_group(span, &shared->layout, g),
                                 MOTE_STREAM(MOTE_PREVIOUS), shared->layer);
            }
        }
    }
}

static void tick_trail(const mote_layer_state *shared, mote_pool *pool, float dt) {
    const int samples = shared->layout.samples;
    const double interval = mote_sample_interval(&shared->layer->def.trail);
    const double age = pool->sample_age + dt;
    const int64_t due = (int64_t)(age / interval);
    const double left = age - (double)due * interval;
    const int fresh = due < samples ? (int)due : samples;
    const int newest = pool->newest_sample + fresh;
    pool->sample_age = left > 0 ? left : 0;
    pool->fresh_samples = (uint8_t)fresh;
    pool->newest_sample = (uint8_t)(newest < samples ? newest : newest - samples);
}

// Has the pool follow its emitter, and plays its emission if that is idle.
static inline void prepare_pool(const mote_world *world, const mote_layer_state *shared,
                                const mote_instance *instance, mote_pool *pool) {
    if (world->interpolating && instance->last_update == instance->dt) {
        remember_positions(shared, instance, pool);
    }
    if (instance->flags & MOTE_TURNED) {
        mote_pool_turn(world, shared, pool, instance->start_stance,
                       mote_stance_of(&instance->transform));
    }
    mote_pool_follow(world, shared, pool, instance->transform.position);
    bool is_idle =
        instance->flags & MOTE_STOPPED || mote_emit_nothing(instance, pool, world->state.quality);
    pool->tasks = is_idle ? 0 : MOTE_TO_EMIT;
    if (!is_idle) {
        mote_prefetch(&pool->cycle_number);
        mote_list_prefetch_end(&pool->living);
    }
}

static bool is_left_for_jobs(const mote_round *round, mote_slice_step *work,
                             const mote_layer_state *shared, mote_pool *pool) {
    bool is_large =
        round->is_shared && (mote_list_is_large(&pool->living) ||
                             (shared->layout.samples > 0 && mote_list_is_large(&pool->lingering)));
    pool->tasks |= is_large ? MOTE_TO_SHARE : 0;
    work->has_large_pools |= is_large;
    return is_large;
}

static void advance_closed_layer(const mote_round *round, mote_slice_step *work, members *all,
                                 int layer) {
    const mote_world *world = round->context->world;
    const mote_layer_state *shared = &work->slice.effect->layers[layer];
    mote_closed_form by = shared->usual_motion;
    float by_dt = (float)by.time;
    uint8_t due[MOTE_SLICE] = {0};
    int due_count = 0;
    uint64_t unsettled = 0;
    for (int i = 0; i < all->count; i++) {
        const mote_instance *instance = all->instances[i];
        mote_pool *pool = &instance->pools[layer];
        prepare_pool(world, shared, instance, pool);
        unsettled |= pool->tasks ? all->bits[i] : 0;
        if (mote_list_is_empty(&pool->living)) {
            continue;
        }
        if (by_dt != instance->dt) {
            by_dt = instance->dt;
            by = mote_closed_form_of(by_dt, shared->layer->motion[MOTE_DRAG].from.min);
        }
        const mote_closed_form motion = mote_closed_form_join(pool->motion, by);
        pool->motion = motion;
        all->occupied |= all->bits[i];
        due[due_count] = (uint8_t)i;
        due_count += (float)motion.time >= pool->next_death || mote_closed_form_is_stale(motion);
    }
    for (int n = 0; n < due_count; n++) {
        mote_list_prefetch(&all->instances[due[n]]->pools[layer].living);
    }
    for (int n = 0; n < due_count; n++) {
        mote_pool *pool = &all->instances[due[n]]->pools[layer];
        if (!is_left_for_jobs(round, work, shared, pool)) {
            MOTE_EACH_SPAN (span, &pool->living) {
                update_closed_span(world, shared, pool, span);
            }
            mote_count_deaths(shared, pool);
        }
        unsettled |= pool->tasks ? all->bits[due[n]] : 0;
    }
    work->unsettled |= unsettled;
}

static void advance_stepped_layer(const mote_round *round, mote_slice_step *work, members *all,
                                  int layer) {
    const mote_layer_state *shared = &work->slice.effect->layers[layer];
    const bool has_trails = shared->layout.samples > 0;
    const bool is_path = mote_layer_is_path(shared->layer); // whose leader may need memory
    uint8_t due[MOTE_SLICE] = {0};
    int due_count = 0;
    for (int i = 0; i < all->count; i++) {
        const mote_instance *instance = all->instances[i];
        mote_pool *pool = &instance->pools[layer];
        prepare_pool(round->context->world, shared, instance, pool);
        if (has_trails) {
            tick_trail(shared, pool, instance->dt);
        }
        if (!is_path && !mote_pool_is_empty(shared, pool)) {
            all->occupied |= all->bits[i];
            mote_list_prefetch(&pool->living);
            pool->tasks |= shared->layer->features & MOTE_FOLLOWS ? MOTE_TO_FOLLOW : 0;
            due[due_count] = (uint8_t)i;
            due_count += !is_left_for_jobs(round, work, shared, pool);
        }
        work->unsettled |= pool->tasks || is_path ? all->bits[i] : 0;
    }
    for (int lingering = 0; lingering <= has_trails; lingering++) {
        stepper steps;
        stepper_open(&steps, round->context, shared, lingering);
        for (int n = 0; n < due_count; n++) {
            mote_pool_step step = mote_pool_step_of(all->instances[due[n]], layer);
            stepper_add_list(&steps, &step, lingering ? &step.pool->lingering : &step.pool->living);
        }
        stepper_flush(&steps);
    }
    for (int n = 0; n < due_count; n++) {
        mote_pool *pool = &all->instances[due[n]]->pools[layer];
        work->expired += mote_count_deaths(shared, pool);
        work->unsettled |= pool->tasks ? all->bits[due[n]] : 0;
    }
}

void mote_advance_slice(const mote_round *round, mote_slice_step *work) {
    const mote_effect *effect = work->slice.effect;
    members all;
    move_emitters(round, work, &all);
    for (int layer = 0; all.count > 0 && layer < effect->compiled.def.layer_count; layer++) {
        if (effect->layers[layer].closed_form) {
            advance_closed_layer(round, work, &all, layer);
        } else {
            advance_stepped_layer(round, work, &all, layer);
        }
    }
    for (int i = 0; i < all.count; i++) {
        work->unsettled |= all.bits[i] & ~all.occupied;
    }
}
