#include "cli/disk.h"

#include "base/error.h"
#include "base/hash.h"
#include "file/path.h"
#include "file/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_FOLDER_DEPTH = 4 }; // which also ends a loop of links

uint64_t cli_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
#if defined(__APPLE__)
    long nanoseconds = status.st_mtimespec.tv_nsec;
#elif defined(_WIN32)
    long nanoseconds = 0;
#else
    long nanoseconds = status.st_mtim.tv_nsec;
#endif
    const uint64_t facts[] = {(uint64_t)status.st_mtime, (uint64_t)nanoseconds,
                              (uint64_t)status.st_size, (uint64_t)status.st_ino,
                              (uint64_t)status.st_mode};
    return mote_hash_bytes(0, facts, sizeof facts);
}

void cli_files_add(void *user, const char *path) {
    cli_files *list = user;
    const char *copy = mote_arena_copy_text(&list->paths, NULL, path);
    cli_file *file = copy ? mote_array_push(&list->files, NULL, sizeof *file) : NULL;
    if (file) {
        *file = (cli_file){copy, cli_file_stamp(path)};
    }
}

void cli_files_clear(cli_files *list) {
    mote_array_release(&list->files, NULL);
    mote_arena_release(&list->paths, NULL);
    list->latest = 0;
}

const char *cli_files_path(const cli_files *list, size_t index) {
    return ((const cli_file *)list->files.items)[index].path;
}

bool cli_files_changed(cli_files *list) {
    const cli_file *files = list->files.items;
    bool changed = false;
    uint64_t sum = 0;
    for (size_t i = 0; i < list->files.count; i++) {
        uint64_t stamp = cli_file_stamp(files[i].path);
        changed = changed || stamp != files[i].stamp;
        sum += stamp;
    }
    bool settled = sum == list->latest;
    list->latest = sum;
    return changed && settled;
}

bool cli_ends_with(const char *name, const char *ending) {
    size_t length = strlen(name);
    return length >= strlen(ending) && mote_same_name(name + length - strlen(ending), ending);
}

static bool is_named_as_effect(const char *name) {
    static const char *const endings[] = {".json",  ".plist",    ".pex", ".p",
                                          ".party", ".particle", ".pfx"};
    for (int i = 0; i < MOTE_COUNT_OF(endings); i++) {
        if (cli_ends_with(name, endings[i])) {
            return true;
        }
    }
    return false;
}

static void add_effects(cli_files *list, const char *folder, int depth) {
    DIR *entries = opendir(folder[0] ? folder : ".");
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        char path[MOTE_PATH_BYTES];
        int length = snprintf(path, sizeof path, "%s%s%s", folder,
                              !folder[0] || cli_ends_with(folder, "/") ? "" : "/", entry->d_name);
        if (entry->d_name[0] == '.' || length >= MOTE_PATH_BYTES) {
            continue;
        }
        if (!cli_is_folder(path) && is_named_as_effect(entry->d_name)) {
            cli_files_add(list, path);
        } else if (depth < MAX_FOLDER_DEPTH) {
            add_effects(list, path, depth + 1);
        }
    }
    closedir(entries);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const cli_file *)a)->path, ((const cli_file *)b)->path);
}

mote_result cli_files_find_effects(cli_files *list, const char *folder, mote_error *error) {
    cli_files_clear(list);
    add_effects(list, folder, 0);
    if (list->files.count == 0) {
        return mote_fail(error, MOTE_ERROR_IO, "%s: it holds no effect files", folder);
    }
    qsort(list->files.items, list->files.count, sizeof(cli_file), compare_paths);
    return MOTE_OK;
}

const char *cli_files_neighbour(const cli_files *list, const char *path, bool next) {
    size_t count = list->files.count;
    for (size_t i = 0; i < count; i++) {
        const char *candidate = cli_files_path(list, next ? i : count - 1 - i);
        int order = strcmp(candidate, path);
        if (next ? order > 0 : order < 0) {
            return candidate;
        }
    }
    return cli_files_path(list, next ? 0 : count - 1);
}

bool cli_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool cli_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0) {
        return false;
    }
    // Windows numbers no files.
    return first.st_ino != 0 ? first.st_dev == second.st_dev && first.st_ino == second.st_ino
                             : strcmp(a, b) == 0;
}
