// What a renderer holds.
#ifndef MOTE_GL_RENDERER_H
#define MOTE_GL_RENDERER_H

#include "draw/list.h"
#include "gl/cache.h"
#include "gl/indices.h"
#include "gl/ring.h"

typedef enum mote_gl_filter {
    MOTE_GL_NEAREST,
    MOTE_GL_BILINEAR,
    MOTE_GL_TRILINEAR,
    MOTE_GL_FILTER_COUNT
} mote_gl_filter;

typedef enum mote_gl_wrap {
    MOTE_GL_CLAMP,
    MOTE_GL_REPEAT_U,
    MOTE_GL_REPEAT,
    MOTE_GL_WRAP_COUNT
} mote_gl_wrap;

struct mote_gl {
    mote_gl_def def;
    mote_gl_api api;
    mote_error error;
    mote_gl_stats stats;
    char renderer_name[256], version[128];

    GLuint vertex_array;
    unsigned attributes; // a bit for each that it has enabled
    GLuint words;        // the texture buffer that quads are fetched from
    GLuint quad_indices;
    GLuint samplers[MOTE_GL_FILTER_COUNT][MOTE_GL_WRAP_COUNT];
    mote_gl_ribbon_indices ribbon_indices[MOTE_MAX_TRAIL_POINTS + 1]; // by points

    mote_gl_cache textures, programs, history;
    mote_materials materials;          // the sprite batches'
    mote_sprite_batch *sprite_batches; // the first of a list

    // The prepared frame.
    mote_gl_ring ring;
    mote_draw_list list;
    mote_array commands; // mote_gl_command
    double time;
    const char *shader_error;
    bool failed; // so that a fault that lasts is logged once, and not in each frame
};

// Makes `failure` the latest error, logs it and returns its code.
mote_result mote_gl_report(mote_gl *renderer, const mote_error *failure);

// An empty ring with the renderer's settings.
mote_gl_ring mote_gl_new_ring(mote_gl *renderer);

// Frees cached objects that are over budget.
void mote_gl_sweep(mote_gl *renderer);

// Leaves the prepared frame empty.
void mote_gl_drop_frame(mote_gl *renderer);

// Destroys every sprite batch. With `lost` it makes no GL call.
void mote_gl_release_sprite_batches(mote_gl *renderer, bool lost);

#endif
