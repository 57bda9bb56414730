// The tables of what each layer costs, and of what is wrong.
#include "editor/document/memory.h"
#include "editor/panels/tabs.h"
#include "editor/ui/widgets.h"

#include <math.h>

#define LINE_HEIGHT 20.0F

static ui_rect take_line(void) {
    const ui_rect line = ui_take(0, LINE_HEIGHT);
    ui_place((ui_point){line.x, line.y + line.height + 1});
    return line;
}

// ---- Cost ----

// Returns what is left of the line.
static ui_rect show_cells(ui_rect line, ui_color color, const char *const cells[4]) {
    ui_label(ui_inset(ui_cut_left(&line, 130), 6, 0), UI_START, color, cells[0]);
    for (int i = 1; i < 4; i++) {
        ui_label(ui_cut_left(&line, i == 3 ? 104 : 72), UI_END, color, cells[i]);
    }
    return ui_inset(line, 14, 6);
}

static ui_rect show_cost(ui_rect line, ui_color color, const char *name, int64_t particles,
                         const editor_cost *cost) {
    char cells[3][32] = {"", "…", "…"};
    EDITOR_PRINT(cells[0], "%lld", (long long)particles);
    if (cost) {
        EDITOR_PRINT(cells[1], "%lld", (long long)cost->draws);
        EDITOR_PRINT(cells[2], "%.1f", cost->microseconds);
    }
    return show_cells(line, color, (const char *const[]){name, cells[0], cells[1], cells[2]});
}

void editor_show_costs(editor_session *session) {
    const editor_version *version = editor_shown(session);
    editor_stage *stage = &session->stage;
    const editor_cost *costs = session->costs.layers;
    session->wants_costs = true;
    const ui_rect heading = take_line();
    show_cells(heading, UI_FAINT,
               (const char *const[]){"Layer", "Particles", "Draws", "Microseconds"});
    ui_tooltip(
        ui_area("heading", heading, false),
        "Each layer is played alone to the playhead, and timed as it is updated and packed on one "
        "thread. The GPU's time is not counted: see Overdraw. Layers share draws where they can.");
    ui_begin_scroll("costs", 0);
    editor_cost total = {.draws = stage->draws};
    for (int i = 0; i < version->effect.layer_count; i++) {
        total.microseconds +=
            costs[i].layer_id == version->layer_ids[i] ? costs[i].microseconds : 0;
    }
    int64_t all = 0;
    for (int i = 0; i < version->effect.layer_count; i++) {
        const bool is_known = costs[i].layer_id == version->layer_ids[i];
        int64_t live = mote_emitter_read(stage->preview.world, stage->preview.emitter, i, NULL, 0);
        live = live > 0 ? live : 0;
        all += live;
        ui_rect bar = show_cost(take_line(), UI_DIM, editor_layer_name(version, i).chars, live,
                                is_known ? &costs[i] : NULL);
        bar.width *= is_known ? (float)(costs[i].microseconds / fmax(total.microseconds, 1e-9)) : 0;
        ui_fill_rect(bar, UI_PRIMARY, 2);
    }
    show_cost(take_line(), UI_TEXT, "Together", all, &total);
    ui_take(0, 0);
    ui_end_scroll();
}

// ---- Problems ----

int editor_count_problems(const editor_session *session) {
    int count = (int)session->stage.problems.count;
    for (const char *at = session->document.warnings; *at; at++) {
        count += *at == '\n';
    }
    return count;
}

static editor_text describe_place(const editor_version *version, const editor_problem *problem) {
    const int layer = editor_place_layer(&problem->place);
    editor_text text = {"Effect"};
    if (problem->place.material != EDITOR_NONE) {
        text = editor_material_name(version, editor_material_id(problem->place.material));
    } else if (layer != EDITOR_NONE) {
        text = editor_layer_name(version, layer);
    }
    if (problem->field) {
        const editor_text path = editor_setting_path(&problem->place, problem->field);
        const size_t end = strlen(text.chars);
        editor_print(text.chars + end, sizeof text.chars - end, ": %s",
                     layer == EDITOR_NONE ? path.chars : strchr(path.chars, '.') + 1);
    }
    return text;
}

void editor_show_problem_list(editor_session *session) {
    const editor_version *version = editor_shown(session);
    const editor_problem *problems = session->stage.problems.items;
    ui_begin_scroll("problems", 0);
    // They are of the version that was loaded last, whose places this one may not have.
    for (size_t i = 0;
         version->revision == session->stage.loaded_revision && i < session->stage.problems.count;
         i++) {
        ui_rect line = take_line();
        ui_push_id((int)i);
        const ui_touch touch = ui_area("problem", line, false);
        ui_pop_id();
        ui_fill_rect(line, touch.hovered ? UI_RAISED : UI_CLEAR, UI_ROUNDING);
        ui_fill_circle(ui_centre(ui_cut_left(&line, 14)), 3,
                       problems[i].is_error ? UI_ERROR : UI_WARNING);
        const editor_text where = describe_place(version, &problems[i]);
        ui_label(ui_cut_left(&line, fminf(ui_text_size(where.chars).x + 4, 260)), UI_START, UI_TEXT,
                 where.chars);
        ui_label(line, UI_START, UI_DIM, problems[i].message);
        ui_tooltip(touch, problems[i].message);
        if (touch.clicked) {
            editor_reveal(session, &problems[i].place, problems[i].field);
        }
    }
    if (session->document.warnings[0]) {
        ui_rect line = ui_take(0, UI_ROW);
        const bool dismisses = ui_button(ui_cut_right(&line, 70), "Dismiss", UI_FLAT, NULL);
        ui_heading(line, UI_DIM, "When the file was read");
        ui_paragraph(UI_WARNING, session->document.warnings);
        session->document.warnings[0] = (char)(dismisses ? '\0' : session->document.warnings[0]);
    } else if (session->stage.problems.count == 0) {
        ui_paragraph(UI_FAINT, "Nothing is wrong.");
    }
    ui_take(0, 0);
    ui_end_scroll();
}
