#include "sim/callbacks.h"

#include "sim/instance.h"
#include "sim/pool.h"

enum { RUN_GROUPS = 128, RUN = RUN_GROUPS * MOTE_LANES }; // particles handed over in one call

// The streams that are handed over, in the order of their arrays. The first two are read-only.
static const int handed[] = {MOTE_AGE,      MOTE_SEED,     MOTE_LIFE,         MOTE_POSITION,
                             MOTE_VELOCITY, MOTE_OWN_SIZE, MOTE_OWN_ROTATION, MOTE_TINT,
                             MOTE_USER,     MOTE_USER + 1, MOTE_USER + 2,     MOTE_USER + 3};
enum { FIRST_WRITABLE = 2, MOST_ARRAYS = 15 + MOTE_USER_FLOATS };

// Some neighbouring groups with no gaps, and the flat arrays that the callback sees them as.
typedef struct run {
    const mote_layout *layout;
    float *groups;
    int group_count;
    float *arrays[MOTE_NAMED_STREAMS]; // the first of each stream's
} run;

static void copy_out(run *particles, float *memory) {
    const mote_layout *layout = particles->layout;
    for (int s = 0; s < MOTE_COUNT_OF(handed); s++) {
        particles->arrays[handed[s]] = memory;
        for (int row = 0; row < mote_rows_of(handed[s], layout->axes); row++, memory += RUN) {
            const float *from =
                mote_at(layout, particles->groups, handed[s]) + (size_t)row * MOTE_LANES;
            for (size_t g = 0; g < (size_t)particles->group_count; g++) {
                memcpy(memory + g * MOTE_LANES, from + g * (size_t)layout->size,
                       MOTE_LANES * sizeof *memory);
            }
        }
    }
}

// Whatever the callback wrote, the state stays finite.
static void copy_back(const run *particles, int count) {
    const mote_layout *layout = particles->layout;
    for (int s = FIRST_WRITABLE; s < MOTE_COUNT_OF(handed); s++) {
        const float high = handed[s] == MOTE_LIFE ? MOTE_MAX_LIFETIME : 1e15F;
        const float low = handed[s] == MOTE_LIFE ? 0 : -high;
        float *array = particles->arrays[handed[s]];
        for (int row = 0; row < mote_rows_of(handed[s], layout->axes); row++, array += RUN) {
            float *to = mote_at(layout, particles->groups, handed[s]) + (size_t)row * MOTE_LANES;
            for (int i = 0; i < count; i++) {
                array[i] = isnan(array[i]) ? 0 : mote_clamp(array[i], low, high);
            }
            for (size_t g = 0; g < (size_t)particles->group_count; g++) {
                memcpy(to + g * (size_t)layout->size, array + g * MOTE_LANES,
                       MOTE_LANES * sizeof *to);
            }
        }
    }
}

static void hand_over(const mote_context *context, const mote_pool_step *step, float *groups,
                      int count) {
    mote_world *world = context->world;
    run copy = {.layout = &step->shared->layout};
    copy.groups = groups;
    copy.group_count = (count + MOTE_LANES - 1) / MOTE_LANES;
    copy_out(&copy, world->callback_arrays.items);
    float *const *arrays = copy.arrays;
    const bool solid = copy.layout->axes == 3;
    const size_t next = RUN;
    mote_particles particles = {
        .emitter = mote_id_of(step->instance),
        .tag = step->instance->tag,
        .layer = mote_layer_number(step),
        .count = count,
        .dt = step->dt,
        .origin = step->pool->origin,
        .x = arrays[MOTE_POSITION],
        .y = arrays[MOTE_POSITION] + next,
        .z = solid ? arrays[MOTE_POSITION] + 2 * next : NULL,
        .vx = arrays[MOTE_VELOCITY],
        .vy = arrays[MOTE_VELOCITY] + next,
        .vz = solid ? arrays[MOTE_VELOCITY] + 2 * next : NULL,
        .age = arrays[MOTE_AGE],
        .lifetime = arrays[MOTE_LIFE],
        .seed = (const uint32_t *)arrays[MOTE_SEED],
        .rotation = arrays[MOTE_OWN_ROTATION],
        .size = arrays[MOTE_OWN_SIZE],
        .red = arrays[MOTE_TINT],
        .green = arrays[MOTE_TINT] + next,
        .blue = arrays[MOTE_TINT] + 2 * next,
        .alpha = arrays[MOTE_TINT] + 3 * next,
    };
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        particles.user[i] = arrays[MOTE_USER + i];
    }
    mote_float_mode_leave(context->host_mode);
    world->def.on_update(world->def.user, world, &particles);
    mote_float_mode_enter();
    copy_back(&copy, count);
}

