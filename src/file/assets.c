#include "file/assets.h"

#include "file/letter_case.h"
#include "file/path.h"
#include "file/text.h"
#include "image/built_in.h"
#include "image/header.h"

#include <stdio.h>
#include <string.h>

static void note_dependency(const mote_document *document, const char *path) {
    const mote_dependencies *dependencies = &document->options.dependencies;
    if (dependencies->visit) {
        dependencies->visit(dependencies->user, path);
    }
}

mote_result mote_document_open(const mote_document *document, const char *path, size_t limit,
                               mote_opened *file, mote_error *cause) {
    const mote_resolver *resolver = &document->options.resolver;
    *file = (mote_opened){0};
    note_dependency(document, path);
    if (!resolver->open) {
        mote_result result = mote_file_read(path, limit, &file->read, document->allocator, cause);
        file->asset = (mote_asset){file->read.data, file->read.size, NULL};
        return result;
    }
    if (!resolver->open(resolver->user, path, &file->asset)) {
        return mote_fail(cause, MOTE_ERROR_IO, "%s: the resolver has no such asset", path);
    }
    if (!file->asset.bytes && file->asset.size > 0) {
        mote_document_close(document, file);
        return mote_fail(cause, MOTE_ERROR_IO, "%s: the resolver gave a size but no bytes", path);
    }
    if (file->asset.size > limit) {
        mote_document_close(document, file);
        return mote_fail(cause, MOTE_ERROR_LIMIT, "%s: larger than the limit of %zu bytes", path,
                         limit);
    }
    return MOTE_OK;
}

void mote_document_close(const mote_document *document, mote_opened *file) {
    const mote_resolver *resolver = &document->options.resolver;
    if (resolver->open && resolver->close) {
        resolver->close(resolver->user, &file->asset);
    }
    mote_bytes_release(&file->read, document->allocator);
}

// ---- Finding the file that a name means ----

// A search tries each candidate as it is spelt, and then each in any letter case.
typedef struct file_search {
    const char *name;
    char candidates[2][MOTE_PATH_BYTES];
    int count;
    int attempts;
    char respelt[MOTE_PATH_BYTES];
    bool ambiguous;
} file_search;

static void add_candidate(const mote_document *document, const char *name, file_search *search) {
    size_t folder = mote_path_folder_length(document->path);
    size_t length = strlen(name);
    if (length == 0 || mote_path_is_absolute(name) || folder + length >= MOTE_PATH_BYTES) {
        return;
    }
    char *path = search->candidates[search->count++];
    (void)snprintf(path, MOTE_PATH_BYTES, "%.*s%s", (int)folder, folder ? document->path : "",
                   name);
    // The disk must see ".." itself, since the folder before it may be a link.
    if (document->options.resolver.open) {
        mote_path_simplify(path);
    }
}

static void start_search(mote_document *document, const char *name, bool relative,
                         file_search *search) {
    char clean[MOTE_PATH_BYTES];
    *search = (file_search){.name = name};
    if ((!document->path && !document->options.resolver.open) || !mote_path_clean(name, clean)) {
        return;
    }
    char letter = mote_path_escaped_letter(name);
    if (letter) {
        mote_document_warn(document, 0, "\\%c in \"%.100s\": " MOTE_LONE_BACKSLASH_WARNING, letter,
                           clean);
    }
    const char *file_name = mote_path_file_name(clean);
    if (relative && file_name != clean) {
        add_candidate(document, clean, search);
    }
    add_candidate(document, file_name, search);
}

// The next path to try, or NULL. A resolver cannot list its assets, so it is asked only for the
// exact spelling.
static const char *next_path(mote_document *document, file_search *search) {
    if (search->attempts < search->count) {
        return search->candidates[search->attempts++];
    }
    size_t folder = mote_path_folder_length(document->path);
    while (!document->options.resolver.open && search->attempts < 2 * search->count) {
        memcpy(search->respelt, search->candidates[search->attempts++ - search->count],
               MOTE_PATH_BYTES);
        mote_case_match match =
            mote_match_letter_case(search->respelt, folder, &document->folder_entries);
        if (match == MOTE_CASE_ONE_MATCH) {
            mote_document_warn(
                document, 0,
                "\"%.100s\" was taken to mean \"%.100s\", which differs in letter case",
                search->name, search->respelt + folder);
            return search->respelt;
        }
        search->ambiguous = search->ambiguous || match == MOTE_CASE_AMBIGUOUS;
    }
    return NULL;
}

