#include "editor/panels/row.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "editor/document/parameters.h"
#include "file/native/format.h"

#include <ctype.h>

#define LABEL_WIDTH 126.0F
#define MARK_WIDTH 8.0F
#define BUTTON_WIDTH 16.0F
#define INDENT 22.0F

editor_text editor_label_of(const char *name) {
    static const char *const capitals[] = {"uv", "glsl", "2d", "3d"};
    editor_text label;
    EDITOR_PRINT(label.chars, "%s", name);
    for (char *word = label.chars; *word;) {
        const size_t length = strcspn(word, "_");
        size_t raised = word == label.chars;
        for (int i = 0; i < MOTE_COUNT_OF(capitals); i++) {
            raised = strlen(capitals[i]) == length && strncmp(word, capitals[i], length) == 0
                         ? length
                         : raised;
        }
        for (size_t i = 0; i < raised; i++) {
            word[i] = (char)toupper((unsigned char)word[i]);
        }
        word += length;
        if (*word) {
            *word++ = ' ';
        }
    }
    return label;
}

const mote_condition *editor_unmet(const editor_version *version, const editor_setting *setting) {
    editor_place outer = setting->place;
    for (outer.depth = 0; outer.depth <= setting->place.depth; outer.depth++) {
        const mote_scope scope = editor_scope(version, &outer);
        const mote_condition *unmet = mote_unmet_condition(
            outer.depth < setting->place.depth ? outer.steps[outer.depth].field : setting->field,
            &scope);
        if (unmet) {
            return unmet;
        }
    }
    return NULL;
}

bool editor_is_changed(const editor_version *version, const editor_setting *setting) {
    mote_any_item room;
    return !mote_is_default(setting->field, setting->owner,
                            editor_defaults(version, &setting->place, &room));
}

const editor_problem *editor_problem_within(const editor_session *session,
                                            const editor_setting *setting) {
    const editor_problem *problems = session->stage.problems.items;
    for (size_t i = 0; i < session->stage.problems.count; i++) {
        editor_place start = problems[i].place;
        const int depth = setting->place.depth;
        const mote_field *field =
            start.depth > depth ? start.steps[depth].field : problems[i].field;
        start.depth = start.depth > depth ? depth : start.depth;
        if (editor_same_place(&start, &setting->place) &&
            (!setting->field || field == setting->field)) {
            return &problems[i];
        }
    }
    return NULL;
}

static void show_help(const editor_row *row) {
    const mote_field *field = row->setting.field;
    ui_begin_tooltip();
    ui_paragraph(UI_TEXT, field->help);
    editor_text facts;
    if (field->unit) {
        EDITOR_PRINT(facts.chars, "Unit: %s", field->unit);
        ui_paragraph(UI_DIM, facts.chars);
    }
    const bool has_limits = field->slider_min < field->slider_max && field->max < 1e6;
    if (has_limits) {
        const double scale = mote_field_scale(field);
        EDITOR_PRINT(facts.chars, "From %.4g to %.6g", field->min / scale, field->max / scale);
        ui_paragraph(UI_DIM, facts.chars);
    }
    ui_paragraph(UI_DIM, editor_setting_path(&row->setting.place, field).chars);
    ui_end_tooltip();
}

static void show_mark(const editor_row *row, ui_rect rect) {
    if (row->is_changed && !(row->setting.field->flags & MOTE_FIELD_REQUIRED)) {
        const ui_touch touch = ui_area("reset", ui_inset(rect, -3, 0), false);
        ui_fill_circle(ui_centre(rect), touch.hovered ? 4.5F : 2.5F, UI_ACCENT);
        ui_tooltip(touch, "Changed. Click to reset it.");
        if (touch.clicked) {
            editor_clear_setting(editor_history_of(row->session), &row->setting.place,
                                 row->setting.field);
        }
    }
}

