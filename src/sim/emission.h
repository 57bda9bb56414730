// When a layer bears particles: its cycles, rate, bursts and emission by distance.
#ifndef MOTE_SIM_EMISSION_H
#define MOTE_SIM_EMISSION_H

#include "sim/nursery.h"

// Plays the nursery's layer through the emitter's step.
void mote_emit(mote_nursery *nursery);

// Whether a birth is still to come.
bool mote_is_emitting(const mote_instance *instance, const mote_pool *pool);

// Whether the layer is past its delay and within its duration at some time in the next `dt`.
bool mote_is_in_cycle(const mote_instance *instance, const mote_pool *pool, float dt);

#endif
