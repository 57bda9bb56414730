// The window of `mote view`: its keys, its mouse and its text.
#include "base/error.h"
#include "base/file.h"
#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/viewer.h"
#include "host/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define POLL_INTERVAL 0.08        // seconds between checks for saved files
#define PAUSE_BEFORE_RESTART 0.4F // seconds
#define EXPOSURE_STEP 0.5F        // stops
#define MAX_FRAME_TIME 0.1F       // seconds; a slow frame must not make the next one slower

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
                                "g              ground\n"
                                "p              perspective, for a 2D effect\n"
                                "l              linear colour\n"
                                "o              bloom\n"
                                "-, +           exposure\n"
                                "c              counters\n"
                                "h              this help\n"
                                "q, escape      quit";

typedef struct window {
    cli_options options; // as the keys have changed them
    cli_viewer viewer;
    host_text *text;
    char folder[MOTE_PATH_BYTES];
    int background; // 0 is the one that the options give
    bool show_help, show_counters, quit;
    float idle;         // seconds since the effect ran out
    float frame_time;   // smoothed, in seconds
    double update_time; // likewise
    double polled_at;   // when the files were last checked
} window;

// The folder is listed afresh, as files may have come or gone, the current one included.
static void switch_effect(window *win, bool next) {
    cli_files effects = {0};
    if (cli_files_find_effects(&effects, win->folder, NULL) == MOTE_OK) {
        cli_viewer_show(&win->viewer, cli_files_neighbour(&effects, win->viewer.path, next));
    }
    cli_files_clear(&effects);
}

static void advance(window *win, double seconds) {
    cli_player *player = &win->viewer.player;
    double before = host_seconds();
    cli_player_play_to(player, player->time + seconds, &win->viewer.error);
    win->update_time += (host_seconds() - before - win->update_time) * 0.1;
    win->idle = cli_player_status(player).finished ? win->idle + (float)seconds : 0;
    if (win->idle > PAUSE_BEFORE_RESTART) {
        cli_player_restart(player);
    }
}

// The keys that need an effect to be playing.
static void press_playing_key(window *win, int key) {
    if (key == '.') {
        cli_viewer_set_paused(&win->viewer, true);
        advance(win, 1 / win->options.hz);
    } else if (key == 'r') {
        cli_player_restart(&win->viewer.player);
    } else if (key == 'f') {
        cli_viewer_frame(&win->viewer);
    }
}

// Bloom and exposure need linear colour, so they turn it on, and turning it off ends the bloom.
static void press_light_key(window *win, int key) {
    cli_options *options = &win->options;
    bool linear = key != 'l' || !options->linear;
    if (cli_graphics_set_linear(&win->viewer.graphics, linear, &win->viewer.error) != MOTE_OK) {
        return;
    }
    options->linear = linear;
    if (key == 'l' || key == 'o') {
        options->bloom = key == 'o' && !options->bloom;
    } else {
        float stops = options->exposure + (key == '-' ? -EXPOSURE_STEP : EXPOSURE_STEP);
        options->exposure = fminf(fmaxf(stops, -CLI_MAX_STOPS), CLI_MAX_STOPS);
    }
}

// Likewise the ground needs perspective, which a 3D effect always has.
static void press_ground_key(window *win, int key) {
    cli_options *options = &win->options;
    cli_viewer *viewer = &win->viewer;
    if (key == 'g') {
        options->ground = !options->ground;
        options->perspective |= options->ground;
    } else {
        options->perspective = !options->perspective;
        options->ground &= options->perspective;
    }
    if (viewer->player.effect &&
        viewer->view.perspective != (options->perspective || cli_player_is_3d(&viewer->player))) {
        cli_viewer_frame(viewer);
    }
}

static void press_key(window *win, int key) {
    key = key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
    switch (key) {
    case ' ':
        cli_viewer_set_paused(&win->viewer, !win->viewer.paused);
        break;
    case HOST_KEY_LEFT:
    case HOST_KEY_RIGHT:
        switch_effect(win, key == HOST_KEY_RIGHT);
        break;
    case 'b':
        win->background++;
        break;
    case 'g':
    case 'p':
        press_ground_key(win, key);
        break;
    case 'l':
    case 'o':
    case '-':
    case '+':
    case '=':
        press_light_key(win, key);
        break;
    case 'c':
        win->show_counters = !win->show_counters;
        break;
    case 'h':
    case '?':
    case HOST_KEY_F1:
        win->show_help = !win->show_help;
        break;
    case 'q':
    case HOST_KEY_ESCAPE:
        win->quit = true;
        break;
    default:
        if (win->viewer.player.effect) {
            press_playing_key(win, key);
        }
    }
}

static void follow_mouse(cli_viewer *viewer, const host_input *input) {
    cli_player *player = &viewer->player;
    host_view_steer(&viewer->view, input);
    mote_vec3 pointer = host_view_pointer(&viewer->view, input);
    if (input->clicked[HOST_LEFT]) {
        player->circle = -1;
        viewer->dragged = true;
        mote_emitter_teleport_transform(player->world, player->emitter,
                                        mote_transform_at(pointer, 0));
    } else if (input->held[HOST_LEFT]) {
        mote_emitter_move(player->world, player->emitter, pointer);
    }
}

