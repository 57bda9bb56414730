// The public calls that place, play and adjust one emitter.
#include "sim/catch_up.h"
#include "sim/context.h"
#include "sim/emission.h"
#include "sim/instance.h"
#include "sim/layers.h"
#include "sim/path.h"
#include "sim/pool.h"
#include "sim/step.h"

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

static mote_result check_not_in_callback(mote_world *world, const mote_instance *instance) {
    return !(instance->flags & MOTE_IN_CALLBACK)
               ? MOTE_OK
               : mote_world_fail(world, MOTE_ERROR_BUSY,
                                 "an emitter's particles cannot be added to "
                                 "or restarted from its own on_update");
}

// ---- Placing ----

static void jump_to_target(mote_world *world, mote_instance *instance) {
    if (mote_same(instance->transform.position, instance->target.position) &&
        !(instance->flags & MOTE_TURNING)) {
        return;
    }
    mote_float_mode mode = mote_float_mode_enter();
    mote_stance before = mote_stance_of(&instance->transform);
    instance->transform = instance->target;
    mote_note_stance(instance);
    for (int i = 0; i < mote_layer_count(instance); i++) {
        mote_path_break(&instance->effect->layers[i], &instance->pools[i]);
    }
    if (!(instance->flags & MOTE_IN_CALLBACK)) { // or else they follow when it returns
        mote_pools_jump(world, instance, before);
    }
    mote_float_mode_leave(mode);
}

static mote_result arrive(mote_world *world, mote_instance *instance, bool at_once) {
    if (at_once || instance->flags & (MOTE_STANDING | MOTE_HELD_BACK) ||
        instance->time_scale == 0 || (instance->flags & MOTE_BEHIND && instance->slept > 0)) {
        jump_to_target(world, instance);
    }
    return MOTE_OK;
}

static mote_result place(mote_world *world, mote_emitter emitter, mote_vec3 position,
                         bool at_once) {
    FIND(instance)
    if (!mote_bounded(position, MOTE_MAX_MAGNITUDE)) {
        return mote_check_vector(world, "position", position);
    }
    instance->target.position = position;
    return arrive(world, instance, at_once);
}

static mote_result place_transform(mote_world *world, mote_emitter emitter,
                                   mote_transform transform, bool at_once) {
    FIND(instance)
    REQUIRE(mote_check_transform(world, &transform));
    mote_float_mode mode = mote_float_mode_enter();
    transform.rotation = mote_quat_normalize(transform.rotation);
    mote_float_mode_leave(mode);
    instance->target = transform;
    mote_note_stance(instance);
    mote_note_scale(instance->effect, &transform);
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
        live += mote_pool_live(instance->effect->layers[i].layer, &instance->pools[i]);
    }
    return live;
}

static void start_playing(mote_world *world, mote_instance *instance) {
    mote_set_flags(instance, MOTE_STOPPED | MOTE_PAUSED | MOTE_FINISHED, false);
    instance->time = 0;
    instance->prewarm = live_in(instance) == 0 ? instance->effect->compiled.def.warmup : 0;
    mote_note_if_behind(world, instance);
}

mote_result mote_emitter_play(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    start_playing(world, instance);
    for (mote_pool *pool = instance->pools; pool < instance->pools + mote_layer_count(instance);
         pool++) {
        pool->cycle_number += pool->cycle_time > 0; // so that this shot differs from the last
        pool->cycle_time = pool->steady_until = 0;
        pool->rate_credit = MOTE_FIRST_CREDIT;
    }
    return MOTE_OK;
}

mote_result mote_emitter_stop(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    mote_set_flags(instance, MOTE_STOPPED, true);
    instance->prewarm = 0;
    return MOTE_OK;
}

mote_result mote_emitter_clear(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    mote_instance_clear(world, instance);
    return MOTE_OK;
}

mote_result mote_emitter_pause(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    mote_set_flags(instance, MOTE_PAUSED, true);
    return arrive(world, instance, true);
}

mote_result mote_emitter_resume(mote_world *world, mote_emitter emitter) {
    FIND(instance)
    mote_set_flags(instance, MOTE_PAUSED, false);
    mote_note_if_behind(world, instance);
    return MOTE_OK;
}

mote_result mote_emitter_reset(mote_world *world, mote_emitter emitter, uint32_t seed) {
    FIND(instance)
    REQUIRE(check_not_in_callback(world, instance));
    mote_instance_clear(world, instance);
    instance->seed = seed;
    instance->born = instance->dropped = 0;
    instance->slept = instance->last_update = 0;
    instance->transform = instance->target;
    instance->steps_left = 0;
    mote_note_stance(instance);
    start_playing(world, instance);
    for (int i = 0; i < mote_layer_count(instance); i++) {
        mote_pool_init(&instance->pools[i], instance->effect->layers[i].layer,
                       &instance->transform);
    }
    return MOTE_OK;
}

mote_result mote_emitter_seek(mote_world *world, mote_emitter emitter, float seconds) {
    FIND(instance)
    REQUIRE(mote_world_check(world, "the time to seek to", seconds, 0, MOTE_MAX_SEEK));
    bool paused = instance->flags & MOTE_PAUSED;
    REQUIRE(mote_emitter_reset(world, emitter, instance->seed));
    mote_set_flags(instance, MOTE_PAUSED, paused);
    mote_context context = mote_context_begin(world);
    instance->prewarm += seconds;
    if (world->activity == MOTE_IDLE) {
        world->activity = MOTE_UPDATING;
        mote_prewarm(&context, instance, INT32_MAX);
        mote_set_flags(instance, MOTE_HELD_BACK, false);
        mote_instances_end_update(world);
    } else {
        mote_note_if_behind(world, instance);
    }
    return mote_context_end(&context);
}

