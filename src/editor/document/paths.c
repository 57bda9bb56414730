#define _DEFAULT_SOURCE
#include "editor/document/paths.h"

#include "base/file.h"
#include "cli/disk.h"
#include "editor/document/memory.h"

#include <fcntl.h>
#include <sys/stat.h>

// ---- What differs between systems ----

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#include <share.h>
#include <windows.h>

typedef struct wide_path {
    wchar_t chars[MOTE_PATH_BYTES];
} wide_path;

static wide_path widen(const char *path) {
    wide_path wide = {{0}};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.chars, MOTE_PATH_BYTES - 1);
    return wide;
}

static editor_path narrow(const wchar_t *wide) {
    editor_path path = {""};
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, path.chars, MOTE_PATH_BYTES - 1, NULL, NULL);
    mote_path_simplify(path.chars);
    return path;
}

static editor_path real_folder(const char *folder) {
    wide_path full = {{0}};
    const wide_path given = widen(folder);
    return _wfullpath(full.chars, given.chars, MOTE_PATH_BYTES) ? narrow(full.chars)
                                                                : editor_join(folder, "");
}

static void make_one_folder(const char *path) {
    const wide_path wide = widen(path);
    (void)_wmkdir(wide.chars);
}

static void remove_empty_folder(const char *path) {
    const wide_path wide = widen(path);
    (void)_wrmdir(wide.chars);
}

editor_path editor_state_folder(void) {
    const wchar_t *local = _wgetenv(L"LOCALAPPDATA");
    const editor_path folder = narrow(local ? local : L"");
    return local ? editor_join(folder.chars, "mote") : folder;
}

int editor_lock(const char *path) {
    const wide_path wide = widen(path);
    return _wsopen(wide.chars, _O_CREAT | _O_RDWR | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
}

void editor_unlock(int lock) {
    _close(lock);
}
#else
#include <sys/file.h>
#include <unistd.h>

static editor_path real_folder(const char *folder) {
    char *real = realpath(folder, NULL);
    const editor_path path = editor_join(real ? real : folder, "");
    free(real);
    return path;
}

static void make_one_folder(const char *path) {
    (void)mkdir(path, 0700);
}

static void remove_empty_folder(const char *path) {
    (void)rmdir(path);
}

editor_path editor_state_folder(void) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && state[0] == '/') {
        return editor_join(state, "mote");
    }
    return home && home[0] ? editor_join(home, ".local/state/mote") : (editor_path){""};
}

int editor_lock(const char *path) {
    const int lock = open(path, O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return -1;
    }
    return lock;
}

void editor_unlock(int lock) {
    close(lock);
}
#endif

// ---- The rest ----

editor_path editor_path_of(const char *text) {
    editor_path path;
    EDITOR_PRINT(path.chars, "%s", text);
    return path;
}

editor_path editor_join(const char *folder, const char *name) {
    editor_path path;
    const bool has_slash = mote_path_folder_length(folder) == strlen(folder);
    EDITOR_PRINT(path.chars, "%s%s%s", folder, has_slash ? "" : "/", name);
    return path;
}

editor_path editor_folder_of(const char *path) {
    editor_path folder;
    EDITOR_PRINT(folder.chars, "%.*s", (int)mote_path_folder_length(path), path);
    return folder;
}

editor_path editor_absolute(const char *path) {
    const editor_path folder = editor_folder_of(path);
    const editor_path real = real_folder(folder.chars[0] ? folder.chars : ".");
    return editor_join(real.chars, mote_path_file_name(path));
}

editor_path editor_relative(const char *from, const char *path) {
    editor_path name = {""};
    const size_t folder = mote_path_folder_length(from);
    if (strncmp(from, path, folder) == 0) { // as the file spelt it, links and all
        EDITOR_PRINT(name.chars, "%s", path + folder);
        return name;
    }
    const editor_path start = editor_absolute(from);
    const editor_path end = editor_absolute(path);
    size_t shared = 0;
    for (size_t i = 0; start.chars[i] && start.chars[i] == end.chars[i]; i++) {
        shared = start.chars[i] == '/' ? i + 1 : shared;
    }
    if (shared == 0) {
        return name;
    }
    size_t length = 0;
    for (const char *at = start.chars + shared; *at && length + 4 < sizeof name.chars; at++) {
        length += *at == '/' ? strlen(editor_print(name.chars + length, 4, "../")) : 0;
    }
    editor_print(name.chars + length, sizeof name.chars - length, "%s", end.chars + shared);
    return name;
}

editor_path editor_stem(const char *path) {
    editor_path stem;
    EDITOR_PRINT(stem.chars, "%s", mote_path_file_name(path));
    char *dot = strrchr(stem.chars, '.');
    if (dot && dot > stem.chars) {
        *dot = '\0';
        dot = strrchr(stem.chars, '.');
    }
    if (dot && dot > stem.chars && strcmp(dot, ".mote") == 0) {
        *dot = '\0';
    }
    return stem;
}

bool editor_make_folder(const char *path) {
    editor_path part = editor_join(path, "");
    for (char *at = part.chars; *at; at++) {
        if (*at == '/' && at > part.chars) {
            *at = '\0';
            make_one_folder(part.chars);
            *at = '/';
        }
    }
    return cli_is_folder(path);
}

static bool remove_entry(void *folder, const char *name) {
    const editor_path path = editor_join(folder, name);
    if (!cli_is_folder(path.chars)) {
        mote_file_remove(path.chars);
    }
    return true;
}

void editor_remove_folder(const char *path) {
    editor_path folder = editor_join(path, "");
    mote_folder_list(path, remove_entry, folder.chars);
    remove_empty_folder(path);
}
