// Choosing when an effect is best seen, and the camera that shows it.
#ifndef CLI_FRAMING_H
#define CLI_FRAMING_H

#include "cli/player.h"
#include "host/view.h"

typedef struct cli_dry_run {
    double best_time;      // when there is most to see
    host_extent best;      // what it draws then
    host_extent main_part; // what it draws from the start until little is left to see
} cli_dry_run;

// Restarts the effect and plays a few seconds without drawing, for a picture of `aspect`. After a
// failure, `run` describes the part that was played.
mote_result cli_run_dry(cli_player *player, float aspect, cli_dry_run *run, mote_error *error);

// For the kind of view, and the angle, that the effect and the options call for.
host_extent cli_empty_extent(const cli_player *player, float aspect);

// Adds all that the effect would draw now.
void cli_measure(const cli_player *player, host_extent *extent);

// The view that --camera asks for, or else one of `extent`.
host_view cli_choose_view(const cli_options *options, const host_extent *extent);

// The height that --ground-y asks for; or else 0, or lower if that would cut into `extent`.
float cli_choose_ground(const cli_options *options, const host_extent *extent);

#endif
