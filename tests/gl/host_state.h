// Plays a host that leaves the GL context in the worst state it can.
#ifndef TESTS_GL_HOST_STATE_H
#define TESTS_GL_HOST_STATE_H

#include "fixture.h"

// Sets everything that mote must override to something that would spoil its picture.
void scramble_state(void);

typedef struct state_dump {
    struct {
        GLenum name;
        GLuint index; // the texture unit, draw buffer or attribute
        GLint values[4];
    } items[256];
    int count;
} state_dump;

// Those states and the ones that mote must inherit.
state_dump dump_state(void);
void expect_state(const state_dump *before, const char *after_what);

#endif
