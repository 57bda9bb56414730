#include "file/includes.h"

#include "effect/include.h"
#include "file/assets.h"

#include <string.h>

// Each file is looked for once, found or not.
typedef struct include_search {
    mote_document *document;
    mote_shader files[MOTE_MAX_INCLUDES]; // one that was not found has no source
    const char *paths[MOTE_MAX_INCLUDES]; // where each was found, which may be spelt differently
    int count;
} include_search;

static bool is_known(const include_search *search, const char *name) {
    for (int i = 0; i < search->count; i++) {
        if (strcmp(search->files[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// `from` is the path of the file that has the directive, or NULL for the effect's own.
static mote_result read_include(include_search *search, const char *from, const char *name,
                                const mote_include_directive *directive) {
    mote_document *document = search->document;
    if (search->count == MOTE_MAX_INCLUDES) {
        return mote_document_fail(document, MOTE_ERROR_LIMIT, 0,
                                  "a material's shaders include more than %d files",
                                  MOTE_MAX_INCLUDES);
    }
    // The search starts from the document's path, and messages name it.
    const char *effect_path = document->path;
    document->path = from ? from : effect_path;
    mote_shader found = {0};
    mote_error cause = {0};
    mote_result result = mote_document_find_shader(document, directive->name, &found, &cause);
    if (result == MOTE_ERROR_IO || result == MOTE_ERROR_FORMAT) {
        mote_document_warn(document, from ? directive->line : 0, "#include: %s", cause.message);
        result = MOTE_OK;
    }
    document->path = effect_path;
    if (result != MOTE_OK) {
        return mote_document_fail(document, result, 0, "%s", cause.message);
    }
    document->include_bytes += found.source ? strlen(found.source) : 0;
    if (document->include_bytes > MOTE_MAX_FILE_BYTES) {
        return mote_document_fail(document, MOTE_ERROR_LIMIT, 0,
                                  "the shaders include more than %d bytes in all",
                                  MOTE_MAX_FILE_BYTES);
    }
    const char *copy = mote_document_copy_text(document, name, strlen(name));
    search->paths[search->count] = found.name;
    search->files[search->count++] = (mote_shader){found.source, copy};
    return copy ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_result read_includes_of(include_search *search, mote_shader shader, const char *path) {
    mote_include_directive directive = {.end = shader.source};
    mote_result result = MOTE_OK;
    while (result == MOTE_OK && mote_next_include(&directive)) {
        char name[MOTE_INCLUDE_PATH_BYTES];
        mote_include_path(shader.name, directive.name, name);
        if (!is_known(search, name)) {
            result = read_include(search, path, name, &directive);
        }
    }
    return result;
}

mote_result mote_document_find_includes(mote_document *document, mote_material_def *material) {
    include_search search = {.document = document};
    mote_result result = read_includes_of(&search, material->vertex, material->vertex.name);
    if (result == MOTE_OK) {
        result = read_includes_of(&search, material->fragment, material->fragment.name);
    }
    for (int i = 0; result == MOTE_OK && i < search.count; i++) {
        result = read_includes_of(&search, search.files[i], search.paths[i]);
    }
    if (result != MOTE_OK || search.count == 0) {
        return result;
    }
    mote_shader *includes =
        mote_document_allocate(document, (size_t)search.count, sizeof *includes);
    material->includes = includes;
    for (int i = 0; includes && i < search.count; i++) {
        if (search.files[i].source) {
            includes[material->include_count++] = search.files[i];
        }
    }
    return includes ? MOTE_OK : MOTE_ERROR_MEMORY;
}
