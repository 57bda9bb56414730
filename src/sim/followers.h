// Followers, in a step's second phase. As each of an emitter's layers has its turn, parents first,
// those with followers list their particles as anchors, and those that follow look them up by seed.
// Nothing is kept from one step to the next, so no particle needs to know where another lies.
#ifndef MOTE_SIM_FOLLOWERS_H
#define MOTE_SIM_FOLLOWERS_H

#include "sim/state.h"

// Lists some groups of a pool whose layer has followers. They have been advanced.
void mote_anchor_groups(mote_context *context, const mote_pool_step *step, float *const *groups,
                        int count);

// The same for all of the pool, before its dead are removed.
void mote_anchor_pool(mote_context *context, const mote_pool_step *step);

// Lets those that are listed so far be looked up. Call it as the turn of a layer that follows
// begins.
void mote_index_anchors(mote_context *context);

// What a pool's particles look their parents up in. It lasts until more are listed.
mote_anchors mote_anchors_for(const mote_world *world, const mote_pool_step *step);

// Carries a pool's particles along, and adds any that die with their parents to its tasks.
void mote_carry_pool(const mote_context *context, const mote_pool_step *step);

// Once all of the emitter's layers have had their turns.
static inline void mote_forget_anchors(mote_world *world) {
    world->anchors.count = world->anchor_slots.count = 0;
}

#endif
