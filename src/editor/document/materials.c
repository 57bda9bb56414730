#include "editor/document/materials.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "effect/copy.h"
#include "effect/include.h"
#include "file/assets.h"
#include "file/includes.h"
#include "file/path.h"
#include "file/text.h"
#include "image/built_in.h"

static const mote_field *material_field(const char *name) {
    return editor_field(&mote_material_record, name);
}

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

// ---- Images ----

mote_result editor_load_image(editor_history *history, const char *path, mote_image *image,
                              mote_error *error) {
    mote_image loaded;
    const mote_result result = mote_is_built_in_name(path)
                                   ? mote_image_built_in(path, &loaded, NULL, error)
                                   : mote_image_load(path, &loaded, NULL, error);
    if (result == MOTE_OK) {
        editor_begin(history, "image");
        *image = loaded;
        image->pixels =
            editor_keep(history, loaded.pixels, (size_t)loaded.width * (size_t)loaded.height * 4);
        image->name = editor_keep_text(history, path);
        mote_image_release(&loaded, NULL);
    }
    return result;
}

// Replaces an item, or with the count adds one.
static void put_item(editor_history *history, int material, const char *array, int index,
                     const void *item) {
    const editor_place place = editor_material_place(material);
    const mote_field *field = material_field(array);
    const size_t size = mote_field_item_size(field);
    if (index == mote_field_count(field, editor_find(editor_now(history), &place))) {
        editor_insert_item(history, &place, field, index, item);
    } else {
        char *items = editor_change_items(history, &place, field);
        memcpy(items + (size_t)index * size, item, size);
    }
}

static int texture_index(const mote_material_def *def, const char *name) {
    int index = 0;
    while (index < def->texture_count && strcmp(def->textures[index].name, name) != 0) {
        index++;
    }
    return index;
}

editor_image_slot editor_main_image_slot(int material) {
    return (editor_image_slot){.place = editor_material_place(material),
                               .field = material_field("image")};
}

const mote_image *editor_image_in(const editor_version *version, const editor_image_slot *slot) {
    const mote_material_def *def = &version->materials[slot->place.material].def;
    if (slot->field->type == MOTE_FIELD_IMAGES) {
        return slot->index < def->image_count ? &def->images[slot->index] : NULL;
    }
    if (slot->field->type == MOTE_FIELD_TEXTURES) {
        const int index = texture_index(def, slot->name);
        return index < def->texture_count ? &def->textures[index].image : NULL;
    }
    const mote_image *image = editor_value(
        &(editor_setting){slot->place, slot->field, editor_find(version, &slot->place)});
    return image->pixels ? image : NULL;
}

void editor_put_image(editor_history *history, const editor_image_slot *slot, mote_image image) {
    const int material = slot->place.material;
    const mote_material_def *def = change_material(history, material, "image");
    if (slot->field->type == MOTE_FIELD_IMAGES) {
        put_item(history, material, "image",
                 slot->index < def->image_count ? slot->index : def->image_count, &image);
    } else if (slot->field->type == MOTE_FIELD_TEXTURES) {
        const mote_texture texture = {.name = editor_keep_text(history, slot->name),
                                      .image = image};
        put_item(history, material, "textures", texture_index(def, slot->name), &texture);
    } else {
        editor_set(history, &slot->place, slot->field, &image);
    }
}

static bool is_named(const char *name, const char *path) {
    return name && path && strcmp(name, path) == 0;
}

int editor_count_images(const mote_field *field, const void *owner) {
    return field->type == MOTE_FIELD_IMAGES || field->type == MOTE_FIELD_TEXTURES
               ? mote_field_count(field, owner)
               : field->type == MOTE_FIELD_IMAGE;
}

const mote_image *editor_image_at(const mote_field *field, const void *owner, int index) {
    const void *item = mote_field_is_array(field) ? mote_field_item(field, owner, index)
                                                  : (const char *)owner + field->offset;
    return field->type == MOTE_FIELD_TEXTURES ? &((const mote_texture *)item)->image : item;
}

typedef struct replacement {
    editor_history *history;
    const char *path;
    mote_image image;
} replacement;

static bool replace_in_setting(void *user, const editor_setting *setting) {
    const replacement *with = user;
    const mote_field *field = setting->field;
    for (int i = 0; i < editor_count_images(field, setting->owner); i++) {
        if (is_named(editor_image_at(field, setting->owner, i)->name, with->path)) {
            editor_image_slot slot = {.place = setting->place, .field = field, .index = i};
            if (field->type == MOTE_FIELD_TEXTURES) {
                EDITOR_PRINT(
                    slot.name, "%s",
                    ((const mote_texture *)mote_field_item(field, setting->owner, i))->name);
            }
            editor_put_image(with->history, &slot, with->image);
        }
    }
    return true;
}

void editor_replace_image(editor_history *history, const char *path, mote_image image) {
    for (int i = 0; i < editor_now(history)->material_count; i++) {
        const editor_place place = editor_material_place(i);
        editor_walk_history(history, &place, replace_in_setting,
                            &(replacement){history, path, image});
    }
}

static void each_image_in(const mote_record *record, const char *owner,
                          void (*visit)(void *user, const mote_image *), void *user) {
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        for (int i = 0; i < editor_count_images(field, owner); i++) {
            if (editor_image_at(field, owner, i)->pixels) {
                visit(user, editor_image_at(field, owner, i));
            }
        }
        if (field->type == MOTE_FIELD_RECORD) {
            each_image_in(field->record, owner + field->offset, visit, user);
        }
    }
}

void editor_each_image(const mote_material_def *def, void (*visit)(void *user, const mote_image *),
                       void *user) {
    each_image_in(&mote_material_record, (const char *)def, visit, user);
}

// ---- Shaders ----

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
    put_item(history, material, "uniforms", index == EDITOR_NONE ? def->uniform_count : index,
             &uniform);
}
