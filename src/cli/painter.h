// The names under which check.c uses cli/graphics.h and cli/player.h.
#ifndef CLI_PAINTER_H
#define CLI_PAINTER_H

#include "cli/graphics.h"

typedef cli_graphics cli_painter;
typedef cli_player cli_stage;
typedef cli_load_hooks cli_listener;

#define cli_painter_open cli_graphics_open
#define cli_painter_close cli_graphics_close
#define cli_painter_load cli_graphics_load
#define cli_stage_load cli_player_load
#define cli_stage_close cli_player_close

#endif
