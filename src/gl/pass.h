// Issues draw calls, between saving the host's state and putting it back.
#ifndef MOTE_GL_PASS_H
#define MOTE_GL_PASS_H

#include "gl/paint.h"
#include "gl/ring.h"
#include "gl/view.h"

// One draw call. Its data is in streams: arrays of one 32-bit word for each quad or vertex.
typedef struct mote_gl_command {
    mote_gl_paint paint;
    int draw_layer;
    mote_vec3 facing_axis;
    GLuint buffer;
    size_t starts[MOTE_GL_MAX_STREAMS];   // bytes into the buffer
    uint8_t strides[MOTE_GL_MAX_STREAMS]; // bytes
    uint32_t count;                       // of quads, or of a ribbon's indices
    GLuint index_buffer;                  // ribbons alone
    size_t index_start;                   // bytes
} mote_gl_command;

// Set the first five fields and zero the rest.
typedef struct mote_gl_pass {
    mote_gl *renderer;
    const mote_gl_view *view;
    const mote_gl_eye *eye;
    const float *model; // a sprite batch's matrix
    double time;

    int draws;
    mote_gl_draw_guard guard;
    const mote_gl_program *program; // the one in use
    GLuint fetched_buffer;          // the one attached to the texture buffer
    bool depth_from_zero;           // clip space has z from 0 to 1
} mote_gl_pass;

// A pass that draws nothing makes no GL call.
void mote_gl_pass_draw(mote_gl_pass *pass, const mote_gl_command *command);
void mote_gl_pass_end(mote_gl_pass *pass);

// MOTE_GL_FETCH if quads can be fetched from a ring's latest frame, or else 0.
unsigned mote_gl_fetch_feature(const mote_gl_ring *ring);

#endif