// The \u escape that the JSON string with this value was written with, or NULL.
static const char *unicode_escape_in(const mote_document *document, const char *name) {
    const mote_escaped_string *strings = document->escaped_strings.items;
    for (size_t i = 0; i < document->escaped_strings.count; i++) {
        if (strcmp(strings[i].value, name) == 0) {
            return strings[i].escape;
        }
    }
    return NULL;
}

// Why nothing was found, for the end of a message.
static mote_error describe_search(const mote_document *document, const file_search *search) {
    mote_error text = {0};
    const char *how = document->options.resolver.open ? "asked the resolver for" : "looked for";
    if (search->count == 2) {
        mote_fail(&text, MOTE_OK, "%s %s and %s", how, search->candidates[0],
                  search->candidates[1]);
    } else if (search->count == 1) {
        mote_fail(&text, MOTE_OK, "%s %s", how, search->candidates[0]);
    } else {
        mote_fail(&text, MOTE_OK, "%s",
                  document->path || document->options.resolver.open
                      ? "that is not a file's name"
                      : "the effect was loaded with no path and no resolver");
    }
    // Causes go first, where long paths cannot push them out of the message.
    const char *escape = unicode_escape_in(document, search->name);
    if (escape) {
        mote_fail(&text, MOTE_OK,
                  "JSON reads %s as one character, so write / if that backslash separates "
                  "folders; %s",
                  escape, text.message);
    }
    if (search->ambiguous) {
        mote_fail(&text, MOTE_OK, "several files match it when letter case is ignored; %s",
                  text.message);
    }
    return text;
}

// Whether the file exists, even if opening it failed.
static bool was_found(const mote_document *document, const char *path, mote_result result) {
    return result != MOTE_ERROR_IO || (!document->options.resolver.open && mote_file_exists(path));
}

// ---- Images ----

static mote_result decode_within_budget(mote_document *document, const mote_asset *asset,
                                        mote_image *image, mote_error *cause) {
    mote_image_header header;
    mote_result result = mote_image_measure(asset->bytes, asset->size, &header, cause);
    if (result != MOTE_OK) {
        return result;
    }
    // A damaged image counts too, so that the budget bounds the time as well as the memory.
    document->pixels += (int64_t)header.width * header.height;
    if (document->pixels > MOTE_MAX_FILE_PIXELS) {
        return mote_fail(cause, MOTE_ERROR_LIMIT, "the images have more than %d pixels in all",
                         MOTE_MAX_FILE_PIXELS);
    }
    return mote_image_decode(asset->bytes, asset->size, image, document->allocator, cause);
}

// `path` is NULL for an embedded image, and `label` is what messages call it.
static mote_result add_image(mote_document *document, const mote_asset *asset, const char *path,
                             const char *label, mote_image *image) {
    const char *name = path ? mote_document_copy_text(document, path, strlen(path)) : NULL;
    mote_image *kept = mote_array_push(&document->images, document->allocator, sizeof *kept);
    if (kept) {
        *kept = (mote_image){0};
    }
    if (!kept || (path && !name)) {
        return mote_document_out_of_memory(document);
    }
    mote_error cause = {0};
    mote_result result = decode_within_budget(document, asset, kept, &cause);
    kept->name = name;
    if (result == MOTE_OK) {
        *image = *kept;
    } else if (result == MOTE_ERROR_FORMAT) {
        mote_document_warn(document, 0, "cannot use the image in %s: %s", label, cause.message);
    } else {
        return mote_document_fail(document, result, 0, "%s: %s", label, cause.message);
    }
    return MOTE_OK;
}

mote_result mote_document_decode_image(mote_document *document, const char *key, const void *bytes,
                                       size_t size, mote_image *image) {
    *image = (mote_image){0};
    return add_image(document, &(mote_asset){bytes, size, NULL}, NULL, key, image);
}

static const mote_image *already_decoded(const mote_document *document, const char *path) {
    const mote_image *images = document->images.items;
    for (size_t i = 0; i < document->images.count; i++) {
        if (images[i].name && strcmp(images[i].name, path) == 0) {
            return &images[i];
        }
    }
    return NULL;
}

