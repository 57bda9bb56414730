// Putting a batch's quads in another order than that of their births.
//
// Depths are cut to 22 bits of the batch's own range and sorted by two stable radix passes. Between
// them a quad's high digit and index share a word, so past 2^21 quads each doubling costs the key a
// bit. Each thread has its own part of the quads and its own counts, so their number cannot matter.
#include "draw/job.h"

enum {
    AHEAD = MOTE_CACHE_LINE / sizeof(uint32_t),
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    GATHERED_AT_ONCE = 16384
};

typedef struct part {
    uint32_t counts[DIGITS]; // of each digit, and then where its next quad goes
    mote_range depths;
    char apart[56]; // from the next thread's cache lines
} part;

typedef struct sorter {
    const mote_draw_kernels *kernels;
    const mote_batch *batch;
    mote_target unordered;
    mote_vec3 toward_eye;
    size_t part_count;
    part *parts;
    uint32_t *halfway; // high digit and index, in order of the low digit
    uint32_t *order;   // which first holds the depths, and then the keys
    int index_bits;
    float farthest, keys_per_unit, largest_key;
    size_t plane, plane_count; // the one being gathered, among those present
    char *memory;
    bool streaming;
} sorter;

static size_t parts_for(const mote_world *world, size_t count) {
    return count >= MOTE_WORTH_SHARING ? (size_t)world->def.threads : 1;
}

size_t mote_reorder_bytes(const mote_world *world, size_t count) {
    return parts_for(world, count) * sizeof(part) + (2 * count + AHEAD) * sizeof(uint32_t);
}

static size_t start_of(const sorter *sort, size_t part_number) {
    return sort->batch->count / MOTE_GROUP * part_number / sort->part_count * MOTE_GROUP;
}

static void measure(void *context, size_t first, size_t end) {
    const sorter *sort = context;
    for (size_t p = first; p < end; p++) {
        mote_target quads = sort->unordered;
        quads.first = start_of(sort, p);
        sort->parts[p].depths = (mote_range){FLT_MAX, -FLT_MAX};
        sort->kernels->measure_depths(&quads, start_of(sort, p + 1) - quads.first, sort->toward_eye,
                                      (float *)sort->order + quads.first, &sort->parts[p].depths);
    }
}

static void count_low_digits(void *context, size_t first, size_t end) {
    const sorter sort = *(const sorter *)context;
    for (size_t p = first; p < end; p++) {
        uint32_t *counts = memset(sort.parts[p].counts, 0, sizeof sort.parts[p].counts);
        for (size_t i = start_of(&sort, p), last = start_of(&sort, p + 1); i < last; i++) {
            float depth = 0;
            memcpy(&depth, &sort.order[i], sizeof depth);
            uint32_t key = (uint32_t)(int32_t)mote_clamp(
                (depth - sort.farthest) * sort.keys_per_unit, 0, sort.largest_key);
            sort.order[i] = key;
            counts[key % DIGITS]++;
        }
    }
}

// Each digit's next cache line is asked for ahead, since the hardware cannot follow so many.
static void put_next(uint32_t *words, uint32_t *place, uint32_t word) {
    uint32_t *at = words + (*place)++;
    *at = word;
    mote_prefetch(at + AHEAD);
}

static void scatter_by_low_digit(void *context, size_t first, size_t end) {
    const sorter sort = *(const sorter *)context;
    for (size_t p = first; p < end; p++) {
        uint32_t *places = sort.parts[p].counts;
        for (size_t i = start_of(&sort, p), last = start_of(&sort, p + 1); i < last; i++) {
            uint32_t key = sort.order[i];
            put_next(sort.halfway, &places[key % DIGITS],
                     key / DIGITS << sort.index_bits | (uint32_t)i);
        }
    }
}

static void count_high_digits(void *context, size_t first, size_t end) {
    const sorter sort = *(const sorter *)context;
    for (size_t p = first; p < end; p++) {
        uint32_t *counts = memset(sort.parts[p].counts, 0, sizeof sort.parts[p].counts);
        for (size_t i = start_of(&sort, p), last = start_of(&sort, p + 1); i < last; i++) {
            counts[sort.halfway[i] >> sort.index_bits]++;
        }
    }
}

static void scatter_by_high_digit(void *context, size_t first, size_t end) {
    const sorter sort = *(const sorter *)context;
    for (size_t p = first; p < end; p++) {
        uint32_t *places = sort.parts[p].counts;
        for (size_t i = start_of(&sort, p), last = start_of(&sort, p + 1); i < last; i++) {
            uint32_t word = sort.halfway[i];
            put_next(sort.order, &places[word >> sort.index_bits],
                     word & ((1U << sort.index_bits) - 1));
        }
    }
}

