#include "editor/document/layers.h"

#include "editor/document/edits.h"
#include "editor/document/format.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "editor/document/parameters.h"
#include "editor/document/paths.h"
#include "effect/bindings.h"
#include "effect/copy.h"
#include "file/text.h"

static const mote_field *layers_field(void) {
    return editor_field(&mote_effect_record, "layers");
}

static const mote_field *children_field(void) {
    return editor_field(&mote_layer_record, "children");
}

// ---- Renumbering ----

typedef struct renumbering {
    editor_history *history;
    const editor_version *before;
} renumbering;

static bool renumber_setting(void *user, const editor_setting *setting) {
    const renumbering *change = user;
    if (setting->field->type == MOTE_FIELD_LAYER) {
        const int old = *(const int *)editor_value(setting);
        int now = old < 0 ? old
                          : editor_layer_index(editor_now(change->history),
                                               change->before->layer_ids[old]);
        now = now < setting->field->min ? 0 : now;
        editor_set(change->history, &setting->place, setting->field, &now);
    }
    return true;
}

// Settings still count the layers as `before` did.
static void renumber(editor_history *history, const editor_version *before) {
    const editor_place effect = editor_effect_place();
    editor_walk(editor_now(history), &effect, renumber_setting, &(renumbering){history, before});
}

// ---- The list ----

static bool is_taken(const editor_version *version, const char *name) {
    for (int i = 0; i < version->effect.layer_count; i++) {
        const char *other = version->effect.layers[i].name;
        if (other && mote_same_name(other, name)) {
            return true;
        }
    }
    return false;
}

static const char *free_name(editor_history *history, const char *name) {
    if (!name || !is_taken(editor_now(history), name)) {
        return name;
    }
    size_t length = strlen(name);
    const char *space = strrchr(name, ' ');
    if (space && space[1] && space[1 + strspn(space + 1, "0123456789")] == '\0') {
        length = (size_t)(space - name);
    }
    char *numbered = editor_need(mote_arena_allocate(editor_step_arena(history), NULL, length + 8));
    for (int number = 2; number == 2 || is_taken(editor_now(history), numbered); number++) {
        editor_print(numbered, length + 8, "%.*s %d", (int)length, name, number);
    }
    return numbered;
}

bool editor_insert_layer(editor_history *history, int index, const mote_layer_def *layer) {
    const editor_version before = *editor_now(history);
    if (before.effect.layer_count == MOTE_MAX_LAYERS) {
        return false;
    }
    mote_layer_def added = *layer;
    editor_version *version = editor_begin(history, "add layer");
    added.name = free_name(history, added.name);
    const editor_place effect = editor_effect_place();
    editor_insert_item(history, &effect, layers_field(), index, &added);
    version->layer_ids[before.effect.layer_count] = editor_new_layer_id(history);
    editor_move_within(version->layer_ids, sizeof(uint32_t), before.effect.layer_count, index);
    renumber(history, &before);
    return true;
}

bool editor_duplicate_layer(editor_history *history, int layer) {
    if (editor_now(history)->effect.layer_count == MOTE_MAX_LAYERS) {
        return false;
    }
    const editor_version *version = editor_begin(history, "duplicate layer");
    editor_insert_layer(history, layer + 1, &version->effect.layers[layer]);
    for (int parent = 0; parent < version->effect.layer_count; parent++) {
        const editor_place place = editor_layer_place(parent);
        for (int i = version->effect.layers[parent].child_count - 1; i >= 0; i--) {
            mote_child child = version->effect.layers[parent].children[i];
            if (child.layer++ == layer) {
                editor_insert_item(history, &place, children_field(),
                                   version->effect.layers[parent].child_count, &child);
            }
        }
    }
    return true;
}

bool editor_remove_layer(editor_history *history, int layer) {
    const editor_version before = *editor_now(history);
    if (before.effect.layer_count == 1) {
        return false;
    }
    editor_version *version = editor_begin(history, "delete layer");
    for (int parent = 0; parent < version->effect.layer_count; parent++) {
        const editor_place place = editor_layer_place(parent);
        for (int i = version->effect.layers[parent].child_count - 1; i >= 0; i--) {
            if (version->effect.layers[parent].children[i].layer == layer) {
                editor_remove_listed(history, &place, children_field(), i);
            }
        }
    }
    const editor_place effect = editor_effect_place();
    editor_remove_item(history, &effect, layers_field(), layer);
    editor_move_within(version->layer_ids, sizeof(uint32_t), layer, version->effect.layer_count);
    renumber(history, &before);
    return true;
}

