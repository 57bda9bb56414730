// What base/file.c needs of the operating system. Failures leave their cause in errno.
#ifndef MOTE_BASE_FILE_SYSTEM_H
#define MOTE_BASE_FILE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MOTE_SYSTEM_PATH_BYTES = 4096 };

typedef enum mote_file_kind {
    MOTE_FILE_MISSING, // or not accessible
    MOTE_FILE_REGULAR,
    MOTE_FILE_FOLDER,
    MOTE_FILE_SPECIAL
} mote_file_kind;

typedef struct mote_file_info {
    mote_file_kind kind;
    uint64_t size;
    uint64_t volume, number; // together, the same by every path to one file
    uint64_t modified;       // in the system's own units
    uint32_t permissions;    // likewise
} mote_file_info;

// Follows symbolic links.
mote_file_info mote_system_stat(const char *path);

// Opens for reading, and never waits for a pipe's writer.
FILE *mote_system_open(const char *path);

// Writes to `target` the path that a write to `path` should replace.
bool mote_system_resolve(const char *path, char target[MOTE_SYSTEM_PATH_BYTES]);

// Makes a new file that is to replace `target`, with its permissions if it exists. Fails with
// EEXIST if `path` is taken, and with EACCES if `target` is read-only.
FILE *mote_system_create(const char *path, const char *target);

// Waits until what was written is on the disk.
bool mote_system_sync(FILE *file);

bool mote_system_replace(const char *from, const char *to);

#endif
