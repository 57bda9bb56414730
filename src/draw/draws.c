// Cutting a filled list's batches into draws, and reading those back for a range of depth.
//
// Each depth-sorted batch is already far to near. Neighbouring ones are merged by drawing from the
// batch whose next quad is farthest, until another's is farther. If that takes too many draws, each
// may run on for some depth past its first quad: the least that keeps to the bound.
#include "draw/job.h"

// The next quad of a batch that is being merged.
typedef struct head {
    float nearness;
    uint32_t batch, quad;
} head;

static const mote_batch *batch_at(const mote_draw_list *list, size_t number) {
    return (const mote_batch *)list->batches.items + number;
}

// Where the batches end that are merged with batch `first`.
static size_t end_of_merge(const mote_draw_list *list, size_t first) {
    const mote_batch *batch = batch_at(list, first);
    size_t end = first + 1;
    while (batch->by_depth && end < list->batches.count && batch_at(list, end)->by_depth &&
           batch_at(list, end)->draw_layer == batch->draw_layer) {
        end++;
    }
    return end;
}

bool mote_reserve_draws(mote_draw_list *list) {
    size_t draws = list->batches.count + 2 * list->emitter_draws.count;
    size_t widest = 0;
    for (size_t first = 0, end = 0; first < list->batches.count; first = end) {
        end = end_of_merge(list, first);
        draws += end - first > 1 ? MOTE_MAX_EXTRA_SORTED_DRAWS : 0;
        widest = batch_at(list, first)->by_depth && end - first > widest ? end - first : widest;
    }
    const size_t merged = widest + (widest > 1 ? MOTE_MAX_EXTRA_SORTED_DRAWS : 0);
    return mote_array_reserve(&list->draws, list->allocator, draws, sizeof(mote_draw)) &&
           mote_array_reserve(&list->merged, list->allocator, merged, sizeof(mote_draw)) &&
           mote_array_reserve(&list->heads, list->allocator, widest, sizeof(head));
}

// There is room, which mote_reserve_draws() made.
static void append(mote_array *draws, mote_draw draw) {
    if (draw.count > 0) {
        ((mote_draw *)draws->items)[draws->count++] = draw;
    }
}

// ---- Merging sorted batches ----

static bool is_farther(const head *a, const head *b) {
    return a->nearness != b->nearness ? a->nearness < b->nearness : a->batch < b->batch;
}

// `heap` has `count` heads with the farthest on top, but for its top, which `moved` replaces.
static void replace_top(head *heap, size_t count, head moved) {
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && is_farther(&heap[child + 1], &heap[child]);
        if (!is_farther(&heap[child], &moved)) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = moved;
}

static size_t start_heap(const mote_draw_list *list, size_t first, size_t end, head *heap) {
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        const mote_sorted *sorted = &batch_at(list, i)->sorted;
        const uint32_t quad = mote_sorted_skip_gaps(sorted, 0);
        if (quad == sorted->count) {
            continue;
        }
        const head added = {mote_sorted_nearness(sorted, quad), (uint32_t)i, quad};
        size_t at = count++;
        for (; at > 0 && is_farther(&added, &heap[(at - 1) / 2]); at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
        heap[at] = added;
    }
    return count;
}

// Fills `merged`, in which no quad comes before one that is more than `tolerance` farther. False if
// that takes more draws than the bound.
static bool merge_within(mote_draw_list *list, size_t first, size_t end, float tolerance) {
    head *heap = list->heads.items;
    size_t count = start_heap(list, first, end, heap);
    const size_t most = count + MOTE_MAX_EXTRA_SORTED_DRAWS;
    for (list->merged.count = 0; count > 0 && list->merged.count < most;) {
        const head top = heap[0];
        const mote_sorted *sorted = &batch_at(list, top.batch)->sorted;
        uint32_t stop = sorted->count;
        if (count > 1) {
            const head *second = &heap[count > 2 && is_farther(&heap[2], &heap[1]) ? 2 : 1];
            const float reach = top.nearness + tolerance;
            stop = mote_sorted_find(sorted, top.quad + 1, mote_max(second->nearness, reach),
                                    top.batch < second->batch || reach > second->nearness);
        }
        append(&list->merged,
               (mote_draw){.batch = top.batch, .first = top.quad, .count = stop - top.quad});
        if (stop < sorted->count) {
            replace_top(heap, count, (head){mote_sorted_nearness(sorted, stop), top.batch, stop});
        } else {
            count--;
            replace_top(heap, count, heap[count]);
        }
    }
    return count == 0;
}

