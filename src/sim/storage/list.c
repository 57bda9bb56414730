#include "sim/storage/list.h"

#include <assert.h>

enum {
    ROW_BYTES = MOTE_LANES * sizeof(float),
    // A single block grows to this, 64 KiB, and then the list becomes a chain.
    CHAIN_CLASS = MOTE_LINEAR_CLASSES + 5,
    // A chain's blocks grow with it. There must be enough to share among threads, but each costs a
    // trip to memory whenever the chain is walked.
    BLOCKS_IN_A_CHAIN = 96
};

_Static_assert(2 * sizeof(float) * MOTE_LARGEST_GROUP < 1 << 16, "a block must hold two groups");

// ---- Blocks ----

static size_t header_bytes(size_t capacity) {
    size_t bytes = offsetof(mote_block, next_deaths) + capacity * sizeof(float);
    return (bytes + ROW_BYTES - 1) / ROW_BYTES * ROW_BYTES;
}

static int capacity_of(const mote_layout *layout, int size_class) {
    const unsigned bytes = (unsigned)mote_class_bytes(size_class);
    const unsigned group_bytes = (unsigned)layout->size * sizeof(float);
    unsigned capacity = bytes / (group_bytes + (unsigned)sizeof(float));
    while (capacity > 0 && header_bytes(capacity) + (size_t)capacity * group_bytes > bytes) {
        capacity--;
    }
    return (int)capacity;
}

// Beyond one group, sizes double, so that a growing list is moved only a few times.
static int class_for(const mote_layout *layout, int count) {
    size_t groups = ((size_t)count + MOTE_LANES - 1) / MOTE_LANES;
    size_t bytes = header_bytes(groups) + groups * (size_t)layout->size * sizeof(float);
    if (groups > 1 && bytes < 1024) {
        bytes = bytes <= 512 ? 512 : 1024;
    }
    return mote_min_int(mote_class_for(bytes), CHAIN_CLASS);
}

static int chain_class_for(const mote_layout *layout, int count) {
    size_t bytes = (size_t)count / MOTE_LANES * (size_t)layout->size * sizeof(float);
    return mote_max_int(mote_class_for(bytes / BLOCKS_IN_A_CHAIN + 1), CHAIN_CLASS);
}

static int lanes_in(const mote_block *block) {
    return block->capacity * MOTE_LANES;
}

static mote_block *take_block(mote_storage *storage, const mote_layout *layout, int size_class) {
    mote_block *block = mote_store_take(&storage->store, size_class);
    if (block) {
        int capacity = capacity_of(layout, size_class);
        *block = (mote_block){.next_death = INFINITY,
                              .capacity = (uint16_t)capacity,
                              .start = (uint16_t)header_bytes((size_t)capacity),
                              .size_class = (uint8_t)size_class};
    }
    return block;
}

static void give_blocks(mote_storage *storage, mote_block *block) {
    while (block) {
        mote_block *next = block->next;
        mote_store_give(&storage->store, block, block->size_class);
        block = next;
    }
}

static void forget_deaths(mote_block *block, int first_slot, int end_slot) {
    block->next_death = 0;
    for (int group = first_slot / MOTE_LANES; group * MOTE_LANES < end_slot; group++) {
        block->next_deaths[group] = 0;
    }
}

// Puts the living of `from` after the first `slot` lanes of `to`, which may be the same block.
static void move_living(const mote_storage *storage, const mote_layout *layout, mote_block *to,
                        int slot, mote_block *from) {
    mote_span source = mote_span_of(from);
    int end = storage->kernels->append(layout, mote_span_of(to).groups, slot, source.groups,
                                       source.group_count);
    assert(end == slot + from->living);
    to->used = to->living = (uint16_t)end;
    forget_deaths(to, slot, end);
}

// ---- Spans ----

mote_span mote_span_compact(const mote_storage *storage, const mote_layout *layout,
                            mote_span span) {
    if (span.block->living < span.block->used) {
        move_living(storage, layout, span.block, 0, span.block);
    }
    return mote_span_of(span.block);
}

int mote_span_remove_dead(const mote_storage *storage, const mote_layout *layout, mote_span span,
                          float time) {
    mote_block *block = span.block;
    if (time < block->next_death) {
        return 0;
    }
    int deaths = storage->kernels->remove_dead(layout, span.groups, span.group_count, time,
                                               block->next_deaths, &block->next_death);
    mote_span_note_deaths(span, deaths);
    return deaths;
}

