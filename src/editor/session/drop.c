#include "editor/session/drop.h"

#include "editor/document/memory.h"
#include "editor/session/commands.h"
#include "editor/session/files.h"

bool editor_suits(const char *path, editor_purpose purpose) {
    static const char *const endings[][8] = {
        [EDITOR_FOR_OPENING] = {".json", ".plist", ".pex", ".p", ".party", ".particle", ".pfx"},
        [EDITOR_FOR_IMAGE] = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".tif", ".tiff"},
        [EDITOR_FOR_SHADER] = {".frag", ".vert", ".glsl"},
        [EDITOR_FOR_MODEL] = {".obj", ".gltf", ".glb"},
        [EDITOR_FOR_SAVING] = {".json"},
        [EDITOR_FOR_EXPORT] = {".png"}};
    const char *const *ending =
        endings[purpose == EDITOR_FOR_BACKDROP ? EDITOR_FOR_IMAGE : purpose];
    while (*ending && !cli_ends_with(path, *ending)) {
        ending++;
    }
    return *ending != NULL;
}

// Effects are recognised by their content, so any other name may be one.
static editor_purpose purpose_of(const char *path) {
    for (int purpose = EDITOR_FOR_IMAGE; purpose <= EDITOR_FOR_MODEL; purpose++) {
        if (editor_suits(path, (editor_purpose)purpose)) {
            return (editor_purpose)purpose;
        }
    }
    return EDITOR_FOR_OPENING;
}

typedef struct missing_search {
    const char *file_name;
    const char *found;
} missing_search;

static void match_missing(void *user, const mote_image *image) {
    missing_search *search = user;
    if (editor_is_missing(image) && image->name &&
        strcmp(mote_path_file_name(image->name), search->file_name) == 0) {
        search->found = image->name;
    }
}

// An image that has the name of a missing one takes its place.
static bool relink(editor_session *session, const char *path) {
    missing_search search = {mote_path_file_name(path), NULL};
    editor_each_image(editor_shown(session), match_missing, &search);
    mote_image image;
    editor_history *history = editor_history_of(session);
    if (!search.found ||
        editor_load_image(history, editor_absolute(path).chars, &image, NULL) != MOTE_OK) {
        return false;
    }
    editor_replace_image(history, search.found, image);
    return true;
}

// `images` counts those of this drop, which become the frames of a flipbook.
static void take_asset(editor_session *session, const char *path, int *images) {
    editor_request *request = &session->request;
    const editor_purpose purpose = purpose_of(path);
    if (purpose == EDITOR_FOR_MODEL) {
        const editor_place layer = editor_layer_place(editor_selected_layer(session));
        const editor_place look = editor_group(&layer, "look");
        const editor_place geometry = editor_group(&look, "geometry");
        request->slot.place = editor_group(&geometry, "mesh");
    } else if (purpose == EDITOR_FOR_OPENING ||
               (purpose == EDITOR_FOR_IMAGE && relink(session, path))) {
        return;
    } else {
        request->slot = editor_main_image_slot(editor_own_selected_material(session));
        request->slot.index = purpose == EDITOR_FOR_IMAGE ? (*images)++ : EDITOR_NONE;
        if (request->slot.place.material == EDITOR_NONE) {
            editor_notify(session, "An effect can have %d materials at most",
                          MOTE_MAX_FILE_MATERIALS);
            return;
        }
        editor_select_material(session, request->slot.place.material);
    }
    request->purpose = purpose;
    editor_take_file(session, path, false);
}

void editor_take_dropped(editor_session *session, const char *const *paths, int count) {
    // It may be the answer of a browser's own dialog.
    const editor_purpose asked = session->request.purpose;
    const uint64_t revision = session->request.revision;
    if (asked >= EDITOR_FOR_IMAGE && asked <= EDITOR_FOR_BACKDROP &&
        (revision == 0 || revision == editor_shown(session)->revision) && count > 0 &&
        editor_suits(paths[0], asked)) {
        editor_take_file(session, paths[0], false);
        return;
    }
    editor_cancel(session);
    for (int i = 0; i < count; i++) {
        // The rest are what it names.
        if (editor_suits(paths[i], EDITOR_FOR_OPENING) ||
            (count == 1 && purpose_of(paths[i]) == EDITOR_FOR_OPENING)) {
            editor_leave(session, EDITOR_TO_FILE, paths[i]);
            return;
        }
    }
    if (count == 0) {
        return;
    }
    if (!editor_is_open(&session->document)) {
        editor_start_file(session, NULL);
    }
    int images = 0;
    for (int i = 0; i < count && session->dialog == EDITOR_NO_DIALOG; i++) {
        take_asset(session, paths[i], &images);
    }
    session->on_start_screen = false;
    editor_end_step(editor_history_of(session));
}
