#include "base/file.h"
#include "base/file_system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

typedef struct wide_path {
    wchar_t chars[MOTE_SYSTEM_PATH_BYTES];
} wide_path;

static bool widen(const char *path, wide_path *wide) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->chars,
                            MOTE_SYSTEM_PATH_BYTES) > 0) {
        return true;
    }
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EINVAL;
    return false;
}

static uint64_t join(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static mote_file_info describe(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) {
        return (mote_file_info){.kind = MOTE_FILE_SPECIAL};
    }
    bool folder = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (mote_file_info){
        .kind = folder ? MOTE_FILE_FOLDER : MOTE_FILE_REGULAR,
        .size = folder ? 0 : join(facts.nFileSizeHigh, facts.nFileSizeLow),
        .volume = facts.dwVolumeSerialNumber,
        .number = join(facts.nFileIndexHigh, facts.nFileIndexLow),
        .modified = join(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime),
        .permissions = facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY};
}

// Not _wstat, which numbers no files, counts whole seconds and refuses a slash after a folder.
mote_file_info mote_system_stat(const char *path) {
    wide_path wide;
    if (!widen(path, &wide)) {
        return (mote_file_info){.kind = MOTE_FILE_MISSING};
    }
    HANDLE file = CreateFileW(wide.chars, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
        return (mote_file_info){.kind = MOTE_FILE_MISSING};
    }
    mote_file_info info = describe(file);
    CloseHandle(file);
    return info;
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

bool mote_system_resolve(const char *path, char target[MOTE_SYSTEM_PATH_BYTES]) {
    errno = ENAMETOOLONG;
    return snprintf(target, MOTE_SYSTEM_PATH_BYTES, "%s", path) < MOTE_SYSTEM_PATH_BYTES;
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
    char text[MOTE_SYSTEM_PATH_BYTES];
    wide_path pattern;
    if (snprintf(text, sizeof text, "%s/*", path) >= MOTE_SYSTEM_PATH_BYTES ||
        !widen(text, &pattern)) {
        return;
    }
    WIN32_FIND_DATAW entry;
    HANDLE folder = FindFirstFileW(pattern.chars, &entry);
    if (folder == INVALID_HANDLE_VALUE) {
        return;
    }
    bool more = true;
    while (more && WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, text,
                                       MOTE_SYSTEM_PATH_BYTES, NULL, NULL) > 0) {
        more = visit(user, text) && FindNextFileW(folder, &entry);
    }
    FindClose(folder);
}

bool mote_file_remove(const char *path) {
    wide_path wide;
    return widen(path, &wide) && DeleteFileW(wide.chars) != 0;
}
