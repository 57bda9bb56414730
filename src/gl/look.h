// The textures and numbers that shaders/look.glsl needs for a material.
#ifndef MOTE_GL_LOOK_H
#define MOTE_GL_LOOK_H

#include "effect/material.h"
#include "gl/program.h"
#include "gl/samplers.h"
#include "gl/state.h"

// The shader's `mote_look`.
typedef struct mote_gl_look_numbers {
    struct {
        float tiling[2], offset[2], slide[2], random_offset[2];
    } maps[MOTE_MAP_COUNT];
    float premultiplied, ramp_by_alpha, repeats[2];
    float softness, edge_width, edge_intensity, by_alpha;
    float rim_intensity, rim_power, center_fade, edge_fade;
    float strength, color_texture_scale, spare[2];
} mote_gl_look_numbers;

typedef struct mote_gl_look {
    mote_gl_look_numbers numbers;
    float scroll[MOTE_MAP_COUNT][2];
    mote_gl_binding textures[MOTE_MAP_COUNT]; // by mote_map, with the rows in the image's place
} mote_gl_look;

// How a map repeats: only along the axes that it moves on, so that its other edges stay clean.
// `tiled` says that the geometry's own u runs past 1.
mote_gl_wrap mote_gl_wrap_of(const mote_uv *uv, bool tiled);

// For a material whose `features`, mote_look_feature bits, are not 0.
mote_result mote_gl_find_look(mote_gl_cache *textures, const mote_gl_samplers *samplers,
                              const mote_material_data *material, unsigned features, bool tiled,
                              bool srgb, mote_gl_look *look, mote_error *error);

// On the program in use. `time` is the world's, in seconds.
void mote_gl_apply_look(const mote_gl_look *look, const mote_gl_program *program,
                        const mote_gl_samplers *samplers, const mote_gl_view *view, double time,
                        mote_gl_draw_guard *guard);

#endif
