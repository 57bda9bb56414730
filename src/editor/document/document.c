#include "editor/document/document.h"

#include "base/hash.h"
#include "cli/disk.h"
#include "editor/document/images.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "editor/document/preview.h"

static uint64_t hash_of(const void *bytes, size_t size) {
    return mote_hash_bytes(1, bytes, size);
}

// 0 if it cannot be read.
static uint64_t hash_file(const char *path) {
    mote_bytes bytes;
    const bool read = mote_file_read(path, MOTE_MAX_FILE_BYTES, &bytes, NULL, NULL) == MOTE_OK;
    const uint64_t hash = read ? hash_of(bytes.data, bytes.size) : 0;
    mote_bytes_release(&bytes, NULL);
    return hash;
}

static void mark_saved(editor_document *document) {
    editor_end_step(&document->history);
    document->saved_revision = editor_now(&document->history)->revision;
    document->has_conflict = false;
    editor_watch_clear(&document->watch);
    editor_watch_version(&document->watch, editor_now(&document->history), document->path.chars);
}

bool editor_is_modified(const editor_document *document) {
    return editor_is_open(document) &&
           editor_now(&document->history)->revision != document->saved_revision;
}

// ---- Opening ----

static void note_warning(void *user, mote_log_level level, const char *message) {
    (void)level;
    editor_document *document = user;
    const size_t end = strlen(document->warnings);
    editor_print(document->warnings + end, sizeof document->warnings - end, "%s\n", message);
}

static void forget_original(editor_document *document) {
    mote_bytes_release(&document->original, NULL);
    mote_array_release(&document->original_as_written, NULL);
}

static mote_result read_file(editor_document *document, const char *borrowed, mote_error *error) {
    const char *path = document->path.chars[0] ? document->path.chars : document->origin.chars;
    mote_bytes bytes;
    if (mote_file_read(path, MOTE_MAX_FILE_BYTES, &bytes, NULL, error) != MOTE_OK) {
        return error->code;
    }
    document->warnings[0] = '\0';
    const editor_read_options options = {path, borrowed, {note_warning, document}};
    if (editor_read(&document->history, "reload", bytes.data, bytes.size, &options, error) !=
        MOTE_OK) {
        mote_bytes_release(&bytes, NULL);
        return error->code;
    }
    forget_original(document);
    document->original = bytes;
    document->disk_hash = hash_of(bytes.data, bytes.size);
    document->facts = editor_examine(bytes.data, bytes.size);
    const editor_write_options as_written = {path, EDITOR_NAME_SHADERS, EDITOR_PRETEND,
                                             document->facts.schema};
    editor_write(editor_now(&document->history), &as_written, &document->original_as_written,
                 error);
    document->path =
        document->facts.is_native && !borrowed ? editor_path_of(path) : (editor_path){""};
    mark_saved(document);
    return MOTE_OK;
}

// `opened` is freed, or becomes the document.
static mote_result finish_opening(editor_document *document, editor_document *opened,
                                  mote_result result) {
    editor_close(result == MOTE_OK ? document : opened);
    if (result == MOTE_OK) {
        *document = *opened;
    }
    free(opened);
    return result;
}

static editor_document *start_opening(const editor_document *document) {
    editor_document *opened = editor_need(calloc(1, sizeof *opened));
    opened->history.clock = document->history.clock;
    return opened;
}

mote_result editor_open(editor_document *document, const char *path, const char *template_folder,
                        mote_error *error) {
    editor_document *opened = start_opening(document);
    opened->origin = editor_absolute(path);
    return finish_opening(document, opened, read_file(opened, template_folder, error));
}

mote_result editor_open_text(editor_document *document, const char *text, const char *name,
                             mote_error *error) {
    editor_document *opened = start_opening(document);
    EDITOR_PRINT(opened->origin.chars, "%s", name);
    const mote_result result =
        editor_read(&opened->history, "", text, strlen(text), &(editor_read_options){0}, error);
    if (result == MOTE_OK) {
        mark_saved(opened);
    }
    return finish_opening(document, opened, result);
}

void editor_close(editor_document *document) {
    editor_history_clear(&document->history);
    editor_watch_clear(&document->watch);
    forget_original(document);
    const uint64_t clock = document->history.clock;
    memset(document, 0, sizeof *document);
    document->history.clock = clock;
}

mote_result editor_reload(editor_document *document, mote_error *error) {
    return read_file(document, NULL, error);
}

void editor_keep_own(editor_document *document) {
    editor_watched *files = document->watch.files.items;
    for (size_t i = 0; i < document->watch.files.count; i++) {
        if (files[i].kind == EDITOR_EFFECT_FILE || files[i].kind == EDITOR_SHADER_FILE) {
            editor_restamp(&files[i]);
        }
    }
    document->disk_hash = hash_file(document->path.chars);
    document->has_conflict = false;
    document->saved_revision = 0;
}

// ---- Changes from outside ----

