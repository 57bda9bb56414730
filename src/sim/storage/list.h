// One emitter's particles of one layer, in spawn order. This module alone knows how they lie in
// memory: everything else walks them as spans, each some neighbouring groups.
//
// A list is one block that moves to a larger one as it fills, or else a chain of large ones. A
// death leaves a gap, and a block is compacted once its gaps are worth it. So where a particle lies
// depends on history, and no result may depend on it.
#ifndef MOTE_SIM_STORAGE_LIST_H
#define MOTE_SIM_STORAGE_LIST_H

#include "base/processor.h"
#include "sim/storage/kernels.h"
#include "sim/storage/store.h"

typedef struct mote_storage {
    mote_store store;
    const mote_storage_kernels *kernels;
} mote_storage;

// Its members are for this module alone.
typedef struct mote_block {
    struct mote_block *next;
    float next_death; // the least of those below
    uint16_t used;    // lanes, gaps included
    uint16_t living;
    uint16_t capacity; // groups
    uint16_t start;    // bytes before the first
    uint8_t size_class;
    bool has_events;
    // For each group of a closed-form layer: no particle in it dies before this time. 0 is unknown.
    // A stepped layer keeps its groups' flags here.
    float next_deaths[];
} mote_block;

// A zeroed list is empty. Its counts are as mote_list_count last found them, with what has been
// added since.
typedef struct mote_list {
    mote_block *first, *last;
    int living;
    int group_count;
} mote_list;

static inline bool mote_list_is_empty(const mote_list *list) {
    return !list->first;
}

// Whether it has several spans, which threads can then share.
static inline bool mote_list_is_large(const mote_list *list) {
    return list->first != list->last;
}

// False only if `count` more will fit in the memory that it has.
static inline bool mote_list_may_grow(const mote_list *list, int64_t count) {
    return !list->last || list->last->used + count > (int64_t)list->last->capacity * MOTE_LANES;
}

// ---- Spans. Different threads may work on different spans of a list ----

typedef struct mote_span {
    mote_block *block; // NULL past the end
    float *groups;
    int group_count;
} mote_span;

static inline mote_span mote_span_of(mote_block *block) {
    return block ? (mote_span){block, (float *)((char *)block + block->start),
                               (block->used + MOTE_LANES - 1) / MOTE_LANES}
                 : (mote_span){0};
}

static inline mote_span mote_list_first_span(const mote_list *list) {
    return mote_span_of(list->first);
}

static inline mote_span mote_next_span(mote_span span) {
    mote_block *next = span.block->next;
    mote_prefetch(next ? next->next : NULL);
    return mote_span_of(next);
}

#define MOTE_EACH_SPAN(span, list)                                                                 \
    for (mote_span span = mote_list_first_span(list); (span).block; (span) = mote_next_span(span))

static inline float *mote_span_group(mote_span span, const mote_layout *layout, int group) {
    return span.groups + (size_t)group * (size_t)layout->size;
}

// Asks for the start of the list ahead of its use.
static inline void mote_list_prefetch(const mote_list *list) {
    mote_prefetch(list->first);
}

static inline int mote_span_living(mote_span span) {
    return span.block->living;
}

// The same for the end of the list, which is about to be added to.
static inline void mote_list_prefetch_end(const mote_list *list) {
    mote_prefetch(list->last);
}

// Takes note that so many of its particles have died. Each must be marked MOTE_GONE before the
// list is next compacted or added to.
static inline void mote_span_note_deaths(mote_span span, int count) {
    span.block->living = (uint16_t)(span.block->living - count);
}

// For stepped layers: flags a group as having events, until the flags are next taken.
static inline void mote_span_flag_group(mote_span span, int group) {
    span.block->has_events = true;
    span.block->next_deaths[group] = 1;
}

static inline bool mote_span_has_flags(mote_span span) {
    return span.block->has_events;
}

// The first flagged group at or after `group`, whose flag is cleared, or else the count of groups.
static inline int mote_span_take_flag(mote_span span, int group) {
    span.block->has_events = false;
    while (group < span.group_count && span.block->next_deaths[group] == 0) {
        group++;
    }
    if (group < span.group_count) {
        span.block->next_deaths[group] = 0;
    }
    return group;
}

// Whether compacting would free an eighth of its groups, and at least one. Sooner would move
// particles more often, and later would step and pack more gaps.
static inline bool mote_span_is_sparse(mote_span span) {
    int spare = span.group_count - (span.block->living + MOTE_LANES - 1) / MOTE_LANES;
    return spare * 8 > span.group_count;
}

