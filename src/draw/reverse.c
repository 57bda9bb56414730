// Writing a batch in which some items have their oldest quads on top.
#include "draw/job.h"

typedef struct reverser {
    const mote_draw_kernels *kernels;
    const mote_item *items;
    size_t item_count;
    mote_target unordered, ordered;
} reverser;

static void copy_planes(void *context, size_t first, size_t end) {
    const reverser *work = context;
    for (int plane = (int)first; plane < (int)end; plane++) {
        if (!mote_has_plane(&work->ordered, plane)) {
            continue;
        }
        const uint32_t *from = mote_plane_of(&work->unordered, plane);
        uint32_t *to = mote_plane_of(&work->ordered, plane);
        for (const mote_item *item = work->items; item < work->items + work->item_count; item++) {
            bool reversed = item->kind == MOTE_ITEM_QUADS &&
                            item->pool->layer->def.look.order == MOTE_ORDER_OLDEST_ON_TOP;
            work->kernels->copy_words(to + item->first, from + item->first, item->count, reversed,
                                      work->ordered.streaming);
        }
    }
    work->kernels->end_streaming();
}

void mote_reverse(const mote_draw_list *list, const mote_world *world, const mote_batch *batch,
                  const mote_target *ordered) {
    reverser work = {mote_draw_kernels_of(world),
                     (const mote_item *)list->items.items + batch->first_item, batch->item_count,
                     mote_unordered_target(list, batch), *ordered};
    if (batch->count >= MOTE_WORTH_SHARING) {
        mote_world_share_out(world, MOTE_PLANE_COUNT, copy_planes, &work);
    } else {
        copy_planes(&work, 0, MOTE_PLANE_COUNT);
    }
}
