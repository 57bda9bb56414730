// The state that every importer shares. The first failure is kept and later calls do nothing, so a
// sequence of reads needs one check at its end.
#ifndef MOTE_FILE_IMPORT_IMPORTER_H
#define MOTE_FILE_IMPORT_IMPORTER_H

#include "file/document.h"
#include "file/import/substring.h"

typedef struct mote_importer {
    mote_document *document;
    mote_result result;
} mote_importer;

// Records the result of a call on the document. Returns whether nothing has failed.
bool mote_import_check(mote_importer *importer, mote_result result);

// Each does nothing after a failure. `line` may be 0.
MOTE_PRINTF(4, 5)
void mote_import_fail(mote_importer *importer, mote_result code, int line, const char *format, ...);
MOTE_PRINTF(3, 4)
void mote_import_warn(mote_importer *importer, int line, const char *format, ...);

// Memory that lasts as long as the document. Each returns NULL on or after a failure.
void *mote_import_allocate(mote_importer *importer, size_t count, size_t item_size);
char *mote_import_copy(mote_importer *importer, mote_substring text);
mote_layer_def *mote_import_layers(mote_importer *importer, size_t count);
mote_material_def *mote_import_material(mote_importer *importer, mote_layer_def *layer);

// mote draws no mirrored sprites: a size that is below zero loses its sign, with a warning.
mote_value mote_import_size(mote_importer *importer, int line, const char *key, mote_value size);

#endif
