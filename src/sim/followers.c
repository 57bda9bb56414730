#include "sim/followers.h"

#include "sim/view.h"

// What a follower finds for a parent that is gone.
static const mote_anchor no_anchor = {.x = {1, 0, 0}, .y = {0, 1, 0}, .scale = 1};

void mote_anchor_groups(mote_context *context, const mote_pool_step *step, float *const *groups,
                        int count) {
    mote_world *world = context->world;
    mote_array *anchors = &world->anchors;
    const size_t most = anchors->count + 1 + (size_t)count * MOTE_LANES;
    // Kernels name an anchor by the offset of its first float, in 31 bits.
    if (most > INT32_MAX / (sizeof(mote_anchor) / sizeof(float)) ||
        !mote_array_reserve(anchors, &world->def.allocator, most, sizeof(mote_anchor))) {
        context->out_of_memory = true;
        return;
    }
    mote_anchor *items = anchors->items;
    if (anchors->count == 0) {
        items[anchors->count++] = no_anchor;
    }
    mote_view_chunk seen;
    mote_view_chunk_begin(&seen, step->shared, 1);
    mote_view *view = mote_view_chunk_own(&seen, step->shared, step->instance, step->pool);
    mote_view_stay(view, mote_subtract(step->pool->origin, step->instance->transform.position));
    view->rotation = 0; // the kernel turns them with the emitter, and with no help from libm
    for (int g = 0; g < count; g++) {
        mote_view_chunk_add(&seen, groups[g]);
    }
    anchors->count += (size_t)world->kernels->list_anchors(&seen, items + anchors->count);
}

// Lists the next chunk of a span's groups, from `first` on. Returns how many.
static int list_groups(mote_span span, const mote_layout *layout, int first, float **groups) {
    const int count = mote_min_int(span.group_count - first, MOTE_CHUNK);
    for (int g = 0; g < count; g++) {
        groups[g] = mote_span_group(span, layout, first + g);
    }
    return count;
}

void mote_anchor_pool(mote_context *context, const mote_pool_step *step) {
    MOTE_EACH_SPAN (span, &step->pool->living) {
        for (int first = 0; first < span.group_count; first += MOTE_CHUNK) {
            float *groups[MOTE_CHUNK];
            const int count = list_groups(span, &step->shared->layout, first, groups);
            mote_anchor_groups(context, step, groups, count);
        }
    }
}

void mote_index_anchors(mote_context *context) {
    mote_world *world = context->world;
    const mote_anchor *items = world->anchors.items;
    const size_t count = world->anchors.count;
    size_t size = 8;
    while (size < 3 * count) {
        size *= 2;
    }
    world->anchor_slots.count = 0;
    if (count == 0) {
        return;
    }
    if (!mote_array_reserve(&world->anchor_slots, &world->def.allocator, size, sizeof(uint32_t))) {
        context->out_of_memory = true;
        return;
    }
    uint32_t *slots = memset(world->anchor_slots.items, 0, size * sizeof *slots);
    world->anchor_slots.count = size;
    for (size_t i = 1; i < count; i++) {
        size_t slot = items[i].seed & (size - 1);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (size - 1);
        }
        slots[slot] = items[i].seed != 0 ? (uint32_t)i : 0; // a seed of 0 stands for no parent
    }
}

mote_anchors mote_anchors_for(const mote_world *world, const mote_pool_step *step) {
    static const uint32_t no_slot = 0;
    const mote_vec3 emitter = mote_subtract(step->instance->transform.position, step->pool->origin);
    return world->anchor_slots.count == 0
               ? (mote_anchors){&no_anchor, &no_slot, 0, emitter}
               : (mote_anchors){world->anchors.items, world->anchor_slots.items,
                                (uint32_t)world->anchor_slots.count - 1, emitter};
}

// Returns whether any has events.
static bool note_deaths(mote_span span, int first, const mote_step_chunk *work) {
    int deaths = 0;
    for (int g = 0; g < work->chunk.count; g++) {
        deaths += work->deaths[g];
    }
    mote_span_note_deaths(span, deaths);
    for (uint32_t left = work->eventful; left != 0; left &= left - 1) {
        mote_span_flag_group(span, first + mote_lowest_bit(left));
    }
    return work->eventful != 0;
}

void mote_carry_pool(const mote_context *context, const mote_pool_step *step) {
    mote_pool *pool = step->pool;
    const mote_anchors anchors = mote_anchors_for(context->world, step);
    mote_step_chunk work;
    work.chunk.layer = step->shared->layer;
    work.chunk.layout = &step->shared->layout;
    work.chunk.owner_count = 1;
    work.keeps_dead = step->shared->keeps_dead;
    memset(work.chunk.owners, 0, sizeof work.chunk.owners);
    mote_describe_step(work.steps, step);
    unsigned tasks = 0;
    MOTE_EACH_SPAN (span, &pool->living) {
        for (int first = 0; first < span.group_count; first += MOTE_CHUNK) {
            work.chunk.count = list_groups(span, work.chunk.layout, first, work.chunk.groups);
            work.eventful = 0;
            memset(work.deaths, 0, sizeof work.deaths);
            context->world->kernels->follow(&work, &anchors, NULL);
            tasks |= note_deaths(span, first, &work) ? MOTE_TO_REPORT : 0;
        }
    }
    const int died = mote_list_count(&pool->living, NULL);
    pool->died = (pool->tasks & MOTE_TO_SHRINK ? pool->died : 0) + died;
    pool->tasks = (uint8_t)(pool->tasks | tasks | (died > 0 ? MOTE_TO_SHRINK : 0));
}
