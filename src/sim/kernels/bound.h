// Applying each emitter's parameters to a chunk.
#ifndef MOTE_SIM_KERNELS_BOUND_H
#define MOTE_SIM_KERNELS_BOUND_H

#include "sim/kernels/common.h"
#include "sim/parameters.h"

// Fills in, for each owner, the number that a setting is bound to. False, with nothing filled in,
// if it is bound to none.
static inline bool find_bound_factors(const mote_step_chunk *source, mote_bindable setting,
                                      float factors[MOTE_CHUNK]) {
    const mote_layer *layer = source->chunk.layer;
    if (!mote_is_bound(layer, setting)) {
        return false;
    }
    int owner = 0;
    do { // a chunk is never empty, which the compiler cannot know
        factors[owner] = mote_find_factor(source->steps[owner].instance, layer, setting, 0);
    } while (++owner < source->chunk.owner_count);
    return true;
}

#endif
