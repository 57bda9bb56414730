// Issues draw calls, between saving the host's state and putting it back.
#ifndef MOTE_GL_PASS_H
#define MOTE_GL_PASS_H

#include "gl/vertex_input.h"
#include "gl/view.h"

// Set the first eight fields and zero the rest.
typedef struct mote_gl_pass {
    mote_gl_vertex_input *input;
    const mote_gl_samplers *samplers;
    const mote_gl_view *view;
    const mote_gl_eye *eye;
    const float *model; // a sprite batch's matrix
    double time;
    const mote_gl_scene *scene;
    const mote_gl_number *numbers; // of the commands' uniforms

    int draws;
    mote_gl_draw_guard guard;
    const mote_gl_program *program; // the one in use
    GLuint fetched_buffer;          // the one attached to the buffer texture
    bool depth_from_zero;           // clip space has z from 0 to 1
    GLint viewport[4];              // asked for once a program snaps
    mote_error failure;             // why a draw was left out
} mote_gl_pass;

// A pass that draws nothing makes no GL call.
void mote_gl_pass_draw(mote_gl_pass *pass, const mote_gl_command *command);
void mote_gl_pass_end(mote_gl_pass *pass);

#endif
