// Filling a planned draw list. Every job has its own bytes, so any thread can pack any job.
#include "draw/job.h"
#include "sim/services.h"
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

typedef struct pending_chunk {
    mote_pack_chunk work;
    void (*pack)(const mote_pack_chunk *work);
} pending_chunk;

// Gathers groups into chunks. Each is packed once the next is known, which it can then prefetch.
typedef struct packer {
    pending_chunk chunks[2];
    pending_chunk *filling, *waiting;
    const filling *fill;

    // Of the job in hand.
    const mote_item *item;
    const mote_layer_state *shared;
    mote_target target;
    void (*pack)(const mote_pack_chunk *work);
    bool reversed;
} packer;

// Packs the chunk that is waiting, and has the one that was being filled wait.
static void rotate(packer *out) {
    pending_chunk *due = out->waiting;
    out->waiting = out->filling;
    out->filling = due;
    if (due->work.seen.chunk.count > 0) {
        due->work.seen.chunk.next =
            out->waiting->work.seen.chunk.count > 0 ? &out->waiting->work.seen.chunk : NULL;
        due->pack(&due->work);
        due->work.seen.chunk.count = 0;
    }
}

// Starts a chunk at the given quad or ribbon.
static void begin_chunk(packer *out, uint32_t first) {
    if (out->filling->work.seen.chunk.count > 0) {
        rotate(out);
    }
    mote_pack_chunk *work = &out->filling->work;
    out->filling->pack = out->pack;
    work->target = out->target;
    work->target.first = first;
    work->reversed = out->reversed;
    mote_view_chunk_begin(&work->seen, out->shared, out->fill->world->draw_fraction);
}

// Adds `count` groups, `step` bytes apart, for which the chunk in hand has room. At least `listed`
// are written down, which may be a constant.
static inline void add_groups(packer *out, const mote_instance *instance, const mote_pool *pool,
                              uintptr_t group, uintptr_t step, int count, int listed) {
    mote_pack_chunk *work = &out->filling->work;
    if (out->item->kind != MOTE_ITEM_QUADS) {
        work->rings[work->seen.chunk.owner_count] = mote_ring_of(pool);
    }
    const mote_view *view = mote_view_chunk_own(&work->seen, out->shared, instance, pool);
    const int start = work->seen.chunk.count;
    float **groups = work->seen.chunk.groups + start;
    const mote_view **views = work->seen.group_views + start;
    for (size_t g = 0; g < (size_t)listed; g += MOTE_LISTED_AT_ONCE) {
        mote_list_groups(groups + g, group + g * step, step);
        for (size_t i = 0; i < MOTE_LISTED_AT_ONCE; i++) {
            views[g + i] = view;
        }
    }
    work->seen.chunk.count = start + count;
}

// Adds groups to the chunk in hand, and to further ones as each fills.
static void add_span(packer *out, const mote_instance *instance, const mote_pool *pool,
                     mote_span span) {
    const mote_layout *layout = &out->shared->layout;
    const uintptr_t step =
        (uintptr_t)(out->reversed ? -layout->size : layout->size) * sizeof(float);
    uintptr_t group =
        (uintptr_t)mote_span_group(span, layout, out->reversed ? span.group_count - 1 : 0);
    for (int left = span.group_count; left > 0;) {
        const mote_pack_chunk *work = &out->filling->work;
        if (work->seen.chunk.count == MOTE_CHUNK) {
            const uint32_t stride = work->stride;
            begin_chunk(out, (uint32_t)work->target.first + MOTE_CHUNK * MOTE_GROUP);
            out->filling->work.stride = stride;
        }
        const int count = mote_min_int(left, MOTE_CHUNK - out->filling->work.seen.chunk.count);
        add_groups(out, instance, pool, group, step, count, count);
        left -= count;
        group += (uintptr_t)count * step;
    }
}

// The same for a list of one span. Most have a few groups, and need no loop.
static inline void add_small_list(packer *out, const mote_instance *instance, const mote_pool *pool,
                                  const mote_list *list) {
    const mote_span span = mote_list_first_span(list);
    if (out->reversed || span.group_count == 0 || span.group_count > MOTE_LISTED_AT_ONCE ||
        out->filling->work.seen.chunk.count + span.group_count > MOTE_CHUNK) {
        add_span(out, instance, pool, span);
        return;
    }
    add_groups(out, instance, pool, (uintptr_t)span.groups,
               (uintptr_t)out->shared->layout.size * sizeof(float), span.group_count,
               MOTE_LISTED_AT_ONCE);
}

// For a span that does not follow on from the last. It lies `groups_before` into a list whose own
// quads or ribbons start at `first`.
static void place_span(packer *out, const mote_instance *instance, const mote_list *list,
                       mote_span span, int groups_before, uint32_t first) {
    if (span.group_count > 0) {
        int before =
            out->reversed ? list->group_count - groups_before - span.group_count : groups_before;
        begin_chunk(out, first + (uint32_t)before * MOTE_GROUP);
        out->filling->work.stride = (uint32_t)list->group_count * MOTE_GROUP;
        add_span(out, instance, &instance->pools[out->item->layer], span);
    }
}

