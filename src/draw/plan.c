// Planning a draw list: what is drawn, in what order, in which batches and at which bytes.
#include "draw/job.h"
#include "sim/pool.h"
#include "sim/view.h"

#define MOST_VERTICES (1U << 30) // in a batch, where a quad counts as one

static bool is_seen(const mote_draw_list *list, const mote_world *world, const mote_item *item) {
    for (size_t i = 0; i < list->frustums.count; i++) {
        if (mote_item_may_show(world, item, (const mote_frustum *)list->frustums.items + i)) {
            return true;
        }
    }
    return list->frustums.count == 0;
}

static bool gather_layer(mote_draw_list *list, const mote_world *world, const mote_effect *effect,
                         int layer, mote_item_kind kind) {
    const mote_look *look = &effect->compiled.layers[layer].def.look;
    bool counts = kind == MOTE_ITEM_QUADS || look->hidden; // each pool once, for the statistics
    for (const mote_instance *instance = effect->first; instance; instance = instance->next) {
        if (instance->state.flags & (MOTE_UNSEEN | MOTE_FINISHED | MOTE_DESTROYED)) {
            continue;
        }
        mote_item item = {instance,
                          &instance->pools[layer],
                          kind,
                          kind != MOTE_ITEM_QUADS && mote_remains_show(&instance->pools[layer]),
                          instance->state.draw_layer + look->draw_layer,
                          list->items.count,
                          0,
                          0};
        // Asking the pool first spares a trip to each block's page of memory.
        if (item.pool->live == 0 && !mote_item_block_after(&item, NULL)) {
            continue;
        }
        if (!is_seen(list, world, &item)) {
            list->culled_layers += counts;
            continue;
        }
        mote_item *listed = mote_array_push(&list->items, list->allocator, sizeof item);
        if (!listed) {
            return false;
        }
        *listed = item;
        list->particles += counts ? item.pool->live : 0;
    }
    return true;
}

// Effect by effect and layer by layer, so that the many emitters of one effect share their draws.
static bool gather(mote_draw_list *list, const mote_world *world) {
    for (size_t i = 0; i < world->effects.count; i++) {
        const mote_effect *effect = mote_effect_number(world, i);
        for (int number = 0; effect->first && number < effect->compiled.def.layer_count; number++) {
            const mote_layer *layer = &effect->compiled.layers[number];
            if ((layer->features & MOTE_USES_TRAIL &&
                 !gather_layer(list, world, effect, number, mote_trail_item_kind(layer))) ||
                (!layer->def.look.hidden &&
                 !gather_layer(list, world, effect, number, MOTE_ITEM_QUADS))) {
                return false;
            }
        }
    }
    return true;
}

