// An item's shape and extent.
#include "draw/item.h"

#include "sim/instance.h"
#include "sim/pool.h"
#include "sim/view.h"

#define MOST_INTERVALS_GUESSED 4.0F

void mote_shape_trail(mote_trail_shape *shape, const mote_pool *pool, float lag) {
    const mote_layer *layer = pool->layer;
    const mote_trail *trail = &layer->def.trail;
    const mote_trail_clock *clock = &pool->state.trail;
    float interval = mote_sample_interval(trail);
    int samples = pool->layout.samples;
    shape->count = trail->points;
    shape->grace = trail->linger ? trail->length : 0;
    for (int i = 0; i < trail->points; i++) {
        mote_trail_point *point = &shape->points[i];
        float age = (float)clock->age + (float)(i - 1) * interval - lag;
        bool at_head = i == 0 || age <= 0;
        *point = (mote_trail_point){
            .row = at_head ? -1
                           : mote_sample_row(&pool->layout,
                                             (clock->newest - (i - 1) + samples) % samples)};
        point->along = at_head ? 0 : mote_min(age / trail->length, 1);
        if (i == trail->points - 1 && !at_head) {
            // Drawn in to keep the length exact, or out where the lag has left the samples short.
            point->newer_row = shape->points[i - 1].row;
            point->pull = mote_clamp((age - trail->length) / mote_min(age, interval),
                                     -MOST_INTERVALS_GUESSED, 1);
            point->along = 1;
        }
        point->width =
            mote_lerp(trail->head_width, trail->tail_width, point->along) *
            (trail->profile.count > 0 ? mote_curve_at(layer->trail_profile, point->along) : 1);
        for (int c = 0; c < 4; c++) {
            point->color[c] =
                mote_clamp(mote_curve_at(layer->trail_gradient[c], point->along), 0, 1);
        }
        point->color[3] *= mote_lerp(trail->head_alpha, trail->tail_alpha, point->along);
    }
}

static void bound_block(const mote_world *world, const mote_item *item, const mote_block *block,
                        bool flat, mote_box *box) {
    const mote_draw_kernels *kernels = mote_draw_kernels_of(world);
    mote_view view = mote_view_of(item->instance, item->pool, block, world->draw_fraction);
    mote_trail_shape trail;
    if (item->kind != MOTE_ITEM_QUADS) {
        mote_shape_trail(&trail, item->pool, view.lag);
    }
    if (item->kind == MOTE_ITEM_RIBBONS) {
        kernels->bound_ribbons(&view, &trail, box);
    } else {
        kernels->bound_quads(&view, item->kind == MOTE_ITEM_STAMPS ? &trail : NULL, flat, box);
    }
}

bool mote_item_may_show(const mote_world *world, const mote_item *item,
                        const mote_frustum *frustum) {
    // Most that show have their origin in view, and are passed without a look at any particle.
    mote_vec3 origin = item->pool->state.origin;
    if (mote_frustum_holds(frustum, origin) || mote_item_material(item)->def.vertex.source) {
        return true;
    }
    for (const mote_block *block = mote_item_block_after(item, NULL); block;
         block = mote_item_block_after(item, block)) {
        mote_box box = MOTE_EMPTY_BOX;
        bound_block(world, item, block, false, &box);
        if (box.min.x <= box.max.x && mote_frustum_touches(frustum, box)) {
            return true;
        }
    }
    return false;
}

static void bound_item(const mote_world *world, const mote_item *item, mote_box *box) {
    for (const mote_block *block = mote_item_block_after(item, NULL); block;
         block = mote_item_block_after(item, block)) {
        bound_block(world, item, block, item->pool->layer->axes == 2, box);
    }
}

mote_result mote_emitter_get_bounds(mote_world *world, mote_emitter emitter, mote_box *bounds) {
    const mote_instance *instance = mote_instance_find(world, emitter);
    if (!instance) {
        return MOTE_ERROR_STALE;
    }
    if (!bounds) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "bounds is NULL");
    }
    *bounds = MOTE_EMPTY_BOX;
    mote_float_mode mode = mote_float_mode_enter();
    for (const mote_pool *pool = instance->pools;
         pool < instance->pools + mote_layer_count(instance); pool++) {
        mote_item item = {.instance = instance, .pool = pool, .kind = MOTE_ITEM_QUADS};
        if (!pool->layer->def.look.hidden) {
            bound_item(world, &item, bounds);
        }
        item.kind = mote_trail_item_kind(pool->layer);
        item.with_remains = mote_remains_show(pool);
        if (pool->layout.samples > 0) {
            bound_item(world, &item, bounds);
        }
    }
    mote_float_mode_leave(mode);
    return MOTE_OK;
}
