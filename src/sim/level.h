// The world's side of its level.
#ifndef MOTE_SIM_LEVEL_H
#define MOTE_SIM_LEVEL_H

#include <mote/base.h>

// Brings what the world's surroundings say of its level and its kill zones up to date.
void mote_summarize_surroundings(mote_world *world);

// For a world that has a level: fails if its callback has given a bad hit since the last call.
mote_result mote_level_report(mote_world *world);

void mote_level_destroy(mote_world *world);

#endif
