// What a reader makes of one effect file, before any of it reaches a world: an effect's settings
// and its materials' with their images decoded. The native reader and each importer fill one in.
#ifndef MOTE_FILE_DOCUMENT_H
#define MOTE_FILE_DOCUMENT_H

#include "base/error.h"
#include "base/memory.h"

#include <mote/file.h>

// In a document, a layer's material is MOTE_DOT, MOTE_GLOW or this plus an index into `materials`.
#define MOTE_FIRST_DOCUMENT_MATERIAL 3U

typedef struct mote_document {
    const mote_allocator *allocator;
    const char *path; // NULL for nameless memory
    mote_load_options options;
    mote_error *error; // may be NULL

    mote_effect_def effect;
    mote_material_def *materials[MOTE_MAX_FILE_MATERIALS];
    int material_count;
    // For saying where in a native file a setting is wrong: its text, and each material's key.
    const char *json;
    const char *material_keys[MOTE_MAX_FILE_MATERIALS];

    mote_arena arena;  // all that `effect` and `materials` point at, but for pixels
    mote_array images; // mote_image: each that was decoded, once; a damaged one has no pixels
    int64_t pixels;    // in those
    int warning_count;
} mote_document;

// `allocator`, `path`, `options` and `error` may each be NULL, and must outlive the document.
void mote_document_init(mote_document *document, const mote_allocator *allocator, const char *path,
                        const mote_load_options *options, mote_error *error);
void mote_document_release(mote_document *document);

// Fills in a new document from a file of any format that mote reads. The settings are checked
// later, when an effect is made of them.
mote_result mote_document_read(mote_document *document, const void *bytes, size_t size);

// ---- Messages. Each is given "path:line: " in front, or "path: " when `line` is 0. ----

// Returns `code`.
MOTE_PRINTF(4, 5)
mote_result mote_document_fail(mote_document *document, mote_result code, int line,
                               const char *format, ...);
MOTE_PRINTF(3, 4)
void mote_document_warn(mote_document *document, int line, const char *format, ...);
// Fails with MOTE_ERROR_MEMORY.
mote_result mote_document_out_of_memory(mote_document *document);

// ---- Building. Each returns NULL, or a failure, with the document's error set. ----

// `count` zeroed items that last as long as the document. A count of 0 is no failure.
void *mote_document_allocate(mote_document *document, size_t count, size_t item_size);
// A copy of `length` bytes, with a zero after them.
char *mote_document_copy_text(mote_document *document, const char *text, size_t length);

// Gives the effect `count` default layers. Call it once. Fails past MOTE_MAX_LAYERS.
mote_result mote_document_add_layers(mote_document *document, size_t count,
                                     mote_layer_def **layers);

// The effect's layers, which are the document's own to change.
static inline mote_layer_def *mote_document_layers(mote_document *document) {
    return (mote_layer_def *)document->effect.layers;
}

// Adds a default material, and gives the id for a layer's `look.material`. One that is left with
// no images gets the options' texture, or is the dot: readers need not see to that.
mote_result mote_document_add_material(mote_document *document, mote_material_def **material,
                                       mote_material *id);

// ---- Images. The document owns the pixels, and `image` may be copied into a material. ----
// A missing or damaged image is no failure: the result is MOTE_OK, with a zeroed `image`. Failures
// are MOTE_ERROR_MEMORY and MOTE_ERROR_LIMIT.

typedef enum mote_search {
    // Of a name in any system's spelling, only the last component is looked for, beside the file.
    MOTE_SEARCH_BESIDE = 0,
    // First as a path from the file's folder, if it is not absolute. It may lead out of the folder.
    MOTE_SEARCH_RELATIVE = 1,
    // Add this when there is something else to try: a missing image then gives no warning.
    MOTE_SEARCH_QUIETLY = 2
} mote_search;

// Finds and decodes the image that the file calls `name`, on the disk or through the resolver.
// The warning for a missing one says where it was looked for. `search` is mote_search bits.
mote_result mote_document_find_image(mote_document *document, const char *name, unsigned search,
                                     mote_image *image);

// Decodes an image file that was embedded in this one, under `key`, which the warning for a
// damaged one names.
mote_result mote_document_decode_image(mote_document *document, const char *key, const void *bytes,
                                       size_t size, mote_image *image);

#endif
