// The parts of the window. Each fills its rectangle, and the session must have a document open.
#ifndef EDITOR_PANELS_PANELS_H
#define EDITOR_PANELS_PANELS_H

#include "editor/session/session.h"

void editor_show_outline(editor_session *session, ui_rect rect);
void editor_show_inspector(editor_session *session, ui_rect rect);
void editor_show_viewport(editor_session *session, ui_rect rect);
// The transport, and under it the timeline or another tab.
void editor_show_drawer(editor_session *session, ui_rect rect);

// These need no document.
void editor_show_start_screen(editor_session *session, ui_rect rect);
void editor_show_menus(editor_session *session);
void editor_show_dialog(editor_session *session);
// Acts on the keys that no panel has taken.
void editor_take_shortcuts(editor_session *session);

#endif
