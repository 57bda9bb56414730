// Flat PixiJS configs, as version 4 plays them.
#ifndef MOTE_FILE_IMPORT_PIXI_FLAT_H
#define MOTE_FILE_IMPORT_PIXI_FLAT_H

#include "file/import/pixi_reader.h"

void mote_pixi_read_flat(mote_pixi *pixi);

#endif
