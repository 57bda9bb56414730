// The questions that must be answered before the editor goes on.
#include "editor/document/memory.h"
#include "editor/panels/browser.h"
#include "editor/panels/panels.h"
#include "editor/session/files.h"
#include "editor/ui/widgets.h"

#include <math.h>

typedef enum answer { NO_ANSWER, MAIN, OTHER, CANCEL } answer;

MOTE_PRINTF(2, 3)
static void show_text(const char *title, const char *format, ...) {
    char text[MOTE_PATH_BYTES + 512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ui_heading(ui_take(0, UI_ROW + 2), UI_TEXT, title);
    if (text[0]) {
        ui_paragraph(UI_DIM, text);
    }
}

// Enter gives the main answer, and Escape cancels. `other` and `cancel` may be NULL.
static answer ask(const char *main, const char *other, const char *cancel) {
    ui_take(0, 8);
    ui_rect bar = ui_take(0, 28);
    answer given = ui_take_key(UI_KEY_ENTER, 0)    ? MAIN
                   : ui_take_key(UI_KEY_ESCAPE, 0) ? CANCEL
                                                   : NO_ANSWER;
    given = ui_button(ui_cut_right(&bar, ui_button_width(main) + 20), main, UI_MAIN, NULL) ? MAIN
                                                                                           : given;
    bar.width -= UI_SPACING;
    if (cancel &&
        ui_button(ui_cut_right(&bar, ui_button_width(cancel) + 12), cancel, UI_PLAIN, NULL)) {
        given = CANCEL;
    }
    if (other && ui_button(ui_cut_left(&bar, ui_button_width(other) + 12), other, UI_PLAIN, NULL)) {
        given = OTHER;
    }
    return given;
}

static answer ask_to_save(editor_session *session) {
    show_text("Save your changes?", "%s has changes that are not saved.",
              editor_title(session).chars);
    const answer given = ask("Save", "Don't save", "Cancel");
    if (given == MAIN) {
        editor_save_document(session);
    } else if (given == OTHER) {
        editor_finish_leaving(session);
    }
    return given;
}

static answer ask_of_comments(editor_session *session) {
    show_text("This file has comments",
              "Saving writes it afresh, without them. The file as it is now will be kept beside "
              "it, as %s.",
              mote_path_file_name(editor_backup_path(session->saving_to.chars).chars));
    const answer given = ask("Keep a copy and save", NULL, "Cancel");
    if (given == MAIN) {
        editor_save_to(session, session->saving_to.chars, true);
    }
    return given;
}

static answer ask_of_conflict(editor_session *session) {
    show_text(
        "The file has changed outside the editor",
        "%s, or one of its shaders, has changed both here and on the disk. If you load the "
        "disk's version, Undo brings yours back. If you keep yours, the next save writes over "
        "the disk's.",
        editor_title(session).chars);
    const answer given = ask("Load the disk's", "Keep mine", "Decide later");
    if (given == MAIN || given == OTHER) {
        editor_answer_conflict(session, given == MAIN);
    }
    return given;
}

static answer ask_to_recover(editor_session *session) {
    show_text("Recover your unsaved work?",
              "The editor ended before your changes to %s were saved.",
              mote_path_file_name(session->message));
    const answer given = ask("Recover", "Discard it", "Not now");
    if (given == MAIN || given == OTHER) {
        editor_answer_recovery(session, given == MAIN);
    }
    return given;
}

static answer ask_to_replace(editor_session *session) {
    const bool several = session->request.purpose == EDITOR_FOR_EXPORT &&
                         session->export.settings.kind == EDITOR_SEQUENCE;
    show_text("Replace it?",
              several ? "There are frames named after %s already." : "There is a %s already.",
              mote_path_file_name(session->saving_to.chars));
    const answer given = ask("Replace", "Choose another name", "Cancel");
    if (given == MAIN) {
        editor_take_file(session, editor_path_of(session->saving_to.chars).chars, true);
    } else if (given == OTHER) {
        session->dialog = EDITOR_BROWSE;
        session->request.is_new = true;
    }
    return given;
}

static answer browse(editor_session *session) {
    static const char *const words[][2] = {
        [EDITOR_FOR_NOTHING] = {"", ""},
        [EDITOR_FOR_OPENING] = {"Open an effect", "Open"},
        [EDITOR_FOR_IMAGE] = {"Choose an image", "Choose"},
        [EDITOR_FOR_SHADER] = {"Choose a shader", "Choose"},
        [EDITOR_FOR_MODEL] = {"Choose an OBJ or glTF model", "Choose"},
        [EDITOR_FOR_BACKDROP] = {"Choose a background", "Choose"},
        [EDITOR_FOR_SAVING] = {"Save the effect", "Save"},
        [EDITOR_FOR_EXPORT] = {"Export", "Export"}};
    const editor_purpose purpose = session->request.purpose;
    show_text(words[purpose][0], "%s", "");
    const bool chosen = editor_show_browser(session);
    const answer given = ask(words[purpose][1], NULL, "Cancel");
    if (chosen || given == MAIN) {
        editor_accept_browser(session);
    }
    return given;
}

// ---- Exporting ----

static ui_rect form_line(const char *label) {
    ui_rect line = ui_take(0, UI_ROW);
    ui_label(ui_cut_left(&line, 150), UI_START, UI_DIM, label);
    return line;
}

static void show_export_form(editor_session *session) {
    static const char *const kinds[] = {"A picture, at the playhead", "A sequence of pictures",
                                        "A sprite sheet", NULL};
    editor_export_settings *settings = &session->export.settings;
    if (ui_dropdown("kind", form_line("Export"), kinds, &settings->kind)) {
        const int side = settings->kind == EDITOR_SHEET ? 128 : 512;
        settings->width = settings->height = side;
        settings->frames = (int)fminf(ceilf(session->stage.length * (float)settings->fps), 64);
        // One that never ends is wanted as it is once it has got going.
        settings->start = editor_is_endless(editor_shown(session)) ? session->stage.length : 0;
    }
    const ui_rect size = form_line(settings->kind == EDITOR_PICTURE ? "Size" : "Size of a frame");
    ui_int("width", ui_column(size, 0, 2), &settings->width, 1, 8192, " px");
    ui_int("height", ui_column(size, 1, 2), &settings->height, 1, 8192, " px");
    if (settings->kind != EDITOR_PICTURE) {
        ui_float("start", form_line("From"), &settings->start,
                 &(ui_number_style){10, 0, EDITOR_LONGEST_TIMELINE, " s", NULL, false});
        ui_int("frames", form_line("Frames"), &settings->frames, 1, 2048, NULL);
        ui_int("fps", form_line("Frames a second"), &settings->fps, 1, 240, NULL);
    }
    if (settings->kind == EDITOR_SHEET) {
        ui_int("columns", form_line("Columns"), &settings->columns, 1, 256, NULL);
    }
    ui_checkbox("transparent", form_line("Transparent"), &settings->transparent);
    ui_checkbox("camera", form_line("Viewport's camera"), &settings->as_viewport);
}

static answer show_export(editor_session *session) {
    const editor_export *job = &session->export;
    if (job->is_running) {
        show_text("Exporting", "Frame %d of %d", job->frame + 1, job->frame_count);
        return ask("Stop", NULL, NULL) == NO_ANSWER ? NO_ANSWER : CANCEL;
    }
    show_text("Export pictures", "%s", "");
    const bool was_typing = ui_is_typing();
    show_export_form(session);
    if (was_typing) { // Enter is for the field
        ui_take_key(UI_KEY_ENTER, 0);
    }
    const answer given = ask("Export…", NULL, "Cancel");
    if (given == MAIN) {
        editor_ask_for_file(session, EDITOR_FOR_EXPORT, NULL);
    }
    return given;
}

// ---- Help ----

static answer show_keys(void) {
    static const char *const lines[][2] = {
        {"A number", "Drag it sideways, or click it and type. Alt is finer"},
        {"A blue dot", "The setting is changed. Click the dot to reset it"},
        {"Right-click", "The menu of a setting, a layer or a material"},
        {"Drag in the view", "Orbit in 3D, or pan. Shift pans, and the wheel zooms"},
        {"Shift on a handle", "Keep to one axis"},
        {"A curve", "Double-click adds a key, and right-click removes one"},
        {"Several keys", "Drag a box round them, or click with Shift"},
        {"Space", "Play or pause"},
        {"Left, Right, Home", "Step back, step on, go to the start"},
        {"Up, Down", "Select another layer"},
        {"F", "Fit the view to the effect"}};
    show_text("Mouse and keys", "%s", "");
    for (int i = 0; i < MOTE_COUNT_OF(lines); i++) {
        ui_label(form_line(lines[i][0]), UI_START, UI_TEXT, lines[i][1]);
    }
    return ask("Close", NULL, NULL) == NO_ANSWER ? NO_ANSWER : CANCEL;
}

static answer show_current(editor_session *session) {
    switch (session->dialog) {
    case EDITOR_ASK_TO_SAVE:
        return ask_to_save(session);
    case EDITOR_ASK_OF_COMMENTS:
        return ask_of_comments(session);
    case EDITOR_ASK_OF_CONFLICT:
        return ask_of_conflict(session);
    case EDITOR_ASK_TO_RECOVER:
        return ask_to_recover(session);
    case EDITOR_ASK_TO_REPLACE:
        return ask_to_replace(session);
    case EDITOR_BROWSE:
        return browse(session);
    case EDITOR_EXPORT:
        return show_export(session);
    case EDITOR_KEYS:
        return show_keys();
    case EDITOR_MESSAGE:
        show_text("That did not work", "%s", session->message);
        return ask("OK", NULL, NULL) == NO_ANSWER ? NO_ANSWER : CANCEL;
    case EDITOR_NO_DIALOG:
        break;
    }
    return NO_ANSWER;
}

void editor_show_dialog(editor_session *session) {
    const bool is_wide = session->dialog == EDITOR_BROWSE || session->dialog == EDITOR_KEYS;
    if (ui_begin_dialog(session->dialog != EDITOR_NO_DIALOG, is_wide ? 580 : 450)) {
        if (show_current(session) == CANCEL) {
            editor_cancel(session);
        }
        ui_end_popup();
    }
}