static bool comes_before(const mote_item *a, const mote_item *b) {
    return a->draw_layer != b->draw_layer ? a->draw_layer < b->draw_layer : a->number < b->number;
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
static void sort_by_draw_layer(mote_item *items, size_t count) {
    size_t in_order = 1;
    while (in_order < count && items[in_order - 1].draw_layer <= items[in_order].draw_layer) {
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

// The plain dot is the same all along a ribbon.
static bool varies_along(const mote_material_def *def) {
    return def->image_count > 0 || mote_material_has_hooks(def);
}

static unsigned planes_for(const mote_item *item, const mote_draw_options *options) {
    const mote_layer *layer = item->pool->layer;
    unsigned inputs = mote_item_material(item)->inputs;
    bool solid = layer->axes == 3;
    bool ribbon = item->kind == MOTE_ITEM_RIBBONS;
    const bool needed[MOTE_PLANE_COUNT] = {
        [MOTE_PLANE_X] = true,
        [MOTE_PLANE_Y] = true,
        [MOTE_PLANE_Z] = solid,
        [MOTE_PLANE_COLOR] = true,
        [MOTE_PLANE_POSE] =
            !ribbon || options->for_export || varies_along(&mote_item_material(item)->def),
        [MOTE_PLANE_SIZE] = !ribbon || solid,
        [MOTE_PLANE_AIM] = ribbon ? solid : layer->def.look.align != MOTE_ALIGN_NONE,
        [MOTE_PLANE_FADE] =
            ribbon ? layer->def.trail.tile_length > 0 : layer->def.look.flipbook.cross_fade,
        [MOTE_PLANE_LIFE] = inputs & MOTE_INPUT_LIFE,
        [MOTE_PLANE_VELOCITY_X] = inputs & MOTE_INPUT_VELOCITY,
        [MOTE_PLANE_VELOCITY_Y] = inputs & MOTE_INPUT_VELOCITY,
        [MOTE_PLANE_VELOCITY_Z] = inputs & MOTE_INPUT_VELOCITY && solid,
        [MOTE_PLANE_USER_0] = inputs & MOTE_INPUT_USER,
        [MOTE_PLANE_USER_1] = inputs & MOTE_INPUT_USER,
        [MOTE_PLANE_USER_2] = inputs & MOTE_INPUT_USER,
        [MOTE_PLANE_USER_3] = inputs & MOTE_INPUT_USER,
    };
    unsigned planes = 0;
    for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
        planes |= needed[plane] ? MOTE_PLANE_BIT(plane) : 0;
    }
    return planes;
}

static mote_batch batch_for(const mote_item *item, size_t number,
                            const mote_draw_options *options) {
    const mote_layer *layer = item->pool->layer;
    const mote_look *look = &layer->def.look;
    mote_batch batch = {.material = mote_item_material(item),
                        .draw_layer = item->draw_layer,
                        .facing_axis = {0, 1, 0},
                        .planes = planes_for(item, options),
                        .first_item = number};
    if (item->kind == MOTE_ITEM_RIBBONS) {
        batch.kind = layer->axes == 3 ? MOTE_BATCH_RIBBONS_3D : MOTE_BATCH_RIBBONS;
        batch.points = (uint32_t)layer->def.trail.points;
        return batch;
    }
    batch.facing = look->facing;
    batch.facing_axis = look->facing == MOTE_FACE_CAMERA
                            ? batch.facing_axis
                            : mote_normalize(look->facing_axis, batch.facing_axis);
    batch.order = item->kind == MOTE_ITEM_QUADS || look->order == MOTE_ORDER_DEPTH
                      ? look->order
                      : MOTE_ORDER_NEWEST_ON_TOP;
    return batch;
}

static bool can_merge(const mote_batch *a, const mote_batch *b, const mote_draw_options *options) {
    bool tiled_alike =
        a->kind == MOTE_BATCH_QUADS || !((a->planes ^ b->planes) & MOTE_PLANE_BIT(MOTE_PLANE_TILE));
    bool painted_alike = options->for_export ? a->material == b->material
                                             : a->material->draw_key == b->material->draw_key;
    return painted_alike && tiled_alike && a->kind == b->kind && a->draw_layer == b->draw_layer &&
           a->points == b->points && a->facing == b->facing &&
           mote_same(a->facing_axis, b->facing_axis) &&
           (a->order == MOTE_ORDER_DEPTH) == (b->order == MOTE_ORDER_DEPTH);
}

// The batch that item `number` goes in, which is the last or a new one. NULL if there is no memory.
static mote_batch *batch_to_join(mote_draw_list *list, size_t number,
                                 const mote_draw_options *options) {
    const mote_item *item = (const mote_item *)list->items.items + number;
    mote_batch *last = list->batches.count > 0
                           ? (mote_batch *)list->batches.items + list->batches.count - 1
                           : NULL;
    if (last && item->pool->layer == item[-1].pool->layer && item->kind == item[-1].kind &&
        item->draw_layer == last->draw_layer) {
        return last;
    }
    mote_batch own = batch_for(item, number, options);
    if (last && can_merge(last, &own, options)) {
        bool mixes_blends = own.material->def.blend != last->material->def.blend;
        last->planes |= own.planes | (mixes_blends ? MOTE_PLANE_BIT(MOTE_PLANE_POSE) : 0);
        last->order = mote_batch_is_reordered(&own) ? own.order : last->order;
        return last;
    }
    mote_batch *added = mote_array_push(&list->batches, list->allocator, sizeof own);
    if (added) {
        *added = own;
    }
    return added;
}

static size_t vertices_in(const mote_batch *batch, size_t count) {
    return batch->points > 0 ? count * 2 * batch->points : count;
}

static mote_result add_item(mote_draw_list *list, size_t number, const mote_draw_options *options) {
    mote_item *item = (mote_item *)list->items.items + number;
    mote_batch *batch = batch_to_join(list, number, options);
    if (!batch) {
        return MOTE_ERROR_MEMORY;
    }
    const mote_pool_state *state = &item->pool->state;
    batch->planes |=
        state->origin.z != 0 || state->previous_origin.z != 0 ? MOTE_PLANE_BIT(MOTE_PLANE_Z) : 0;
    batch->item_count++;
    item->first = batch->count;
    int copies = item->kind == MOTE_ITEM_STAMPS ? item->pool->layout.samples : 1;
    for (const mote_block *block = mote_item_block_after(item, NULL); block;
         block = mote_item_block_after(item, block)) {
        mote_pack_job *job = mote_array_push(&list->jobs, list->allocator, sizeof *job);
        if (!job) {
            return MOTE_ERROR_MEMORY;
        }
        *job = (mote_pack_job){item, block, (uint32_t)list->batches.count - 1, batch->count};
        batch->count += (uint32_t)(mote_whole_groups(block->count) * copies);
        if (vertices_in(batch, batch->count) > MOST_VERTICES) {
            return MOTE_ERROR_LIMIT;
        }
    }
    item->count = batch->count - item->first;
    return MOTE_OK;
}

// Asks for what add_item will read.
static void look_ahead(const mote_item *upcoming, size_t count) {
    enum { TO_POOL = 16, TO_BLOCK = 8 };
    if (count > TO_POOL) {
        mote_prefetch_all(upcoming[TO_POOL].pool, offsetof(mote_pool, state.basis));
        mote_prefetch(upcoming[TO_BLOCK].pool->living.first);
    }
}

static size_t lay_out_planes(const mote_batch *batch, size_t *offsets, size_t start) {
    size_t plane_bytes = (vertices_in(batch, batch->count) * sizeof(uint32_t) + 63) / 64 * 64;
    for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
        offsets[plane] = start;
        start += batch->planes >> plane & 1 ? plane_bytes : 0;
    }
    return start;
}

static bool lay_out(mote_draw_list *list, const mote_world *world) {
    size_t unordered_bytes = 0;
    size_t sort_bytes = 0;
    for (size_t i = 0; i < list->batches.count; i++) {
        mote_batch *batch = (mote_batch *)list->batches.items + i;
        list->bytes = lay_out_planes(batch, batch->offsets, list->bytes);
        if (mote_batch_is_reordered(batch)) {
            unordered_bytes = lay_out_planes(batch, batch->unordered_offsets, unordered_bytes);
        }
        if (batch->order == MOTE_ORDER_DEPTH) {
            size_t needed = mote_depth_sort_bytes(world, batch);
            sort_bytes = needed > sort_bytes ? needed : sort_bytes;
        }
    }
    return mote_array_reserve(&list->unordered, list->allocator, unordered_bytes, 1) &&
           mote_array_reserve(&list->sort_memory, list->allocator, sort_bytes, 1);
}

static mote_result take_cameras(mote_draw_list *list, const mote_draw_options *options) {
    list->toward_eye = (mote_vec3){0, 0, 1};
    for (int i = 0; i < options->camera_count; i++) {
        if (!options->cameras || !mote_camera_is_finite(&options->cameras[i])) {
            return MOTE_ERROR_INVALID;
        }
        mote_frustum *frustum = mote_array_push(&list->frustums, list->allocator, sizeof *frustum);
        if (!frustum) {
            return MOTE_ERROR_MEMORY;
        }
        *frustum = mote_camera_frustum(&options->cameras[i]);
    }
    if (options->camera_count > 0) {
        list->toward_eye = mote_camera_axes(options->cameras).z;
    }
    return MOTE_OK;
}

static mote_result plan(mote_draw_list *list, const mote_world *world,
                        const mote_draw_options *options) {
    mote_result result = take_cameras(list, options);
    if (result != MOTE_OK || !gather(list, world)) {
        return result != MOTE_OK ? result : MOTE_ERROR_MEMORY;
    }
    sort_by_draw_layer(list->items.items, list->items.count);
    for (size_t i = 0; result == MOTE_OK && i < list->items.count; i++) {
        look_ahead((const mote_item *)list->items.items + i, list->items.count - i);
        result = add_item(list, i, options);
    }
    return result == MOTE_OK && !lay_out(list, world) ? MOTE_ERROR_MEMORY : result;
}

static void empty(mote_draw_list *list) {
    list->batches.count = list->frustums.count = list->items.count = list->jobs.count =
        list->bytes = 0;
    list->particles = list->culled_layers = 0;
}

mote_result mote_draw_list_plan(mote_draw_list *list, mote_world *world,
                                const mote_draw_options *options, mote_error *error) {
    empty(list);
    mote_float_mode mode = mote_float_mode_enter();
    list->time = mote_draw_time(world);
    mote_result result = plan(list, world, options);
    mote_float_mode_leave(mode);
    if (result == MOTE_OK) {
        return MOTE_OK;
    }
    empty(list);
    if (result == MOTE_ERROR_LIMIT) {
        return mote_fail(error, result, "one draw would have more than %u quads or ribbon vertices",
                         MOST_VERTICES);
    }
    return mote_fail(error, result,
                     result == MOTE_ERROR_MEMORY
                         ? "out of memory for the draw list"
                         : "a camera is NULL, or has a matrix with NaN or infinity in it");
}

void mote_draw_list_release(mote_draw_list *list) {
    mote_array *arrays[] = {&list->batches, &list->frustums,  &list->items,
                            &list->jobs,    &list->unordered, &list->sort_memory};
    for (int i = 0; i < MOTE_COUNT_OF(arrays); i++) {
        mote_array_release(arrays[i], list->allocator);
    }
}
