#include "editor/document/parameters.h"

#include "base/maths.h"
#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "effect/bindings.h"

static const mote_field *parameters_field(void) {
    return editor_field(&mote_effect_record, "parameters");
}

static const mote_field *bindings_field(void) {
    return editor_field(&mote_layer_record, "bindings");
}

editor_place editor_parameter_place(int parameter) {
    const editor_place effect = editor_effect_place();
    return editor_inside(&effect, parameters_field(), parameter);
}

editor_text editor_parameter_name(const editor_version *version, int parameter) {
    const char *name = version->effect.parameters[parameter].name;
    editor_text text;
    EDITOR_PRINT(text.chars, "%s", name && name[0] ? name : "(no name)");
    return text;
}

int editor_add_parameter(editor_history *history, const mote_parameter *parameter,
                         const char *name) {
    const int count = editor_now(history)->effect.parameter_count;
    if (count == MOTE_MAX_PARAMETERS) {
        return EDITOR_NONE;
    }
    const editor_version *version = editor_begin(history, "add parameter");
    editor_text free_name;
    EDITOR_PRINT(free_name.chars, "%s", name);
    for (int number = 2; mote_find_parameter(&version->effect, free_name.chars) >= 0; number++) {
        EDITOR_PRINT(free_name.chars, "%.200s_%d", name, number);
    }
    mote_parameter added = *parameter;
    added.name = editor_keep_text(history, free_name.chars);
    const editor_place effect = editor_effect_place();
    editor_insert_item(history, &effect, parameters_field(), count, &added);
    return count;
}

int editor_add_parameter_for(editor_history *history, const editor_setting *setting) {
    const mote_bindable bindable = (mote_bindable)mote_bindable_of(setting->field);
    const mote_parameter_kind kind =
        (mote_parameter_kind)mote_lowest_bit(mote_bindable_kinds(bindable));
    mote_parameter parameter = mote_default_parameter(kind, NULL);
    if (kind == MOTE_PARAMETER_POINT) {
        parameter.point = *(const mote_vec3 *)editor_value(setting);
    }
    const char *name = setting->field->name;
    parameter.number = strncmp(name, "user_", 5) == 0 ? 0 : 1; // those add, and the rest multiply
    return editor_add_parameter(history, &parameter, kind == MOTE_PARAMETER_COLOR ? "color" : name);
}

// ---- Bindings ----

bool editor_can_bind(const editor_setting *setting, int kind) {
    const int bindable = mote_bindable_of(setting->field);
    return bindable >= 0 && editor_place_layer(&setting->place) != EDITOR_NONE &&
           (kind == EDITOR_ANY_KIND || mote_bindable_kinds((mote_bindable)bindable) >> kind & 1);
}

static mote_binding binding_for(const editor_setting *setting, int parameter) {
    const editor_place *place = &setting->place;
    mote_binding binding =
        mote_default_binding((mote_bindable)mote_bindable_of(setting->field), parameter);
    binding.item = place->depth > 1 ? place->steps[place->depth - 1].index : 0;
    return binding;
}

int editor_bound_parameter(const editor_version *version, const editor_setting *setting) {
    if (!editor_can_bind(setting, EDITOR_ANY_KIND)) {
        return EDITOR_NONE;
    }
    const mote_binding binding = binding_for(setting, 0);
    return mote_find_binding(&version->effect.layers[editor_place_layer(&setting->place)],
                             binding.setting, binding.item);
}

void editor_bind(editor_history *history, const editor_setting *setting, int parameter) {
    const editor_place place = editor_layer_place(editor_place_layer(&setting->place));
    const mote_binding wanted = binding_for(setting, parameter);
    const mote_layer_def *layer = editor_change(history, &place, "binding");
    for (int i = layer->binding_count - 1; i >= 0; i--) {
        if (layer->bindings[i].setting == wanted.setting &&
            (layer->bindings[i].item == wanted.item ||
             mote_bindable_items(wanted.setting, layer) < 0)) {
            editor_remove_item(history, &place, bindings_field(), i);
            layer = editor_find(editor_now(history), &place);
        }
    }
    if (parameter != EDITOR_NONE) {
        editor_insert_item(history, &place, bindings_field(), layer->binding_count, &wanted);
    }
}

bool editor_is_parameter_used(const editor_version *version, int parameter) {
    for (int i = 0; i < version->effect.layer_count; i++) {
        const mote_layer_def *layer = &version->effect.layers[i];
        for (int b = 0; b < layer->binding_count; b++) {
            if (layer->bindings[b].parameter == parameter) {
                return true;
            }
        }
    }
    return false;
}

// ---- Removing ----

static bool is_bound_within(mote_bindable setting, const mote_record *record) {
    for (int i = 0; i < record->field_count; i++) {
        if (mote_bindable_of(&record->fields[i]) == (int)setting) {
            return true;
        }
    }
    return false;
}

static void mend_bindings(editor_history *history, int layer, const mote_record *record,
                          int removed) {
    const editor_place place = editor_layer_place(layer);
    const bool is_parameter = record == &mote_parameter_record;
    for (int i = editor_now(history)->effect.layers[layer].binding_count - 1; i >= 0; i--) {
        const editor_place at = editor_inside(&place, bindings_field(), i);
        mote_binding *binding = editor_change(history, &at, "remove");
        int *index = is_parameter ? &binding->parameter : &binding->item;
        if (!is_parameter && !is_bound_within(binding->setting, record)) {
            continue;
        }
        if (*index == removed) {
            editor_remove_item(history, &place, bindings_field(), i);
        } else {
            *index -= *index > removed;
        }
    }
}

void editor_remove_listed(editor_history *history, const editor_place *place,
                          const mote_field *field, int index) {
    editor_remove_item(history, place, field, index);
    for (int layer = 0; layer < editor_now(history)->effect.layer_count; layer++) {
        if (field->record == &mote_parameter_record || layer == editor_place_layer(place)) {
            mend_bindings(history, layer, field->record, index);
        }
    }
}

void editor_clear_setting(editor_history *history, const editor_place *place,
                          const mote_field *field) {
    if (field->type == MOTE_FIELD_LIST) {
        for (int i = mote_field_count(field, editor_find(editor_now(history), place)); i-- > 0;) {
            editor_remove_listed(history, place, field, i);
        }
    } else {
        editor_reset(history, place, field);
    }
}
