// A renderer's scene function.
#ifndef MOTE_GL_SCENE_H
#define MOTE_GL_SCENE_H

#include "effect/material.h"
#include "gl/parameters.h"
#include "gl/state.h"

// A zeroed one is no function.
typedef struct mote_gl_scene {
    // Its text, uniforms and textures are held as a material's fragment shader and its own.
    mote_material_data *settings;
    uint64_t uniform_names[MOTE_MAX_UNIFORMS], texture_names[MOTE_MAX_TEXTURES]; // as keys
    mote_shader shader; // to compile; it has a name
    mote_array text;    // of `shader`
    uint64_t key;       // stands for `shader`
    bool linear_color;
    bool built_in;
} mote_gl_scene;

// Fills a zeroed scene, and compiles nothing. Release it even if this fails.
mote_result mote_gl_scene_init(mote_gl_scene *scene, mote_materials *materials,
                               const mote_gl_scene_def *def, bool linear_color, mote_error *error);
void mote_gl_scene_release(mote_gl_scene *scene, mote_materials *materials);

mote_result mote_gl_scene_set_uniform(mote_gl_scene *scene, mote_materials *materials,
                                      const mote_uniform *uniform, mote_error *error);
mote_result mote_gl_scene_set_texture(mote_gl_scene *scene, const char *name, uint32_t gl_texture,
                                      mote_error *error);

// Gives the program in use its values by name, so it may have been made for an earlier function.
void mote_gl_scene_apply(const mote_gl_scene *scene, const mote_gl_parameters *parameters,
                         mote_gl_draw_guard *guard);

#endif
