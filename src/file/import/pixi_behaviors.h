// The behaviours of a version 5 PixiJS config.
#ifndef MOTE_FILE_IMPORT_PIXI_BEHAVIORS_H
#define MOTE_FILE_IMPORT_PIXI_BEHAVIORS_H

#include "file/import/pixi_reader.h"

void mote_pixi_read_behaviors(mote_pixi *pixi, const json_t *behaviors);

#endif
