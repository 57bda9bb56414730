// When a libGDX emitter spawns particles, and how long they live.
#ifndef MOTE_FILE_IMPORT_LIBGDX_EMISSION_H
#define MOTE_FILE_IMPORT_LIBGDX_EMISSION_H

#include "file/import/libgdx_text.h"

// Call it after the shape is read, since it retimes the curves of the shape's size.
void mote_gdx_read_emission(const mote_gdx_emitter *emitter, mote_layer_def *layer);

#endif
