// One step of some emitters, in three parts: get each ready, advance every block, and then see to
// each one's deaths and births. Only the second runs on several threads, and it decides nothing, so
// the result is the same on any number.
#ifndef MOTE_SIM_STEP_H
#define MOTE_SIM_STEP_H

#include "sim/nursery.h"

// Steps each by its own `dt`, a `steps_left`th of the way to its target; with no steps left it
// stands still.
void mote_step_instances(mote_world *world, mote_instance *const *instances, size_t count);

// Bears a brood in one pool between steps, and the children of its births in the others.
void mote_bear_now(mote_world *world, mote_instance *instance, mote_pool *pool, int count,
                   const mote_particle_def *by_hand);

mote_step mote_step_of(const mote_world *world, const mote_instance *instance,
                       const mote_pool *pool, const mote_transform *transform);

#endif
