// Filling a planned draw list. Every block has its own bytes, so any thread can pack any block.
#include "draw/job.h"
#include "sim/view.h"

typedef struct filling {
    const mote_draw_list *list;
    const mote_world *world;
    void *memory;
    bool streaming;
} filling;

static mote_target final_target(const filling *fill, const mote_batch *batch) {
    return (mote_target){fill->memory, batch->offsets, batch->planes, 0, fill->streaming};
}

static mote_upcoming block_of(const mote_pack_job *job) {
    return (mote_upcoming){(const char *)job->block,
                           mote_block_bytes(&job->item->pool->layout, job->block->capacity)};
}

// A block's header and layout say where its streams are, and so are asked for first.
static void look_ahead(const mote_pack_job *upcoming, size_t count) {
    enum { TO_HEADER = 4, TO_STREAMS = 2 };
    if (count > TO_HEADER) {
        const mote_item *item = upcoming[TO_HEADER].item;
        mote_prefetch_all(item->instance, offsetof(mote_instance, state.target));
        mote_prefetch_all(item->pool, offsetof(mote_pool, state.cycle));
        mote_prefetch(upcoming[TO_HEADER].block);
        mote_block_prefetch(upcoming[TO_STREAMS].block, &upcoming[TO_STREAMS].item->pool->layout);
    }
}

static void pack_blocks(void *context, size_t first, size_t end) {
    const filling *fill = context;
    const mote_draw_kernels *kernels = mote_draw_kernels_of(fill->world);
    const mote_pack_job *jobs = fill->list->jobs.items;
    const mote_item *shaped = NULL;
    mote_trail_shape trail;
    for (const mote_pack_job *job = jobs + first; job < jobs + end; job++) {
        look_ahead(job, (size_t)(jobs + end - job));
        const mote_item *item = job->item;
        const mote_batch *batch = (const mote_batch *)fill->list->batches.items + job->batch;
        mote_view view =
            mote_view_of(item->instance, item->pool, job->block, fill->world->draw_fraction);
        mote_target target = mote_batch_is_reordered(batch)
                                 ? mote_unordered_target(fill->list, batch)
                                 : final_target(fill, batch);
        target.first = job->first;
        if (item->kind != MOTE_ITEM_QUADS && item != shaped) {
            mote_shape_trail(&trail, item->pool, view.lag);
            shaped = item;
        }
        if (item->kind == MOTE_ITEM_QUADS) {
            kernels->pack_quads(&view, &target);
        } else if (item->kind == MOTE_ITEM_STAMPS) {
            kernels->pack_stamps(&view, &trail, &target);
        } else {
            target.first *= 2 * (size_t)batch->points;
            kernels->pack_ribbons(&view, &trail, &target,
                                  block_of(job + 1 < jobs + end ? job + 1 : job));
        }
    }
    kernels->end_streaming();
}

void mote_draw_list_fill(mote_draw_list *list, mote_world *world, void *memory, bool streaming) {
    filling fill = {list, world, memory, streaming};
    mote_float_mode mode = mote_float_mode_enter();
    if (list->bytes >= (size_t)MOTE_WORTH_SHARING * 20) {
        mote_world_share_out(world, list->jobs.count, pack_blocks, &fill);
    } else if (list->jobs.count > 0) {
        pack_blocks(&fill, 0, list->jobs.count);
    }
    for (size_t i = 0; i < list->batches.count; i++) {
        const mote_batch *batch = (const mote_batch *)list->batches.items + i;
        mote_target target = final_target(&fill, batch);
        if (batch->order == MOTE_ORDER_DEPTH) {
            mote_sort_by_depth(list, world, batch, &target);
        } else if (mote_batch_is_reordered(batch)) {
            mote_reverse(list, world, batch, &target);
        }
    }
    mote_float_mode_leave(mode);
}
