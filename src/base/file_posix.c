#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "base/file.h"
#include "base/file_system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

mote_file_info mote_system_stat(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (mote_file_info){.kind = MOTE_FILE_MISSING};
    }
#ifdef __APPLE__
    struct timespec time = status.st_mtimespec;
#else
    struct timespec time = status.st_mtim;
#endif
    mote_file_info info = {.kind = S_ISDIR(status.st_mode) ? MOTE_FILE_FOLDER : MOTE_FILE_SPECIAL,
                           .volume = (uint64_t)status.st_dev,
                           .number = (uint64_t)status.st_ino,
                           .modified = (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec,
                           .permissions = (uint32_t)status.st_mode};
    if (S_ISREG(status.st_mode)) {
        info.kind = MOTE_FILE_REGULAR;
        info.size = (uint64_t)status.st_size;
    }
    return info;
}

static FILE *stream_of(int descriptor, const char *mode) {
    if (descriptor < 0) {
        return NULL;
    }
    FILE *file = fdopen(descriptor, mode);
    if (!file) {
        close(descriptor);
    }
    return file;
}

FILE *mote_system_open(const char *path) {
    return stream_of(open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC), "rb");
}

bool mote_system_resolve(const char *path, char target[MOTE_SYSTEM_PATH_BYTES]) {
    char *real = realpath(path, NULL);
    bool fits =
        snprintf(target, MOTE_SYSTEM_PATH_BYTES, "%s", real ? real : path) < MOTE_SYSTEM_PATH_BYTES;
    free(real);
    errno = ENAMETOOLONG;
    return fits;
}

FILE *mote_system_create(const char *path, const char *target) {
    struct stat status;
    bool replacing = stat(target, &status) == 0;
    if (replacing && access(target, W_OK) != 0) {
        return NULL;
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && replacing) {
        (void)fchmod(descriptor, status.st_mode & 0777); // not every file system has permissions
    }
    return stream_of(descriptor, "wb");
}

bool mote_system_sync(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool mote_system_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool mote_file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

void mote_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    const struct dirent *entry = readdir(folder);
    while (entry && visit(user, entry->d_name)) {
        entry = readdir(folder);
    }
    closedir(folder);
}

bool mote_file_remove(const char *path) {
    return unlink(path) == 0;
}
