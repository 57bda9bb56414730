// Where an emitter's particles are drawn, for culling.
#ifndef MOTE_DRAW_BOUNDS_H
#define MOTE_DRAW_BOUNDS_H

#include "base/camera.h"
#include "draw/item.h"

// False only if nothing that the item draws for this emitter is in any of the frustums.
bool mote_item_may_show(const mote_world *world, const mote_item *item,
                        const mote_instance *instance, const mote_frustum *frustums, size_t count);

#endif
