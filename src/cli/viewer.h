// What `mote view` is showing: one effect file, reloaded whenever it is saved.
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "cli/disk.h"
#include "cli/graphics.h"
#include "file/path.h"
#include "host/view.h"

typedef struct cli_viewer {
    cli_graphics graphics;
    cli_player player; // the last valid version, if there has been one
    host_view view;
    float ground_y;
    bool framed; // there was something to fit the view to
    bool paused;
    bool dragged;           // the user has placed the emitter since it was framed
    bool restart_on_resume; // a change saved while paused may show only from the start
    uint64_t loaded_stamp;  // of the effect file, when the playing version was read
    char path[MOTE_PATH_BYTES];
    cli_files watched;
    mote_error error;    // of the latest version
    char warnings[2048]; // likewise
} cli_viewer;

// Drops what is playing, and plays and frames the effect at `path`.
void cli_viewer_show(cli_viewer *viewer, const char *path);

// Reads the file again, and replays or restarts the effect so that the change shows. The camera and
// the emitter stay where they are, unless the new version needs another kind of view or motion.
void cli_viewer_reload(cli_viewer *viewer);

void cli_viewer_set_paused(cli_viewer *viewer, bool paused);

// Puts the emitter and the camera back where they started.
void cli_viewer_frame(cli_viewer *viewer);

#endif
