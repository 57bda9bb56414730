// Listing what a world shows, as items in draw order.
#ifndef MOTE_DRAW_GATHER_H
#define MOTE_DRAW_GATHER_H

#include "draw/list.h"

// Fills the list's items and its counts, by its frustums. False if there is no memory.
bool mote_gather_items(mote_draw_list *list, const mote_world *world);

// Its last step, which sorts the items. With `sort_emitters` it first gives each emitter its own
// items, but for those that are sorted by depth.
bool mote_order_items(mote_draw_list *list, const mote_world *world);

#endif
