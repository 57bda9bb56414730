// Parameters and the settings that are bound to them, and the list edits that must keep those true.
#ifndef EDITOR_DOCUMENT_PARAMETERS_H
#define EDITOR_DOCUMENT_PARAMETERS_H

#include "editor/document/history.h"
#include "effect/table/parameter.h"

enum { EDITOR_ANY_KIND = -1 };

editor_place editor_parameter_place(int parameter);
editor_text editor_parameter_name(const editor_version *version, int parameter);

// Adds one under `name`, or a numbered form of it that is free. Returns its index, or EDITOR_NONE
// if the effect is full.
int editor_add_parameter(editor_history *history, const mote_parameter *parameter,
                         const char *name);
// One that the setting can be bound to with no change to the effect.
int editor_add_parameter_for(editor_history *history, const editor_setting *setting);

// `kind` is a mote_parameter_kind, or EDITOR_ANY_KIND.
bool editor_can_bind(const editor_setting *setting, int kind);
// EDITOR_NONE if there is none.
int editor_bound_parameter(const editor_version *version, const editor_setting *setting);
// EDITOR_NONE unbinds it.
void editor_bind(editor_history *history, const editor_setting *setting, int parameter);
bool editor_is_parameter_used(const editor_version *version, int parameter);

// Removes an item of any list but the layers, and with it the bindings to it or of it.
void editor_remove_listed(editor_history *history, const editor_place *place,
                          const mote_field *field, int index);
// As editor_reset(), likewise.
void editor_clear_setting(editor_history *history, const editor_place *place,
                          const mote_field *field);

#endif
