// A ribbon through an emitter's own path. It is the trail of one hidden particle that is led along.
#ifndef MOTE_SIM_PATH_H
#define MOTE_SIM_PATH_H

#include "sim/state.h"

// Before a step: starts, steers or ends the ribbon.
void mote_path_lead(mote_world *world, mote_instance *instance, mote_pool *pool);

// Ends the ribbon where it is, so that the next step starts another.
void mote_path_break(const mote_pool *pool);

#endif
