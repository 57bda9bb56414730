// The public calls that set and read one emitter's parameters.
#include "effect/bindings.h"
#include "sim/instance.h"
#include "sim/parameters.h"
#include "sim/services.h"

#include <stdio.h>

enum { ANY_KIND = -1 };

typedef struct found {
    mote_instance *instance;
    int index;
} found;

static mote_result fail_unknown(mote_world *world, const mote_effect_def *def, const char *name) {
    char names[320] = "";
    for (int i = 0; i < def->parameter_count; i++) {
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s\"%.40s\"", i > 0 ? ", " : "",
                       def->parameters[i].name);
    }
    return mote_world_fail(world, MOTE_ERROR_INVALID,
                           "the effect has no parameter named \"%.64s\"; it has %s", name,
                           def->parameter_count > 0 ? names : "none");
}

static mote_result find(mote_world *world, mote_emitter emitter, const char *name, int kind,
                        found *out) {
    out->instance = mote_instance_find(world, emitter);
    if (!out->instance) {
        return MOTE_ERROR_STALE;
    }
    if (!name) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "the parameter's name is NULL");
    }
    const mote_effect_def *def = &out->instance->effect->compiled.def;
    out->index = mote_find_parameter(def, name);
    if (out->index < 0) {
        return fail_unknown(world, def, name);
    }
    const int declared = (int)def->parameters[out->index].kind;
    return kind == ANY_KIND || kind == declared
               ? MOTE_OK
               : mote_world_fail(world, MOTE_ERROR_INVALID,
                                 "the parameter \"%.64s\" is a %s, not a %s", name,
                                 mote_parameter_kind_names[declared].name,
                                 mote_parameter_kind_names[kind].name);
}

static void store(found at, mote_parameter_value value) {
    const mote_compiled *compiled = &at.instance->effect->compiled;
    at.instance->parameters[at.index] = value;
    for (int i = 0; i < compiled->def.layer_count; i++) {
        if (mote_is_bound(&compiled->layers[i], MOTE_BIND_RATE)) {
            at.instance->pools[i].steady_until = 0;
        }
    }
}

// Each of the value's parts must be from `min` to `max`.
static mote_result set(mote_world *world, mote_emitter emitter, const char *name,
                       mote_parameter_kind kind, mote_parameter_value value, double min,
                       double max) {
    found at = {0};
    mote_result result = find(world, emitter, name, (int)kind, &at);
    for (int i = 0; result == MOTE_OK && i < MOTE_COUNT_OF(value.parts); i++) {
        result = mote_world_check(world, name, value.parts[i], min, max);
    }
    if (result != MOTE_OK) {
        return result;
    }
    const mote_float_mode mode = mote_float_mode_enter();
    for (int axis = 0; kind == MOTE_PARAMETER_POINT && axis < 3; axis++) {
        value.parts[axis] += world->state.origin[axis];
    }
    mote_float_mode_leave(mode);
    store(at, value);
    return MOTE_OK;
}

mote_result mote_emitter_set_number(mote_world *world, mote_emitter emitter, const char *name,
                                    float number) {
    return set(world, emitter, name, MOTE_PARAMETER_NUMBER, (mote_parameter_value){{number}, true},
               -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE);
}

mote_result mote_emitter_set_color(mote_world *world, mote_emitter emitter, const char *name,
                                   mote_color color) {
    return set(world, emitter, name, MOTE_PARAMETER_COLOR,
               (mote_parameter_value){{color.r, color.g, color.b, color.a}, true}, 0, 1);
}

mote_result mote_emitter_set_point(mote_world *world, mote_emitter emitter, const char *name,
                                   mote_vec3 point) {
    return set(world, emitter, name, MOTE_PARAMETER_POINT,
               (mote_parameter_value){{point.x, point.y, point.z}, true}, -MOTE_MAX_MAGNITUDE,
               MOTE_MAX_MAGNITUDE);
}

mote_result mote_emitter_unset_parameter(mote_world *world, mote_emitter emitter,
                                         const char *name) {
    found at = {0};
    const mote_result result = find(world, emitter, name, ANY_KIND, &at);
    if (result == MOTE_OK) {
        store(at, (mote_parameter_value){{0}, false});
    }
    return result;
}

mote_result mote_emitter_get_parameter(mote_world *world, mote_emitter emitter, const char *name,
                                       mote_parameter *parameter) {
    found at = {0};
    const mote_result result = find(world, emitter, name, ANY_KIND, &at);
    if (result != MOTE_OK) {
        return result;
    }
    if (!parameter) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "parameter is NULL");
    }
    const mote_float_mode mode = mote_float_mode_enter();
    *parameter = mote_parameter_now(at.instance, at.index);
    if (parameter->kind == MOTE_PARAMETER_POINT) {
        const mote_layer solid = {.axes = 3, .y_down = world->def.y_down};
        parameter->point = mote_parameter_point(at.instance, &solid, at.index);
    }
    mote_float_mode_leave(mode);
    return MOTE_OK;
}
