// The editor as a program sees it: made once, given events, and asked for frames. The desktop's
// loop and the browser's both call these.
#ifndef EDITOR_APP_H
#define EDITOR_APP_H

#include "editor/session/system.h"

typedef struct editor_app editor_app;

// `path` may be NULL, or name a file that does not exist yet. Returns NULL on failure.
editor_app *editor_app_create(const editor_system *system, const char *path, mote_error *error);
// Unsaved work is kept for the next start, unless the user has quit.
void editor_app_destroy(editor_app *app);

// Looks at the disk if that is due. Returns the seconds that may pass before the next call, unless
// an event comes first; 0 means that a frame is wanted now.
double editor_app_poll(editor_app *app);

// Takes the next events of ui/input.h, and draws into the window, whose size is in pixels.
void editor_app_frame(editor_app *app, int width, int height, float scale);

// The window needs drawing again, as after a change of size.
void editor_app_refresh(editor_app *app);
void editor_app_drop(editor_app *app, const char *const *paths, int count);
// Opens a copy of a file in the data folder.
void editor_app_start_from(editor_app *app, const char *path);
void editor_app_ask_to_quit(editor_app *app);
// Writes the copy of unsaved work at once, as the program may be about to end.
void editor_app_keep_work(editor_app *app);

bool editor_app_has_quit(const editor_app *app);
ui_pointer editor_app_pointer(const editor_app *app);
// Such as "fire.mote.json * - mote". It lasts until the next call.
const char *editor_app_title(editor_app *app);

#endif
