// Each layer's delay, duration and bursts along a ruler, with the playhead.
#include "editor/document/edits.h"
#include "editor/document/layers.h"
#include "editor/document/memory.h"
#include "editor/panels/row.h"
#include "editor/panels/tabs.h"
#include "editor/session/commands.h"

#include <math.h>

#define NAME_WIDTH 118.0F
#define TRACK_HEIGHT 20.0F
#define END_MARGIN 18.0F // for the scroll bar

enum { MOST_MARKS = 200 }; // of one layer's cycles, or one burst's repeats

typedef struct ruler {
    float left, width;
    float length; // seconds
} ruler;

static float x_of(const ruler *r, float time) {
    return roundf(r->left + r->width * fminf(time / r->length, 1));
}

// Moves a time with the mouse, in hundredths of a second.
static bool drag_time(const ruler *r, ui_touch touch, float *time, float least) {
    static float grabbed;
    grabbed = touch.pressed ? *time : grabbed;
    if (touch.hovered || touch.held) {
        ui_set_pointer(UI_SIDEWAYS);
    }
    if (!touch.held || !ui_is_dragging() || ui_mouse_step().x == 0) {
        return false;
    }
    *time =
        fmaxf(roundf((grabbed + ui_mouse_travel().x / r->width * r->length) * 100) / 100, least);
    return true;
}

static mote_range moved_to(mote_range range, float min) {
    return (mote_range){min, range.min == range.max ? min : min + range.max - range.min};
}

static void draw_diamond(ui_point at, float radius, ui_color color) {
    const ui_point corners[] = {
        {at.x, at.y - radius}, {at.x + radius, at.y}, {at.x, at.y + radius}, {at.x - radius, at.y}};
    ui_fill_polygon(corners, 4, color);
}

typedef struct track {
    editor_session *session;
    const ruler *ruler;
    ui_rect rect;
    editor_place place; // of the emission
    mote_layer_def layer;
    ui_color color;
} track;

// Returns which bursts are under the mouse or held. They are drawn later, over the bar.
static uint64_t drag_bursts(const track *t) {
    const mote_emission *emission = &t->layer.emission;
    uint64_t lit = 0;
    for (int i = 0; i < emission->burst_count; i++) {
        float time = emission->bursts[i].time;
        const ui_point at = {x_of(t->ruler, emission->delay.min + time), ui_centre(t->rect).y};
        ui_push_id(i);
        const ui_touch touch = ui_area("burst", ui_around(at, 6), false);
        ui_pop_id();
        char tip[64];
        EDITOR_PRINT(tip, "A burst of %g at %g s", (double)emission->bursts[i].count.max,
                     (double)time);
        ui_tooltip(touch, tip);
        lit |= (uint64_t)(touch.hovered || touch.held) << i;
        if (drag_time(t->ruler, touch, &time, 0)) {
            const editor_place place =
                editor_inside(&t->place, editor_field(editor_place_record(&t->place), "bursts"), i);
            ((mote_burst *)editor_change(editor_history_of(t->session), &place, "burst time"))
                ->time = time;
        }
    }
    return lit;
}

// Returns when the last of them fires, or -INFINITY.
static float draw_bursts(const track *t, float start, bool is_first, uint64_t lit) {
    const mote_emission *emission = &t->layer.emission;
    const float end = fminf(start + emission->duration.min, t->ruler->length);
    float last = -INFINITY;
    for (int i = 0; i < emission->burst_count; i++) {
        const mote_burst *burst = &emission->bursts[i];
        const ui_color handle_color = lit >> i & 1 ? 0xFFFFFFFF : UI_WARNING;
        for (int repeat = 0; repeat < burst->repeats && repeat < MOST_MARKS; repeat++) {
            const float time = start + burst->time + (float)repeat * burst->interval;
            if (time > end) {
                break;
            }
            const bool is_handle = is_first && repeat == 0;
            draw_diamond((ui_point){x_of(t->ruler, time), ui_centre(t->rect).y},
                         is_handle ? 6 : 3.5F,
                         is_handle ? handle_color : ui_faded(UI_WARNING, 0xA0));
            last = fmaxf(last, time);
        }
    }
    return last;
}

