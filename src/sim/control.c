// The public calls that place, play and adjust one emitter.
#include "sim/emission.h"
#include "sim/instance.h"
#include "sim/path.h"
#include "sim/pool.h"
#include "sim/step.h"
#include "sim/update.h"

// Each call here starts by finding its emitter and checking its arguments, and ends at a failure.
#define FIND(instance)                                                                             \
    mote_instance *instance = mote_instance_find(world, emitter);                                  \
    if (!(instance)) {                                                                             \
        return MOTE_ERROR_STALE;                                                                   \
    }
#define REQUIRE(check)                                                                             \
    do {                                                                                           \
        mote_result result = (check);                                                              \
        if (result != MOTE_OK) {                                                                   \
            return result;                                                                         \
        }                                                                                          \
    } while (0)

static mote_result check_not_visited(mote_world *world, const mote_instance *instance) {
    return instance != world->visited ? MOTE_OK
                                      : mote_world_fail(world, MOTE_ERROR_BUSY,
                                                        "an emitter's particles cannot be added to "
                                                        "or restarted from its own on_update");
}

static void set_flag(mote_instance *instance, uint32_t flag, bool on) {
    instance->state.flags = on ? instance->state.flags | flag : instance->state.flags & ~flag;
}

// ---- Placing ----

static void jump_to_target(mote_world *world, mote_instance *instance) {
    mote_float_mode mode = mote_float_mode_enter();
    mote_instance_state *state = &instance->state;
    bool moves = !mote_same(state->transform.position, state->target.position) ||
                 !mote_stand_alike(&state->transform, &state->target);
    state->transform = state->target;
    // Particles that a callback is holding must stay put. They follow in the next step.
    for (int i = 0; moves && i < mote_layer_count(instance); i++) {
        mote_pool *pool = &instance->pools[i];
        mote_path_break(pool);
        if (instance != world->visited) {
            mote_pool_follow(world, pool, &state->transform);
        }
        pool->state.previous_origin = pool->state.origin;
    }
    mote_float_mode_leave(mode);
}

static mote_result arrive(mote_world *world, mote_instance *instance, bool at_once) {
    if (at_once || instance->state.flags & MOTE_STANDING || instance->state.slept > 0 ||
        instance->state.time_scale == 0) {
        jump_to_target(world, instance);
    }
    return MOTE_OK;
}

static mote_result place(mote_world *world, mote_emitter emitter, mote_vec3 position,
                         bool at_once) {
    FIND(instance)
    REQUIRE(mote_check_vector(world, "position", position));
    instance->state.target.position = position;
    return arrive(world, instance, at_once);
}

static mote_result place_transform(mote_world *world, mote_emitter emitter,
                                   mote_transform transform, bool at_once) {
    FIND(instance)
    REQUIRE(mote_check_transform(world, &transform));
    mote_float_mode mode = mote_float_mode_enter();
    transform.rotation = mote_quat_normalize(transform.rotation);
    mote_float_mode_leave(mode);
    instance->state.target = transform;
    return arrive(world, instance, at_once);
}

mote_result mote_emitter_move(mote_world *world, mote_emitter emitter, mote_vec3 position) {
    return place(world, emitter, position, false);
}

mote_result mote_emitter_teleport(mote_world *world, mote_emitter emitter, mote_vec3 position) {
    return place(world, emitter, position, true);
}

mote_result mote_emitter_move_transform(mote_world *world, mote_emitter emitter,
                                        mote_transform transform) {
    return place_transform(world, emitter, transform, false);
}

mote_result mote_emitter_teleport_transform(mote_world *world, mote_emitter emitter,
                                            mote_transform transform) {
    return place_transform(world, emitter, transform, true);
}

// ---- Playing ----

static int64_t live_in(const mote_instance *instance) {
    int64_t live = 0;
    for (int i = 0; i < mote_layer_count(instance); i++) {
        live += instance->pools[i].live;
    }
    return live;
}

static void start_playing(mote_instance *instance) {
    set_flag(instance, MOTE_STOPPED | MOTE_PAUSED | MOTE_FINISHED, false);
    instance->state.time = 0;
    instance->state.warming = live_in(instance) == 0 ? instance->effect->compiled.def.warmup : 0;
}

mote_result mote_emitter_play(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    start_playing(instance);
    for (int i = 0; i < mote_layer_count(instance); i++) {
        mote_cycle_state *cycle = &instance->pools[i].state.cycle;
        cycle->number += cycle->time > 0; // so that this shot differs from the last
        cycle->time = 0;
        cycle->rate_credit = MOTE_FIRST_CREDIT;
    }
    return MOTE_OK;
}

mote_result mote_emitter_stop(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    set_flag(instance, MOTE_STOPPED, true);
    instance->state.warming = 0;
    return MOTE_OK;
}

