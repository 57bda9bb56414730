// PixiJS particle-emitter configs: flat (versions 1 to 4) and with behaviours (version 5).
#ifndef MOTE_FILE_IMPORT_PIXI_H
#define MOTE_FILE_IMPORT_PIXI_H

#include "file/import/importer.h"
#include "file/text.h"

void mote_import_pixi(mote_importer *importer, mote_text *text);

#endif
