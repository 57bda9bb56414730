// Turns a material into the GL objects and values that a draw needs, so that drawing has no use for
// the material itself.
#ifndef MOTE_GL_PAINT_H
#define MOTE_GL_PAINT_H

#include "effect/material.h"
#include "gl/program.h"
#include "gl/state.h"

typedef struct mote_gl_paint {
    const mote_gl_program *program;
    const char *shader_error; // set where `program` stands in for one that did not compile
    mote_gl_blend blend;
    mote_gl_binding image, frames, extras[MOTE_MAX_TEXTURES];
    float values[MOTE_MAX_UNIFORMS][4]; // in the order of the program's
    float softness;
    float last_level, last_frame, aspect;
} mote_gl_paint;

// `geometry` has the features that come from the shape of the data. `owner` is the material's world
// or sprite batch. The paint lasts until the renderer's caches are next swept, unless it is pinned.
mote_result mote_gl_mix_paint(mote_gl *renderer, const mote_material_data *material,
                              const void *owner, mote_gl_variant geometry, mote_gl_paint *paint,
                              mote_error *error);

// Makes what a material needs ahead of drawing it. Here a broken shader is an error.
mote_result mote_gl_check_paint(mote_gl *renderer, const mote_material_data *material,
                                mote_gl_variant geometry, mote_error *error);

#endif
