// Writing a batch's quads from far to near.
//
// Depths become keys of 22 bits of the batch's own range. The top bits scatter whole quads into
// buckets, and two radix passes order each bucket by the rest. Unless the depths bunch up, a bucket
// fits the cache, so no quad is fetched at random from main memory. Every pass is stable: ties keep
// their spawn order, and neither the number of buckets nor that of threads can matter.
#include "draw/job.h"
#include "sim/services.h"

enum {
    KEY_BITS = 22,
    MOST_BUCKET_BITS = 10,
    MOST_BUCKETS = 1 << MOST_BUCKET_BITS,
    MOST_DIGITS = 1 << KEY_BITS / 2,
    BUCKET_QUADS = 3000 // the most on average, until there are MOST_BUCKETS
};

// One thread's share of the quads.
typedef struct part {
    uint32_t places[MOST_BUCKETS]; // its count in each bucket, and then where its next quad goes
    uint32_t low_places[MOST_DIGITS], high_places[MOST_DIGITS]; // the same, for a bucket's digits
    mote_range depths;
    uint32_t seam;  // where the first bucket that it orders begins
    char apart[52]; // from the next thread's cache lines
} part;

typedef struct sorter {
    const mote_draw_kernels *kernels;
    mote_target unordered, ordered;
    size_t count;
    mote_vec3 toward_eye;
    size_t part_count;
    part *parts;
    uint32_t *keys; // which first holds the depths
    mote_range depths;
    mote_key_scale scale;
    size_t bucket_count;
    mote_records buckets;
} sorter;

static size_t parts_for(const mote_world *world, const mote_batch *batch) {
    return batch->count >= MOTE_WORTH_SHARING ? (size_t)world->def.threads : 1;
}

static size_t record_width(const mote_batch *batch) {
    return (size_t)mote_whole_groups(1 + mote_count_planes(batch->planes));
}

size_t mote_depth_sort_bytes(const mote_world *world, const mote_batch *batch) {
    return parts_for(world, batch) * sizeof(part) + batch->count * sizeof(uint32_t);
}

size_t mote_depth_record_bytes(const mote_batch *batch) {
    size_t words = (batch->count + MOTE_RECORDS_AHEAD) * record_width(batch);
    return (words * sizeof(uint32_t) + 63) / 64 * 64;
}

static size_t start_of(const sorter *sort, size_t part_number) {
    return sort->count / MOTE_GROUP * part_number / sort->part_count * MOTE_GROUP;
}

static size_t size_of(const sorter *sort, size_t part_number) {
    return start_of(sort, part_number + 1) - start_of(sort, part_number);
}

static mote_target from_quad(mote_target quads, size_t first) {
    quads.first = first;
    return quads;
}

// ---- Scattering ----

static void measure(void *context, size_t first, size_t end) {
    const sorter *sort = context;
    for (size_t p = first; p < end; p++) {
        mote_target quads = from_quad(sort->unordered, start_of(sort, p));
        sort->parts[p].depths = sort->kernels->measure_depths(
            &quads, size_of(sort, p), sort->toward_eye, (float *)sort->keys + quads.first);
    }
}

static void choose_scale(sorter *sort) {
    mote_range all = sort->parts[0].depths;
    for (size_t p = 1; p < sort->part_count; p++) {
        all = (mote_range){mote_min(all.min, sort->parts[p].depths.min),
                           mote_max(all.max, sort->parts[p].depths.max)};
    }
    int bucket_bits = 0;
    while (bucket_bits < MOST_BUCKET_BITS && sort->count >> bucket_bits > BUCKET_QUADS) {
        bucket_bits += 2; // which leaves two digits of one size
    }
    const float largest = (1 << KEY_BITS) - 1;
    sort->depths = all;
    sort->bucket_count = (size_t)1 << bucket_bits;
    sort->scale = (mote_key_scale){.farthest = all.min,
                                   .per_unit = largest / mote_max(all.max - all.min, 1e-20F),
                                   .largest = largest,
                                   .bits_in_bucket = KEY_BITS - bucket_bits};
}

static void make_keys(void *context, size_t first, size_t end) {
    const sorter *sort = context;
    for (size_t p = first; p < end; p++) {
        uint32_t *counts = memset(sort->parts[p].places, 0, sort->bucket_count * sizeof *counts);
        sort->kernels->make_keys(sort->keys + start_of(sort, p), size_of(sort, p), sort->scale,
                                 counts);
    }
}

static void place_buckets(const sorter *sort) {
    uint32_t place = 0;
    for (size_t bucket = 0; bucket < sort->bucket_count; bucket++) {
        for (size_t p = 0; p < sort->part_count; p++) {
            uint32_t count = sort->parts[p].places[bucket];
            sort->parts[p].places[bucket] = place;
            place += count;
        }
    }
}

static void scatter(void *context, size_t first, size_t end) {
    const sorter *sort = context;
    for (size_t p = first; p < end; p++) {
        mote_target quads = from_quad(sort->unordered, start_of(sort, p));
        sort->kernels->scatter(&quads, sort->keys + quads.first, size_of(sort, p),
                               sort->scale.bits_in_bucket, sort->parts[p].places, sort->buckets);
    }
}

