// A sampler object for each way that mote reads textures, so that it never changes the host's.
#ifndef MOTE_GL_SAMPLERS_H
#define MOTE_GL_SAMPLERS_H

#include "gl/api.h"

typedef enum mote_gl_filter {
    MOTE_GL_NEAREST,
    MOTE_GL_BILINEAR,
    MOTE_GL_TRILINEAR,
    MOTE_GL_FILTER_COUNT
} mote_gl_filter;

// A bit for each axis that repeats.
typedef enum mote_gl_wrap {
    MOTE_GL_CLAMP,
    MOTE_GL_REPEAT_U,
    MOTE_GL_REPEAT_V,
    MOTE_GL_REPEAT,
    MOTE_GL_WRAP_COUNT
} mote_gl_wrap;

typedef struct mote_gl_samplers {
    GLuint names[MOTE_GL_FILTER_COUNT][MOTE_GL_WRAP_COUNT];
} mote_gl_samplers;

// Delete them even if this fails.
mote_result mote_gl_make_samplers(const mote_gl_api *api, mote_gl_samplers *samplers,
                                  mote_error *error);
void mote_gl_delete_samplers(const mote_gl_api *api, const mote_gl_samplers *samplers);

// Reads texels unfiltered. It also turns off the depth comparison that a host's texture may have.
static inline GLuint mote_gl_data_sampler(const mote_gl_samplers *samplers) {
    return samplers->names[MOTE_GL_NEAREST][MOTE_GL_CLAMP];
}

#endif
