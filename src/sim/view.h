// Seeing particles without disturbing them: reading or drawing a world never changes its future.
#ifndef MOTE_SIM_VIEW_H
#define MOTE_SIM_VIEW_H

#include "sim/state.h"

// A block as it is drawn `fraction` of the way through the last update.
mote_view mote_view_of(const mote_instance *instance, const mote_pool *pool,
                       const mote_block *block, float fraction);

// The world's clock at its draw fraction.
static inline double mote_draw_time(const mote_world *world) {
    return world->state.time - (double)(1 - world->draw_fraction) * world->state.last_update;
}

#endif
