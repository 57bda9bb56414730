// Finding the settings that have no effect: those that differ from their defaults where the table
// of fields says that they do not apply.
#ifndef MOTE_EFFECT_UNUSED_H
#define MOTE_EFFECT_UNUSED_H

#include "effect/fields.h"

// Its texts last until the report returns.
typedef struct mote_unused {
    const char *path; // such as "layers[0].shape.radius", as a file spells it
    const mote_field *field;
    const void *owner;   // the struct that has the field
    const char *message; // a sentence that starts with the path and says what the setting needs
} mote_unused;

typedef struct mote_unused_report {
    void (*found)(void *user, const mote_unused *setting);
    void *user;
} mote_unused_report;

// Reports each such setting of a valid effect, and of the materials that it uses, once. A group or
// list that does not apply is one report. Nothing is allocated.
void mote_find_unused(const mote_effect_def *effect, mote_material_lookup materials,
                      mote_unused_report report);

#endif
