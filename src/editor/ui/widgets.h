// Buttons, labels and number fields in the editor's own look. Each fills the rectangle that it is
// given, and stays out of the flow.
#ifndef EDITOR_UI_WIDGETS_H
#define EDITOR_UI_WIDGETS_H

#include "editor/ui/input.h"

#include <mote/base.h>

// ---- Rectangles. A cut takes that much, and a space, off one side of `from`. ----

ui_rect ui_cut_left(ui_rect *from, float width);
ui_rect ui_cut_right(ui_rect *from, float width);
ui_rect ui_cut_top(ui_rect *from, float height);
// One of `count` side by side.
ui_rect ui_column(ui_rect whole, int index, int count);
ui_rect ui_inset(ui_rect rect, float x, float y);
ui_rect ui_around(ui_point centre, float radius);
ui_point ui_centre(ui_rect rect);
bool ui_contains(ui_rect rect, ui_point point);

// ---- Text ----

typedef enum ui_align { UI_START, UI_CENTRE, UI_END } ui_align;

// One line, cut short with an ellipsis if need be.
void ui_label(ui_rect rect, ui_align align, ui_color color, const char *text);
void ui_heading(ui_rect rect, ui_color color, const char *text);

// Whether to show one for an item that is touched so.
bool ui_wants_tooltip(ui_touch touch);
// `text` may be NULL.
void ui_tooltip(ui_touch touch, const char *text);

// ---- Buttons. Each returns whether it was clicked. ----

typedef enum ui_icon {
    UI_PLAY,
    UI_PAUSE,
    UI_TO_START,
    UI_STEP_BACK,
    UI_STEP_ON,
    UI_PLUS,
    UI_CROSS,
    UI_TICK,
    UI_MORE,
    UI_OPENED,
    UI_CLOSED,
    UI_EYE,
    UI_EYE_SHUT,
    UI_SOLO
} ui_icon;

void ui_draw_icon(ui_point centre, ui_icon icon, ui_color color);

typedef enum ui_style { UI_PLAIN, UI_MAIN, UI_FLAT, UI_ON } ui_style;

float ui_button_width(const char *label);
bool ui_button(ui_rect rect, const char *label, ui_style style, const char *tip);
// The same, cut from the left of `bar`.
bool ui_bar_button(ui_rect *bar, const char *label, ui_style style, const char *tip);
void ui_bar_toggle(ui_rect *bar, const char *label, bool *on, const char *tip);
// `tip` is its name too.
bool ui_icon_button(ui_rect rect, ui_icon icon, ui_color color, const char *tip);
bool ui_checkbox(const char *name, ui_rect rect, bool *on);

// Returns whether its list is open: then give ui_menu_item()s and call ui_end_popup().
bool ui_begin_dropdown(const char *name, ui_rect rect, const char *shown);
// `names` ends with NULL. Returns whether the choice changed.
bool ui_dropdown(const char *name, ui_rect rect, const char *const *names, int *choice);

// ---- Numbers and colours. Each returns whether the value changed. ----

typedef struct ui_number_style {
    double span; // about how far the useful values spread, which sets the speed of a drag
    double min, max;
    const char *suffix; // may be NULL
    const char *word;   // shown in place of the number; may be NULL
    bool is_whole;      // typing too is then kept within the limits
} ui_number_style;

// Drag it, or click it and type.
bool ui_number(const char *name, ui_rect rect, double *value, const ui_number_style *style);
// These keep what is typed within the limits too.
bool ui_float(const char *name, ui_rect rect, float *value, const ui_number_style *style);
bool ui_int(const char *name, ui_rect rect, int *value, int min, int max, const char *suffix);

ui_color ui_color_of(mote_color color);
// Under something that may be see-through.
void ui_draw_checks(ui_rect rect);
// In the flow. It gives whole 255ths, which a file writes as #rrggbbaa.
bool ui_pick_color(mote_color *color, bool has_alpha, float width);
// A swatch that opens that in a popup.
bool ui_color_button(const char *name, ui_rect rect, mote_color *color, bool has_alpha);

#endif
