// Calling the user back after a step.
#ifndef MOTE_SIM_CALLBACKS_H
#define MOTE_SIM_CALLBACKS_H

#include "sim/state.h"

// After a step of `alone`, or with NULL of the whole world: hands particles to `on_update`, and
// then, unless the context is quiet, delivers the events.
void mote_call_back(mote_context *context, mote_instance *alone);

#endif
