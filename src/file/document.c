#include "file/document.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_WARNINGS = 100,
    LONGEST_SHOWN_PATH = 200 // so that a message always has room for its cause
};

void mote_document_init(mote_document *document, const mote_allocator *allocator, const char *path,
                        const mote_load_options *options, mote_error *error) {
    *document = (mote_document){.allocator = allocator,
                                .path = path,
                                .error = error,
                                .effect = mote_default_effect(NULL, 0)};
    if (options) {
        document->options = *options;
    }
}

void mote_document_release(mote_document *document) {
    mote_image *images = document->images.items;
    for (size_t i = 0; i < document->images.count; i++) {
        mote_image_release(&images[i], document->allocator);
    }
    mote_array_release(&document->images, document->allocator);
    mote_array_release(&document->escaped_strings, document->allocator);
    mote_arena_release(&document->arena, document->allocator);
}

MOTE_PRINTF(4, 0)
static mote_error format_message(const mote_document *document, mote_result code, int line,
                                 const char *format, va_list arguments) {
    mote_error made;
    mote_fail_list(&made, code, format, arguments);
    const char *path = document->path ? document->path : "<memory>";
    size_t length = strlen(path);
    const char *cut = length > LONGEST_SHOWN_PATH ? "..." : "";
    path += *cut ? length - LONGEST_SHOWN_PATH : 0;
    if (line > 0) {
        mote_fail(&made, code, "%s%s:%d: %s", cut, path, line, made.message);
    } else {
        mote_fail(&made, code, "%s%s: %s", cut, path, made.message);
    }
    // Messages quote the file, which must not be able to drive a terminal or forge a log line.
    for (char *at = made.message; *at; at++) {
        if ((unsigned char)*at < ' ') {
            *at = '?';
        }
    }
    return made;
}

mote_result mote_document_fail(mote_document *document, mote_result code, int line,
                               const char *format, ...) {
    if (document->error) {
        va_list arguments;
        va_start(arguments, format);
        *document->error = format_message(document, code, line, format, arguments);
        va_end(arguments);
    }
    return code;
}

void mote_document_warn(mote_document *document, int line, const char *format, ...) {
    const mote_log *log = &document->options.warnings;
    document->warning_count++;
    if (document->warning_count <= MOST_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        mote_error made = format_message(document, MOTE_OK, line, format, arguments);
        va_end(arguments);
        mote_log_write(log, MOTE_LOG_WARNING, "%s", made.message);
    } else if (document->warning_count == MOST_WARNINGS + 1) {
        mote_log_write(log, MOTE_LOG_WARNING, "further warnings about this file are left out");
    }
}

mote_result mote_document_out_of_memory(mote_document *document) {
    return mote_document_fail(document, MOTE_ERROR_MEMORY, 0, "out of memory");
}

void *mote_document_allocate(mote_document *document, size_t count, size_t item_size) {
    size_t size = count <= SIZE_MAX / item_size ? count * item_size : SIZE_MAX;
    void *memory = mote_arena_allocate(&document->arena, document->allocator, size ? size : 1);
    if (!memory) {
        mote_document_out_of_memory(document);
    }
    return memory;
}

char *mote_document_copy_text(mote_document *document, const char *text, size_t length) {
    char *copy = mote_document_allocate(document, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

mote_result mote_document_add_layers(mote_document *document, size_t count,
                                     mote_layer_def **layers) {
    if (count > MOTE_MAX_LAYERS) {
        return mote_document_fail(document, MOTE_ERROR_LIMIT, 0,
                                  "%zu layers is more than the limit of %d", count,
                                  MOTE_MAX_LAYERS);
    }
    *layers = mote_document_allocate(document, count, sizeof **layers);
    if (!*layers) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        (*layers)[i] = mote_default_layer();
    }
    document->effect.layers = *layers;
    document->effect.layer_count = (int)count;
    return MOTE_OK;
}

mote_result mote_document_add_material(mote_document *document, mote_material_def **material,
                                       mote_material *id) {
    if (document->material_count == MOTE_MAX_FILE_MATERIALS) {
        return mote_document_fail(document, MOTE_ERROR_LIMIT, 0, "more than %d materials",
                                  MOTE_MAX_FILE_MATERIALS);
    }
    *material = mote_document_allocate(document, 1, sizeof **material);
    if (!*material) {
        return MOTE_ERROR_MEMORY;
    }
    **material = mote_default_material();
    *id = MOTE_FIRST_DOCUMENT_MATERIAL + (mote_material)document->material_count;
    document->materials[document->material_count++] = *material;
    return MOTE_OK;
}
