// The files that a document is read from, on the disk or through the resolver. The calls for images
// are declared in document.h.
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

#endif
