#include "file/letter_case.h"

#include "base/file.h"
#include "file/path.h"
#include "file/text.h"

#include <stdio.h>
#include <string.h>

typedef struct folder_search {
    char *name; // respelt by each match
    int matches;
    int entries;
} folder_search;

static bool compare_entry(void *user, const char *entry) {
    folder_search *search = user;
    if (mote_same_name(entry, search->name)) {
        memcpy(search->name, entry, strlen(entry));
        search->matches++;
    }
    return ++search->entries < MOTE_MAX_FOLDER_ENTRIES;
}

// Respells the last component of `path`, which starts at `start`. Returns how many entries match.
static int match_component(char *path, size_t start, int *entries) {
    if (path[start] == '\0' || mote_file_exists(path)) {
        return 1;
    }
    char folder[MOTE_PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)start, path);
    folder_search search = {path + start, 0, *entries};
    if (search.entries < MOTE_MAX_FOLDER_ENTRIES) {
        mote_folder_list(folder, compare_entry, &search);
    }
    *entries = search.entries;
    return search.matches;
}

mote_case_match mote_match_letter_case(char *path, size_t start, int *entries) {
    for (;;) {
        size_t end = start + strcspn(path + start, "/");
        char separator = path[end];
        path[end] = '\0';
        int matches = match_component(path, start, entries);
        path[end] = separator;
        if (matches != 1) {
            return matches == 0 ? MOTE_CASE_NO_MATCH : MOTE_CASE_AMBIGUOUS;
        }
        if (separator == '\0') {
            return MOTE_CASE_ONE_MATCH;
        }
        start = end + 1;
    }
}