void editor_move_layer(editor_history *history, int from, int to) {
    const editor_version before = *editor_now(history);
    editor_version *version = editor_begin(history, "move layer");
    const editor_place effect = editor_effect_place();
    editor_move_item(history, &effect, layers_field(), from, to);
    editor_move_within(version->layer_ids, sizeof(uint32_t), from, to);
    renumber(history, &before);
}

// ---- Parents ----

static bool spawns_in(const editor_version *version, int parent, int layer) {
    const mote_layer_def *def = &version->effect.layers[parent];
    for (int i = 0; i < def->child_count; i++) {
        if (def->children[i].layer == layer) {
            return true;
        }
    }
    return false;
}

int editor_layer_parent(const editor_version *version, int layer) {
    for (int parent = 0; parent < version->effect.layer_count; parent++) {
        if (parent != layer && spawns_in(version, parent, layer)) {
            return parent;
        }
    }
    return EDITOR_NONE;
}

static void add_ancestors(const editor_version *version, int layer, uint64_t *found) {
    for (int parent = 0; parent < version->effect.layer_count; parent++) {
        if (!(*found >> parent & 1) && spawns_in(version, parent, layer)) {
            *found |= UINT64_C(1) << parent;
            add_ancestors(version, parent, found);
        }
    }
}

uint64_t editor_layer_ancestors(const editor_version *version, int layer) {
    uint64_t found = 0;
    add_ancestors(version, layer, &found);
    return found;
}

static bool is_descendant(const editor_version *version, int layer, int ancestor) {
    return ancestor < MOTE_MAX_LAYERS && editor_layer_ancestors(version, layer) >> ancestor & 1;
}

// ---- Copying between files ----

mote_result editor_copy_layer(const editor_version *version, int layer, const char *folder,
                              mote_array *text, mote_error *error) {
    editor_history part = {.clock = version->revision};
    editor_version *copy = editor_begin(&part, "");
    *copy = *version;
    copy->effect.name = NULL;
    for (int i = version->effect.layer_count - 1; i >= 0; i--) {
        if (i != layer && !is_descendant(version, i, layer)) {
            editor_remove_layer(&part, i);
        }
    }
    for (int i = copy->material_count - 1; i >= 0; i--) {
        if (!editor_is_material_used(copy, editor_material_id(i))) {
            editor_remove_material(&part, i);
        }
    }
    const editor_place effect = editor_effect_place();
    for (int i = copy->effect.parameter_count - 1; i >= 0; i--) {
        if (!editor_is_parameter_used(copy, i)) {
            editor_remove_listed(&part, &effect, editor_field(&mote_effect_record, "parameters"),
                                 i);
        }
    }
    const editor_path path = editor_join(folder, "copied.mote.json");
    const editor_write_options options = {path.chars, EDITOR_EMBED_WHOLE, EDITOR_HASH_IMAGES, NULL};
    const mote_result result = editor_write(copy, &options, text, error);
    editor_history_clear(&part);
    return result;
}

// As a file would have it, so that two can be compared. Free the text.
static mote_array describe_material(const mote_material_def *def) {
    editor_material material = {*def, 0};
    material.def.name = NULL;
    const editor_version holder = {mote_default_effect(NULL, 0), &material, 1, {0}, 0};
    const editor_write_options options = {"/", EDITOR_EMBED_WHOLE, EDITOR_PRETEND, NULL};
    mote_array text = {0};
    mote_error error;
    editor_require_memory(editor_write(&holder, &options, &text, &error) == MOTE_OK);
    return text;
}

