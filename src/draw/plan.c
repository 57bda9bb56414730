// Planning a draw list: which items share a batch, and at which bytes each is packed.
#include "base/camera.h"
#include "draw/gather.h"
#include "draw/job.h"
#include "sim/effects.h"
#include "sim/services.h"
#include "sim/view.h"

#define MOST_VERTICES (1U << 30) // in a batch, where a quad counts as one

// The plain dot is the same all along a ribbon.
static bool varies_along(const mote_material_def *def) {
    return def->image_count > 0 || mote_material_has_hooks(def) || mote_look_features(def) != 0;
}

static unsigned planes_if(bool needed, mote_plane first, int count) {
    return needed ? (MOTE_PLANE_BIT(count) - 1) << first : 0;
}

static unsigned form_planes(const mote_item *item, const mote_form *form) {
    return planes_if(form->tilted, MOTE_PLANE_TILT, 1) |
           planes_if(form->has_depth, MOTE_PLANE_DEPTH, 1) |
           planes_if(form->has_radii, MOTE_PLANE_RADII, 1) |
           planes_if(mote_may_be_turned(item->slice.effect, mote_item_layer(item)),
                     MOTE_PLANE_TURN_XY, 2);
}

static unsigned planes_for(const mote_item *item, const mote_draw_options *options) {
    const mote_layer *layer = mote_item_layer(item)->layer;
    unsigned inputs = mote_item_material(item)->inputs;
    bool solid = layer->axes == 3;
    bool ribbon = item->kind == MOTE_ITEM_RIBBONS;
    const bool has_pose =
        !ribbon || options->for_export || varies_along(&mote_item_material(item)->def);
    const bool is_bright = item->slice.effect->is_bright || !mote_track_is(&layer->intensity, 1) ||
                           mote_is_bound(layer, MOTE_BIND_INTENSITY);
    const mote_look *look = &layer->def.look;
    return planes_if(true, MOTE_PLANE_X, layer->axes) | planes_if(true, MOTE_PLANE_COLOR, 1) |
           planes_if(has_pose, MOTE_PLANE_POSE, 1) |
           planes_if(!ribbon || solid, MOTE_PLANE_SIZE, 1) |
           planes_if(ribbon ? solid : look->align != MOTE_ALIGN_NONE, MOTE_PLANE_AIM, 1) |
           planes_if(ribbon ? layer->def.trail.tile_length > 0 : look->flipbook.cross_fade,
                     MOTE_PLANE_FADE, 1) |
           planes_if(inputs & MOTE_INPUT_LIFE, MOTE_PLANE_LIFE, 1) |
           planes_if(inputs & MOTE_INPUT_VELOCITY, MOTE_PLANE_VELOCITY_X, layer->axes) |
           planes_if(inputs & MOTE_INPUT_USER, MOTE_PLANE_USER_0, MOTE_USER_FLOATS) |
           planes_if(mote_may_be_mirrored(item->slice.effect, mote_item_layer(item)),
                     MOTE_PLANE_FLIP, 1) |
           planes_if(is_bright, MOTE_PLANE_INTENSITY, 1) |
           (!ribbon && layer->form ? form_planes(item, layer->form) : 0);
}

static mote_batch batch_for(const mote_item *item, const mote_draw_options *options) {
    const mote_layer *layer = mote_item_layer(item)->layer;
    const mote_look *look = &layer->def.look;
    mote_batch batch = {.material = mote_item_material(item),
                        .draw_layer = item->draw_layer,
                        .facing_axis = {0, 1, 0},
                        .planes = planes_for(item, options)};
    if (item->kind == MOTE_ITEM_RIBBONS) {
        batch.kind = layer->axes == 3 ? MOTE_BATCH_RIBBONS_3D : MOTE_BATCH_RIBBONS;
        batch.points =
            mote_item_is_chain(item, mote_item_layer(item)) ? 2 : (uint32_t)layer->def.trail.points;
        return batch;
    }
    batch.form = layer->form;
    batch.y_down = layer->y_down;
    batch.facing = look->facing;
    batch.facing_axis = look->facing == MOTE_FACE_CAMERA
                            ? batch.facing_axis
                            : mote_normalize(look->facing_axis, batch.facing_axis);
    batch.by_depth = mote_item_is_sorted(item);
    return batch;
}

mote_result mote_check_effect_to_draw(mote_world *world, const mote_effect *effect,
                                      mote_error *error) {
    return mote_effect_is_usable(world, effect) ? MOTE_OK : mote_world_pass_on(world, error);
}

