// Putting a draw list's items in draw order.
#ifndef MOTE_DRAW_ITEM_ORDER_H
#define MOTE_DRAW_ITEM_ORDER_H

#include "draw/list.h"

// With `sort_emitters` it first gives each emitter its own items, but for those that are sorted by
// depth. False if there is no memory.
bool mote_order_items(mote_draw_list *list, const mote_world *world);

#endif