// ---- Ordering the buckets ----

// Once scattered, the unordered planes are spare memory with a word for each quad.
static uint32_t *order_of(const sorter *sort) {
    return mote_plane_of(&sort->unordered, MOTE_PLANE_X);
}

static void turn_counts_to_places(uint32_t *low, uint32_t *high, uint32_t digits) {
    for (uint32_t digit = 0, low_sum = 0, high_sum = 0; digit < digits; digit++) {
        uint32_t low_count = low[digit];
        uint32_t high_count = high[digit];
        low[digit] = low_sum;
        high[digit] = high_sum;
        low_sum += low_count;
        high_sum += high_count;
    }
}

// Lists the records from `start` to `end` by their keys, in that part of the order.
static void order_bucket(const sorter *sort, part *own, uint32_t start, uint32_t end) {
    const int digit_bits = sort->scale.bits_in_bucket / 2;
    const uint32_t digits = 1U << digit_bits;
    const uint32_t count = end - start;
    const size_t width = sort->buckets.width;
    const uint32_t *records = sort->buckets.words + start * width;
    uint32_t *low = memset(own->low_places, 0, digits * sizeof *low);
    uint32_t *high = memset(own->high_places, 0, digits * sizeof *high);
    // Each of a part's buckets uses the same scratch, which so stays in the cache.
    uint32_t *keys = sort->keys + own->seam;
    uint32_t *halfway = mote_plane_of(&sort->unordered, MOTE_PLANE_Y) + own->seam;
    uint32_t *order = order_of(sort) + start;

    mote_prefetch_all(order, count * sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = keys[i] = records[i * width];
        low[key & (digits - 1)]++;
        high[key >> digit_bits & (digits - 1)]++;
    }
    turn_counts_to_places(low, high, digits);
    for (uint32_t i = 0; i < count; i++) {
        halfway[low[keys[i] & (digits - 1)]++] = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t record = halfway[i];
        order[high[keys[record] >> digit_bits & (digits - 1)]++] = start + record;
    }
}

// Meanwhile it fetches the records from `next` on, or the last that there are.
static void gather(const sorter *sort, size_t start, size_t end, size_t next) {
    mote_target quads = from_quad(sort->ordered, start);
    size_t count = end - start;
    sort->kernels->gather_records(&quads, count, sort->buckets, order_of(sort) + start,
                                  next + count < sort->count ? next : sort->count - count);
}

// A part takes the buckets that begin among its quads, and writes the whole groups that they cover.
static void write_buckets(void *context, size_t first, size_t end) {
    const sorter *sort = context;
    const uint32_t *bucket_ends = sort->parts[sort->part_count - 1].places;
    for (size_t p = first; p < end; p++) {
        part *own = &sort->parts[p];
        size_t bucket = 0;
        uint32_t start = 0;
        while (start < start_of(sort, p)) {
            start = bucket_ends[bucket++];
        }
        own->seam = start;
        size_t written = (size_t)mote_whole_groups((int)start);
        for (; start < start_of(sort, p + 1); start = bucket_ends[bucket++]) {
            order_bucket(sort, own, start, bucket_ends[bucket]);
            size_t ready = bucket_ends[bucket] - bucket_ends[bucket] % MOTE_GROUP;
            if (ready > written) {
                gather(sort, written, ready, bucket_ends[bucket]);
                written = ready;
            }
        }
    }
    sort->kernels->end_streaming();
}

// The groups in which one part's buckets end and another's begin.
static void write_seams(const sorter *sort) {
    for (size_t p = 1; p < sort->part_count; p++) {
        size_t group = sort->parts[p].seam - sort->parts[p].seam % MOTE_GROUP;
        if (group < sort->parts[p].seam && sort->parts[p - 1].seam <= group) {
            gather(sort, group, group + MOTE_GROUP, group);
        }
    }
    sort->kernels->end_streaming();
}

mote_sorted mote_sort_by_depth(const mote_draw_list *list, const mote_world *world,
                               const mote_batch *batch, const mote_target *ordered) {
    sorter sort = {.kernels = mote_draw_kernels_of(world),
                   .unordered = mote_unordered_target(list, batch),
                   .ordered = *ordered,
                   .count = batch->count,
                   .toward_eye = list->toward_eye,
                   .part_count = parts_for(world, batch),
                   .parts = list->sort_memory.items};
    sort.keys = (uint32_t *)(sort.parts + sort.part_count);
    sort.buckets =
        (mote_records){(uint32_t *)list->records.items + batch->records_offset / sizeof(uint32_t),
                       record_width(batch)};
    mote_world_share_out(world, sort.part_count, measure, &sort);
    choose_scale(&sort);
    mote_world_share_out(world, sort.part_count, make_keys, &sort);
    place_buckets(&sort);
    mote_world_share_out(world, sort.part_count, scatter, &sort);
    mote_world_share_out(world, sort.part_count, write_buckets, &sort);
    write_seams(&sort);
    return (mote_sorted){.records = sort.buckets,
                         .order = order_of(&sort),
                         .count = batch->count,
                         .planes = batch->planes,
                         .toward_eye = sort.toward_eye,
                         .nearness = sort.depths,
                         .scale = sort.scale};
}
