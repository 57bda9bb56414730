// Particle Designer's emitter, which Cocos2d's .plist and Starling's .pex both describe.
#ifndef MOTE_FILE_IMPORT_DESIGNER_H
#define MOTE_FILE_IMPORT_DESIGNER_H

#include "file/import/settings.h"

// Gives the document its layer and material.
void mote_import_designer(mote_settings *settings);

#endif
