// The lives of a world's effects.
#ifndef MOTE_SIM_EFFECTS_H
#define MOTE_SIM_EFFECTS_H

#include "sim/state.h"

// Reports the failure, and returns false, for an effect that is destroyed or not this world's.
bool mote_effect_is_usable(mote_world *world, const mote_effect *effect);

// Checks and compiles `def`, with the state of its layers. NULL on failure, which is reported.
mote_layer_state *mote_effect_compile(mote_world *world, mote_compiled *compiled,
                                      const mote_effect_def *def, mote_error *error);

// Frees it if the user has destroyed it and it has no emitters.
void mote_effect_free_if_unused(mote_world *world, mote_effect *effect);

// Frees them all. They must have no emitters.
void mote_effects_release(mote_world *world);

#endif
