#include "cli/viewer.h"

#include "cli/commands.h"
#include "cli/rehearsal.h"

#include <stdio.h>
#include <string.h>

static void keep_warning(void *user, mote_log_level level, const char *message) {
    cli_viewer *viewer = user;
    size_t used = strlen(viewer->warnings);
    (void)snprintf(viewer->warnings + used, sizeof viewer->warnings - used, "%s%s",
                   used > 0 ? "\n" : "", message);
    cli_print_warning(NULL, level, message);
}

void cli_viewer_frame(cli_viewer *viewer) {
    cli_stage *stage = &viewer->stage;
    host_context *host = viewer->painter.host;
    mote_emitter_teleport_transform(stage->world, stage->emitter,
                                    mote_transform_at((mote_vec3){0, 0, 0}, 0));
    cli_stage_choose_motion(stage);
    double best_time = 0;
    mote_error error; // the effect is framed as far as it played
    cli_rehearse(stage, &best_time, &error);
    viewer->view = cli_frame(stage, (float)host_width(host) / (float)host_height(host));
    viewer->framed = stage->box.min.x <= stage->box.max.x;
    stage->measured = false;
    cli_stage_restart(stage);
}

// Loads the file aside and compiles its shaders, so that a version that fails in either way never
// reaches the stage.
static mote_result try_out(cli_viewer *viewer) {
    cli_listener listener = {{keep_warning, viewer}, {cli_files_add, &viewer->watched}};
    cli_stage trial = {.options = viewer->stage.options};
    mote_result result = cli_stage_load(&trial, viewer->path, listener, &viewer->error);
    if (result == MOTE_OK) {
        result = cli_painter_load(&viewer->painter, &trial, listener.warnings, &viewer->error);
    }
    cli_stage_close(&trial);
    return result;
}

void cli_viewer_reload(cli_viewer *viewer) {
    cli_stage *stage = &viewer->stage;
    bool first = !stage->effect;
    bool was_3d = !first && cli_stage_is_3d(stage);
    viewer->warnings[0] = '\0';
    cli_files_clear(&viewer->watched);
    if (try_out(viewer) != MOTE_OK ||
        cli_stage_load(stage, viewer->path, (cli_listener){0}, &viewer->error) != MOTE_OK) {
        cli_report(&viewer->error);
        return;
    }
    viewer->error = (mote_error){0};
    fprintf(stderr, "%s: %s\n", viewer->path, first ? "loaded" : "reloaded");
    if (first || !viewer->framed || cli_stage_is_3d(stage) != was_3d) {
        cli_viewer_frame(viewer);
    }
}

void cli_viewer_show(cli_viewer *viewer, const char *path) {
    (void)snprintf(viewer->path, sizeof viewer->path, "%s", path);
    char title[256];
    (void)snprintf(title, sizeof title, "%.200s - mote", mote_path_file_name(path));
    host_set_title(viewer->painter.host, title);
    cli_stage_close(&viewer->stage);
    cli_viewer_reload(viewer);
}
