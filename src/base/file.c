#include "base/file.h"

#include "base/error.h"
#include "base/file_system.h"
#include "base/memory.h"

#include <errno.h>
#include <string.h>

enum { TEMPORARY_NAMES = 1000 };

bool mote_bytes_allocate(mote_bytes *bytes, size_t size, const mote_allocator *allocator) {
    *bytes = (mote_bytes){0};
    uint8_t *data = size < SIZE_MAX ? mote_allocate(allocator, size + 1) : NULL;
    if (!data) {
        return false;
    }
    data[size] = 0;
    *bytes = (mote_bytes){data, size};
    return true;
}

void mote_bytes_release(mote_bytes *bytes, const mote_allocator *allocator) {
    mote_release(allocator, bytes->data, bytes->size + 1);
    *bytes = (mote_bytes){0};
}

// Unlike strerror(), this is the same in every locale and safe on every thread.
static const char *describe(int cause) {
    switch (cause) {
    case ENOENT:
    case ENOTDIR:
        return "no such file or folder";
    case EACCES:
    case EPERM:
        return "permission denied";
    case EROFS:
        return "the disk is read-only";
    case ENOSPC:
        return "the disk is full";
    case EFBIG:
        return "the file would be too large";
    case ENAMETOOLONG:
        return "the name is too long";
    case ELOOP:
        return "its symbolic links form a loop";
    case EMFILE:
    case ENFILE:
        return "too many files are open";
    case EINVAL:
        return "the name is not valid";
    default:
        return "the system reported an error";
    }
}

static const char *describe_kind(mote_file_kind kind) {
    return kind == MOTE_FILE_FOLDER ? "it is a folder" : "it is a pipe or device, not a file";
}

static mote_result fail_to(const char *verb, const char *path, const char *cause,
                           mote_error *error) {
    // A very long path must not push the cause out of the message.
    return mote_fail(error, MOTE_ERROR_IO, "%.400s: cannot %s: %s", path, verb, cause);
}

mote_result mote_file_read(const char *path, size_t limit, mote_bytes *bytes,
                           const mote_allocator *allocator, mote_error *error) {
    *bytes = (mote_bytes){0};
    mote_file_info info = mote_system_stat(path);
    if (info.kind != MOTE_FILE_REGULAR) {
        bool missing = info.kind == MOTE_FILE_MISSING;
        return fail_to("read", path, missing ? describe(errno) : describe_kind(info.kind), error);
    }
    if (info.size > limit) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "%.400s: the file is %llu bytes; the limit is %llu", path,
                         (unsigned long long)info.size, (unsigned long long)limit);
    }
    FILE *file = mote_system_open(path);
    if (!file) {
        return fail_to("read", path, describe(errno), error);
    }
    mote_result result = MOTE_OK;
    if (!mote_bytes_allocate(bytes, (size_t)info.size, allocator)) {
        result = mote_fail(error, MOTE_ERROR_MEMORY, "%.400s: out of memory", path);
    } else if (fread(bytes->data, 1, bytes->size, file) != bytes->size || fgetc(file) != EOF) {
        const char *cause = ferror(file) ? describe(errno) : "it changed while it was being read";
        result = fail_to("read", path, cause, error);
        mote_bytes_release(bytes, allocator);
    }
    (void)fclose(file);
    return result;
}

static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] != '/') {
#ifdef _WIN32
        if (path[length - 1] == '\\' || path[length - 1] == ':') {
            break;
        }
#endif
        length--;
    }
    return length;
}

// In the target's folder, because a rename is atomic only within a file system.
static FILE *create_beside(const char *target, char *temporary, size_t capacity) {
    for (int number = 0; number < TEMPORARY_NAMES; number++) {
        (void)snprintf(temporary, capacity, "%.*s.mote-%d.tmp", (int)folder_length(target), target,
                       number);
        FILE *file = mote_system_create(temporary, target);
        if (file || errno != EEXIST) {
            return file;
        }
    }
    return NULL;
}

static bool write_and_close(FILE *file, const void *bytes, size_t size) {
    if ((size == 0 || fwrite(bytes, 1, size, file) == size) && fflush(file) == 0 &&
        mote_system_sync(file)) {
        return fclose(file) == 0;
    }
    int cause = errno;
    (void)fclose(file);
    errno = cause;
    return false;
}

mote_result mote_file_write(const char *path, const void *bytes, size_t size, mote_error *error) {
    mote_file_kind kind = mote_system_stat(path).kind;
    if (kind == MOTE_FILE_FOLDER || kind == MOTE_FILE_SPECIAL) {
        return fail_to("write", path, describe_kind(kind), error);
    }
    char target[MOTE_SYSTEM_PATH_BYTES];
    char temporary[MOTE_SYSTEM_PATH_BYTES + 32];
    FILE *file = mote_system_resolve(path, target)
                     ? create_beside(target, temporary, sizeof temporary)
                     : NULL;
    if (!file) {
        return fail_to("write", path, describe(errno), error);
    }
    if (write_and_close(file, bytes, size) && mote_system_replace(temporary, target)) {
        return MOTE_OK;
    }
    const char *cause = describe(errno);
    mote_file_remove(temporary);
    return fail_to("write", path, cause, error);
}
