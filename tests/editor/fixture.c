#include "editor/fixture.h"

#include <stdio.h>
#include <stdlib.h>

editor_document document;
mote_error failure;

void leave_fixture(void) {
    editor_close(&document);
    scratch_leave();
}

void put_json(const char *path, const char *text) {
    char *copy = strdup(text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\'')) {
        *at = '"';
    }
    put_text(path, copy);
    free(copy);
}

void open_json(const char *text) {
    put_json("e.mote.json", text);
    cr_assert(editor_open(&document, "e.mote.json", NULL, &failure) == MOTE_OK, "%s",
              failure.message);
}

editor_setting setting_of(int layer, const char *path) {
    editor_place place = editor_layer_place(layer);
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(path, '.')) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)(dot - path), path);
        place = editor_group(&place, name);
        path = dot + 1;
    }
    return (editor_setting){place, editor_field(editor_place_record(&place), path),
                            editor_find(NOW, &place)};
}

void set_lifetime(int layer, float seconds) {
    const editor_setting setting = setting_of(layer, "lifetime");
    editor_set(HISTORY, &setting.place, setting.field, &(mote_range){seconds, seconds});
    editor_end_step(HISTORY);
}

editor_saved save(void) {
    return editor_save(&document, document.path.chars, false, &failure);
}

editor_outside look_outside(void) {
    const editor_outside first = editor_look_outside(&document, &failure);
    cr_assert(first == EDITOR_UNCHANGED);
    return editor_look_outside(&document, &failure);
}