// Closes its gaps, and returns the span as it then is.
mote_span mote_span_compact(const mote_storage *storage, const mote_layout *layout, mote_span span);

// For closed-form layers: removes those that are dead `time` seconds after their stored ages, and
// returns how many. Call mote_span_forget_deaths whenever the stored ages change.
int mote_span_remove_dead(const mote_storage *storage, const mote_layout *layout, mote_span span,
                          float time);
void mote_span_forget_deaths(mote_span span);

// ---- Whole lists ----

// Brings the list's counts up to date with its spans, and returns how many have died since. For
// closed-form layers, `next_death` (which may be NULL) is a time that no particle dies before.
static inline int mote_list_count(mote_list *list, float *next_death) {
    int before = list->living;
    float soonest = INFINITY;
    list->living = list->group_count = 0;
    MOTE_EACH_SPAN (span, list) {
        list->living += span.block->living;
        list->group_count += span.group_count;
        soonest = mote_min(span.block->next_death, soonest);
    }
    if (next_death) {
        *next_death = soonest;
    }
    return before - list->living;
}

// The same, for deaths that its spans have noted.
static inline void mote_list_note_deaths(mote_list *list, int count) {
    list->living -= count;
}

// Frees the memory that deaths have left empty. Its counts must be up to date.
void mote_list_shrink(mote_storage *storage, const mote_layout *layout, mote_list *list);

void mote_list_clear(mote_storage *storage, mote_list *list);

// The last particle that is not gone, or NULL.
float *mote_list_newest(const mote_layout *layout, const mote_list *list);

// Removes the first particle that is not gone. There must be one.
void mote_list_remove_oldest(const mote_layout *layout, mote_list *list);

// ---- Adding: make room, claim it in parts, and fill each part, which any thread may do ----

// Lanes of one span that follow each other.
typedef struct mote_room {
    mote_block *block;
    int slot, count;
} mote_room;

// Makes room for `count` more at the end, and starts `room` off there. False if there is no memory.
// A list that `expects` to grow to so many takes blocks of a size to suit.
bool mote_list_make_room(mote_storage *storage, const mote_layout *layout, mote_list *list,
                         int count, int expects, mote_room *room);

// Moves `room` on to the next part, of at most `count`, whose particles now count as living.
static inline void mote_list_claim(mote_list *list, mote_room *room, int count) {
    mote_block *block = room->block;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a list with room has a block
    block = block->used == block->capacity * MOTE_LANES ? block->next : block;
    count = mote_min_int(count, block->capacity * MOTE_LANES - block->used);
    *room = (mote_room){block, block->used, count};
    list->group_count -= mote_span_of(block).group_count;
    block->used = (uint16_t)(block->used + count);
    block->living = (uint16_t)(block->living + count);
    list->group_count += mote_span_of(block).group_count;
    list->living += count;
}

// The most parts that room for `count` is claimed in.
static inline int mote_most_spans(const mote_layout *layout, int count) {
    return 2 + (int)((int64_t)count * layout->size >> 16); // a full span is at least 32 KiB
}

static inline void mote_room_prefetch(const mote_layout *layout, mote_room room) {
    mote_prefetch_all(mote_span_group(mote_span_of(room.block), layout, room.slot / MOTE_LANES),
                      (size_t)layout->size * sizeof(float));
}

// Fills a part with the first lanes of `groups`, of which `gone` are. Those are then for
// mote_list_note_deaths. The parts of one span are filled in order.
void mote_room_fill(const mote_storage *storage, const mote_layout *layout, mote_room room,
                    float *groups, int gone, bool closed_form);

// All three for some lanes of one group. False if there is no memory.
bool mote_list_append(mote_storage *storage, const mote_layout *layout, mote_list *list,
                      float *group, unsigned lanes);

// ---- Changing layout, and planning memory ----

// Adds the pieces that a list of `count` takes to `pieces`: once it is there, or, `growing`, on its
// way there and with the gaps that deaths leave.
void mote_list_count_pieces(const mote_layout *layout, int count, bool growing,
                            mote_piece_counts *pieces);

// Moves the particles to another layout, as mote_group_convert does. The store must have the
// pieces for its living.
void mote_list_convert(mote_storage *storage, mote_list *list, const mote_layout *from,
                       const mote_layout *to, const mote_layer *layer);

// No group of any layout is larger than this, in floats.
enum { MOTE_LARGEST_GROUP = (4 * MOTE_STREAM_COUNT + 3 * MOTE_MAX_TRAIL_POINTS) * MOTE_LANES };

#endif
