#include "cli/capture.h"
#include "cli/commands.h"
#include "cli/contact_sheet.h"
#include "file/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#define is_terminal(stream) _isatty(_fileno(stream))
#else
#include <unistd.h>
#define is_terminal(stream) isatty(fileno(stream))
#endif

static mote_result save_numbered(const cli_canvas *canvas, const char *output, int frame,
                                 mote_error *error) {
    char path[MOTE_PATH_BYTES + 16];
    int stem = (int)(strlen(output) - strlen(".png"));
    (void)snprintf(path, sizeof path, "%.*s-%04d%s", stem, output, frame + 1, output + stem);
    return cli_canvas_save(canvas, path, error);
}

static mote_result render_frames(cli_capture *capture, const cli_canvas *canvas,
                                 mote_error *error) {
    const cli_options *options = capture->player.options;
    int columns = options->sheet_columns;
    bool sequence = options->frames > 0 && columns == 0;
    bool progress = options->frames > 1 && is_terminal(stderr);
    mote_result result = MOTE_OK;
    for (int i = 0; result == MOTE_OK && (i == 0 || i < options->frames); i++) {
        if (progress) {
            fprintf(stderr, "\rframe %d of %d%s", i + 1, options->frames,
                    i + 1 == options->frames ? "\n" : "");
        }
        int x = columns > 0 ? i % columns * options->width : 0;
        int y = columns > 0 ? i / columns * options->height : 0;
        result = cli_capture_frame(capture, i, canvas, x, y, error);
        if (result == MOTE_OK && sequence) {
            result = save_numbered(canvas, options->output, i, error);
        }
        if (result != MOTE_OK && progress && i + 1 < options->frames) {
            fprintf(stderr, "\n");
        }
    }
    return result != MOTE_OK || sequence ? result : cli_canvas_save(canvas, options->output, error);
}

int cli_render(const cli_options *options) {
    if (options->folder) {
        return cli_render_contact_sheet(options);
    }
    int64_t columns = options->sheet_columns > 0 ? options->sheet_columns : 1;
    int64_t rows = options->sheet_columns > 0 ? (options->frames + columns - 1) / columns : 1;
    mote_error error = {0};
    cli_canvas canvas;
    if (cli_canvas_create(&canvas, columns * options->width, rows * options->height, &error) !=
        MOTE_OK) {
        cli_report(&error);
        return error.code == MOTE_ERROR_LIMIT ? CLI_EXIT_WRONG_CALL : CLI_EXIT_FAILED;
    }
    cli_graphics graphics = {0};
    cli_capture capture;
    bool done =
        cli_capture_open(&capture, options, options->files[0], &graphics, &error) == MOTE_OK &&
        render_frames(&capture, &canvas, &error) == MOTE_OK;
    cli_capture_close(&capture);
    cli_graphics_close(&graphics);
    free(canvas.pixels);
    return done ? CLI_EXIT_OK : cli_report(&error);
}