static mote_result check_layer(mote_world *world, const mote_instance *instance, int layer) {
    REQUIRE(check_not_in_callback(world, instance));
    return mote_world_check(world, "layer", layer, 0, mote_layer_count(instance) - 1);
}

mote_result mote_emitter_burst(mote_world *world, mote_emitter emitter, int layer, int count) {
    FIND(instance)
    REQUIRE(check_layer(world, instance, layer));
    REQUIRE(mote_world_check(world, "count", count, 0, MOTE_MAX_PARTICLES));
    mote_context context = mote_context_begin(world);
    if (count > 0) {
        mote_spawn_between_steps(&context, instance, layer, count, NULL);
    }
    return mote_context_end(&context);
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
                                  mote_streams *streams) {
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
        *streams |= numbers[i].value != numbers[i].usual ? MOTE_STREAM(numbers[i].stream) : 0;
    }
    mote_color color = def->color;
    *streams |=
        color.r < 1 || color.g < 1 || color.b < 1 || color.a < 1 ? MOTE_STREAM(MOTE_TINT) : 0;
    REQUIRE(check_color(world, "a channel of color", color));
    REQUIRE(mote_check_vector(world, "position", def->position));
    return mote_check_vector(world, "velocity", def->velocity);
}

mote_result mote_emitter_add(mote_world *world, mote_emitter emitter, int layer,
                             const mote_particle_def *particle) {
    FIND(instance)
    mote_streams streams = 0;
    REQUIRE(check_layer(world, instance, layer));
    REQUIRE(check_particle(world, particle, &streams));
    mote_context context = mote_context_begin(world);
    if (mote_layer_require(&context, instance->effect, layer, streams)) {
        mote_spawn_between_steps(&context, instance, layer, 1, particle);
    }
    return mote_context_end(&context);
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
    instance->tint = tint;
    return MOTE_OK;
}

mote_result mote_emitter_set_opacity(mote_world *world, mote_emitter emitter, float opacity) {
    FIND(instance)
    return set_factor(world, "opacity", &instance->opacity, opacity, 1);
}

mote_result mote_emitter_set_size(mote_world *world, mote_emitter emitter, float factor) {
    FIND(instance)
    return set_factor(world, "the size factor", &instance->size, factor, MOTE_MAX_FACTOR);
}

mote_result mote_emitter_set_intensity(mote_world *world, mote_emitter emitter, float factor) {
    FIND(instance)
    REQUIRE(set_factor(world, "intensity", &instance->intensity, factor, MOTE_MAX_INTENSITY));
    instance->effect->is_bright |= factor != 1;
    return MOTE_OK;
}

mote_result mote_emitter_set_rate(mote_world *world, mote_emitter emitter, float factor) {
    FIND(instance)
    return set_factor(world, "the rate factor", &instance->rate, factor, MOTE_MAX_FACTOR);
}

mote_result mote_emitter_set_time_scale(mote_world *world, mote_emitter emitter, float factor) {
    FIND(instance)
    return set_factor(world, "the time scale", &instance->time_scale, factor, MOTE_MAX_TIME_SCALE);
}

mote_result mote_emitter_set_draw_layer(mote_world *world, mote_emitter emitter, int draw_layer) {
    FIND(instance)
    REQUIRE(mote_world_check(world, "draw_layer", draw_layer, -1000, 1000));
    instance->draw_layer = (int16_t)draw_layer;
    return MOTE_OK;
}

mote_result mote_emitter_set_visible(mote_world *world, mote_emitter emitter, bool visible) {
    FIND(instance)
    mote_set_flags(instance, MOTE_UNSEEN, !visible);
    mote_note_if_behind(world, instance);
    return visible ? MOTE_OK : arrive(world, instance, true);
}

mote_result mote_emitter_set_tag(mote_world *world, mote_emitter emitter, uint64_t tag) {
    FIND(instance)
    instance->tag = tag;
    return MOTE_OK;
}

mote_result mote_emitter_get_status(mote_world *world, mote_emitter emitter,
                                    mote_emitter_status *status) {
    FIND(instance)
    if (!status) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "status is NULL");
    }
    *status = (mote_emitter_status){
        .effect = instance->effect,
        .transform = instance->target,
        .tag = instance->tag,
        .seed = instance->seed,
        .tint = instance->tint,
        .opacity = instance->opacity,
        .intensity = instance->intensity,
        .size = instance->size,
        .rate = instance->rate,
        .time_scale = instance->time_scale,
        .draw_layer = instance->draw_layer,
        .visible = !(instance->flags & MOTE_UNSEEN),
        .time = instance->time,
        .live = live_in(instance),
        .born = instance->born,
        .dropped = instance->dropped,
        .paused = instance->flags & MOTE_PAUSED,
        .finished = instance->flags & MOTE_FINISHED,
    };
    for (int i = 0; i < mote_layer_count(instance); i++) {
        status->emitting |= mote_is_emitting(instance, i);
    }
    return MOTE_OK;
}
