// Edits of the list of layers, which keep every sub-emitter pointing at the layer that it meant.
#ifndef EDITOR_DOCUMENT_LAYERS_H
#define EDITOR_DOCUMENT_LAYERS_H

#include "editor/document/history.h"

// Puts `layer` at `index`, under its name or a numbered form of it that is free. Whatever it points
// at must be the history's. False if the effect is full.
bool editor_insert_layer(editor_history *history, int index, const mote_layer_def *layer);

// The copy goes just after it, and spawns from the same parents.
bool editor_duplicate_layer(editor_history *history, int layer);

// Sub-emitters that spawned in it go too. False for the only layer.
bool editor_remove_layer(editor_history *history, int layer);

void editor_move_layer(editor_history *history, int from, int to);

// The first other layer that spawns particles in this one, or EDITOR_NONE.
int editor_layer_parent(const editor_version *version, int layer);
// Bit i is set for each layer that this one's particles come from, however indirectly.
uint64_t editor_layer_ancestors(const editor_version *version, int layer);

// ---- Copying between files ----
// The text is an effect file of the layer, its descendants and their materials and parameters.
// `folder` is one that all editors share: it receives images that have no file.

mote_result editor_copy_layer(const editor_version *version, int layer, const char *folder,
                              mote_array *text, mote_error *error);

// Adds the layers of any effect file's text at the end. A failure changes nothing.
mote_result editor_paste_layers(editor_history *history, const char *text, const char *folder,
                                mote_error *error);

#endif
