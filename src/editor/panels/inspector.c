// The panel of the selected layer's, material's or effect's settings. A layer's are on pages.
#include "editor/document/memory.h"
#include "editor/panels/panels.h"
#include "editor/panels/records.h"
#include "editor/panels/row.h"
#include "editor/panels/search.h"
#include "effect/table/parameter.h"

// ---- Pages ----

// Each group or list of a layer has a page, and so has each of these groups within one. But
// bindings are made at their settings, and following takes the place of a child layer's emission.
static const char *const promoted[] = {"geometry", "target"};

enum { MOST_PAGES = 32, ACROSS = 5 };

typedef struct page {
    editor_setting group; // with no field for the last page, of the settings that are in no group
    bool is_shown, is_changed;
    const editor_problem *problem;
} page;

typedef struct pages {
    editor_session *session;
    editor_place layer;
    page items[MOST_PAGES];
    int count;
} pages;

static bool is_following(const mote_field *field) {
    return strcmp(field->name, "follow") == 0;
}

static bool has_page(const editor_place *place, const mote_field *field) {
    bool has = place->depth == 1 && field->record && field->record != &mote_binding_record &&
               !is_following(field);
    for (int i = 0; i < MOTE_COUNT_OF(promoted); i++) {
        has = has || (place->depth == 2 && strcmp(field->name, promoted[i]) == 0);
    }
    return has;
}

// The settings before the first group share its page.
static int page_of(const pages *all, const editor_place *place, const mote_field *field) {
    const mote_field *outermost = place->depth > 1 ? place->steps[1].field : field;
    int found =
        outermost < all->items[0].group.field || is_following(outermost) ? 0 : all->count - 1;
    for (int depth = 1; depth <= place->depth; depth++) {
        for (int i = 0; i < all->count - 1; i++) {
            found = all->items[i].group.field ==
                            (depth < place->depth ? place->steps[depth].field : field)
                        ? i
                        : found;
        }
    }
    return found;
}

static bool add_page(void *user, const editor_setting *setting) {
    pages *all = user;
    if (has_page(&setting->place, setting->field) && all->count < MOST_PAGES - 1) {
        all->items[all->count++] = (page){.group = *setting};
    }
    return setting->place.depth == 1 && setting->field->type == MOTE_FIELD_RECORD;
}

static bool note_setting(void *user, const editor_setting *setting) {
    pages *all = user;
    page *on = &all->items[page_of(all, &setting->place, setting->field)];
    const bool is_shown = editor_is_shown(all->session, setting);
    on->is_shown = on->is_shown || is_shown;
    const bool goes_in = setting->place.depth == 1 && setting->field->type == MOTE_FIELD_RECORD;
    on->is_changed =
        on->is_changed || (!goes_in && editor_is_changed(editor_shown(all->session), setting));
    return goes_in && is_shown;
}

static void find_pages(pages *all) {
    const editor_session *session = all->session;
    editor_walk(editor_shown(session), &all->layer, add_page, all);
    all->items[all->count++] = (page){0};
    editor_walk(editor_shown(session), &all->layer, note_setting, all);
    const editor_problem *problems = session->stage.problems.items;
    for (size_t i = session->stage.problems.count; i-- > 0;) {
        if (problems[i].field &&
            editor_place_layer(&problems[i].place) == editor_place_layer(&all->layer)) {
            all->items[page_of(all, &problems[i].place, problems[i].field)].problem = &problems[i];
        }
    }
}

static bool show_page_button(const page *shown, ui_rect rect, bool is_chosen) {
    const mote_field *field = shown->group.field;
    const ui_style usual = shown->is_changed ? UI_PLAIN : UI_FLAT;
    const bool clicked =
        ui_button(rect, field ? editor_label_of(field->name).chars : "More",
                  is_chosen ? UI_ON : usual, field ? field->help : "The layer's other settings.");
    if (shown->problem) {
        ui_fill_circle((ui_point){rect.x + rect.width - 4, rect.y + 4}, 3,
                       shown->problem->is_error ? UI_ERROR : UI_WARNING);
    }
    return clicked;
}

static int choose_page(const pages *all) {
    const editor_setting *sought = &all->session->sought;
    int chosen = editor_holds_sought(all->session, &all->layer)
                     ? page_of(all, &sought->place, sought->field)
                     : *ui_memory("page", 0);
    chosen = all->items[chosen].is_shown ? chosen : 0;
    ui_rect line = {0};
    for (int i = 0, shown = 0; i < all->count; i++) {
        if (all->items[i].is_shown) {
            line = shown % ACROSS == 0 ? ui_take(ui_room().x - UI_PADDING, UI_ROW + 2) : line;
            chosen = show_page_button(&all->items[i], ui_column(line, shown++ % ACROSS, ACROSS),
                                      i == chosen)
                         ? i
                         : chosen;
        }
    }
    *ui_memory("page", 0) = chosen;
    ui_take(0, 2);
    return chosen;
}

// The fields of the struct at `place` that are on this page, and have no page of their own.
static void show_part(const pages *all, const editor_place *place, int index) {
    const mote_record *record = editor_place_record(place);
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (page_of(all, place, field) == index &&
            !(has_page(place, field) && field->type == MOTE_FIELD_RECORD)) {
            editor_show_field(all->session, place, field);
        }
    }
}

static void show_page(const pages *all, int index) {
    const editor_setting *group = &all->items[index].group;
    show_part(all, &all->layer, index);
    if (group->field && group->field->type == MOTE_FIELD_RECORD) {
        const editor_place inner = editor_inside(&group->place, group->field, 0);
        editor_show_problems(all->session, &group->place, group->field);
        ui_push_name(group->field->name);
        show_part(all, &inner, index);
        ui_pop_id();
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
    ui_rect line = ui_take(ui_room().x - UI_PADDING, UI_ROW + 2);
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
    ui_heading(line, UI_TEXT, editor_caption_of(editor_shown(session), place).chars);
    ui_take(0, 0);
}

void editor_show_inspector(editor_session *session, ui_rect rect) {
    const editor_place place = editor_selected_place(session);
    const bool is_layer = editor_place_layer(&place) != EDITOR_NONE;
    const editor_setting sought = session->sought;
    rect.width += UI_PADDING - 1; // so that the scroll bar stands in the padding
    ui_begin_panel("inspector", rect, UI_PADDING, UI_PANEL);
    show_heading(session, &place);
    pages all = {.session = session, .layer = place};
    int chosen = EDITOR_NONE;
    if (is_layer && !session->search[0]) {
        find_pages(&all);
        chosen = choose_page(&all);
    }
    // Each page of each subject keeps its own scrolling and open folds.
    ui_push_id(is_layer ? (int)session->layer_id : -2 - place.material);
    ui_push_id(session->search[0] ? -2 : chosen);
    ui_begin_scroll("settings", 0);
    ui_reserve_scroll_bar();
    if (session->search[0]) {
        editor_show_search(session);
    } else if (chosen != EDITOR_NONE) {
        show_page(&all, chosen);
    } else {
        if (place.material != EDITOR_NONE) {
            show_material_name(session, &place);
        }
        editor_show_record(session, &place);
    }
    ui_take(0, UI_SPACING);
    editor_show_problems(session, &place, NULL);
    ui_take(0, UI_PADDING);
    ui_end_scroll();
    ui_pop_id();
    ui_pop_id();
    ui_end_panel();
    if (session->sought.field == sought.field &&
        editor_same_place(&session->sought.place, &sought.place)) {
        session->sought.field = NULL; // unless another has just been asked for
    }
}
