#include "editor/panels/curve.h"

#include "editor/document/memory.h"
#include "editor/panels/keys.h"
#include "file/native/format.h"

#include <math.h>

#define GRAPH_HEIGHT 116.0F
#define REACH 8.0F // points from a key, within which the mouse has it

enum { SEGMENTS = 96, KEYS_FOR_AN_EASING = 5 };

static const struct {
    const char *name;
    int count;
    mote_key keys[7];
} presets[] = {
    {"Rise", 2, {{0, 0}, {1, 1}}},
    {"Fall", 2, {{0, 1}, {1, 0}}},
    {"Flat", 2, {{0, 1}, {1, 1}}},
    {"Fade in and out", 4, {{0, 0}, {0.15F, 1}, {0.7F, 1}, {1, 0}}},
    {"Flash", 4, {{0, 0}, {0.08F, 1}, {0.35F, 0.3F}, {1, 0}}},
    {"Pop", 5, {{0, 0}, {0.12F, 1.2F}, {0.22F, 1}, {0.8F, 1}, {1, 0}}},
    {"Flicker",
     7,
     {{0, 1}, {0.17F, 0.3F}, {0.33F, 1}, {0.5F, 0.4F}, {0.67F, 0.9F}, {0.83F, 0.2F}, {1, 0.7F}}}};

static float sample(mote_curve curve, float time) {
    if (curve.count == 0) {
        return time;
    }
    int next = 0;
    while (next < curve.count && curve.keys[next].time <= time) {
        next++;
    }
    if (next == 0 || next == curve.count) {
        return curve.keys[next - (next > 0)].value;
    }
    const mote_key a = curve.keys[next - 1];
    const mote_key b = curve.keys[next];
    return a.value + (b.value - a.value) * (time - a.time) / (b.time - a.time);
}

typedef struct graph {
    ui_rect rect;
    float low, high;
} graph;

static ui_point point_of(const graph *g, float time, float value) {
    return (ui_point){g->rect.x + time * g->rect.width,
                      g->rect.y + (g->high - value) / (g->high - g->low) * g->rect.height};
}

// It always has 0 in it.
static graph fit(ui_rect rect, mote_curve curve, float from, float times) {
    graph g = {rect, 0, 0};
    for (int i = 0; i <= SEGMENTS + curve.count; i++) {
        const float factor =
            i <= SEGMENTS ? sample(curve, (float)i / SEGMENTS) : curve.keys[i - SEGMENTS - 1].value;
        g.low = fminf(g.low, from + times * factor);
        g.high = fmaxf(g.high, from + times * factor);
    }
    g.high = g.high > g.low ? g.high : 1;
    return g;
}

static void draw_line(const graph *g, mote_curve curve, float from, float times) {
    ui_point points[SEGMENTS + 1 + MOTE_MAX_KEYS];
    int count = 0;
    for (int i = 0, key = 0; i <= SEGMENTS; i++) {
        const float time = (float)i / SEGMENTS;
        for (; key < curve.count && curve.keys[key].time <= time; key++) {
            points[count++] =
                point_of(g, curve.keys[key].time, from + times * curve.keys[key].value);
        }
        const ui_point at = point_of(g, time, from + times * sample(curve, time));
        if (count == 0 || at.x > points[count - 1].x + 0.5F) {
            points[count++] = at;
        }
    }
    ui_draw_path(points, count, UI_ACCENT, 1.5F);
}

void editor_open_curve(void) {
    *ui_memory("curve open", false) = true;
}

bool editor_curve_button(ui_rect rect, mote_curve curve, float from, float times,
                         const char *caption) {
    const ui_touch touch = ui_area("curve", rect, false);
    int *is_open = ui_memory("curve open", false);
    *is_open = *is_open != touch.clicked;
    ui_fill_rect(rect, *is_open ? UI_SELECTED : touch.hovered ? UI_HOVER : UI_FIELD, UI_ROUNDING);
    ui_rect inside = ui_inset(rect, 6, 4);
    const graph g = fit(ui_cut_left(&inside, caption[0] ? 56 : inside.width), curve, from, times);
    draw_line(&g, curve, from, times);
    ui_label(inside, UI_END, UI_TEXT, caption);
    return *is_open;
}

// ---- The editor ----

