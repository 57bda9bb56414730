// Apple's binary property lists. Only the root dictionary is read and nested values are never
// followed, so circular references do no harm.
#ifndef MOTE_FILE_IMPORT_BINARY_PLIST_H
#define MOTE_FILE_IMPORT_BINARY_PLIST_H

#include "file/import/settings.h"

void mote_settings_read_binary(mote_settings *settings, const uint8_t *bytes, size_t size);

#endif
