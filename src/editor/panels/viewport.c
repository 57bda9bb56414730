// The picture of the effect, its camera, and the bar that sets what is shown round it.
#include "editor/document/memory.h"
#include "editor/panels/handles.h"
#include "editor/panels/panels.h"
#include "editor/session/files.h"
#include "host/clock.h"

#include <math.h>

#define BAR_HEIGHT 34.0F

static ui_rect popup_line(const char *label) {
    ui_rect line = ui_take(250, UI_ROW);
    ui_label(ui_cut_left(&line, 110), UI_START, UI_DIM, label);
    return line;
}

static bool float_line(const char *label, float *value, double span, double min, double max) {
    return ui_float(label, popup_line(label), value,
                    &(ui_number_style){span, min, max, NULL, NULL, false});
}

static void show_backdrop_settings(editor_session *session) {
    editor_stage *stage = &session->stage;
    const bool has_one = stage->backdrop.pixels != NULL;
    if (ui_button(popup_line("Picture"), has_one ? "Remove" : "Choose…", UI_PLAIN,
                  "An image behind the effect, such as a screenshot of your game.")) {
        if (has_one) {
            editor_stage_set_backdrop(stage, NULL, NULL);
        } else {
            editor_ask_for_file(session, EDITOR_FOR_BACKDROP, NULL);
        }
    }
    if (stage->backdrop.pixels &&
        float_line("Its height", &stage->backdrop_height, 1000 * stage->unit, 1e-3, 1e6)) {
        editor_preview_set_backdrop(&stage->preview, &stage->backdrop, stage->backdrop_height);
    }
}

static void show_scene_settings(editor_session *session) {
    editor_scenery *scenery = &session->stage.scenery;
    ui_color_button("background", popup_line("Background"), &scenery->background, false);
    show_backdrop_settings(session);
    if (scenery->view.perspective) {
        ui_checkbox("ground", popup_line("Ground"), &scenery->ground);
        float_line("Its y", &scenery->ground_y, 1000 * session->stage.unit, -1e9, 1e9);
    }
    ui_separator();
    ui_checkbox("linear", popup_line("Linear colour"), &scenery->linear);
    if (ui_checkbox("bloom", popup_line("Bloom"), &scenery->bloom)) {
        scenery->linear = scenery->linear || scenery->bloom;
    }
    scenery->bloom = scenery->bloom && scenery->linear;
    if (scenery->bloom) {
        float_line("Its strength", &scenery->bloom_strength, 4, 0, 10);
    }
    if (scenery->linear) {
        float_line("Exposure", &scenery->exposure, 16, -8, 8);
    }
}

static void show_motion_settings(editor_stage *stage) {
    static const char *const names[] = {"Still", "Circle", "Figure of eight", "Back and forth",
                                        NULL};
    editor_playback *playback = &stage->preview.playback;
    int motion = (int)playback->motion;
    bool changed = ui_dropdown("path", popup_line("Path"), names, &motion);
    if (changed && playback->radius == 0) {
        playback->radius = 150 * stage->unit;
        playback->period = 2;
    }
    playback->motion = (editor_motion)motion;
    if (motion != EDITOR_STILL) {
        changed = float_line("Radius", &playback->radius, 1000 * stage->unit, 0, 1e8) || changed;
        changed = float_line("Seconds a lap", &playback->period, 8, 0.05, 600) || changed;
    }
    if (changed) {
        editor_preview_restart(&stage->preview);
    }
}

static bool begin_settings(ui_rect *bar, const char *label, bool is_on, const char *tip) {
    const ui_rect rect = ui_cut_left(bar, ui_button_width(label));
    if (ui_button(rect, label, is_on ? UI_ON : UI_FLAT, tip)) {
        ui_open_popup(label);
    }
    return ui_begin_popup(label, &rect);
}

static void show_bar(editor_session *session, ui_rect bar) {
    editor_stage *stage = &session->stage;
    host_view *view = &stage->scenery.view;
    const bool was_3d = view->perspective;
    ui_bar_toggle(&bar, "3D", &view->perspective, "See it in perspective. Drag to orbit.");
    if (view->perspective != was_3d) {
        view->yaw = 0;
        view->pitch = view->perspective ? 0.25F : 0;
    }
    stage->wants_framing =
        ui_bar_button(&bar, "Frame", UI_FLAT, "Fit the view to the effect (F)") ||
        stage->wants_framing;
    ui_bar_toggle(&bar, "Grid", &stage->grid, NULL);
    ui_bar_toggle(&bar, "Handles", &stage->handles,
                  "Show and move shapes, forces, colliders and targets.");
    ui_bar_toggle(&bar, "Overdraw", &stage->scenery.overdraw,
                  "How often each pixel is drawn: red is 8 times, yellow 25 and white 64.");
    if (begin_settings(&bar, "Scene", false,
                       "The background, the ground, linear colour and bloom.")) {
        show_scene_settings(session);
        ui_end_popup();
    }
    if (begin_settings(&bar, "Motion", stage->preview.playback.motion != EDITOR_STILL,
                       "Move the emitter along a path.")) {
        show_motion_settings(stage);
        ui_end_popup();
    }
    mote_emitter_status status = {0};
    mote_emitter_get_status(stage->preview.world, stage->preview.emitter, &status);
    char text[64];
    EDITOR_PRINT(text, bar.width > 130 && status.live != 1 ? "%lld particles" : "%lld",
                 (long long)status.live);
    ui_label(ui_inset(bar, 4, 0), UI_END, status.live >= EDITOR_MAX_PARTICLES ? UI_WARNING : UI_DIM,
             text);
}

