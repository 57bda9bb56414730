// One effect file playing in a world of its own, as the command line asks.
#ifndef CLI_PLAYER_H
#define CLI_PLAYER_H

#include "cli/options.h"

#include <mote/file.h>
#include <mote/mote.h>

// Any part may be zeroed.
typedef struct cli_load_hooks {
    mote_log warnings;
    mote_dependencies dependencies; // is told of --texture and --shader too
    mote_resolver resolver;
} cli_load_hooks;

typedef struct cli_player {
    const cli_options *options;
    mote_world *world;
    mote_effect *effect; // NULL until a load succeeds
    mote_emitter emitter;
    double time;  // seconds since it was restarted
    float circle; // the radius that the emitter goes round at; negative if it is left alone
} cli_player;

// Loads the effect into a player that starts as {.options = options}, and starts it. Later calls
// reload it under the running emitter, and change nothing if they fail.
mote_result cli_player_load(cli_player *player, const char *path, cli_load_hooks hooks,
                            mote_error *error);
// Leaves the player as it started.
void cli_player_close(cli_player *player);

// Has the emitter go round a circle if the options say so, or if the effect shows only in motion.
// It restarts the effect.
void cli_player_choose_motion(cli_player *player);

// The radius that cli_player_choose_motion() would choose; negative for none.
float cli_player_wanted_circle(const cli_player *player);

void cli_player_restart(cli_player *player);

// Whether it has played for `time` seconds, to within rounding.
bool cli_player_has_reached(const cli_player *player, double time);

// Takes one step of 1 / hz seconds toward `time`, or a shorter one that ends there.
mote_result cli_player_step(cli_player *player, double time, mote_error *error);
// Takes as many as it needs.
mote_result cli_player_play_to(cli_player *player, double time, mote_error *error);

mote_emitter_status cli_player_status(const cli_player *player);
bool cli_player_is_3d(const cli_player *player);

#endif
