#include "sim/view.h"

#include "sim/parameters.h"

void mote_view_interpolate(mote_view *view, const mote_layer_state *shared, const mote_pool *pool,
                           float fraction) {
    const mote_layer *layer = shared->layer;
    mote_closed_form motion = pool->motion;
    if (shared->closed_form) {
        motion = mote_closed_form_join(
            motion, mote_closed_form_back(view->lag, layer->motion[MOTE_DRAG].from.min));
    }
    mote_view_move(view, &motion, mote_between(pool->previous_origin, pool->origin, fraction),
                   mote_scale(layer->def.motion.gravity, pool->scale));
}

static void add_pose(mote_view *view, const mote_instance *instance, const mote_layer *layer,
                     const mote_pool *pool) {
    const mote_align align = layer->def.look.align;
    if (layer->def.space == MOTE_SPACE_LOCAL) {
        view->size *= pool->scale;
        if (layer->axes == 2 && align == MOTE_ALIGN_NONE) { // an aim has turned already
            mote_quat rotation = instance->transform.rotation;
            view->rotation = (float)(2 * atan2((double)rotation.z, (double)rotation.w));
        }
    }
    if (layer->axes == 3 && align == MOTE_ALIGN_HEADING) {
        mote_basis basis = mote_stance_basis(mote_stance_of(&instance->transform), layer);
        view->steer_axis = mote_normalize(mote_apply(&basis, layer->swirl.z), (mote_vec3){0, 0, 1});
    }
}

static void add_bindings(mote_view_chunk *seen, mote_view *view, const mote_instance *instance) {
    const mote_layer *layer = seen->chunk.layer;
    const mote_color own = view->tint;
    const mote_color tint = mote_bound_tint(instance, layer);
    view->tint = (mote_color){own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a};
    view->size *= mote_max(mote_bound_factor(instance, layer, MOTE_BIND_SIZE, 0), 0);
    mote_bound_user(instance, layer, view->user);
    seen->tinted |= tint.r < 1 || tint.g < 1 || tint.b < 1 || tint.a < 1;
    seen->resized |= view->size != 1;
}

void mote_view_complete(mote_view_chunk *seen, mote_view *view, const mote_layer_state *shared,
                        const mote_pool *pool) {
    const mote_instance *instance = view->instance;
    const mote_layer *layer = shared->layer;
    view->steer_axis = layer->swirl.z;
    view->steer_axis.y *= mote_y_sign(layer);
    if (mote_may_be_mirrored(instance->effect, shared)) {
        seen->mirrored = true;
        view->mirror = mote_mirror_of(instance->transform.scale, layer->axes);
    }
    if (instance->flags & MOTE_POSED) {
        add_pose(view, instance, layer, pool);
        seen->resized |= layer->def.space == MOTE_SPACE_LOCAL;
    }
    if (layer->bound) {
        add_bindings(seen, view, instance);
    }
}

void mote_viewer_open(mote_viewer *viewer, const mote_instance *instance, int layer,
                      const mote_list *list, float fraction) {
    const mote_layer_state *shared = &instance->effect->layers[layer];
    mote_view_chunk_begin(&viewer->seen, shared, fraction);
    mote_view_chunk_own(&viewer->seen, shared, instance, &instance->pools[layer]);
    viewer->span = mote_list_first_span(list);
    viewer->next_group = 0;
}

bool mote_viewer_next(mote_viewer *viewer) {
    mote_chunk *chunk = &viewer->seen.chunk;
    for (chunk->count = 0; viewer->span.block && chunk->count < MOTE_CHUNK;) {
        if (viewer->next_group < viewer->span.group_count) {
            mote_view_chunk_add(&viewer->seen,
                                mote_span_group(viewer->span, chunk->layout, viewer->next_group++));
        } else {
            viewer->span = mote_next_span(viewer->span);
            viewer->next_group = 0;
        }
    }
    return chunk->count > 0;
}
