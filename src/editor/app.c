#include "editor/app.h"

#include "editor/document/memory.h"
#include "editor/panels/panels.h"
#include "editor/session/drop.h"
#include "editor/session/files.h"
#include "editor/ui/fonts.h"
#include "editor/ui/widgets.h"
#include "host/clock.h"

#include <math.h>

#define SECONDS_BETWEEN_LOOKS 0.5 // at the disk
#define LEAST_WIDTH 1000.0F       // points
#define LEAST_HEIGHT 540.0F
#define LEAST_MIDDLE 500.0F // points that the viewport keeps, while the sides can shrink
#define GAP 2.0F            // points between panels

// A change shows in the layout a frame or two after it is made.
enum { FRAMES_TO_SETTLE = 3 };
enum { OUTLINE, INSPECTOR, DRAWER, SHADER_DRAWER, SIZES };

struct editor_app {
    editor_session session;
    float sizes[SIZES]; // points
    float font_scale;
    ui_pointer pointer;
    int frames_wanted;
    bool tooltip_is_due, notice_shows;
    double frame_at, looked_at;
    char title[300];
};

static void open_at_start(editor_session *session, const char *path) {
    if (path && mote_file_exists(path)) {
        editor_leave(session, EDITOR_TO_FILE, path);
    } else if (path) {
        editor_start_file(session, path);
    }
    if (session->dialog == EDITOR_NO_DIALOG) {
        editor_offer_recovery(session);
    }
    if (session->system.resumes && session->dialog == EDITOR_ASK_TO_RECOVER) {
        editor_answer_recovery(session, true);
    } else if (session->system.resumes && !path && session->preferences.recent_count > 0) {
        editor_leave(session, EDITOR_TO_FILE, session->preferences.recent[0].chars);
    }
}

editor_app *editor_app_create(const editor_system *system, const char *path, mote_error *error) {
    editor_app *app = editor_need(calloc(1, sizeof *app));
    editor_session *session = &app->session;
    session->system = *system;
    session->export.settings = (editor_export_settings){
        .width = 512, .height = 512, .frames = 32, .fps = 30, .columns = 8, .transparent = true};
    memcpy(app->sizes, (const float[SIZES]){190, 400, 186, 320}, sizeof app->sizes);
    app->frames_wanted = FRAMES_TO_SETTLE;
    ui_open(system->clipboard);
    if (editor_stage_open(&session->stage, system->host, error) != MOTE_OK ||
        editor_canvas_open(&session->side_canvas, system->host, error) != MOTE_OK) {
        editor_app_destroy(app);
        return NULL;
    }
    editor_read_preferences(&session->preferences, system->state_folder);
    editor_gallery_open(&session->gallery, system->data_folder);
    mote_error trouble;
    const bool can_recover =
        editor_recovery_open(&session->recovery, system->state_folder, &trouble) == MOTE_OK;
    open_at_start(session, path);
    if (!can_recover && session->dialog == EDITOR_NO_DIALOG) {
        editor_complain(session, &trouble);
    }
    return app;
}

void editor_app_keep_work(editor_app *app) {
    editor_keep_unsaved_work(&app->session);
}

void editor_app_destroy(editor_app *app) {
    editor_session *session = &app->session;
    editor_cancel(session);
    editor_app_keep_work(app);
    editor_recovery_close(&session->recovery, session->has_quit || session->recovery.revision == 0);
    editor_close(&session->document);
    editor_gallery_close(&session->gallery);
    editor_costs_close(&session->costs);
    if (session->side_canvas.graphics.host) {
        editor_canvas_close(&session->side_canvas);
    }
    editor_stage_close(&session->stage);
    ui_close();
    free(app);
}

// ---- Layout ----

// Sets the size of the panel that lies before it, or after it if `direction` is -1.
static void show_splitter(editor_app *app, int which, ui_rect gap, float direction) {
    const bool is_upright = gap.height > gap.width;
    char name[16];
    EDITOR_PRINT(name, "splitter %d", which);
    const ui_rect grip = ui_inset(gap, is_upright ? -2 : 0, is_upright ? 0 : -2);
    ui_begin_panel(name, grip, 0, UI_CLEAR);
    const ui_touch touch = ui_area("grip", grip, false);
    if (touch.hovered || touch.held) {
        ui_set_pointer(is_upright ? UI_SIDEWAYS : UI_UP_DOWN);
        ui_fill_rect(gap, UI_PRIMARY, 0);
    }
    if (touch.held && !touch.pressed) {
        app->sizes[which] += direction * (is_upright ? ui_mouse_step().x : ui_mouse_step().y);
    }
    ui_end_panel();
}

