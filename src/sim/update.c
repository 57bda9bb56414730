#include "sim/update.h"

#include "sim/instance.h"
#include "sim/step.h"

#define WARM_UP_STEP (1.0F / 60)

static float *row_or_null(const mote_span *span, int stream) {
    return mote_has(span->layout, stream) ? mote_at(span, stream) : NULL;
}

// Whatever the callback wrote, the state stays finite.
static void make_sound(const mote_span *span) {
    const uint64_t writable = MOTE_STREAMS(MOTE_POSITION, 6) | MOTE_STREAMS(MOTE_LIFE, 1) |
                              MOTE_STREAMS(MOTE_OWN_SIZE, 2) |
                              MOTE_STREAMS(MOTE_TINT, 4 + MOTE_USER_FLOATS);
    for (int stream = 0; stream < MOTE_DRAWN; stream++) {
        float *row = writable >> stream & 1 ? row_or_null(span, stream) : NULL;
        float high = stream == MOTE_LIFE ? MOTE_MAX_LIFETIME : 1e15F;
        float low = stream == MOTE_LIFE ? 0 : -high;
        for (int i = 0; row && i < span->count; i++) {
            row[i] = isnan(row[i]) ? 0 : mote_clamp(row[i], low, high);
        }
    }
}

static void hand_over(mote_world *world, const mote_instance *instance, int layer,
                      const mote_block *block) {
    const mote_pool *pool = &instance->pools[layer];
    mote_span span = mote_block_span(block, &pool->layout);
    mote_particles particles = {
        .emitter = instance->id,
        .tag = instance->state.tag,
        .layer = layer,
        .count = span.count,
        .dt = instance->dt,
        .origin = pool->state.origin,
        .x = mote_at(&span, MOTE_POSITION),
        .y = mote_at(&span, MOTE_POSITION + 1),
        .z = row_or_null(&span, MOTE_POSITION + 2),
        .vx = mote_at(&span, MOTE_VELOCITY),
        .vy = mote_at(&span, MOTE_VELOCITY + 1),
        .vz = row_or_null(&span, MOTE_VELOCITY + 2),
        .age = mote_at(&span, MOTE_AGE),
        .lifetime = mote_at(&span, MOTE_LIFE),
        .seed = (const uint32_t *)mote_at(&span, MOTE_SEED),
        .rotation = mote_at(&span, MOTE_OWN_ROTATION),
        .size = mote_at(&span, MOTE_OWN_SIZE),
        .red = mote_at(&span, MOTE_TINT),
        .green = mote_at(&span, MOTE_TINT + 1),
        .blue = mote_at(&span, MOTE_TINT + 2),
        .alpha = mote_at(&span, MOTE_TINT + 3),
    };
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        particles.user[i] = mote_at(&span, MOTE_USER + i);
    }
    world->def.on_update(world->def.user, world, &particles);
    make_sound(&span);
}

static void visit(mote_world *world, mote_instance *instance) {
    world->visited = instance;
    for (int layer = 0; layer < mote_layer_count(instance); layer++) {
        const mote_pool *pool = &instance->pools[layer];
        const mote_block *block =
            pool->layer->features & MOTE_USES_CALLBACK ? pool->living.first : NULL;
        for (; block && !(instance->state.flags & MOTE_TO_CLEAR); block = block->next) {
            if (block->count > 0) {
                hand_over(world, instance, layer, block);
            }
        }
    }
    world->visited = NULL;
    if (instance->state.flags & MOTE_TO_CLEAR) {
        mote_instance_clear(world, instance);
    }
}

// Events that the callbacks themselves cause wait for the next step, so this always ends.
static void deliver_events(mote_world *world) {
    size_t count = world->events.count;
    for (size_t i = 0; i < count; i++) {
        mote_event event = ((const mote_event *)world->events.items)[i]; // the queue may move
        world->def.on_event(world->def.user, world, &event);
    }
    world->events.count -= count;
    if (count > 0) {
        memmove(world->events.items, (mote_event *)world->events.items + count,
                world->events.count * sizeof(mote_event));
    }
}

// Callbacks may make emitters, which moves this array.
static mote_instance **stepping(const mote_world *world) {
    return world->stepping.items;
}

// After a step of `alone`, or else of all those that are stepping.
static void call_back(mote_world *world, mote_instance *alone, mote_float_mode host_mode) {
    if (!world->def.on_update && world->events.count == 0) {
        return;
    }
    bool quiet = world->quiet;
    bool out_of_memory = world->out_of_memory;
    world->quiet = world->out_of_memory = false;
    mote_float_mode_leave(host_mode);
    for (size_t i = 0; world->def.on_update && i < (alone ? 1 : world->stepping.count); i++) {
        visit(world, alone ? alone : stepping(world)[i]);
    }
    if (!quiet) {
        deliver_events(world);
    }
    mote_float_mode_enter();
    world->quiet = quiet;
    world->out_of_memory = out_of_memory;
}

