// The commands that edit, as the menus, buttons and keys give them.
#ifndef EDITOR_SESSION_COMMANDS_H
#define EDITOR_SESSION_COMMANDS_H

#include "editor/session/session.h"

// A layer that shows at once, in the effect's own scale. A child spawns from the selected layer.
void editor_add_layer(editor_session *session, bool as_child);
void editor_add_new_material(editor_session *session);
// The selected material, made first if the layer has a built-in one. EDITOR_NONE if there is no
// room.
int editor_own_selected_material(editor_session *session);
// At the end of a list. `kind` is for a record that has kinds.
void editor_add_item(editor_session *session, const editor_place *place, const mote_field *field,
                     int kind);

// Each of the selected layer or material.
void editor_rename_selection(editor_session *session);
void editor_duplicate_selection(editor_session *session);
void editor_delete_selection(editor_session *session);

void editor_copy_selected_layer(editor_session *session);
void editor_paste(editor_session *session);
void editor_copy_code(editor_session *session);

// A shader to start from, which draws as the built-in one does but for one uniform.
void editor_start_shader(editor_session *session, int material, bool vertex);

#endif