editor_row editor_begin_row(editor_session *session, const editor_setting *setting) {
    const editor_version *version = editor_shown(session);
    editor_row row = {.session = session,
                      .setting = *setting,
                      .scope = editor_scope(version, &setting->place),
                      .is_changed = editor_is_changed(version, setting),
                      .box = ui_take(0, UI_ROW)};
    ui_push_name(setting->field->name);
    if (session->sought.field == setting->field &&
        editor_same_place(&session->sought.place, &setting->place)) {
        if (!ui_is_visible(ui_inset(row.box, 0, UI_ROW / 2 - 1))) {
            ui_scroll_here();
        }
    }
    show_mark(&row, ui_cut_left(&row.box, MARK_WIDTH));
    const ui_rect label = ui_cut_left(&row.box, LABEL_WIDTH - MARK_WIDTH - UI_SPACING);
    const ui_touch touch = ui_area("label", label, false);
    const bool applies = !editor_unmet(version, setting);
    ui_label(label, UI_START,
             !applies         ? UI_FAINT
             : row.is_changed ? UI_TEXT
                              : UI_DIM,
             editor_label_of(setting->field->name).chars);
    if (ui_wants_tooltip(touch)) {
        show_help(&row);
    }
    row.more = ui_cut_right(&row.box, BUTTON_WIDTH);
    const mote_field_type type = setting->field->type;
    const char *tip = type == MOTE_FIELD_VALUE   ? "Constant, random, or changing over time"
                      : type == MOTE_FIELD_RANGE ? "Constant or random"
                                                 : "More";
    const bool has_modes = type == MOTE_FIELD_VALUE || type == MOTE_FIELD_RANGE;
    if (ui_icon_button(row.more, has_modes ? UI_OPENED : UI_MORE, has_modes ? UI_DIM : UI_FAINT,
                       tip) ||
        touch.right_clicked) {
        ui_open_popup("menu");
    }
    return row;
}

static void show_note(ui_color color, const char *text) {
    const ui_point at = ui_cursor();
    ui_place((ui_point){at.x + MARK_WIDTH + UI_SPACING, at.y - 2});
    ui_paragraph(color, text);
}

void editor_show_problems(const editor_session *session, const editor_place *place,
                          const mote_field *field) {
    const editor_problem *problems = session->stage.problems.items;
    for (size_t i = 0; i < session->stage.problems.count; i++) {
        if (problems[i].field == field && editor_same_place(&problems[i].place, place)) {
            char text[600];
            const bool needs_subject = field && (strncmp(problems[i].message, "is ", 3) == 0 ||
                                                 strncmp(problems[i].message, "has ", 4) == 0);
            EDITOR_PRINT(text, "%s%s", needs_subject ? "This " : "", problems[i].message);
            text[0] = (char)(field ? toupper((unsigned char)text[0]) : text[0]);
            show_note(problems[i].is_error ? UI_ERROR : UI_WARNING, text);
        }
    }
}

void editor_end_row(const editor_row *row) {
    const mote_condition *unmet = editor_unmet(editor_shown(row->session), &row->setting);
    if (unmet && !editor_problem_within(row->session, &row->setting)) {
        editor_text text;
        EDITOR_PRINT(text.chars, "It needs %s.", unmet->text);
        show_note(UI_FAINT, text.chars);
    }
    editor_show_problems(row->session, &row->setting.place, row->setting.field);
    ui_pop_id();
}

void editor_row_set(const editor_row *row, const void *value) {
    editor_set(editor_history_of(row->session), &row->setting.place, row->setting.field, value);
}

ui_rect editor_detail(const char *label, const char *help) {
    ui_rect line = ui_take(0, UI_ROW);
    ui_cut_left(&line, INDENT - UI_SPACING);
    const ui_rect text = ui_cut_left(&line, LABEL_WIDTH - INDENT);
    ui_label(text, UI_START, UI_DIM, label);
    ui_tooltip(ui_area(label, text, false), help);
    ui_cut_right(&line, BUTTON_WIDTH);
    return line;
}

ui_rect editor_detail_area(float height) {
    ui_rect area = ui_take(0, height);
    ui_cut_left(&area, INDENT - UI_SPACING);
    ui_cut_right(&area, BUTTON_WIDTH);
    return area;
}

bool editor_fold(const char *name, const char *title, const char *help, bool at_first, float extra,
                 ui_rect *rest) {
    ui_take(0, 0);
    ui_rect line = ui_take(0, UI_ROW + 2);
    const ui_rect whole = line;
    *rest = ui_cut_right(&line, extra);
    const ui_touch touch = ui_area(name, line, false);
    int *is_open = ui_memory(name, at_first);
    *is_open = *is_open != touch.clicked;
    const bool open = *is_open;
    ui_fill_rect(whole, touch.hovered ? UI_FIELD : UI_RAISED, UI_ROUNDING);
    ui_draw_icon(ui_centre(ui_cut_left(&line, 20)), open ? UI_OPENED : UI_CLOSED, UI_DIM);
    ui_heading(line, UI_TEXT, title);
    ui_tooltip(touch, help);
    return open;
}
