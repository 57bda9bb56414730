#include "editor/document/format.h"

#include "base/hash.h"
#include "editor/document/images.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "editor/document/paths.h"
#include "effect/copy.h"
#include "file/charset.h"
#include "file/native/native.h"
#include "file/print.h"
#include "file/read.h"
#include "image/built_in.h"
#include "image/png.h"

enum { MOST_NUMBERED_FILES = 10000 };

static size_t image_bytes(const mote_image *image) {
    return (size_t)image->width * (size_t)image->height * 4;
}

static bool file_has_image(const char *path, const mote_image *image) {
    mote_image found;
    const bool same = mote_image_load(path, &found, NULL, NULL) == MOTE_OK &&
                      found.width == image->width && found.height == image->height &&
                      memcmp(found.pixels, image->pixels, image_bytes(image)) == 0;
    mote_image_release(&found, NULL);
    return same;
}

// ---- Reading ----

static bool has_comment(const char *text) {
    bool quoted = false;
    for (const char *at = text; *at; at++) {
        if (quoted && at[0] == '\\' && at[1]) {
            at++;
        } else if (at[0] == '"') {
            quoted = !quoted;
        } else if (!quoted && at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
            return true;
        }
    }
    return false;
}

editor_file_facts editor_examine(const void *bytes, size_t size) {
    editor_file_facts facts = {0};
    mote_document reader;
    mote_text text;
    mote_document_init(&reader, NULL, NULL, NULL, NULL);
    if (mote_text_decode(&reader, bytes, size, &text) == MOTE_OK && mote_json_recognise(&text)) {
        json_t *root = NULL;
        facts.has_comments = has_comment(text.chars);
        mote_json_parse(&reader, &text, MOTE_JSON_STRICT, &root);
        facts.is_native = root ? mote_native_recognise(root) : mote_native_recognise_text(&text);
        const char *schema = json_string_value(mote_json_member(root, "$schema"));
        if (schema && strlen(schema) < sizeof facts.schema) {
            EDITOR_PRINT(facts.schema, "%s", schema);
        }
        json_decref(root);
    }
    mote_document_release(&reader);
    return facts;
}

typedef struct adoption {
    const char *borrowed;
    bool is_imported;
} adoption;

static bool is_borrowed(const adoption *from, const char *path) {
    if (!path || !from->borrowed) {
        return false;
    }
    const editor_path folder = editor_absolute(editor_join(from->borrowed, "").chars);
    return strncmp(editor_absolute(path).chars, folder.chars, strlen(folder.chars)) == 0;
}

// An importer may have changed the pixels of the file that it names.
static void adopt_image(void *user, const mote_image *image) {
    const adoption *from = user;
    if (image->name && !editor_is_missing(image) && !mote_is_built_in_name(image->name) &&
        (is_borrowed(from, image->name) ||
         (from->is_imported && !file_has_image(image->name, image)))) {
        ((mote_image *)image)->name = NULL; // the copy is the new step's own
    }
}

static void adopt_material(mote_material_def *def, const adoption *from, mote_arena *arena) {
    mote_own_material_def(def, arena, NULL);
    editor_require_memory(!arena->failed);
    if (is_borrowed(from, def->vertex.name)) {
        def->vertex = editor_whole_shader(def, def->vertex, arena);
    }
    if (is_borrowed(from, def->fragment.name)) {
        def->fragment = editor_whole_shader(def, def->fragment, arena);
    }
}

static void adopt(editor_history *history, const char *step_name, const mote_document *read,
                  const char *borrowed) {
    editor_end_step(history);
    editor_version *version = editor_begin(history, step_name);
    mote_arena *arena = editor_step_arena(history);
    for (int i = version->effect.layer_count; i < read->effect.layer_count; i++) {
        version->layer_ids[i] = editor_new_layer_id(history);
    }
    adoption from = {borrowed, read->json == NULL};
    version->effect = read->effect;
    mote_own_effect_def(&version->effect, arena, NULL);
    editor_material *materials = editor_need(
        mote_arena_allocate(arena, NULL, (size_t)(read->material_count + 1) * sizeof *materials));
    for (int i = 0; i < read->material_count; i++) {
        materials[i] = (editor_material){*read->materials[i], ++history->clock};
        adopt_material(&materials[i].def, &from, arena);
    }
    editor_require_memory(!arena->failed);
    version->materials = materials;
    version->material_count = read->material_count;
    editor_each_image(version, adopt_image, &from);
    editor_end_step(history);
}

// The panels follow these numbers, so they are checked here and not left to validation.
static bool check_index(void *user, const editor_setting *setting) {
    mote_document *read = user;
    const bool is_layer = setting->field->type == MOTE_FIELD_LAYER;
    if ((is_layer || setting->field->type == MOTE_FIELD_PARAMETER) &&
        *(const int *)editor_value(setting) >=
            (is_layer ? read->effect.layer_count : read->effect.parameter_count)) {
        const editor_text path = editor_setting_path(&setting->place, setting->field);
        mote_document_fail(read, MOTE_ERROR_INVALID, 0, "%s is past the last that the effect has",
                           path.chars);
    }
    return true;
}

