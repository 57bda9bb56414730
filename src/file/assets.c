#include "file/assets.h"

#include "file/path.h"
#include "file/text.h"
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

// ---- Where a name may lead ----

typedef struct places {
    char paths[2][MOTE_PATH_BYTES];
    int count;
} places;

static void add_place(const mote_document *document, const char *name, places *found) {
    size_t folder = mote_path_folder_length(document->path);
    size_t length = strlen(name);
    if (length == 0 || mote_path_is_absolute(name) || folder + length >= MOTE_PATH_BYTES) {
        return;
    }
    char *path = found->paths[found->count++];
    (void)snprintf(path, MOTE_PATH_BYTES, "%.*s%s", (int)folder, folder ? document->path : "",
                   name);
    // The disk must see ".." itself, since the folder before it may be a link.
    if (document->options.resolver.open) {
        mote_path_simplify(path);
    }
}

static void find_places(const mote_document *document, const char *name, bool relative,
                        places *found) {
    char clean[MOTE_PATH_BYTES];
    found->count = 0;
    if ((!document->path && !document->options.resolver.open) || !mote_path_clean(name, clean)) {
        return;
    }
    const char *file_name = mote_path_file_name(clean);
    if (relative && file_name != clean) {
        add_place(document, clean, found);
    }
    add_place(document, file_name, found);
}

// Why nothing was found, for the end of a message.
static mote_error describe_search(const mote_document *document, const places *tried) {
    mote_error text = {0};
    const char *how = document->options.resolver.open ? "asked the resolver for" : "looked for";
    if (tried->count == 2) {
        mote_fail(&text, MOTE_OK, "%s %s and %s", how, tried->paths[0], tried->paths[1]);
    } else if (tried->count == 1) {
        mote_fail(&text, MOTE_OK, "%s %s", how, tried->paths[0]);
    } else {
        mote_fail(&text, MOTE_OK, "%s",
                  document->path || document->options.resolver.open
                      ? "that is not a file's name"
                      : "the effect was loaded with no path and no resolver");
    }
    return text;
}

// Whether a failure to open is worth more than "not found".
static bool is_there(const mote_document *document, const char *path, mote_result result) {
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
static mote_result keep_image(mote_document *document, const mote_asset *asset, const char *path,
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
    return keep_image(document, &(mote_asset){bytes, size, NULL}, NULL, key, image);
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
        result = keep_image(document, &file.asset, path, path, image);
        mote_document_close(document, &file);
        return result;
    }
    if (result != MOTE_ERROR_IO) {
        return mote_document_fail(document, result, 0, "%s", cause.message);
    }
    if (is_there(document, path, result)) {
        mote_document_warn(document, 0, "cannot use the image %s", cause.message);
        return MOTE_OK;
    }
    return MOTE_ERROR_IO;
}

mote_result mote_document_find_image(mote_document *document, const char *name, unsigned search,
                                     mote_image *image) {
    *image = (mote_image){0};
    places tried;
    find_places(document, name, search & MOTE_SEARCH_RELATIVE, &tried);
    for (int i = 0; i < tried.count; i++) {
        mote_result result = try_image(document, tried.paths[i], image);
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

// ---- Shaders ----

static mote_result keep_shader(mote_document *document, const mote_asset *asset, const char *path,
                               mote_shader *shader, mote_error *cause) {
    mote_text text = {0};
    mote_result result = mote_text_decode(document, asset->bytes, asset->size, &text);
    if (result == MOTE_ERROR_FORMAT) {
        return mote_fail(cause, result, "%s is not a text file", path);
    }
    *shader = (mote_shader){text.chars, mote_document_copy_text(document, path, strlen(path))};
    return shader->source && shader->name ? MOTE_OK
                                          : mote_fail(cause, MOTE_ERROR_MEMORY, "out of memory");
}

mote_result mote_document_find_shader(mote_document *document, const char *name,
                                      mote_shader *shader, mote_error *cause) {
    places tried;
    find_places(document, name, true, &tried);
    for (int i = 0; i < tried.count; i++) {
        const char *path = tried.paths[i];
        mote_opened file;
        mote_result result =
            mote_document_open(document, path, MOTE_MAX_SHADER_BYTES, &file, cause);
        if (result == MOTE_OK) {
            result = keep_shader(document, &file.asset, path, shader, cause);
            mote_document_close(document, &file);
        }
        if (is_there(document, path, result)) {
            return result;
        }
    }
    return mote_fail(cause, MOTE_ERROR_IO, "cannot find the shader \"%.100s\": %s", name,
                     describe_search(document, &tried).message);
}
