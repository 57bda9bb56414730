// Writes an effect, and beside it the images and shaders that are not there already.
#include "effect/include.h"
#include "file/assets.h"
#include "file/charset.h"
#include "file/includes.h"
#include "file/native/native.h"
#include "file/path.h"
#include "file/print.h"
#include "image/built_in.h"
#include "image/png.h"
#include "sim/services.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NUMBERED_FILES = 100000 };

typedef struct saving {
    const mote_allocator *allocator;
    const char *path;
    size_t folder_length;
    size_t stem_length;           // of the path without its extension
    char latest[MOTE_PATH_BYTES]; // the path of the file that was last named
    mote_array written;           // new_file: what to delete if the save fails
    mote_error error;
} saving;

typedef struct new_file {
    int number;
    const char *extension;
} new_file;

// An image, or else a shader.
typedef struct content {
    const mote_image *image;
    const mote_shader *shader;
} content;

static size_t stem_length(const char *path) {
    const char *name = mote_path_file_name(path);
    size_t length = strlen(name);
    static const char *const extensions[] = {".json", ".mote"};
    for (int i = 0; i < MOTE_COUNT_OF(extensions); i++) {
        size_t cut = strlen(extensions[i]);
        length -=
            length > cut && mote_starts_with(name + length - cut, extensions[i], cut) ? cut : 0;
    }
    return (size_t)(name - path) + length;
}

static void name_new_file(saving *save, new_file file) {
    char number[16] = "";
    if (file.number > 1) {
        (void)snprintf(number, sizeof number, "-%d", file.number);
    }
    (void)snprintf(save->latest, sizeof save->latest, "%.*s%s%s", (int)save->stem_length,
                   save->path, number, file.extension);
    // The reader would misread a drive's colon, a control character, and bytes that are not UTF-8.
    char *name = save->latest + save->folder_length;
    bool is_utf8 = mote_is_utf8(name, strlen(name));
    for (char *at = name; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        *at = (char)(byte == ':' || byte < ' ' || (byte >= 0x80 && !is_utf8) ? '-' : *at);
    }
}

static bool same_pixels(const mote_image *a, const mote_image *b) {
    return a->pixels && a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, (size_t)a->width * (size_t)a->height * 4) == 0;
}

// The path at which a reader of the saved effect would find `wanted` under `name`, or NULL. It
// lasts as long as `reader`.
static const char *find_as_reader(mote_document *reader, content wanted, const char *name) {
    if (wanted.image) {
        mote_image found;
        mote_document_find_image(reader, name, MOTE_SEARCH_RELATIVE, &found);
        return same_pixels(&found, wanted.image) ? found.name : NULL;
    }
    mote_shader found = {0};
    mote_text plain = {0};
    const char *source = wanted.shader->source;
    mote_error cause = {0};
    if (mote_document_find_shader(reader, name, &found, &cause) != MOTE_OK) {
        reader->error->code = cause.code;
        return NULL;
    }
    mote_material_def holder = {.fragment = found};
    if (mote_document_find_includes(reader, &holder) != MOTE_OK) {
        return NULL;
    }
    found =
        mote_expand_shader(&holder, found, MOTE_EXPAND_TO_SAVE, &reader->arena, reader->allocator);
    if (!found.source) {
        reader->error->code = reader->arena.failed ? MOTE_ERROR_MEMORY : MOTE_ERROR_LIMIT;
        return NULL;
    }
    bool same = mote_text_decode(reader, source, strlen(source), &plain) == MOTE_OK &&
                strcmp(found.source, plain.chars) == 0;
    return same ? found.name : NULL;
}

