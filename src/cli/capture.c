#include "cli/capture.h"

#include "base/error.h"
#include "cli/framing.h"
#include "cli/picture.h"
#include "cli/report.h"
#include "host/alpha.h"
#include "image/png.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

mote_result cli_canvas_create(cli_canvas *canvas, int64_t width, int64_t height,
                              mote_error *error) {
    *canvas = (cli_canvas){0};
    if (width > MOTE_MAX_PNG_SIDE || height > MOTE_MAX_PNG_SIDE) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "mote render: the sheet would be %lld by %lld pixels; a side may be %d",
                         (long long)width, (long long)height, MOTE_MAX_PNG_SIDE);
    }
    *canvas = (cli_canvas){(int)width, (int)height, calloc((size_t)(width * height), 4)};
    return canvas->pixels ? MOTE_OK
                          : mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the picture");
}

mote_result cli_canvas_save(const cli_canvas *canvas, const char *path, mote_error *error) {
    mote_image image = {.width = canvas->width, .height = canvas->height, .pixels = canvas->pixels};
    return mote_png_save(&image, path, NULL, error);
}

static double time_of(const cli_capture *capture, int frame) {
    return capture->start + frame / capture->player.options->fps;
}

// Measures each frame, and in 2D every step on the way too. Saved sprite sheets line up with new
// ones only as long as that stays so.
static mote_result measure_frames(const cli_capture *capture, cli_player *player,
                                  host_extent *extent, mote_error *error) {
    for (int i = 0; i == 0 || i < player->options->frames; i++) {
        while (!cli_player_has_reached(player, time_of(capture, i))) {
            if (cli_player_step(player, time_of(capture, i), error) != MOTE_OK) {
                return error->code;
            }
            if (!extent->perspective || cli_player_has_reached(player, time_of(capture, i))) {
                cli_measure(player, extent);
            }
        }
    }
    return MOTE_OK;
}

// This plays a second copy, so that the clock that shaders see starts with the captured one.
static mote_result choose_time_and_camera(cli_capture *capture, mote_error *error) {
    const cli_options *options = capture->player.options;
    cli_player player = {.options = options};
    mote_result result = cli_player_load(&player, capture->path, (cli_load_hooks){0}, error);
    if (result != MOTE_OK) {
        return result;
    }
    cli_player_choose_motion(&player);
    float aspect = (float)options->width / (float)options->height;
    host_extent extent = cli_empty_extent(&player, aspect);
    capture->start = options->at >= 0 ? options->at : 1 / options->fps;
    if (options->at < 0 && options->frames == 0) {
        cli_dry_run run;
        result = cli_run_dry(&player, aspect, &run, error);
        capture->start = run.best_time;
        extent = run.best;
    } else if (options->seen_height == 0 || options->ground) {
        result = measure_frames(capture, &player, &extent, error);
    }
    capture->view = cli_choose_view(options, &extent);
    capture->ground_y = cli_choose_ground(options, &extent);
    cli_player_close(&player);
    return result;
}

mote_result cli_capture_need_graphics(cli_graphics *graphics, const cli_options *options,
                                      mote_error *error) {
    host_def def = host_default_headless(options->width, options->height);
    return graphics->host ? MOTE_OK : cli_graphics_open(graphics, &def, options->linear, error);
}

mote_result cli_capture_open(cli_capture *capture, const cli_options *options, const char *path,
                             cli_graphics *graphics, mote_error *error) {
    *capture = (cli_capture){.graphics = graphics, .path = path, .player = {.options = options}};
    cli_load_hooks hooks = {.warnings = {cli_print_warning, NULL}};
    if (cli_player_load(&capture->player, path, hooks, error) != MOTE_OK ||
        cli_capture_need_graphics(graphics, options, error) != MOTE_OK ||
        cli_graphics_load(graphics, &capture->player, hooks.warnings, error) != MOTE_OK ||
        choose_time_and_camera(capture, error) != MOTE_OK) {
        return error->code;
    }
    cli_player_choose_motion(&capture->player);
    return cli_canvas_create(&capture->frame, options->width, options->height, error);
}

void cli_capture_close(cli_capture *capture) {
    free(capture->frame.pixels);
    cli_player_close(&capture->player);
}

static mote_result draw_frame(cli_capture *capture, mote_error *error) {
    cli_graphics *graphics = capture->graphics;
    const cli_options *options = capture->player.options;
    mote_color background = options->background;
    cli_picture picture = {.view = capture->view,
                           .ground_y = capture->ground_y,
                           .background = background,
                           .is_sprite =
                               background.a < 1 || options->sheet_columns > 0 || options->folder};
    if (cli_draw_picture(graphics, &capture->player, &picture, error) != MOTE_OK) {
        return error->code;
    }
    uint8_t *pixels = capture->frame.pixels;
    size_t count = (size_t)capture->frame.width * (size_t)capture->frame.height;
    host_read_pixels(graphics->host, pixels);
    // Some blends write to alpha, which must not cut holes in an opaque background.
    for (size_t i = 0; background.a == 1 && i < count; i++) {
        pixels[i * 4 + 3] = 255;
    }
    host_straighten_alpha(pixels, count);
    capture->anything_seen |= memcmp(pixels, pixels + 4, (count - 1) * 4) != 0;
    return MOTE_OK;
}

mote_result cli_capture_frame(cli_capture *capture, int frame, const cli_canvas *canvas, int x,
                              int y, mote_error *error) {
    if (cli_player_play_to(&capture->player, time_of(capture, frame), error) != MOTE_OK ||
        draw_frame(capture, error) != MOTE_OK) {
        return error->code;
    }
    for (int row = 0; row < capture->frame.height; row++) {
        memcpy(cli_canvas_pixel(canvas, x, y + row), cli_canvas_pixel(&capture->frame, 0, row),
               (size_t)capture->frame.width * 4);
    }
    if (frame + 1 >= capture->player.options->frames && !capture->anything_seen) {
        fprintf(stderr, "warning: %s: nothing shows in the picture\n", capture->path);
    }
    return MOTE_OK;
}
