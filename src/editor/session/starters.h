// Defaults are the least that makes sense, such as a radius of 1, which shows as nothing in a scene
// of pixels. These are values to start from that can be seen.
#ifndef EDITOR_SESSION_STARTERS_H
#define EDITOR_SESSION_STARTERS_H

#include "editor/document/history.h"

// For a struct that has just been added or has changed its kind: gives them to the settings that
// apply and are at their defaults, and takes them back from those that no longer apply. `unit` is
// the stage's.
void editor_make_visible(editor_history *history, const editor_place *place, float unit);

#endif
