#include "sim/parameters.h"

#include "effect/bindings.h"
#include "sim/pose.h"

// ---- Values ----

mote_parameter mote_parameter_now(const mote_instance *instance, int index) {
    const mote_compiled *compiled = &instance->effect->compiled;
    const double *parts = instance->parameters[index].parts;
    mote_parameter now = compiled->def.parameters[index];
    if (instance->parameters[index].is_set) {
        switch (now.kind) {
        case MOTE_PARAMETER_NUMBER:
            now.number = (float)parts[0];
            break;
        case MOTE_PARAMETER_COLOR:
            now.color =
                (mote_color){(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3]};
            break;
        case MOTE_PARAMETER_POINT:
            now.point = (mote_vec3){(float)(parts[0] - compiled->origin[0]),
                                    (float)(parts[1] - compiled->origin[1]),
                                    (float)(parts[2] - compiled->origin[2])};
            break;
        }
    }
    now.number = mote_clamp(now.number, now.limit.min, now.limit.max);
    return now;
}

mote_vec3 mote_parameter_point(const mote_instance *instance, const mote_layer *layer, int index) {
    const mote_vec3 point = mote_parameter_now(instance, index).point;
    if (instance->parameters[index].is_set) {
        return point;
    }
    const mote_basis basis = mote_stance_basis(mote_stance_of(&instance->transform), layer);
    return mote_add(instance->transform.position, mote_apply(&basis, point));
}

float mote_find_factor(const mote_instance *instance, const mote_layer *layer,
                       mote_bindable setting, int item) {
    const int index = mote_find_binding(&layer->def, setting, item);
    return index < 0 ? 1 : mote_parameter_now(instance, index).number;
}

mote_place mote_bound_place(const mote_instance *instance, const mote_layer *layer,
                            mote_bindable setting, int item, mote_place own) {
    const int index = mote_find_binding(&layer->def, setting, item);
    return index < 0 ? own
                     : (mote_place){mote_parameter_now(instance, index).point,
                                    instance->parameters[index].is_set};
}

mote_color mote_bound_tint(const mote_instance *instance, const mote_layer *layer) {
    const int index = mote_find_binding(&layer->def, MOTE_BIND_GRADIENT, 0);
    mote_color tint =
        index < 0 ? (mote_color){1, 1, 1, 1} : mote_parameter_now(instance, index).color;
    tint.a *= mote_clamp(mote_bound_factor(instance, layer, MOTE_BIND_ALPHA, 0), 0, 1);
    return tint;
}

void mote_bound_user(const mote_instance *instance, const mote_layer *layer,
                     float user[MOTE_USER_FLOATS]) {
    memset(user, 0, MOTE_USER_FLOATS * sizeof *user);
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        const int index = mote_find_binding(&layer->def, (mote_bindable)(MOTE_BIND_USER_0 + i), 0);
        if (index < 0) {
            continue;
        }
        const mote_parameter now = mote_parameter_now(instance, index);
        if (now.kind == MOTE_PARAMETER_NUMBER) {
            user[i] += now.number;
        } else if (now.kind == MOTE_PARAMETER_COLOR) { // only the first takes a colour or a point
            memcpy(user, &now.color, sizeof now.color);
        } else {
            const mote_vec3 point = mote_parameter_point(instance, layer, index);
            memcpy(user, &point, sizeof point);
        }
    }
}

// ---- Memory ----

static size_t bytes_for(const mote_effect_def *def) {
    return (size_t)def->parameter_count * sizeof(mote_parameter_value);
}

void mote_parameters_count_pieces(const mote_effect_def *def, size_t emitters,
                                  mote_piece_counts *pieces) {
    if (def->parameter_count > 0) {
        pieces->of_class[mote_class_for(bytes_for(def))] += emitters;
    }
}

mote_parameter_value *mote_parameters_take(mote_store *store, const mote_effect_def *def) {
    void *values =
        def->parameter_count > 0 ? mote_store_take(store, mote_class_for(bytes_for(def))) : NULL;
    return values ? memset(values, 0, bytes_for(def)) : NULL;
}

void mote_parameters_give(mote_store *store, const mote_effect_def *def,
                          mote_parameter_value *values) {
    if (values) {
        mote_store_give(store, values, mote_class_for(bytes_for(def)));
    }
}

void mote_parameters_carry_over(mote_store *store, mote_instance *instance,
                                const mote_effect_def *to) {
    const mote_effect_def *from = &instance->effect->compiled.def;
    mote_parameter_value *values = mote_parameters_take(store, to);
    for (int i = 0; values && i < to->parameter_count; i++) {
        const int was = mote_find_parameter(from, to->parameters[i].name);
        if (was >= 0 && from->parameters[was].kind == to->parameters[i].kind) {
            values[i] = instance->parameters[was];
        }
    }
    mote_parameters_give(store, from, instance->parameters);
    instance->parameters = values;
}
