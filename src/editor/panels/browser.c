#include "editor/panels/browser.h"

#include "editor/document/memory.h"
#include "editor/session/drop.h"
#include "editor/session/files.h"
#include "editor/ui/widgets.h"

#include <ctype.h>

#define LIST_HEIGHT 300.0F

enum { MOST_ENTRIES = 5000 };

typedef struct entry {
    const char *name;
    bool is_folder;
} entry;

static struct {
    mote_array entries;
    mote_arena names;
} listing;

static bool add_entry(void *user, const char *name) {
    const editor_request *request = user;
    const bool is_folder = cli_is_folder(editor_join(request->folder.chars, name).chars);
    if (name[0] != '.' && (is_folder || editor_suits(name, request->purpose))) {
        *(entry *)editor_push(&listing.entries, sizeof(entry)) =
            (entry){editor_need(mote_arena_copy_text(&listing.names, NULL, name)), is_folder};
    }
    return listing.entries.count < MOST_ENTRIES;
}

// Folders first, and then by name in any letter case.
static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    const unsigned char *x = (const unsigned char *)a->name;
    const unsigned char *y = (const unsigned char *)b->name;
    for (; *x && tolower(*x) == tolower(*y); x++) {
        y++;
    }
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder : tolower(*x) - tolower(*y);
}

static void list_folder(editor_request *request) {
    mote_arena_release(&listing.names, NULL);
    listing.entries.count = 0;
    mote_folder_list(request->folder.chars, add_entry, request);
    if (listing.entries.count > 0) {
        qsort(listing.entries.items, listing.entries.count, sizeof(entry), compare_entries);
    }
}

static void enter(editor_request *request, const char *folder) {
    request->folder = editor_absolute(editor_join(folder, "").chars);
    request->is_new = true;
}

bool editor_show_browser(editor_session *session) {
    editor_request *request = &session->request;
    const bool is_new = request->is_new;
    if (is_new) {
        list_folder(request);
    }
    request->is_new = false;
    ui_rect bar = ui_take(0, UI_ROW + 2);
    if (ui_bar_button(&bar, "Up", UI_PLAIN, "The folder above")) {
        enter(request, editor_join(request->folder.chars, "..").chars);
    }
    const char *shown = request->folder.chars;
    while (ui_text_size(shown).x > bar.width - 12 && strchr(shown + 1, '/')) {
        shown = strchr(shown + 1, '/');
    }
    ui_label(ui_inset(bar, 6, 0), UI_START, UI_DIM, shown);

    bool chosen = false;
    const ui_point top = ui_cursor();
    ui_fill_rect((ui_rect){top.x, top.y, ui_room().x, LIST_HEIGHT}, UI_SUNKEN, UI_ROUNDING);
    ui_push_name(request->folder.chars);
    ui_begin_scroll("entries", LIST_HEIGHT);
    const entry *entries = listing.entries.items;
    for (size_t i = 0; i < listing.entries.count; i++) {
        const ui_rect line = ui_take(0, UI_ROW);
        ui_place((ui_point){line.x, line.y + line.height});
        if (!ui_is_visible(line)) {
            continue;
        }
        const ui_touch touch = ui_area(entries[i].name, line, false);
        const bool is_named = strcmp(entries[i].name, request->file.chars) == 0;
        ui_fill_rect(line,
                     is_named        ? UI_SELECTED
                     : touch.hovered ? UI_PANEL
                                     : UI_CLEAR,
                     UI_ROUNDING);
        if (entries[i].is_folder) {
            ui_draw_icon((ui_point){line.x + 13, ui_centre(line).y}, UI_CLOSED, UI_ACCENT);
        }
        ui_label(ui_inset(line, 26, 0), UI_START, entries[i].is_folder ? UI_ACCENT : UI_TEXT,
                 entries[i].name);
        if (entries[i].is_folder && touch.clicked) {
            enter(request, editor_join(request->folder.chars, entries[i].name).chars);
        } else if (!entries[i].is_folder && touch.pressed) {
            request->file = editor_path_of(entries[i].name);
            chosen = touch.double_clicked && is_named;
        }
    }
    ui_take(0, 0);
    ui_end_scroll();
    ui_pop_id();
    ui_take(0, 2);
    // The dialog takes two frames to appear.
    int *frames_to_focus = ui_memory("focus", 0);
    *frames_to_focus = is_new ? 3 : *frames_to_focus - (*frames_to_focus > 0);
    if (*frames_to_focus > 0 && !ui_is_typing()) {
        ui_focus_next();
    }
    ui_line_edit("name", ui_take(0, UI_ROW), request->file.chars, sizeof request->file.chars,
                 "A name, or a path");
    return chosen;
}

void editor_accept_browser(editor_session *session) {
    editor_request *request = &session->request;
    const char *name = request->file.chars;
    const char *home = getenv("HOME");
    editor_path path = editor_join(mote_path_is_absolute(name) ? "" : request->folder.chars, name);
    if (home && name[0] == '~' && (name[1] == '/' || !name[1])) {
        path = editor_join(home, name + 1 + (name[1] == '/'));
    }
    if (cli_is_folder(path.chars)) {
        enter(request, path.chars);
        request->file.chars[0] = '\0';
    } else {
        editor_take_file(session, path.chars, false);
    }
}