static void step_alone(mote_world *world, mote_instance *instance, float dt,
                       mote_float_mode host_mode) {
    instance->dt = dt;
    instance->steps_left = 0;
    instance->state.last_update = 0;
    mote_step_instances(world, &instance, 1);
    call_back(world, instance, host_mode);
    instance->state.last_update = 0;
}

void mote_warm_up(mote_world *world, mote_instance *instance, mote_float_mode host_mode) {
    double seconds = instance->state.warming;
    instance->state.warming = 0;
    int whole_steps = (int)(seconds * 60 + 1e-3);
    double rest = seconds - whole_steps / 60.0;
    world->quiet = true;
    world->callback_depth++;
    for (int i = 0; i < whole_steps + (rest > 2e-5) && !(instance->state.flags & MOTE_DESTROYED);
         i++) {
        step_alone(world, instance, i < whole_steps ? WARM_UP_STEP : (float)rest, host_mode);
    }
    world->callback_depth--;
    world->quiet = false;
}

static int steps_in(const mote_world *world, double seconds) {
    return seconds <= world->def.max_step ? 1 : (int)ceil(seconds / world->def.max_step - 1e-4);
}

static void catch_up(mote_world *world, mote_instance *instance, mote_float_mode host_mode) {
    double seconds = instance->state.slept;
    instance->state.slept = 0;
    int steps = steps_in(world, seconds);
    for (int i = 0; i < steps && !(instance->state.flags & MOTE_STANDING); i++) {
        step_alone(world, instance, (float)(seconds / steps), host_mode);
    }
}

static double own_time(const mote_world *world, const mote_instance *instance, float dt) {
    return mote_min(dt * instance->state.time_scale, world->def.horizon);
}

// Lists the emitters that take part in this update, and returns whether any is behind.
static bool enlist(mote_world *world, float dt) {
    bool behind = false;
    world->stepping.count = 0;
    for (size_t i = 0; i < world->effects.count; i++) {
        for (mote_instance *instance = mote_effect_number(world, i)->first; instance;
             instance = instance->next) {
            mote_instance_state *state = &instance->state;
            state->last_update = 0;
            if ((state->flags & MOTE_STANDING) == MOTE_UNSEEN) {
                state->slept =
                    fmin(state->slept + own_time(world, instance, dt), world->def.horizon);
            } else if (!(state->flags & MOTE_STANDING)) {
                stepping(world)[world->stepping.count++] = instance;
                behind |= state->warming > 0 || state->slept > 0;
                double seconds = own_time(world, instance, dt);
                instance->steps_left = steps_in(world, seconds);
                instance->dt = (float)(seconds / instance->steps_left);
            }
        }
    }
    return behind;
}

static void bring_up_to_date(mote_world *world, mote_float_mode host_mode) {
    for (size_t i = 0; i < world->stepping.count; i++) {
        mote_instance *instance = stepping(world)[i];
        int steps = instance->steps_left;
        float dt = instance->dt;
        if (instance->state.warming > 0) {
            mote_warm_up(world, instance, host_mode);
        }
        if (instance->state.slept > 0) {
            catch_up(world, instance, host_mode);
        }
        instance->steps_left = steps;
        instance->dt = dt;
    }
}

static bool any_still_stepping(mote_world *world) {
    mote_instance **instances = stepping(world);
    size_t kept = 0;
    for (size_t i = 0; i < world->stepping.count; i++) {
        mote_instance *instance = instances[i];
        if (instance->steps_left > 0 && instance->dt > 0 &&
            !(instance->state.flags & MOTE_STANDING)) {
            instances[kept++] = instance;
        }
    }
    world->stepping.count = kept;
    return kept > 0;
}

mote_result mote_world_update(mote_world *world, float dt) {
    if (!world || !(dt >= 0) || isinf(dt)) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "dt is %g, but must be a finite number of seconds, 0 or more",
                               (double)dt);
    }
    if (world->callback_depth > 0) {
        return mote_world_fail(world, MOTE_ERROR_BUSY,
                               "a world cannot be updated from its own callback");
    }
    if (dt == 0) {
        return MOTE_OK;
    }
    mote_float_mode host_mode = mote_float_mode_enter();
    float played = mote_min(dt, world->def.horizon);
    double start = world->state.time;
    world->state.time += played;
    world->state.skipped_time += (double)dt - played;
    world->state.last_update = played;
    world->step_time = start;
    world->callback_depth++;
    if (enlist(world, played)) {
        bring_up_to_date(world, host_mode);
    }
    int steps = steps_in(world, played);
    for (int round = 0; any_still_stepping(world) || round == 0; round++) {
        world->step_time = start + played * (mote_min_int(round, steps - 1) + 0.5) / steps;
        mote_step_instances(world, stepping(world), world->stepping.count);
        call_back(world, NULL, host_mode);
    }
    world->step_time = world->state.time;
    world->callback_depth--;
    mote_world_sweep(world);
    mote_float_mode_leave(host_mode);
    return mote_world_conclude(world);
}