static editor_outside take_effect(editor_document *document, editor_watched *file,
                                  mote_error *error) {
    editor_restamp(file);
    const uint64_t hash = hash_file(file->path);
    if (hash == document->disk_hash) {
        return EDITOR_UNCHANGED;
    }
    if (hash == 0) { // deleted, so the only copy is the one here
        document->disk_hash = document->saved_revision = 0;
        return EDITOR_UNCHANGED;
    }
    if (editor_is_modified(document)) {
        return EDITOR_CONFLICT;
    }
    return editor_reload(document, error) == MOTE_OK ? EDITOR_TAKEN_UP : EDITOR_UNREADABLE;
}

static editor_outside take_shader(editor_document *document, editor_watched *file) {
    const uint64_t known = file->text_hash;
    mote_arena arena = {0};
    const mote_shader read = {editor_read_shader(file->path, &arena, NULL), file->path};
    editor_outside result = EDITOR_UNCHANGED;
    for (int i = 0; read.source && i < 2 * editor_now(&document->history)->material_count; i++) {
        const mote_shader *own =
            editor_shader(&editor_now(&document->history)->materials[i / 2].def, i % 2);
        if (!own->name || strcmp(own->name, file->path) != 0 ||
            strcmp(own->source, read.source) == 0 || editor_hash_text(read.source) == known) {
            continue;
        }
        result = editor_hash_text(own->source) == known ? EDITOR_TAKEN_UP : EDITOR_CONFLICT;
        if (result == EDITOR_TAKEN_UP) {
            editor_set_shader(&document->history, i / 2, i % 2, read, document->path.chars);
        }
    }
    mote_arena_release(&arena, NULL);
    editor_restamp(file);
    return result;
}

static editor_outside take_asset(editor_document *document, editor_watched *file) {
    editor_history *history = &document->history;
    if (file->kind == EDITOR_SHADER_FILE) {
        return take_shader(document, file);
    }
    editor_restamp(file);
    if (file->kind == EDITOR_INCLUDED_FILE) {
        for (int i = 0; i < editor_now(history)->material_count; i++) {
            editor_read_includes(history, i, document->path.chars);
        }
        return EDITOR_TAKEN_UP;
    }
    mote_image image;
    if (editor_load_image(history, file->path, &image, NULL) != MOTE_OK) {
        return EDITOR_UNCHANGED;
    }
    editor_replace_image(history, file->path, image);
    return EDITOR_TAKEN_UP;
}

static editor_outside look_outside(editor_document *document, bool settled, mote_error *error) {
    editor_watch_version(&document->watch, editor_now(&document->history), document->path.chars);
    editor_outside result = EDITOR_UNCHANGED;
    for (size_t i = 0; i < document->watch.files.count; i++) {
        editor_watched *file = (editor_watched *)document->watch.files.items + i;
        if (!editor_has_changed(file, settled)) {
            continue;
        }
        const bool was_saved = !editor_is_modified(document);
        const bool is_effect = file->kind == EDITOR_EFFECT_FILE;
        editor_end_step(&document->history);
        const editor_outside taken =
            is_effect ? take_effect(document, file, error) : take_asset(document, file);
        editor_end_step(&document->history);
        if (was_saved && !is_effect) {
            document->saved_revision = editor_now(&document->history)->revision;
        }
        document->has_conflict = document->has_conflict || taken == EDITOR_CONFLICT;
        result = taken > result ? taken : result;
    }
    return result;
}

editor_outside editor_look_outside(editor_document *document, mote_error *error) {
    return look_outside(document, true, error);
}

// ---- Saving ----

editor_path editor_backup_path(const char *path) {
    editor_path backup;
    EDITOR_PRINT(backup.chars, "%s.bak", path);
    for (int number = 2; mote_file_exists(backup.chars); number++) {
        EDITOR_PRINT(backup.chars, "%.4000s.%d.bak", path, number);
    }
    return backup;
}

// A game must be able to load what is saved.
static mote_result validate(const editor_version *version, mote_error *error) {
    editor_preview *trial = editor_need(malloc(sizeof *trial));
    editor_preview_open(trial, 1);
    if (editor_preview_load(trial, version, &(editor_filter){0}) != MOTE_OK) {
        mote_fail(error, trial->error.code, "Mend this before saving: %s", trial->error.message);
    }
    const mote_result result = trial->error.code;
    editor_preview_close(trial);
    free(trial);
    return result;
}

static mote_result write_shaders(const editor_version *version, mote_error *error) {
    mote_arena arena = {0};
    mote_result result = MOTE_OK;
    for (int i = 0; result == MOTE_OK && i < 2 * version->material_count; i++) {
        const mote_shader *shader = editor_shader(&version->materials[i / 2].def, i % 2);
        const char *on_disk = shader->name ? editor_read_shader(shader->name, &arena, NULL) : NULL;
        if (shader->name && shader->source && (!on_disk || strcmp(on_disk, shader->source) != 0)) {
            result = mote_file_write(shader->name, shader->source, strlen(shader->source), error);
        }
    }
    mote_arena_release(&arena, NULL);
    return result;
}

