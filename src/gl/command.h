// One draw call, with all that is needed to issue it.
#ifndef MOTE_GL_COMMAND_H
#define MOTE_GL_COMMAND_H

#include "gl/shading.h"

typedef struct mote_gl_command {
    mote_gl_shading shading; // its program's variant says which streams there are
    unsigned streams;        // those of them that are present, if that program is a general one
    int draw_layer;
    uint32_t batch; // its number in the draw list, if it is a world's
    mote_vec3 facing_axis;
    mote_vec3 pivot, form;    // as in shaders/form.glsl
    const mote_gl_mesh *mesh; // NULL for quads and ribbons
    bool depth_write;         // whatever the view says
    GLuint buffer;
    GLuint overflow_texture;              // where the variant has streams in it
    size_t starts[MOTE_GL_MAX_STREAMS];   // bytes into the buffer, or into the overflow texture
    uint8_t strides[MOTE_GL_MAX_STREAMS]; // bytes
    size_t stream_length; // words in each stream; only the overflow texture needs it
    uint32_t count;       // of quads, or of a ribbon's indices
    GLuint index_buffer;  // ribbons alone
    size_t index_start;   // bytes
} mote_gl_command;

static inline bool mote_gl_distorts(const mote_gl_command *command) {
    return command->shading.program->variant.look & MOTE_LOOK_DISTORTION;
}

#endif
