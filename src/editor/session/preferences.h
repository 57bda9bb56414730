// What is kept from one run to the next: recent files, and the size of the interface.
#ifndef EDITOR_SESSION_PREFERENCES_H
#define EDITOR_SESSION_PREFERENCES_H

#include "editor/document/paths.h"

enum { EDITOR_MOST_RECENT = 8 };

#define EDITOR_LEAST_ZOOM 0.75F
#define EDITOR_MOST_ZOOM 3.0F

typedef struct editor_preferences {
    editor_path recent[EDITOR_MOST_RECENT]; // newest first
    int recent_count;
    float zoom; // on top of the screen's own scale
} editor_preferences;

// Neither reports a failure: the editor works as well without them.
void editor_read_preferences(editor_preferences *preferences, const char *state_folder);
void editor_write_preferences(const editor_preferences *preferences, const char *state_folder);

void editor_add_recent(editor_preferences *preferences, const char *path);

#endif
