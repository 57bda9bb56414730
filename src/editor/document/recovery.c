#include "editor/document/recovery.h"

#include "editor/document/materials.h"
#include "editor/document/memory.h"

#include <jansson.h>

enum { MOST_EDITORS = 1000, MOST_BYTES = 4 * MOTE_MAX_FILE_BYTES };

static editor_path work_path(const editor_recovery *recovery) {
    return editor_join(recovery->folder.chars, "unsaved.json");
}

static bool take_folder(editor_recovery *recovery, const char *parent, const char *name) {
    *recovery = (editor_recovery){.folder = editor_join(parent, name), .lock = -1};
    if (editor_make_folder(recovery->folder.chars)) {
        recovery->lock = editor_lock(editor_join(recovery->folder.chars, "lock").chars);
    }
    if (recovery->lock < 0) {
        recovery->folder.chars[0] = '\0';
    }
    return recovery->lock >= 0;
}

mote_result editor_recovery_open(editor_recovery *recovery, const char *state_folder,
                                 mote_error *error) {
    const editor_path parent = editor_join(state_folder, "recovery");
    *recovery = (editor_recovery){0};
    for (int i = 1; state_folder[0] && i <= MOST_EDITORS && editor_make_folder(parent.chars); i++) {
        char name[16];
        EDITOR_PRINT(name, "%d", i);
        if (take_folder(recovery, parent.chars, name)) {
            if (!mote_file_exists(work_path(recovery).chars)) {
                return MOTE_OK;
            }
            editor_recovery_close(recovery, false);
        }
    }
    return mote_fail(error, MOTE_ERROR_IO,
                     "Unsaved work cannot be kept against a crash: %s cannot be written.",
                     state_folder[0] ? parent.chars : "the home folder");
}

void editor_recovery_close(editor_recovery *recovery, bool discard) {
    if (recovery->folder.chars[0]) {
        if (discard) { // while it is locked, so that no other editor offers it meanwhile
            mote_file_remove(work_path(recovery).chars);
        }
        editor_unlock(recovery->lock);
        if (discard) {
            editor_remove_folder(recovery->folder.chars);
        }
    }
    *recovery = (editor_recovery){0};
}

// ---- Writing ----

// Paths need not be UTF-8, so they are kept as hexadecimal.
static json_t *write_path(const char *path) {
    char digits[2 * MOTE_PATH_BYTES] = "";
    for (size_t i = 0; path[i] && i < MOTE_PATH_BYTES - 1; i++) {
        editor_print(digits + 2 * i, 3, "%02x", (unsigned char)path[i]);
    }
    return json_string(digits);
}

static editor_path read_path(const json_t *json) {
    editor_path path = {""};
    const char *digits = json_string_value(json);
    for (size_t i = 0; i < json_string_length(json) / 2 && i < MOTE_PATH_BYTES - 1; i++) {
        const char pair[] = {digits[2 * i], digits[2 * i + 1], '\0'};
        path.chars[i] = (char)strtoul(pair, NULL, 16);
    }
    return path;
}

// The effect has each shader's text, and this says which file each text belongs in.
static json_t *write_shader_files(const editor_version *version) {
    json_t *files = json_array();
    for (int i = 0; i < 2 * version->material_count; i++) {
        const mote_shader *shader = editor_shader(&version->materials[i / 2].def, i % 2);
        if (shader->name && shader->source) {
            json_array_append_new(files, json_pack("[oI]", write_path(shader->name),
                                                   (json_int_t)editor_hash_text(shader->source)));
        }
    }
    return files;
}

