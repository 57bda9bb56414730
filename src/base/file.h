// Whole files, by UTF-8 path on every system. Messages begin with the path.
#ifndef MOTE_BASE_FILE_H
#define MOTE_BASE_FILE_H

#include <mote/base.h>

// Memory of `size` bytes and a zero after them. A zeroed struct is empty.
typedef struct mote_bytes {
    uint8_t *data;
    size_t size;
} mote_bytes;

// Makes `size` uninitialised bytes. False, with zeroed `bytes`, if there is no memory.
bool mote_bytes_allocate(mote_bytes *bytes, size_t size, const mote_allocator *allocator);
void mote_bytes_release(mote_bytes *bytes, const mote_allocator *allocator);

// Reads a regular file of at most `limit` bytes. A folder, pipe or device is refused without
// waiting for it. Fails with MOTE_ERROR_IO, _LIMIT or _MEMORY and zeroed `bytes`.
mote_result mote_file_read(const char *path, size_t limit, mote_bytes *bytes,
                           const mote_allocator *allocator, mote_error *error);

// Makes or replaces a regular file atomically, or fails with MOTE_ERROR_IO and changes nothing.
// A replaced file keeps its permissions, and a symbolic link is written through.
mote_result mote_file_write(const char *path, const void *bytes, size_t size, mote_error *error);

// Whether anything has this path: a file, a folder or even a broken link.
bool mote_file_exists(const char *path);

// Calls `visit` with the name of each entry in a folder, in no order, until it returns false. A
// folder that cannot be read has no entries.
void mote_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user);

// Deletes a file. False if it could not.
bool mote_file_remove(const char *path);

#endif
