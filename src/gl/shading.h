// Turns a material into the GL objects and values that a draw needs, so that drawing does not read
// the material itself.
#ifndef MOTE_GL_SHADING_H
#define MOTE_GL_SHADING_H

#include "effect/material.h"
#include "gl/program.h"
#include "gl/samplers.h"
#include "gl/state.h"

typedef struct mote_gl_shading {
    const mote_gl_program *program;
    const char *shader_error; // set where `program` is the fallback for one that did not compile
    mote_gl_blend blend;
    mote_gl_binding image, frames, extras[MOTE_MAX_TEXTURES];
    float values[MOTE_MAX_UNIFORMS][4]; // in the order of the program's
    float softness;
    float last_level, last_frame, aspect;
} mote_gl_shading;

// The GL objects that materials have been turned into.
typedef struct mote_gl_shading_cache {
    const mote_gl_api *api;
    const mote_log *log; // for warnings
    bool linear_color;
    mote_gl_samplers samplers;
    mote_gl_cache textures, programs, history;
} mote_gl_shading_cache;

// `api` and `def` must outlive the cache. Release it even if this fails.
mote_result mote_gl_shading_cache_init(mote_gl_shading_cache *cache, const mote_gl_api *api,
                                       const mote_gl_def *def, mote_error *error);

// Frees the objects that are over budget.
void mote_gl_shading_cache_sweep(mote_gl_shading_cache *cache);

// Keeps the objects that have been used since the last sweep, until this is next called.
void mote_gl_shading_cache_pin(mote_gl_shading_cache *cache);

// Deletes every texture and program; each is made again when it is needed.
void mote_gl_shading_cache_trim(mote_gl_shading_cache *cache);

// With `lost` it makes no GL call.
void mote_gl_shading_cache_release(mote_gl_shading_cache *cache, bool lost);

// `geometry` has the features that come from the layout of the data. `owner` is the material's
// world or sprite batch. The result lasts until the cache is next swept, unless it is pinned.
mote_result mote_gl_find_shading(mote_gl_shading_cache *cache, const mote_material_data *material,
                                 const void *owner, mote_gl_variant geometry,
                                 mote_gl_shading *shading, mote_error *error);

// Makes what a material needs ahead of drawing it. Here a broken shader is an error.
mote_result mote_gl_preload_shading(mote_gl_shading_cache *cache,
                                    const mote_material_data *material, mote_gl_variant geometry,
                                    mote_error *error);

#endif
