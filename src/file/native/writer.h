// Settings as the shortest JSON that reads back to the same bits. Each function returns a new
// value, or NULL if there is no memory.
#ifndef MOTE_FILE_NATIVE_WRITER_H
#define MOTE_FILE_NATIVE_WRITER_H

#include "file/native/format.h"
#include "file/native/native.h"

#include <jansson.h>

// Each of these two takes over both values, either of which may be NULL, and returns the container.
json_t *mote_json_put(json_t *object, const char *key, json_t *member);
json_t *mote_json_add(json_t *array, json_t *element);

json_t *mote_write_floats(const float *numbers, int count, double scale);

// The field at `place`, of any type up to MOTE_FIELD_TEXT. `by_default` is where its default is.
json_t *mote_write_setting(const mote_field *field, const void *place, const void *by_default);

// A whole file of an item that uses no material or layer: the lowest version that holds it,
// and each field that differs from its default. mote_native_write() does this for an effect.
json_t *mote_write_root(const mote_record *record, const void *item, const mote_file_namer *namer);

#endif
