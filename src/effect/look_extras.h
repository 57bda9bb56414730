// The compiled form of the parts of the look that few layers use.
#ifndef MOTE_EFFECT_LOOK_EXTRAS_H
#define MOTE_EFFECT_LOOK_EXTRAS_H

#include "effect/track.h"

#include <mote/effect.h>

typedef struct mote_look_extras {
    bool colors; // a fade, a palette or the speed changes the colour
    bool any;    // something here changes the colour, size or angle, or the fraction of life
    mote_pieces palette[4];
    mote_pieces speed_gradient[4], speed_size;
    mote_pieces spin, spin_area; // as mote_compile_area() gives it
    mote_pieces user[MOTE_USER_FLOATS];
} mote_look_extras;

// Allocates from `arena`, whose `failed` says whether it could.
mote_look_extras mote_compile_look_extras(const mote_layer_def *layer, mote_arena *arena,
                                          const mote_allocator *allocator);

#endif
