// Turns a material into the GL objects and values that a draw needs, so that drawing does not read
// the material itself.
#ifndef MOTE_GL_SHADING_H
#define MOTE_GL_SHADING_H

#include "effect/material.h"
#include "gl/look.h"
#include "gl/mesh.h"
#include "gl/program.h"
#include "gl/samplers.h"
#include "gl/scene.h"
#include "gl/state.h"

typedef struct mote_gl_shading {
    const mote_gl_program *program;
    const char *shader_error; // set where `program` is the fallback for one that did not compile
    mote_gl_blend blend;
    mote_gl_binding image, frames, normal_map, extras[MOTE_MAX_TEXTURES];
    size_t first_number;             // of its uniforms, in the array that it was found with
    float shape[2], surface_kind[4]; // as in shaders/surface.glsl
    float softness;
    float last_level, last_frame, aspect;
    mote_gl_look look; // where the variant has one
    char name[48];     // the material's, where a message or a debug group may need it
} mote_gl_shading;

// The GL objects that materials have been turned into.
typedef struct mote_gl_shading_cache {
    const mote_gl_api *api;
    const mote_log *log; // for warnings
    bool linear_color, pixel_snap;
    mote_gl_samplers samplers;
    mote_gl_cache textures, programs, history, meshes;
    mote_gl_scene scene;       // its owner sets and releases it
    mote_array sprite_numbers; // mote_gl_number: of the sprite batch that is being drawn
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
// world or sprite batch. The result lasts until the cache is next swept, unless it is pinned. The
// values of its uniforms are added to `numbers`, an array of mote_gl_number.
mote_result mote_gl_find_shading(mote_gl_shading_cache *cache, const mote_material_data *material,
                                 const void *owner, mote_gl_variant geometry, mote_array *numbers,
                                 mote_gl_shading *shading, mote_error *error);

// Checks that a scene function compiles for `quads` and for ribbons, and warns of its uniforms.
mote_result mote_gl_preload_scene(mote_gl_shading_cache *cache, const mote_gl_scene *scene,
                                  mote_gl_variant quads, mote_error *error);

// Makes what a material needs ahead of drawing it. Here a broken shader is an error. `world` is
// NULL for a material of the renderer's own. Sweep the cache first.
mote_result mote_gl_preload_shading(mote_gl_shading_cache *cache,
                                    const mote_material_data *material, const mote_world *world,
                                    mote_gl_variant geometry, mote_error *error);

#endif
