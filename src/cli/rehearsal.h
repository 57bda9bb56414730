// Playing an effect ahead of time, to learn where and when it is best seen.
#ifndef CLI_REHEARSAL_H
#define CLI_REHEARSAL_H

#include "cli/stage.h"
#include "host/view.h"

// Plays a few seconds from the start, measuring the stage's box, and gives the time at which there
// is most to see.
mote_result cli_rehearse(cli_stage *stage, double *best_time, mote_error *error);

// The view that the options ask for, or else one of the stage's box.
host_view cli_frame(const cli_stage *stage, float aspect);

#endif
