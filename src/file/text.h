// Decoding text files to UTF-8 with \n line ends, and comparing the names in them.
#ifndef MOTE_FILE_TEXT_H
#define MOTE_FILE_TEXT_H

#include "file/document.h"

typedef struct mote_text {
    char *chars; // with a zero after them and none among them; the document owns them
    size_t length;
} mote_text;

// Decodes UTF-8, UTF-16 or UTF-32 of either byte order, with or without a BOM. Any other text is
// assumed to be Windows-1252, with a warning. CRLF and CR become \n. Zeros and Ctrl-Z at the end
// are dropped; a zero elsewhere is refused as binary, with MOTE_ERROR_FORMAT.
mote_result mote_text_decode(mote_document *document, const void *bytes, size_t size,
                             mote_text *text);

// The same for a file other than the document's own, which the warning calls `name`.
mote_result mote_text_decode_named(mote_document *document, const char *name, const void *bytes,
                                   size_t size, mote_text *text);

// Whether two names are the same, ignoring the case of ASCII letters.
bool mote_same_name(const char *a, const char *b);

// Whether `text` starts with the `length` characters of `prefix`, likewise.
bool mote_starts_with(const char *text, const char *prefix, size_t length);

// Where `name`, which may be NULL, is among `names`, which end with NULL, likewise; or -1.
int mote_find_name(const char *name, const char *const *names);

// Finds which of several names a misspelt one is nearest to. Start from {.wanted = name}.
typedef struct mote_nearest {
    const char *wanted;
    const char *name; // NULL until one has been offered
    size_t distance;  // letters to add, drop, change or swap
} mote_nearest;

void mote_nearest_offer(mote_nearest *nearest, const char *name);

#endif
