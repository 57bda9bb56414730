#include "editor/document/materials.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "effect/copy.h"
#include "effect/include.h"
#include "file/assets.h"
#include "file/includes.h"
#include "file/path.h"
#include "file/text.h"

static mote_material_def *change_material(editor_history *history, int material, const char *name) {
    const editor_place place = editor_material_place(material);
    return editor_change(history, &place, name);
}

// A file could not tell a material from a built-in one of the same name.
static bool is_taken(const editor_version *version, const char *name, int except) {
    for (int i = 0; i < version->material_count; i++) {
        const char *other = version->materials[i].def.name;
        if (i != except && other && mote_same_name(other, name)) {
            return true;
        }
    }
    return mote_same_name(name, "dot") || mote_same_name(name, "glow");
}

int editor_add_material(editor_history *history, const mote_material_def *def, const char *name) {
    const int count = editor_now(history)->material_count;
    if (count == MOTE_MAX_FILE_MATERIALS) {
        return EDITOR_NONE;
    }
    editor_version *version = editor_begin(history, "add material");
    editor_text free_name;
    EDITOR_PRINT(free_name.chars, "%s", name);
    for (int number = 2; is_taken(version, free_name.chars, EDITOR_NONE); number++) {
        EDITOR_PRINT(free_name.chars, "%.200s-%d", name, number);
    }
    mote_arena *arena = editor_step_arena(history);
    editor_material *materials =
        editor_need(mote_arena_allocate(arena, NULL, (size_t)(count + 1) * sizeof *materials));
    for (int i = 0; i < count; i++) {
        materials[i] = version->materials[i];
    }
    materials[count] = (editor_material){*def, version->revision};
    materials[count].def.name = free_name.chars;
    mote_own_material_def(&materials[count].def, arena, NULL);
    editor_require_memory(!arena->failed);
    version->materials = materials;
    version->material_count++;
    return count;
}

// Clears the id that is sought when it is found.
static bool find_use(void *user, const editor_setting *setting) {
    mote_material *sought = user;
    if (setting->field->type == MOTE_FIELD_MATERIAL &&
        *(const mote_material *)editor_value(setting) == *sought) {
        *sought = MOTE_NO_MATERIAL;
    }
    return true;
}

bool editor_is_material_used(const editor_version *version, mote_material id) {
    const editor_place effect = editor_effect_place();
    editor_walk(version, &effect, find_use, &id);
    return id == MOTE_NO_MATERIAL;
}

typedef struct removal {
    editor_history *history;
    mote_material id;
} removal;

static bool renumber_use(void *user, const editor_setting *setting) {
    const removal *removed = user;
    if (setting->field->type == MOTE_FIELD_MATERIAL) {
        const mote_material id = *(const mote_material *)editor_value(setting);
        const mote_material next = id == removed->id ? MOTE_DOT : id - (id > removed->id);
        editor_set(removed->history, &setting->place, setting->field, &next);
    }
    return true;
}

void editor_remove_material(editor_history *history, int material) {
    editor_version *version = editor_begin(history, "delete material");
    editor_material *materials = editor_keep(history, version->materials,
                                             (size_t)version->material_count * sizeof *materials);
    editor_move_within(materials, sizeof *materials, material, --version->material_count);
    version->materials = materials;
    const editor_place effect = editor_effect_place();
    editor_walk(version, &effect, renumber_use, &(removal){history, editor_material_id(material)});
}

bool editor_rename_material(editor_history *history, int material, const char *name) {
    if (!name[0] || is_taken(editor_now(history), name, material)) {
        return false;
    }
    mote_material_def *def = change_material(history, material, "rename material");
    def->name = editor_keep_text(history, name);
    return true;
}

int editor_own_material(editor_history *history, const editor_place *place,
                        const mote_field *field) {
    const editor_version *version = editor_now(history);
    const editor_setting setting = {*place, field, editor_find(version, place)};
    mote_material id = *(const mote_material *)editor_value(&setting);
    if (editor_material_index(id) != EDITOR_NONE) {
        return editor_material_index(id);
    }
    mote_material_def def = mote_default_material();
    def.blend = id == MOTE_GLOW ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_ALPHA;
    const editor_text name = editor_layer_name(version, editor_place_layer(place));
    const int index = editor_add_material(history, &def, name.chars);
    if (index != EDITOR_NONE) {
        id = editor_material_id(index);
        editor_set(history, place, field, &id);
    }
    return index;
}

