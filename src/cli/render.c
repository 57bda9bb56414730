#include "base/error.h"
#include "cli/commands.h"
#include "cli/painter.h"
#include "cli/rehearsal.h"
#include "file/path.h"
#include "host/png.h"
#include "image/png.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct shoot {
    const cli_options *options;
    int frames;
    int columns, rows; // of frames in one file
    double start;      // the first frame's time
    mote_camera camera;
    cli_stage stage;
    cli_painter painter;
    uint8_t *frame, *picture;
    bool anything_seen;
    mote_error error;
} shoot;

static double time_of(const shoot *job, int frame) {
    return job->start + frame / job->options->fps;
}

// Finds the time and the camera on a stage of its own, so that the clock that shaders see starts
// with the effect.
static mote_result plan(shoot *job) {
    const cli_options *options = job->options;
    cli_stage stage = {.options = options};
    mote_result result = cli_stage_load(&stage, options->files[0], (cli_listener){0}, &job->error);
    if (result != MOTE_OK) {
        return result;
    }
    cli_stage_choose_motion(&stage);
    job->start = options->at >= 0 ? options->at : 1 / options->fps;
    if (options->at < 0 && options->frames == 0) {
        result = cli_rehearse(&stage, &job->start, &job->error);
        cli_stage_restart(&stage);
    }
    stage.measured = true;
    for (int i = 0; result == MOTE_OK && options->seen_height == 0 && i < job->frames; i++) {
        result = cli_stage_play_to(&stage, time_of(job, i), &job->error);
    }
    float aspect = (float)options->width / (float)options->height;
    host_view view = cli_frame(&stage, aspect);
    job->camera = host_view_camera(&view, aspect);
    cli_stage_close(&stage);
    return result;
}

static mote_result set_up(shoot *job) {
    const cli_options *options = job->options;
    cli_listener listener = {.warnings = {cli_print_warning, NULL}};
    host_def def = host_default_headless(options->width, options->height);
    if (cli_stage_load(&job->stage, options->files[0], listener, &job->error) != MOTE_OK ||
        cli_painter_open(&job->painter, &def, &job->error) != MOTE_OK ||
        cli_painter_load(&job->painter, &job->stage, listener.warnings, &job->error) != MOTE_OK ||
        plan(job) != MOTE_OK) {
        return job->error.code;
    }
    cli_stage_choose_motion(&job->stage);
    size_t bytes = (size_t)options->width * (size_t)options->height * 4;
    job->frame = malloc(bytes);
    job->picture = calloc((size_t)job->columns * (size_t)job->rows, bytes);
    return job->frame && job->picture
               ? MOTE_OK
               : mote_fail(&job->error, MOTE_ERROR_MEMORY, "out of memory for the picture");
}

static mote_result draw_frame(shoot *job) {
    const cli_options *options = job->options;
    host_clear(job->painter.host, options->background);
    if (mote_gl_draw(job->painter.renderer, job->stage.world, &job->camera) != MOTE_OK) {
        job->error = *mote_gl_error(job->painter.renderer);
        return job->error.code;
    }
    host_read_pixels(job->painter.host, job->frame);
    size_t count = (size_t)options->width * (size_t)options->height;
    // Some blends write to alpha, which must not cut holes in an opaque background.
    for (size_t i = 0; options->background.a == 1 && i < count; i++) {
        job->frame[i * 4 + 3] = 255;
    }
    host_straighten_alpha(job->frame, count);
    job->anything_seen |= memcmp(job->frame, job->frame + 4, (count - 1) * 4) != 0;
    return MOTE_OK;
}

static void paste_frame(shoot *job, int cell) {
    size_t row_bytes = (size_t)job->options->width * 4;
    size_t height = (size_t)job->options->height;
    size_t columns = (size_t)job->columns;
    for (size_t y = 0; y < height; y++) {
        size_t row = (size_t)cell / columns * height + y;
        memcpy(job->picture + (row * columns + (size_t)cell % columns) * row_bytes,
               job->frame + y * row_bytes, row_bytes);
    }
}

static mote_result save_picture(shoot *job, int frame) {
    const cli_options *options = job->options;
    const char *path = options->output;
    char numbered[MOTE_PATH_BYTES + 16];
    if (options->frames > 0 && options->sheet_columns == 0) {
        int stem = (int)(strlen(path) - strlen(".png"));
        (void)snprintf(numbered, sizeof numbered, "%.*s-%04d%s", stem, path, frame + 1,
                       path + stem);
        path = numbered;
    }
    mote_image image = {options->width * job->columns, options->height * job->rows, job->picture,
                        NULL};
    return mote_png_save(&image, path, NULL, &job->error);
}

static mote_result shoot_frames(shoot *job) {
    bool progress = job->frames > 1 && isatty(STDERR_FILENO);
    mote_result result = MOTE_OK;
    for (int i = 0; result == MOTE_OK && i < job->frames; i++) {
        if (progress) {
            fprintf(stderr, "\rframe %d of %d", i + 1, job->frames);
        }
        result = cli_stage_play_to(&job->stage, time_of(job, i), &job->error);
        if (result == MOTE_OK) {
            result = draw_frame(job);
        }
        if (result == MOTE_OK) {
            bool sheet = job->options->sheet_columns > 0;
            paste_frame(job, sheet ? i : 0);
            result = !sheet || i + 1 == job->frames ? save_picture(job, i) : MOTE_OK;
        }
    }
    if (progress) {
        fprintf(stderr, "\n");
    }
    return result;
}

int cli_render(const cli_options *options) {
    shoot job = {.options = options,
                 .frames = options->frames > 0 ? options->frames : 1,
                 .columns = 1,
                 .rows = 1,
                 .stage = {.options = options}};
    if (options->sheet_columns > 0) {
        job.columns = options->sheet_columns;
        job.rows = (job.frames + job.columns - 1) / job.columns;
    }
    if (job.columns * options->width > MOTE_MAX_PNG_SIDE ||
        job.rows * options->height > MOTE_MAX_PNG_SIDE) {
        fprintf(stderr, "mote render: the sheet would be %d by %d pixels; a side may be %d\n",
                job.columns * options->width, job.rows * options->height, MOTE_MAX_PNG_SIDE);
        return CLI_EXIT_WRONG_CALL;
    }
    bool done = set_up(&job) == MOTE_OK && shoot_frames(&job) == MOTE_OK;
    if (done && !job.anything_seen) {
        fprintf(stderr, "warning: %s: nothing shows in the picture\n", options->files[0]);
    }
    free(job.frame);
    free(job.picture);
    cli_painter_close(&job.painter);
    cli_stage_close(&job.stage);
    return done ? CLI_EXIT_OK : cli_report(&job.error);
}
