// The effect format, described from the table of fields. The first two functions append to an array
// of chars, and return false if there is no memory.
#ifndef DESCRIBE_DESCRIBE_H
#define DESCRIBE_DESCRIBE_H

#include "base/memory.h"
#include "file/native/format.h"

// As a JSON Schema, for editors.
bool describe_schema(mote_array *text);

// As a Markdown page.
bool describe_reference(mote_array *text);

// One of a field's limits, as a file would give it.
double describe_limit(const mote_field *field, double limit);

bool describe_is_required(const mote_field *field);

typedef struct describe_text {
    char chars[768];
} describe_text;

// A field's help, followed by what it needs and by any version after 1 that it came with.
describe_text describe_meaning(const mote_field *field);

#endif
