// One effect file playing in a world of its own, as the command line asks.
#ifndef CLI_STAGE_H
#define CLI_STAGE_H

#include "cli/options.h"

#include <mote/file.h>
#include <mote/mote.h>

// Either part may be zeroed.
typedef struct cli_listener {
    mote_log warnings;
    mote_dependencies dependencies; // hears of --texture and --shader too
} cli_listener;

typedef struct cli_stage {
    const cli_options *options;
    mote_world *world;
    mote_effect *effect; // NULL until a load succeeds
    mote_emitter emitter;
    double time;  // seconds since it was restarted
    float circle; // the radius that the emitter goes round at; negative if it is left alone
    mote_box box; // holds all that it has drawn since it was restarted, if `measured`
    bool measured;
} cli_stage;

// Loads the effect into a stage that starts as {.options = options}, and starts it. Later calls
// reload it under the running emitter, and change nothing if they fail.
mote_result cli_stage_load(cli_stage *stage, const char *path, cli_listener listener,
                           mote_error *error);
// Leaves the stage as it started.
void cli_stage_close(cli_stage *stage);

// Has the emitter go round a circle if the options say so, or if the effect shows only in motion.
// It restarts the effect.
void cli_stage_choose_motion(cli_stage *stage);

void cli_stage_restart(cli_stage *stage);

// Plays on in steps of 1 / hz seconds, the last one shorter if need be.
mote_result cli_stage_play_to(cli_stage *stage, double time, mote_error *error);

mote_emitter_status cli_stage_status(const cli_stage *stage);
bool cli_stage_is_3d(const cli_stage *stage);

#endif