// As the user has set it, as far as there is room.
static float fitted(editor_app *app, int which, float least, float most) {
    const float size = floorf(fmaxf(fminf(app->sizes[which], most), least));
    app->sizes[which] = ui_is_busy() && size < most ? size : app->sizes[which];
    return size;
}

static void show_panels(editor_app *app, ui_rect all) {
    editor_session *session = &app->session;
    const int drawer = session->tab == EDITOR_SHADER ? SHADER_DRAWER : DRAWER;
    const float left = fitted(app, OUTLINE, 130, (all.width - LEAST_MIDDLE) / 3);
    const float right = fitted(app, INSPECTOR, 370, all.width - LEAST_MIDDLE - left);
    const float bottom = fitted(app, drawer, 38, all.height - 120);
    const ui_rect middle = {left + GAP, all.y, fmaxf(all.width - left - right - 2 * GAP, 40),
                            all.height};
    const float split = all.y + all.height - bottom - GAP;
    // Those that are made first lie on top.
    show_splitter(app, OUTLINE, (ui_rect){left, all.y, GAP, all.height}, 1);
    show_splitter(app, INSPECTOR, (ui_rect){middle.x + middle.width, all.y, GAP, all.height}, -1);
    show_splitter(app, drawer, (ui_rect){middle.x, split, middle.width, GAP}, -1);
    editor_show_outline(session, (ui_rect){0, all.y, left, all.height});
    editor_show_inspector(session, (ui_rect){all.width - right, all.y, right, all.height});
    editor_show_drawer(session, (ui_rect){middle.x, split + GAP, middle.width, bottom});
    editor_show_viewport(session, (ui_rect){middle.x, all.y, middle.width, split - all.y});
}

static bool shows_effect(const editor_session *session) {
    return editor_is_open(&session->document) && !session->on_start_screen;
}

// ---- Frames ----

static void continue_export(editor_session *session) {
    editor_export *job = &session->export;
    mote_error error;
    if (editor_continue_export(job, &session->side_canvas, &error) != MOTE_OK) {
        editor_complain(session, &error);
        return;
    }
    if (job->written.chars[0] && session->system.deliver) {
        session->system.deliver(job->written.chars);
        mote_file_remove(job->written.chars); // the user has it now
    }
    if (!job->is_running) {
        editor_cancel(session);
        editor_notify(session, "Exported %s", mote_path_file_name(job->written.chars));
    }
}

// All that draws with GL comes between the panels and their rendering. Returns whether there is
// more.
static bool do_work(editor_session *session, double dt) {
    editor_stage *stage = &session->stage;
    if (session->export.is_running) {
        continue_export(session);
        return true;
    }
    if (!shows_effect(session)) {
        return editor_draw_wanted_thumbnail(&session->gallery, &session->side_canvas);
    }
    const uint64_t stamp = stage->preview.stamp;
    const bool waits =
        !editor_stage_load(stage, editor_shown(session), editor_unseen_layers(session));
    const bool plays = stage->playing && session->dialog == EDITOR_NO_DIALOG;
    editor_stage_advance(stage, plays ? dt : 0);
    const bool measures = session->wants_costs && !waits &&
                          editor_measure_costs(&session->costs, editor_shown(session), stage);
    editor_stage_draw(stage);
    return plays || waits || measures || !stage->has_arrived || stamp != stage->preview.stamp;
}