bool mote_next_effect_batch(mote_effect *effect, int *part, mote_batch *batch) {
    while (*part < 2 * effect->compiled.def.layer_count) {
        const int index = *part / 2;
        const bool trail = (*part)++ % 2 == 0;
        const mote_layer *layer = effect->layers[index].layer;
        if (trail ? layer->def.trail.kind != MOTE_TRAIL_NONE : !layer->def.look.hidden) {
            const mote_item item = {.slice.effect = effect,
                                    .layer = index,
                                    .kind = trail ? mote_trail_item_kind(layer) : MOTE_ITEM_QUADS};
            *batch = batch_for(&item, &(mote_draw_options){0});
            return true;
        }
    }
    return false;
}

static bool can_merge(const mote_batch *a, const mote_batch *b, const mote_draw_options *options) {
    bool tiled_alike =
        a->kind == MOTE_BATCH_QUADS || !((a->planes ^ b->planes) & MOTE_PLANE_BIT(MOTE_PLANE_TILE));
    bool shaded_alike = options->for_export ? a->material == b->material
                                            : a->material->draw_key == b->material->draw_key;
    bool formed_alike = a->form && b->form ? a->form->key == b->form->key : a->form == b->form;
    return shaded_alike && tiled_alike && formed_alike && a->kind == b->kind &&
           a->draw_layer == b->draw_layer && a->points == b->points && a->facing == b->facing &&
           mote_same(a->facing_axis, b->facing_axis) && a->by_depth == b->by_depth;
}

// The first batch that an item may join, given the `previous` item's. Mostly that is the last
// batch. Where draws are put in order afterward, an earlier one does as well, and saves draws.
static size_t first_joinable(const mote_draw_list *list, const mote_item *item, size_t previous,
                             bool sort_emitters) {
    if (!mote_item_is_sorted(item)) {
        return sort_emitters ? 0 : list->batches.count - 1;
    }
    // Ties in depth go by batch. They are the rule in 2D, and within an effect its author counts on
    // the order of the layers.
    if (mote_item_layer(item)->layer->axes != 3) {
        return list->batches.count - 1;
    }
    return item->slice.effect == item[-1].slice.effect && mote_item_is_sorted(item - 1) ? previous
                                                                                        : 0;
}

