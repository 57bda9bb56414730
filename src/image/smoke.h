// A puff of smoke: a heap of balls, rendered as a volume that is lit from above.
#ifndef MOTE_IMAGE_SMOKE_H
#define MOTE_IMAGE_SMOKE_H

#include <mote/base.h>

enum { MOTE_SMOKE_SIDE = 256 }; // pixels

// False if there is no memory.
bool mote_paint_smoke(uint32_t seed, uint8_t *pixels, const mote_allocator *allocator);

#endif
