// The settings of the selected layer, material or effect, laid out from the table of fields.
#include "editor/document/edits.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "editor/document/parameters.h"
#include "editor/panels/panels.h"
#include "editor/panels/row.h"
#include "editor/panels/setting.h"
#include "editor/session/commands.h"
#include "file/text.h"

static editor_setting setting_at(const editor_session *session, const editor_place *place,
                                 const mote_field *field) {
    return (editor_setting){*place, field, editor_find(editor_shown(session), place)};
}

// One that does not apply is left out, unless it has been set and so is warned of.
static bool is_shown(const editor_session *session, const editor_setting *setting) {
    const mote_scope scope = editor_scope(editor_shown(session), &setting->place);
    return setting->field->record != &mote_layer_record &&
           (!mote_unmet_condition(setting->field, &scope) ||
            editor_is_changed(editor_shown(session), setting) ||
            editor_problem_within(session, setting));
}

static bool holds_sought(const editor_session *session, const editor_place *place) {
    editor_place start = session->sought.place;
    start.depth = start.depth > place->depth ? place->depth : start.depth;
    return session->sought.field && editor_same_place(&start, place);
}

// ---- Groups and lists ----

static void show_field(editor_session *session, const editor_place *place, const mote_field *field);

static void show_record(editor_session *session, const editor_place *place) {
    const mote_record *record = editor_place_record(place);
    for (int i = 0; i < record->field_count; i++) {
        show_field(session, place, &record->fields[i]);
    }
}

static void show_group(editor_session *session, const editor_setting *setting) {
    const mote_field *field = setting->field;
    const editor_place inner = editor_inside(&setting->place, field, 0);
    const bool is_changed = editor_is_changed(editor_shown(session), setting);
    ui_push_name(field->name);
    if (holds_sought(session, &inner)) {
        *ui_memory("fold", true) = true;
    }
    ui_rect rest;
    const bool is_open = editor_fold("fold", editor_label_of(field->name).chars, field->help,
                                     is_changed, UI_ROW, &rest);
    if (is_changed && ui_icon_button(rest, UI_CROSS, UI_ACCENT, "Reset all of these")) {
        editor_reset(editor_history_of(session), &setting->place, field);
    }
    editor_show_problems(session, &setting->place, field);
    if (is_open) {
        show_record(session, &inner);
        ui_take(0, 4);
    }
    ui_pop_id();
}

// Returns whether it has changed the list.
static bool show_item(editor_session *session, const editor_setting *list, int index) {
    editor_history *history = editor_history_of(session);
    const mote_field *field = list->field;
    const editor_place place = editor_inside(&list->place, field, index);
    const void *item = editor_find(editor_now(history), &place);
    const mote_field *kind = mote_kind_field(field->record);
    editor_text title;
    EDITOR_PRINT(title.chars, "%.60s %d%s%.60s", editor_label_of(field->record->name).chars,
                 index + 1, kind ? ": " : "",
                 kind ? kind->choices[*(const int *)((const char *)item + kind->offset)].name : "");
    if (holds_sought(session, &place)) {
        *ui_memory("fold", true) = true;
    }
    ui_rect rest;
    const bool is_open = editor_fold("fold", title.chars, NULL, true, 2 * UI_ROW, &rest);
    if (ui_icon_button(ui_cut_right(&rest, UI_ROW), UI_CROSS, UI_DIM, "Remove")) {
        editor_remove_listed(history, &list->place, field, index);
        return true;
    }
    if (field->record != &mote_parameter_record &&
        ui_icon_button(rest, UI_PLUS, UI_DIM, "Duplicate")) {
        const int count = mote_field_count(field, editor_find(editor_now(history), &list->place));
        editor_insert_item(history, &list->place, field, count, item);
        return true;
    }
    if (is_open) {
        show_record(session, &place);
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
    enum { MOST_LISTED = 256 };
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
        ui_take(0, 2);
        ui_separator();
        ui_take(0, 2);
    }
    ui_pop_id();
}

static void show_any(editor_session *session, const editor_setting *setting) {
    if (setting->field->type == MOTE_FIELD_RECORD) {
        show_group(session, setting);
    } else if (setting->field->type == MOTE_FIELD_LIST) {
        show_list(session, setting);
    } else {
        editor_show_setting(session, setting);
    }
}

static void show_field(editor_session *session, const editor_place *place,
                       const mote_field *field) {
    const editor_setting setting = setting_at(session, place, field);
    if (is_shown(session, &setting)) {
        show_any(session, &setting);
    }
}

// ---- A layer's pages ----

