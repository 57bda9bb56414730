#include "gl/parameters.h"

#include "base/hash.h"
#include "effect/material.h"

#include <math.h>

static const mote_gl_type types[] = {
    {"float", GL_FLOAT, MOTE_GL_TYPE_FLOAT, 1, 0},
    {"vec2", GL_FLOAT_VEC2, MOTE_GL_TYPE_FLOAT, 2, 0},
    {"vec3", GL_FLOAT_VEC3, MOTE_GL_TYPE_FLOAT, 3, 0},
    {"vec4", GL_FLOAT_VEC4, MOTE_GL_TYPE_FLOAT, 4, 0},
    {"int", GL_INT, MOTE_GL_TYPE_INT, 1, 0},
    {"ivec2", GL_INT_VEC2, MOTE_GL_TYPE_INT, 2, 0},
    {"ivec3", GL_INT_VEC3, MOTE_GL_TYPE_INT, 3, 0},
    {"ivec4", GL_INT_VEC4, MOTE_GL_TYPE_INT, 4, 0},
    {"uint", GL_UNSIGNED_INT, MOTE_GL_TYPE_UINT, 1, 0},
    {"uvec2", GL_UNSIGNED_INT_VEC2, MOTE_GL_TYPE_UINT, 2, 0},
    {"uvec3", GL_UNSIGNED_INT_VEC3, MOTE_GL_TYPE_UINT, 3, 0},
    {"uvec4", GL_UNSIGNED_INT_VEC4, MOTE_GL_TYPE_UINT, 4, 0},
    {"bool", GL_BOOL, MOTE_GL_TYPE_BOOL, 1, 0},
    {"bvec2", GL_BOOL_VEC2, MOTE_GL_TYPE_BOOL, 2, 0},
    {"bvec3", GL_BOOL_VEC3, MOTE_GL_TYPE_BOOL, 3, 0},
    {"bvec4", GL_BOOL_VEC4, MOTE_GL_TYPE_BOOL, 4, 0},
    {"mat2", GL_FLOAT_MAT2, MOTE_GL_TYPE_MATRIX, 4, 0},
    {"mat3", GL_FLOAT_MAT3, MOTE_GL_TYPE_MATRIX, 9, 0},
    {"mat4", GL_FLOAT_MAT4, MOTE_GL_TYPE_MATRIX, 16, 0},
    {"mat2x3", GL_FLOAT_MAT2x3, MOTE_GL_TYPE_MATRIX, 6, 0},
    {"mat2x4", GL_FLOAT_MAT2x4, MOTE_GL_TYPE_MATRIX, 8, 0},
    {"mat3x2", GL_FLOAT_MAT3x2, MOTE_GL_TYPE_MATRIX, 6, 0},
    {"mat3x4", GL_FLOAT_MAT3x4, MOTE_GL_TYPE_MATRIX, 12, 0},
    {"mat4x2", GL_FLOAT_MAT4x2, MOTE_GL_TYPE_MATRIX, 8, 0},
    {"mat4x3", GL_FLOAT_MAT4x3, MOTE_GL_TYPE_MATRIX, 12, 0},
    {"sampler2D", GL_SAMPLER_2D, MOTE_GL_TYPE_SAMPLER, 0, GL_TEXTURE_2D},
    {"sampler2DShadow", GL_SAMPLER_2D_SHADOW, MOTE_GL_TYPE_SAMPLER, 0, GL_TEXTURE_2D},
    {"samplerCube", GL_SAMPLER_CUBE, MOTE_GL_TYPE_SAMPLER, 0, GL_TEXTURE_CUBE_MAP},
    {"samplerCubeShadow", GL_SAMPLER_CUBE_SHADOW, MOTE_GL_TYPE_SAMPLER, 0, GL_TEXTURE_CUBE_MAP},
    {"sampler2DArray", GL_SAMPLER_2D_ARRAY, MOTE_GL_TYPE_SAMPLER, 0, GL_TEXTURE_2D_ARRAY},
    {"sampler2DArrayShadow", GL_SAMPLER_2D_ARRAY_SHADOW, MOTE_GL_TYPE_SAMPLER, 0,
     GL_TEXTURE_2D_ARRAY},
    {"sampler3D", GL_SAMPLER_3D, MOTE_GL_TYPE_SAMPLER, 0, GL_TEXTURE_3D},
};

uint64_t mote_gl_name_key(const char *name) {
    return name ? mote_hash_bytes(0, name, strlen(name)) : mote_hash_bytes(0, "", 0);
}

