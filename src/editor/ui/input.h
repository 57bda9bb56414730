// The mouse and keyboard. Events wait in a queue and reach the frames one click or key at a time,
// so that none is lost or reordered however slow a frame is. There is one queue in a program.
#ifndef EDITOR_UI_INPUT_H
#define EDITOR_UI_INPUT_H

#include "editor/ui/toolkit.h"

// ---- From the window ----

// In pixels.
void ui_post_move(float x, float y);
void ui_post_button(int button, bool down);
// In notches, positive away from the user.
void ui_post_wheel(float notches);
// The UI_CONTROL, UI_SHIFT and UI_ALT that are held from now on.
void ui_post_modifiers(unsigned modifiers);
// A press or a repeat. A key that types something is only wanted with UI_CONTROL.
void ui_post_key(int key);
void ui_post_character(unsigned code_point);

bool ui_has_events(void);

// ---- For the frames ----

// Takes the next events. The size is in pixels.
const ui_input *ui_next_input(int width, int height, float scale);
const ui_input *ui_current_input(void);

ui_point ui_mouse(void);
// Since the last frame, and since a button last went down.
ui_point ui_mouse_step(void);
ui_point ui_mouse_travel(void);
// It has gone far enough since then to count as a drag.
bool ui_is_dragging(void);
bool ui_was_pressed(void);
// Seconds until the mouse has rested long enough for a tooltip; 0 or less once it has.
double ui_time_to_rest(void);

// Each is true once in a frame, for the first that asks.
bool ui_take_key(int key, unsigned modifiers);
// Not while text is being typed.
bool ui_take_character(unsigned character);

#endif
