// Seeing particles without disturbing them: reading or drawing a world never changes its future.
#ifndef MOTE_SIM_VIEW_H
#define MOTE_SIM_VIEW_H

#include "sim/pose.h"

// The parts of a view that only some layers or emitters need.
void mote_view_interpolate(mote_view *view, const mote_layer_state *shared, const mote_pool *pool,
                           float fraction);
void mote_view_complete(mote_view_chunk *seen, mote_view *view, const mote_layer_state *shared,
                        const mote_pool *pool);

static inline void mote_view_move(mote_view *view, const mote_closed_form *motion, mote_vec3 origin,
                                  mote_vec3 gravity) {
    view->reach = (float)motion->reach;
    view->decay = (float)motion->decay;
    view->offset = mote_add(origin, mote_scale(gravity, (float)motion->fall));
    view->gained = mote_scale(gravity, view->reach);
}

// For particles that are stored as they are now.
static inline void mote_view_stay(mote_view *view, mote_vec3 origin) {
    view->reach = view->elapsed = 0;
    view->decay = 1;
    view->offset = origin;
    view->gained = (mote_vec3){0, 0, 0};
}

// Starts a chunk of one layer, as it is drawn `fraction` of the way through the last update.
static inline void mote_view_chunk_begin(mote_view_chunk *seen, const mote_layer_state *shared,
                                         float fraction) {
    seen->chunk.layer = shared->layer;
    seen->chunk.layout = &shared->layout;
    seen->chunk.next = NULL;
    seen->chunk.count = seen->chunk.owner_count = 0;
    seen->fraction = fraction;
    seen->tinted = seen->resized = seen->mirrored = false;
    seen->unusual = shared->layer->bound || shared->layer->def.look.align == MOTE_ALIGN_HEADING ||
                    mote_has(&shared->layout, MOTE_MIRROR);
}

// Adds an emitter's constants, for the groups that are added next.
static inline mote_view *mote_view_chunk_own(mote_view_chunk *seen, const mote_layer_state *shared,
                                             const mote_instance *instance, const mote_pool *pool) {
    const mote_layer *layer = shared->layer;
    mote_view *view = &seen->views[seen->chunk.owner_count++];
    mote_color tint = instance->tint;
    tint.a *= instance->opacity;
    seen->tinted |= (tint.r + tint.g) + (tint.b + tint.a) < 4;
    seen->resized |= instance->size != 1;
    view->tint = tint;
    view->instance = instance;
    view->mirror = (mote_vec3){1, 1, 1};
    view->size = instance->size;
    view->rotation = view->lag = 0;
    view->elapsed = (float)pool->motion.time;
    if (shared->closed_form) {
        mote_view_move(view, &pool->motion, pool->origin,
                       mote_scale(layer->def.motion.gravity, pool->scale));
    } else {
        mote_view_stay(view, pool->origin);
    }
    if (seen->fraction < 1 && instance->last_update > 0) {
        view->lag = (1 - seen->fraction) * instance->last_update;
        mote_view_interpolate(view, shared, pool, seen->fraction);
    }
    if (seen->unusual || instance->flags & MOTE_POSED) {
        mote_view_complete(seen, view, shared, pool);
    }
    return view;
}

static inline void mote_view_chunk_add(mote_view_chunk *seen, float *group) {
    seen->group_views[seen->chunk.count] = &seen->views[seen->chunk.owner_count - 1];
    seen->chunk.groups[seen->chunk.count++] = group;
}

// Walks one list of one emitter, a chunk at a time.
typedef struct mote_viewer {
    mote_view_chunk seen;
    mote_span span;
    int next_group;
} mote_viewer;

void mote_viewer_open(mote_viewer *viewer, const mote_instance *instance, int layer,
                      const mote_list *list, float fraction);

// Fills `seen` with the next chunk. False at the end.
bool mote_viewer_next(mote_viewer *viewer);

// The world's clock at its draw fraction.
static inline double mote_draw_time(const mote_world *world) {
    return world->state.time - (double)(1 - world->draw_fraction) * world->state.last_update;
}

#endif
