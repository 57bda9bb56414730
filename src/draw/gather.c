#include "draw/gather.h"

#include "draw/bounds.h"
#include "draw/item_order.h"
#include "sim/layers.h"
#include "sim/services.h"

// The items of one slice, which lie `stride` apart.
typedef struct survey {
    size_t first_item, stride;
    int item_count;
} survey;

// ---- Laying the items out, still empty ----

static bool add_items(mote_draw_list *list, mote_effect *effect, int layer, mote_item_kind kind) {
    const int length = mote_slice_length(effect);
    const bool with_lingering =
        kind != MOTE_ITEM_QUADS && mote_lingering_shows(&effect->layers[layer]);
    for (size_t first = 0; first < effect->emitters.count; first += (size_t)length) {
        mote_item *item = mote_array_push(&list->items, list->allocator, sizeof *item);
        if (!item) {
            return false;
        }
        *item = (mote_item){.slice = mote_slice_at(effect, first, length),
                            .layer = layer,
                            .kind = kind,
                            .with_lingering = with_lingering,
                            .number = list->items.count};
    }
    return true;
}

// Layer by layer, so that the many emitters of one effect share their draws.
static bool add_effect(mote_draw_list *list, mote_effect *effect) {
    const size_t first = list->items.count;
    int per_slice = 0;
    bool fits = true;
    for (int i = 0; fits && i < effect->compiled.def.layer_count; i++) {
        const mote_layer *layer = effect->layers[i].layer;
        const bool has_trail = layer->def.trail.kind != MOTE_TRAIL_NONE;
        fits = (!has_trail || add_items(list, effect, i, mote_trail_item_kind(layer))) &&
               (layer->def.look.hidden || add_items(list, effect, i, MOTE_ITEM_QUADS));
        per_slice += has_trail + !layer->def.look.hidden;
    }
    const size_t slices = per_slice > 0 ? (list->items.count - first) / (size_t)per_slice : 0;
    for (size_t i = 0; fits && i < slices; i++) {
        survey *added = mote_array_push(&list->surveys, list->allocator, sizeof *added);
        fits = added != NULL;
        if (fits) {
            *added = (survey){first + i, slices, per_slice};
        }
    }
    return fits;
}

// ---- Finding the emitters that show, on any thread ----

typedef struct gathering {
    const mote_draw_list *list;
    const mote_world *world;
} gathering;

static bool shows(const gathering *work, const mote_item *item, const mote_instance *instance) {
    const mote_frustum *frustums = work->list->frustums.items;
    const size_t count = work->list->frustums.count;
    // Most that show have their origin in view, and are passed without a look at any particle.
    for (size_t i = 0; i < count; i++) {
        if (mote_frustum_holds(&frustums[i], instance->pools[item->layer].origin)) {
            return true;
        }
    }
    return count == 0 || mote_item_may_show(work->world, item, instance, frustums, count);
}

static void fill_item(const gathering *work, mote_item *place,
                      const mote_instance *const *instances, uint64_t awake) {
    mote_item item = *place;
    const mote_layer *layer = mote_item_layer(&item)->layer;
    const bool lags = work->world->draw_fraction < 1;
    for (; awake != 0; awake &= awake - 1) {
        const mote_instance *instance = instances[mote_lowest_bit(awake)];
        const mote_pool *pool = &instance->pools[item.layer];
        const int groups = mote_item_groups_in(&item, pool);
        if (groups == 0) {
            continue;
        }
        if (!shows(work, &item, instance)) {
            item.culled++;
            continue;
        }
        item.emitters |= awake & -awake;
        item.group_count += (size_t)groups;
        item.particles += pool->living.living;
        item.has_depth |= pool->origin.z != 0 || (lags && pool->previous_origin.z != 0);
    }
    // Each pool counts once in the statistics.
    const bool counts = item.kind == MOTE_ITEM_QUADS || layer->def.look.hidden;
    item.particles = counts && !mote_layer_is_path(layer) ? item.particles : 0;
    item.culled = counts ? item.culled : 0;
    *place = item;
}