// ---- Shaders ----

static bool is_named(const char *name, const char *path) {
    return name && path && strcmp(name, path) == 0;
}

// One that cannot be read is left out, and the compiler then reports it on its line.
void editor_read_includes(editor_history *history, int material, const char *effect_path) {
    mote_material_def *def = change_material(history, material, "shader");
    mote_material_def found = {.vertex = def->vertex, .fragment = def->fragment};
    mote_document reader;
    mote_document_init(&reader, NULL, effect_path[0] ? effect_path : NULL, NULL, NULL);
    if (mote_document_find_includes(&reader, &found) == MOTE_OK) {
        mote_shader *includes =
            editor_keep(history, found.includes, (size_t)found.include_count * sizeof *includes);
        for (int i = 0; i < found.include_count; i++) {
            includes[i] = (mote_shader){editor_keep_text(history, includes[i].source),
                                        editor_keep_text(history, includes[i].name)};
        }
        def->includes = includes;
        def->include_count = found.include_count;
    }
    mote_document_release(&reader);
}

void editor_set_shader(editor_history *history, int material, bool vertex, mote_shader shader,
                       const char *effect_path) {
    const editor_version *version = editor_begin(history, "shader");
    const mote_shader kept = {editor_keep_text(history, shader.source),
                              editor_keep_text(history, shader.name)};
    for (int i = 0; i < 2 * version->material_count; i++) {
        const bool is_vertex = i % 2;
        const mote_shader *old = editor_shader(&version->materials[i / 2].def, is_vertex);
        if ((i / 2 == material && is_vertex == vertex) || is_named(old->name, kept.name)) {
            mote_material_def *def = change_material(history, i / 2, "shader");
            *(is_vertex ? &def->vertex : &def->fragment) = kept;
            editor_read_includes(history, i / 2, effect_path);
        }
    }
}

mote_shader editor_whole_shader(const mote_material_def *def, mote_shader shader,
                                mote_arena *arena) {
    const char *source = mote_expand_shader(def, shader, MOTE_EXPAND_TO_SAVE, arena, NULL).source;
    return (mote_shader){source ? source : shader.source, NULL};
}

const char *editor_read_shader(const char *path, mote_arena *arena, mote_error *error) {
    mote_document reader;
    mote_shader shader = {0};
    mote_document_init(&reader, NULL, path, NULL, NULL);
    const char *text = NULL;
    if (mote_document_find_shader(&reader, mote_path_file_name(path), &shader, error) == MOTE_OK) {
        text = editor_need(mote_arena_copy(arena, NULL, shader.source, strlen(shader.source) + 1));
    }
    mote_document_release(&reader);
    return text;
}

int editor_uniform_index(const mote_material_def *def, const char *name) {
    for (int i = 0; i < def->uniform_count; i++) {
        if (strcmp(def->uniforms[i].name, name) == 0) {
            return i;
        }
    }
    return EDITOR_NONE;
}

void editor_set_uniform_numbers(editor_history *history, int material, mote_uniform uniform,
                                const float *numbers) {
    const mote_material_def *def = change_material(history, material, "uniform");
    const size_t size = (size_t)uniform.count * sizeof *numbers;
    uniform.name = editor_keep_text(history, uniform.name);
    uniform.data = NULL;
    if (uniform.type != MOTE_UNIFORM_INT && uniform.count <= 4) {
        memcpy(uniform.value, numbers, size);
    } else {
        void *data = editor_keep(history, numbers, size);
        for (int i = 0; uniform.type == MOTE_UNIFORM_INT && i < uniform.count; i++) {
            ((int32_t *)data)[i] = (int32_t)numbers[i];
        }
        uniform.data = data;
    }
    const int index = editor_uniform_index(def, uniform.name);
    const editor_place place = editor_material_place(material);
    editor_put_item(history, &place, editor_field(&mote_material_record, "uniforms"),
                    index == EDITOR_NONE ? def->uniform_count : index, &uniform);
}