// The tolerance is the whole range of depth, halved as often as the bound allows.
static void merge(mote_draw_list *list, size_t first, size_t end) {
    enum { MOST_HALVINGS = 22 }; // the sort's own precision
    if (merge_within(list, first, end, 0)) {
        return;
    }
    mote_range all = {INFINITY, -INFINITY};
    for (size_t i = first; i < end; i++) {
        const mote_range own = batch_at(list, i)->sorted.nearness;
        all = (mote_range){mote_min(all.min, own.min), mote_max(all.max, own.max)};
    }
    float tolerance = INFINITY; // one draw for each batch
    for (int fits = 0, fails = MOST_HALVINGS + 1; fails - fits > 1;) {
        const int halvings = (fits + fails) / 2;
        const float tried = ldexpf(all.max - all.min, -halvings);
        if (merge_within(list, first, end, tried)) {
            fits = halvings;
            tolerance = tried;
        } else {
            fails = halvings;
        }
    }
    merge_within(list, first, end, tolerance);
}

// ---- Listing the draws ----

// Adds a draw of sorted quads, cut wherever one of the sorted emitters from `*next` on belongs.
static void add_among_emitters(mote_draw_list *list, mote_draw draw, size_t *next) {
    const mote_batch *batch = batch_at(list, draw.batch);
    const uint32_t end = draw.first + draw.count;
    for (; *next < list->emitter_draws.count; ++*next) {
        const mote_draw *emitter = (const mote_draw *)list->emitter_draws.items + *next;
        if (batch_at(list, emitter->batch)->draw_layer != batch->draw_layer) {
            break;
        }
        const uint32_t cut =
            mote_sorted_find(&batch->sorted, draw.first, emitter->nearness, !emitter->under);
        if (cut >= end) {
            break;
        }
        draw.count = cut - draw.first;
        append(&list->draws, draw);
        append(&list->draws, *emitter);
        draw.first = cut;
    }
    draw.count = end - draw.first;
    append(&list->draws, draw);
}

void mote_list_draws(mote_draw_list *list) {
    const mote_draw *emitters = list->emitter_draws.items;
    size_t next = 0;
    list->draws.count = 0;
    for (size_t first = 0, end = 0; first < list->batches.count; first = end) {
        const mote_batch *batch = batch_at(list, first);
        end = end_of_merge(list, first);
        if (batch->by_depth) {
            merge(list, first, end);
            for (size_t i = 0; i < list->merged.count; i++) {
                add_among_emitters(list, ((const mote_draw *)list->merged.items)[i], &next);
            }
        } else if (list->emitter_draws.count == 0) {
            append(&list->draws, (mote_draw){.batch = (uint32_t)first,
                                             .count = batch->count,
                                             .nearness = list->eye_nearness});
        } else {
            while (next < list->emitter_draws.count &&
                   batch_at(list, emitters[next].batch)->draw_layer == batch->draw_layer) {
                append(&list->draws, emitters[next++]);
            }
        }
    }
}

// ---- Reading them ----

mote_draw_cursor mote_draws_between(const mote_draw_list *list, float min_depth, float max_depth) {
    return (mote_draw_cursor){
        list, {list->eye_nearness - max_depth, list->eye_nearness - min_depth}, 0};
}

// Ranges that meet share a limit, and so a cut, which gives each quad to exactly one of them.
static mote_draw clip(const mote_draw_cursor *cursor, mote_draw draw) {
    const mote_batch *batch = batch_at(cursor->list, draw.batch);
    const mote_range range = cursor->nearness;
    if (!batch->by_depth) {
        draw.count = draw.nearness > range.min && draw.nearness <= range.max ? draw.count : 0;
        return draw;
    }
    const mote_sorted *sorted = &batch->sorted;
    uint32_t first =
        range.min < sorted->nearness.min ? 0 : mote_sorted_find(sorted, 0, range.min, true);
    uint32_t end = mote_sorted_find(sorted, 0, range.max, true);
    first = first > draw.first ? first : draw.first;
    end = end < draw.first + draw.count ? end : draw.first + draw.count;
    draw.first = first;
    draw.count = end > first ? end - first : 0;
    return draw;
}

bool mote_next_draw(mote_draw_cursor *cursor, mote_draw *draw) {
    const mote_draw *draws = cursor->list->draws.items;
    *draw = (mote_draw){0};
    for (; cursor->next < cursor->list->draws.count; cursor->next++) {
        const mote_draw part = clip(cursor, draws[cursor->next]);
        if (draw->count == 0) {
            *draw = part;
        } else if (part.batch == draw->batch && part.first == draw->first + draw->count) {
            draw->count += part.count;
        } else if (part.count > 0) {
            break;
        }
    }
    return draw->count > 0;
}
