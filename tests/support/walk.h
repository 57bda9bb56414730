// Visiting every setting of an effect by way of the table of fields.
#ifndef TESTS_SUPPORT_WALK_H
#define TESTS_SUPPORT_WALK_H

#include "effect/fields.h"

typedef struct setting {
    const char *path; // as messages spell it: "layers[0].motion.drag"
    const mote_field *field;
    void *value;
    void *owner; // the struct that holds it
} setting;

// Visits each field but those that only group others; a list comes before its items. All that
// `def` points at must be writable if `visit` writes.
void walk_settings(mote_effect_def *def, void (*visit)(void *user, const setting *s), void *user);

// Makes every number of a setting `number`. False, with nothing changed, if it has none of its own
// (text, flags, materials, curves and lists) or cannot hold that one.
bool setting_assign(const setting *s, double number);

// The bytes that setting_assign() may write.
size_t setting_size(const setting *s);

#endif
