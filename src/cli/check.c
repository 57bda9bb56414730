#include "base/error.h"
#include "cli/commands.h"
#include "cli/es_check.h"
#include "cli/graphics.h"
#include "cli/strict.h"
#include "file/native/native.h"

#include <stdio.h>

// Created for the first shader, so that files without one need no GL.
typedef struct shader_checker {
    cli_graphics graphics;
    mote_error failure; // from creating it
    cli_es_checker es;
} shader_checker;

static mote_result check_shaders(shader_checker *gl, const cli_player *player, const char *path,
                                 const mote_log *warnings, mote_error *error) {
    if (!gl->graphics.host && gl->failure.code == MOTE_OK) {
        host_def def = host_default_headless(1, 1);
        cli_graphics_open(&gl->graphics, &def, false, &gl->failure);
    }
    if (!gl->graphics.host) {
        mote_log_write(warnings, MOTE_LOG_WARNING, "%s: its shaders were not compiled: %s", path,
                       gl->failure.message);
        return MOTE_OK;
    }
    mote_result result = cli_graphics_load(&gl->graphics, player, *warnings, error);
    if (result == MOTE_OK) {
        cli_check_for_es(&gl->es, player, path, warnings);
        host_make_current(gl->graphics.host);
    }
    return result;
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

static void print_and_tally(void *user, mote_log_level level, const char *message) {
    cli_print_warning(NULL, level, message);
    cli_tally_warning(user, level, message);
}

static bool check_file(const cli_options *options, const char *path, shader_checker *gl) {
    cli_warning_tally tally = {0};
    cli_load_hooks hooks = {.warnings = {print_and_tally, &tally}};
    cli_player player = {.options = options};
    mote_error error = {0};
    mote_result result = cli_player_load(&player, path, hooks, &error);
    if (result == MOTE_OK && !can_emit(mote_effect_get(player.effect))) {
        mote_log_write(&hooks.warnings, MOTE_LOG_WARNING,
                       "%s: no layer ever emits; give one a rate, per_distance, bursts or "
                       "min_alive in its \"emission\", unless your program adds the particles",
                       path);
    }
    if (result == MOTE_OK) {
        result =
            mote_native_warn_of_unused(player.world, player.effect, path, hooks.warnings, &error);
    }
    if (result == MOTE_OK && cli_has_shaders(&player)) {
        result = check_shaders(gl, &player, path, &hooks.warnings, &error);
    }
    cli_player_close(&player);
    if (result != MOTE_OK) {
        cli_report(&error);
    }
    bool passed = result == MOTE_OK && !(options->pedantic && tally.any) &&
                  !(options->strict && cli_fails_strict(&tally, options, path));
    printf("%s: %s\n", path, passed ? "ok" : "failed");
    (void)fflush(stdout); // to stay in order with the messages; main() looks for failures
    return passed;
}

int cli_check(const cli_options *options) {
    shader_checker gl = {0};
    int status = CLI_EXIT_OK;
    for (int i = 0; i < options->file_count; i++) {
        status = check_file(options, options->files[i], &gl) ? status : CLI_EXIT_FAILED;
    }
    cli_graphics_close(&gl.graphics);
    cli_es_checker_close(&gl.es);
    return status;
}
