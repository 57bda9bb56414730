#include "editor/panels/gradient.h"

#include "editor/document/memory.h"
#include "editor/panels/keys.h"
#include "file/native/format.h"

#include <math.h>

#define BAR_HEIGHT 26.0F
#define STOP_HEIGHT 18.0F
#define REACH 8.0F // points from a stop, within which the mouse has it
#define PICKER_WIDTH 196.0F

static const struct {
    const char *name;
    float times[4];
    const char *colors[4]; // up to the first NULL
} presets[] = {{"Fade out", {0, 1}, {"#ffffff", "#ffffff00"}},
               {"Fade in and out", {0, 0.15F, 0.7F, 1}, {"#fff0", "#fff", "#fff", "#fff0"}},
               {"Fire", {0, 0.12F, 0.5F, 1}, {"#ffd87000", "#ffa030b0", "#f0480c90", "#80100000"}},
               {"Embers", {0, 0.5F, 1}, {"#ffd060", "#ff7818", "#ff300000"}},
               {"Smoke", {0, 0.2F, 1}, {"#70707800", "#60606880", "#40404800"}},
               {"Magic", {0, 0.15F, 0.6F, 1}, {"#ffffff00", "#90e0ff", "#9060ff", "#ff40c000"}},
               {"Ice", {0, 0.4F, 1}, {"#ffffff", "#90d8ff", "#3070ff00"}},
               {"Poison", {0, 0.2F, 1}, {"#e0ff8000", "#70e040d0", "#10603000"}}};

static const mote_stop white = {0, {1, 1, 1, 1}};

static editor_keys keys_of(mote_gradient gradient) {
    editor_keys keys = {.count = gradient.count > 0 ? gradient.count : 1, .id = ui_id("stops")};
    for (int i = 0; i < keys.count; i++) {
        const mote_stop stop = gradient.count > 0 ? gradient.stops[i] : white;
        keys.keys[i] = (editor_key){.time = stop.time, .color = stop.color};
    }
    return keys;
}

void editor_draw_gradient(ui_rect rect, mote_gradient gradient, bool opaque) {
    const ui_color alpha = opaque ? 255 : 0;
    const mote_stop *stops = gradient.count > 0 ? gradient.stops : &white;
    const int count = gradient.count > 0 ? gradient.count : 1;
    ui_draw_checks(rect);
    for (int i = 0; i <= count; i++) {
        const float left = roundf(rect.width * (i > 0 ? stops[i - 1].time : 0));
        const float right = roundf(rect.width * (i < count ? stops[i].time : 1));
        ui_fill_ramp((ui_rect){rect.x + left, rect.y, right - left, rect.height},
                     ui_color_of(stops[i - (i > 0)].color) | alpha,
                     ui_color_of(stops[i - (i == count)].color) | alpha);
    }
}

static float mix(float from, float to, float part) {
    return roundf((from + (to - from) * part) * 255) / 255;
}

static mote_color color_at(const editor_keys *keys, float time) {
    int next = 0;
    while (next < keys->count && keys->keys[next].time <= time) {
        next++;
    }
    if (next == 0 || next == keys->count) {
        return keys->keys[next - (next > 0)].color;
    }
    const editor_key a = keys->keys[next - 1];
    const editor_key b = keys->keys[next];
    const float part = (time - a.time) / (b.time - a.time);
    return (mote_color){mix(a.color.r, b.color.r, part), mix(a.color.g, b.color.g, part),
                        mix(a.color.b, b.color.b, part), mix(a.color.a, b.color.a, part)};
}

static int stop_under_mouse(ui_rect bar, const editor_keys *keys) {
    int nearest = -1;
    float least = REACH;
    for (int i = 0; i < keys->count; i++) {
        const float distance = fabsf(bar.x + keys->keys[i].time * bar.width - ui_mouse().x);
        nearest = distance < least ? i : nearest;
        least = fminf(least, distance);
    }
    return nearest;
}

static void draw_stop(ui_rect bar, editor_key key, ui_color outline) {
    const float x = roundf(bar.x + key.time * bar.width);
    const float top = bar.y + bar.height + 1;
    const ui_point tip[] = {{x, top}, {x + 5, top + 5}, {x - 5, top + 5}};
    const ui_rect body = {x - 6, top + 4, 12, 12};
    ui_fill_polygon(tip, 3, outline);
    ui_fill_rect(body, outline, 2);
    ui_fill_rect(ui_inset(body, 1.5F, 1.5F), ui_faded(ui_color_of(key.color), 255), 1);
}

