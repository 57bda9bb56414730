#include "editor/panels/records.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "editor/document/parameters.h"
#include "editor/panels/row.h"
#include "editor/panels/setting.h"
#include "editor/session/commands.h"

enum { MOST_OPEN_AT_FIRST = 2, MOST_LISTED = 256 }; // items of a list

editor_setting editor_setting_at(const editor_session *session, const editor_place *place,
                                 const mote_field *field) {
    return (editor_setting){*place, field, editor_find(editor_shown(session), place)};
}

// One that does not apply is left out, unless it has been set and so is warned of.
bool editor_is_shown(const editor_session *session, const editor_setting *setting) {
    const mote_scope scope = editor_scope(editor_shown(session), &setting->place);
    return setting->field->record != &mote_layer_record &&
           (!mote_unmet_condition(setting->field, &scope) ||
            editor_is_changed(editor_shown(session), setting) ||
            editor_problem_within(session, setting));
}

bool editor_holds_sought(const editor_session *session, const editor_place *place) {
    editor_place start = session->sought.place;
    start.depth = start.depth > place->depth ? place->depth : start.depth;
    return session->sought.field && editor_same_place(&start, place);
}

// ---- Groups and lists ----

void editor_show_record(editor_session *session, const editor_place *place) {
    const mote_record *record = editor_place_record(place);
    for (int i = 0; i < record->field_count; i++) {
        editor_show_field(session, place, &record->fields[i]);
    }
}

// With a tint, to show where it ends.
static void show_folded_record(editor_session *session, const editor_place *place) {
    const ui_point top = ui_cursor();
    editor_show_record(session, place);
    const float height = ui_cursor().y - top.y + UI_SPACING;
    ui_fill_rect((ui_rect){top.x, top.y - UI_SPACING, ui_room().x, height}, 0xC8D4F007,
                 UI_ROUNDING);
    ui_take(0, 0);
}

static void show_group(editor_session *session, const editor_setting *setting) {
    const mote_field *field = setting->field;
    const editor_place inner = editor_inside(&setting->place, field, 0);
    const bool is_changed = editor_is_changed(editor_shown(session), setting);
    ui_push_name(field->name);
    if (editor_holds_sought(session, &inner)) {
        *ui_memory("fold", true) = true;
    }
    ui_rect rest;
    const bool is_open = editor_fold("fold", editor_label_of(field->name).chars, field->help,
                                     is_changed || setting->place.depth == 1, UI_ROW, &rest);
    if (is_changed && ui_icon_button(rest, UI_CROSS, UI_ACCENT, "Reset all of these")) {
        editor_reset(editor_history_of(session), &setting->place, field);
    }
    editor_show_problems(session, &setting->place, field);
    if (is_open) {
        show_folded_record(session, &inner);
    }
    ui_pop_id();
}

// With its name, or else its kind or the layer that it names.
static editor_text title_of(const editor_version *version, const editor_place *place,
                            const char *item) {
    const mote_record *record = editor_place_record(place);
    editor_text detail = {""};
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        const void *value = item + field->offset;
        if (field == mote_kind_field(record)) {
            EDITOR_PRINT(detail.chars, "%s", field->choices[*(const int *)value].name);
        } else if (field->type == MOTE_FIELD_LAYER) {
            detail = editor_layer_name(version, *(const int *)value);
        } else if (field->type == MOTE_FIELD_TEXT && *(const char *const *)value) {
            EDITOR_PRINT(detail.chars, "%s", *(const char *const *)value);
        }
    }
    editor_text title;
    EDITOR_PRINT(title.chars, "%.60s %d%s%.160s", editor_label_of(record->name).chars,
                 place->steps[place->depth - 1].index + 1, detail.chars[0] ? ": " : "",
                 detail.chars);
    return title;
}

// Returns whether it has changed the list.
static bool show_item(editor_session *session, const editor_setting *list, int index) {
    editor_history *history = editor_history_of(session);
    const mote_field *field = list->field;
    const editor_place place = editor_inside(&list->place, field, index);
    const void *item = editor_find(editor_now(history), &place);
    const int count = mote_field_count(field, editor_find(editor_now(history), &list->place));
    const editor_text title = title_of(editor_now(history), &place, item);
    if (editor_holds_sought(session, &place)) {
        *ui_memory("fold", true) = true;
    }
    ui_rect rest;
    const bool is_open =
        editor_fold("fold", title.chars, NULL, count <= MOST_OPEN_AT_FIRST, 2 * UI_ROW, &rest);
    if (ui_icon_button(ui_cut_right(&rest, UI_ROW), UI_CROSS, UI_DIM, "Remove")) {
        editor_remove_listed(history, &list->place, field, index);
        return true;
    }
    if (field->record != &mote_parameter_record &&
        ui_icon_button(rest, UI_PLUS, UI_DIM, "Duplicate")) {
        editor_insert_item(history, &list->place, field, count, item);
        return true;
    }
    if (is_open) {
        show_folded_record(session, &place);
    }
    return false;
}

static void show_adder(editor_session *session, const editor_setting *list, ui_rect rect) {
    const mote_field *kind = mote_kind_field(list->field->record);
    char label[64];
    EDITOR_PRINT(label, "Add a %s", list->field->record->name);
    if (!kind) {
        if (ui_button(rect, label, UI_PLAIN, NULL)) {
            editor_add_item(session, &list->place, list->field, 0);
        }
    } else if (ui_begin_dropdown("add", rect, label)) {
        for (int i = 0; kind->choices[i].name; i++) {
            if (ui_menu_item(editor_label_of(kind->choices[i].name).chars, NULL, false, true)) {
                editor_add_item(session, &list->place, list->field, i);
            }
        }
        ui_end_popup();
    }
}

static void show_list(editor_session *session, const editor_setting *setting) {
    const editor_row row = editor_begin_row(session, setting);
    show_adder(session, setting, row.box);
    if (ui_begin_popup("menu", &row.more)) {
        if (ui_menu_item("Remove all", NULL, false, row.is_changed)) {
            editor_clear_setting(editor_history_of(session), &setting->place, setting->field);
        }
        ui_end_popup();
    }
    editor_end_row(&row);
    ui_push_name(setting->field->name);
    const int count =
        mote_field_count(setting->field, editor_find(editor_shown(session), &setting->place));
    bool has_changed = false;
    for (int i = 0; i < count && i < MOST_LISTED && !has_changed; i++) {
        ui_push_id(i);
        has_changed = show_item(session, setting, i);
        ui_pop_id();
    }
    if (count > 0) {
        ui_take(0, 0);
    }
    ui_pop_id();
}

void editor_show_any(editor_session *session, const editor_setting *setting) {
    if (setting->field->type == MOTE_FIELD_RECORD) {
        show_group(session, setting);
    } else if (setting->field->type == MOTE_FIELD_LIST) {
        show_list(session, setting);
    } else {
        editor_show_setting(session, setting);
    }
}

void editor_show_field(editor_session *session, const editor_place *place,
                       const mote_field *field) {
    const editor_setting setting = editor_setting_at(session, place, field);
    if (editor_is_shown(session, &setting)) {
        editor_show_any(session, &setting);
    }
}
