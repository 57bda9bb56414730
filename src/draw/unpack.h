// Unpacking sprites and ribbons.
#ifndef MOTE_DRAW_UNPACK_H
#define MOTE_DRAW_UNPACK_H

#include "draw/unpacker.h"

// Each fills in `run` from `draw`, and moves `room` on.
void mote_unpack_sprites(unpacker *from);
void mote_unpack_ribbons(unpacker *from);

#endif
