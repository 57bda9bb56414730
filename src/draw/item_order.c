// Putting items in draw order: by draw layer, and within one so that all that is sorted by depth is
// together, which lets it be merged.
#include "draw/item_order.h"

#include "draw/item.h"

static bool comes_before(const mote_item *a, const mote_item *b) {
    if (a->draw_layer != b->draw_layer) {
        return a->draw_layer < b->draw_layer;
    }
    if (a->stage != b->stage) {
        return a->stage < b->stage;
    }
    if (a->nearness != b->nearness) {
        return a->nearness < b->nearness;
    }
    return a->number != b->number ? a->number < b->number : a->emitters < b->emitters;
}

static void sift_down(mote_item *heap, size_t parent, size_t count) {
    for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * child + 1) {
        child += child + 1 < count && comes_before(&heap[child], &heap[child + 1]);
        if (!comes_before(&heap[parent], &heap[child])) {
            return;
        }
        mote_item lesser = heap[parent];
        heap[parent] = heap[child];
        heap[child] = lesser;
    }
}

// A heap sort, because qsort may allocate.
static void sort_items(mote_item *items, size_t count) {
    size_t in_order = 1;
    while (in_order < count && comes_before(&items[in_order - 1], &items[in_order])) {
        in_order++;
    }
    if (in_order >= count) {
        return;
    }
    for (size_t parent = count / 2; parent > 0; parent--) {
        sift_down(items, parent - 1, count);
    }
    for (; count > 1; count--) {
        mote_item last = items[0];
        items[0] = items[count - 1];
        items[count - 1] = last;
        sift_down(items, 0, count - 1);
    }
}

// Whether a sorted item's particles can differ in depth from those of other items.
static bool has_depth(const mote_draw_list *list, const mote_item *item) {
    return mote_item_layer(item)->layer->axes == 3 || item->has_depth || list->toward_eye.x != 0 ||
           list->toward_eye.y != 0;
}

// For the items of one effect in one draw layer. `sorted_before` says that an earlier effect has a
// sorted item there; it returns the same for the next effect.
static bool mark_effect(mote_item *items, size_t count, bool sorted_before) {
    size_t first_sorted = 0;
    while (first_sorted < count && !mote_item_is_sorted(&items[first_sorted])) {
        first_sorted++;
    }
    const bool has_sorted = first_sorted < count;
    for (size_t i = 0; i < count; i++) {
        const bool is_sorted_layer =
            mote_item_layer(&items[i])->layer->def.look.order == MOTE_ORDER_DEPTH;
        items[i].under = has_sorted ? i < first_sorted || is_sorted_layer : !sorted_before;
    }
    return sorted_before || has_sorted;
}

// For the items of one draw layer. Returns whether they need sorting again.
static bool set_stages(const mote_draw_list *list, mote_item *items, size_t count,
                       bool sort_emitters) {
    bool needed = sort_emitters;
    for (size_t i = 0; i < count && !needed; i++) {
        needed = mote_item_is_sorted(&items[i]) && has_depth(list, &items[i]);
    }
    if (!needed) {
        return false;
    }
    bool sorted_before = false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].slice.effect == items[first].slice.effect) {
            end++;
        }
        sorted_before = mark_effect(items + first, end - first, sorted_before);
    }
    for (size_t i = 0; i < count; i++) {
        const bool first = items[i].under && !sort_emitters;
        items[i].stage = first ? MOTE_STAGE_BEFORE : MOTE_STAGE_AFTER;
        items[i].stage = mote_item_is_sorted(&items[i]) ? MOTE_STAGE_SORTED : items[i].stage;
    }
    return true;
}

// Gives each emitter of an unsorted item an item of its own.
static bool split_by_emitter(mote_draw_list *list, size_t number) {
    const mote_item whole = ((const mote_item *)list->items.items)[number];
    for (uint64_t left = whole.emitters; left != 0; left &= left - 1) {
        mote_item *part = left == whole.emitters
                              ? (mote_item *)list->items.items + number
                              : mote_array_push(&list->items, list->allocator, sizeof *part);
        if (!part) {
            return false;
        }
        const mote_instance *instance = mote_slice_emitter(&whole.slice, mote_lowest_bit(left));
        *part = whole;
        part->emitters = left & -left;
        part->group_count = (size_t)mote_item_groups_in(part, &instance->pools[part->layer]);
        part->nearness = mote_dot(instance->transform.position, list->toward_eye);
    }
    return true;
}

bool mote_order_items(mote_draw_list *list, const mote_world *world) {
    const bool sort_emitters = world->def.sort_emitters;
    const size_t count = list->items.count;
    mote_item *items = list->items.items;
    sort_items(items, count);
    bool changed = false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && items[end].draw_layer == items[first].draw_layer) {
            end++;
        }
        changed |= set_stages(list, items + first, end - first, sort_emitters);
    }
    for (size_t i = 0; sort_emitters && i < count; i++) {
        const bool is_sorted = mote_item_is_sorted((const mote_item *)list->items.items + i);
        if (!is_sorted && !split_by_emitter(list, i)) {
            return false;
        }
    }
    if (changed) {
        sort_items(list->items.items, list->items.count);
    }
    return true;
}