mote_result mote_emitter_clear(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    mote_instance_clear(world, instance);
    return MOTE_OK;
}

mote_result mote_emitter_pause(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    set_flag(instance, MOTE_PAUSED, true);
    return arrive(world, instance, true);
}

mote_result mote_emitter_resume(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    set_flag(instance, MOTE_PAUSED, false);
    return MOTE_OK;
}

mote_result mote_emitter_reset(mote_world *world, mote_emitter emitter, uint32_t seed) {
    FIND(instance)
    REQUIRE(check_not_visited(world, instance));
    mote_instance_state *state = &instance->state;
    mote_instance_clear(world, instance);
    start_playing(instance);
    state->seed = seed;
    state->born = state->dropped = 0;
    state->slept = state->last_update = 0;
    state->transform = state->target;
    instance->steps_left = 0;
    mote_float_mode mode = mote_float_mode_enter();
    for (int i = 0; i < mote_layer_count(instance); i++) {
        mote_pool_init(&instance->pools[i], instance->pools[i].layer, &state->transform);
    }
    mote_float_mode_leave(mode);
    return MOTE_OK;
}

mote_result mote_emitter_seek(mote_world *world, mote_emitter emitter, float seconds) {
    FIND(instance)
    REQUIRE(mote_world_check(world, "the time to seek to", seconds, 0, MOTE_MAX_SEEK));
    bool paused = instance->state.flags & MOTE_PAUSED;
    REQUIRE(mote_emitter_reset(world, emitter, instance->state.seed));
    set_flag(instance, MOTE_PAUSED, paused);
    mote_float_mode mode = mote_float_mode_enter();
    instance->state.warming += seconds;
    if (world->callback_depth == 0) {
        mote_warm_up(world, instance, mode);
        mote_world_sweep(world);
    }
    mote_float_mode_leave(mode);
    return mote_world_conclude(world);
}

static mote_result check_layer(mote_world *world, const mote_instance *instance, int layer) {
    REQUIRE(check_not_visited(world, instance));
    return mote_world_check(world, "layer", layer, 0, mote_layer_count(instance) - 1);
}

mote_result mote_emitter_burst(mote_world *world, mote_emitter emitter, int layer, int count) {
    FIND(instance)
    REQUIRE(check_layer(world, instance, layer));
    REQUIRE(mote_world_check(world, "count", count, 0, MOTE_MAX_PARTICLES));
    if (count > 0) {
        mote_float_mode mode = mote_float_mode_enter();
        mote_bear_now(world, instance, &instance->pools[layer], count, NULL);
        mote_float_mode_leave(mode);
    }
    return mote_world_conclude(world);
}

mote_result mote_world_burst(mote_world *world, mote_effect *effect, mote_vec3 position,
                             int count) {
    REQUIRE(mote_world_check(world, "count", count, 0, MOTE_MAX_PARTICLES));
    mote_emitter emitter = mote_emitter_create(world, effect, position);
    if (emitter.generation == 0) {
        return world ? world->error.code : MOTE_ERROR_INVALID;
    }
    mote_emitter_stop(world, emitter);
    mote_emitter_release(world, emitter);
    return mote_emitter_burst(world, emitter, 0, count);
}

mote_particle_def mote_default_particle(void) {
    return (mote_particle_def){.lifetime = 1, .size = 1, .color = {1, 1, 1, 1}, .variant = -1};
}

static mote_result check_color(mote_world *world, const char *name, mote_color color) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < MOTE_COUNT_OF(channels); i++) {
        REQUIRE(mote_world_check(world, name, channels[i], 0, 1));
    }
    return MOTE_OK;
}

// Checks a particle, and finds which streams it needs because it differs from the default.
static mote_result check_particle(mote_world *world, const mote_particle_def *def,
                                  uint64_t *streams) {
    if (!def) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "the particle's definition is NULL");
    }
    const double big = MOTE_MAX_MAGNITUDE;
    const struct {
        const char *name;
        double value, min, max, usual;
        int stream;
    } numbers[] = {
        {"lifetime", def->lifetime, 0, MOTE_MAX_LIFETIME, 1, MOTE_LIFE},
        {"rotation", def->rotation, -big, big, 0, MOTE_OWN_ROTATION},
        {"spin", def->spin, -big, big, 0, MOTE_OWN_SPIN},
        {"size", def->size, 0, big, 1, MOTE_OWN_SIZE},
        {"variant", def->variant, -1, MOTE_MAX_FRAMES - 1, -1, MOTE_VARIANT},
        {"user[0]", def->user[0], -big, big, 0, MOTE_USER},
        {"user[1]", def->user[1], -big, big, 0, MOTE_USER + 1},
        {"user[2]", def->user[2], -big, big, 0, MOTE_USER + 2},
        {"user[3]", def->user[3], -big, big, 0, MOTE_USER + 3},
    };
    for (int i = 0; i < MOTE_COUNT_OF(numbers); i++) {
        REQUIRE(mote_world_check(world, numbers[i].name, numbers[i].value, numbers[i].min,
                                 numbers[i].max));
        *streams |= numbers[i].value != numbers[i].usual ? MOTE_STREAMS(numbers[i].stream, 1) : 0;
    }
    mote_color color = def->color;
    *streams |=
        color.r < 1 || color.g < 1 || color.b < 1 || color.a < 1 ? MOTE_STREAMS(MOTE_TINT, 4) : 0;
    REQUIRE(check_color(world, "a channel of color", color));
    REQUIRE(mote_check_vector(world, "position", def->position));
    return mote_check_vector(world, "velocity", def->velocity);
}

