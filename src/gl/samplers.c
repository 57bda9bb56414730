#include "gl/samplers.h"

#include "base/error.h"

static GLuint make_sampler(const GladGLContext *gl, int filter, int wrap) {
    static const GLint minification[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    if (sampler) {
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, minification[filter]);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                              filter == MOTE_GL_NEAREST ? GL_NEAREST : GL_LINEAR);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S,
                              wrap & MOTE_GL_REPEAT_U ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T,
                              wrap & MOTE_GL_REPEAT_V ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    return sampler;
}

mote_result mote_gl_make_samplers(const mote_gl_api *api, mote_gl_samplers *samplers,
                                  mote_error *error) {
    for (int filter = 0; filter < MOTE_GL_FILTER_COUNT; filter++) {
        for (int wrap = 0; wrap < MOTE_GL_WRAP_COUNT; wrap++) {
            samplers->names[filter][wrap] = make_sampler(&api->gl, filter, wrap);
            if (!samplers->names[filter][wrap]) {
                return mote_fail(error, MOTE_ERROR_GL, "OpenGL could not make a sampler");
            }
        }
    }
    return MOTE_OK;
}

void mote_gl_delete_samplers(const mote_gl_api *api, const mote_gl_samplers *samplers) {
    for (int filter = 0; filter < MOTE_GL_FILTER_COUNT; filter++) {
        api->gl.DeleteSamplers(MOTE_GL_WRAP_COUNT, samplers->names[filter]);
    }
}