mote_result editor_recovery_update(editor_recovery *recovery, const editor_document *document,
                                   mote_error *error) {
    const uint64_t wanted =
        editor_is_modified(document) ? editor_now(&document->history)->revision : 0;
    if (!recovery->folder.chars[0] || wanted == recovery->revision) {
        return MOTE_OK;
    }
    const editor_path path = work_path(recovery);
    recovery->revision = wanted; // a failure is reported once
    recovery->is_kept = false;
    if (wanted == 0) {
        mote_file_remove(path.chars);
        return MOTE_OK;
    }
    const editor_version *version = editor_now(&document->history);
    const editor_write_options options = {path.chars, EDITOR_EMBED_AS_TYPED, EDITOR_HASH_IMAGES,
                                          NULL};
    mote_array effect = {0};
    mote_result result = editor_write(version, &options, &effect, error);
    if (result == MOTE_OK) {
        json_t *root =
            json_pack("{so so sI so so}", "path", write_path(document->path.chars), "origin",
                      write_path(document->origin.chars), "disk", (json_int_t)document->disk_hash,
                      "shaders", write_shader_files(version), "effect", json_string(effect.items));
        char *text = root ? json_dumps(root, JSON_INDENT(1)) : NULL;
        result = text
                     ? mote_file_write(path.chars, text, strlen(text), error)
                     : mote_fail(error, MOTE_ERROR_INVALID, "the effect cannot be written as JSON");
        free(text);
        json_decref(root);
    }
    mote_array_release(&effect, NULL);
    recovery->is_kept = result == MOTE_OK;
    return result;
}

// ---- Reading ----

static json_t *read_work(const editor_recovery *left) {
    mote_bytes bytes;
    json_t *root = NULL;
    if (mote_file_read(work_path(left).chars, MOST_BYTES, &bytes, NULL, NULL) == MOTE_OK) {
        root = json_loadb((const char *)bytes.data, bytes.size, 0, NULL);
    }
    mote_bytes_release(&bytes, NULL);
    return root;
}

typedef struct search {
    editor_recovery *left;
    editor_path parent;
    editor_path *name;
} search;

static bool try_folder(void *user, const char *name) {
    const search *s = user;
    if (name[0] == '.' || !take_folder(s->left, s->parent.chars, name)) {
        return true;
    }
    json_t *root = read_work(s->left);
    if (!root) {
        editor_recovery_close(s->left, false);
        return true;
    }
    const editor_path path = read_path(json_object_get(root, "path"));
    *s->name = path.chars[0] ? path : read_path(json_object_get(root, "origin"));
    json_decref(root);
    return false;
}

bool editor_recovery_find(editor_recovery *left, const char *state_folder, editor_path *name) {
    search s = {left, editor_join(state_folder, "recovery"), name};
    *left = (editor_recovery){0};
    if (state_folder[0]) {
        mote_folder_list(s.parent.chars, try_folder, &s);
    }
    return left->folder.chars[0] != '\0';
}

static void name_shaders(editor_document *document, const json_t *files) {
    editor_history *history = &document->history;
    for (int i = 0; i < 2 * editor_now(history)->material_count; i++) {
        mote_shader shader = *editor_shader(&editor_now(history)->materials[i / 2].def, i % 2);
        editor_path path;
        for (size_t f = 0; shader.source && f < json_array_size(files); f++) {
            const json_t *file = json_array_get(files, f);
            if ((uint64_t)json_integer_value(json_array_get(file, 1)) ==
                editor_hash_text(shader.source)) {
                path = read_path(json_array_get(file, 0));
                shader.name = path.chars;
            }
        }
        editor_set_shader(history, i / 2, i % 2, shader, document->path.chars);
    }
}

mote_result editor_recover(const editor_recovery *left, editor_document *document,
                           mote_error *error) {
    json_t *root = read_work(left);
    const char *effect = json_string_value(json_object_get(root, "effect"));
    const editor_path path = read_path(json_object_get(root, "path"));
    const editor_path work = work_path(left);
    if (!effect) {
        json_decref(root);
        return mote_fail(error, MOTE_ERROR_FORMAT, "%s is damaged", work.chars);
    }
    const editor_read_options options = {.path = work.chars, .borrowed = left->folder.chars};
    editor_history trial = {0};
    mote_result result = editor_read(&trial, "", effect, strlen(effect), &options, error);
    editor_history_clear(&trial);
    if (result == MOTE_OK) {
        if (!path.chars[0] || editor_open(document, path.chars, NULL, error) != MOTE_OK) {
            editor_close(document);
            document->path = path;
            document->origin = read_path(json_object_get(root, "origin"));
        }
        const uint64_t disk = (uint64_t)json_integer_value(json_object_get(root, "disk"));
        document->has_conflict = editor_is_open(document) && document->disk_hash != disk;
        result =
            editor_read(&document->history, "recover", effect, strlen(effect), &options, error);
    }
    if (result == MOTE_OK) {
        editor_resume_step(&document->history);
        name_shaders(document, json_object_get(root, "shaders"));
        editor_end_step(&document->history);
    }
    json_decref(root);
    return result;
}
