#include "editor/panels/keys.h"

#include <math.h>
#include <string.h>

static struct {
    unsigned id;
    bool selected[MOTE_MAX_KEYS];
    editor_keys grabbed;
    editor_keys copied[2];
} state;

bool editor_is_key_selected(const editor_keys *keys, int index) {
    return state.id == keys->id && state.selected[index];
}

int editor_selected_key(const editor_keys *keys) {
    for (int i = 0; i < keys->count; i++) {
        if (editor_is_key_selected(keys, i)) {
            return i;
        }
    }
    return -1;
}

void editor_select_key(const editor_keys *keys, int index, bool adds) {
    if (!adds || state.id != keys->id) {
        memset(state.selected, 0, sizeof state.selected);
    }
    state.id = keys->id;
    if (index >= 0) {
        state.selected[index] = true;
    }
    state.grabbed = *keys;
}

void editor_grab_key(const editor_keys *keys, int index) {
    const bool adds = ui_current_input()->modifiers & (UI_SHIFT | UI_CONTROL);
    const bool was_selected = editor_is_key_selected(keys, index);
    editor_select_key(keys, index, adds || was_selected);
    state.selected[index] = !(adds && was_selected);
}

static float rounded(float number, float steps) {
    return roundf(number * steps) / steps + 0.0F;
}

// As much of the movement as keeps each selected key between its unselected neighbours.
static float room_to_move(float time) {
    const editor_key *from = state.grabbed.keys;
    const int count = state.grabbed.count;
    for (int i = 0; i < count; i++) {
        if (state.selected[i] && (i == 0 || !state.selected[i - 1])) {
            time = fmaxf(time, (i > 0 ? from[i - 1].time : 0) - from[i].time);
        }
        if (state.selected[i] && (i + 1 == count || !state.selected[i + 1])) {
            time = fminf(time, (i + 1 < count ? from[i + 1].time : 1) - from[i].time);
        }
    }
    return time;
}

void editor_drag_keys(editor_keys *keys, float time, float value) {
    const editor_key *from = state.grabbed.keys;
    if (state.grabbed.count != keys->count) {
        return;
    }
    time = room_to_move(time);
    for (int i = 0; i < keys->count; i++) {
        if (state.selected[i]) {
            const float least = i > 0 ? keys->keys[i - 1].time : 0;
            const bool is_free = i + 1 == keys->count || state.selected[i + 1];
            const float moved = time == 0 ? from[i].time : rounded(from[i].time + time, 1000);
            keys->keys[i].time = fminf(fmaxf(moved, least), is_free ? 1 : from[i + 1].time);
            keys->keys[i].value = value == 0 ? from[i].value : rounded(from[i].value + value, 1000);
        }
    }
}

bool editor_add_key(editor_keys *keys, editor_key key) {
    if (keys->count == MOTE_MAX_KEYS) {
        return false;
    }
    key.time = rounded(fminf(fmaxf(key.time, 0), 1), 100);
    key.value = rounded(key.value, 1000);
    int at = keys->count++;
    for (; at > 0 && keys->keys[at - 1].time > key.time; at--) {
        keys->keys[at] = keys->keys[at - 1];
    }
    keys->keys[at] = key;
    editor_select_key(keys, at, false);
    return true;
}

// One is always left.
bool editor_delete_keys(editor_keys *keys) {
    int kept = 0;
    for (int i = 0; i < keys->count; i++) {
        if (!editor_is_key_selected(keys, i) || (kept == 0 && i + 1 == keys->count)) {
            keys->keys[kept++] = keys->keys[i];
        }
    }
    const bool changed = kept < keys->count;
    keys->count = kept;
    editor_select_key(keys, -1, false);
    return changed;
}

bool editor_key_time_field(editor_keys *keys, ui_rect rect) {
    const int first = editor_selected_key(keys);
    float percent = keys->keys[first].time * 100;
    if (!ui_float("time", rect, &percent, &(ui_number_style){400, 0, 100, " %%", NULL, false})) {
        return false;
    }
    state.grabbed = *keys;
    editor_drag_keys(keys, percent / 100 - keys->keys[first].time, 0);
    return true;
}

static bool paste(editor_keys *keys, const editor_keys *copied) {
    const unsigned id = keys->id;
    *keys = *copied;
    keys->id = id;
    editor_select_key(keys, -1, false);
    return true;
}

static bool reverse(editor_keys *keys) {
    editor_keys reversed = *keys;
    for (int i = 0; i < keys->count; i++) {
        reversed.keys[i] = keys->keys[keys->count - 1 - i];
        reversed.keys[i].time = rounded(1 - reversed.keys[i].time, 100000);
    }
    return paste(keys, &reversed);
}

bool editor_offer_key_commands(editor_keys *keys, bool is_gradient) {
    editor_keys *copied = &state.copied[is_gradient];
    if (ui_menu_item("Copy", "Ctrl+C", false, true)) {
        *copied = *keys;
    }
    bool changed = ui_menu_item("Paste", "Ctrl+V", false, copied->count > 0) && paste(keys, copied);
    changed = (ui_menu_item("Reverse", NULL, false, true) && reverse(keys)) || changed;
    return (ui_menu_item("Delete selected", "Delete", false, editor_selected_key(keys) >= 0) &&
            editor_delete_keys(keys)) ||
           changed;
}

bool editor_take_key_commands(editor_keys *keys, bool is_gradient, bool is_hovered) {
    editor_keys *copied = &state.copied[is_gradient];
    if (ui_is_typing()) {
        return false;
    }
    if (is_hovered && ui_take_key('C', UI_CONTROL)) {
        *copied = *keys;
    }
    if (is_hovered && ui_take_key('A', UI_CONTROL)) {
        for (int i = 0; i < keys->count; i++) {
            editor_select_key(keys, i, true);
        }
    }
    if (is_hovered && ui_take_key('V', UI_CONTROL)) {
        return copied->count > 0 && paste(keys, copied);
    }
    return editor_selected_key(keys) >= 0 && ui_panel_has_focus() &&
           ui_take_key(UI_KEY_DELETE, 0) && editor_delete_keys(keys);
}
