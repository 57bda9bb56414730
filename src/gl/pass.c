#include "gl/pass.h"

#include "base/error.h"
#include "gl/indices.h"

#include <math.h>

enum { SECONDS_IN_HOUR = 3600 };

static void begin(mote_gl_pass *pass) {
    const mote_gl_api *api = pass->input->api;
    const mote_gl_view *view = pass->view;
    mote_gl_begin_group(api, "mote");
    mote_gl_begin_drawing(&pass->guard, api, view->depth_test, view->depth_write);
    api->gl.BindVertexArray(pass->input->vertex_array);
    pass->depth_from_zero = view->depth_texture && api->clip_control &&
                            mote_gl_integer(api, GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
}

static void set_vector(const GladGLContext *gl, GLint location, mote_vec3 v) {
    gl->Uniform3f(location, v.x, v.y, v.z);
}

static void set_unit(const GladGLContext *gl, GLint location, mote_gl_texture_point point) {
    gl->Uniform1i(location, (GLint)mote_gl_unit_of(point));
}

static void set_time(const GladGLContext *gl, const GLint *at, double time) {
    double seconds = floor(time);
    gl->Uniform1f(at[MOTE_U_TIME], (float)fmod(time, SECONDS_IN_HOUR));
    gl->Uniform1ui(at[MOTE_U_WHOLE_SECONDS], (GLuint)(int64_t)fmod(seconds, 0x1p32));
    gl->Uniform1f(at[MOTE_U_SECOND_FRACTION], (float)(time - seconds));
}

static void set_pixels(mote_gl_pass *pass) {
    const GladGLContext *gl = &pass->input->api->gl;
    if (pass->viewport[2] == 0) {
        gl->GetIntegerv(GL_VIEWPORT, pass->viewport);
    }
    const float side = (float)mote_max_int(pass->view->pixel_size, 1);
    gl->Uniform2f(pass->program->locations[MOTE_U_PIXELS], (float)pass->viewport[2] / side,
                  (float)pass->viewport[3] / side);
}

// Sets what stays the same through the pass. GL ignores the uniforms that a variant lacks.
static void use_program(mote_gl_pass *pass, const mote_gl_program *program) {
    const GladGLContext *gl = &pass->input->api->gl;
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
    gl->Uniform4f(at[MOTE_U_EYE], eye->position.x, eye->position.y, eye->position.z,
                  eye->perspective ? 1.0F : 0.0F);
    gl->Uniform1f(at[MOTE_U_V_SIGN], eye->y_down ? -1.0F : 1.0F);
    set_time(gl, at, pass->time);
    if (program->variant.features & MOTE_GL_SNAP) {
        set_pixels(pass);
    }
    set_unit(gl, at[MOTE_U_TEXTURE], MOTE_GL_POINT_IMAGE);
    set_unit(gl, at[MOTE_U_FRAMES], MOTE_GL_POINT_FRAMES);
    set_unit(gl, at[MOTE_U_BUFFER], MOTE_GL_POINT_BUFFER);
    set_unit(gl, at[MOTE_U_OVERFLOW], MOTE_GL_POINT_OVERFLOW);
    set_unit(gl, at[MOTE_U_DEPTH], MOTE_GL_POINT_DEPTH);
    for (int i = 0; i < program->material.sampler_count; i++) {
        set_unit(gl, program->material.samplers[i].location,
                 (mote_gl_texture_point)(MOTE_GL_POINT_EXTRA + i));
    }
    if (program->variant.features & MOTE_GL_NORMAL) {
        set_unit(gl, at[MOTE_U_NORMAL_MAP], MOTE_GL_POINT_NORMAL_MAP);
        mote_gl_scene_apply(pass->scene, &program->scene, &pass->guard);
    }
}

static void set_softness(mote_gl_pass *pass, float softness) {
    const mote_gl_view *view = pass->view;
    mote_gl_binding depth = {view->depth_texture, mote_gl_data_sampler(pass->samplers)};
    mote_gl_bind_texture(&pass->guard, MOTE_GL_POINT_DEPTH, depth);
    pass->input->api->gl.Uniform4f(pass->program->locations[MOTE_U_SOFT],
                                   view->depth_texture ? 1 / fmaxf(softness, 1e-20F) : 0,
                                   view->depth_texture_scale, pass->depth_from_zero ? 1.0F : 2.0F,
                                   pass->depth_from_zero ? 0.0F : -1.0F);
}

static void apply_shading(mote_gl_pass *pass, const mote_gl_shading *shading) {
    const GladGLContext *gl = &pass->input->api->gl;
    const mote_gl_program *program = shading->program;
    if (program != pass->program) {
        use_program(pass, program);
    }
    mote_gl_set_blend(pass->input->api, shading->blend);
    if (shading->image.texture) {
        mote_gl_bind_texture(&pass->guard, MOTE_GL_POINT_IMAGE, shading->image);
    }
    if (shading->frames.texture) {
        mote_gl_bind_texture(&pass->guard, MOTE_GL_POINT_FRAMES, shading->frames);
    }
    if (program->variant.features & MOTE_GL_SOFT) {
        set_softness(pass, shading->softness);
    }
    gl->Uniform1f(program->locations[MOTE_U_LAST_LEVEL], shading->last_level);
    gl->Uniform2f(program->locations[MOTE_U_SHEET], shading->last_frame, shading->aspect);
    if (program->variant.features & MOTE_GL_NORMAL) {
        gl->Uniform2fv(program->locations[MOTE_U_SHAPE], 1, shading->shape);
        gl->Uniform4fv(program->locations[MOTE_U_SURFACE_KIND], 1, shading->surface_kind);
    }
    if (shading->normal_map.texture) {
        mote_gl_bind_texture(&pass->guard, MOTE_GL_POINT_NORMAL_MAP, shading->normal_map);
    }
    if (program->variant.look) {
        mote_gl_apply_look(&shading->look, program, pass->samplers, pass->view, pass->time,
                           &pass->guard);
    }
    for (int i = 0; i < program->material.value_count; i++) {
        const mote_gl_parameter *value = &program->material.values[i];
        mote_gl_set_parameter(gl, value, pass->numbers + shading->first_number + value->start);
    }
    for (int i = 0; i < program->material.sampler_count; i++) {
        mote_gl_bind_target(&pass->guard, (mote_gl_texture_point)(MOTE_GL_POINT_EXTRA + i),
                            program->material.samplers[i].type->target, shading->extras[i]);
    }
}

// Tells a program that reads streams from a texture where each begins.
static void set_starts(const mote_gl_pass *pass, const mote_gl_command *command) {
    GLint starts[MOTE_GL_MAX_STREAMS];
    for (int i = 0; i < MOTE_GL_MAX_STREAMS; i++) {
        starts[i] = (GLint)(command->starts[i] / sizeof(uint32_t));
    }
    pass->input->api->gl.Uniform1iv(pass->program->locations[MOTE_U_STARTS], MOTE_GL_MAX_STREAMS,
                                    starts);
}

static void draw_fetched_quads(mote_gl_pass *pass, const mote_gl_command *command) {
    const GladGLContext *gl = &pass->input->api->gl;
    if (pass->fetched_buffer != command->buffer) {
        pass->fetched_buffer = command->buffer;
        mote_gl_bind_texture(&pass->guard, MOTE_GL_POINT_BUFFER,
                             (mote_gl_binding){pass->input->buffer_texture, 0});
        gl->TexBuffer(GL_TEXTURE_BUFFER, GL_R32UI, command->buffer);
    }
    set_starts(pass, command);
    GLint count = (GLint)command->count;
    GLint instances = (count - 1) / MOTE_GL_QUADS_IN_INSTANCE + 1;
    GLint each = (count - 1) / instances + 1;
    gl->Uniform2i(pass->program->locations[MOTE_U_QUADS], each, count);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->input->quad_indices);
    gl->DrawElementsInstanced(GL_TRIANGLES, each * 6, GL_UNSIGNED_SHORT, NULL, instances);
}

