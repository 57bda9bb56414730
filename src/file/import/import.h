// Other engines' effect files, translated into mote's own model. docs/importing.md describes them.
#ifndef MOTE_FILE_IMPORT_IMPORT_H
#define MOTE_FILE_IMPORT_IMPORT_H

#include "file/document.h"

// Fills in a new document from the raw bytes of a Cocos2d plist, Starling pex, libGDX or PixiJS
// file. Anything else is refused with MOTE_ERROR_FORMAT and a message that says what it seems to
// be, so the loader hands over all that is not native, binary and JSON included.
mote_result mote_import(mote_document *document, const void *bytes, size_t size);

#endif
