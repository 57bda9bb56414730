// Playing the time that an emitter owes: its prewarm, a seek, or what it slept through.
#ifndef MOTE_SIM_CATCH_UP_H
#define MOTE_SIM_CATCH_UP_H

#include "sim/state.h"

// Plays up to `most` steps of the emitter's prewarm and seeking, and returns how many.
int mote_prewarm(mote_context *context, mote_instance *instance, int most);

// Begins an update of `dt` for every emitter, and has those that are behind catch up, within the
// world's budget. Those that cannot are held back.
void mote_catch_up_world(mote_context *context, float dt);

#endif
