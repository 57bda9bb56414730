// An item is one thing that one pool draws: its quads, or its trails.
#ifndef MOTE_DRAW_ITEM_H
#define MOTE_DRAW_ITEM_H

#include "base/camera.h"
#include "draw/kernels.h"
#include "sim/state.h"

typedef enum mote_item_kind { MOTE_ITEM_QUADS, MOTE_ITEM_STAMPS, MOTE_ITEM_RIBBONS } mote_item_kind;

typedef struct mote_item {
    const mote_instance *instance;
    const mote_pool *pool;
    mote_item_kind kind;
    bool with_remains;
    int draw_layer;
    size_t number;  // in the order of gathering, which breaks ties between draw layers
    uint32_t first; // of its quads or ribbons, within its batch
    uint32_t count;
} mote_item;

static inline const mote_draw_kernels *mote_draw_kernels_of(const mote_world *world) {
    return MOTE_FOR_SIMD(world->def.simd, mote_draw_kernels);
}

static inline mote_item_kind mote_trail_item_kind(const mote_layer *layer) {
    return layer->def.trail.kind == MOTE_TRAIL_STAMPS ? MOTE_ITEM_STAMPS : MOTE_ITEM_RIBBONS;
}

static inline const mote_material_data *mote_item_material(const mote_item *item) {
    return item->kind == MOTE_ITEM_RIBBONS ? item->pool->layer->trail_material
                                           : item->pool->layer->material;
}

static inline const mote_block *mote_item_next_block(const mote_item *item,
                                                     const mote_block *block) {
    const mote_pool *pool = item->pool;
    if (!block) {
        return item->with_remains && pool->remains.first ? pool->remains.first : pool->living.first;
    }
    return block == pool->remains.last ? pool->living.first : block->next;
}

// Walks the blocks of an item that hold anything, in draw order, from NULL to NULL. The trails of
// the dead come first.
static inline const mote_block *mote_item_block_after(const mote_item *item,
                                                      const mote_block *block) {
    do {
        block = mote_item_next_block(item, block);
    } while (block && block->count == 0);
    return block;
}

// The points of a pool's trails, `lag` seconds before the end of its last step.
void mote_shape_trail(mote_trail_shape *shape, const mote_pool *pool, float lag);

// False only if nothing of the item is in the frustum.
bool mote_item_may_show(const mote_world *world, const mote_item *item,
                        const mote_frustum *frustum);

#endif
