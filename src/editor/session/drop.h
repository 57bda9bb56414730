// Files that are dropped on the window, each of which is known by the end of its name.
#ifndef EDITOR_SESSION_DROP_H
#define EDITOR_SESSION_DROP_H

#include "editor/session/session.h"

// Whether a file is named as one for this purpose is.
bool editor_suits(const char *path, editor_purpose purpose);

// An effect opens. Images and shaders go to the selected material, and a model to the layer.
void editor_take_dropped(editor_session *session, const char *const *paths, int count);

#endif