// MOTE_ERROR_IO, which is not recorded, means that there is nothing at `path`.
static mote_result try_image(mote_document *document, const char *path, mote_image *image) {
    const mote_image *known = already_decoded(document, path);
    if (known) {
        *image = known->pixels ? *known : (mote_image){0};
        return MOTE_OK;
    }
    mote_opened file;
    mote_error cause = {0};
    mote_result result =
        mote_document_open(document, path, MOTE_MAX_IMAGE_FILE_BYTES, &file, &cause);
    if (result == MOTE_OK) {
        result = add_image(document, &file.asset, path, path, image);
        mote_document_close(document, &file);
        return result;
    }
    if (result != MOTE_ERROR_IO) {
        return mote_document_fail(document, result, 0, "%s", cause.message);
    }
    if (was_found(document, path, result)) {
        mote_document_warn(document, 0, "cannot use the image %s", cause.message);
        return MOTE_OK;
    }
    return MOTE_ERROR_IO;
}

static mote_result add_built_in(mote_document *document, const char *name, mote_image *image) {
    const mote_image *known = already_decoded(document, name);
    if (known) {
        *image = *known;
        return MOTE_OK;
    }
    mote_error cause = {0};
    mote_result result = mote_image_built_in(name, image, document->allocator, &cause);
    if (result == MOTE_ERROR_INVALID) {
        mote_document_warn(document, 0, "cannot find the image %s", cause.message);
        return MOTE_OK;
    }
    mote_image *kept = result == MOTE_OK
                           ? mote_array_push(&document->images, document->allocator, sizeof *kept)
                           : NULL;
    if (!kept) {
        mote_image_release(image, document->allocator);
        return mote_document_out_of_memory(document);
    }
    *kept = *image;
    return MOTE_OK;
}

mote_result mote_document_find_image(mote_document *document, const char *name, unsigned search,
                                     mote_image *image) {
    *image = (mote_image){0};
    if (mote_is_built_in_name(name)) {
        return add_built_in(document, name, image);
    }
    file_search tried;
    start_search(document, name, search & MOTE_SEARCH_RELATIVE, &tried);
    for (const char *path; (path = next_path(document, &tried)) != NULL;) {
        mote_result result = try_image(document, path, image);
        if (result != MOTE_ERROR_IO) {
            return result;
        }
    }
    if (!(search & MOTE_SEARCH_QUIETLY)) {
        mote_document_warn(document, 0, "cannot find the image \"%.100s\": %s", name,
                           describe_search(document, &tried).message);
    }
    return MOTE_OK;
}

mote_result mote_document_stand_in(mote_document *document, const char *name, mote_image *image) {
    if (image->pixels || !document->stand_in) {
        return MOTE_OK;
    }
    file_search tried;
    start_search(document, name, true, &tried);
    const char *path = tried.count > 0 ? tried.candidates[0] : name;
    *image = *document->stand_in;
    image->name = mote_document_copy_text(document, path, strlen(path));
    return image->name ? MOTE_OK : MOTE_ERROR_MEMORY;
}

// ---- Shaders ----

static mote_result decode_shader(mote_document *document, const mote_asset *asset, const char *path,
                                 mote_shader *shader, mote_error *cause) {
    mote_text text = {0};
    mote_result result = mote_text_decode_named(document, path, asset->bytes, asset->size, &text);
    if (result == MOTE_ERROR_FORMAT) {
        return mote_fail(cause, result, "%s is not a text file", path);
    }
    *shader = (mote_shader){result == MOTE_OK ? text.chars : NULL,
                            mote_document_copy_text(document, path, strlen(path))};
    return shader->source && shader->name ? MOTE_OK
                                          : mote_fail(cause, MOTE_ERROR_MEMORY, "out of memory");
}

mote_result mote_document_find_shader(mote_document *document, const char *name,
                                      mote_shader *shader, mote_error *cause) {
    file_search tried;
    start_search(document, name, true, &tried);
    for (const char *path; (path = next_path(document, &tried)) != NULL;) {
        mote_opened file;
        mote_result result =
            mote_document_open(document, path, MOTE_MAX_SHADER_BYTES, &file, cause);
        if (result == MOTE_OK) {
            result = decode_shader(document, &file.asset, path, shader, cause);
            mote_document_close(document, &file);
        }
        if (was_found(document, path, result)) {
            return result;
        }
    }
    return mote_fail(cause, MOTE_ERROR_IO, "cannot find the shader \"%.100s\": %s", name,
                     describe_search(document, &tried).message);
}
