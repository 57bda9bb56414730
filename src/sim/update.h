// Cutting time into steps, and calling the user back after each.
#ifndef MOTE_SIM_UPDATE_H
#define MOTE_SIM_UPDATE_H

#include "sim/state.h"

// Plays the emitter's warm-up and seeking, alone. `host_mode` is the floating-point mode to call
// back in. Not for use inside a callback.
void mote_warm_up(mote_world *world, mote_instance *instance, mote_float_mode host_mode);

#endif