mote_result editor_read(editor_history *history, const char *step_name, const void *bytes,
                        size_t size, const editor_read_options *options, mote_error *error) {
    mote_load_options load = mote_default_load_options();
    load.warnings = options->warnings;
    mote_document read;
    mote_document_init(&read, NULL, options->path, &load, error);
    read.stand_in = &editor_missing_image;
    mote_result result = mote_document_read(&read, bytes, size);
    if (result == MOTE_OK && read.effect.layer_count == 0) {
        result = mote_document_fail(&read, MOTE_ERROR_INVALID, 0, "the effect has no layers");
    }
    if (result == MOTE_OK) {
        const editor_place effect = editor_effect_place();
        *error = (mote_error){0};
        editor_walk(&(editor_version){.effect = read.effect}, &effect, check_index, &read);
        result = error->code;
    }
    if (result == MOTE_OK) {
        adopt(history, step_name, &read, options->borrowed);
    }
    mote_document_release(&read);
    return result;
}

// ---- Writing ----

typedef struct writing {
    const editor_write_options *options;
    editor_path name; // the latest that was given out
    mote_error *error;
} writing;

// Sets `name` if the effect file can refer to `path`. JSON holds only UTF-8.
static bool can_name(writing *out, const char *path) {
    out->name = editor_relative(out->options->path, path);
    return out->name.chars[0] && mote_is_utf8(out->name.chars, strlen(out->name.chars));
}

static void name_new_image(writing *out, const mote_image *image, int number) {
    const editor_path stem = editor_stem(out->options->path);
    const char *start = mote_is_utf8(stem.chars, strlen(stem.chars)) ? stem.chars : "image";
    if (out->options->images != EDITOR_NUMBER_IMAGES) {
        EDITOR_PRINT(out->name.chars, "%016llx.png",
                     (unsigned long long)mote_hash_bytes((uint64_t)image->width, image->pixels,
                                                         image_bytes(image)));
    } else {
        EDITOR_PRINT(out->name.chars, number > 1 ? "%s-%d.png" : "%s.png", start, number);
    }
    for (char *at = out->name.chars; *at; at++) {
        *at = (char)(*at == ':' || (unsigned char)*at < ' ' ? '-' : *at);
    }
}

static const char *name_image(void *user, const mote_image *image) {
    writing *out = user;
    if (image->name && mote_is_built_in_name(mote_path_file_name(image->name))) {
        return mote_path_file_name(image->name);
    }
    if (image->name && (editor_is_missing(image) || mote_file_exists(image->name)) &&
        can_name(out, image->name)) {
        return out->name.chars;
    }
    const editor_path folder = editor_folder_of(out->options->path);
    for (int number = 1; number <= MOST_NUMBERED_FILES; number++) {
        name_new_image(out, image, number);
        const editor_path path = editor_join(folder.chars, out->name.chars);
        if (out->options->images != EDITOR_PRETEND && !mote_file_exists(path.chars)) {
            return mote_png_save(image, path.chars, NULL, out->error) == MOTE_OK ? out->name.chars
                                                                                 : NULL;
        }
        if (out->options->images != EDITOR_NUMBER_IMAGES || file_has_image(path.chars, image)) {
            return out->name.chars;
        }
    }
    mote_fail(out->error, MOTE_ERROR_IO, "%s: no name is free for an image", folder.chars);
    return NULL;
}

static const char *name_shader(void *user, const mote_material_def *material,
                               const mote_shader *shader, const char *extension) {
    (void)material;
    (void)extension;
    writing *out = user;
    can_name(out, shader->name); // prepare_shader() has seen to it
    return out->name.chars;
}

// Takes the name from a shader that is to go into the text.
static mote_shader prepare_shader(writing *out, const mote_material_def *def, mote_shader shader,
                                  mote_arena *arena) {
    const editor_shader_writing how = out->options->shaders;
    if (!shader.source || how == EDITOR_EMBED_AS_TYPED) {
        return (mote_shader){shader.source, NULL};
    }
    bool stays = how == EDITOR_NAME_SHADERS;
    if (how == EDITOR_EMBED_CHANGED && shader.name) {
        const char *on_disk = editor_read_shader(shader.name, arena, NULL);
        stays = on_disk && strcmp(on_disk, shader.source) == 0;
    }
    return stays && (!shader.name || can_name(out, shader.name))
               ? shader
               : editor_whole_shader(def, shader, arena);
}

static json_t *with_schema_first(json_t *root, const char *schema) {
    json_t *ordered = editor_need(json_pack("{ss}", "$schema", schema));
    editor_require_memory(json_object_update(ordered, root) == 0);
    json_decref(root);
    return ordered;
}

mote_result editor_write(const editor_version *version, const editor_write_options *options,
                         mote_array *text, mote_error *error) {
    writing out = {.options = options, .error = error};
    mote_arena arena = {0};
    editor_version prepared = *version;
    editor_material *materials = editor_need(mote_arena_allocate(
        &arena, NULL, (size_t)(version->material_count + 1) * sizeof *materials));
    for (int i = 0; i < version->material_count; i++) {
        const mote_material_def *def = &version->materials[i].def;
        materials[i].def = *def;
        materials[i].def.vertex = prepare_shader(&out, def, def->vertex, &arena);
        materials[i].def.fragment = prepare_shader(&out, def, def->fragment, &arena);
    }
    prepared.materials = materials;
    const mote_file_namer namer = {
        .image = name_image, .shader = name_shader, .user = &out, .embeds_unnamed_shaders = true};
    json_t *root = mote_native_write_document(&prepared.effect, editor_material_lookup(&prepared),
                                              prepared.material_count, &namer, error);
    mote_arena_release(&arena, NULL);
    if (!root) {
        return error->code;
    }
    if (options->schema && options->schema[0]) {
        root = with_schema_first(root, options->schema);
    }
    editor_require_memory(mote_json_print(root, text, NULL));
    json_decref(root);
    *error = (mote_error){0};
    return MOTE_OK;
}
