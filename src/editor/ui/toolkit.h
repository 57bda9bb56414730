// All that the editor uses of Dear ImGui, as C. Lengths are points from the window's top left
// corner; a point is `scale` pixels. A `name` tells an item from others under the same ids.
#ifndef EDITOR_UI_TOOLKIT_H
#define EDITOR_UI_TOOLKIT_H

#include "editor/ui/theme.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ui_point {
    float x, y;
} ui_point;

typedef struct ui_rect {
    float x, y, width, height;
} ui_rect;

// A letter is its capital, and other printing keys their ASCII code.
enum {
    UI_KEY_TAB = 256,
    UI_KEY_LEFT,
    UI_KEY_RIGHT,
    UI_KEY_UP,
    UI_KEY_DOWN,
    UI_KEY_PAGE_UP,
    UI_KEY_PAGE_DOWN,
    UI_KEY_HOME,
    UI_KEY_END,
    UI_KEY_DELETE,
    UI_KEY_BACKSPACE,
    UI_KEY_ENTER,
    UI_KEY_ESCAPE,
    UI_KEY_F1,
    UI_KEY_F2
};
enum { UI_CONTROL = 1, UI_SHIFT = 2, UI_ALT = 4 }; // the Command key is UI_CONTROL too
enum { UI_LEFT, UI_RIGHT, UI_MIDDLE, UI_BUTTONS };
enum { UI_MOST_CHARACTERS = 64 };

// What one frame is told.
typedef struct ui_input {
    ui_point size;
    float scale;
    float dt;
    ui_point mouse;
    bool buttons[UI_BUTTONS];
    float wheel;
    unsigned modifiers;
    int key;                                     // that was pressed, or 0
    unsigned characters[UI_MOST_CHARACTERS + 1]; // typed, ending with 0
} ui_input;

typedef struct ui_clipboard {
    const char *(*get)(void); // may return NULL
    void (*set)(const char *text);
} ui_clipboard;

typedef enum ui_font { UI_TEXT_FONT, UI_BOLD_FONT, UI_CODE_FONT, UI_TITLE_FONT, UI_FONTS } ui_font;
typedef enum ui_pointer { UI_ARROW, UI_BEAM, UI_SIDEWAYS, UI_UP_DOWN, UI_POINTERS } ui_pointer;

// ---- Frames. A GL context must be current. ----

void ui_open(ui_clipboard given);
void ui_close(void);
// Between frames. Each is a font file, or NULL for a plain built-in font.
void ui_load_fonts(const char *const paths[UI_FONTS], float scale);
void ui_begin_frame(const ui_input *input);
// Draws into the bound framebuffer, and returns the pointer to show.
ui_pointer ui_end_frame(void);

// ---- Containers. End a `bool` one only if it began. ----

void ui_begin_panel(const char *name, ui_rect rect, float padding, ui_color background);
void ui_end_panel(void);
// The mouse last went down in the current panel.
bool ui_panel_has_focus(void);
// A height of 0 takes what is left.
void ui_begin_scroll(const char *name, float height);
// Keeps the scroll bar's room even while there is none, so that nothing moves when it comes.
void ui_reserve_scroll_bar(void);
void ui_end_scroll(void);
void ui_scroll_here(void);

bool ui_begin_menu_bar(void);
void ui_end_menu_bar(void);
bool ui_begin_menu(const char *label, bool enabled);
void ui_end_menu(void);
// `keys` may be NULL.
bool ui_menu_item(const char *label, const char *keys, bool checked, bool enabled);

void ui_open_popup(const char *name);
// Just under `anchor`, or at the mouse if that is NULL.
bool ui_begin_popup(const char *name, const ui_rect *anchor);
// Call this in every frame. It blocks all else while it is `wanted`.
bool ui_begin_dialog(bool wanted, float width);
void ui_end_popup(void); // or dialog
// The current one, as a menu item does.
void ui_close_popup(void);
bool ui_is_popup_open(void);

void ui_begin_tooltip(void);
void ui_end_tooltip(void);

void ui_push_id(int id);
void ui_push_name(const char *name);
void ui_pop_id(void);
unsigned ui_id(const char *name);
// A number that is kept from frame to frame, and is `initial` at first. Do not keep the pointer.
int *ui_memory(const char *name, int initial);

// ---- Flow: each item goes under the last, unless it is placed. ----

ui_point ui_cursor(void);
void ui_place(ui_point at);
ui_point ui_room(void);
// Takes this much of the flow. A width of 0 takes all that there is.
ui_rect ui_take(float width, float height);
void ui_same_line(void);
void ui_separator(void);
void ui_paragraph(ui_color color, const char *text);

// ---- Input ----

typedef struct ui_touch {
    bool hovered;
    bool pressed, held, clicked; // by the left button: going down, down, and released over it
    bool double_clicked;
    bool right_clicked;
} ui_touch;

// An invisible button, outside the flow. Where two overlap, the first one counts. With
// `any_button`, all three buttons press and hold it.
ui_touch ui_area(const char *name, ui_rect rect, bool any_button);
bool ui_is_visible(ui_rect rect);
void ui_set_pointer(ui_pointer pointer);
// Some item is being dragged or typed in.
bool ui_is_busy(void);
bool ui_is_typing(void);
void ui_stop_typing(void);
void ui_focus_next(void);

// ---- Fields, outside the flow. Each returns whether it changed the value. ----

typedef struct ui_drag {
    float speed;                       // for each point that the mouse moves
    float min, max;                    // of dragging, not of typing
    const char *shown, *while_dragged; // printf formats
} ui_drag;

bool ui_drag_number(const char *name, ui_rect rect, double *value, const ui_drag *drag);
bool ui_line_edit(const char *name, ui_rect rect, char *text, size_t size, const char *hint);
// In the code font, over what is drawn already. `first_line` receives where line 1 starts, which
// moves as it scrolls.
bool ui_code_edit(const char *name, ui_rect rect, char *text, size_t size, ui_point *first_line);
// In the flow.
bool ui_color_picker(const char *name, float rgba[4], bool has_alpha, float width);

// ---- Drawing ----

void ui_push_font(ui_font font);
void ui_pop_font(void);
ui_point ui_text_size(const char *text);
void ui_push_clip(ui_rect rect);
void ui_pop_clip(void);

void ui_draw_text(ui_point at, ui_color color, const char *text);
void ui_draw_line(ui_point from, ui_point to, ui_color color, float thickness);
void ui_draw_path(const ui_point *points, int count, ui_color color, float thickness);
void ui_fill_rect(ui_rect rect, ui_color color, float rounding);
void ui_outline_rect(ui_rect rect, ui_color color, float rounding);
void ui_fill_ramp(ui_rect rect, ui_color left, ui_color right);
void ui_fill_circle(ui_point centre, float radius, ui_color color);
// Convex, and clockwise on the screen.
void ui_fill_polygon(const ui_point *points, int count, ui_color color);
// A GL texture. One that was rendered into is `bottom_up`.
void ui_draw_texture(ui_rect rect, unsigned texture, bool bottom_up, float rounding);

#ifdef __cplusplus
}
#endif

#endif
