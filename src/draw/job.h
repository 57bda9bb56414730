// What planning leaves for filling.
#ifndef MOTE_DRAW_JOB_H
#define MOTE_DRAW_JOB_H

#include "draw/item.h"
#include "draw/list.h"

// One block of one item.
typedef struct mote_pack_job {
    const mote_item *item;
    const mote_block *block;
    uint32_t batch;
    uint32_t first; // quad or ribbon
} mote_pack_job;

// Such a batch is packed into the list's `unordered` first, and gathered from there.
static inline bool mote_batch_is_reordered(const mote_batch *batch) {
    return batch->order != MOTE_ORDER_NEWEST_ON_TOP;
}

// The `sort_memory` that reordering `count` quads takes.
size_t mote_reorder_bytes(const mote_world *world, size_t count);

// Writes a reordered batch into `memory`.
void mote_reorder(const mote_draw_list *list, const mote_world *world, const mote_batch *batch,
                  void *memory, bool streaming);

#endif
