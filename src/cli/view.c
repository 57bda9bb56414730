// The window of `mote view`: its keys, its mouse and its text.
#include "base/error.h"
#include "base/file.h"
#include "cli/commands.h"
#include "cli/viewer.h"
#include "host/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SECONDS_BETWEEN_LOOKS 0.08 // at the disk
#define PAUSE_BEFORE_REPLAY 0.4F   // seconds
#define LONGEST_FRAME 0.1F         // seconds; a slow frame must not make the next one slower

static const char help_text[] = "left button    move the emitter\n"
                                "right button   pan, or orbit in 3D\n"
                                "middle button  pan\n"
                                "wheel          zoom\n"
                                "space          pause\n"
                                ".              step\n"
                                "r              restart\n"
                                "f              frame the effect again\n"
                                "left, right    previous and next effect\n"
                                "b              background\n"
                                "c              counters\n"
                                "h              this help\n"
                                "q, escape      quit";

typedef struct window {
    const cli_options *options;
    cli_viewer viewer;
    host_text *text;
    char folder[MOTE_PATH_BYTES];
    int background; // 0 is the one that the options give
    bool paused, helping, counting, leaving;
    float idle;         // seconds since the effect ran out
    float frame_time;   // smoothed, in seconds
    double update_time; // likewise
    double looked;      // when the disk was last looked at
} window;

// Shows the folder's effect `offset` places after this one.
static void switch_effect(window *shown, int offset) {
    cli_files effects = {0};
    cli_files_find_effects(&effects, shown->folder);
    int count = (int)effects.files.count;
    int next = 0;
    for (int i = 0; i < count; i++) {
        if (cli_same_file(cli_files_path(&effects, (size_t)i), shown->viewer.path)) {
            next = (i + count + offset) % count;
        }
    }
    if (count > 0) {
        cli_viewer_show(&shown->viewer, cli_files_path(&effects, (size_t)next));
    }
    cli_files_clear(&effects);
}

static void advance(window *shown, double seconds) {
    cli_stage *stage = &shown->viewer.stage;
    double before = host_seconds();
    cli_stage_play_to(stage, stage->time + seconds, &shown->viewer.error);
    shown->update_time += (host_seconds() - before - shown->update_time) * 0.1;
    shown->idle = cli_stage_status(stage).finished ? shown->idle + (float)seconds : 0;
    if (shown->idle > PAUSE_BEFORE_REPLAY) {
        cli_stage_restart(stage);
    }
}

// The keys that need an effect to be playing.
static void press_playing_key(window *shown, int key) {
    if (key == '.') {
        shown->paused = true;
        advance(shown, 1 / shown->options->hz);
    } else if (key == 'r') {
        cli_stage_restart(&shown->viewer.stage);
    } else if (key == 'f') {
        cli_viewer_frame(&shown->viewer);
    }
}

static void press_key(window *shown, int key) {
    key = key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
    switch (key) {
    case ' ':
        shown->paused = !shown->paused;
        break;
    case HOST_KEY_LEFT:
    case HOST_KEY_RIGHT:
        switch_effect(shown, key == HOST_KEY_LEFT ? -1 : 1);
        break;
    case 'b':
        shown->background++;
        break;
    case 'c':
        shown->counting = !shown->counting;
        break;
    case 'h':
    case '?':
    case HOST_KEY_F1:
        shown->helping = !shown->helping;
        break;
    case 'q':
    case HOST_KEY_ESCAPE:
        shown->leaving = true;
        break;
    default:
        if (shown->viewer.stage.effect) {
            press_playing_key(shown, key);
        }
    }
}

static void follow_mouse(cli_viewer *viewer, const host_input *input) {
    cli_stage *stage = &viewer->stage;
    host_view_steer(&viewer->view, input);
    mote_vec3 pointer = host_view_pointer(&viewer->view, input);
    if (input->clicked[HOST_LEFT]) {
        stage->circle = -1;
        mote_emitter_teleport_transform(stage->world, stage->emitter,
                                        mote_transform_at(pointer, 0));
    } else if (input->held[HOST_LEFT]) {
        mote_emitter_move(stage->world, stage->emitter, pointer);
    }
}

static void draw_counters(const window *shown) {
    mote_emitter_status status = cli_stage_status(&shown->viewer.stage);
    mote_gl_stats drawn = mote_gl_get_stats(shown->viewer.painter.renderer);
    char text[512];
    (void)snprintf(text, sizeof text,
                   "time     %8.2f s\nalive    %8lld\nborn     %8llu\ndropped  %8llu\n"
                   "draws    %8lld\nupdate   %8.2f ms\nframe    %8.2f ms",
                   status.time, (long long)status.live, (unsigned long long)status.born,
                   (unsigned long long)status.dropped, (long long)drawn.batches,
                   shown->update_time * 1e3, (double)shown->frame_time * 1e3);
    host_text_draw(shown->text, HOST_BOTTOM_RIGHT, (mote_color){0.9F, 0.9F, 0.9F, 1}, text);
}

