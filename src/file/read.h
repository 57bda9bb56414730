// Reading an effect file of any format into a document.
#ifndef MOTE_FILE_READ_H
#define MOTE_FILE_READ_H

#include "file/document.h"

// Fills in a new document. Its settings are validated later, when an effect is made of them.
mote_result mote_document_read(mote_document *document, const void *bytes, size_t size);

#endif