// Returns where the next list starts.
static uint32_t place_list(packer *out, const mote_instance *instance, const mote_list *list,
                           uint32_t first) {
    int groups_before = 0;
    MOTE_EACH_SPAN (span, list) {
        place_span(out, instance, list, span, groups_before, first);
        groups_before += span.group_count;
    }
    first += (uint32_t)list->group_count * mote_item_group_size(out->item);
    begin_chunk(out, first);
    return first;
}

// Lingering trails come first, under the living.
static void add_emitters(packer *out, const mote_pack_job *job) {
    enum { TO_INSTANCE = 24, TO_POOL = 16, TO_LIST = 8 };
    const mote_item item = *job->item;
    uint32_t first = job->first;
    begin_chunk(out, first);
    for (uint64_t left = job->emitters; left != 0; left &= left - 1) {
        const int index = mote_lowest_bit(left);
        const mote_instance *instance = mote_slice_emitter(&item.slice, index);
        const mote_pool *pool = &instance->pools[item.layer];
        // A particle is at the end of a chain of pointers, so each link is asked for in its turn.
        const mote_instance *later = mote_slice_neighbour(&item.slice, index + TO_POOL);
        const mote_instance *sooner = mote_slice_neighbour(&item.slice, index + TO_LIST);
        mote_prefetch(mote_slice_neighbour(&item.slice, index + TO_INSTANCE));
        if (later && sooner) {
            mote_prefetch_all(&later->pools[item.layer], offsetof(mote_pool, lingering));
            mote_list_prefetch(&sooner->pools[item.layer].living);
        }
        for (int lingering = item.with_lingering; lingering >= 0; lingering--) {
            const mote_list *list = lingering ? &pool->lingering : &pool->living;
            if (item.kind == MOTE_ITEM_STAMPS || mote_list_is_large(list)) {
                first = place_list(out, instance, list, first);
            } else if (list->group_count > 0) {
                add_small_list(out, instance, pool, list);
                first += (uint32_t)list->group_count * MOTE_GROUP;
            }
        }
    }
}

static void pack_chains(const filling *fill, const mote_pack_job *job, mote_target target) {
    const mote_item *item = job->item;
    target.first = job->first;
    for (uint64_t left = job->emitters; left != 0; left &= left - 1) {
        const mote_instance *instance = mote_slice_emitter(&item->slice, mote_lowest_bit(left));
        mote_draw_kernels_of(fill->world)
            ->pack_chain(instance, item->layer, fill->world->draw_fraction, &target);
        target.first += (size_t)instance->pools[item->layer].living.group_count * MOTE_GROUP;
    }
}

static void add_job(packer *out, const mote_pack_job *job) {
    const filling *fill = out->fill;
    const mote_draw_kernels *kernels = mote_draw_kernels_of(fill->world);
    const mote_batch *batch = (const mote_batch *)fill->list->batches.items + job->batch;
    const mote_item *item = job->item;
    out->item = item;
    out->shared = mote_item_layer(item);
    out->target =
        batch->by_depth ? mote_unordered_target(fill->list, batch) : final_target(fill, batch);
    out->pack = item->kind == MOTE_ITEM_RIBBONS ? kernels->pack_ribbons : kernels->pack_quads;
    out->pack = item->kind == MOTE_ITEM_STAMPS ? kernels->pack_stamps : out->pack;
    out->reversed = item->kind == MOTE_ITEM_QUADS &&
                    out->shared->layer->def.look.order == MOTE_ORDER_OLDEST_ON_TOP;
    if (mote_item_is_chain(item, out->shared)) {
        pack_chains(fill, job, out->target);
    } else if (job->list) {
        place_span(out, mote_slice_emitter(&item->slice, mote_lowest_bit(job->emitters)), job->list,
                   job->span, job->groups_before, job->first);
    } else {
        add_emitters(out, job);
    }
}

static void pack_jobs(void *context, size_t first, size_t end) {
    packer out;
    out.fill = context;
    out.filling = &out.chunks[0];
    out.waiting = &out.chunks[1];
    for (int i = 0; i < 2; i++) {
        out.chunks[i].work.seen.chunk.count = 0;
        out.chunks[i].work.stride = 0;
    }
    const mote_pack_job *jobs = out.fill->list->jobs.items;
    for (size_t i = first; i < end; i++) {
        add_job(&out, &jobs[i]);
    }
    rotate(&out);
    rotate(&out);
    mote_draw_kernels_of(out.fill->world)->end_streaming();
}

void mote_draw_list_fill(mote_draw_list *list, mote_world *world, void *memory, bool streaming) {
    filling fill = {list, world, memory, streaming};
    mote_float_mode mode = mote_float_mode_enter();
    if (list->bytes >= (size_t)MOTE_WORTH_SHARING * 20) {
        mote_world_share_out(world, list->jobs.count, pack_jobs, &fill);
    } else {
        pack_jobs(&fill, 0, list->jobs.count);
    }
    for (size_t i = 0; i < list->batches.count; i++) {
        mote_batch *batch = (mote_batch *)list->batches.items + i;
        mote_target target = final_target(&fill, batch);
        if (batch->by_depth) {
            batch->sorted = mote_sort_by_depth(list, world, batch, &target);
        }
    }
    mote_list_draws(list);
    mote_float_mode_leave(mode);
}
