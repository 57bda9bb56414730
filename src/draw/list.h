// A draw list: what a world looks like now, as batches and the draws that show them. Planning says
// how many bytes they take, and filling packs them into memory of the caller's, such as a mapped
// buffer.
#ifndef MOTE_DRAW_LIST_H
#define MOTE_DRAW_LIST_H

#include "base/memory.h"
#include "draw/sorted.h"
#include "effect/form.h"
#include "effect/material.h"

#include <mote/effect.h>

typedef enum mote_batch_kind {
    MOTE_BATCH_QUADS,
    MOTE_BATCH_RIBBONS,   // 2D: each vertex is in its final place
    MOTE_BATCH_RIBBONS_3D // each vertex is on the centre line, with an aim and a size
} mote_batch_kind;

// Quads or ribbons that are packed together, and that one draw call can draw any range of.
typedef struct mote_batch {
    mote_batch_kind kind;
    const mote_material_data *material; // the first of those merged; lasts until the world changes
    int draw_layer;
    uint32_t count;  // quads or ribbons, gaps included; a multiple of MOTE_GROUP
    uint32_t points; // in each ribbon, each of two vertices
    mote_facing facing;
    mote_vec3 facing_axis; // of unit length
    // Of the first layer merged, or NULL. It lasts until the world changes.
    const mote_form *form;
    bool y_down; // the world is

    unsigned planes;                  // MOTE_PLANE_BITs
    size_t offsets[MOTE_PLANE_COUNT]; // bytes from the start of the memory; multiples of 64

    bool by_depth; // it is packed at `unordered_offsets` of the list's own memory first, and sorted
    size_t unordered_offsets[MOTE_PLANE_COUNT];
    size_t records_offset; // bytes into the list's `records`
    mote_sorted sorted;    // once filled
} mote_batch;

// A range of one batch's quads or ribbons.
typedef struct mote_draw {
    uint32_t batch, first, count;
    // Where the batch is not sorted: how near the whole range counts as being, and whether it goes
    // under sorted quads that are exactly as near.
    float nearness;
    bool under;
} mote_draw;

typedef struct mote_draw_options {
    // Emitters that none of these sees are left out, and the first gives the order by depth. With
    // none, nothing is culled and the eye looks along -z.
    const mote_camera *cameras;
    int camera_count;
    // Merges only batches with the very same material, and gives every ribbon its poses.
    bool for_export;
} mote_draw_options;

// A zeroed list with its allocator set is empty. It keeps its memory from frame to frame.
typedef struct mote_draw_list {
    const mote_allocator *allocator;
    mote_array batches; // mote_batch
    size_t bytes;       // that filling writes within; a multiple of 64
    int64_t particles;  // living and not culled
    int64_t culled_layers;
    double time; // the world's, at its draw fraction

    mote_vec3 toward_eye;
    float eye_nearness;
    mote_array frustums, items, surveys, jobs, unordered, sort_memory, records, heads;
    mote_array draws, merged, emitter_draws; // mote_draw
} mote_draw_list;

mote_result mote_draw_list_plan(mote_draw_list *list, mote_world *world,
                                const mote_draw_options *options, mote_error *error);

// Fails for an effect that is destroyed, or is not this world's.
mote_result mote_check_effect_to_draw(mote_world *world, const mote_effect *effect,
                                      mote_error *error);

// Walks the batches that an effect would have alone, each still empty. Start `part` at 0. False
// after the last.
bool mote_next_effect_batch(mote_effect *effect, int *part, mote_batch *batch);

// Packs what was planned, with the world unchanged since. `memory` is aligned to 64 bytes, is
// written once and is never read. `streaming` writes past the cache, which suits a mapped buffer.
void mote_draw_list_fill(mote_draw_list *list, mote_world *world, void *memory, bool streaming);

// Walks a filled list's draws in order. It reads neither the world nor the packed memory.
typedef struct mote_draw_cursor {
    const mote_draw_list *list;
    mote_range nearness; // above the first, up to the second
    size_t next;
} mote_draw_cursor;

// For what is from `min_depth` up to, but not at, `max_depth` in front of the eye. Either may be
// infinite.
mote_draw_cursor mote_draws_between(const mote_draw_list *list, float min_depth, float max_depth);

// False after the last.
bool mote_next_draw(mote_draw_cursor *cursor, mote_draw *draw);

void mote_draw_list_release(mote_draw_list *list);

#endif