static bool show_bar(mote_gradient gradient, editor_keys *keys) {
    const ui_rect area = editor_detail_area(BAR_HEIGHT + STOP_HEIGHT);
    const ui_rect bar = {area.x + 6, area.y, area.width - 12, BAR_HEIGHT};
    const ui_touch touch = ui_area("stops", area, false);
    const int under = stop_under_mouse(bar, keys);
    editor_draw_gradient(bar, gradient, false);
    for (int i = 0; i < keys->count; i++) {
        const bool is_lit = touch.hovered && i == under;
        draw_stop(bar, keys->keys[i],
                  editor_is_key_selected(keys, i) ? UI_ACCENT
                  : is_lit                        ? UI_TEXT
                                                  : UI_FAINT);
    }
    ui_tooltip(touch,
               under < 0 ? "Click to add a stop." : "Drag to move it. Right-click to remove it.");
    bool changed = false;
    if (touch.pressed && under >= 0) {
        editor_grab_key(keys, under);
    } else if (touch.pressed) {
        const float time = (ui_mouse().x - bar.x) / bar.width;
        changed = editor_add_key(keys, (editor_key){.time = time, .color = color_at(keys, time)});
    } else if (touch.held && ui_is_dragging() && ui_mouse_step().x != 0) {
        editor_drag_keys(keys, ui_mouse_travel().x / bar.width, 0);
        changed = true;
    } else if (touch.right_clicked && under >= 0) {
        editor_select_key(keys, under, false);
        changed = editor_delete_keys(keys);
    }
    return editor_take_key_commands(keys, true, touch.hovered) || changed;
}

static bool show_menu(ui_rect rect, editor_keys *keys) {
    bool changed = false;
    if (ui_begin_dropdown("presets", rect, "Presets")) {
        for (int i = 0; i < MOTE_COUNT_OF(presets); i++) {
            if (ui_menu_item(presets[i].name, NULL, false, true)) {
                for (keys->count = 0; keys->count < 4 && presets[i].colors[keys->count];
                     keys->count++) {
                    editor_key *key = &keys->keys[keys->count];
                    key->time = presets[i].times[keys->count];
                    mote_parse_color(presets[i].colors[keys->count], &key->color);
                }
                editor_select_key(keys, -1, false);
                changed = true;
            }
        }
        ui_separator();
        changed = editor_offer_key_commands(keys, true) || changed;
        ui_end_popup();
    }
    return changed;
}

// Several stops keep their own alpha while their colour is changed, and the other way round.
static void recolor(editor_keys *keys, mote_color before, mote_color after) {
    const bool same_tint = before.r == after.r && before.g == after.g && before.b == after.b;
    for (int i = 0; i < keys->count; i++) {
        mote_color *color = &keys->keys[i].color;
        if (editor_is_key_selected(keys, i)) {
            const float alpha = before.a == after.a ? color->a : after.a;
            *color = same_tint ? *color : after;
            color->a = alpha;
        }
    }
}

static bool show_picker(editor_keys *keys) {
    const ui_point start = ui_cursor();
    ui_rect side = editor_detail_area(UI_ROW);
    const int first = editor_selected_key(keys);
    const ui_rect left = ui_cut_left(&side, PICKER_WIDTH + UI_SPACING);
    bool changed = show_menu(side, keys);
    if (first < 0 || changed) {
        ui_label(left, UI_START, UI_FAINT, "Click a stop to colour it");
        return changed;
    }
    const mote_color before = keys->keys[first].color;
    mote_color color = before;
    side.y += UI_ROW + 10;
    ui_label(side, UI_START, UI_DIM, "Position");
    side.y += UI_ROW;
    changed = editor_key_time_field(keys, side);
    side.y += UI_ROW + 6;
    ui_label(side, UI_START, UI_DIM, "Opacity");
    side.y += UI_ROW;
    float percent = roundf(color.a * 100);
    const bool faded =
        ui_float("alpha", side, &percent, &(ui_number_style){800, 0, 100, " %%", NULL, false});
    color.a = faded ? roundf(percent * 2.55F) / 255 : color.a;
    ui_place((ui_point){left.x, start.y});
    if (ui_pick_color(&color, true, PICKER_WIDTH) || faded) {
        recolor(keys, before, color);
        changed = true;
    }
    return changed;
}

void editor_show_gradient(const editor_row *row) {
    mote_gradient gradient = *(const mote_gradient *)editor_value(&row->setting);
    const ui_touch touch = ui_area("gradient", row->box, false);
    int *memory = ui_memory("open", false);
    *memory = *memory != touch.clicked;
    const bool is_open = *memory;
    if (gradient.count > 0) {
        editor_draw_gradient(ui_inset(row->box, 2, 2), gradient, false);
    } else {
        ui_label(row->box, UI_CENTRE, UI_DIM, "Add colours");
    }
    ui_outline_rect(row->box, is_open ? UI_ACCENT : touch.hovered ? UI_TEXT : UI_HOVER, 3);
    if (!is_open) {
        return;
    }
    editor_keys keys = keys_of(gradient);
    if (touch.clicked) {
        editor_select_key(&keys, 0, false);
    }
    const bool moved = show_bar(gradient, &keys);
    if (show_picker(&keys) || moved) {
        mote_stop stops[MOTE_MAX_KEYS];
        for (int i = 0; i < keys.count; i++) {
            stops[i] = (mote_stop){keys.keys[i].time, keys.keys[i].color};
        }
        gradient.stops = stops;
        gradient.count = keys.count;
        editor_row_set(row, &gradient);
    }
    ui_take(0, 2);
}
