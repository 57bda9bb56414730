#include "gl/pass.h"

#include "gl/renderer.h"

#include <math.h>

enum { SECONDS_IN_HOUR = 3600 };

unsigned mote_gl_fetch_feature(const mote_gl_ring *ring) {
    size_t limit = ring->api->fetch_bytes;
    return limit > 0 && ring->slots[ring->current].size <= limit ? MOTE_GL_FETCH : 0;
}

static void begin(mote_gl_pass *pass) {
    const mote_gl_api *api = &pass->renderer->api;
    const mote_gl_view *view = pass->view;
    mote_gl_begin_drawing(&pass->guard, api, view->depth_test, view->depth_write);
    api->gl.BindVertexArray(pass->renderer->vertex_array);
    pass->depth_from_zero = view->depth_texture && api->clip_control &&
                            mote_gl_integer(api, GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
}

static void set_vector(const GladGLContext *gl, GLint location, mote_vec3 v) {
    gl->Uniform3f(location, v.x, v.y, v.z);
}

static void set_time(const GladGLContext *gl, const GLint *at, double time) {
    double seconds = floor(time);
    gl->Uniform1f(at[MOTE_U_TIME], (float)fmod(time, SECONDS_IN_HOUR));
    gl->Uniform1ui(at[MOTE_U_WHOLE_SECONDS], (GLuint)(int64_t)fmod(seconds, 0x1p32));
    gl->Uniform1f(at[MOTE_U_SECOND_FRACTION], (float)(time - seconds));
}

// Sets what stays the same through the pass. GL ignores the uniforms that a variant lacks.
static void use_program(mote_gl_pass *pass, const mote_gl_program *program) {
    const GladGLContext *gl = &pass->renderer->api.gl;
    const GLint *at = program->locations;
    const mote_gl_eye *eye = pass->eye;
    pass->program = program;
    gl->UseProgram(program->name);
    gl->UniformMatrix4fv(at[MOTE_U_VIEW], 1, GL_FALSE, pass->view->camera.view);
    gl->UniformMatrix4fv(at[MOTE_U_PROJECTION], 1, GL_FALSE, pass->view->camera.projection);
    gl->UniformMatrix4fv(at[MOTE_U_VIEW_PROJECTION], 1, GL_FALSE, eye->view_projection);
    if (pass->model) {
        gl->UniformMatrix4fv(at[MOTE_U_MODEL], 1, GL_FALSE, pass->model);
    }
    set_vector(gl, at[MOTE_U_RIGHT], eye->axes.x);
    set_vector(gl, at[MOTE_U_UP], eye->axes.y);
    set_vector(gl, at[MOTE_U_BACK], eye->axes.z);
    gl->Uniform4f(at[MOTE_U_EYE], eye->place.x, eye->place.y, eye->place.z,
                  eye->perspective ? 1.0F : 0.0F);
    gl->Uniform1f(at[MOTE_U_V_SIGN], eye->y_down ? -1.0F : 1.0F);
    set_time(gl, at, pass->time);
    gl->Uniform1i(at[MOTE_U_TEXTURE], MOTE_GL_UNIT_IMAGE);
    gl->Uniform1i(at[MOTE_U_FRAMES], MOTE_GL_UNIT_FRAMES);
    gl->Uniform1i(at[MOTE_U_WORDS], MOTE_GL_UNIT_WORDS);
    gl->Uniform1i(at[MOTE_U_DEPTH], MOTE_GL_UNIT_DEPTH);
    for (int i = 0; i < program->sampler_count; i++) {
        gl->Uniform1i(program->samplers[i].location, MOTE_GL_UNIT_EXTRA + i);
    }
}

static void set_value(const GladGLContext *gl, mote_gl_parameter parameter, const float *value) {
    switch (parameter.type) {
    case GL_FLOAT:
        gl->Uniform1fv(parameter.location, 1, value);
        break;
    case GL_FLOAT_VEC2:
        gl->Uniform2fv(parameter.location, 1, value);
        break;
    case GL_FLOAT_VEC3:
        gl->Uniform3fv(parameter.location, 1, value);
        break;
    default:
        gl->Uniform4fv(parameter.location, 1, value);
    }
}

static void set_softness(mote_gl_pass *pass, float softness) {
    const mote_gl *renderer = pass->renderer;
    const mote_gl_view *view = pass->view;
    // mote's own sampler also turns off the depth comparison that the host's texture may have.
    mote_gl_binding depth = {view->depth_texture,
                             renderer->samplers[MOTE_GL_NEAREST][MOTE_GL_CLAMP]};
    mote_gl_bind_texture(&pass->guard, MOTE_GL_UNIT_DEPTH, depth);
    renderer->api.gl.Uniform4f(pass->program->locations[MOTE_U_SOFT],
                               view->depth_texture ? 1 / fmaxf(softness, 1e-20F) : 0,
                               view->depth_texture_scale, pass->depth_from_zero ? 1.0F : 2.0F,
                               pass->depth_from_zero ? 0.0F : -1.0F);
}

static void apply_paint(mote_gl_pass *pass, const mote_gl_paint *paint) {
    const GladGLContext *gl = &pass->renderer->api.gl;
    const mote_gl_program *program = paint->program;
    if (program != pass->program) {
        use_program(pass, program);
    }
    mote_gl_set_blend(&pass->renderer->api, paint->blend);
    if (paint->image.texture) {
        mote_gl_bind_texture(&pass->guard, MOTE_GL_UNIT_IMAGE, paint->image);
    }
    if (paint->frames.texture) {
        mote_gl_bind_texture(&pass->guard, MOTE_GL_UNIT_FRAMES, paint->frames);
    }
    if (program->variant.features & MOTE_GL_SOFT) {
        set_softness(pass, paint->softness);
    }
    gl->Uniform1f(program->locations[MOTE_U_LAST_LEVEL], paint->last_level);
    gl->Uniform2f(program->locations[MOTE_U_SHEET], paint->last_frame, paint->aspect);
    for (int i = 0; i < program->value_count; i++) {
        set_value(gl, program->values[i], paint->values[i]);
    }
    for (int i = 0; i < program->sampler_count; i++) {
        mote_gl_bind_texture(&pass->guard, (mote_gl_unit)(MOTE_GL_UNIT_EXTRA + i),
                             paint->extras[i]);
    }
}

static void enable_attributes(mote_gl *renderer, unsigned wanted) {
    const GladGLContext *gl = &renderer->api.gl;
    for (GLuint i = 0; i < MOTE_GL_MAX_STREAMS; i++) {
        if ((wanted ^ renderer->attributes) >> i & 1) {
            (wanted >> i & 1 ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(i);
        }
    }
    renderer->attributes = wanted;
}

// `divisor` is 1 for streams that step with the instance, and 0 for those that step with the
// vertex.
static void point_attributes(mote_gl *renderer, const mote_gl_command *command, GLuint divisor) {
    const GladGLContext *gl = &renderer->api.gl;
    unsigned streams = command->paint.program->variant.streams;
    enable_attributes(renderer, streams);
    gl->BindBuffer(GL_ARRAY_BUFFER, command->buffer);
    for (GLuint i = 0; i < MOTE_GL_MAX_STREAMS; i++) {
        if (streams >> i & 1) {
            gl->VertexAttribIPointer(i, 1, GL_UNSIGNED_INT, command->strides[i],
                                     mote_gl_offset(command->starts[i]));
            gl->VertexAttribDivisor(i, divisor);
        }
    }
}

// A fetching program has no attributes, but the compatibility profile draws only with the first one
// enabled. Any buffer with a byte for each vertex will do.
static void clear_attributes(mote_gl *renderer) {
    const GladGLContext *gl = &renderer->api.gl;
    enable_attributes(renderer, renderer->api.compatibility ? 1 : 0);
    if (renderer->api.compatibility) {
        gl->BindBuffer(GL_ARRAY_BUFFER, renderer->quad_indices);
        gl->VertexAttribIPointer(0, 1, GL_UNSIGNED_BYTE, 0, NULL);
        gl->VertexAttribDivisor(0, 0);
    }
}

static void draw_fetched_quads(mote_gl_pass *pass, const mote_gl_command *command) {
    mote_gl *renderer = pass->renderer;
    const GladGLContext *gl = &renderer->api.gl;
    if (pass->fetched_buffer != command->buffer) {
        pass->fetched_buffer = command->buffer;
        mote_gl_bind_texture(&pass->guard, MOTE_GL_UNIT_WORDS,
                             (mote_gl_binding){renderer->words, 0});
        gl->TexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, command->buffer);
    }
    clear_attributes(renderer);
    GLint starts[MOTE_GL_MAX_STREAMS];
    for (int i = 0; i < MOTE_GL_MAX_STREAMS; i++) {
        starts[i] = (GLint)(command->starts[i] / sizeof(uint32_t));
    }
    GLint count = (GLint)command->count;
    GLint instances = (count - 1) / MOTE_GL_QUADS_IN_INSTANCE + 1;
    GLint each = (count - 1) / instances + 1;
    gl->Uniform1iv(pass->program->locations[MOTE_U_STARTS], MOTE_GL_MAX_STREAMS, starts);
    gl->Uniform2i(pass->program->locations[MOTE_U_QUADS], each, count);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->quad_indices);
    gl->DrawElementsInstanced(GL_TRIANGLES, each * 6, GL_UNSIGNED_SHORT, NULL, instances);
}

void mote_gl_pass_draw(mote_gl_pass *pass, const mote_gl_command *command) {
    const GladGLContext *gl = &pass->renderer->api.gl;
    if (pass->draws++ == 0) {
        begin(pass);
    }
    apply_paint(pass, &command->paint);
    set_vector(gl, pass->program->locations[MOTE_U_AXIS], command->facing_axis);
    unsigned features = pass->program->variant.features;
    if (features & MOTE_GL_RIBBON) {
        point_attributes(pass->renderer, command, 0);
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, command->index_buffer);
        gl->DrawElements(GL_TRIANGLES, (GLsizei)command->count, GL_UNSIGNED_INT,
                         mote_gl_offset(command->index_start));
    } else if (features & MOTE_GL_FETCH) {
        draw_fetched_quads(pass, command);
    } else {
        point_attributes(pass->renderer, command, 1);
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)command->count);
    }
}

void mote_gl_pass_end(mote_gl_pass *pass) {
    if (pass->draws > 0) {
        mote_gl_end_drawing(&pass->guard);
        pass->renderer->stats.draws += pass->draws;
    }
}