mote_result mote_emitter_add(mote_world *world, mote_emitter emitter, int layer,
                             const mote_particle_def *particle) {
    FIND(instance)
    uint64_t streams = 0;
    REQUIRE(check_layer(world, instance, layer));
    REQUIRE(check_particle(world, particle, &streams));
    mote_float_mode mode = mote_float_mode_enter();
    if (mote_pool_require(world, &instance->pools[layer], streams)) {
        mote_bear_now(world, instance, &instance->pools[layer], 1, particle);
    }
    mote_float_mode_leave(mode);
    return mote_world_conclude(world);
}

// ---- Its own settings ----

static mote_result set_factor(mote_world *world, const char *name, float *setting, float value,
                              float max) {
    REQUIRE(mote_world_check(world, name, value, 0, max));
    *setting = value;
    return MOTE_OK;
}

mote_result mote_emitter_set_tint(mote_world *world, mote_emitter emitter, mote_color tint) {
    FIND(instance)
    REQUIRE(check_color(world, "a channel of tint", tint));
    instance->state.tint = tint;
    return MOTE_OK;
}

mote_result mote_emitter_set_opacity(mote_world *world, mote_emitter emitter, float opacity) {
    FIND(instance)
    return set_factor(world, "opacity", &instance->state.opacity, opacity, 1);
}

mote_result mote_emitter_set_size(mote_world *world, mote_emitter emitter, float factor) {
    FIND(instance)
    return set_factor(world, "the size factor", &instance->state.size, factor, MOTE_MAX_FACTOR);
}

mote_result mote_emitter_set_rate(mote_world *world, mote_emitter emitter, float factor) {
    FIND(instance)
    return set_factor(world, "the rate factor", &instance->state.rate, factor, MOTE_MAX_FACTOR);
}

mote_result mote_emitter_set_time_scale(mote_world *world, mote_emitter emitter, float factor) {
    FIND(instance)
    return set_factor(world, "the time scale", &instance->state.time_scale, factor,
                      MOTE_MAX_TIME_SCALE);
}

mote_result mote_emitter_set_draw_layer(mote_world *world, mote_emitter emitter, int draw_layer) {
    FIND(instance)
    REQUIRE(mote_world_check(world, "draw_layer", draw_layer, -1000, 1000));
    instance->state.draw_layer = draw_layer;
    return MOTE_OK;
}

mote_result mote_emitter_set_visible(mote_world *world, mote_emitter emitter, bool visible) {
    FIND(instance)
    set_flag(instance, MOTE_UNSEEN, !visible);
    return visible ? MOTE_OK : arrive(world, instance, true);
}

mote_result mote_emitter_set_tag(mote_world *world, mote_emitter emitter, uint64_t tag) {
    FIND(instance)
    instance->state.tag = tag;
    return MOTE_OK;
}

mote_result mote_emitter_get_status(mote_world *world, mote_emitter emitter,
                                    mote_emitter_status *status) {
    FIND(instance)
    if (!status) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "status is NULL");
    }
    const mote_instance_state *state = &instance->state;
    *status = (mote_emitter_status){
        .effect = instance->effect,
        .transform = state->target,
        .tag = state->tag,
        .seed = state->seed,
        .tint = state->tint,
        .opacity = state->opacity,
        .size = state->size,
        .rate = state->rate,
        .time_scale = state->time_scale,
        .draw_layer = state->draw_layer,
        .visible = !(state->flags & MOTE_UNSEEN),
        .time = state->time,
        .live = live_in(instance),
        .born = state->born,
        .dropped = state->dropped,
        .paused = state->flags & MOTE_PAUSED,
        .finished = state->flags & MOTE_FINISHED,
    };
    for (int i = 0; i < mote_layer_count(instance); i++) {
        status->emitting |= mote_is_emitting(instance, &instance->pools[i]);
    }
    return MOTE_OK;
}
