// The lives of emitters and effects: making them, finding them by id, and freeing them safely.
#ifndef MOTE_SIM_INSTANCE_H
#define MOTE_SIM_INSTANCE_H

#include "sim/state.h"

// Each reports the failure and returns NULL, or false, for what is stale or not this world's.
mote_instance *mote_instance_find(mote_world *world, mote_emitter id);
bool mote_effect_is_usable(mote_world *world, const mote_effect *effect);

// Walks every emitter in draw order, from NULL to NULL.
mote_instance *mote_instance_after(const mote_world *world, const mote_instance *instance);

// An emitter with empty pools that is in no list and has no id, or NULL if there is no memory.
mote_instance *mote_instance_allocate(mote_world *world, mote_effect *effect,
                                      const mote_instance_state *state);
void mote_instance_free(mote_world *world, mote_instance *instance);

// Puts it last among its effect's emitters.
void mote_instance_link(mote_world *world, mote_instance *instance);

// Takes it out of that list and frees it. Its slot is the caller's to see to.
void mote_instance_remove(mote_world *world, mote_instance *instance);

// Makes its id stale at once. Its memory is freed when no callback is running.
void mote_instance_destroy(mote_world *world, mote_instance *instance);

void mote_instance_clear(mote_world *world, mote_instance *instance);

// Frees what was destroyed during callbacks, released emitters that have finished, and effects
// that nothing holds. Inside a callback it is left for later.
void mote_world_sweep(mote_world *world);

// Fails, naming `name`, unless each part is within MOTE_MAX_MAGNITUDE.
mote_result mote_check_vector(mote_world *world, const char *name, mote_vec3 v);

mote_result mote_check_transform(mote_world *world, const mote_transform *transform);

#endif
