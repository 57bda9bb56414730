// A world's materials: their checked copies and what is derived from them.
#ifndef MOTE_EFFECT_MATERIAL_H
#define MOTE_EFFECT_MATERIAL_H

#include "base/memory.h"
#include "effect/material_look.h"

#include <mote/material.h>

#include <string.h>

enum { MOTE_DOT_SIDE = 64 }; // pixels that the built-in dot counts as

#define MOTE_IDENTIFIER_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

// Inputs that cost bytes to pack, and so are packed only for shaders that name them.
typedef enum mote_shader_input {
    MOTE_INPUT_LIFE = 1,     // the word `age` or `random`, with or without `mote_` before it
    MOTE_INPUT_VELOCITY = 2, // the word `velocity`, likewise
    MOTE_INPUT_USER = 4      // the word `user`, likewise
} mote_shader_input;

static inline bool mote_material_has_hooks(const mote_material_def *def) {
    return def->vertex.source || def->fragment.source;
}

// The index in `textures` of the one with this name, or -1.
static inline int mote_find_texture(const mote_material_def *def, const char *name) {
    int index = def->texture_count - 1;
    while (index >= 0 && strcmp(def->textures[index].name, name) != 0) {
        index--;
    }
    return index;
}

// Whether this many numbers make one RGB colour, or RGBA ones.
static inline bool mote_holds_colors(int count) {
    return count == 3 || count % 4 == 0;
}

static inline double mote_uniform_number(const mote_uniform *uniform, int index) {
    if (uniform->data && uniform->type == MOTE_UNIFORM_INT) {
        return ((const int32_t *)uniform->data)[index];
    }
    return (uniform->data ? (const float *)uniform->data : uniform->value)[index];
}

// Toward zero, and clamped.
static inline int32_t mote_uniform_integer(double number) {
    number = number < INT32_MAX ? number : INT32_MAX;
    return (int32_t)(number > INT32_MIN ? number : INT32_MIN);
}

typedef struct mote_material_data {
    mote_material id;
    mote_material_def def;
    // Listed or cut from the grid, and at least one. With no images, one frame of the whole dot.
    const mote_frame *frames;
    int frame_count;
    const float *frame_widths, *frame_heights; // the same in pixels, for gathering
    bool frames_alike;                         // all of one size
    unsigned inputs;                           // mote_shader_input bits
    mote_shader vertex, fragment;              // with their includes expanded; see effect/include.h
    bool reads_normal;                         // the fragment shader names mote_normal
    mote_material_look look;

    // Hashes of content, equal across materials and worlds, for renderers to cache by.
    uint64_t image_key;                       // images, gl_texture and frames
    uint64_t shader_key;                      // both sources
    uint64_t texture_keys[MOTE_MAX_TEXTURES]; // each extra texture's image or gl_texture
    uint64_t draw_key; // all that must match to share a draw: alpha and additive count as equal

    int holds; // the user's, until it is destroyed, and one for each use by an effect
    bool destroyed;
    mote_uniform uniforms[MOTE_MAX_UNIFORMS]; // what def.uniforms points at
    struct {
        void *numbers; // in the arena
        int capacity;
    } uniform_data[MOTE_MAX_UNIFORMS]; // the room that each has for its `data`
    mote_arena arena;
} mote_material_data;

typedef struct mote_materials {
    const mote_allocator *allocator;
    mote_array slots;
    uint32_t first_free; // a slot's number, from 1, or 0
} mote_materials;

// Makes the two built-in materials. Call release even if this fails.
mote_result mote_materials_init(mote_materials *materials, const mote_allocator *allocator,
                                mote_error *error);
void mote_materials_release(mote_materials *materials);

// NULL for a stale id. The address holds for the material's life, through updates too.
mote_material_data *mote_materials_find(const mote_materials *materials, mote_material id);

// Returns the new material, with one hold on it, or NULL.
mote_material_data *mote_materials_add(mote_materials *materials, const mote_material_def *def,
                                       mote_error *error);
mote_result mote_materials_replace(mote_materials *materials, mote_material_data *material,
                                   const mote_material_def *def, mote_error *error);
mote_result mote_materials_set_uniform(mote_materials *materials, mote_material_data *material,
                                       const char *name, const float *value, int count,
                                       mote_error *error);

// Adds or replaces a uniform. This allocates only for a new name, or more `data` than it has had.
mote_result mote_materials_put_uniform(mote_materials *materials, mote_material_data *material,
                                       const mote_uniform *uniform, mote_error *error);

// Exchanges the settings of two materials, but not their ids or holds.
void mote_materials_swap(mote_material_data *a, mote_material_data *b);

// Takes one hold off, and frees the material if that was the last.
void mote_materials_drop(mote_materials *materials, mote_material_data *material);

#endif
