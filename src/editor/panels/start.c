// What a new effect starts from: templates, the gallery and recent files.
#include "editor/document/memory.h"
#include "editor/panels/panels.h"
#include "editor/panels/row.h"
#include "editor/session/files.h"

#include <math.h>

#define SIDE_WIDTH 250.0F
#define TILE_WIDTH 148.0F
#define PICTURE_HEIGHT 108.0F
#define TILE_GAP 12.0F

static void show_side(editor_session *session) {
    ui_push_font(UI_TITLE_FONT);
    ui_label(ui_take(0, 32), UI_START, UI_TEXT, "mote");
    ui_pop_font();
    ui_paragraph(UI_DIM, "Pick something to start from, or drop an effect file on this window.");
    ui_take(0, 8);
    if (ui_button(ui_take(0, 30), "Open a file…", UI_MAIN, NULL)) {
        editor_ask_for_file(session, EDITOR_FOR_OPENING, NULL);
    }
    if (session->gallery.shelves[0].count == 0 &&
        ui_button(ui_take(0, 30), "Start a plain effect", UI_PLAIN, NULL)) {
        editor_leave(session, EDITOR_TO_TEMPLATE, NULL);
    }
    if (editor_is_open(&session->document) &&
        ui_button(ui_take(0, 30), "Back to the effect", UI_PLAIN, NULL)) {
        session->on_start_screen = false;
    }
    const editor_preferences *preferences = &session->preferences;
    ui_take(0, 10);
    ui_heading(ui_take(0, UI_ROW), UI_DIM, preferences->recent_count > 0 ? "Recent" : "");
    for (int i = 0; i < preferences->recent_count; i++) {
        const editor_path path = preferences->recent[i];
        const ui_rect line = ui_take(0, UI_ROW + 2);
        const ui_touch touch = ui_area(path.chars, line, false);
        ui_fill_rect(ui_inset(line, -6, 0), touch.hovered ? UI_RAISED : UI_CLEAR, UI_ROUNDING);
        ui_label(line, UI_START, UI_TEXT, mote_path_file_name(path.chars));
        ui_tooltip(touch, path.chars);
        if (touch.clicked) {
            editor_leave(session, EDITOR_TO_FILE, path.chars);
        }
    }
}

// "1-spray.mote.json" is "Spray": the number only puts it in order.
static editor_text title_of(const char *path) {
    editor_path stem = editor_stem(path);
    for (char *at = stem.chars; *at; at++) {
        *at = (char)(*at == '-' ? '_' : *at);
    }
    return editor_label_of(stem.chars + strspn(stem.chars, "0123456789_"));
}

static void show_tile(editor_session *session, editor_shelf *shelf, int index, ui_rect tile) {
    const char *path = cli_files_path(&shelf->files, (size_t)index);
    const ui_touch touch = ui_area(path, tile, false);
    const ui_rect picture = ui_cut_top(&tile, PICTURE_HEIGHT);
    if (shelf->pictures[index]) {
        ui_draw_texture(picture, shelf->pictures[index], false, 6);
    } else {
        ui_fill_rect(picture, 0x101218FF, 6);
    }
    ui_outline_rect(picture, touch.hovered ? UI_ACCENT : UI_RAISED, 6);
    ui_label(tile, UI_CENTRE, touch.hovered ? UI_TEXT : UI_DIM, title_of(path).chars);
    if (!shelf->tried[index] && !session->gallery.wanted_shelf && ui_is_visible(picture)) {
        const float scale = ui_current_input()->scale;
        session->gallery.wanted_shelf = shelf;
        session->gallery.wanted = index;
        session->gallery.width = (int)(TILE_WIDTH * scale);
        session->gallery.height = (int)(PICTURE_HEIGHT * scale);
    }
    if (touch.clicked) {
        editor_leave(session, EDITOR_TO_TEMPLATE, path);
    }
}

void editor_show_start_screen(editor_session *session, ui_rect rect) {
    ui_begin_panel("start side", ui_cut_left(&rect, SIDE_WIDTH), 22, UI_PANEL);
    show_side(session);
    ui_end_panel();
    rect.x -= UI_SPACING;
    rect.width += UI_SPACING;
    ui_begin_panel("start", rect, 22, UI_SUNKEN);
    ui_begin_scroll("shelves", 0);
    const int across = (int)fmaxf((ui_room().x + TILE_GAP) / (TILE_WIDTH + TILE_GAP), 1);
    for (editor_shelf *shelf = session->gallery.shelves;
         shelf < session->gallery.shelves + EDITOR_SHELVES; shelf++) {
        ui_heading(ui_take(0, shelf->count > 0 ? 28 : 0), UI_TEXT,
                   shelf->count > 0 ? shelf->title : "");
        ui_rect line = {0};
        for (int i = 0; i < shelf->count; i++) {
            line = i % across == 0 ? ui_take(0, PICTURE_HEIGHT + 30) : line;
            show_tile(session, shelf, i,
                      (ui_rect){line.x + (float)(i % across) * (TILE_WIDTH + TILE_GAP), line.y,
                                TILE_WIDTH, PICTURE_HEIGHT + 24});
        }
    }
    ui_end_scroll();
    ui_end_panel();
}
