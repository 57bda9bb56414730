// libGDX's 2D particle effects.
#ifndef MOTE_FILE_IMPORT_LIBGDX_H
#define MOTE_FILE_IMPORT_LIBGDX_H

#include "file/import/importer.h"

void mote_import_libgdx(mote_importer *importer, mote_substring text);

#endif
