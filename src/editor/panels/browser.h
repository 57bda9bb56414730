// The dialog that chooses a file. It is the editor's own, so that it is the same on every system.
#ifndef EDITOR_PANELS_BROWSER_H
#define EDITOR_PANELS_BROWSER_H

#include "editor/session/session.h"

// The folder's entries and the name's field. Returns whether a file was double-clicked.
bool editor_show_browser(editor_session *session);

// Enters the folder that is named, or else gives the session the file.
void editor_accept_browser(editor_session *session);

#endif
