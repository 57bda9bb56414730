#include "cli/disk.h"

#include "base/error.h"
#include "base/file.h"
#include "base/file_system.h"
#include "base/hash.h"
#include "file/path.h"
#include "file/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FOLDER_DEPTH = 4 }; // which also ends a loop of links

uint64_t cli_file_stamp(const char *path) {
    const mote_file_info info = mote_system_stat(path);
    const uint64_t facts[] = {info.modified, info.size, info.number, info.permissions};
    return info.kind == MOTE_FILE_MISSING ? 0 : mote_hash_bytes(0, facts, sizeof facts);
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

typedef struct search {
    cli_files *list;
    const char *folder;
    int depth;
} search;

static bool visit_entry(void *user, const char *name) {
    const search *outer = user;
    const char *folder = outer->folder;
    bool ends_in_slash = mote_path_folder_length(folder) == strlen(folder);
    char path[MOTE_PATH_BYTES];
    int length = snprintf(path, sizeof path, "%s%s%s", folder, ends_in_slash ? "" : "/", name);
    if (name[0] == '.' || length >= MOTE_PATH_BYTES) {
        return true;
    }
    if (!cli_is_folder(path) && is_named_as_effect(name)) {
        cli_files_add(outer->list, path);
    } else if (outer->depth < MAX_FOLDER_DEPTH) {
        mote_folder_list(path, visit_entry, &(search){outer->list, path, outer->depth + 1});
    }
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const cli_file *)a)->path, ((const cli_file *)b)->path);
}

mote_result cli_files_find_effects(cli_files *list, const char *folder, mote_error *error) {
    cli_files_clear(list);
    mote_folder_list(folder[0] ? folder : ".", visit_entry, &(search){list, folder, 0});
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
    return mote_system_stat(path).kind == MOTE_FILE_FOLDER;
}

bool cli_same_file(const char *a, const char *b) {
    const mote_file_info first = mote_system_stat(a);
    const mote_file_info second = mote_system_stat(b);
    if (first.kind == MOTE_FILE_MISSING || second.kind == MOTE_FILE_MISSING) {
        return false;
    }
    // Some network drives number every file 0, so the rest must agree too.
    return first.volume == second.volume && first.number == second.number &&
           first.size == second.size && first.modified == second.modified;
}
