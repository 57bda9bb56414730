#include "editor/session/files.h"

#include "cli/model.h"
#include "editor/document/edits.h"
#include "editor/document/memory.h"

static const char plain_effect[] =
    "{\"layers\": [{\"name\": \"particles\", \"emission\": {\"rate\": 30},"
    " \"launch\": {\"spread\": 40, \"speed\": [120, 200]}, \"lifetime\": [1, 1.5],"
    " \"look\": {\"material\": \"glow\", \"size\": 24, \"gradient\": [\"white\", \"#fff0\"]}}]}";

static void persist(const editor_session *session) {
    if (session->system.persist) {
        session->system.persist();
    }
}

void editor_keep_preferences(editor_session *session) {
    editor_write_preferences(&session->preferences, session->system.state_folder);
    persist(session);
}

// Another editor may have added to the list meanwhile.
static void add_recent(editor_session *session, const char *path) {
    editor_read_preferences(&session->preferences, session->system.state_folder);
    editor_add_recent(&session->preferences, path);
    editor_keep_preferences(session);
}

void editor_keep_unsaved_work(editor_session *session) {
    mote_error error;
    const uint64_t before = session->recovery.revision;
    if (editor_recovery_update(&session->recovery, &session->document, &error) != MOTE_OK) {
        editor_notify(session, "Unsaved work is not being kept against a crash: %s", error.message);
    }
    if (session->recovery.revision != before) {
        persist(session);
    }
}

// ---- Opening ----

static void show_new_document(editor_session *session) {
    memset(session->muted, 0, sizeof session->muted);
    session->search[0] = '\0';
    session->sought.field = NULL;
    session->on_start_screen = false;
    session->tab = session->document.warnings[0] ? EDITOR_PROBLEMS : EDITOR_TIMELINE;
    editor_select_layer(session, 0);
    editor_stage_reset(&session->stage, editor_shown(session));
    editor_keep_unsaved_work(session);
}

void editor_start_file(editor_session *session, const char *path) {
    mote_error error;
    editor_require_memory(editor_open_text(&session->document, plain_effect, "new", &error) ==
                          MOTE_OK);
    if (path) {
        session->document.path = editor_absolute(path);
    }
    show_new_document(session);
}

void editor_finish_leaving(editor_session *session) {
    const editor_leaving how = session->leaving;
    editor_cancel(session);
    mote_error error;
    if (how == EDITOR_STAY || how == EDITOR_TO_QUIT) {
        session->has_quit = how == EDITOR_TO_QUIT;
    } else if (!session->leaving_to.chars[0]) {
        editor_start_file(session, NULL);
    } else if (editor_open(&session->document, session->leaving_to.chars,
                           how == EDITOR_TO_TEMPLATE ? session->system.data_folder : NULL,
                           &error) != MOTE_OK) {
        editor_complain(session, &error);
    } else {
        if (how == EDITOR_TO_FILE) {
            add_recent(session, session->document.origin.chars);
        }
        show_new_document(session);
    }
}

void editor_leave(editor_session *session, editor_leaving how, const char *path) {
    session->leaving = how;
    session->leaving_to = editor_path_of(path ? path : "");
    if (editor_is_modified(&session->document)) {
        session->dialog = EDITOR_ASK_TO_SAVE;
    } else {
        editor_finish_leaving(session);
    }
}

void editor_cancel(editor_session *session) {
    editor_end_export(&session->export);
    editor_recovery_close(&session->left, false);
    session->dialog = EDITOR_NO_DIALOG;
    session->leaving = EDITOR_STAY;
    session->request.purpose = EDITOR_FOR_NOTHING;
}

// ---- Saving ----

// The file is read again, to learn the names of the images that were written beside it.
static void deliver_effect(editor_session *session) {
    editor_document *saved = editor_need(calloc(1, sizeof *saved));
    mote_error error;
    if (editor_open(saved, session->document.path.chars, NULL, &error) == MOTE_OK) {
        const editor_watched *files = saved->watch.files.items;
        for (size_t i = 0; i < saved->watch.files.count; i++) {
            if (mote_file_exists(files[i].path)) {
                session->system.deliver(files[i].path);
            }
        }
    }
    editor_close(saved);
    free(saved);
}

