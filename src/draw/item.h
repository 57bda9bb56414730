// An item is one thing that one layer draws for some emitters of a slice: its quads, or its trails.
#ifndef MOTE_DRAW_ITEM_H
#define MOTE_DRAW_ITEM_H

#include "draw/kernels.h"
#include "sim/slice.h"

typedef enum mote_item_kind { MOTE_ITEM_QUADS, MOTE_ITEM_STAMPS, MOTE_ITEM_RIBBONS } mote_item_kind;

// Where an item comes in its draw layer, relative to those that are sorted by depth.
typedef enum mote_stage { MOTE_STAGE_BEFORE, MOTE_STAGE_SORTED, MOTE_STAGE_AFTER } mote_stage;

typedef struct mote_item {
    mote_slice slice;
    uint64_t emitters; // a bit for each of the slice's that shows
    int layer;
    mote_item_kind kind;
    bool with_lingering;
    bool has_depth;         // some 2D pool is off the plane z = 0
    bool mixes_draw_layers; // and must be split before it is drawn
    bool under;             // unsorted, and belongs under the sorted items of its draw layer
    int draw_layer;
    mote_stage stage;
    float nearness; // of its one emitter, where emitters are sorted
    size_t number;  // in the order of gathering, which breaks ties
    size_t group_count;
    int64_t particles;
    int culled; // emitters
} mote_item;

static inline const mote_draw_kernels *mote_draw_kernels_of(const mote_world *world) {
    return MOTE_FOR_SIMD(world->def.simd, mote_draw_kernels);
}

static inline const mote_layer_state *mote_item_layer(const mote_item *item) {
    return &item->slice.effect->layers[item->layer];
}

static inline mote_item_kind mote_trail_item_kind(const mote_layer *layer) {
    return layer->def.trail.kind == MOTE_TRAIL_STAMPS ? MOTE_ITEM_STAMPS : MOTE_ITEM_RIBBONS;
}

// A chain is packed as a ribbon of two points for each particle, and one emitter at a time.
static inline bool mote_item_is_chain(const mote_item *item, const mote_layer_state *shared) {
    return item->kind == MOTE_ITEM_RIBBONS && shared->layer->def.trail.kind == MOTE_TRAIL_CHAIN;
}

static inline const mote_material_data *mote_item_material(const mote_item *item) {
    const mote_layer *layer = mote_item_layer(item)->layer;
    return item->kind == MOTE_ITEM_RIBBONS ? layer->trail_material : layer->material;
}

static inline bool mote_item_is_sorted(const mote_item *item) {
    return item->kind != MOTE_ITEM_RIBBONS &&
           mote_item_layer(item)->layer->def.look.order == MOTE_ORDER_DEPTH;
}

static inline int mote_item_groups_in(const mote_item *item, const mote_pool *pool) {
    return pool->living.group_count + (item->with_lingering ? pool->lingering.group_count : 0);
}

// The quads or ribbons that each of its groups is packed as.
static inline uint32_t mote_item_group_size(const mote_item *item) {
    return MOTE_GROUP *
           (item->kind == MOTE_ITEM_STAMPS ? (uint32_t)mote_item_layer(item)->layout.samples : 1);
}

static inline mote_trail_ring mote_ring_of(const mote_pool *pool) {
    return (mote_trail_ring){(float)pool->sample_age, pool->newest_sample, pool->scale};
}

#endif
