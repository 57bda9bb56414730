// What is derived from the settings that give a material a look with no shader.
#ifndef MOTE_EFFECT_MATERIAL_LOOK_H
#define MOTE_EFFECT_MATERIAL_LOOK_H

#include "effect/track.h"

#include <mote/material.h>

// Each is the macro of the same name in shaders/.
typedef enum mote_look_feature {
    MOTE_LOOK_UV = 1 << 0, // the material's own image is tiled or moved
    MOTE_LOOK_MASK = 1 << 1,
    MOTE_LOOK_RAMP = 1 << 2,
    MOTE_LOOK_DISSOLVE = 1 << 3,
    MOTE_LOOK_RIM = 1 << 4,
    MOTE_LOOK_DISTORTION = 1 << 5,
    MOTE_LOOK_DISTORTION_MAP = 1 << 6
} mote_look_feature;

// The images that have a mote_uv.
typedef enum mote_map {
    MOTE_MAP_IMAGE,
    MOTE_MAP_MASK,
    MOTE_MAP_DISSOLVE,
    MOTE_MAP_DISTORTION,
    MOTE_MAP_COUNT
} mote_map;

// The gradients and curves, as rows of a table.
typedef enum mote_look_row {
    MOTE_ROW_RAMP,
    MOTE_ROW_EDGE,
    MOTE_ROW_RIM,
    MOTE_ROW_AMOUNT, // of the dissolve, in all four channels
    MOTE_ROW_COUNT
} mote_look_row;

// All zero for a material that has no look.
typedef struct mote_material_look {
    mote_pieces rows[MOTE_ROW_COUNT][4]; // red, green, blue and alpha
    // Hashes of content: of the rows, of each map's pixels, and of the whole look.
    uint64_t rows_key, map_keys[MOTE_MAP_COUNT], key;
    bool reads_life; // it needs each particle's age or random number
} mote_material_look;

// The mote_look_feature bits that are in use.
unsigned mote_look_features(const mote_material_def *def);

const mote_uv *mote_map_uv(const mote_material_def *def, mote_map map);

// Of any map but MOTE_MAP_IMAGE.
const mote_image *mote_map_image(const mote_material_def *def, mote_map map);

// An `axis` is 0 for x or 1 for y.
float mote_uv_tiling(const mote_uv *uv, int axis);
bool mote_uv_moves(const mote_uv *uv, int axis); // it is ever tiled or moved

// Allocates from `arena`, whose `failed` says whether it could.
mote_material_look mote_compile_look(const mote_material_def *def, mote_arena *arena,
                                     const mote_allocator *allocator);

#endif
