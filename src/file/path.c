#include "file/path.h"

#include <string.h>

size_t mote_path_folder_length(const char *path) {
    size_t length = path ? strlen(path) : 0;
    while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\') {
        length--;
    }
    return length;
}

const char *mote_path_file_name(const char *path) {
    return path + mote_path_folder_length(path);
}

bool mote_path_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || path[strcspn(path, ":/\\")] == ':';
}

// The control characters that JSON makes of a backslash and each of these letters.
static const char escaped[] = "\b\f\n\r\t";
static const char letters[] = "bfnrt";

char mote_path_escaped_letter(const char *name) {
    return letters[strchr(escaped, name[strcspn(name, escaped)]) - escaped];
}

bool mote_path_clean(const char *name, char clean[MOTE_PATH_BYTES]) {
    size_t length = 0;
    for (; *name && length + 2 < MOTE_PATH_BYTES; name++) {
        const char *escape = strchr(escaped, *name);
        clean[length++] = (char)(escape || *name == '\\' ? '/' : *name);
        if (escape) {
            clean[length++] = letters[escape - escaped];
        }
    }
    clean[length] = '\0';
    return *name == '\0';
}

void mote_path_simplify(char *path) {
    char *end = path;
    size_t folders = 0; // just before `end`, which ".." can take out
    for (const char *at = path; *at;) {
        size_t length = strcspn(at, "/\\");
        bool more = at[length] != '\0';
        bool up = length == 2 && at[0] == '.' && at[1] == '.';
        if (up && folders > 0) {
            for (end--; end > path && end[-1] != '/';) {
                end--;
            }
            folders--;
        } else if (length != 1 || at[0] != '.') {
            folders = up || length == 0 || at[length - 1] == ':' ? 0 : folders + 1;
            memmove(end, at, length);
            end += length;
            if (more) {
                *end++ = '/';
            }
        }
        at += length + more;
    }
    *end = '\0';
}
