#include "editor/session/preferences.h"

#include "base/file.h"
#include "editor/document/edits.h"
#include "editor/document/memory.h"

#include <jansson.h>

enum { MOST_BYTES = 1 << 20 };

void editor_read_preferences(editor_preferences *preferences, const char *state_folder) {
    mote_bytes bytes = {0};
    json_t *root = NULL;
    if (state_folder[0] && mote_file_read(editor_join(state_folder, "editor.json").chars,
                                          MOST_BYTES, &bytes, NULL, NULL) == MOTE_OK) {
        root = json_loadb((const char *)bytes.data, bytes.size, 0, NULL);
    }
    const float zoom = (float)json_number_value(json_object_get(root, "zoom"));
    preferences->zoom = zoom >= EDITOR_LEAST_ZOOM && zoom <= EDITOR_MOST_ZOOM ? zoom : 1;
    preferences->recent_count = 0;
    const json_t *recent = json_object_get(root, "recent");
    for (size_t i = json_array_size(recent); i-- > 0;) {
        const char *path = json_string_value(json_array_get(recent, i));
        if (path && mote_file_exists(path)) {
            editor_add_recent(preferences, path);
        }
    }
    json_decref(root);
    mote_bytes_release(&bytes, NULL);
}

void editor_write_preferences(const editor_preferences *preferences, const char *state_folder) {
    json_t *recent = json_array();
    for (int i = 0; i < preferences->recent_count; i++) {
        json_array_append_new(recent, json_string(preferences->recent[i].chars));
    }
    json_t *root = json_pack("{sf so}", "zoom", (double)preferences->zoom, "recent", recent);
    char *text = root ? json_dumps(root, JSON_INDENT(2)) : NULL;
    if (text && state_folder[0] && editor_make_folder(state_folder)) {
        mote_file_write(editor_join(state_folder, "editor.json").chars, text, strlen(text), NULL);
    }
    free(text);
    json_decref(root);
}

void editor_add_recent(editor_preferences *preferences, const char *path) {
    int at = 0;
    while (at < preferences->recent_count && strcmp(preferences->recent[at].chars, path) != 0) {
        at++;
    }
    at -= at == EDITOR_MOST_RECENT;
    preferences->recent_count += at == preferences->recent_count;
    preferences->recent[at] = editor_path_of(path);
    editor_move_within(preferences->recent, sizeof(editor_path), at, 0);
}