// Each group or list has a page. The settings before the first group share its page, and the other
// single settings have one more, numbered as a field past the last.
static int page_of(const mote_field *field) {
    const mote_field *first_group = mote_layer_record.fields;
    while (!first_group->record) {
        first_group++;
    }
    const mote_field *page = field < first_group ? first_group : field;
    return page->record ? (int)(page - mote_layer_record.fields) : mote_layer_record.field_count;
}

typedef struct page_facts {
    bool is_shown, is_changed;
    const editor_problem *problem;
} page_facts;

static page_facts facts_of(const editor_session *session, const editor_place *layer, int page) {
    page_facts facts = {0};
    for (int i = 0; i < mote_layer_record.field_count; i++) {
        const editor_setting setting = setting_at(session, layer, &mote_layer_record.fields[i]);
        if (page_of(setting.field) == page) {
            facts.is_shown = facts.is_shown || is_shown(session, &setting);
            facts.is_changed =
                facts.is_changed || editor_is_changed(editor_shown(session), &setting);
            facts.problem =
                facts.problem ? facts.problem : editor_problem_within(session, &setting);
        }
    }
    return facts;
}

static int show_page_buttons(editor_session *session, const editor_place *layer) {
    enum { ACROSS = 5 };
    int chosen = *ui_memory("page", page_of(mote_layer_record.fields));
    if (holds_sought(session, layer)) {
        const editor_setting *sought = &session->sought;
        chosen = page_of(sought->place.depth > 1 ? sought->place.steps[1].field : sought->field);
    }
    chosen = facts_of(session, layer, chosen).is_shown ? chosen : page_of(mote_layer_record.fields);
    ui_rect line = {0};
    for (int page = 0, shown = 0; page <= mote_layer_record.field_count; page++) {
        const page_facts facts = facts_of(session, layer, page);
        if (!facts.is_shown) {
            continue;
        }
        const mote_field *field =
            page < mote_layer_record.field_count ? &mote_layer_record.fields[page] : NULL;
        line = shown % ACROSS == 0 ? ui_take(0, UI_ROW + 2) : line;
        const ui_rect rect = ui_column(line, shown++ % ACROSS, ACROSS);
        if (ui_button(rect, field ? editor_label_of(field->name).chars : "More",
                      page == chosen     ? UI_ON
                      : facts.is_changed ? UI_PLAIN
                                         : UI_FLAT,
                      field ? field->help : "The layer's other settings.")) {
            chosen = page;
        }
        if (facts.problem) {
            ui_fill_circle((ui_point){rect.x + rect.width - 4, rect.y + 4}, 3,
                           facts.problem->is_error ? UI_ERROR : UI_WARNING);
        }
    }
    *ui_memory("page", 0) = chosen;
    ui_take(0, 0);
    return chosen;
}

static void show_page(editor_session *session, const editor_place *layer, int page) {
    for (int i = 0; i < mote_layer_record.field_count; i++) {
        const mote_field *field = &mote_layer_record.fields[i];
        if (page_of(field) == page && field->type == MOTE_FIELD_RECORD) {
            const editor_place inner = editor_inside(layer, field, 0);
            editor_show_problems(session, layer, field);
            ui_push_name(field->name);
            show_record(session, &inner);
            ui_pop_id();
        } else if (page_of(field) == page) {
            show_field(session, layer, field);
        }
    }
}

// ---- Searching ----

typedef struct search {
    editor_session *session;
    bool in_help; // no name has the words
    bool counts_only;
    int found;
    editor_place last; // of the latest that was shown
} search;

// Each word of `words` must be somewhere in `text`.
static bool has_words(const char *text, const char *words) {
    for (const char *word = words + strspn(words, " _."); *word; word += strspn(word, " _.")) {
        const size_t length = strcspn(word, " _.");
        const char *at = text;
        while (*at && !mote_starts_with(at, word, length)) {
            at++;
        }
        if (!*at) {
            return false;
        }
        word += length;
    }
    return true;
}

static editor_text caption_of(const editor_version *version, const editor_place *place) {
    editor_text caption = {"Effect"};
    if (place->material != EDITOR_NONE) {
        EDITOR_PRINT(caption.chars, "Material %.100s",
                     editor_material_name(version, editor_material_id(place->material)).chars);
    }
    for (int i = 0; i < place->depth; i++) {
        const mote_field *field = place->steps[i].field;
        const size_t end = strlen(caption.chars);
        if (field->record == &mote_layer_record) {
            caption = editor_layer_name(version, place->steps[i].index);
        } else {
            editor_print(caption.chars + end, sizeof caption.chars - end,
                         field->type == MOTE_FIELD_LIST ? "  /  %s %d" : "  /  %s", field->name,
                         place->steps[i].index + 1);
        }
    }
    return caption;
}

