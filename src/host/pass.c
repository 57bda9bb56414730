#include "host/pass.h"

#include "base/error.h"

#include <string.h>

static const char cover_viewport[] = "out vec2 uv;\n"
                                     "void main() {\n"
                                     "    uv = CORNER;\n"
                                     "    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);\n"
                                     "}\n";

static bool is_es(const host_gl *gl) {
    return strstr(gl->GetString(GL_VERSION), "OpenGL ES") != NULL;
}

static bool attach_shader(const host_gl *gl, unsigned program, unsigned stage, const char *source,
                          char *log, int log_size) {
    const char *const parts[] = {is_es(gl) ? "#version 300 es\n" : "#version 330\n",
                                 "precision highp float;\n"
                                 "#define CORNER vec2(gl_VertexID & 1, gl_VertexID >> 1)\n",
                                 source};
    const unsigned shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 3, parts, NULL);
    gl->CompileShader(shader);
    int compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, log_size, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled;
}

mote_result host_pass_create(const host_gl *gl, host_pass *pass, const char *vertex,
                             const char *fragment, mote_error *error) {
    char log[400] = "";
    int linked = 0;
    pass->program = gl->CreateProgram();
    if (attach_shader(gl, pass->program, GL_VERTEX_SHADER, vertex ? vertex : cover_viewport, log,
                      sizeof log) &&
        attach_shader(gl, pass->program, GL_FRAGMENT_SHADER, fragment, log, sizeof log)) {
        gl->LinkProgram(pass->program);
        gl->GetProgramiv(pass->program, GL_LINK_STATUS, &linked);
        gl->GetProgramInfoLog(pass->program, sizeof log, NULL, log);
    }
    if (!linked) {
        host_pass_release(gl, pass);
        return mote_fail(error, MOTE_ERROR_SHADER, "the driver refused a shader of the scene: %s",
                         log);
    }
    gl->GenVertexArrays(1, &pass->vertex_array);
    return MOTE_OK;
}

void host_pass_release(const host_gl *gl, host_pass *pass) {
    gl->DeleteProgram(pass->program);
    gl->DeleteVertexArrays(1, &pass->vertex_array);
    *pass = (host_pass){0};
}

void host_pass_begin(const host_gl *gl, const host_pass *pass) {
    gl->UseProgram(pass->program);
    gl->BindVertexArray(pass->vertex_array);
}

void host_pass_draw(const host_gl *gl) {
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    gl->BindVertexArray(0);
    gl->UseProgram(0);
}

int host_pass_uniform(const host_gl *gl, const host_pass *pass, const char *name) {
    return gl->GetUniformLocation(pass->program, name);
}

void host_pass_set(const host_gl *gl, const host_pass *pass, const char *name, float value) {
    gl->Uniform1f(host_pass_uniform(gl, pass, name), value);
}

void host_pass_set_texture(const host_gl *gl, const host_pass *pass, const char *name, int unit,
                           unsigned texture) {
    gl->ActiveTexture(GL_TEXTURE0 + (unsigned)unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->Uniform1i(host_pass_uniform(gl, pass, name), unit);
}

static bool create_surface(const host_gl *gl, host_surface *surface) {
    static const struct {
        int stored, filter;
        unsigned channels, type, attachment;
    } formats[] = {
        [HOST_RGBA8] = {GL_RGBA8, GL_LINEAR, GL_RGBA, GL_UNSIGNED_BYTE, GL_COLOR_ATTACHMENT0},
        [HOST_RGBA16F] = {GL_RGBA16F, GL_LINEAR, GL_RGBA, GL_HALF_FLOAT, GL_COLOR_ATTACHMENT0},
        [HOST_DEPTH_STENCIL] = {GL_DEPTH24_STENCIL8, GL_NEAREST, GL_DEPTH_STENCIL,
                                GL_UNSIGNED_INT_24_8, GL_DEPTH_STENCIL_ATTACHMENT}};
    const host_format format = surface->format;
    gl->GenTextures(1, &surface->texture);
    gl->BindTexture(GL_TEXTURE_2D, surface->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, formats[format].filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, formats[format].filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, formats[format].stored, surface->width, surface->height, 0,
                   formats[format].channels, formats[format].type, NULL);
    gl->BindTexture(GL_TEXTURE_2D, 0);
    gl->GenFramebuffers(1, &surface->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, formats[format].attachment, GL_TEXTURE_2D,
                             surface->texture, 0);
    if (format == HOST_DEPTH_STENCIL) { // or GL 3.3 calls it incomplete, for lack of colour
        const unsigned none = 0;
        gl->DrawBuffers(1, &none);
        gl->ReadBuffer(none);
    }
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

// Trying a single pixel tells a missing format from a lack of memory.
static bool can_draw_to(const host_gl *gl, host_format format) {
    host_surface pixel = {.width = 1, .height = 1, .format = format};
    const bool complete = create_surface(gl, &pixel);
    host_surface_release(gl, &pixel);
    return complete;
}

mote_result host_surface_fit(const host_gl *gl, host_surface *surface, host_format format,
                             int width, int height, mote_error *error) {
    if (surface->width == width && surface->height == height && surface->format == format) {
        return MOTE_OK;
    }
    host_surface_release(gl, surface);
    *surface = (host_surface){.width = width, .height = height, .format = format};
    if (create_surface(gl, surface)) {
        return MOTE_OK;
    }
    host_surface_release(gl, surface);
    if (format == HOST_RGBA16F && !can_draw_to(gl, format)) {
        return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                         "linear colour and bloom need a half-float render target, which %s lacks; "
                         "before ES 3.2 that takes EXT_color_buffer_half_float or "
                         "EXT_color_buffer_float",
                         gl->GetString(GL_RENDERER));
    }
    return mote_fail(error, MOTE_ERROR_GL, "the driver cannot make a render target of %dx%d: %s",
                     width, height, gl->GetString(GL_RENDERER));
}

void host_surface_release(const host_gl *gl, host_surface *surface) {
    gl->DeleteFramebuffers(1, &surface->framebuffer);
    gl->DeleteTextures(1, &surface->texture);
    *surface = (host_surface){0};
}

void host_surface_bind(const host_gl *gl, const host_surface *surface) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    gl->Viewport(0, 0, surface->width, surface->height);
}