// Checks whether the file `name` has the wanted content, and if so sets `latest`. Fails only when
// out of memory.
static mote_result find_existing(saving *save, content wanted, const char *name, bool *found) {
    mote_document reader;
    mote_error error = {0};
    mote_document_init(&reader, save->allocator, save->path, NULL, &error);
    const char *path = find_as_reader(&reader, wanted, name);
    *found = path != NULL;
    if (path) {
        (void)snprintf(save->latest, sizeof save->latest, "%s", path);
    }
    mote_document_release(&reader);
    return error.code == MOTE_ERROR_MEMORY ? mote_fail(&save->error, error.code, "out of memory")
                                           : MOTE_OK;
}

static mote_result write_new_file(saving *save, content wanted, new_file file) {
    new_file *record = mote_array_push(&save->written, save->allocator, sizeof *record);
    if (!record) {
        return mote_fail(&save->error, MOTE_ERROR_MEMORY, "out of memory");
    }
    *record = file;
    if (wanted.image) {
        return mote_png_save(wanted.image, save->latest, save->allocator, &save->error);
    }
    const char *source = wanted.shader->source;
    return mote_file_write(save->latest, source, strlen(source), &save->error);
}

// Finds or writes the content's file, and returns its name for the effect file, or NULL. `name` is
// the path that the content was loaded from, or any text, or NULL.
static const char *store(saving *save, content wanted, const char *name, const char *extension) {
    const char *beside = save->latest + save->folder_length;
    bool found = false;
    mote_result result = MOTE_OK;
    if (name) {
        bool inside = strncmp(name, save->path, save->folder_length) == 0;
        result = find_existing(save, wanted, inside ? name + save->folder_length : name, &found);
        // JSON cannot hold a name that is not UTF-8, so such a file is copied.
        found = found && mote_is_utf8(beside, strlen(beside));
    }
    for (new_file file = {1, extension}; result == MOTE_OK && !found; file.number++) {
        name_new_file(save, file);
        if (file.number > MOST_NUMBERED_FILES) {
            result = mote_fail(&save->error, MOTE_ERROR_IO, "%s: no name is free", save->latest);
        } else if (mote_file_exists(save->latest)) {
            result = find_existing(save, wanted, beside, &found);
        } else {
            result = write_new_file(save, wanted, file);
            found = true;
        }
    }
    return result == MOTE_OK ? beside : NULL;
}

static const char *store_image(void *user, const mote_image *image) {
    bool built_in = image->name && mote_is_built_in_name(image->name);
    bool unchanged = false;
    if (built_in &&
        find_existing(user, (content){.image = image}, image->name, &unchanged) != MOTE_OK) {
        return NULL;
    }
    return unchanged
               ? image->name
               : store(user, (content){.image = image}, built_in ? NULL : image->name, ".png");
}

// Shaders are compared and written with their includes expanded.
static const char *store_shader(void *user, const mote_material_def *material,
                                const mote_shader *shader, const char *extension) {
    saving *save = user;
    mote_arena arena = {0};
    mote_shader whole =
        mote_expand_shader(material, *shader, MOTE_EXPAND_TO_SAVE, &arena, save->allocator);
    const char *name = NULL;
    if (whole.source) {
        name = store(save, (content){.shader = &whole}, shader->name, extension);
    } else if (arena.failed) {
        mote_fail(&save->error, MOTE_ERROR_MEMORY, "out of memory");
    } else {
        mote_fail(&save->error, MOTE_ERROR_LIMIT, "with its includes, a shader is over %d bytes",
                  MOTE_MAX_SHADER_BYTES);
    }
    mote_arena_release(&arena, save->allocator);
    return name;
}

// An effect made in code can be larger than a file may be.
static mote_result check_readable(saving *save, mote_text text) {
    mote_document reader;
    mote_document_init(&reader, save->allocator, save->path, NULL, &save->error);
    json_t *root = NULL;
    mote_result result =
        text.length > MOTE_MAX_FILE_BYTES
            ? mote_document_fail(&reader, MOTE_ERROR_LIMIT, 0,
                                 "would be larger than the limit of %d bytes", MOTE_MAX_FILE_BYTES)
            : mote_json_parse(&reader, &text, MOTE_JSON_STRICT, &root);
    json_decref(root);
    mote_document_release(&reader);
    return result == MOTE_ERROR_FORMAT ? MOTE_OK : result; // only the limits are checked here
}

