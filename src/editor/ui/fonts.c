#include "editor/ui/fonts.h"

#include "base/file.h"
#include "editor/document/memory.h"
#include "editor/document/paths.h"
#include "editor/ui/toolkit.h"

enum { DEEPEST_FOLDER = 3 };

// File names, best first. Each list ends with NULL.
static const char *const wanted[][10] = {
    [UI_TEXT_FONT] = {"Inter-Regular.otf", "Inter-Regular.ttf", "segoeui.ttf", "SFNS.ttf",
                      "Helvetica.ttc", "NotoSans-Regular.ttf", "LiberationSans-Regular.ttf",
                      "DejaVuSans.ttf"},
    [UI_BOLD_FONT] = {"Inter-SemiBold.otf", "Inter-SemiBold.ttf", "seguisb.ttf", "Arial Bold.ttf",
                      "NotoSans-Bold.ttf", "LiberationSans-Bold.ttf", "DejaVuSans-Bold.ttf"},
    [UI_CODE_FONT] = {"DejaVuSansMono.ttf", "consola.ttf", "Menlo.ttc", "NotoSansMono-Regular.ttf",
                      "LiberationMono-Regular.ttf"}};

typedef struct search {
    editor_path found[MOTE_COUNT_OF(wanted)];
    int rank[MOTE_COUNT_OF(wanted)];
} search;

typedef struct visit {
    search *search;
    const char *folder;
    int depth;
} visit;

static bool visit_entry(void *user, const char *name) {
    const visit *in = user;
    for (int font = 0; font < MOTE_COUNT_OF(wanted); font++) {
        for (int i = 0; wanted[font][i] && i < in->search->rank[font]; i++) {
            if (strcmp(wanted[font][i], name) == 0) {
                in->search->found[font] = editor_join(in->folder, name);
                in->search->rank[font] = i;
            }
        }
    }
    if (!strchr(name, '.') && in->depth < DEEPEST_FOLDER) {
        const editor_path inner = editor_join(in->folder, name);
        mote_folder_list(inner.chars, visit_entry,
                         &(visit){in->search, inner.chars, in->depth + 1});
    }
    return true;
}

void ui_choose_fonts(const char *data_folder, float scale) {
    const editor_path own = editor_join(data_folder, "fonts");
    const char *const folders[] = {own.chars, "/usr/share/fonts", "/usr/local/share/fonts",
                                   "/System/Library/Fonts", "C:/Windows/Fonts"};
    search *fonts = editor_need(calloc(1, sizeof *fonts));
    for (int font = 0; font < MOTE_COUNT_OF(wanted); font++) {
        fonts->rank[font] = MOTE_COUNT_OF(wanted[0]);
    }
    for (int i = 0; i < MOTE_COUNT_OF(folders); i++) {
        mote_folder_list(folders[i], visit_entry, &(visit){fonts, folders[i], 0});
    }
    const char *paths[UI_FONTS] = {0};
    for (int font = 0; font < MOTE_COUNT_OF(wanted); font++) {
        paths[font] = fonts->found[font].chars[0] ? fonts->found[font].chars : paths[UI_TEXT_FONT];
    }
    paths[UI_TITLE_FONT] = paths[UI_BOLD_FONT];
    ui_load_fonts(paths, scale);
    free(fonts);
}