static void draw_cycle(const track *t, float start, bool is_first, uint64_t lit) {
    const mote_emission *emission = &t->layer.emission;
    const bool is_steady = editor_emits_steadily(&t->layer);
    const float end = start + emission->duration.min;
    const float y = ui_centre(t->rect).y;
    const float left = x_of(t->ruler, start);
    const float right = x_of(t->ruler, end);
    const unsigned strength = is_first ? 2 : 1;
    ui_fill_rect((ui_rect){left, y - 6, fmaxf(right - left, 2), 12},
                 ui_faded(t->color, (is_steady ? 0x44 : 0x12) * strength), 3);
    const float last = fmaxf(draw_bursts(t, start, is_first, lit), is_steady ? end : -INFINITY);
    if (last >= 0) { // how long the last particles live on
        const float from = x_of(t->ruler, last) + (is_steady ? 0.0F : 6.0F);
        ui_fill_ramp((ui_rect){from, y - 1,
                               fmaxf(x_of(t->ruler, last + t->layer.lifetime.max) - from, 0), 2},
                     ui_faded(t->color, 0x70 * strength), ui_faded(t->color, 0x20));
    }
}

static void show_emission(const track *t) {
    editor_history *history = editor_history_of(t->session);
    const mote_emission *emission = &t->layer.emission;
    const uint64_t lit = drag_bursts(t);
    const float start = x_of(t->ruler, emission->delay.min);
    const float end = x_of(t->ruler, emission->delay.min + emission->duration.min);
    const ui_touch at_end =
        ui_area("end", (ui_rect){end - 5, t->rect.y, 10, t->rect.height}, false);
    const ui_touch on_bar =
        ui_area("bar", (ui_rect){start, t->rect.y + 3, end - start, t->rect.height - 6}, false);
    ui_tooltip(at_end, "Drag to set the duration.");
    ui_tooltip(on_bar, "Drag to set the delay. Double-click to add a burst.");
    const bool is_endless = emission->duration.min >= MOTE_FOREVER;
    float duration = is_endless ? t->ruler->length - emission->delay.min : emission->duration.min;
    float delay = emission->delay.min;
    if (drag_time(t->ruler, at_end, &duration, 0.01F)) {
        ((mote_emission *)editor_change(history, &t->place, "duration"))->duration =
            moved_to(emission->duration, duration);
    } else if (drag_time(t->ruler, on_bar, &delay, 0)) {
        ((mote_emission *)editor_change(history, &t->place, "delay"))->delay =
            moved_to(emission->delay, delay);
    } else if (on_bar.double_clicked) {
        const float time = (ui_mouse().x - start) / t->ruler->width * t->ruler->length;
        const mote_burst burst = mote_default_burst(roundf(time * 100) / 100, 30);
        editor_insert_item(history, &t->place,
                           editor_field(editor_place_record(&t->place), "bursts"),
                           emission->burst_count, &burst);
    }
    if (at_end.pressed || on_bar.pressed) {
        editor_select_layer(t->session, editor_place_layer(&t->place));
    }
    const float period = emission->delay.min + emission->duration.min;
    for (int i = 0; i < (emission->loop ? MOST_MARKS : 1) && (float)i * period < t->ruler->length;
         i++) {
        draw_cycle(t, emission->delay.min + (float)i * period, i == 0, lit);
    }
    ui_fill_rect((ui_rect){end - 2, t->rect.y + 4, 2, t->rect.height - 8},
                 at_end.hovered || at_end.held ? 0xFFFFFFFF
                 : is_endless                  ? UI_CLEAR
                                               : UI_DIM,
                 1);
}

