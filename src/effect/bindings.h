// Which settings can be bound to which kinds of parameter. The name of each mote_bindable is the
// path of its row in the table of fields, from a layer.
#ifndef MOTE_EFFECT_BINDINGS_H
#define MOTE_EFFECT_BINDINGS_H

#include "effect/fields.h"

extern const mote_choice mote_bindable_names[];
extern const mote_choice mote_parameter_kind_names[];

// The mote_bindable that drives a row of the table, or -1 if none does.
int mote_bindable_of(const mote_field *field);

// A bit, 1 << mote_parameter_kind, for each kind that it takes.
unsigned mote_bindable_kinds(mote_bindable setting);

// How many items the layer has in the list that the setting is part of, or -1 if it is in none.
int mote_bindable_items(mote_bindable setting, const mote_layer_def *layer);

// The index of the parameter that drives a setting, or -1. `item` counts only in a list.
int mote_find_binding(const mote_layer_def *layer, mote_bindable setting, int item);

// The index of the parameter with this name, or -1.
int mote_find_parameter(const mote_effect_def *effect, const char *name);

// The rules that span an effect's parameters and bindings, whose own fields are valid.
mote_result mote_validate_bindings(const mote_effect_def *effect, mote_error *error);

#endif
