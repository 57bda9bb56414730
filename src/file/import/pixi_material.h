// PixiJS's blend modes, textures and animations.
#ifndef MOTE_FILE_IMPORT_PIXI_MATERIAL_H
#define MOTE_FILE_IMPORT_PIXI_MATERIAL_H

#include "file/import/pixi_reader.h"

void mote_pixi_set_blend(mote_pixi *pixi, const json_t *object);
// `names` is one name or an array of them.
void mote_pixi_set_textures(mote_pixi *pixi, const json_t *names, mote_pick pick);
// `animations` is one animation or an array of them.
void mote_pixi_set_animations(mote_pixi *pixi, const json_t *animations);

#endif