static void show_track(editor_session *session, const ruler *r, int layer) {
    const editor_version *version = editor_shown(session);
    ui_rect line = ui_take(0, TRACK_HEIGHT);
    ui_place((ui_point){line.x, line.y + line.height + 1});
    const bool is_selected = editor_selected_layer(session) == layer;
    const bool is_unseen = editor_unseen_layers(session) >> layer & 1;
    ui_fill_rect(line, is_selected ? UI_RAISED : UI_CLEAR, UI_ROUNDING);
    ui_push_id((int)version->layer_ids[layer]);
    const ui_rect name = ui_cut_left(&line, NAME_WIDTH);
    if (ui_area("name", name, false).pressed) {
        editor_select_layer(session, layer);
    }
    ui_label(ui_inset(name, 6, 0), UI_START,
             is_unseen     ? UI_FAINT
             : is_selected ? UI_TEXT
                           : UI_DIM,
             editor_layer_name(version, layer).chars);
    const editor_place place = editor_layer_place(layer);
    const track t = {session,
                     r,
                     line,
                     editor_group(&place, "emission"),
                     version->effect.layers[layer],
                     is_unseen ? UI_FAINT : UI_ACCENT};
    const mote_scope scope = editor_scope(version, &t.place);
    const int parent = editor_layer_parent(version, layer);
    if (!mote_unmet_condition(editor_field(editor_place_record(&t.place), "delay"), &scope)) {
        show_emission(&t);
    } else {
        char text[300] = "emits nothing";
        if (parent != EDITOR_NONE) {
            EDITOR_PRINT(text, "spawned by %s", editor_layer_name(version, parent).chars);
        }
        ui_label(ui_inset(line, 8, 0), UI_START, UI_FAINT, text);
    }
    ui_pop_id();
}

static void scrub(editor_stage *stage, const ruler *r, ui_touch touch) {
    if (touch.held) {
        const double time = (ui_mouse().x - r->left) / r->width * r->length;
        editor_stage_seek(stage, round(time * EDITOR_STEPS_A_SECOND) / EDITOR_STEPS_A_SECOND);
    }
}

static void show_ruler(editor_stage *stage, const ruler *r, ui_rect line) {
    ui_rect fields = ui_cut_left(&line, NAME_WIDTH);
    char text[32];
    EDITOR_PRINT(text, "%.2f  of", stage->time);
    const ui_number_style seconds = {20, 0.1, EDITOR_LONGEST_TIMELINE, " s", NULL, false};
    stage->has_own_length =
        ui_float("length", ui_cut_right(&fields, 52), &stage->length, &seconds) ||
        stage->has_own_length;
    ui_label(fields, UI_END, UI_DIM, text);
    ui_fill_rect(line, UI_SUNKEN, UI_ROUNDING);
    const float least = r->length * 60 / r->width; // seconds between labels
    const float power = powf(10, floorf(log10f(least)));
    const float step = power * (least <= 2 * power ? 2.0F : least <= 5 * power ? 5.0F : 10.0F);
    for (int i = 0; (float)i * step / 5 <= r->length + 1e-4F; i++) {
        const float x = x_of(r, (float)i * step / 5);
        const float bottom = line.y + line.height;
        ui_draw_line((ui_point){x, bottom - (i % 5 ? 4.0F : 9.0F)}, (ui_point){x, bottom - 1},
                     UI_HOVER, 1);
        EDITOR_PRINT(text, "%g", (double)((float)i * step / 5));
        if (i % 5 == 0 && x + 4 + ui_text_size(text).x < line.x + line.width) {
            ui_draw_text((ui_point){x + 4, line.y + 1}, UI_FAINT, text);
        }
    }
    scrub(stage, r, ui_area("ruler", line, false));
    const float x = x_of(r, (float)stage->time);
    const float top = line.y + line.height - 8;
    ui_fill_polygon((ui_point[]){{x - 5, top}, {x + 6, top}, {x + 0.5F, top + 8}}, 3, UI_TEXT);
}

void editor_show_timeline(editor_session *session) {
    editor_stage *stage = &session->stage;
    const ui_rect line = ui_take(0, UI_ROW);
    const float left = NAME_WIDTH + UI_SPACING + 8;
    const ruler r = {line.x + left, fmaxf(line.width - left - END_MARGIN, 1), stage->length};
    show_ruler(stage, &r, line);
    const ui_rect tracks = {r.left - 8, ui_cursor().y, r.width + 16, ui_room().y};
    ui_begin_scroll("tracks", 0);
    for (int i = 0; i < editor_shown(session)->effect.layer_count; i++) {
        show_track(session, &r, i);
    }
    ui_take(0, 0);
    scrub(stage, &r, ui_area("tracks", tracks, false));
    const float x = x_of(&r, (float)stage->time);
    ui_draw_line((ui_point){x, tracks.y}, (ui_point){x, tracks.y + tracks.height},
                 ui_faded(UI_TEXT, 0xC0), 1);
    ui_end_scroll();
}
