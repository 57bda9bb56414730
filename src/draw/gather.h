// Listing what a world shows, as items in draw order.
#ifndef MOTE_DRAW_GATHER_H
#define MOTE_DRAW_GATHER_H

#include "draw/list.h"

// Fills the list's items and its counts, by its frustums. False if there is no memory.
bool mote_gather_items(mote_draw_list *list, const mote_world *world);

#endif
