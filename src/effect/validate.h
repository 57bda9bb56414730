// Validating definitions. Each message starts with the path of the field at fault.
#ifndef MOTE_EFFECT_VALIDATE_H
#define MOTE_EFFECT_VALIDATE_H

#include "effect/fields.h"
#include "effect/material.h"

mote_result mote_validate_effect(const mote_effect_def *def, const mote_materials *materials,
                                 mote_error *error);

// Checks up to `limit` forces or colliders, which messages call `name`.
mote_result mote_validate_list(const mote_record *record, const char *name, const void *items,
                               int count, int limit, mote_error *error);

// Checks the numbers, choices and lists of one item that names no material or layer.
mote_result mote_validate_record(const mote_record *record, const void *item, mote_error *error);

// How a file wrote a range or a mote_value, so that messages speak of what is in the file.
typedef struct mote_spelling {
    const char *path;
    const char *from, *to; // what follows the path to name each end of a value, such as ".times"
    double scale;          // C's units in one of the file's
} mote_spelling;

// Checks one range or mote_value of the struct `owner`.
mote_result mote_validate_as_written(const mote_field *field, const void *owner,
                                     const mote_spelling *spelling, mote_error *error);

mote_result mote_validate_material(const mote_material_def *def, mote_error *error);

// Checks the name of a uniform or texture. Messages call it `subject`.
mote_result mote_validate_identifier(const char *text, const char *subject, mote_error *error);

// `name` is what messages call it.
mote_result mote_validate_uniform(const mote_uniform *uniform, const char *name, mote_error *error);

// Finds each layer's depth below the emitter. False if one is deeper than the limit, which a
// cycle always is; `culprit` is then its parent.
bool mote_layer_depths(const mote_effect_def *def, int depths[MOTE_MAX_LAYERS], int *culprit);

#endif