static void survey_slice(const gathering *work, const survey *task) {
    mote_item *item = (mote_item *)work->list->items.items + task->first_item;
    const mote_slice slice = item->slice;
    const size_t pool_bytes = (size_t)slice.effect->compiled.def.layer_count * sizeof(mote_pool);
    const mote_instance *instances[MOTE_SLICE];
    uint64_t awake = 0;
    int lowest = INT16_MAX;
    int highest = INT16_MIN;
    for (int i = 0; i < slice.count; i++) {
        const mote_instance *instance = instances[i] = mote_slice_emitter(&slice, i);
        mote_slice_prefetch(&slice, i, 1);
        if (instance && !(instance->flags & MOTE_NOT_DRAWN)) {
            for (size_t at = offsetof(mote_pool, living); at < pool_bytes;
                 at += sizeof(mote_pool)) {
                mote_prefetch((const char *)instance->pools + at);
            }
            awake |= 1ULL << i;
            lowest = mote_min_int(lowest, instance->draw_layer);
            highest = mote_max_int(highest, instance->draw_layer);
        }
    }
    for (size_t i = 0; i < (size_t)task->item_count; i++) {
        mote_item *own = item + i * task->stride;
        own->draw_layer = lowest + mote_item_layer(own)->layer->def.look.draw_layer;
        own->mixes_draw_layers = lowest < highest;
        fill_item(work, own, instances, awake);
    }
}

static void survey_slices(void *argument, size_t first, size_t end) {
    const gathering *work = argument;
    for (size_t i = first; i < end; i++) {
        survey_slice(work, (const survey *)work->list->surveys.items + i);
    }
}

// ---- Splitting them by draw layer ----

// Moves the emitters that share a draw layer with its first to an item of their own.
static mote_item split_off(mote_item *item) {
    const int draw_layer =
        mote_slice_emitter(&item->slice, mote_lowest_bit(item->emitters))->draw_layer;
    mote_item part = *item;
    part.emitters = part.group_count = 0;
    part.particles = part.culled = 0;
    part.mixes_draw_layers = part.has_depth = false;
    part.draw_layer = draw_layer + mote_item_layer(item)->layer->def.look.draw_layer;
    for (uint64_t left = item->emitters; left != 0; left &= left - 1) {
        const mote_instance *instance = mote_slice_emitter(&item->slice, mote_lowest_bit(left));
        const mote_pool *pool = &instance->pools[item->layer];
        if (instance->draw_layer == draw_layer) {
            part.emitters |= left & -left;
            part.group_count += (size_t)mote_item_groups_in(item, pool);
            part.has_depth |=
                item->has_depth && (pool->origin.z != 0 || pool->previous_origin.z != 0);
        }
    }
    item->emitters &= ~part.emitters;
    return part;
}

// Adds up the counts, and leaves only items that draw something in one draw layer.
static bool tidy(mote_draw_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->items.count; i++) {
        mote_item item = ((const mote_item *)list->items.items)[i];
        list->particles += item.particles;
        list->culled_layers += item.culled;
        while (item.mixes_draw_layers && item.emitters != 0) {
            mote_item *added = mote_array_push(&list->items, list->allocator, sizeof item);
            if (!added) {
                return false;
            }
            *added = split_off(&item);
        }
        ((mote_item *)list->items.items)[kept] = item;
        kept += item.emitters != 0;
    }
    list->items.count = kept;
    return true;
}

bool mote_gather_items(mote_draw_list *list, const mote_world *world) {
    enum { SLICES_WORTH_SHARING = 16 };
    list->surveys.count = 0;
    MOTE_EACH_EFFECT (effect, world) {
        if (effect->emitter_count > 0 && !add_effect(list, effect)) {
            return false;
        }
    }
    gathering work = {list, world};
    if (list->surveys.count >= SLICES_WORTH_SHARING && world->live >= MOTE_WORTH_SHARING) {
        mote_world_share_out(world, list->surveys.count, survey_slices, &work);
    } else {
        survey_slices(&work, 0, list->surveys.count);
    }
    return tidy(list) && mote_order_items(list, world);
}