static bool show_if_found(void *user, const editor_setting *setting) {
    search *s = user;
    const mote_field *field = setting->field;
    const editor_place *place = &setting->place;
    if (field->record == &mote_layer_record) {
        return false;
    }
    const bool in_group = place->depth > (place->material == EDITOR_NONE);
    char text[1024];
    EDITOR_PRINT(text, "%s %s %s", in_group ? place->steps[place->depth - 1].field->name : "",
                 field->name, s->in_help ? field->help : "");
    if (field->type == MOTE_FIELD_RECORD || !has_words(text, s->session->search)) {
        return true;
    }
    if (!s->counts_only) {
        const editor_text caption = caption_of(editor_shown(s->session), place);
        if (s->found == 0 || !editor_same_place(&s->last, place)) {
            ui_heading(ui_take(0, UI_ROW + 4), UI_DIM, caption.chars);
        }
        s->last = *place;
        ui_push_name(editor_setting_path(place, field).chars);
        show_any(s->session, setting);
        ui_pop_id();
    }
    s->found++;
    return field->type != MOTE_FIELD_LIST;
}

// In the selected layer, its material and the effect.
static void search_all(search *s) {
    const int material = editor_selected_material(s->session);
    const editor_place places[] = {editor_layer_place(editor_selected_layer(s->session)),
                                   editor_effect_place(), editor_material_place(material)};
    s->found = 0;
    for (int i = 0; i < MOTE_COUNT_OF(places) - (material == EDITOR_NONE); i++) {
        ui_push_id(i);
        editor_walk_history(editor_history_of(s->session), &places[i], show_if_found, s);
        ui_pop_id();
    }
}

static void show_search(editor_session *session) {
    search s = {.session = session, .counts_only = true};
    search_all(&s);
    s = (search){.session = session, .in_help = s.found == 0};
    search_all(&s);
    if (s.found == 0) {
        ui_paragraph(UI_DIM, "No setting has those words in its name or its help.");
    }
}

// ---- The panel ----

static void show_material_name(editor_session *session, const editor_place *place) {
    ui_rect line = ui_take(0, UI_ROW);
    ui_label(ui_inset(ui_cut_left(&line, 126), 12, 0), UI_START, UI_TEXT, "Name");
    ui_cut_right(&line, 16);
    const char *given = editor_shown(session)->materials[place->material].def.name;
    char name[256];
    EDITOR_PRINT(name, "%s", given ? given : "");
    if (session->wants_name) {
        session->wants_name = false;
        ui_focus_next();
    }
    if (ui_line_edit("name", line, name, sizeof name, "none") && name[0] &&
        !editor_rename_material(editor_history_of(session), place->material, name)) {
        editor_notify(session, "There is a material called %s already", name);
    }
}

static void show_heading(editor_session *session, const editor_place *place) {
    ui_rect line = ui_take(0, UI_ROW + 2);
    ui_rect box = ui_inset(ui_cut_right(&line, 170), 0, 1);
    if (session->search[0] &&
        ui_icon_button(ui_cut_right(&box, UI_ROW), UI_CROSS, UI_DIM, "Clear")) {
        session->search[0] = '\0';
    }
    if (session->wants_search) {
        ui_focus_next();
    }
    session->wants_search = false;
    ui_line_edit("search", box, session->search, sizeof session->search, "Search settings");
    ui_heading(line, UI_TEXT, caption_of(editor_shown(session), place).chars);
    ui_take(0, 0);
}

void editor_show_inspector(editor_session *session, ui_rect rect) {
    const editor_place place = editor_selected_place(session);
    const bool is_layer = editor_place_layer(&place) != EDITOR_NONE;
    const mote_field *const sought = session->sought.field;
    ui_begin_panel("inspector", rect, UI_PADDING, UI_PANEL);
    show_heading(session, &place);
    const int page = is_layer && !session->search[0] ? show_page_buttons(session, &place) : -1;
    // Each page of each subject keeps its own scrolling and open folds.
    ui_push_id(is_layer ? (int)session->layer_id : -2 - place.material);
    ui_push_id(session->search[0] ? -2 : page);
    ui_begin_scroll("settings", 0);
    if (session->search[0]) {
        show_search(session);
    } else if (is_layer) {
        editor_show_problems(session, &place, NULL);
        show_page(session, &place, page);
    } else {
        editor_show_problems(session, &place, NULL);
        if (place.material != EDITOR_NONE) {
            show_material_name(session, &place);
        }
        show_record(session, &place);
    }
    ui_take(0, UI_PADDING);
    ui_end_scroll();
    ui_pop_id();
    ui_pop_id();
    ui_end_panel();
    session->sought.field = session->sought.field == sought ? NULL : session->sought.field;
}
