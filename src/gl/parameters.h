// The uniforms that a hook or the scene function declares, and how they are given their values.
#ifndef MOTE_GL_PARAMETERS_H
#define MOTE_GL_PARAMETERS_H

#include "gl/api.h"

typedef enum mote_gl_type_kind {
    MOTE_GL_TYPE_FLOAT,
    MOTE_GL_TYPE_INT,
    MOTE_GL_TYPE_UINT,
    MOTE_GL_TYPE_BOOL,
    MOTE_GL_TYPE_MATRIX,
    MOTE_GL_TYPE_SAMPLER
} mote_gl_type_kind;

typedef struct mote_gl_type {
    const char *name; // in GLSL
    GLenum id;
    mote_gl_type_kind kind;
    int numbers;   // 0 for a sampler
    GLenum target; // of a sampler's texture
} mote_gl_type;

typedef struct mote_gl_parameter {
    uint64_t name; // by mote_gl_name_key()
    const mote_gl_type *type;
    GLint location;
    GLint length; // of an array, or 1
    int start;    // where its numbers are, among those of all the values
} mote_gl_parameter;

typedef struct mote_gl_parameters {
    mote_gl_parameter values[MOTE_MAX_UNIFORMS], samplers[MOTE_MAX_TEXTURES];
    int value_count, sampler_count;
    int numbers; // in all the values
} mote_gl_parameters;

// One number of a uniform, in the type that its shader declares.
typedef union mote_gl_number {
    GLfloat real;
    GLint integer;
} mote_gl_number;

// NULL counts as empty.
uint64_t mote_gl_name_key(const char *name);

// Returns why the uniform cannot be added, or NULL.
const char *mote_gl_add_parameter(mote_gl_parameters *parameters, const char *name, GLint location,
                                  GLenum type, GLint length);

// NULL if none of them has the name.
const mote_gl_parameter *mote_gl_find_parameter(const mote_gl_parameter *parameters, int count,
                                                uint64_t name);

// Writes all of the parameter's numbers, with 0 for those that `uniform`, which may be NULL, lacks.
void mote_gl_convert_uniform(const mote_gl_parameter *parameter, const mote_uniform *uniform,
                             bool linear_color, mote_gl_number *numbers);

// On the program in use.
void mote_gl_set_parameter(const GladGLContext *gl, const mote_gl_parameter *parameter,
                           const mote_gl_number *numbers);

#endif
