// A ribbon through an emitter's own path. It is the trail of one hidden particle, the leader, which
// is moved along with the emitter.
#ifndef MOTE_SIM_PATH_H
#define MOTE_SIM_PATH_H

#include "sim/state.h"

// Before the pool is advanced: starts, steers or ends the ribbon.
void mote_path_lead(mote_context *context, const mote_pool_step *step);

// Ends the ribbon where it is, so that the next step starts another. Other layers are left alone.
void mote_path_break(const mote_layer_state *shared, const mote_pool *pool);

#endif
