// Paths and folders. The editor keeps every path absolute, with forward slashes.
#ifndef EDITOR_DOCUMENT_PATHS_H
#define EDITOR_DOCUMENT_PATHS_H

#include "file/path.h"

#include <mote/base.h>

typedef struct editor_path {
    char chars[MOTE_PATH_BYTES];
} editor_path;

editor_path editor_path_of(const char *text);
// `folder` may end with a slash.
editor_path editor_join(const char *folder, const char *name);
// With the slash at its end.
editor_path editor_folder_of(const char *path);
// With no links or ".." among its folders, if they exist. The file need not.
editor_path editor_absolute(const char *path);

// What the file `from` should call `path`. Empty if there is no way, as between drives.
editor_path editor_relative(const char *from, const char *path);

// The file's name less its endings: "fire" for "effects/fire.mote.json".
editor_path editor_stem(const char *path);

// Makes the folder and those above it. False if it is not there afterwards.
bool editor_make_folder(const char *path);
// Removes the folder's files, and then the folder if that leaves it empty.
void editor_remove_folder(const char *path);

// Where this user's editor keeps what outlasts a run. Empty if the user has no home.
editor_path editor_state_folder(void);

// Makes or opens a file that one holder at a time can have, until it lets go or its process ends.
// Returns -1 if it is held, or cannot be made.
int editor_lock(const char *path);
void editor_unlock(int lock);

#endif