// A drag orbits a view in perspective and pans a flat one. The middle button, or Shift, pans both.
static void steer(host_view *view, ui_rect rect) {
    const ui_touch touch = ui_area("picture", rect, true);
    const ui_input *given = ui_current_input();
    const bool pans = given->buttons[UI_MIDDLE] || given->modifiers & UI_SHIFT;
    const bool drags = touch.held && !touch.pressed;
    const host_input input = {
        .width = (int)rect.width,
        .height = (int)rect.height,
        .mouse_x = ui_mouse().x - rect.x,
        .mouse_y = ui_mouse().y - rect.y,
        .mouse_dx = ui_mouse_step().x,
        .mouse_dy = ui_mouse_step().y,
        .scroll = touch.hovered ? given->wheel : 0,
        .held = {[HOST_RIGHT] = drags && !pans, [HOST_MIDDLE] = drags && pans}};
    const mote_vec3 before = host_view_pointer(view, &input);
    host_view_steer(view, &input);
    if (input.scroll != 0 && !view->perspective) { // about the mouse
        const mote_vec3 after = host_view_pointer(view, &input);
        view->target.x += before.x - after.x;
        view->target.y += before.y - after.y;
    }
}

static void show_banner(ui_rect picture, float y, ui_color color, const char *text) {
    const float width = fminf(ui_text_size(text).x + 24, picture.width - 24);
    const ui_rect box = {floorf(picture.x + (picture.width - width) / 2), y, width, 28};
    ui_fill_rect(box, ui_faded(UI_RAISED, 0xF0), 6);
    ui_label(ui_inset(box, 10, 0), UI_CENTRE, color, text);
}

static void show_banners(const editor_session *session, ui_rect picture) {
    const editor_stage *stage = &session->stage;
    if (stage->preview.error.code != MOTE_OK) {
        show_banner(picture, picture.y + 10, UI_ERROR,
                    "A setting is not valid. This is the last good effect.");
    } else if (stage->draw_error.code != MOTE_OK && stage->draw_error.code != MOTE_ERROR_SHADER) {
        show_banner(picture, picture.y + 10, UI_ERROR, stage->draw_error.message);
    } else if (stage->seconds_behind > 0.3) {
        show_banner(picture, picture.y + 10, UI_DIM, "Replaying…");
    }
    if (host_seconds() < session->notice_until) {
        show_banner(picture, picture.y + picture.height - 40, UI_TEXT, session->notice);
    }
}

void editor_show_viewport(editor_session *session, ui_rect rect) {
    editor_stage *stage = &session->stage;
    editor_scenery *scenery = &stage->scenery;
    ui_begin_panel("view bar", (ui_rect){rect.x, rect.y, rect.width, BAR_HEIGHT}, 0, UI_PANEL);
    show_bar(session, (ui_rect){rect.x + 6, rect.y + 6, rect.width - 12, UI_ROW});
    ui_end_panel();

    const ui_rect picture = {rect.x, rect.y + BAR_HEIGHT, rect.width,
                             fmaxf(rect.height - BAR_HEIGHT, 1)};
    ui_begin_panel("picture", picture, 0, UI_CLEAR);
    const float scale = ui_current_input()->scale;
    ui_draw_texture(picture,
                    editor_stage_texture(stage, (int)fmaxf(roundf(picture.width * scale), 1),
                                         (int)fmaxf(roundf(picture.height * scale), 1)),
                    true, 0);
    const editor_overlay overlay = editor_overlay_of(picture, &scenery->view);
    const mote_color back = scenery->background;
    const ui_color ink =
        back.r + 2 * back.g + back.b > 1.8F && !scenery->overdraw ? 0x00000000 : 0xFFFFFF00;
    if (stage->grid && !(scenery->ground && scenery->view.perspective)) {
        char text[48];
        EDITOR_PRINT(
            text, "grid %g",
            (double)editor_draw_grid(&overlay, scenery->ground_y,
                                     ui_faded(ink, scenery->view.perspective ? 0x12 : 0x0B)));
        ui_draw_text((ui_point){picture.x + 8, picture.y + picture.height - 22},
                     ui_faded(ink, 0x48), text);
    }
    stage->is_steered = false;
    if (stage->handles) {
        editor_show_handles(session, &overlay);
    }
    steer(&scenery->view, picture);
    show_banners(session, picture);
    ui_end_panel();
}