void editor_save_to(editor_session *session, const char *path, bool drop_comments) {
    session->saving_to = editor_path_of(path);
    mote_error error;
    switch (editor_save(&session->document, session->saving_to.chars, drop_comments, &error)) {
    case EDITOR_SAVED:
        add_recent(session, session->document.path.chars);
        editor_keep_unsaved_work(session);
        if (session->system.deliver) {
            deliver_effect(session);
        }
        editor_notify(session, "Saved %s", editor_title(session).chars);
        editor_finish_leaving(session);
        break;
    case EDITOR_SAVE_FAILED:
        editor_complain(session, &error);
        break;
    case EDITOR_SAVE_CONFLICTS:
        session->dialog = EDITOR_ASK_OF_CONFLICT;
        break;
    case EDITOR_SAVE_DROPS_COMMENTS:
        session->dialog = EDITOR_ASK_OF_COMMENTS;
        break;
    }
}

void editor_save_document(editor_session *session) {
    if (session->document.path.chars[0]) {
        editor_save_to(session, session->document.path.chars, false);
    } else {
        editor_ask_for_file(session, EDITOR_FOR_SAVING, NULL);
    }
}

// ---- Choosing files ----

static editor_path first_folder(const editor_session *session) {
    const editor_document *document = &session->document;
    const editor_path data = editor_absolute(editor_join(session->system.data_folder, "").chars);
    if (document->path.chars[0]) {
        return editor_folder_of(document->path.chars);
    }
    if (mote_path_is_absolute(document->origin.chars) &&
        strncmp(document->origin.chars, data.chars, strlen(data.chars)) != 0) {
        return editor_folder_of(document->origin.chars);
    }
    return editor_absolute(editor_join(session->system.work_folder, "").chars);
}

void editor_ask_for_file(editor_session *session, editor_purpose purpose,
                         const editor_image_slot *slot) {
    editor_request *request = &session->request;
    *request =
        (editor_request){.purpose = purpose, .folder = first_folder(session), .is_new = true};
    request->slot = slot ? *slot : request->slot;
    request->revision = slot ? editor_shown(session)->revision : 0;
    if (purpose == EDITOR_FOR_SAVING || purpose == EDITOR_FOR_EXPORT) {
        EDITOR_PRINT(request->file.chars, "%.200s%s", editor_document_stem(session).chars,
                     purpose == EDITOR_FOR_SAVING ? ".mote.json" : "-export.png");
    } else if (session->system.pick_files) {
        session->system.pick_files();
        return;
    }
    session->dialog = EDITOR_BROWSE;
}

// A file that is missing is relinked wherever it is used.
static mote_result take_image(editor_session *session, const editor_request *request,
                              const char *path, mote_error *error) {
    editor_history *history = editor_history_of(session);
    mote_image image;
    if (editor_load_image(history, path, &image, error) != MOTE_OK) {
        return error->code;
    }
    const mote_image *old = editor_image_in(editor_now(history), &request->slot);
    if (old && old->name && editor_is_missing(old)) {
        editor_replace_image(history, old->name, image);
    } else {
        editor_put_image(history, &request->slot, image);
    }
    return MOTE_OK;
}

// An index of EDITOR_NONE goes by the function that the file has.
static mote_result take_shader(editor_session *session, const editor_request *request,
                               const char *path, mote_error *error) {
    mote_arena arena = {0};
    const char *source = editor_read_shader(path, &arena, error);
    if (source) {
        session->on_vertex_shader = request->slot.index == EDITOR_NONE
                                        ? strstr(source, "void mote_vertex") != NULL
                                        : request->slot.index;
        editor_set_shader(editor_history_of(session), request->slot.place.material,
                          session->on_vertex_shader, (mote_shader){source, path},
                          session->document.path.chars);
        session->tab = EDITOR_SHADER;
    }
    mote_arena_release(&arena, NULL);
    return source ? MOTE_OK : error->code;
}

static void take_model(editor_session *session, const editor_request *request, const char *path,
                       mote_error *error) {
    mote_arena arena = {0};
    mote_mesh mesh;
    if (cli_read_model(path, &arena, &mesh, error) == MOTE_OK) {
        editor_set_mesh(editor_history_of(session), &request->slot.place, &mesh);
    }
    mote_arena_release(&arena, NULL);
}

static bool would_replace(const editor_session *session, const char *path) {
    if (session->request.purpose == EDITOR_FOR_SAVING) {
        return mote_file_exists(path) && !cli_same_file(path, session->document.path.chars);
    }
    const editor_export_settings *settings = &session->export.settings;
    for (int i = 0; settings->kind == EDITOR_SEQUENCE && i < settings->frames; i++) {
        if (mote_file_exists(editor_numbered_path(path, i).chars)) {
            return true;
        }
    }
    return settings->kind != EDITOR_SEQUENCE && mote_file_exists(path);
}

static bool is_used_by_effect(const editor_session *session, const char *path) {
    const mote_array *files = &session->document.watch.files;
    bool used = false;
    for (size_t i = 0; i < files->count; i++) {
        used |= cli_same_file(((const editor_watched *)files->items)[i].path, path);
    }
    return used;
}

