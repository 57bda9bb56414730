// The editor in a web page. The page gives it events and asks for frames, and keeps its files.
#include "editor/app.h"
#include "editor/document/memory.h"
#include "editor/document/paths.h"
#include "editor/ui/input.h"

#include <emscripten/emscripten.h>

#define PAGE_API EMSCRIPTEN_KEEPALIVE

PAGE_API const char *page_open(void);
PAGE_API double page_poll(void);
PAGE_API int page_frame(int width, int height, float scale);
PAGE_API const char *page_title(void);
PAGE_API void page_refresh(void);
PAGE_API void page_move(float x, float y);
PAGE_API void page_button(int button, bool down);
PAGE_API void page_wheel(float notches);
PAGE_API void page_modifiers(bool control, bool shift, bool alt);
PAGE_API bool page_key(const char *name);
PAGE_API void page_character(unsigned code_point);
PAGE_API void page_set_clipboard(const char *text);
PAGE_API void page_add_dropped(const char *path);
PAGE_API void page_drop(void);
PAGE_API void page_start_from(const char *path);
PAGE_API void page_keep_work(void);

// clang-format off
EM_JS(void, pick_files, (void), { Module.onPick(); })
EM_JS(void, deliver, (const char *path), { Module.onDeliver(UTF8ToString(path)); })
EM_JS(void, persist, (void), { Module.onPersist(); })
EM_JS(void, copy_text, (const char *text), { Module.onCopy(UTF8ToString(text)); })
// clang-format on

static editor_app *app;
static char *clipboard;    // a page may read the real one only as the user pastes
static mote_array dropped; // const char *
static mote_arena dropped_paths;

void page_set_clipboard(const char *text) {
    free(clipboard);
    clipboard = memcpy(editor_need(malloc(strlen(text) + 1)), text, strlen(text) + 1);
}

static const char *get_clipboard(void) {
    return clipboard;
}

static void set_clipboard(const char *text) {
    page_set_clipboard(text);
    copy_text(text);
}

// Returns the message of a failure, or "".
const char *page_open(void) {
    static mote_error error;
    const host_def def = host_default();
    const editor_system system = {.host = host_create(&def, &error),
                                  .data_folder = "/data",
                                  .state_folder = "/kept/state",
                                  .work_folder = "/kept/files",
                                  .clipboard = {get_clipboard, set_clipboard},
                                  .pick_files = pick_files,
                                  .deliver = deliver,
                                  .persist = persist,
                                  .resumes = true};
    editor_make_folder(system.work_folder);
    app = system.host ? editor_app_create(&system, NULL, &error) : NULL;
    return app ? "" : error.message;
}

double page_poll(void) {
    return editor_app_poll(app);
}

// Returns the ui_pointer to show.
int page_frame(int width, int height, float scale) {
    editor_app_frame(app, width, height, scale);
    return (int)editor_app_pointer(app);
}

const char *page_title(void) {
    return editor_app_title(app);
}

void page_refresh(void) {
    editor_app_refresh(app);
}

// ---- Events ----

void page_move(float x, float y) {
    ui_post_move(x, y);
}

// As a mouse event numbers it.
void page_button(int button, bool down) {
    const int buttons[] = {UI_LEFT, UI_MIDDLE, UI_RIGHT};
    if (button >= 0 && button < UI_BUTTONS) {
        ui_post_button(buttons[button], down);
    }
}

void page_wheel(float notches) {
    ui_post_wheel(notches);
}

void page_modifiers(bool control, bool shift, bool alt) {
    ui_post_modifiers((control ? UI_CONTROL : 0U) | (shift ? UI_SHIFT : 0U) | (alt ? UI_ALT : 0U));
}

// As a key event names it, with letters as capitals. Returns whether the editor has such a key.
bool page_key(const char *name) {
    static const char *const names[] = {
        "Tab", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home",
        "End", "Delete",    "Backspace",  "Enter",   "Escape",    "F1",     "F2"};
    _Static_assert(MOTE_COUNT_OF(names) == UI_KEY_F2 - UI_KEY_TAB + 1,
                   "they are in the same order");
    int key = name[0] && !name[1] && strchr("ACDEFLNOSVXYZ", name[0]) ? name[0] : 0;
    for (int i = 0; i < MOTE_COUNT_OF(names); i++) {
        key = strcmp(name, names[i]) == 0 ? UI_KEY_TAB + i : key;
    }
    if (key != 0) {
        ui_post_key(key);
    }
    return key != 0;
}

void page_character(unsigned code_point) {
    ui_post_character(code_point);
}

// ---- Files ----

void page_add_dropped(const char *path) {
    *(const char **)editor_push(&dropped, sizeof path) =
        editor_need(mote_arena_copy_text(&dropped_paths, NULL, path));
}

// Those that have been added, together.
void page_drop(void) {
    editor_app_drop(app, dropped.items, (int)dropped.count);
    dropped.count = 0;
    mote_arena_release(&dropped_paths, NULL);
}

void page_start_from(const char *path) {
    editor_app_start_from(app, path);
}

void page_keep_work(void) {
    editor_app_keep_work(app);
}