// A shader that went into the effect's file no longer belongs to the file that it came from.
static void detach_changed_shaders(editor_document *document) {
    editor_history *history = &document->history;
    mote_arena arena = {0};
    for (int i = 0; i < 2 * editor_now(history)->material_count; i++) {
        const mote_material_def *def = &editor_now(history)->materials[i / 2].def;
        const mote_shader shader = *editor_shader(def, i % 2);
        const char *on_disk = shader.name ? editor_read_shader(shader.name, &arena, NULL) : NULL;
        if (shader.source && (shader.name ? !on_disk || strcmp(on_disk, shader.source) != 0
                                          : def->include_count > 0)) {
            editor_set_shader(history, i / 2, i % 2, editor_whole_shader(def, shader, &arena),
                              document->path.chars);
        }
    }
    mote_arena_release(&arena, NULL);
}

// `old` is what is at the path now.
static editor_saved replace_file(editor_document *document, const char *path, const mote_bytes *old,
                                 bool drop_comments, mote_error *error) {
    const editor_version *version = editor_now(&document->history);
    const bool in_place = strcmp(path, document->path.chars) == 0;
    const editor_write_options options = {
        path, in_place ? EDITOR_NAME_SHADERS : EDITOR_EMBED_CHANGED, EDITOR_NUMBER_IMAGES,
        in_place ? document->facts.schema : NULL};
    mote_array text = {0};
    mote_result result = editor_write(version, &options, &text, error);
    const mote_array *as_written = &document->original_as_written;
    const bool is_original = result == MOTE_OK && in_place && as_written->items &&
                             strcmp(as_written->items, text.items) == 0;
    const mote_bytes bytes =
        is_original ? document->original : (mote_bytes){text.items, text.count};
    const uint64_t hash = hash_of(bytes.data, bytes.size);
    const bool differs = !old->data || hash_of(old->data, old->size) != hash;
    const bool drops = old->data && differs && editor_examine(old->data, old->size).has_comments;
    if (result == MOTE_OK && drops && !drop_comments) {
        mote_array_release(&text, NULL);
        return EDITOR_SAVE_DROPS_COMMENTS;
    }
    if (result == MOTE_OK && bytes.size > MOTE_MAX_FILE_BYTES) {
        result = mote_fail(error, MOTE_ERROR_LIMIT, "%s would be larger than the limit of %d bytes",
                           path, MOTE_MAX_FILE_BYTES);
    }
    if (result == MOTE_OK && drops) {
        result = mote_file_write(editor_backup_path(path).chars, old->data, old->size, error);
    }
    result = result == MOTE_OK && in_place ? write_shaders(version, error) : result;
    if (result == MOTE_OK && differs) {
        result = mote_file_write(path, bytes.data, bytes.size, error);
    }
    mote_array_release(&text, NULL);
    document->disk_hash = result == MOTE_OK ? hash : document->disk_hash;
    return result == MOTE_OK ? EDITOR_SAVED : EDITOR_SAVE_FAILED;
}

static mote_result read_what_is_there(const char *path, mote_bytes *old, mote_error *error) {
    *old = (mote_bytes){0};
    if (!mote_file_exists(path)) {
        return MOTE_OK;
    }
    if (mote_file_read(path, MOTE_MAX_FILE_BYTES, old, NULL, error) != MOTE_OK) {
        return error->code;
    }
    return old->size == 0 || editor_examine(old->data, old->size).is_native
               ? MOTE_OK
               : mote_fail(
                     error, MOTE_ERROR_IO,
                     "%s is not a mote effect, so it is not written over. Choose another name.",
                     path);
}

editor_saved editor_save(editor_document *document, const char *path, bool drop_comments,
                         mote_error *error) {
    const bool in_place = document->path.chars[0] && (strcmp(path, document->path.chars) == 0 ||
                                                      cli_same_file(path, document->path.chars));
    const editor_path target = in_place ? document->path : editor_absolute(path);
    if (in_place && (look_outside(document, false, error) == EDITOR_CONFLICT ||
                     document->has_conflict || (hash_file(target.chars) != document->disk_hash))) {
        document->has_conflict = true;
        return EDITOR_SAVE_CONFLICTS;
    }
    mote_bytes old = {0};
    editor_saved saved = EDITOR_SAVE_FAILED;
    if (validate(editor_now(&document->history), error) == MOTE_OK &&
        read_what_is_there(target.chars, &old, error) == MOTE_OK) {
        saved = replace_file(document, target.chars, &old, drop_comments, error);
    }
    mote_bytes_release(&old, NULL);
    if (saved == EDITOR_SAVED && !in_place) {
        forget_original(document);
        document->facts = (editor_file_facts){.is_native = true};
        document->path = target;
        editor_end_step(&document->history);
        detach_changed_shaders(document);
    }
    if (saved == EDITOR_SAVED) {
        mark_saved(document);
    }
    return saved;
}
