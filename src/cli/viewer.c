#include "cli/viewer.h"

#include "cli/framing.h"
#include "cli/report.h"

#include <stdio.h>
#include <string.h>

#define MAX_REPLAY_WAIT 1.0 // seconds on the clock; a longer replay stops short, to keep responsive

static void keep_warning(void *user, mote_log_level level, const char *message) {
    cli_viewer *viewer = user;
    size_t used = strlen(viewer->warnings);
    (void)snprintf(viewer->warnings + used, sizeof viewer->warnings - used, "%s%s",
                   used > 0 ? "\n" : "", message);
    cli_print_warning(NULL, level, message);
}

void cli_viewer_frame(cli_viewer *viewer) {
    cli_player *player = &viewer->player;
    host_context *host = viewer->graphics.host;
    mote_emitter_teleport_transform(player->world, player->emitter,
                                    mote_transform_at((mote_vec3){0, 0, 0}, 0));
    cli_player_choose_motion(player);
    cli_dry_run run;
    mote_error error; // the effect is framed as far as it played
    cli_run_dry(player, (float)host_width(host) / (float)host_height(host), &run, &error);
    viewer->view = cli_choose_view(player->options, &run.main_part);
    viewer->ground_y = cli_choose_ground(player->options, &run.main_part);
    viewer->framed = !run.main_part.empty;
    viewer->dragged = viewer->restart_on_resume = false;
    cli_player_restart(player);
    if (viewer->paused) { // at the very start there would be nothing to see
        cli_player_play_to(player, run.best_time, &error);
    }
}

// Loads the file into a scratch world and compiles its shaders, so that a version that fails in
// either way never reaches the player.
static mote_result validate(cli_viewer *viewer) {
    cli_load_hooks hooks = {.warnings = {keep_warning, viewer},
                            .dependencies = {cli_files_add, &viewer->watched}};
    cli_player scratch = {.options = viewer->player.options};
    mote_result result = cli_player_load(&scratch, viewer->path, hooks, &viewer->error);
    if (result == MOTE_OK) {
        result = cli_graphics_load(&viewer->graphics, &scratch, hooks.warnings, &viewer->error);
    }
    cli_player_close(&scratch);
    return result;
}

// Whether a layer has bursts, or a whole emission, that happen at the start and then stop.
static bool is_one_shot(const mote_layer_def *layer) {
    const mote_emission *emission = &layer->emission;
    return !emission->loop && (emission->burst_count > 0 || emission->duration.min < MOTE_FOREVER);
}

// Counts the one-shot layers, or only those that have no particle alive.
static int count_one_shots(const cli_player *player, bool only_spent) {
    const mote_effect_def *def = mote_effect_get(player->effect);
    int count = 0;
    for (int i = 0; i < def->layer_count; i++) {
        count +=
            is_one_shot(&def->layers[i]) &&
            (!only_spent || mote_emitter_read(player->world, player->emitter, i, NULL, 0) == 0);
    }
    return count;
}

// Plays from the start to the same moment, so that the living take on birth-time changes too.
static void replay(cli_viewer *viewer) {
    cli_player *player = &viewer->player;
    double time = player->time;
    double deadline = host_seconds() + MAX_REPLAY_WAIT;
    cli_player_restart(player);
    mote_result result = MOTE_OK;
    while (result == MOTE_OK && !cli_player_has_reached(player, time) &&
           host_seconds() < deadline) {
        result = cli_player_step(player, time, &viewer->error);
    }
}

// `settings_changed` is false when only an image or a shader was saved.
static void show_change(cli_viewer *viewer, bool settings_changed) {
    if (!viewer->paused && count_one_shots(&viewer->player, false) > 0) {
        cli_player_restart(&viewer->player);
    } else if (settings_changed) {
        replay(viewer);
    }
    viewer->restart_on_resume = viewer->paused && count_one_shots(&viewer->player, true) > 0;
}

void cli_viewer_set_paused(cli_viewer *viewer, bool paused) {
    viewer->paused = paused;
    if (!paused && viewer->restart_on_resume) {
        viewer->restart_on_resume = false;
        cli_player_restart(&viewer->player);
    }
}

void cli_viewer_reload(cli_viewer *viewer) {
    cli_player *player = &viewer->player;
    bool first = !player->effect;
    bool was_3d = !first && cli_player_is_3d(player);
    uint64_t stamp = cli_file_stamp(viewer->path);
    viewer->warnings[0] = '\0';
    cli_files_clear(&viewer->watched);
    if (validate(viewer) != MOTE_OK ||
        cli_player_load(player, viewer->path, (cli_load_hooks){0}, &viewer->error) != MOTE_OK) {
        cli_report(&viewer->error);
        return;
    }
    viewer->error = (mote_error){0};
    fprintf(stderr, "%s: %s\n", viewer->path, first ? "loaded" : "reloaded");
    bool new_motion =
        !viewer->dragged && (cli_player_wanted_circle(player) < 0) != (player->circle < 0);
    if (first || !viewer->framed || new_motion || cli_player_is_3d(player) != was_3d) {
        cli_viewer_frame(viewer);
    } else {
        show_change(viewer, stamp != viewer->loaded_stamp);
    }
    viewer->loaded_stamp = stamp;
}

void cli_viewer_show(cli_viewer *viewer, const char *path) {
    (void)snprintf(viewer->path, sizeof viewer->path, "%s", path);
    char title[256];
    (void)snprintf(title, sizeof title, "%.200s - mote", mote_path_file_name(path));
    host_set_title(viewer->graphics.host, title);
    cli_player_close(&viewer->player);
    viewer->restart_on_resume = false;
    cli_viewer_reload(viewer);
}
