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

static inline mote_target mote_unordered_target(const mote_draw_list *list,
                                                const mote_batch *batch) {
    enum { MOST_CACHED = 1 << 19 }; // more quads would leave the cache before they are read
    return (mote_target){list->unordered.items, batch->unordered_offsets, batch->planes, 0,
                         batch->count > MOST_CACHED};
}

// The `sort_memory` that sorting the batch takes.
size_t mote_depth_sort_bytes(const mote_world *world, const mote_batch *batch);

// Each writes a reordered batch from its unordered copy, which it may spoil.
void mote_sort_by_depth(const mote_draw_list *list, const mote_world *world,
                        const mote_batch *batch, const mote_target *ordered);
void mote_reverse(const mote_draw_list *list, const mote_world *world, const mote_batch *batch,
                  const mote_target *ordered);

#endif
