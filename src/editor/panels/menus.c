// The menu bar and the keyboard's shortcuts, from one table of commands.
#include "editor/document/memory.h"
#include "editor/panels/panels.h"
#include "editor/session/commands.h"
#include "editor/session/files.h"
#include "editor/ui/widgets.h"

#include <math.h>

#define ZOOM_STEP 0.25F

static void show_start_screen(editor_session *session) {
    session->on_start_screen = true;
}

static void open_file(editor_session *session) {
    editor_ask_for_file(session, EDITOR_FOR_OPENING, NULL);
}

static void save_as(editor_session *session) {
    editor_ask_for_file(session, EDITOR_FOR_SAVING, NULL);
}

static void ask_to_export(editor_session *session) {
    session->dialog = EDITOR_EXPORT;
}

static void quit(editor_session *session) {
    editor_leave(session, EDITOR_TO_QUIT, NULL);
}

static void undo(editor_session *session) {
    editor_undo(editor_history_of(session));
}

static void redo(editor_session *session) {
    editor_redo(editor_history_of(session));
}

static void add_layer(editor_session *session) {
    editor_add_layer(session, false);
}

static void add_child(editor_session *session) {
    editor_add_layer(session, true);
}

static void search(editor_session *session) {
    session->wants_search = true;
}

static void zoom_by(editor_session *session, float step) {
    float *zoom = &session->preferences.zoom;
    *zoom = fminf(fmaxf(*zoom + step, EDITOR_LEAST_ZOOM), EDITOR_MOST_ZOOM);
    editor_keep_preferences(session);
}

static void zoom_in(editor_session *session) {
    zoom_by(session, ZOOM_STEP);
}

static void zoom_out(editor_session *session) {
    zoom_by(session, -ZOOM_STEP);
}

static void show_keys(editor_session *session) {
    session->dialog = EDITOR_KEYS;
}

enum {
    ALWAYS = 1,       // it needs no effect on show
    WHILE_TYPING = 2, // its key works then too
    NEW_PART = 4      // of the menu
};

typedef struct command {
    const char *menu, *label, *keys;
    int key;
    unsigned modifiers;
    void (*run)(editor_session *session);
    unsigned flags;
} command;

static const command commands[] = {
    {"File", "New…", "Ctrl+N", 'N', UI_CONTROL, show_start_screen, ALWAYS | WHILE_TYPING},
    {"File", "Open…", "Ctrl+O", 'O', UI_CONTROL, open_file, ALWAYS | WHILE_TYPING},
    {"File", "Save", "Ctrl+S", 'S', UI_CONTROL, editor_save_document, WHILE_TYPING | NEW_PART},
    {"File", "Save as…", "Ctrl+Shift+S", 'S', UI_CONTROL | UI_SHIFT, save_as, WHILE_TYPING},
    {"File", "Export pictures…", "Ctrl+E", 'E', UI_CONTROL, ask_to_export, WHILE_TYPING | NEW_PART},
    {"File", "Copy the C that plays it", NULL, 0, 0, editor_copy_code, 0},
    {"File", "Quit", "Ctrl+Q", 'Q', UI_CONTROL, quit, ALWAYS | WHILE_TYPING | NEW_PART},
    {"Edit", "Undo", "Ctrl+Z", 'Z', UI_CONTROL, undo, 0},
    {"Edit", "Redo", "Ctrl+Y", 'Y', UI_CONTROL, redo, 0},
    {NULL, NULL, NULL, 'Z', UI_CONTROL | UI_SHIFT, redo, 0},
    {"Edit", "Add a layer", "Ctrl+L", 'L', UI_CONTROL, add_layer, NEW_PART},
    {"Edit", "Add a child layer", NULL, 0, 0, add_child, 0},
    {"Edit", "Duplicate", "Ctrl+D", 'D', UI_CONTROL, editor_duplicate_selection, NEW_PART},
    {"Edit", "Rename", "F2", UI_KEY_F2, 0, editor_rename_selection, 0},
    {"Edit", "Copy the layer", "Ctrl+C", 'C', UI_CONTROL, editor_copy_selected_layer, 0},
    {"Edit", "Paste layers", "Ctrl+V", 'V', UI_CONTROL, editor_paste, 0},
    {"Edit", "Delete", NULL, 0, 0, editor_delete_selection, 0},
    {"Edit", "Search settings", "Ctrl+F", 'F', UI_CONTROL, search, WHILE_TYPING | NEW_PART},
    {"View", "Larger interface", "Ctrl+=", '=', UI_CONTROL, zoom_in, ALWAYS},
    {"View", "Smaller interface", "Ctrl+-", '-', UI_CONTROL, zoom_out, ALWAYS},
    {"Help", "Mouse and keys", "F1", UI_KEY_F1, 0, show_keys, ALWAYS}};

