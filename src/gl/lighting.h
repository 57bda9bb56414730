// Turns the settings of the built-in scene function into the uniforms of shaders/lighting.glsl.
#ifndef MOTE_GL_LIGHTING_H
#define MOTE_GL_LIGHTING_H

#include <mote/gl.h>

enum { MOTE_GL_LIGHTS = MOTE_MAX_POINT_LIGHTS + 2, MOTE_GL_LIGHTING_UNIFORMS = 8 };

typedef struct mote_gl_lighting_values {
    mote_uniform uniforms[MOTE_GL_LIGHTING_UNIFORMS]; // they point at the rest
    mote_color colors[MOTE_GL_LIGHTS];
    float intensities[MOTE_GL_LIGHTS];
    float points[MOTE_MAX_POINT_LIGHTS][4];
} mote_gl_lighting_values;

mote_result mote_gl_convert_lighting(const mote_lighting *lighting, mote_gl_lighting_values *values,
                                     mote_error *error);

#endif