void mote_span_forget_deaths(mote_span span) {
    forget_deaths(span.block, 0, span.block->used);
}

// ---- Whole lists ----

void mote_list_shrink(mote_storage *storage, const mote_layout *layout, mote_list *list) {
    if (list->living == 0) {
        mote_list_clear(storage, list);
    }
    if (!mote_list_is_large(list)) {
        return;
    }
    mote_block *before = NULL;
    for (mote_block **link = &list->first; *link;) {
        mote_block *block = *link;
        // Not quite full, or the next spawns would undo it.
        bool joins = before && before->living + block->living <= lanes_in(before) / 8 * 7;
        if (joins && block->living > 0) {
            mote_span_compact(storage, layout, mote_span_of(before));
            move_living(storage, layout, before, before->used, block);
        }
        if (joins || block->living == 0) {
            *link = block->next;
            mote_store_give(&storage->store, block, block->size_class);
        } else {
            before = block;
            link = &block->next;
        }
    }
    list->last = before;
    mote_list_count(list, NULL);
}

void mote_list_clear(mote_storage *storage, mote_list *list) {
    give_blocks(storage, list->first);
    *list = (mote_list){0};
}

static float *particle_at(const mote_layout *layout, mote_block *block, int slot) {
    return mote_span_group(mote_span_of(block), layout, slot / MOTE_LANES) + slot % MOTE_LANES;
}

float *mote_list_newest(const mote_layout *layout, const mote_list *list) {
    for (int slot = list->last ? list->last->used - 1 : -1; slot >= 0; slot--) {
        if (!mote_is_gone(layout, particle_at(layout, list->last, slot))) {
            return particle_at(layout, list->last, slot);
        }
    }
    return NULL;
}

void mote_list_remove_oldest(const mote_layout *layout, mote_list *list) {
    mote_block *block = list->first;
    while (block->living == 0) {
        block = block->next;
    }
    int slot = 0;
    while (mote_is_gone(layout, particle_at(layout, block, slot))) {
        slot++;
    }
    *mote_at(layout, particle_at(layout, block, slot), MOTE_LIFE) = MOTE_GONE;
    block->living--;
    list->living--;
}

// ---- Adding ----

// Gives a list of at most one block a single one with room for `count` more, or the largest that
// it can have.
static bool replace_block(mote_storage *storage, const mote_layout *layout, mote_list *list,
                          int count) {
    mote_block *old = list->first;
    int size_class =
        class_for(layout, old ? mote_max_int(list->living + count, lanes_in(old) + 1) : count);
    mote_block *block = take_block(storage, layout, size_class);
    if (block && old) {
        move_living(storage, layout, block, 0, old);
        give_blocks(storage, old);
    }
    if (block) {
        *list = (mote_list){block, block, block->living, mote_span_of(block).group_count};
    }
    return block != NULL;
}

static bool add_blocks(mote_storage *storage, const mote_layout *layout, mote_list *list, int count,
                       int expects) {
    const int size_class = chain_class_for(layout, mote_max_int(list->living + count, expects));
    mote_block *last = list->last;
    for (count -= lanes_in(last) - last->used; count > 0; count -= lanes_in(last)) {
        last->next = take_block(storage, layout, size_class);
        last = last->next;
        if (!last) {
            give_blocks(storage, list->last->next);
            list->last->next = NULL;
            return false;
        }
    }
    list->last = last;
    return true;
}

bool mote_list_make_room(mote_storage *storage, const mote_layout *layout, mote_list *list,
                         int count, int expects, mote_room *room) {
    mote_block *last = list->last;
    bool fits = last && last->used + count <= lanes_in(last);
    // With less than an eighth to spare, it would soon be compacted again.
    if (!fits && last && last->living + count <= lanes_in(last) - last->capacity / 8 * MOTE_LANES) {
        list->group_count -= mote_span_of(last).group_count;
        list->group_count += mote_span_compact(storage, layout, mote_span_of(last)).group_count;
    } else if (!fits && (!last || last->size_class < CHAIN_CLASS) &&
               !replace_block(storage, layout, list, last ? count : mote_max_int(count, expects))) {
        return false;
    }
    *room = (mote_room){.block = list->last};
    if (fits || add_blocks(storage, layout, list, count, expects)) {
        return true;
    }
    if (list->living == 0) {
        mote_list_clear(storage, list);
    }
    return false;
}

