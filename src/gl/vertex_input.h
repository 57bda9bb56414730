// The vertex array, and the other objects through which any draw reads its streams.
#ifndef MOTE_GL_VERTEX_INPUT_H
#define MOTE_GL_VERTEX_INPUT_H

#include "gl/command.h"

typedef struct mote_gl_vertex_input {
    const mote_gl_api *api;
    GLuint vertex_array;
    int enabled;           // attributes, from location 0
    GLuint buffer_texture; // that quads are fetched from
    GLuint quad_indices;
} mote_gl_vertex_input;

// Delete it even if this fails.
mote_result mote_gl_make_vertex_input(mote_gl_vertex_input *input, const mote_gl_api *api,
                                      mote_error *error);
void mote_gl_delete_vertex_input(const mote_gl_vertex_input *input);

// Lets go of the buffers that were last drawn from: a deleted buffer keeps its memory for as long
// as a vertex array or a texture refers to it.
void mote_gl_detach_buffers(mote_gl_vertex_input *input);

// Points the vertex array, which must be bound, at the command's streams.
void mote_gl_set_attributes(mote_gl_vertex_input *input, const mote_gl_command *command);

#endif