// An easing or a smooth curve is stored as many keys, and is handled by a few.
static editor_keys keys_of(mote_curve curve) {
    mote_key few[MOTE_MAX_KEYS];
    const int easing = mote_find_easing(curve);
    mote_curve handled = easing < 0 ? mote_unsmoothed(curve, few) : (mote_curve){few, 0};
    for (int count = easing > 0 ? KEYS_FOR_AN_EASING : 2; easing >= 0 && handled.count < count;
         handled.count++) {
        const float time = (float)handled.count / (float)(count - 1);
        few[handled.count] = (mote_key){time, roundf(sample(curve, time) * 1000) / 1000};
    }
    editor_keys keys = {
        .is_smooth = handled.count > 2, .easing = easing > 0 ? easing : 0, .id = ui_id("graph")};
    handled = handled.count > 0 ? handled : curve;
    for (; keys.count < handled.count; keys.count++) {
        keys.keys[keys.count] = (editor_key){.time = handled.keys[keys.count].time,
                                             .value = handled.keys[keys.count].value};
    }
    return keys;
}

static bool is_still_easing(const editor_keys *keys) {
    mote_key room[MOTE_EASING_KEYS];
    const editor_keys first = keys_of(mote_easing_curve(keys->easing, room));
    bool same = keys->easing > 0 && keys->is_smooth && keys->count == first.count;
    for (int i = 0; same && i < keys->count; i++) {
        same =
            keys->keys[i].time == first.keys[i].time && keys->keys[i].value == first.keys[i].value;
    }
    return same;
}

// Its keys last until the next call.
static mote_curve curve_of(const editor_keys *keys, float least, float most) {
    static mote_key given[MOTE_MAX_KEYS];
    static mote_key made[MOTE_MAX_KEYS];
    for (int i = 0; i < keys->count; i++) {
        given[i] = (mote_key){keys->keys[i].time, keys->keys[i].value};
    }
    mote_curve curve = {given, keys->count};
    curve = is_still_easing(keys) ? mote_easing_curve(keys->easing, given) : curve;
    for (int i = 0; i < curve.count; i++) {
        given[i].value = fminf(fmaxf(given[i].value, least), most);
    }
    return keys->is_smooth && !is_still_easing(keys) ? mote_smoothed(curve, made) : curve;
}

static int key_under_mouse(const graph *g, const editor_keys *keys) {
    int nearest = -1;
    float least = REACH;
    for (int i = 0; i < keys->count; i++) {
        const ui_point at = point_of(g, keys->keys[i].time, keys->keys[i].value);
        const float distance = hypotf(at.x - ui_mouse().x, at.y - ui_mouse().y);
        nearest = distance < least ? i : nearest;
        least = fminf(least, distance);
    }
    return nearest;
}

static void select_in_box(const graph *g, const editor_keys *keys) {
    const ui_point travel = ui_mouse_travel();
    const ui_rect box = {ui_mouse().x - fmaxf(travel.x, 0), ui_mouse().y - fmaxf(travel.y, 0),
                         fabsf(travel.x), fabsf(travel.y)};
    editor_select_key(keys, -1, false);
    for (int i = 0; i < keys->count; i++) {
        if (ui_contains(box, point_of(g, keys->keys[i].time, keys->keys[i].value))) {
            editor_select_key(keys, i, true);
        }
    }
    ui_fill_rect(box, ui_faded(UI_ACCENT, 0x28), 0);
}

static bool steer(const graph *g, ui_touch touch, editor_keys *keys) {
    const int under = key_under_mouse(g, keys);
    int *has_key = ui_memory("has key", false);
    if (touch.double_clicked && under < 0) {
        *has_key = true;
        const float height = (g->rect.y + g->rect.height - ui_mouse().y) / g->rect.height;
        return editor_add_key(keys, (editor_key){.time = (ui_mouse().x - g->rect.x) / g->rect.width,
                                                 .value = g->low + height * (g->high - g->low)});
    }
    if (touch.right_clicked && under >= 0) {
        editor_select_key(keys, under, false);
        return editor_delete_keys(keys);
    }
    if (touch.pressed) {
        *has_key = under >= 0;
        if (under >= 0) {
            editor_grab_key(keys, under);
        } else {
            editor_select_key(keys, -1, false);
        }
    }
    if (!touch.held || !ui_is_dragging()) {
        return false;
    }
    if (!*has_key) {
        select_in_box(g, keys);
        return false;
    }
    const ui_point travel = ui_mouse_travel();
    editor_drag_keys(keys, fabsf(travel.x) < 3 ? 0 : travel.x / g->rect.width,
                     -travel.y / g->rect.height * (g->high - g->low));
    return ui_mouse_step().x != 0 || ui_mouse_step().y != 0;
}

static void draw_grid(const graph *g) {
    for (int i = 0; i <= 4; i++) {
        const float time = (float)i / 4;
        ui_draw_line(point_of(g, time, g->low), point_of(g, time, g->high), UI_RAISED, 1);
    }
    const float marks[] = {g->low, g->high, 0};
    for (int i = 0; i < (g->low < 0 && g->high > 0 ? 3 : 2); i++) {
        const ui_point at = point_of(g, 0, marks[i]);
        char text[24];
        EDITOR_PRINT(text, "%.3g", (double)marks[i]);
        ui_draw_line(at, point_of(g, 1, marks[i]), marks[i] == 0 ? UI_HOVER : UI_RAISED, 1);
        ui_label((ui_rect){at.x - 38, at.y - 8, 31, 16}, UI_END, UI_FAINT, text);
    }
}

