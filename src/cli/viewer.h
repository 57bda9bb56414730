// What `mote view` is showing: one effect file, kept in step with the disk.
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "cli/disk.h"
#include "cli/painter.h"
#include "file/path.h"
#include "host/view.h"

typedef struct cli_viewer {
    cli_painter painter;
    cli_stage stage; // the last version that was good, if there has been one
    host_view view;
    bool framed; // there was something to fit the view to
    char path[MOTE_PATH_BYTES];
    cli_files watched;
    mote_error error;    // of the latest version
    char warnings[2048]; // likewise
} cli_viewer;

// Drops what is playing, and plays and frames the effect at `path`.
void cli_viewer_show(cli_viewer *viewer, const char *path);

// Reads the file again, leaving the emitter running and the camera where it is.
void cli_viewer_reload(cli_viewer *viewer);

// Puts the emitter and the camera back where they started.
void cli_viewer_frame(cli_viewer *viewer);

#endif
