// Drawing one picture of an effect, with the ground, the linear colour and the bloom that its
// player's options ask for.
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "cli/graphics.h"
#include "host/view.h"

typedef struct cli_picture {
    host_view view;
    float ground_y;
    mote_color background;
    bool is_sprite; // it will be seen beside or over others, so no glow may reach its edges
    bool omits_lowest_layer; // the draw layer -1000, where the editor puts what is muted
} cli_picture;

// The player must have an effect. Even after a failure, the host's target is cleared and bound.
mote_result cli_draw_picture(cli_graphics *graphics, const cli_player *player,
                             const cli_picture *picture, mote_error *error);

#endif
