// The outlines of the selected layer's shape, forces, colliders and targets, and handles that move
// them and the emitter.
#ifndef EDITOR_PANELS_HANDLES_H
#define EDITOR_PANELS_HANDLES_H

#include "editor/panels/overlay.h"
#include "editor/session/session.h"

void editor_show_handles(editor_session *session, const editor_overlay *overlay);

#endif