const char *mote_gl_add_parameter(mote_gl_parameters *parameters, const char *name, GLint location,
                                  GLenum type, GLint length) {
    mote_gl_parameter parameter = {mote_gl_name_key(name), NULL, location, length,
                                   parameters->numbers};
    for (int i = 0; i < MOTE_COUNT_OF(types); i++) {
        parameter.type = types[i].id == type ? &types[i] : parameter.type;
    }
    bool sampler = parameter.type && parameter.type->kind == MOTE_GL_TYPE_SAMPLER;
    if (!parameter.type || location < 0 || (sampler && length != 1)) {
        return "must be a scalar, vector or matrix, an array of those, or one sampler of floats, "
               "outside any block";
    }
    if (sampler ? parameters->sampler_count == MOTE_MAX_TEXTURES
                : parameters->value_count == MOTE_MAX_UNIFORMS) {
        return "is one more than a material can set";
    }
    if (parameter.type->numbers * length > MOTE_MAX_UNIFORM_NUMBERS) {
        return "has more numbers than MOTE_MAX_UNIFORM_NUMBERS";
    }
    if (sampler) {
        parameters->samplers[parameters->sampler_count++] = parameter;
    } else {
        parameters->values[parameters->value_count++] = parameter;
        parameters->numbers += parameter.type->numbers * length;
    }
    return NULL;
}

const mote_gl_parameter *mote_gl_find_parameter(const mote_gl_parameter *parameters, int count,
                                                uint64_t name) {
    for (int i = 0; i < count; i++) {
        if (parameters[i].name == name) {
            return &parameters[i];
        }
    }
    return NULL;
}

static double decode_srgb(double c) {
    return c < 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

void mote_gl_convert_uniform(const mote_gl_parameter *parameter, const mote_uniform *uniform,
                             bool linear_color, mote_gl_number *numbers) {
    const mote_gl_type *type = parameter->type;
    bool color = uniform && uniform->type == MOTE_UNIFORM_COLOR;
    for (int i = 0; i < type->numbers * parameter->length; i++) {
        // A vec3 takes a colour without its alpha.
        int index = color && type->numbers == 3 ? i + i / 3 : i;
        double number = uniform && index < uniform->count ? mote_uniform_number(uniform, index) : 0;
        if (color && linear_color && index % 4 != 3) {
            number = decode_srgb(number);
        }
        if (type->kind == MOTE_GL_TYPE_FLOAT || type->kind == MOTE_GL_TYPE_MATRIX) {
            numbers[i].real = (float)number;
        } else {
            numbers[i].integer =
                type->kind == MOTE_GL_TYPE_BOOL ? number != 0 : mote_uniform_integer(number);
        }
    }
}

static PFNGLUNIFORMMATRIX4FVPROC matrix_setter(const GladGLContext *gl, GLenum type) {
    switch (type) {
    case GL_FLOAT_MAT2:
        return gl->UniformMatrix2fv;
    case GL_FLOAT_MAT3:
        return gl->UniformMatrix3fv;
    case GL_FLOAT_MAT2x3:
        return gl->UniformMatrix2x3fv;
    case GL_FLOAT_MAT2x4:
        return gl->UniformMatrix2x4fv;
    case GL_FLOAT_MAT3x2:
        return gl->UniformMatrix3x2fv;
    case GL_FLOAT_MAT3x4:
        return gl->UniformMatrix3x4fv;
    case GL_FLOAT_MAT4x2:
        return gl->UniformMatrix4x2fv;
    case GL_FLOAT_MAT4x3:
        return gl->UniformMatrix4x3fv;
    default:
        return gl->UniformMatrix4fv;
    }
}

void mote_gl_set_parameter(const GladGLContext *gl, const mote_gl_parameter *parameter,
                           const mote_gl_number *numbers) {
    const mote_gl_type *type = parameter->type;
    GLint at = parameter->location;
    if (type->kind == MOTE_GL_TYPE_MATRIX) {
        matrix_setter(gl, type->id)(at, parameter->length, GL_FALSE, &numbers->real);
    } else if (type->kind == MOTE_GL_TYPE_FLOAT) {
        const PFNGLUNIFORM1FVPROC set[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                           gl->Uniform4fv};
        set[type->numbers - 1](at, parameter->length, &numbers->real);
    } else if (type->kind == MOTE_GL_TYPE_UINT) {
        const PFNGLUNIFORM1UIVPROC set[] = {gl->Uniform1uiv, gl->Uniform2uiv, gl->Uniform3uiv,
                                            gl->Uniform4uiv};
        set[type->numbers - 1](at, parameter->length, (const GLuint *)&numbers->integer);
    } else {
        const PFNGLUNIFORM1IVPROC set[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                           gl->Uniform4iv};
        set[type->numbers - 1](at, parameter->length, &numbers->integer);
    }
}
