// Selecting and moving the keys of a curve or the stops of a gradient. One of them has a selection
// at a time.
#ifndef EDITOR_PANELS_KEYS_H
#define EDITOR_PANELS_KEYS_H

#include "editor/ui/widgets.h"

#include <mote/value.h>

typedef struct editor_key {
    float time;
    float value;      // of a curve
    mote_color color; // of a gradient
} editor_key;

// In order of time.
typedef struct editor_keys {
    editor_key keys[MOTE_MAX_KEYS];
    int count;
    bool is_smooth; // of a curve
    int easing;     // of mote_easings, that these keys stand for until one is moved; or 0
    unsigned id;    // of the item that edits them
} editor_keys;

bool editor_is_key_selected(const editor_keys *keys, int index);
// The first, or -1.
int editor_selected_key(const editor_keys *keys);
// -1 selects none. Unless it `adds`, the rest are unselected.
void editor_select_key(const editor_keys *keys, int index, bool adds);

// The mouse has gone down on a key: Shift or Ctrl adds it or takes it out. A drag starts from here.
void editor_grab_key(const editor_keys *keys, int index);
// Moves the selected keys this far from where they were grabbed, but none past an unselected one.
void editor_drag_keys(editor_keys *keys, float time, float value);

// Each returns whether it changed them. The new key is selected.
bool editor_add_key(editor_keys *keys, editor_key key);
bool editor_delete_keys(editor_keys *keys);
// The time of the first selected key, as a field.
bool editor_key_time_field(editor_keys *keys, ui_rect rect);

// Copying, pasting and reversing, and the Delete key, as menu items or as keys. Curves and
// gradients each have a clipboard of their own.
bool editor_offer_key_commands(editor_keys *keys, bool is_gradient);
bool editor_take_key_commands(editor_keys *keys, bool is_gradient, bool is_hovered);

#endif
