// PixiJS's values over a particle's life, as curves and gradients: a constant, {start, end} or
// {list}, with every ease applied.
#ifndef MOTE_FILE_IMPORT_PIXI_LISTS_H
#define MOTE_FILE_IMPORT_PIXI_LISTS_H

#include "file/import/pixi_reader.h"

// Has at least one key, unless the import has failed.
mote_curve mote_pixi_curve(mote_pixi *pixi, const json_t *object, const char *key, double fallback);
mote_gradient mote_pixi_gradient(mote_pixi *pixi, const json_t *object, const char *key);
// The curve times a random factor from `least` to 1.
mote_value mote_pixi_value(mote_curve curve, double least);

#endif