static void draw_counters(const window *win) {
    mote_emitter_status status = cli_player_status(&win->viewer.player);
    mote_gl_stats drawn = mote_gl_get_stats(win->viewer.graphics.renderer);
    char text[512];
    (void)snprintf(text, sizeof text,
                   "time     %8.2f s\nalive    %8lld\nspawned  %8llu\ndropped  %8llu\n"
                   "draws    %8lld\nupdate   %8.2f ms\nframe    %8.2f ms",
                   status.time, (long long)status.live, (unsigned long long)status.born,
                   (unsigned long long)status.dropped, (long long)drawn.batches,
                   win->update_time * 1e3, (double)win->frame_time * 1e3);
    host_text_draw(win->text, HOST_BOTTOM_RIGHT, (mote_color){0.9F, 0.9F, 0.9F, 1}, text);
}

// `drawn` is how drawing the effect went.
static void draw_text(const window *win, const mote_error *drawn) {
    const cli_viewer *viewer = &win->viewer;
    char line[512];
    char light[64] = "";
    if (win->options.linear) {
        (void)snprintf(light, sizeof light, "   %s, exposure %+.1f",
                       win->options.bloom ? "bloom" : "linear", (double)win->options.exposure);
    }
    (void)snprintf(line, sizeof line, "%.200s%s%s   h: help", mote_path_file_name(viewer->path),
                   light, win->viewer.paused ? "   paused" : "");
    host_text_draw(win->text, HOST_BOTTOM_LEFT, (mote_color){0.7F, 0.7F, 0.7F, 1}, line);
    if (win->show_counters && viewer->player.effect) {
        draw_counters(win);
    }
    const mote_error *error = drawn->code == MOTE_OK ? &viewer->error : drawn;
    if (error->code != MOTE_OK) {
        host_text_draw(win->text, HOST_TOP_LEFT, (mote_color){1, 0.4F, 0.4F, 1}, error->message);
    } else if (viewer->warnings[0]) {
        host_text_draw(win->text, HOST_TOP_LEFT, (mote_color){1, 0.8F, 0.4F, 1}, viewer->warnings);
    }
    if (win->show_help) {
        host_text_draw(win->text, HOST_CENTER, (mote_color){1, 1, 1, 1}, help_text);
    }
}

static void draw(window *win) {
    const mote_color backgrounds[] = {win->options.background,
                                      {0.45F, 0.45F, 0.45F, 1},
                                      {0.53F, 0.72F, 0.92F, 1},
                                      {1, 1, 1, 1},
                                      {0, 0, 0, 1}};
    cli_viewer *viewer = &win->viewer;
    cli_picture picture = {.view = viewer->view,
                           .ground_y = viewer->ground_y,
                           .background = backgrounds[win->background % MOTE_COUNT_OF(backgrounds)]};
    mote_error drawn = {0};
    if (viewer->player.effect) {
        cli_draw_picture(&viewer->graphics, &viewer->player, &picture, &drawn);
    } else {
        host_clear(viewer->graphics.host, picture.background);
    }
    draw_text(win, &drawn);
    host_present(viewer->graphics.host);
}

static void run_frame(window *win, const host_input *input) {
    cli_viewer *viewer = &win->viewer;
    for (int i = 0; i < input->key_count; i++) {
        press_key(win, input->keys[i]);
    }
    if (host_seconds() - win->polled_at > POLL_INTERVAL) {
        win->polled_at = host_seconds();
        if (cli_files_changed(&viewer->watched)) {
            cli_viewer_reload(viewer);
        }
    }
    win->frame_time += (input->dt - win->frame_time) * 0.1F;
    if (viewer->player.effect) {
        follow_mouse(viewer, input);
        advance(win, win->viewer.paused ? 0 : fminf(input->dt, MAX_FRAME_TIME));
    }
    draw(win);
}

// A file that is there but broken is opened all the same, so that it can be fixed.
static mote_result find_first(window *win, char first[MOTE_PATH_BYTES], mote_error *error) {
    const char *path = win->options.files[0];
    if (!mote_file_exists(path)) {
        return mote_fail(error, MOTE_ERROR_IO, "%s: there is no such file or folder", path);
    }
    if (!win->options.folder) {
        (void)snprintf(win->folder, sizeof win->folder, "%.*s", (int)mote_path_folder_length(path),
                       path);
        (void)snprintf(first, MOTE_PATH_BYTES, "%s", path);
        return MOTE_OK;
    }
    (void)snprintf(win->folder, sizeof win->folder, "%s", path);
    cli_files effects = {0};
    mote_result result = cli_files_find_effects(&effects, path, error);
    if (result == MOTE_OK) {
        (void)snprintf(first, MOTE_PATH_BYTES, "%s", cli_files_path(&effects, 0));
    }
    cli_files_clear(&effects);
    return result;
}

int cli_view(const cli_options *options) {
    window win = {.options = *options};
    win.viewer.player.options = &win.options;
    cli_viewer *viewer = &win.viewer;
    host_def def = host_default();
    def.width = options->width;
    def.height = options->height;
    char first[MOTE_PATH_BYTES];
    mote_error error = {0};
    if (find_first(&win, first, &error) == MOTE_OK &&
        cli_graphics_open(&viewer->graphics, &def, options->linear, &error) == MOTE_OK) {
        win.text = host_text_create(viewer->graphics.host, &error);
    }
    if (!win.text) {
        cli_graphics_close(&viewer->graphics);
        return cli_report(&error);
    }
    cli_viewer_show(viewer, first);
    for (const host_input *input = host_poll(viewer->graphics.host); input && !win.quit;
         input = host_poll(viewer->graphics.host)) {
        run_frame(&win, input);
    }
    cli_files_clear(&viewer->watched);
    cli_player_close(&viewer->player);
    host_text_destroy(win.text);
    cli_graphics_close(&viewer->graphics);
    return CLI_EXIT_OK;
}