static void draw_meshes(const mote_gl_pass *pass, const mote_gl_command *command) {
    const GladGLContext *gl = &pass->input->api->gl;
    gl->DepthMask(command->depth_write || pass->view->depth_write);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, command->mesh->indices);
    gl->DrawElementsInstanced(GL_TRIANGLES, command->mesh->index_count, GL_UNSIGNED_INT, NULL,
                              (GLsizei)command->count);
    gl->DepthMask(pass->view->depth_write);
}

void mote_gl_pass_draw(mote_gl_pass *pass, const mote_gl_command *command) {
    const GladGLContext *gl = &pass->input->api->gl;
    if (mote_gl_distorts(command) && !pass->view->color_texture) {
        mote_fail(
            &pass->failure, MOTE_ERROR_INVALID,
            "material \"%s\" has a distortion, which needs a copy of the scene: submit a view "
            "with a color_texture",
            command->shading.name);
        return;
    }
    if (pass->draws++ == 0) {
        begin(pass);
    }
    mote_gl_begin_group(pass->input->api, command->shading.name);
    apply_shading(pass, &command->shading);
    set_vector(gl, pass->program->locations[MOTE_U_AXIS], command->facing_axis);
    mote_gl_set_attributes(pass->input, command);
    mote_gl_variant variant = pass->program->variant;
    if (variant.fit == MOTE_GL_GENERAL) {
        gl->Uniform1ui(pass->program->locations[MOTE_U_PRESENT], command->streams);
    }
    if (variant.features & MOTE_GL_FORM) {
        set_vector(gl, pass->program->locations[MOTE_U_PIVOT], command->pivot);
        set_vector(gl, pass->program->locations[MOTE_U_FORM], command->form);
    }
    if (variant.overflow) {
        mote_gl_binding overflow = {command->overflow_texture,
                                    mote_gl_data_sampler(pass->samplers)};
        mote_gl_bind_texture(&pass->guard, MOTE_GL_POINT_OVERFLOW, overflow);
        set_starts(pass, command);
    }
    if (variant.features & MOTE_GL_RIBBON) {
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, command->index_buffer);
        gl->DrawElements(GL_TRIANGLES, (GLsizei)command->count, GL_UNSIGNED_INT,
                         mote_gl_offset(command->index_start));
    } else if (command->mesh) {
        draw_meshes(pass, command);
    } else if (variant.features & MOTE_GL_FETCH) {
        draw_fetched_quads(pass, command);
    } else {
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)command->count);
    }
    mote_gl_end_group(pass->input->api);
}

void mote_gl_pass_end(mote_gl_pass *pass) {
    if (pass->draws > 0) {
        mote_gl_end_drawing(&pass->guard);
        mote_gl_end_group(pass->input->api);
    }
}
