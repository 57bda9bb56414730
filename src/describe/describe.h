// The effect format, described from its tables. Each function appends to an array of chars, and
// returns false if there is no memory.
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

#endif
