// Looking over folders, and noticing when files change.
#ifndef CLI_DISK_H
#define CLI_DISK_H

#include "base/memory.h"

typedef struct cli_file {
    const char *path;
    uint64_t stamp; // changes when the file does, or comes or goes
} cli_file;

// A zeroed list is empty.
typedef struct cli_files {
    mote_array files; // cli_file
    mote_arena paths;
    uint64_t latest; // the sum of the stamps at the last look
} cli_files;

// Adds a file as it is now. It fits mote_dependencies, with the list for `user`.
void cli_files_add(void *user, const char *path);
void cli_files_clear(cli_files *list);
const char *cli_files_path(const cli_files *list, size_t index);

// Whether a file has changed since it was added, and none since the previous call: a save that is
// still going on is left to finish.
bool cli_files_changed(cli_files *list);

// Replaces the list by the files in `folder`, and in its folders, that are named as effects are.
// They are sorted by path.
void cli_files_find_effects(cli_files *list, const char *folder);

bool cli_is_folder(const char *path);
bool cli_same_file(const char *a, const char *b);

#endif
