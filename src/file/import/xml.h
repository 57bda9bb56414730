// Plist and pex files as XML, parsed by Expat. It is given no way to fetch anything, and a document
// that could define entities is refused.
#ifndef MOTE_FILE_IMPORT_XML_H
#define MOTE_FILE_IMPORT_XML_H

#include "file/import/settings.h"
#include "file/text.h"

void mote_settings_read_xml(mote_settings *settings, const mote_text *text);

#endif