static void hand_over_pool(const mote_context *context, const mote_pool_step *step) {
    const mote_layout *layout = &step->shared->layout;
    MOTE_EACH_SPAN (span, &step->pool->living) {
        span = mote_span_compact(&context->world->storage, layout, span);
        mote_list_count(&step->pool->living, NULL);
        const int count = mote_span_living(span);
        for (int first = 0; first < count && !(step->instance->flags & MOTE_TO_CLEAR);
             first += RUN) {
            hand_over(context, step, mote_span_group(span, layout, first / MOTE_LANES),
                      mote_min_int(count - first, RUN));
        }
    }
}

static void update_particles(mote_context *context, mote_instance *instance) {
    mote_world *world = context->world;
    if (!mote_array_reserve(&world->callback_arrays, &world->def.allocator,
                            (size_t)MOST_ARRAYS * RUN, sizeof(float))) {
        context->out_of_memory = true;
        return;
    }
    const mote_transform before = instance->transform;
    instance->flags |= MOTE_IN_CALLBACK;
    world->activity = MOTE_IN_UPDATE_CALLBACK;
    for (int layer = 0; layer < mote_layer_count(instance); layer++) {
        const mote_pool_step step = mote_pool_step_of(instance, layer);
        if (step.shared->layer->features & MOTE_USES_CALLBACK) {
            hand_over_pool(context, &step);
        }
    }
    world->activity = MOTE_UPDATING;
    mote_set_flags(instance, MOTE_IN_CALLBACK, false);
    if (instance->flags & MOTE_TO_CLEAR) {
        mote_instance_clear(world, instance);
    }
    if (!mote_same(before.position, instance->transform.position) ||
        !mote_same_stance(mote_stance_of(&before), mote_stance_of(&instance->transform))) {
        mote_pools_jump(world, instance, mote_stance_of(&before));
    }
}

// Events that the callbacks themselves cause wait for the next step, so this always ends.
static void deliver_events(const mote_context *context) {
    mote_world *world = context->world;
    const size_t count = world->events.count;
    mote_float_mode_leave(context->host_mode);
    for (size_t i = 0; i < count; i++) {
        mote_event event = ((const mote_event *)world->events.items)[i]; // the queue may move
        world->def.on_event(world->def.user, world, &event);
    }
    mote_float_mode_enter();
    world->events.count -= count;
    memmove(world->events.items, (mote_event *)world->events.items + count,
            world->events.count * sizeof(mote_event));
}

static bool wants_callback(const mote_world *world, const mote_effect *effect) {
    bool wants = false;
    for (int i = 0; world->def.on_update && i < effect->compiled.def.layer_count; i++) {
        wants |= (effect->compiled.layers[i].features & MOTE_USES_CALLBACK) != 0;
    }
    return wants;
}

static void update_effect(mote_context *context, const mote_effect *effect) {
    MOTE_EACH_EMITTER (instance, effect) {
        if (instance->flags & MOTE_STEPPED) {
            update_particles(context, instance);
        }
    }
}

void mote_call_back(mote_context *context, mote_instance *alone) {
    mote_world *world = context->world;
    if (alone && wants_callback(world, alone->effect)) {
        update_particles(context, alone);
    } else if (!alone && world->def.on_update) {
        MOTE_EACH_EFFECT (effect, world) {
            if (wants_callback(world, effect)) {
                update_effect(context, effect);
            }
        }
    }
    if (!context->quiet && world->events.count > 0) {
        deliver_events(context);
    }
}
