// The image and blend factors of a Cocos2d plist or Starling pex.
#ifndef MOTE_FILE_IMPORT_DESIGNER_MATERIAL_H
#define MOTE_FILE_IMPORT_DESIGNER_MATERIAL_H

#include "file/import/settings.h"

void mote_import_designer_material(mote_settings *settings, mote_layer_def *layer);

#endif
