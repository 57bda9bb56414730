// A GL context with a renderer in it.
#ifndef CLI_PAINTER_H
#define CLI_PAINTER_H

#include "cli/stage.h"
#include "host/host.h"

#include <mote/gl.h>

typedef struct cli_painter {
    host_context *host;
    mote_gl *renderer;
    mote_log warnings; // of the load that is going on
} cli_painter;

// The painter must not move while it is open. On failure the painter is zeroed, and closing that
// does nothing.
mote_result cli_painter_open(cli_painter *painter, const host_def *def, mote_error *error);
void cli_painter_close(cli_painter *painter);

// Compiles the shaders, and uploads the images, of every material of the stage's effect.
mote_result cli_painter_load(cli_painter *painter, const cli_stage *stage, mote_log warnings,
                             mote_error *error);

// Whether any material has a shader, or values for one.
bool cli_has_shaders(const cli_stage *stage);

#endif