// `drawn` is how drawing the effect went.
static void draw_text(const window *shown, mote_result drawn) {
    const cli_viewer *viewer = &shown->viewer;
    char line[512];
    (void)snprintf(line, sizeof line, "%.200s%s   h: help", mote_path_file_name(viewer->path),
                   shown->paused ? "   paused" : "");
    host_text_draw(shown->text, HOST_BOTTOM_LEFT, (mote_color){0.7F, 0.7F, 0.7F, 1}, line);
    if (shown->counting && viewer->stage.effect) {
        draw_counters(shown);
    }
    const mote_error *error =
        drawn == MOTE_OK ? &viewer->error : mote_gl_error(viewer->painter.renderer);
    if (error->code != MOTE_OK) {
        host_text_draw(shown->text, HOST_TOP_LEFT, (mote_color){1, 0.4F, 0.4F, 1}, error->message);
    } else if (viewer->warnings[0]) {
        host_text_draw(shown->text, HOST_TOP_LEFT, (mote_color){1, 0.8F, 0.4F, 1},
                       viewer->warnings);
    }
    if (shown->helping) {
        host_text_draw(shown->text, HOST_CENTER, (mote_color){1, 1, 1, 1}, help_text);
    }
}

static void draw(const window *shown, const host_input *input) {
    const mote_color backgrounds[] = {shown->options->background,
                                      {0.45F, 0.45F, 0.45F, 1},
                                      {0.53F, 0.72F, 0.92F, 1},
                                      {1, 1, 1, 1},
                                      {0, 0, 0, 1}};
    const cli_viewer *viewer = &shown->viewer;
    host_clear(viewer->painter.host, backgrounds[shown->background % MOTE_COUNT_OF(backgrounds)]);
    mote_result drawn = MOTE_OK;
    if (viewer->stage.effect) {
        mote_camera camera =
            host_view_camera(&viewer->view, (float)input->width / (float)input->height);
        drawn = mote_gl_draw(viewer->painter.renderer, viewer->stage.world, &camera);
    }
    draw_text(shown, drawn);
    host_present(viewer->painter.host);
}

static void run_frame(window *shown, const host_input *input) {
    cli_viewer *viewer = &shown->viewer;
    for (int i = 0; i < input->key_count; i++) {
        press_key(shown, input->keys[i]);
    }
    if (host_seconds() - shown->looked > SECONDS_BETWEEN_LOOKS) {
        shown->looked = host_seconds();
        if (cli_files_changed(&viewer->watched)) {
            cli_viewer_reload(viewer);
        }
    }
    shown->frame_time += (input->dt - shown->frame_time) * 0.1F;
    if (viewer->stage.effect) {
        follow_mouse(viewer, input);
        advance(shown, shown->paused ? 0 : fminf(input->dt, LONGEST_FRAME));
    }
    draw(shown, input);
}

// A file that is there but broken is opened all the same, to be mended.
static mote_result find_first(window *shown, char first[MOTE_PATH_BYTES], mote_error *error) {
    const char *path = shown->options->files[0];
    if (!mote_file_exists(path)) {
        return mote_fail(error, MOTE_ERROR_IO, "%s: there is no such file or folder", path);
    }
    if (!cli_is_folder(path)) {
        int length = (int)mote_path_folder_length(path);
        (void)snprintf(shown->folder, sizeof shown->folder, "%.*s", length > 0 ? length : 1,
                       length > 0 ? path : ".");
        (void)snprintf(first, MOTE_PATH_BYTES, "%s", path);
        return MOTE_OK;
    }
    (void)snprintf(shown->folder, sizeof shown->folder, "%s", path);
    cli_files effects = {0};
    cli_files_find_effects(&effects, path);
    bool found = effects.files.count > 0;
    (void)snprintf(first, MOTE_PATH_BYTES, "%s", found ? cli_files_path(&effects, 0) : "");
    cli_files_clear(&effects);
    return found ? MOTE_OK : mote_fail(error, MOTE_ERROR_IO, "%s: it holds no effect files", path);
}

int cli_view(const cli_options *options) {
    window shown = {.options = options, .viewer = {.stage = {.options = options}}};
    cli_viewer *viewer = &shown.viewer;
    host_def def = host_default();
    def.width = options->width;
    def.height = options->height;
    char first[MOTE_PATH_BYTES];
    mote_error error = {0};
    if (find_first(&shown, first, &error) == MOTE_OK &&
        cli_painter_open(&viewer->painter, &def, &error) == MOTE_OK) {
        shown.text = host_text_create(viewer->painter.host, &error);
    }
    if (!shown.text) {
        cli_painter_close(&viewer->painter);
        return cli_report(&error);
    }
    cli_viewer_show(viewer, first);
    for (const host_input *input = host_poll(viewer->painter.host); input && !shown.leaving;
         input = host_poll(viewer->painter.host)) {
        run_frame(&shown, input);
    }
    cli_files_clear(&viewer->watched);
    cli_stage_close(&viewer->stage);
    host_text_destroy(shown.text);
    cli_painter_close(&viewer->painter);
    return CLI_EXIT_OK;
}
