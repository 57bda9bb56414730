// What planning leaves for filling.
#ifndef MOTE_DRAW_JOB_H
#define MOTE_DRAW_JOB_H

#include "draw/item.h"
#include "draw/list.h"

// All that an item draws for some of its emitters, or one span of it.
typedef struct mote_pack_job {
    const mote_item *item;
    uint64_t emitters;
    uint32_t batch;
    uint32_t first; // quad or ribbon, of the first list
    // For one span: the list that it is part of, and how far into that it starts.
    const mote_list *list;
    mote_span span;
    int groups_before;
} mote_pack_job;

static inline mote_target mote_unordered_target(const mote_draw_list *list,
                                                const mote_batch *batch) {
    enum { MOST_CACHED = 1 << 19 }; // more quads would leave the cache before they are read
    return (mote_target){list->unordered.items, batch->unordered_offsets, batch->planes, 0,
                         batch->count > MOST_CACHED};
}

// The `sort_memory` that sorting the batch takes.
size_t mote_depth_sort_bytes(const mote_world *world, const mote_batch *batch);

// The `records` that it takes, which are kept until the next plan. A multiple of 64.
size_t mote_depth_record_bytes(const mote_batch *batch);

// Writes a batch from its unordered copy, which it spoils.
mote_sorted mote_sort_by_depth(const mote_draw_list *list, const mote_world *world,
                               const mote_batch *batch, const mote_target *ordered);

// Makes room for the draws of the planned batches. False if there is no memory.
bool mote_reserve_draws(mote_draw_list *list);

// Fills the list's draws, once its batches are sorted.
void mote_list_draws(mote_draw_list *list);

#endif