// A name set in code may not be UTF-8. Written as it is, it would make the reader take the whole
// file for Windows-1252, so each such string alone is converted, as the reader would convert it.
static mote_result make_utf8(saving *save, const mote_log *log, mote_array *text) {
    if (mote_is_utf8(text->items, text->count)) {
        return MOTE_OK;
    }
    mote_array converted = {0};
    size_t capacity = mote_utf8_capacity(MOTE_CHARSET_WINDOWS_1252, text->count) + 1;
    mote_result result =
        mote_array_reserve(&converted, save->allocator, capacity, 1) ? MOTE_OK : MOTE_ERROR_MEMORY;
    for (const char *at = text->items; result == MOTE_OK && *at;) {
        size_t size = 1 + strcspn(at + 1, "\""); // from one quote to the next
        size_t length = size;
        char *out = (char *)converted.items + converted.count;
        if (mote_is_utf8(at, size)) {
            memcpy(out, at, size);
        } else {
            result =
                mote_to_utf8(MOTE_CHARSET_WINDOWS_1252, at, size, out, &length, save->allocator);
        }
        out[length] = '\0';
        converted.count += length;
        at += size;
    }
    mote_array_release(text, save->allocator);
    *text = converted;
    if (result != MOTE_OK) {
        return mote_fail(&save->error, result, "%s",
                         result == MOTE_ERROR_MEMORY ? "out of memory"
                                                     : "a name in the effect is not UTF-8");
    }
    mote_log_write(log, MOTE_LOG_WARNING,
                   "%.200s: a name in the effect is not UTF-8, so Windows-1252 was assumed",
                   save->path);
    return MOTE_OK;
}

static mote_result write_effect(saving *save, const mote_world *world, const mote_effect *effect) {
    mote_file_namer namer = {.image = store_image, .shader = store_shader, .user = save};
    json_t *root = mote_native_write(world, mote_effect_get(effect), &namer, &save->error);
    if (!root) {
        return save->error.code;
    }
    mote_array text = {0};
    mote_result result = mote_json_print(root, &text, save->allocator)
                             ? make_utf8(save, mote_world_log(world), &text)
                             : mote_fail(&save->error, MOTE_ERROR_MEMORY, "out of memory");
    if (result == MOTE_OK) {
        result = check_readable(save, (mote_text){text.items, text.count});
    }
    if (result == MOTE_OK) {
        result = mote_file_write(save->path, text.items, text.count, &save->error);
    }
    json_decref(root);
    mote_array_release(&text, save->allocator);
    return result;
}

mote_result mote_effect_save(mote_world *world, const mote_effect *effect, const char *path,
                             mote_error *error) {
    if (!world) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the world is NULL");
    }
    saving save = {.allocator = mote_world_allocator(world), .path = path};
    mote_result result = MOTE_OK;
    if (!effect || !path) {
        result = mote_fail(&save.error, MOTE_ERROR_INVALID, "mote_effect_save: `%s` is NULL",
                           effect ? "path" : "effect");
    } else if (strlen(path) > MOTE_PATH_BYTES - 32) {
        result = mote_fail(&save.error, MOTE_ERROR_IO, "%.200s...: the path is too long", path);
    } else {
        save.folder_length = mote_path_folder_length(path);
        save.stem_length = stem_length(path);
        result = write_effect(&save, world, effect);
    }
    for (size_t i = 0; result != MOTE_OK && i < save.written.count; i++) {
        name_new_file(&save, ((const new_file *)save.written.items)[i]);
        mote_file_remove(save.latest);
    }
    mote_array_release(&save.written, save.allocator);
    return result == MOTE_OK ? MOTE_OK : mote_world_report(world, &save.error, error);
}
