#include "base/file.h"
#include "base/file_system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

typedef struct wide_path {
    wchar_t chars[MOTE_PATH_BYTES];
} wide_path;

static bool widen(const char *path, wide_path *wide) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->chars, MOTE_PATH_BYTES) >
        0) {
        return true;
    }
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EINVAL;
    return false;
}

mote_file_info mote_system_stat(const char *path) {
    wide_path wide;
    struct _stat64 status;
    if (!widen(path, &wide) || _wstat64(wide.chars, &status) != 0) {
        return (mote_file_info){MOTE_FILE_MISSING, 0};
    }
    int type = status.st_mode & _S_IFMT;
    if (type == _S_IFREG) {
        return (mote_file_info){MOTE_FILE_REGULAR, (uint64_t)status.st_size};
    }
    return (mote_file_info){type == _S_IFDIR ? MOTE_FILE_FOLDER : MOTE_FILE_SPECIAL, 0};
}

static FILE *open_stream(const char *path, int flags, const char *mode) {
    wide_path wide;
    if (!widen(path, &wide)) {
        return NULL;
    }
    int descriptor = _wopen(wide.chars, flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) {
        return NULL;
    }
    // Names such as CON and NUL are devices in every folder.
    bool on_disk = GetFileType((HANDLE)_get_osfhandle(descriptor)) == FILE_TYPE_DISK;
    FILE *file = on_disk ? _fdopen(descriptor, mode) : NULL;
    if (!file) {
        _close(descriptor);
        errno = EINVAL;
    }
    return file;
}

FILE *mote_system_open(const char *path) {
    return open_stream(path, _O_RDONLY, "rb");
}

bool mote_system_resolve(const char *path, char target[MOTE_PATH_BYTES]) {
    errno = ENAMETOOLONG;
    return snprintf(target, MOTE_PATH_BYTES, "%s", path) < MOTE_PATH_BYTES;
}

FILE *mote_system_create(const char *path, const char *target) {
    (void)target; // the folder's permissions are inherited, and a read-only file is not replaced
    return open_stream(path, _O_WRONLY | _O_CREAT | _O_EXCL, "wb");
}

bool mote_system_sync(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

bool mote_system_replace(const char *from, const char *to) {
    wide_path wide_from;
    wide_path wide_to;
    if (!widen(from, &wide_from) || !widen(to, &wide_to)) {
        return false;
    }
    errno = EACCES;
    return MoveFileExW(wide_from.chars, wide_to.chars, MOVEFILE_REPLACE_EXISTING) != 0;
}

bool mote_file_exists(const char *path) {
    wide_path wide;
    return widen(path, &wide) && GetFileAttributesW(wide.chars) != INVALID_FILE_ATTRIBUTES;
}

void mote_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    char text[MOTE_PATH_BYTES];
    wide_path pattern;
    if (snprintf(text, sizeof text, "%s/*", path) >= MOTE_PATH_BYTES || !widen(text, &pattern)) {
        return;
    }
    WIN32_FIND_DATAW entry;
    HANDLE folder = FindFirstFileW(pattern.chars, &entry);
    if (folder == INVALID_HANDLE_VALUE) {
        return;
    }
    bool more = true;
    while (more && WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, text, MOTE_PATH_BYTES, NULL,
                                       NULL) > 0) {
        more = visit(user, text) && FindNextFileW(folder, &entry);
    }
    FindClose(folder);
}

bool mote_file_remove(const char *path) {
    wide_path wide;
    return widen(path, &wide) && DeleteFileW(wide.chars) != 0;
}
