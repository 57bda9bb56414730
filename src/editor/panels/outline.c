// The list of the effect's layers and materials.
#include "editor/document/layers.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "editor/panels/gradient.h"
#include "editor/panels/panels.h"
#include "editor/session/commands.h"

#include <math.h>

#define LINE_HEIGHT 24.0F
#define INDENT 14.0F

// What was asked for while the list was drawn, which is done afterwards so that it holds still.
typedef enum command {
    NOTHING,
    RENAME,
    DUPLICATE,
    COPY,
    PASTE,
    DELETE,
    ADD_CHILD,
    UP,
    DOWN
} command;

typedef struct outline {
    editor_session *session;
    command command;
    uint64_t listed;
    int dragged, target; // layers
    ui_rect target_rect;
} outline;

static void draw_line(const editor_session *session, ui_rect rect, const editor_place *place,
                      bool hovered) {
    const editor_place selected = editor_selected_place(session);
    const bool is_selected = editor_same_place(&selected, place);
    ui_fill_rect(rect, is_selected ? UI_SELECTED : hovered ? UI_RAISED : UI_CLEAR, UI_ROUNDING);
}

static ui_color name_color(const editor_session *session, const editor_place *place,
                           ui_color usual) {
    const editor_problem *problem =
        editor_problem_within(session, &(editor_setting){.place = *place});
    return !problem ? usual : problem->is_error ? UI_ERROR : UI_WARNING;
}

static void show_menu(outline *list, bool is_layer) {
    static const struct {
        const char *label, *keys;
        command command;
        bool is_for_layers;
    } items[] = {{"Rename", "F2", RENAME, false},
                 {"Duplicate", "Ctrl+D", DUPLICATE, false},
                 {"Copy", "Ctrl+C", COPY, true},
                 {"Paste", "Ctrl+V", PASTE, true},
                 {"Add a child layer", NULL, ADD_CHILD, true},
                 {"Move up", NULL, UP, true},
                 {"Move down", NULL, DOWN, true},
                 {"Delete", "Delete", DELETE, false}};
    if (ui_begin_popup("menu", NULL)) {
        for (int i = 0; i < MOTE_COUNT_OF(items); i++) {
            if ((is_layer || !items[i].is_for_layers) &&
                ui_menu_item(items[i].label, items[i].keys, false, true)) {
                list->command = items[i].command;
            }
        }
        ui_end_popup();
    }
}

static void note_touch(outline *list, ui_touch touch) {
    if (touch.right_clicked) {
        ui_open_popup("menu");
    }
    list->command = touch.double_clicked ? RENAME : list->command;
}

static void show_switches(editor_session *session, int layer, ui_rect *rect, bool hovered) {
    const uint32_t id = editor_shown(session)->layer_ids[layer];
    const bool is_muted = editor_is_muted(session, layer);
    const bool is_solo = session->solo == id;
    if (ui_icon_button(ui_cut_right(rect, 22), is_muted ? UI_EYE_SHUT : UI_EYE,
                       is_muted  ? UI_WARNING
                       : hovered ? UI_DIM
                                 : UI_FAINT,
                       "Mute: hide it here")) {
        editor_toggle_muted(session, layer);
    }
    rect->width += UI_SPACING;
    if (ui_icon_button(ui_cut_right(rect, 20), UI_SOLO,
                       is_solo   ? UI_WARNING
                       : hovered ? UI_DIM
                                 : UI_CLEAR,
                       "Solo: show only this")) {
        session->solo = is_solo ? 0 : id;
    }
}

static void show_layer(outline *list, int layer, int depth) {
    editor_session *session = list->session;
    const editor_version *version = editor_shown(session);
    const editor_place place = editor_layer_place(layer);
    const ui_rect whole = ui_take(0, LINE_HEIGHT);
    ui_place((ui_point){whole.x, whole.y + whole.height + 1});
    list->listed |= UINT64_C(1) << layer;
    ui_push_id((int)version->layer_ids[layer]);
    ui_rect rect = whole;
    const ui_touch touch =
        ui_area("layer", (ui_rect){rect.x, rect.y, rect.width - 44, rect.height}, false);
    const bool hovered = ui_contains(whole, ui_mouse()) && !ui_is_popup_open();
    draw_line(session, whole, &place, hovered);
    show_switches(session, layer, &rect, hovered);
    const ui_rect indent = ui_cut_left(&rect, 2 + INDENT * (float)depth);
    if (depth > 0) {
        const float x = indent.x + indent.width - 4;
        const ui_point hook[] = {{x, rect.y + 3}, {x, rect.y + 12}, {x + 6, rect.y + 12}};
        ui_draw_path(hook, 3, UI_FAINT, 1);
    }
    editor_draw_gradient(ui_inset(ui_cut_left(&rect, 18), 1, 8),
                         version->effect.layers[layer].look.gradient, true);
    const bool is_unseen =
        editor_unseen_layers(session) >> layer & 1 || !version->effect.layers[layer].enabled;
    ui_label(rect, UI_START, name_color(session, &place, is_unseen ? UI_FAINT : UI_TEXT),
             editor_layer_name(version, layer).chars);
    if (touch.pressed || touch.right_clicked) {
        editor_select_layer(session, layer);
    }
    list->dragged = touch.held && ui_is_dragging() ? layer : list->dragged;
    if (ui_mouse().y >= whole.y || list->target == EDITOR_NONE) {
        list->target = layer;
        list->target_rect = whole;
    }
    note_touch(list, touch);
    show_menu(list, true);
    ui_pop_id();
    for (int child = 0; child < version->effect.layer_count; child++) {
        if (!(list->listed >> child & 1) && editor_layer_parent(version, child) == layer) {
            show_layer(list, child, depth + 1);
        }
    }
}

