#include "draw/bounds.h"

#include "sim/instance.h"
#include "sim/layers.h"
#include "sim/services.h"
#include "sim/view.h"

static bool touches_any(const mote_frustum *frustums, size_t count, mote_box box) {
    for (size_t i = 0; box.min.x <= box.max.x && i < count; i++) {
        if (mote_frustum_touches(&frustums[i], box)) {
            return true;
        }
    }
    return false;
}

// Grows `box`, and stops as soon as it touches one of the frustums. Returns whether it does.
static bool enclose(const mote_world *world, const mote_item *item, const mote_instance *instance,
                    bool flat, const mote_frustum *frustums, size_t count, mote_box *box) {
    const mote_draw_kernels *kernels = mote_draw_kernels_of(world);
    const mote_pool *pool = &instance->pools[item->layer];
    if (mote_item_is_chain(item, &instance->effect->layers[item->layer])) {
        kernels->bound_chain(instance, item->layer, world->draw_fraction, box);
        return touches_any(frustums, count, *box);
    }
    const mote_trail_ring ring =
        item->kind == MOTE_ITEM_QUADS ? (mote_trail_ring){0} : mote_ring_of(pool);
    for (int lingering = 0; lingering <= item->with_lingering; lingering++) {
        mote_viewer viewer;
        mote_viewer_open(&viewer, instance, item->layer,
                         lingering ? &pool->lingering : &pool->living, world->draw_fraction);
        while (mote_viewer_next(&viewer)) {
            if (item->kind == MOTE_ITEM_RIBBONS) {
                kernels->bound_ribbons(&viewer.seen, ring, box);
            } else {
                kernels->bound_quads(&viewer.seen, item->kind == MOTE_ITEM_STAMPS ? &ring : NULL,
                                     flat, box);
            }
            if (touches_any(frustums, count, *box)) {
                return true;
            }
        }
    }
    return false;
}

bool mote_item_may_show(const mote_world *world, const mote_item *item,
                        const mote_instance *instance, const mote_frustum *frustums, size_t count) {
    mote_box box = MOTE_EMPTY_BOX;
    return mote_item_material(item)->def.vertex.source ||
           enclose(world, item, instance, false, frustums, count, &box);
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
    for (int i = 0; i < mote_layer_count(instance); i++) {
        const mote_layer_state *shared = &instance->effect->layers[i];
        const bool flat = shared->layout.axes == 2;
        mote_item item = {.layer = i, .kind = MOTE_ITEM_QUADS};
        if (!shared->layer->def.look.hidden) {
            enclose(world, &item, instance, flat, NULL, 0, bounds);
        }
        item.kind = mote_trail_item_kind(shared->layer);
        item.with_lingering = mote_lingering_shows(shared);
        if (shared->layer->def.trail.kind != MOTE_TRAIL_NONE) {
            enclose(world, &item, instance, flat, NULL, 0, bounds);
        }
    }
    mote_float_mode_leave(mode);
    return MOTE_OK;
}
