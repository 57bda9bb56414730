#include "editor/ui/widgets.h"

#include "editor/document/memory.h"

#include <float.h>
#include <math.h>

// ---- Rectangles ----

ui_rect ui_cut_left(ui_rect *from, float width) {
    const ui_rect cut = {from->x, from->y, width, from->height};
    from->x += width + UI_SPACING;
    from->width -= width + UI_SPACING;
    return cut;
}

ui_rect ui_cut_right(ui_rect *from, float width) {
    const ui_rect cut = {from->x + from->width - width, from->y, width, from->height};
    from->width -= width + UI_SPACING;
    return cut;
}

ui_rect ui_cut_top(ui_rect *from, float height) {
    const ui_rect cut = {from->x, from->y, from->width, height};
    from->y += height + UI_SPACING;
    from->height -= height + UI_SPACING;
    return cut;
}

ui_rect ui_column(ui_rect whole, int index, int count) {
    const float pitch = (whole.width + UI_SPACING) / (float)count;
    const float left = roundf(pitch * (float)index);
    return (ui_rect){whole.x + left, whole.y,
                     roundf(pitch * (float)(index + 1)) - left - UI_SPACING, whole.height};
}

ui_rect ui_inset(ui_rect rect, float x, float y) {
    return (ui_rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

ui_rect ui_around(ui_point centre, float radius) {
    return (ui_rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

ui_point ui_centre(ui_rect rect) {
    return (ui_point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

bool ui_contains(ui_rect rect, ui_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

// ---- Text ----

void ui_label(ui_rect rect, ui_align align, ui_color color, const char *text) {
    char shown[320];
    EDITOR_PRINT(shown, "%.*s", (int)fmin((double)strcspn(text, "\n"), 300), text);
    ui_point size = ui_text_size(shown);
    for (size_t length = strlen(shown); size.x > rect.width + 1 && length > 0;) {
        do {
            length--;
        } while (length > 0 && ((unsigned char)shown[length] & 0xC0) == 0x80);
        editor_print(shown + length, sizeof shown - length, "…");
        size = ui_text_size(shown);
    }
    ui_draw_text((ui_point){floorf(rect.x + (rect.width - size.x) * (float)align / 2),
                            floorf(rect.y + (rect.height - size.y) / 2)},
                 color, shown);
}

void ui_heading(ui_rect rect, ui_color color, const char *text) {
    ui_push_font(UI_BOLD_FONT);
    ui_label(rect, UI_START, color, text);
    ui_pop_font();
}

bool ui_wants_tooltip(ui_touch touch) {
    return touch.hovered && !touch.held && ui_time_to_rest() <= 0;
}

void ui_tooltip(ui_touch touch, const char *text) {
    if (text && ui_wants_tooltip(touch)) {
        ui_begin_tooltip();
        ui_paragraph(UI_TEXT, text);
        ui_end_tooltip();
    }
}

// ---- Buttons ----

// An icon is up to three strokes or filled shapes, in points from its centre.
typedef struct figure {
    int count;
    bool filled;
    ui_point points[9];
} figure;

#define EYE                                                                                        \
    {                                                                                              \
        9, false, {                                                                                \
            {-7, 0}, {-4, -3}, {0, -4.2F}, {4, -3}, {7, 0}, {4, 3}, {0, 4.2F}, {-4, 3}, {          \
                -7, 0                                                                              \
            }                                                                                      \
        }                                                                                          \
    }
#define BAR(left, right)                                                                           \
    {                                                                                              \
        4, true, {                                                                                 \
            {left, -5}, {right, -5}, {right, 5}, {                                                 \
                left, 5                                                                            \
            }                                                                                      \
        }                                                                                          \
    }
#define DOT(x, y, r)                                                                               \
    {                                                                                              \
        4, true, {                                                                                 \
            {x, (y) - (r)}, {(x) + (r), y}, {x, (y) + (r)}, {                                      \
                (x) - (r), y                                                                       \
            }                                                                                      \
        }                                                                                          \
    }

static const figure icons[][3] = {
    [UI_PLAY] = {{3, true, {{-4, -6}, {6, 0}, {-4, 6}}}},
    [UI_PAUSE] = {BAR(-4, -1), BAR(1, 4)},
    [UI_TO_START] = {BAR(-5, -3), {3, true, {{5, -5}, {5, 5}, {-3, 0}}}},
    [UI_STEP_BACK] = {{3, false, {{2, -5}, {-3, 0}, {2, 5}}}},
    [UI_STEP_ON] = {{3, false, {{-2, -5}, {3, 0}, {-2, 5}}}},
    [UI_PLUS] = {{2, false, {{-5, 0}, {5, 0}}}, {2, false, {{0, -5}, {0, 5}}}},
    [UI_CROSS] = {{2, false, {{-4, -4}, {4, 4}}}, {2, false, {{4, -4}, {-4, 4}}}},
    [UI_TICK] = {{3, false, {{-4, 0}, {-1, 3}, {4, -3}}}},
    [UI_MORE] = {DOT(0, -5, 1.7F), DOT(0, 0, 1.7F), DOT(0, 5, 1.7F)},
    [UI_OPENED] = {{3, false, {{-4, -2}, {0, 2}, {4, -2}}}},
    [UI_CLOSED] = {{3, false, {{-2, -4}, {2, 0}, {-2, 4}}}},
    [UI_EYE] = {EYE, DOT(0, 0, 2.4F)},
    [UI_EYE_SHUT] = {EYE, {2, false, {{-5, 6}, {5, -6}}}},
    [UI_SOLO] = {{9,
                  false,
                  {{0, -5},
                   {3.5F, -3.5F},
                   {5, 0},
                   {3.5F, 3.5F},
                   {0, 5},
                   {-3.5F, 3.5F},
                   {-5, 0},
                   {-3.5F, -3.5F},
                   {0, -5}}},
                 DOT(0, 0, 2.4F)},
};

void ui_draw_icon(ui_point centre, ui_icon icon, ui_color color) {
    for (const figure *part = icons[icon]; part < icons[icon] + 3 && part->count > 0; part++) {
        ui_point points[MOTE_COUNT_OF(part->points)];
        for (int i = 0; i < part->count; i++) {
            points[i] = (ui_point){floorf(centre.x) + part->points[i].x,
                                   floorf(centre.y) + part->points[i].y};
        }
        if (part->filled) {
            ui_fill_polygon(points, part->count, color);
        } else {
            ui_draw_path(points, part->count, color, 1.4F);
        }
    }
}

#define FIELD 0xC8D4F01AU // as toolkit.cpp has them, so that they suit any panel
#define FIELD_HOVERED 0xC8D4F02CU

float ui_button_width(const char *label) {
    return ceilf(ui_text_size(label).x) + 18;
}

bool ui_button(ui_rect rect, const char *label, ui_style style, const char *tip) {
    static const ui_color fills[][2] = {[UI_PLAIN] = {FIELD, FIELD_HOVERED},
                                        [UI_MAIN] = {UI_PRIMARY, 0x4283D8FF},
                                        [UI_FLAT] = {UI_CLEAR, FIELD},
                                        [UI_ON] = {UI_SELECTED, 0x39557EFF}};
    const ui_touch touch = ui_area(label, rect, false);
    ui_fill_rect(rect, fills[style][touch.hovered], UI_ROUNDING);
    ui_label(ui_inset(rect, 1, 0), UI_CENTRE, style == UI_FLAT && !touch.hovered ? UI_DIM : UI_TEXT,
             label);
    ui_tooltip(touch, tip);
    return touch.clicked;
}

bool ui_bar_button(ui_rect *bar, const char *label, ui_style style, const char *tip) {
    return ui_button(ui_cut_left(bar, ui_button_width(label)), label, style, tip);
}

void ui_bar_toggle(ui_rect *bar, const char *label, bool *on, const char *tip) {
    *on = *on != ui_bar_button(bar, label, *on ? UI_ON : UI_FLAT, tip);
}

bool ui_icon_button(ui_rect rect, ui_icon icon, ui_color color, const char *tip) {
    const ui_touch touch = ui_area(tip, rect, false);
    ui_fill_rect(rect, touch.hovered ? FIELD_HOVERED : UI_CLEAR, UI_ROUNDING);
    ui_draw_icon(ui_centre(rect), icon, touch.hovered ? UI_TEXT : color);
    ui_tooltip(touch, tip);
    return touch.clicked;
}

bool ui_checkbox(const char *name, ui_rect rect, bool *on) {
    const ui_touch touch = ui_area(name, rect, false);
    const ui_rect box = {rect.x, rect.y + (rect.height - 18) / 2, 18, 18};
    *on = *on != touch.clicked;
    ui_fill_rect(box, *on ? UI_PRIMARY : touch.hovered ? FIELD_HOVERED : FIELD, UI_ROUNDING);
    if (*on) {
        ui_draw_icon(ui_centre(box), UI_TICK, UI_TEXT);
    }
    return touch.clicked;
}

bool ui_begin_dropdown(const char *name, ui_rect rect, const char *shown) {
    const ui_touch touch = ui_area(name, rect, false);
    ui_fill_rect(rect, touch.hovered ? FIELD_HOVERED : FIELD, UI_ROUNDING);
    ui_rect inside = ui_inset(rect, 6, 0);
    ui_draw_icon(ui_centre(ui_cut_right(&inside, 10)), UI_OPENED, UI_DIM);
    ui_label(inside, UI_START, UI_TEXT, shown);
    if (touch.clicked) {
        ui_open_popup(name);
    }
    return ui_begin_popup(name, &rect);
}

bool ui_dropdown(const char *name, ui_rect rect, const char *const *names, int *choice) {
    const int before = *choice;
    if (ui_begin_dropdown(name, rect, names[*choice])) {
        for (int i = 0; names[i]; i++) {
            *choice = ui_menu_item(names[i], NULL, i == before, true) ? i : *choice;
        }
        ui_end_popup();
    }
    return *choice != before;
}

// ---- Numbers and colours ----

// Enough decimals for five digits, less the zeros at their end.
static int decimals_shown(double value) {
    int decimals = value == 0 ? 0 : (int)fmin(fmax(4 - floor(log10(fabs(value))), 0), 9);
    for (double digits = round(fabs(value) * pow(10, decimals)); decimals > 0; decimals--) {
        if (fmod(digits, 10) != 0) {
            break;
        }
        digits /= 10;
    }
    return decimals;
}

bool ui_number(const char *name, ui_rect rect, double *value, const ui_number_style *style) {
    // A drag is fine near 0 and coarse far from it, so that one gesture suits any size of effect.
    const double speed = fmax(style->span / 800, fabs(*value) / 150);
    const int decimals = style->is_whole ? 0 : (int)fmin(fmax(ceil(-log10(speed)), 0), 9);
    const char *suffix = style->suffix ? style->suffix : "";
    char shown[48];
    char while_dragged[48];
    EDITOR_PRINT(shown, "%%.%df%s", decimals_shown(*value), suffix);
    EDITOR_PRINT(while_dragged, "%%.%df%s", decimals, suffix);
    const ui_drag drag = {(float)(style->is_whole ? fmax(speed, 0.08) : speed), (float)style->min,
                          (float)style->max, style->word ? style->word : shown, while_dragged};
    double edited = *value;
    if (!ui_drag_number(name, rect, &edited, &drag) || !(fabs(edited) <= FLT_MAX / 4)) {
        return false;
    }
    // Adding 0 makes -0 into 0, which a file would otherwise spell out.
    *value = style->is_whole ? fmin(fmax(round(edited), style->min), style->max) : edited + 0.0;
    return true;
}

bool ui_float(const char *name, ui_rect rect, float *value, const ui_number_style *style) {
    double number = *value;
    const bool changed = ui_number(name, rect, &number, style);
    *value = changed ? (float)fmin(fmax(number, style->min), style->max) : *value;
    return changed;
}

bool ui_int(const char *name, ui_rect rect, int *value, int min, int max, const char *suffix) {
    double number = *value;
    const ui_number_style style = {64, min, max, suffix, NULL, true};
    const bool changed = ui_number(name, rect, &number, &style);
    *value = (int)number;
    return changed;
}

static uint32_t byte_of(float channel) {
    return (uint32_t)lroundf(fminf(fmaxf(channel, 0), 1) * 255);
}

ui_color ui_color_of(mote_color color) {
    return byte_of(color.r) << 24 | byte_of(color.g) << 16 | byte_of(color.b) << 8 |
           byte_of(color.a);
}

void ui_draw_checks(ui_rect rect) {
    const float side = 6;
    if (!ui_is_visible(rect)) {
        return;
    }
    ui_fill_rect(rect, 0x2A2D34FF, 0);
    for (int row = 0; (float)row * side < rect.height; row++) {
        for (int column = row % 2; (float)column * side < rect.width; column += 2) {
            const float x = (float)column * side;
            const float y = (float)row * side;
            ui_fill_rect((ui_rect){rect.x + x, rect.y + y, fminf(side, rect.width - x),
                                   fminf(side, rect.height - y)},
                         0x3E424BFF, 0);
        }
    }
}

bool ui_pick_color(mote_color *color, bool has_alpha, float width) {
    float parts[] = {color->r, color->g, color->b, color->a};
    if (!ui_color_picker("picker", parts, has_alpha, width)) {
        return false;
    }
    *color = (mote_color){(float)byte_of(parts[0]) / 255.0F, (float)byte_of(parts[1]) / 255.0F,
                          (float)byte_of(parts[2]) / 255.0F, (float)byte_of(parts[3]) / 255.0F};
    return true;
}

bool ui_color_button(const char *name, ui_rect rect, mote_color *color, bool has_alpha) {
    const ui_touch touch = ui_area(name, rect, false);
    const ui_color shown = ui_color_of(*color);
    ui_draw_checks(ui_inset(rect, 1, 1));
    ui_fill_rect(ui_inset(rect, 1, 1), has_alpha ? shown : ui_faded(shown, 255), 0);
    ui_outline_rect(rect, touch.hovered ? UI_TEXT : UI_FAINT, 2);
    if (touch.clicked) {
        ui_open_popup(name);
    }
    bool changed = false;
    if (ui_begin_popup(name, &rect)) {
        changed = ui_pick_color(color, has_alpha, 190);
        ui_end_popup();
    }
    return changed;
}
