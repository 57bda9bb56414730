// The GL textures of materials, made on first use and cached by content.
#ifndef MOTE_GL_TEXTURE_H
#define MOTE_GL_TEXTURE_H

#include "effect/material.h"
#include "gl/cache.h"

enum { MOTE_GL_FRAMES_IN_ROW = 64 };

typedef struct mote_gl_texture {
    mote_gl_entry entry;
    GLuint image; // 0 where the host's own is used
    // Each frame's x, y, width and height in texels; 0 where the one frame is the whole image.
    GLuint frames;
    int last_level;     // of mipmaps
    bool premultiplied; // its colour was multiplied by an alpha that is not all opaque
} mote_gl_texture;

mote_gl_cache mote_gl_texture_cache(const mote_gl_api *api, const mote_allocator *allocator,
                                    size_t budget);

// The atlas and frames of a material that has images. NULL on failure.
const mote_gl_texture *mote_gl_find_sheet(mote_gl_cache *cache, const mote_material_data *material,
                                          bool premultiply, bool srgb, mote_error *error);

// One of a material's extra textures, stored unconverted. NULL on failure.
const mote_gl_texture *mote_gl_find_extra(mote_gl_cache *cache, const mote_material_data *material,
                                          int index, mote_error *error);

// The image of a look's mask, dissolve or distortion: unconverted, with mipmaps. NULL on failure.
const mote_gl_texture *mote_gl_find_map(mote_gl_cache *cache, const mote_material_data *material,
                                        mote_map map, mote_error *error);

// A look's gradients and curve, a row for each mote_look_row. NULL on failure.
const mote_gl_texture *mote_gl_find_rows(mote_gl_cache *cache, const mote_material_data *material,
                                         bool srgb, mote_error *error);

#endif
