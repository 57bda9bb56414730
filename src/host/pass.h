// What the ground, the bloom and the tone mapping are drawn with: a program that draws one quad,
// and a texture that can be drawn into. Both start zeroed, and releasing a zeroed one does nothing.
#ifndef HOST_PASS_H
#define HOST_PASS_H

#include "host/gl.h"

#include <mote/base.h>

typedef struct host_pass {
    unsigned program, vertex_array;
} host_pass;

// The sources have no #version, and must be valid in GLSL 3.30 and GLSL ES 3.00. `vertex` may use
// CORNER, a vec2 of 0s and 1s; NULL covers the viewport and gives `in vec2 uv`.
mote_result host_pass_create(const host_gl *gl, host_pass *pass, const char *vertex,
                             const char *fragment, mote_error *error);
void host_pass_release(const host_gl *gl, host_pass *pass);

// Set uniforms and textures between these two. Drawing leaves no program or vertex array bound.
void host_pass_begin(const host_gl *gl, const host_pass *pass);
void host_pass_draw(const host_gl *gl);

int host_pass_uniform(const host_gl *gl, const host_pass *pass, const char *name);
void host_pass_set(const host_gl *gl, const host_pass *pass, const char *name, float value);
void host_pass_set_texture(const host_gl *gl, const host_pass *pass, const char *name, int unit,
                           unsigned texture);

typedef enum host_format { HOST_RGBA8, HOST_RGBA16F, HOST_DEPTH_STENCIL } host_format;

typedef struct host_surface {
    unsigned texture, framebuffer;
    int width, height;
    host_format format;
} host_surface;

// Makes the surface anew unless it is already of this size and format. A failure leaves it zeroed.
mote_result host_surface_fit(const host_gl *gl, host_surface *surface, host_format format,
                             int width, int height, mote_error *error);
void host_surface_release(const host_gl *gl, host_surface *surface);

// Binds the framebuffer, with the viewport over all of it.
void host_surface_bind(const host_gl *gl, const host_surface *surface);

#endif
