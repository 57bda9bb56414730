#include "editor/document/memory.h"
#include "editor/panels/panels.h"
#include "editor/panels/tabs.h"
#include "editor/ui/widgets.h"

#include <math.h>

#define ROOM_FOR_TABS 570.0F // points, beside the transport; with less they are a list

static void show_transport(editor_stage *stage, ui_rect bar) {
    if (ui_icon_button(ui_cut_left(&bar, 22), UI_TO_START, UI_DIM, "Back to the start (Home)")) {
        editor_stage_seek(stage, 0);
    }
    bar.x -= UI_SPACING;
    if (ui_icon_button(ui_cut_left(&bar, 20), UI_STEP_BACK, UI_DIM, "One step back (Left)")) {
        editor_stage_step(stage, -1);
    }
    bar.x -= UI_SPACING;
    if (ui_icon_button(ui_cut_left(&bar, 26), stage->playing ? UI_PAUSE : UI_PLAY, UI_TEXT,
                       "Play or pause (Space)")) {
        editor_stage_toggle_playing(stage);
    }
    bar.x -= UI_SPACING;
    if (ui_icon_button(ui_cut_left(&bar, 20), UI_STEP_ON, UI_DIM, "One step on (Right)")) {
        editor_stage_step(stage, 1);
    }
    ui_bar_toggle(&bar, "Loop", &stage->looping, NULL);
    static const float speeds[] = {0.1F, 0.25F, 0.5F, 1, 2, 4};
    char text[32];
    EDITOR_PRINT(text, "%g×", (double)stage->speed);
    if (ui_begin_dropdown("speed", ui_cut_left(&bar, 62), text)) {
        for (int i = 0; i < MOTE_COUNT_OF(speeds); i++) {
            EDITOR_PRINT(text, "%g×", (double)speeds[i]);
            stage->speed = ui_menu_item(text, NULL, stage->speed == speeds[i], true) ? speeds[i]
                                                                                     : stage->speed;
        }
        ui_end_popup();
    }
    uint32_t *seed = &stage->preview.playback.seed;
    EDITOR_PRINT(text, "Seed %u", (unsigned)*seed);
    if (ui_bar_button(&bar, text, UI_FLAT, "Another seed. Hold Shift for the one before.")) {
        *seed = ui_current_input()->modifiers & UI_SHIFT ? *seed - (*seed > 0) : *seed + 1;
        editor_preview_restart(&stage->preview);
    }
}

static void show_tabs(editor_session *session, ui_rect *bar) {
    const int problems = editor_count_problems(session);
    char counted[32];
    EDITOR_PRINT(counted, problems > 0 ? "Problems %d" : "Problems", problems);
    const char *const names[] = {"Timeline", "Shader", "Cost", counted, NULL};
    if (bar->width < ROOM_FOR_TABS) {
        int tab = (int)session->tab;
        ui_dropdown("tab", ui_cut_right(bar, 120), names, &tab);
        session->tab = (editor_tab)tab;
        return;
    }
    for (int tab = EDITOR_PROBLEMS; tab >= EDITOR_TIMELINE; tab--) {
        const ui_rect rect = ui_cut_right(bar, ui_button_width(names[tab]));
        if (ui_button(rect, names[tab], tab == (int)session->tab ? UI_ON : UI_FLAT, NULL)) {
            session->tab = (editor_tab)tab;
        }
        if (tab == EDITOR_PROBLEMS && problems > 0) {
            ui_fill_circle((ui_point){rect.x + rect.width - 4, rect.y + 4}, 3, UI_WARNING);
        }
    }
}

void editor_show_drawer(editor_session *session, ui_rect rect) {
    ui_begin_panel("drawer", rect, 8, UI_PANEL);
    ui_rect bar = ui_take(0, UI_ROW);
    show_tabs(session, &bar);
    show_transport(&session->stage, bar);
    ui_take(0, 0);
    switch (session->tab) {
    case EDITOR_TIMELINE:
        editor_show_timeline(session);
        break;
    case EDITOR_SHADER:
        editor_show_shader(session);
        break;
    case EDITOR_COST:
        editor_show_costs(session);
        break;
    case EDITOR_PROBLEMS:
        editor_show_problem_list(session);
        break;
    }
    ui_end_panel();
}
