#include "effect/bindings.h"

#include "base/error.h"
#include "base/maths.h"

const mote_choice mote_bindable_names[] = {
    {"enabled", 2},
    {"emission.rate", 2},
    {"emission.per_distance", 2},
    {"emission.bursts.count", 2},
    {"children.count", 2},
    {"lifetime", 2},
    {"shape.scale", 2},
    {"shape.offset", 2},
    {"launch.speed", 2},
    {"motion.gravity", 2},
    {"motion.forces.strength", 2},
    {"motion.forces.position", 2},
    {"motion.target.position", 2},
    {"motion.target.speed", 2},
    {"look.size", 2},
    {"look.gradient", 2},
    {"look.alpha", 2},
    {"look.intensity", 2},
    {"trail.beam.start", 2},
    {"trail.beam.end", 2},
    {"user_0", 2},
    {"user_1", 2},
    {"user_2", 2},
    {"user_3", 2},
    {0},
};

const mote_choice mote_parameter_kind_names[] = {{"number", 2}, {"color", 2}, {"point", 2}, {0}};

unsigned mote_bindable_kinds(mote_bindable setting) {
    switch (setting) {
    case MOTE_BIND_FORCE_POSITION:
    case MOTE_BIND_SHAPE_OFFSET:
    case MOTE_BIND_BEAM_START:
    case MOTE_BIND_BEAM_END:
    case MOTE_BIND_TARGET_POSITION:
        return 1U << MOTE_PARAMETER_POINT;
    case MOTE_BIND_GRADIENT:
        return 1U << MOTE_PARAMETER_COLOR;
    case MOTE_BIND_USER_0:
        return 1U << MOTE_PARAMETER_NUMBER | 1U << MOTE_PARAMETER_COLOR |
               1U << MOTE_PARAMETER_POINT;
    default:
        return 1U << MOTE_PARAMETER_NUMBER;
    }
}

int mote_bindable_items(mote_bindable setting, const mote_layer_def *layer) {
    switch (setting) {
    case MOTE_BIND_BURST_COUNT:
        return layer->emission.burst_count;
    case MOTE_BIND_CHILD_COUNT:
        return layer->child_count;
    case MOTE_BIND_FORCE_STRENGTH:
    case MOTE_BIND_FORCE_POSITION:
        return layer->motion.force_count;
    default:
        return -1;
    }
}

static const mote_field *field_at(const mote_record *record, const char *path) {
    const size_t length = strcspn(path, ".");
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (strlen(field->name) == length && memcmp(field->name, path, length) == 0) {
            return path[length] ? field_at(field->record, path + length + 1) : field;
        }
    }
    return NULL;
}

int mote_bindable_of(const mote_field *field) {
    for (int i = 0; mote_bindable_names[i].name; i++) {
        if (field_at(&mote_layer_record, mote_bindable_names[i].name) == field) {
            return i;
        }
    }
    return -1;
}

static const mote_binding *first_binding(const mote_layer_def *layer, mote_bindable setting,
                                         int item) {
    for (int i = 0; i < layer->binding_count; i++) {
        const mote_binding *binding = &layer->bindings[i];
        if (binding->setting == setting &&
            (binding->item == item || mote_bindable_items(setting, layer) < 0)) {
            return binding;
        }
    }
    return NULL;
}

int mote_find_binding(const mote_layer_def *layer, mote_bindable setting, int item) {
    const mote_binding *binding = first_binding(layer, setting, item);
    return binding ? binding->parameter : -1;
}

int mote_find_parameter(const mote_effect_def *effect, const char *name) {
    for (int i = 0; name && i < effect->parameter_count; i++) {
        if (strcmp(effect->parameters[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

// ---- Validation ----

static mote_result check_names(const mote_effect_def *effect, mote_error *error) {
    for (int i = 0; i < effect->parameter_count; i++) {
        const char *name = effect->parameters[i].name;
        if (!name || !*name) {
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "parameters[%d].name is empty, but emitters set it by name", i);
        }
        if (mote_find_parameter(effect, name) != i) {
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "parameters[%d].name is \"%.64s\", which an earlier one has", i, name);
        }
    }
    return MOTE_OK;
}

static mote_result check_binding(const mote_effect_def *effect, int layer_index, int index,
                                 mote_error *error) {
    const mote_layer_def *layer = &effect->layers[layer_index];
    const mote_binding *binding = &layer->bindings[index];
    const mote_parameter *parameter = &effect->parameters[binding->parameter];
    const char *setting = mote_bindable_names[binding->setting].name;
    const unsigned kinds = mote_bindable_kinds(binding->setting);
    const int items = mote_bindable_items(binding->setting, layer);
    if (!(kinds >> parameter->kind & 1)) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "layers[%d].bindings[%d].parameter is \"%.64s\", a %s, but %s takes a %s",
                         layer_index, index, parameter->name,
                         mote_parameter_kind_names[parameter->kind].name, setting,
                         mote_parameter_kind_names[mote_lowest_bit(kinds)].name);
    }
    // A path trail ignores all the lists.
    if (items >= 0 && binding->item >= items && layer->trail.kind != MOTE_TRAIL_PATH) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "layers[%d].bindings[%d].item is %d, counting from 0, but the list of %s "
                         "has %d",
                         layer_index, index, binding->item, setting, items);
    }
    if (first_binding(layer, binding->setting, binding->item) != binding) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "layers[%d].bindings[%d].setting is %s, which is bound already",
                         layer_index, index, setting);
    }
    return MOTE_OK;
}

mote_result mote_validate_bindings(const mote_effect_def *effect, mote_error *error) {
    mote_result result = check_names(effect, error);
    for (int layer = 0; layer < effect->layer_count; layer++) {
        for (int i = 0; result == MOTE_OK && i < effect->layers[layer].binding_count; i++) {
            result = check_binding(effect, layer, i, error);
        }
    }
    return result;
}
