// The files that a document is read from, on the disk or through the resolver.
#ifndef MOTE_FILE_ASSETS_H
#define MOTE_FILE_ASSETS_H

#include "base/file.h"
#include "file/document.h"

typedef struct mote_opened {
    mote_asset asset;
    mote_bytes read; // what `asset` points at, when it came from the disk
} mote_opened;

// Failures go to `cause`, not the document, and start with the path. Close only what opened.
mote_result mote_document_open(const mote_document *document, const char *path, size_t limit,
                               mote_opened *file, mote_error *cause);
void mote_document_close(const mote_document *document, mote_opened *file);

// Reads the shader that the file calls `name`, as plain text. Failures go to `cause`.
mote_result mote_document_find_shader(mote_document *document, const char *name,
                                      mote_shader *shader, mote_error *cause);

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

// Finds and decodes the image that the file calls `name`, on the disk or through the resolver. On
// the disk, a name that is missing is then tried in any letter case, with a warning if it matches.
// The warning for a missing one says where it was looked for. `search` is mote_search bits.
mote_result mote_document_find_image(mote_document *document, const char *name, unsigned search,
                                     mote_image *image);

// If that found no image, gives the document's `stand_in`, if it has one.
mote_result mote_document_stand_in(mote_document *document, const char *name, mote_image *image);

// Decodes an image file that was embedded in this one, under `key`, which the warning for a
// damaged one names.
mote_result mote_document_decode_image(mote_document *document, const char *key, const void *bytes,
                                       size_t size, mote_image *image);

#endif