static void finish_drag(const outline *list) {
    int *was_dragged = ui_memory("dragged", EDITOR_NONE);
    const int dropped = list->dragged == EDITOR_NONE ? *was_dragged : EDITOR_NONE;
    *was_dragged = list->dragged;
    if (list->dragged != EDITOR_NONE && list->target != list->dragged) {
        const ui_rect rect = list->target_rect;
        const float y = list->target < list->dragged ? rect.y : rect.y + rect.height;
        ui_draw_line((ui_point){rect.x, y}, (ui_point){rect.x + rect.width, y}, UI_ACCENT, 2);
    }
    if (dropped != EDITOR_NONE && dropped != list->target &&
        dropped < editor_shown(list->session)->effect.layer_count) {
        editor_move_layer(editor_history_of(list->session), dropped, list->target);
    }
}

static void show_layers(outline *list) {
    const editor_version *version = editor_shown(list->session);
    // Those that are left after the first round are in a circle of parents.
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < version->effect.layer_count; i++) {
            if (!(list->listed >> i & 1) &&
                (round == 1 || editor_layer_parent(version, i) == EDITOR_NONE)) {
                show_layer(list, i, 0);
            }
        }
    }
    finish_drag(list);
}

static void show_materials(outline *list) {
    editor_session *session = list->session;
    for (int i = 0; i < editor_shown(session)->material_count; i++) {
        const editor_place place = editor_material_place(i);
        const ui_rect rect = ui_take(0, LINE_HEIGHT);
        ui_place((ui_point){rect.x, rect.y + rect.height + 1});
        ui_push_id(-1 - i);
        const ui_touch touch = ui_area("material", rect, false);
        draw_line(session, rect, &place, touch.hovered);
        const bool is_in_use =
            session->subject == EDITOR_A_LAYER && editor_selected_material(session) == i;
        ui_label(ui_inset(rect, 7, 0), UI_START,
                 name_color(session, &place, is_in_use ? UI_ACCENT : UI_TEXT),
                 editor_material_name(editor_shown(session), editor_material_id(i)).chars);
        if (touch.pressed || touch.right_clicked) {
            editor_select_material(session, i);
        }
        note_touch(list, touch);
        show_menu(list, false);
        ui_pop_id();
    }
    if (editor_shown(session)->material_count == 0) {
        ui_place((ui_point){ui_cursor().x + 7, ui_cursor().y});
        ui_paragraph(UI_FAINT, "Add one, or drop an image on the window.");
    }
}

static bool show_heading(const char *title, const char *tip) {
    ui_take(0, 4);
    ui_rect line = ui_take(0, UI_ROW);
    const bool adds = ui_icon_button(ui_cut_right(&line, UI_ROW), UI_PLUS, UI_DIM, tip);
    ui_heading(ui_inset(line, 7, 0), UI_DIM, title);
    return adds;
}

static void obey(editor_session *session, command given) {
    const int layer = editor_selected_layer(session);
    const int last = editor_shown(session)->effect.layer_count - 1;
    if (given == RENAME) {
        editor_rename_selection(session);
    } else if (given == DUPLICATE) {
        editor_duplicate_selection(session);
    } else if (given == COPY) {
        editor_copy_selected_layer(session);
    } else if (given == PASTE) {
        editor_paste(session);
    } else if (given == DELETE) {
        editor_delete_selection(session);
    } else if (given == ADD_CHILD) {
        editor_add_layer(session, true);
    } else if ((given == UP && layer > 0) || (given == DOWN && layer < last)) {
        editor_move_layer(editor_history_of(session), layer, given == UP ? layer - 1 : layer + 1);
    }
}

void editor_show_outline(editor_session *session, ui_rect rect) {
    outline list = {.session = session, .dragged = EDITOR_NONE, .target = EDITOR_NONE};
    ui_begin_panel("outline", rect, 6, UI_PANEL);
    ui_begin_scroll("list", 0);
    ui_take(0, 0);
    const ui_rect line = ui_take(0, LINE_HEIGHT);
    const ui_touch touch = ui_area("effect", line, false);
    const editor_place effect = editor_effect_place();
    draw_line(session, line, &effect, touch.hovered);
    ui_heading(ui_inset(line, 7, 0), UI_TEXT, "Effect");
    ui_tooltip(touch, "Its name, prewarm and parameters.");
    session->subject = touch.pressed ? EDITOR_THE_EFFECT : session->subject;
    if (show_heading("Layers", "Add a layer")) {
        editor_add_layer(session, false);
    }
    show_layers(&list);
    if (show_heading("Materials", "Add a material")) {
        editor_add_new_material(session);
    }
    show_materials(&list);
    ui_take(0, 0);
    ui_end_scroll();
    if (ui_panel_has_focus() && ui_take_key(UI_KEY_DELETE, 0)) {
        list.command = DELETE;
    }
    obey(session, list.command);
    ui_end_panel();
}
