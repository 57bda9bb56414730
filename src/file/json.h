// Hand-written JSON, with comments and trailing commas, parsed by Jansson.
#ifndef MOTE_FILE_JSON_H
#define MOTE_FILE_JSON_H

#include "file/text.h"

#include <jansson.h>

// Whether the text begins with { or [, after any space and comments.
bool mote_json_recognise(const mote_text *text);

typedef enum mote_json_strictness {
    MOTE_JSON_LENIENT, // the last of two equal keys counts, and what follows the root is ignored
    MOTE_JSON_STRICT   // both are errors
} mote_json_strictness;

// Blanks out comments and trailing commas in `text`, which keeps its lines, turns each lone
// backslash into a slash, with a warning, and parses it. Every number becomes a real.
// Errors name the line. The caller gives `*root` to json_decref().
mote_result mote_json_parse(mote_document *document, mote_text *text,
                            mote_json_strictness strictness, json_t **root);

// The member of this name in any letter case, or NULL. `object` may be NULL or of another type.
json_t *mote_json_member(const json_t *object, const char *name);

// The line of parsed `text` on which the value at `path`, such as "layers[0].look", is named; or
// else that of its nearest parent that is there; or else 0. What follows the path is ignored.
int mote_json_locate(const char *text, const char *path);

#endif
