// One effect file after parsing, before any of it reaches a world: the settings of an effect and
// of its materials, with their images decoded. The native reader and each importer fill one in.
#ifndef MOTE_FILE_DOCUMENT_H
#define MOTE_FILE_DOCUMENT_H

#include "base/error.h"
#include "base/memory.h"

#include <mote/file.h>

// In a document, a layer's material is MOTE_DOT, MOTE_GLOW or this plus an index into `materials`.
#define MOTE_FIRST_DOCUMENT_MATERIAL 3U

// A JSON string that has a \u escape in it, which may have been meant as a Windows path.
typedef struct mote_escaped_string {
    const char *value; // as parsed
    char escape[7];    // the first, as written
} mote_escaped_string;

typedef struct mote_document {
    const mote_allocator *allocator;
    const char *path; // NULL for a file loaded from memory with no path
    mote_load_options options;
    mote_error *error; // may be NULL
    // For an editor, which keeps what a game would drop or refuse. When this is not NULL, a native
    // file's missing image is this one, named by its path, and a value out of its limits is read.
    const mote_image *stand_in;

    mote_effect_def effect;
    mote_material_def *materials[MOTE_MAX_FILE_MATERIALS];
    int material_count;
    // For saying where in a native file a setting is wrong: its text, and each material's key.
    const char *json;
    const char *material_keys[MOTE_MAX_FILE_MATERIALS];

    mote_arena arena;   // all that `effect` and `materials` point at, except pixels
    mote_array images;  // mote_image: each that was decoded, once; a damaged one has no pixels
    int64_t pixels;     // in those
    int folder_entries; // read while looking for files in another letter case
    mote_array escaped_strings; // mote_escaped_string: for explaining why a file is not found
    size_t include_bytes;       // read for shaders' #include lines
    int warning_count;
} mote_document;

// `allocator`, `path`, `options` and `error` may each be NULL, and must outlive the document.
void mote_document_init(mote_document *document, const mote_allocator *allocator, const char *path,
                        const mote_load_options *options, mote_error *error);
void mote_document_release(mote_document *document);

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

// The effect's layers, which the document owns and may change.
static inline mote_layer_def *mote_document_layers(mote_document *document) {
    return (mote_layer_def *)document->effect.layers;
}

// Adds a default material, and gives the id for a layer's `look.material`. One that is left with
// no images gets the options' texture, or is the dot: readers need not handle that.
mote_result mote_document_add_material(mote_document *document, mote_material_def **material,
                                       mote_material *id);

#endif