// One that the effect has already is used again.
static int paste_material(editor_history *history, const mote_material_def *def) {
    const editor_version *version = editor_now(history);
    mote_array wanted = describe_material(def);
    int found = EDITOR_NONE;
    for (int i = 0; found == EDITOR_NONE && i < version->material_count; i++) {
        mote_array other = describe_material(&version->materials[i].def);
        found = strcmp(other.items, wanted.items) == 0 ? i : found;
        mote_array_release(&other, NULL);
    }
    mote_array_release(&wanted, NULL);
    return found != EDITOR_NONE
               ? found
               : editor_add_material(history, def, def->name ? def->name : "pasted");
}

// Likewise one of the same name and kind.
static int paste_parameter(editor_history *history, const mote_parameter *parameter) {
    const mote_effect_def *effect = &editor_now(history)->effect;
    const int found = mote_find_parameter(effect, parameter->name);
    return found >= 0 && effect->parameters[found].kind == parameter->kind
               ? found
               : editor_add_parameter(history, parameter, parameter->name);
}

typedef struct pasting {
    int first_layer;
    int parameters[MOTE_MAX_PARAMETERS];
    int materials[MOTE_MAX_FILE_MATERIALS];
} pasting;

// The walk is over a deep copy, which may be written to.
static bool renumber_pasted(void *user, const editor_setting *setting) {
    const pasting *paste = user;
    void *value = (void *)editor_value(setting);
    if (setting->field->type == MOTE_FIELD_LAYER && *(int *)value >= 0) {
        *(int *)value += paste->first_layer;
    } else if (setting->field->type == MOTE_FIELD_PARAMETER) {
        *(int *)value = paste->parameters[*(int *)value];
    } else if (setting->field->type == MOTE_FIELD_MATERIAL) {
        const int index = editor_material_index(*(mote_material *)value);
        if (index != EDITOR_NONE) {
            *(mote_material *)value = editor_material_id(paste->materials[index]);
        }
    }
    return true;
}

static void append_layers(editor_history *history, const editor_version *from) {
    editor_version *version = editor_begin(history, "paste layers");
    pasting paste = {.first_layer = version->effect.layer_count};
    for (int i = 0; i < from->material_count; i++) {
        paste.materials[i] = paste_material(history, &from->materials[i].def);
    }
    for (int i = 0; i < from->effect.parameter_count; i++) {
        paste.parameters[i] = paste_parameter(history, &from->effect.parameters[i]);
    }
    editor_version copy = {.effect = from->effect};
    mote_own_effect_def(&copy.effect, editor_step_arena(history), NULL);
    editor_require_memory(!editor_step_arena(history)->failed);
    const editor_place effect = editor_effect_place();
    editor_walk(&copy, &effect, renumber_pasted, &paste);
    for (int i = 0; i < copy.effect.layer_count; i++) {
        mote_layer_def layer = copy.effect.layers[i];
        layer.name = free_name(history, layer.name);
        version->layer_ids[paste.first_layer + i] = editor_new_layer_id(history);
        editor_insert_item(history, &effect, layers_field(), paste.first_layer + i, &layer);
    }
}

mote_result editor_paste_layers(editor_history *history, const char *text, const char *folder,
                                mote_error *error) {
    if (!editor_examine(text, strlen(text)).is_native) {
        return mote_fail(error, MOTE_ERROR_FORMAT, "The clipboard holds no layers.");
    }
    const editor_path path = editor_join(folder, "copied.mote.json");
    editor_history pasted = {0};
    const editor_read_options options = {.path = path.chars, .borrowed = folder};
    mote_result result = editor_read(&pasted, "", text, strlen(text), &options, error);
    if (result == MOTE_OK) {
        const editor_version *from = editor_now(&pasted);
        const editor_version *into = editor_now(history);
        if (from->effect.layer_count + into->effect.layer_count > MOTE_MAX_LAYERS ||
            from->effect.parameter_count + into->effect.parameter_count > MOTE_MAX_PARAMETERS ||
            from->material_count + into->material_count > MOTE_MAX_FILE_MATERIALS) {
            result =
                mote_fail(error, MOTE_ERROR_LIMIT,
                          "An effect can have %d layers, %d parameters and %d materials at most.",
                          MOTE_MAX_LAYERS, MOTE_MAX_PARAMETERS, MOTE_MAX_FILE_MATERIALS);
        } else {
            append_layers(history, from);
        }
    }
    editor_history_clear(&pasted);
    return result;
}
