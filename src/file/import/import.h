// Other engines' effect files, translated into mote's own model. docs/importing.md describes them.
#ifndef MOTE_FILE_IMPORT_IMPORT_H
#define MOTE_FILE_IMPORT_IMPORT_H

#include "file/text.h"

bool mote_import_is_libgdx(const mote_text *text);

// Fills in a new document from a Cocos2d plist, Starling pex, libGDX or PixiJS file. Any other text
// is refused with MOTE_ERROR_FORMAT and a message that says what it seems to be.
mote_result mote_import_text(mote_document *document, mote_text *text);

// The same for a Cocos2d plist in Apple's binary form.
mote_result mote_import_binary_plist(mote_document *document, const void *bytes, size_t size);

#endif
