// The overflow texture holds the streams that a draw has no vertex attributes left for. ES 3.0 and
// WebGL 2 have no buffer textures, so GL copies them from the frame's buffer to an array texture,
// whose layers take it past the size of the largest 2D one. Other draws never make or touch it.
#ifndef MOTE_GL_OVERFLOW_H
#define MOTE_GL_OVERFLOW_H

#include "gl/command.h"

// Set `api` and zero the rest.
typedef struct mote_gl_overflow {
    const mote_gl_api *api;
    GLuint texture;
    int height, layers; // allocated
} mote_gl_overflow;

// Replaces the texture's contents with the commands' overflow streams, which must be tightly
// packed, and points the commands at the copies. On failure the commands cannot be drawn.
mote_result mote_gl_overflow_fill(mote_gl_overflow *overflow, mote_gl_command *commands,
                                  size_t count, mote_error *error);

size_t mote_gl_overflow_bytes(const mote_gl_overflow *overflow);

// Leaves it empty and usable. With `lost` it makes no GL call.
void mote_gl_overflow_release(mote_gl_overflow *overflow, bool lost);

#endif