static void take_file_to_write(editor_session *session, const char *given, bool confirmed) {
    const bool saves = session->request.purpose == EDITOR_FOR_SAVING;
    const char *ending = cli_ends_with(given, ".mote") ? ".json" : ".mote.json";
    ending = saves ? ending : ".png";
    editor_path path;
    EDITOR_PRINT(path.chars, "%s%s", given,
                 cli_ends_with(given, saves ? ".json" : ".png") ? "" : ending);
    mote_error error;
    if (!saves && is_used_by_effect(session, path.chars)) {
        mote_fail(&error, MOTE_ERROR_INVALID, "The effect uses %s. Export under another name.",
                  mote_path_file_name(path.chars));
        editor_complain(session, &error);
    } else if (!confirmed && would_replace(session, path.chars)) {
        session->saving_to = path;
        session->dialog = EDITOR_ASK_TO_REPLACE;
    } else if (saves) {
        editor_save_to(session, path.chars, false);
    } else if (editor_begin_export(&session->export, path.chars, editor_shown(session),
                                   &session->stage, &session->side_canvas,
                                   session->recovery.folder.chars[0]
                                       ? session->recovery.folder.chars
                                       : editor_folder_of(path.chars).chars,
                                   &error) == MOTE_OK) {
        session->dialog = EDITOR_EXPORT;
    } else {
        editor_complain(session, &error);
    }
}

void editor_take_file(editor_session *session, const char *path, bool confirmed) {
    const editor_request request = session->request;
    if (request.purpose == EDITOR_FOR_SAVING || request.purpose == EDITOR_FOR_EXPORT) {
        take_file_to_write(session, path, confirmed);
        return;
    }
    const editor_path absolute = editor_absolute(path);
    editor_cancel(session);
    mote_error error = {0};
    if (request.purpose == EDITOR_FOR_OPENING) {
        editor_leave(session, EDITOR_TO_FILE, absolute.chars);
    } else if (request.purpose == EDITOR_FOR_BACKDROP) {
        editor_stage_set_backdrop(&session->stage, absolute.chars, &error);
    } else if (request.purpose == EDITOR_FOR_MODEL) {
        take_model(session, &request, absolute.chars, &error);
    } else {
        (request.purpose == EDITOR_FOR_SHADER ? take_shader : take_image)(session, &request,
                                                                          absolute.chars, &error);
    }
    if (error.code != MOTE_OK) {
        editor_complain(session, &error);
    }
}

// ---- Recovery and conflicts ----

void editor_offer_recovery(editor_session *session) {
    editor_path name;
    if (editor_recovery_find(&session->left, session->system.state_folder, &name)) {
        EDITOR_PRINT(session->message, "%s", name.chars);
        session->dialog = EDITOR_ASK_TO_RECOVER;
    }
}

void editor_answer_recovery(editor_session *session, bool recover) {
    mote_error error;
    session->dialog = EDITOR_NO_DIALOG;
    if (!recover) {
        editor_recovery_close(&session->left, true);
        persist(session);
        editor_offer_recovery(session);
    } else if (editor_recover(&session->left, &session->document, &error) == MOTE_OK) {
        show_new_document(session); // which makes this editor's own copy
        editor_recovery_close(&session->left, session->recovery.is_kept);
        persist(session);
        session->dialog =
            session->document.has_conflict ? EDITOR_ASK_OF_CONFLICT : EDITOR_NO_DIALOG;
    } else {
        editor_recovery_close(&session->left, false);
        editor_complain(session, &error);
    }
}

void editor_answer_conflict(editor_session *session, bool reload) {
    mote_error error;
    editor_cancel(session);
    if (!reload) {
        editor_keep_own(&session->document);
    } else if (editor_reload(&session->document, &error) != MOTE_OK) {
        editor_complain(session, &error);
    }
}

bool editor_tend_files(editor_session *session) {
    if (!editor_is_open(&session->document)) {
        return false;
    }
    editor_keep_unsaved_work(session);
    mote_error error;
    const editor_outside change = session->dialog == EDITOR_NO_DIALOG
                                      ? editor_look_outside(&session->document, &error)
                                      : EDITOR_UNCHANGED;
    if (change == EDITOR_TAKEN_UP) {
        editor_notify(session, "Took up a change that was made outside");
    } else if (change == EDITOR_UNREADABLE) {
        editor_notify(session, "Changed outside, but cannot be read: %s", error.message);
    } else if (change == EDITOR_CONFLICT) {
        session->dialog = EDITOR_ASK_OF_CONFLICT;
    }
    return change != EDITOR_UNCHANGED;
}