static bool show_graph(mote_curve curve, editor_keys *keys) {
    static graph held; // its scale must not change under the mouse
    const ui_rect area = editor_detail_area(GRAPH_HEIGHT);
    const ui_touch touch = ui_area("graph", area, false);
    graph g =
        fit((ui_rect){area.x + 40, area.y + 11, area.width - 52, area.height - 22}, curve, 0, 1);
    g.high = fmaxf(g.high, 1);
    held = touch.pressed ? g : held;
    g = touch.held ? held : g;
    ui_fill_rect(area, UI_SUNKEN, UI_ROUNDING);
    ui_push_clip(area);
    draw_grid(&g);
    draw_line(&g, curve, 0, 1);
    const int under = touch.hovered ? key_under_mouse(&g, keys) : -1;
    for (int i = 0; i < keys->count; i++) {
        const bool selected = editor_is_key_selected(keys, i);
        ui_fill_circle(point_of(&g, keys->keys[i].time, keys->keys[i].value),
                       selected || i == under ? 5 : 3.5F, selected ? 0xFFFFFFFF : UI_ACCENT);
    }
    const bool changed = steer(&g, touch, keys);
    ui_pop_clip();
    return editor_take_key_commands(keys, false, touch.hovered) || changed;
}

// Leaves `chosen` alone unless one is.
static void offer_easings(mote_curve *chosen, mote_key room[MOTE_EASING_KEYS]) {
    static const char *const ends[] = {"Ease in", "Ease out", "Ease in and out"};
    static const char *const kinds[] = {"Sine", "Quad", "Cubic", "Quart",   "Quint",
                                        "Expo", "Circ", "Back",  "Elastic", "Bounce"};
    for (int end = 0; end < MOTE_COUNT_OF(ends); end++) {
        if (ui_begin_menu(ends[end], true)) {
            for (int kind = 0; kind < MOTE_COUNT_OF(kinds); kind++) {
                if (ui_menu_item(kinds[kind], NULL, false, true)) {
                    *chosen = mote_eased((mote_ease)end, (mote_easing)kind, room);
                }
            }
            ui_end_menu();
        }
    }
}

static bool show_menu(ui_rect rect, editor_keys *keys) {
    if (!ui_begin_dropdown("presets", rect, "Presets")) {
        return false;
    }
    mote_key room[MOTE_EASING_KEYS];
    mote_curve chosen = {0};
    for (int i = 0; i < MOTE_COUNT_OF(presets); i++) {
        if (ui_menu_item(presets[i].name, NULL, false, true)) {
            chosen = (mote_curve){presets[i].keys, presets[i].count};
        }
    }
    offer_easings(&chosen, room);
    ui_separator();
    const bool switches = ui_menu_item("Smooth", NULL, keys->is_smooth, keys->count > 2);
    keys->is_smooth = keys->is_smooth != switches;
    const bool changed = editor_offer_key_commands(keys, false);
    ui_end_popup();
    if (chosen.count > 0) {
        *keys = keys_of(chosen);
        editor_select_key(keys, -1, false);
    }
    return changed || switches || chosen.count > 0;
}

static bool show_fields(ui_rect rect, editor_keys *keys) {
    const int first = editor_selected_key(keys);
    if (first < 0) {
        ui_label(rect, UI_START, UI_FAINT,
                 keys->easing > 0 ? editor_label_of(mote_easings[keys->easing].name).chars
                                  : "Double-click to add a key");
        return false;
    }
    const bool moved = editor_key_time_field(keys, ui_column(rect, 0, 2));
    float value = keys->keys[first].value;
    const ui_number_style style = {4, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE, NULL, NULL, false};
    const bool typed = ui_float("value", ui_column(rect, 1, 2), &value, &style);
    for (int i = 0; typed && i < keys->count; i++) {
        keys->keys[i].value = editor_is_key_selected(keys, i) ? value : keys->keys[i].value;
    }
    return moved || typed;
}

bool editor_edit_curve(mote_curve *curve, float least, float most) {
    editor_keys keys = keys_of(*curve);
    bool changed = show_graph(*curve, &keys);
    ui_rect line = editor_detail_area(UI_ROW);
    changed = show_menu(ui_cut_right(&line, 84), &keys) || changed;
    changed = show_fields(line, &keys) || changed;
    if (changed) {
        *curve = curve_of(&keys, least, most);
    }
    return changed;
}
