// Drawing the frames of one effect file into memory, as `mote render`'s options ask.
#ifndef CLI_CAPTURE_H
#define CLI_CAPTURE_H

#include "cli/graphics.h"
#include "host/view.h"

// RGBA with straight alpha, top row first.
typedef struct cli_canvas {
    int width, height;
    uint8_t *pixels;
} cli_canvas;

// Makes a transparent canvas; free() its pixels. A side past a PNG's is MOTE_ERROR_LIMIT.
mote_result cli_canvas_create(cli_canvas *canvas, int64_t width, int64_t height, mote_error *error);
mote_result cli_canvas_save(const cli_canvas *canvas, const char *path, mote_error *error);

static inline uint8_t *cli_canvas_pixel(const cli_canvas *canvas, int x, int y) {
    return canvas->pixels + ((size_t)y * (size_t)canvas->width + (size_t)x) * 4;
}

typedef struct cli_capture {
    cli_graphics *graphics;
    const char *path;
    cli_player player;
    double start; // the first frame's time
    host_view view;
    float ground_y;
    cli_canvas frame;
    bool anything_seen;
} cli_capture;

// Opens `graphics` for pictures of the options' size, unless it is open already.
mote_result cli_capture_need_graphics(cli_graphics *graphics, const cli_options *options,
                                      mote_error *error);

// Loads the effect, printing its warnings, and chooses the time and the camera. Close the capture
// whether or not this succeeds.
mote_result cli_capture_open(cli_capture *capture, const cli_options *options, const char *path,
                             cli_graphics *graphics, mote_error *error);
void cli_capture_close(cli_capture *capture);

// Draws a frame into `canvas`, with its top left corner at x, y. Take the frames in order from 0.
// After the last, it warns if all were blank.
mote_result cli_capture_frame(cli_capture *capture, int frame, const cli_canvas *canvas, int x,
                              int y, mote_error *error);

#endif