void mote_room_fill(const mote_storage *storage, const mote_layout *layout, mote_room room,
                    float *groups, int gone, bool closed_form) {
    room.block->living = (uint16_t)(room.block->living - gone);
    float *to = mote_span_of(room.block).groups;
    int slot = room.slot;
    for (int left = room.count; left > 0; left -= MOTE_LANES, groups += layout->size) {
        unsigned lanes = (1U << mote_min_int(left, MOTE_LANES)) - 1;
        slot = storage->kernels->append_lanes(layout, to, slot, groups, lanes);
    }
    if (!closed_form) {
        forget_deaths(room.block, room.slot, slot);
        return;
    }
    // While they are in the cache.
    for (int group = room.slot / MOTE_LANES; group * MOTE_LANES < slot; group++) {
        float time =
            storage->kernels->next_death(layout, to + (size_t)group * (size_t)layout->size);
        room.block->next_deaths[group] = time;
        room.block->next_death = mote_min(time, room.block->next_death);
    }
}

bool mote_list_append(mote_storage *storage, const mote_layout *layout, mote_list *list,
                      float *group, unsigned lanes) {
    int count = 0;
    for (unsigned left = lanes; left != 0; left &= left - 1) {
        count++;
    }
    mote_room room;
    if (count > 0 && !mote_list_make_room(storage, layout, list, count, 0, &room)) {
        return false;
    }
    for (; count > 0; count -= room.count) {
        mote_list_claim(list, &room, count);
        unsigned later = lanes;
        for (int i = 0; i < room.count; i++) {
            later &= later - 1;
        }
        storage->kernels->append_lanes(layout, mote_span_of(room.block).groups, room.slot, group,
                                       lanes & ~later);
        forget_deaths(room.block, room.slot, room.slot + room.count);
        lanes = later;
    }
    return true;
}

// ---- Changing layout, and planning memory ----

static size_t blocks_for(const mote_layout *layout, int size_class, int count) {
    int lanes = capacity_of(layout, size_class) * MOTE_LANES;
    return (size_t)((mote_max_int(count, 0) + lanes - 1) / lanes);
}

void mote_list_count_pieces(const mote_layout *layout, int count, bool growing,
                            mote_piece_counts *pieces) {
    if (count == 0) {
        return;
    }
    const int first = class_for(layout, growing ? count + count / 4 : count);
    const int top = chain_class_for(layout, count);
    pieces->of_class[first]++;
    if (!growing) {
        pieces->of_class[top] +=
            blocks_for(layout, top, count - capacity_of(layout, first) * MOTE_LANES);
        return;
    }
    for (int size_class = class_for(layout, 1); size_class < first;) {
        pieces->of_class[size_class]++;
        size_class = class_for(layout, capacity_of(layout, size_class) * MOTE_LANES + 1);
    }
    for (int size_class = CHAIN_CLASS; first == CHAIN_CLASS && size_class <= top; size_class++) {
        // Neighbours are joined only once they are 7/16 full on average.
        size_t blocks = size_class < top ? BLOCKS_IN_A_CHAIN : blocks_for(layout, top, count);
        pieces->of_class[size_class] += blocks * 16 / 7 + 2;
    }
}

void mote_list_convert(mote_storage *storage, mote_list *list, const mote_layout *from,
                       const mote_layout *to, const mote_layer *layer) {
    mote_list made = {0};
    mote_room room = {0};
    if (list->living > 0 && mote_list_make_room(storage, to, &made, list->living, 0, &room)) {
        MOTE_EACH_SPAN (sparse, list) {
            mote_span span = mote_span_compact(storage, from, sparse);
            for (int first = 0; first < span.block->living; first += room.count) {
                float group[MOTE_LARGEST_GROUP];
                int lane = first % MOTE_LANES;
                mote_group_convert(to, group, from, mote_span_group(span, from, first / MOTE_LANES),
                                   layer);
                mote_list_claim(&made, &room,
                                mote_min_int(span.block->living - first, MOTE_LANES - lane));
                storage->kernels->append_lanes(to, mote_span_of(room.block).groups, room.slot,
                                               group, ((1U << room.count) - 1) << lane);
                forget_deaths(room.block, room.slot, room.slot + room.count);
            }
        }
    }
    mote_list_clear(storage, list);
    *list = made;
}