static bool shows_effect(const editor_session *session) {
    return editor_is_open(&session->document) && !session->on_start_screen;
}

static bool can_run(const editor_session *session, const command *c) {
    if (c->run == quit) {
        return !session->system.resumes;
    }
    return c->flags & ALWAYS || shows_effect(session);
}

// Each is a step of its own.
static void run(editor_session *session, const command *c) {
    ui_stop_typing();
    editor_end_step(editor_history_of(session));
    c->run(session);
    editor_end_step(editor_history_of(session));
}

static void show_recent(editor_session *session) {
    if (ui_begin_menu("Open recent", session->preferences.recent_count > 0)) {
        for (int i = 0; i < session->preferences.recent_count; i++) {
            const editor_path path = session->preferences.recent[i];
            if (ui_menu_item(path.chars, NULL, false, true)) {
                editor_leave(session, EDITOR_TO_FILE, path.chars);
            }
        }
        ui_end_menu();
    }
}

static void show_item(editor_session *session, const command *c) {
    const editor_history *history = editor_history_of(session);
    const bool is_history = c->run == undo || c->run == redo;
    const char *step = c->run == undo ? editor_undo_name(history) : editor_redo_name(history);
    char label[96];
    EDITOR_PRINT(label, "%s %s", c->label, is_history && step ? step : "");
    for (char *at = strchr(label, '_'); at; at = strchr(at, '_')) {
        *at = ' ';
    }
    if (c->flags & NEW_PART) {
        ui_separator();
    }
    if (ui_menu_item(label, c->keys, false, can_run(session, c) && (!is_history || step))) {
        run(session, c);
    }
    if (c->run == open_file) {
        show_recent(session);
    }
}

void editor_show_menus(editor_session *session) {
    static const char *const menus[] = {"File", "Edit", "View", "Help"};
    if (!ui_begin_menu_bar()) {
        return;
    }
    for (int m = 0; m < MOTE_COUNT_OF(menus); m++) {
        if (ui_begin_menu(menus[m], true)) {
            for (const command *c = commands; c < commands + MOTE_COUNT_OF(commands); c++) {
                if (c->menu && strcmp(c->menu, menus[m]) == 0 &&
                    (c->run != quit || can_run(session, c))) {
                    show_item(session, c);
                }
            }
            ui_end_menu();
        }
    }
    if (editor_is_open(&session->document)) {
        char title[300];
        EDITOR_PRINT(title, "%.250s%s", editor_title(session).chars,
                     editor_is_modified(&session->document) ? "  •" : "");
        ui_label((ui_rect){220, 0, ui_current_input()->size.x - 440, UI_ROW}, UI_CENTRE, UI_DIM,
                 title);
    }
    ui_end_menu_bar();
}

static void take_plain_keys(editor_session *session) {
    editor_stage *stage = &session->stage;
    const int layer = editor_selected_layer(session);
    if (ui_take_character(' ')) {
        editor_stage_toggle_playing(stage);
    } else if (ui_take_character('f')) {
        stage->wants_framing = true;
    } else if (ui_take_key(UI_KEY_HOME, 0)) {
        editor_stage_seek(stage, 0);
    } else if (ui_take_key(UI_KEY_LEFT, 0)) {
        editor_stage_step(stage, -1);
    } else if (ui_take_key(UI_KEY_RIGHT, 0)) {
        editor_stage_step(stage, 1);
    } else if (layer > 0 && ui_take_key(UI_KEY_UP, 0)) {
        editor_select_layer(session, layer - 1);
    } else if (layer + 1 < editor_shown(session)->effect.layer_count &&
               ui_take_key(UI_KEY_DOWN, 0)) {
        editor_select_layer(session, layer + 1);
    } else if (ui_take_key(UI_KEY_ESCAPE, 0)) {
        session->search[0] = '\0';
    }
}

void editor_take_shortcuts(editor_session *session) {
    if (session->dialog != EDITOR_NO_DIALOG) {
        return;
    }
    for (const command *c = commands; c < commands + MOTE_COUNT_OF(commands); c++) {
        if (c->key != 0 && can_run(session, c) && (c->flags & WHILE_TYPING || !ui_is_busy()) &&
            ui_take_key(c->key, c->modifiers)) {
            run(session, c);
        }
    }
    if (shows_effect(session) && !ui_is_typing()) {
        take_plain_keys(session);
    } else if (editor_is_open(&session->document) && ui_take_key(UI_KEY_ESCAPE, 0)) {
        session->on_start_screen = false;
    }
}
