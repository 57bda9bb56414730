// What all emitters of a layer share: the streams that they store, and how they are moved.
#ifndef MOTE_SIM_LAYERS_H
#define MOTE_SIM_LAYERS_H

#include "sim/state.h"

// The state of layers that have no emitters, from `compiled`'s arena. NULL if there is no memory.
mote_layer_state *mote_layers_create(mote_compiled *compiled, const mote_allocator *allocator);

// Once the effect has no emitters: forgets what they needed.
void mote_layers_reset(mote_effect *effect);

// Before stepping or spawning: fits each layer to the world as it is now.
void mote_layers_prepare(mote_context *context, mote_effect *effect);

// Gives every emitter of a layer these streams too. False if there is no memory.
bool mote_layer_require(mote_context *context, mote_effect *effect, int layer,
                        mote_streams streams);

// Whether the trails of the dead can be seen. Those of particles that fade right out cannot,
// unless something may kill them first.
bool mote_lingering_shows(const mote_layer_state *shared);

#endif
