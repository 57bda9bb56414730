// Pretty-prints JSON: what fits on a line stays on one, and numbers are short.
#ifndef MOTE_FILE_PRINT_H
#define MOTE_FILE_PRINT_H

#include "base/memory.h"

#include <jansson.h>

// Appends `json` and a newline to `text`, an array of chars, and puts an uncounted zero after them.
// False if there is no memory.
bool mote_json_print(json_t *json, mote_array *text, const mote_allocator *allocator);

#endif
