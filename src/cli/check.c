#include "base/error.h"
#include "cli/commands.h"
#include "cli/painter.h"
#include "file/native/native.h"

#include <stdio.h>

// Created for the first shader, so that files without one need no GL.
typedef struct compiler {
    cli_painter painter;
    mote_error failure; // from creating it
} compiler;

static mote_result check_shaders(compiler *gl, const cli_stage *stage, const char *path,
                                 const mote_log *warnings, mote_error *error) {
    if (!gl->painter.host && gl->failure.code == MOTE_OK) {
        host_def def = host_default_headless(1, 1);
        cli_painter_open(&gl->painter, &def, &gl->failure);
    }
    if (!gl->painter.host) {
        mote_log_write(warnings, MOTE_LOG_WARNING, "%s: its shaders were not compiled: %s", path,
                       gl->failure.message);
        return MOTE_OK;
    }
    return cli_painter_load(&gl->painter, stage, *warnings, error);
}

static bool is_ever_positive(const mote_value *value) {
    return value->from.max > 0 ||
           (value->change != MOTE_HOLD && (value->to.max > 0 || value->curve.count > 0));
}

// Sub-emitters do not count, as they need a parent that emits.
static bool can_emit(const mote_effect_def *def) {
    for (int i = 0; i < def->layer_count; i++) {
        const mote_emission *emission = &def->layers[i].emission;
        if (is_ever_positive(&emission->rate) || emission->per_distance > 0 ||
            emission->burst_count > 0 || emission->min_alive > 0 ||
            def->layers[i].trail.kind == MOTE_TRAIL_PATH) {
            return true;
        }
    }
    return false;
}

static bool check_file(const cli_options *options, const char *path, compiler *gl) {
    int warnings = 0;
    cli_listener listener = {.warnings = {cli_print_warning, &warnings}};
    cli_stage stage = {.options = options};
    mote_error error = {0};
    mote_result result = cli_stage_load(&stage, path, listener, &error);
    if (result == MOTE_OK && !can_emit(mote_effect_get(stage.effect))) {
        mote_log_write(&listener.warnings, MOTE_LOG_WARNING,
                       "%s: no layer ever emits; give one a rate, per_distance, bursts or "
                       "min_alive in its \"emission\", unless your program adds the particles",
                       path);
    }
    if (result == MOTE_OK) {
        // These are not counted: a file that passes --strict must pass it in every later release.
        mote_log advice = {cli_print_warning, NULL};
        result = mote_native_warn_of_unused(stage.world, stage.effect, path, advice, &error);
    }
    if (result == MOTE_OK && cli_has_shaders(&stage)) {
        result = check_shaders(gl, &stage, path, &listener.warnings, &error);
    }
    cli_stage_close(&stage);
    if (result != MOTE_OK) {
        cli_report(&error);
    }
    bool passed = result == MOTE_OK && !(options->strict && warnings > 0);
    printf("%s: %s\n", path, passed ? "ok" : "failed");
    (void)fflush(stdout); // to stay in order with the messages; main() looks for failures
    return passed;
}

int cli_check(const cli_options *options) {
    compiler gl = {0};
    int status = CLI_EXIT_OK;
    for (int i = 0; i < options->file_count; i++) {
        status = check_file(options, options->files[i], &gl) ? status : CLI_EXIT_FAILED;
    }
    cli_painter_close(&gl.painter);
    return status;
}
