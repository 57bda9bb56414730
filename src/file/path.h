// Paths as text. Nothing here touches the disk.
#ifndef MOTE_FILE_PATH_H
#define MOTE_FILE_PATH_H

#include <stdbool.h>
#include <stddef.h>

enum { MOTE_PATH_BYTES = 4096 };

// The last component, after either kind of slash.
const char *mote_path_file_name(const char *path);

// The characters before that, with the slash. A NULL path has none.
size_t mote_path_folder_length(const char *path);

// Whether it starts from a root, a drive or a URL's scheme, on any system.
bool mote_path_is_absolute(const char *path);

#define MOTE_LONE_BACKSLASH_WARNING                                                                \
    "a lone backslash was assumed to separate folders; write / instead"

// If JSON took one of the name's backslashes for an escape, as in "textures\fire.png", the letter
// after that backslash; otherwise 0.
char mote_path_escaped_letter(const char *name);

// Copies a name that a file gives, with forward slashes, undoing such escapes. False if it is too
// long.
bool mote_path_clean(const char *name, char clean[MOTE_PATH_BYTES]);

// Makes the slashes forward, and takes out "." and "folder/..".
void mote_path_simplify(char *path);

#endif
