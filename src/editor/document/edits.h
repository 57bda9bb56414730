// Edits of one setting, whatever it is. Layers and materials have their own, as others name them.
#ifndef EDITOR_DOCUMENT_EDITS_H
#define EDITOR_DOCUMENT_EDITS_H

#include "editor/document/history.h"

// The bytes of a field that is not an array.
size_t editor_field_size(const mote_field *field);

// Copies `value`, and the keys, stops or text that it points at; an image's pixels must be the
// history's. The field is not an array. When a record's kind changes, what was at the old kind's
// default goes to the new kind's.
void editor_set(editor_history *history, const editor_place *place, const mote_field *field,
                const void *value);

// Back to its default; an array is emptied.
void editor_reset(editor_history *history, const editor_place *place, const mote_field *field);

// Copies `mesh` to a place that is one. What it is in is made to use it, by a kind of mesh.
void editor_set_mesh(editor_history *history, const editor_place *place, const mote_mesh *mesh);

// ---- Arrays ----

// `item` may be NULL for a default or zeroed one. Whatever it points at must be the history's.
// Returns the new item, or NULL if the array is full.
void *editor_insert_item(editor_history *history, const editor_place *place,
                         const mote_field *field, int index, const void *item);
// Replaces an item, or adds one if `index` is past the last.
void editor_put_item(editor_history *history, const editor_place *place, const mote_field *field,
                     int index, const void *item);
void editor_remove_item(editor_history *history, const editor_place *place, const mote_field *field,
                        int index);
// The item at `from` ends at `to`.
void editor_move_item(editor_history *history, const editor_place *place, const mote_field *field,
                      int from, int to);

// The same within any array.
void editor_move_within(void *items, size_t item_size, int from, int to);

#endif
