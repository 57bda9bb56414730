// Reads the files that shaders #include.
#ifndef MOTE_FILE_INCLUDES_H
#define MOTE_FILE_INCLUDES_H

#include "file/document.h"

// Fills in the material's `includes` from its shaders. One that cannot be read gives a warning
// and no failure, since the compiler may never reach its directive.
mote_result mote_document_find_includes(mote_document *document, mote_material_def *material);

#endif