void editor_app_frame(editor_app *app, int width, int height, float scale) {
    editor_session *session = &app->session;
    // No larger than leaves room for the panels, in steps so that fonts are seldom made again.
    const float room = fminf((float)width / LEAST_WIDTH, (float)height / LEAST_HEIGHT);
    scale =
        fminf(scale * session->preferences.zoom, fmaxf(floorf(room * 4) / 4, EDITOR_LEAST_ZOOM));
    if (scale != app->font_scale) {
        app->font_scale = scale;
        ui_choose_fonts(session->system.data_folder, scale);
    }
    const bool had_events = ui_has_events();
    const ui_input *input = ui_next_input(width, height, scale);
    // A drag, or the typing in one field, is one step.
    if (ui_was_pressed() || input->key == UI_KEY_TAB || !ui_is_busy()) {
        editor_end_step(editor_history_of(session));
    }
    ui_begin_frame(input);
    session->wants_costs = false;
    editor_show_menus(session);
    const ui_rect all = {0, UI_ROW + 1, input->size.x, input->size.y - UI_ROW - 1};
    if (shows_effect(session)) {
        show_panels(app, all);
    } else {
        editor_show_start_screen(session, all);
    }
    const bool had_dialog = session->dialog != EDITOR_NO_DIALOG;
    editor_show_dialog(session);
    if (!had_dialog) {
        editor_take_shortcuts(session);
    }

    const double now = host_seconds();
    const bool has_more = do_work(session, app->frames_wanted > 0 ? now - app->frame_at : 0);
    app->frame_at = now;
    app->frames_wanted =
        had_events || has_more ? FRAMES_TO_SETTLE : app->frames_wanted - (app->frames_wanted > 0);
    app->tooltip_is_due = ui_time_to_rest() > 0;
    app->notice_shows = now < session->notice_until;

    host_redirect(session->system.host, 0, width, height);
    host_clear(session->system.host, (mote_color){20 / 255.0F, 22 / 255.0F, 26 / 255.0F, 1});
    app->pointer = ui_end_frame();
}

double editor_app_poll(editor_app *app) {
    editor_session *session = &app->session;
    const double now = host_seconds();
    // Waiting for the disk would make a drag stutter.
    app->looked_at = ui_current_input()->buttons[UI_LEFT] ? now : app->looked_at;
    if (now >= app->looked_at + SECONDS_BETWEEN_LOOKS) {
        app->looked_at = now;
        const uint64_t before =
            editor_is_open(&session->document) ? editor_shown(session)->revision : 0;
        if (editor_tend_files(session)) {
            editor_app_refresh(app);
        }
        if (before != 0 && before != editor_shown(session)->revision) {
            ui_stop_typing(); // a field would put its own text back
        }
    }
    if ((app->tooltip_is_due && ui_time_to_rest() <= 0) ||
        app->notice_shows != (now < session->notice_until)) {
        editor_app_refresh(app);
    }
    if (app->frames_wanted > 0 || ui_has_events()) {
        return 0;
    }
    const double wait = fmax(app->looked_at + SECONDS_BETWEEN_LOOKS - now, 1e-3);
    return app->tooltip_is_due ? fmin(wait, fmax(ui_time_to_rest(), 1e-3)) : wait;
}

// ---- From the window ----

void editor_app_refresh(editor_app *app) {
    app->frame_at = app->frames_wanted > 0 ? app->frame_at : host_seconds();
    app->frames_wanted = FRAMES_TO_SETTLE;
}

void editor_app_drop(editor_app *app, const char *const *paths, int count) {
    ui_stop_typing();
    editor_end_step(editor_history_of(&app->session));
    editor_take_dropped(&app->session, paths, count);
    editor_app_refresh(app);
}

void editor_app_start_from(editor_app *app, const char *path) {
    editor_leave(&app->session, EDITOR_TO_TEMPLATE, path);
    editor_app_refresh(app);
}

void editor_app_ask_to_quit(editor_app *app) {
    editor_cancel(&app->session);
    editor_leave(&app->session, EDITOR_TO_QUIT, NULL);
    editor_app_refresh(app);
}

bool editor_app_has_quit(const editor_app *app) {
    return app->session.has_quit;
}

ui_pointer editor_app_pointer(const editor_app *app) {
    return app->pointer;
}

const char *editor_app_title(editor_app *app) {
    const editor_session *session = &app->session;
    if (!editor_is_open(&session->document)) {
        return "mote";
    }
    EDITOR_PRINT(app->title, "%.250s%s - mote", editor_title(session).chars,
                 editor_is_modified(&session->document) ? " *" : "");
    return app->title;
}