static void turn_counts_to_places(const sorter *sort) {
    uint32_t place = 0;
    for (int digit = 0; digit < DIGITS; digit++) {
        for (size_t p = 0; p < sort->part_count; p++) {
            uint32_t count = sort->parts[p].counts[digit];
            sort->parts[p].counts[digit] = place;
            place += count;
        }
    }
}

static void order_by_depth(const mote_world *world, sorter *sort) {
    mote_world_share_out(world, sort->part_count, measure, sort);
    mote_range all = sort->parts[0].depths;
    for (size_t p = 1; p < sort->part_count; p++) {
        all = (mote_range){mote_min(all.min, sort->parts[p].depths.min),
                           mote_max(all.max, sort->parts[p].depths.max)};
    }
    sort->farthest = all.min;
    sort->index_bits = 32 - DIGIT_BITS;
    while ((sort->batch->count - 1) >> sort->index_bits != 0) {
        sort->index_bits++;
    }
    sort->largest_key = (float)((DIGITS << (32 - sort->index_bits)) - 1);
    sort->keys_per_unit = sort->largest_key / mote_max(all.max - all.min, 1e-20F);
    mote_world_share_out(world, sort->part_count, count_low_digits, sort);
    turn_counts_to_places(sort);
    mote_world_share_out(world, sort->part_count, scatter_by_low_digit, sort);
    mote_world_share_out(world, sort->part_count, count_high_digits, sort);
    turn_counts_to_places(sort);
    mote_world_share_out(world, sort->part_count, scatter_by_high_digit, sort);
}

static void order_by_age(const mote_draw_list *list, const sorter *sort) {
    const mote_item *items = (const mote_item *)list->items.items + sort->batch->first_item;
    for (const mote_item *item = items; item < items + sort->batch->item_count; item++) {
        bool reversed = item->kind == MOTE_ITEM_QUADS &&
                        item->pool->layer->def.look.order == MOTE_ORDER_OLDEST_ON_TOP;
        for (uint32_t i = 0; i < item->count; i++) {
            sort->order[item->first + i] = item->first + (reversed ? item->count - 1 - i : i);
        }
    }
}

static size_t pieces_in_a_plane(const mote_batch *batch) {
    return (batch->count + GATHERED_AT_ONCE - 1) / GATHERED_AT_ONCE;
}

// A plane at a time, which the cache can hold while it is read at random. Meanwhile the next is
// fetched in order, which is far quicker than missing on each of its lines.
static void gather_pieces(void *context, size_t first, size_t end) {
    const sorter *sort = context;
    const mote_batch *batch = sort->batch;
    size_t plane_bytes = batch->offsets[MOTE_PLANE_Y] - batch->offsets[MOTE_PLANE_X];
    size_t plane = sort->plane * plane_bytes; // both copies lay their planes side by side
    uint32_t *to = (uint32_t *)(sort->memory + batch->offsets[MOTE_PLANE_X] + plane);
    const uint32_t *from =
        (const uint32_t *)(sort->unordered.memory + batch->unordered_offsets[MOTE_PLANE_X] + plane);
    const uint32_t *next =
        sort->plane + 1 < sort->plane_count ? from + plane_bytes / sizeof *from : from;
    size_t start = first * GATHERED_AT_ONCE;
    size_t stop = end * GATHERED_AT_ONCE < batch->count ? end * GATHERED_AT_ONCE : batch->count;
    sort->kernels->gather(to + start, from, sort->order + start, stop - start, next + start,
                          sort->streaming);
    sort->kernels->end_streaming();
}

void mote_reorder(const mote_draw_list *list, const mote_world *world, const mote_batch *batch,
                  void *memory, bool streaming) {
    sorter sort = {
        .kernels = mote_draw_kernels_of(world),
        .batch = batch,
        .unordered = {list->unordered.items, batch->unordered_offsets, batch->planes, 0, false},
        .toward_eye = list->toward_eye,
        .part_count = parts_for(world, batch->count),
        .parts = list->sort_memory.items,
        .memory = memory,
        .streaming = streaming,
    };
    sort.halfway = (uint32_t *)(sort.parts + sort.part_count);
    sort.order = sort.halfway + batch->count;
    if (batch->order == MOTE_ORDER_DEPTH) {
        order_by_depth(world, &sort);
    } else {
        order_by_age(list, &sort);
    }
    for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
        sort.plane_count += batch->planes >> plane & 1;
    }
    for (; sort.plane < sort.plane_count; sort.plane++) {
        mote_world_share_out(world, pieces_in_a_plane(batch), gather_pieces, &sort);
    }
}
