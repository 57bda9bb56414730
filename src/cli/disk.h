// Listing folders, and noticing when files change.
#ifndef CLI_DISK_H
#define CLI_DISK_H

#include "base/memory.h"

typedef struct cli_file {
    const char *path;
    uint64_t stamp; // from cli_file_stamp()
} cli_file;

// A zeroed list is empty.
typedef struct cli_files {
    mote_array files; // cli_file
    mote_arena paths;
    uint64_t latest; // the sum of the stamps at the last poll
} cli_files;

// Adds a file as it is now. It fits mote_dependencies, with the list for `user`.
void cli_files_add(void *user, const char *path);
void cli_files_clear(cli_files *list);
const char *cli_files_path(const cli_files *list, size_t index);

// Whether a file has changed since it was added, and none since the previous call: a save that is
// still going on is left to finish.
bool cli_files_changed(cli_files *list);

// Replaces the list by the files in `folder`, and in its folders, that are named as effects are.
// They are sorted by path. "" is the current folder. Fails if there are none.
mote_result cli_files_find_effects(cli_files *list, const char *folder, mote_error *error);

// The file that sorts just after or before `path`, wrapping round at the ends. The list must be
// sorted and not empty, but need not hold `path`.
const char *cli_files_neighbour(const cli_files *list, const char *path, bool next);

// A number that changes when the file is modified, created or deleted.
uint64_t cli_file_stamp(const char *path);

// Whether a name ends with `ending`, in any letter case.
bool cli_ends_with(const char *name, const char *ending);

bool cli_is_folder(const char *path);
bool cli_same_file(const char *a, const char *b);

#endif
