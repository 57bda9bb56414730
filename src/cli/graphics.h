// A GL context with a renderer in it.
#ifndef CLI_GRAPHICS_H
#define CLI_GRAPHICS_H

#include "cli/player.h"
#include "host/ground.h"
#include "host/scene.h"

#include <mote/gl.h>

typedef struct cli_graphics {
    host_context *host;
    mote_gl *renderer;
    bool linear; // the renderer's `linear_color`
    host_scene *scene;
    host_ground *ground; // NULL until it is first drawn
    mote_log warnings;   // of the load that is going on
} cli_graphics;

// The struct must not move while it is open. On failure it is zeroed, and closing that does
// nothing.
mote_result cli_graphics_open(cli_graphics *graphics, const host_def *def, bool linear,
                              mote_error *error);
void cli_graphics_close(cli_graphics *graphics);

// Replaces the renderer if it is of the other kind. A failure changes nothing.
mote_result cli_graphics_set_linear(cli_graphics *graphics, bool linear, mote_error *error);

// Compiles the shaders, and uploads the images, of every material of the player's effect.
mote_result cli_graphics_load(cli_graphics *graphics, const cli_player *player, mote_log warnings,
                              mote_error *error);

// Whether any material has a shader, or values for one.
bool cli_has_shaders(const cli_player *player);

// The lowest draw layer, from `first` up, that has a material with a distortion; or INT_MAX.
int cli_next_distorting_layer(const cli_player *player, int first);

// Draws the prepared frame, copying the scene before each such layer. If there is one, the scene
// must have been begun.
mote_result cli_graphics_submit(const cli_graphics *graphics, const cli_player *player,
                                mote_gl_view view, mote_error *error);

#endif