// The batch that item `number` goes in, which may be a new one. NULL if there is no memory.
static mote_batch *batch_to_join(mote_draw_list *list, const mote_world *world, size_t number,
                                 const mote_draw_options *options) {
    const mote_item *item = (const mote_item *)list->items.items + number;
    mote_batch *batches = list->batches.items;
    const size_t previous =
        number > 0 ? ((const mote_pack_job *)list->jobs.items)[list->jobs.count - 1].batch : 0;
    const bool follows = number > 0 && item->draw_layer == item[-1].draw_layer;
    if (follows && mote_item_layer(item) == mote_item_layer(item - 1) &&
        item->kind == item[-1].kind) {
        return &batches[previous];
    }
    mote_batch own = batch_for(item, options);
    const size_t first = follows ? first_joinable(list, item, previous, world->def.sort_emitters)
                                 : list->batches.count;
    mote_batch *found = NULL;
    for (size_t i = list->batches.count; i > first && batches[i - 1].draw_layer == own.draw_layer;
         i--) {
        found = can_merge(&batches[i - 1], &own, options) ? &batches[i - 1] : found;
    }
    if (found) {
        bool mixes_blends = own.material->def.blend != found->material->def.blend;
        found->planes |= own.planes | (mixes_blends ? MOTE_PLANE_BIT(MOTE_PLANE_POSE) : 0);
        return found;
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

static bool add_job(mote_draw_list *list, mote_pack_job job) {
    mote_pack_job *added = mote_array_push(&list->jobs, list->allocator, sizeof job);
    if (added) {
        *added = job;
    }
    return added != NULL;
}

// A job for each span, so that threads can share a large emitter.
static bool add_span_jobs(mote_draw_list *list, mote_pack_job job) {
    const mote_item *item = job.item;
    for (uint64_t left = item->emitters; left != 0; left &= left - 1) {
        const mote_pool *pool =
            &mote_slice_emitter(&item->slice, mote_lowest_bit(left))->pools[item->layer];
        job.emitters = left & -left;
        for (int lingering = item->with_lingering; lingering >= 0; lingering--) {
            job.list = lingering ? &pool->lingering : &pool->living;
            job.groups_before = 0;
            MOTE_EACH_SPAN (span, job.list) {
                job.span = span;
                if (!add_job(list, job)) {
                    return false;
                }
                job.groups_before += span.group_count;
            }
            job.first += (uint32_t)job.list->group_count * mote_item_group_size(item);
        }
    }
    return true;
}

static mote_result add_item(mote_draw_list *list, const mote_world *world, size_t number,
                            const mote_draw_options *options) {
    enum { MOST_GROUPS_IN_A_JOB = 1024 };
    const mote_item *item = (const mote_item *)list->items.items + number;
    mote_batch *batch = batch_to_join(list, world, number, options);
    if (!batch) {
        return MOTE_ERROR_MEMORY;
    }
    const mote_pack_job job = {.item = item,
                               .emitters = item->emitters,
                               .batch = (uint32_t)(batch - (mote_batch *)list->batches.items),
                               .first = batch->count};
    const uint64_t count = batch->count + (uint64_t)item->group_count * mote_item_group_size(item);
    if (count > MOST_VERTICES / vertices_in(batch, 1)) {
        return MOTE_ERROR_LIMIT;
    }
    batch->count = (uint32_t)count;
    if (world->def.sort_emitters && !batch->by_depth) {
        mote_draw *draw = mote_array_push(&list->emitter_draws, list->allocator, sizeof *draw);
        if (!draw) {
            return MOTE_ERROR_MEMORY;
        }
        *draw = (mote_draw){job.batch, job.first, batch->count - job.first, item->nearness,
                            item->under};
    }
    batch->planes |= item->has_depth ? MOTE_PLANE_BIT(MOTE_PLANE_Z) : 0;
    bool is_shared = world->def.threads > 1 && item->group_count > MOST_GROUPS_IN_A_JOB &&
                     !mote_item_is_chain(item, mote_item_layer(item));
    return (is_shared ? add_span_jobs : add_job)(list, job) ? MOTE_OK : MOTE_ERROR_MEMORY;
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
    size_t record_bytes = 0;
    for (size_t i = 0; i < list->batches.count; i++) {
        mote_batch *batch = (mote_batch *)list->batches.items + i;
        list->bytes = lay_out_planes(batch, batch->offsets, list->bytes);
        if (batch->by_depth) {
            unordered_bytes = lay_out_planes(batch, batch->unordered_offsets, unordered_bytes);
            batch->records_offset = record_bytes;
            record_bytes += mote_depth_record_bytes(batch);
            size_t needed = mote_depth_sort_bytes(world, batch);
            sort_bytes = needed > sort_bytes ? needed : sort_bytes;
        }
    }
    return mote_array_reserve(&list->unordered, list->allocator, unordered_bytes, 1) &&
           mote_array_reserve(&list->sort_memory, list->allocator, sort_bytes, 1) &&
           mote_array_reserve(&list->records, list->allocator, record_bytes, 1) &&
           mote_reserve_draws(list);
}

static mote_result take_cameras(mote_draw_list *list, const mote_draw_options *options) {
    list->toward_eye = (mote_vec3){0, 0, 1};
    list->eye_nearness = 0;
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
        const float *view = options->cameras->view;
        const float scale = mote_dot((mote_vec3){view[2], view[6], view[10]}, list->toward_eye);
        const float nearness = scale > 0 ? -view[14] / scale : 0; // a 2D view may have no z
        list->eye_nearness = isfinite(nearness) ? nearness : 0;
    }
    return MOTE_OK;
}

static mote_result plan(mote_draw_list *list, const mote_world *world,
                        const mote_draw_options *options) {
    mote_result result = take_cameras(list, options);
    if (result != MOTE_OK || !mote_gather_items(list, world)) {
        return result != MOTE_OK ? result : MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; result == MOTE_OK && i < list->items.count; i++) {
        result = add_item(list, world, i, options);
    }
    return result == MOTE_OK && !lay_out(list, world) ? MOTE_ERROR_MEMORY : result;
}

static void empty(mote_draw_list *list) {
    list->batches.count = list->frustums.count = list->items.count = list->jobs.count =
        list->bytes = 0;
    list->draws.count = list->emitter_draws.count = 0;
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
    mote_array *arrays[] = {&list->batches,     &list->frustums, &list->items,
                            &list->surveys,     &list->jobs,     &list->unordered,
                            &list->sort_memory, &list->records,  &list->heads,
                            &list->draws,       &list->merged,   &list->emitter_draws};
    for (int i = 0; i < MOTE_COUNT_OF(arrays); i++) {
        mote_array_release(arrays[i], list->allocator);
    }
}
