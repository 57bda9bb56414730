// The few GL calls made here are declared here, so that a program is free to bring its own loader.
#include "host/target.h"

#include "base/error.h"

#include <stdlib.h>

enum {
    GL_DEPTH_BUFFER_BIT = 0x0100,
    GL_STENCIL_BUFFER_BIT = 0x0400,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_RGBA = 0x1908,
    GL_RENDERER = 0x1F01,
    GL_VERSION = 0x1F02,
    GL_RGBA8 = 0x8058,
    GL_DEPTH_STENCIL_ATTACHMENT = 0x821A,
    GL_DEPTH24_STENCIL8 = 0x88F0,
    GL_SRGB8_ALPHA8 = 0x8C43,
    GL_READ_FRAMEBUFFER = 0x8CA8,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_FRAMEBUFFER = 0x8D40,
    GL_RENDERBUFFER = 0x8D41
};

#define GL_FUNCTIONS(X)                                                                            \
    X(void, BindFramebuffer, unsigned, unsigned)                                                   \
    X(void, BindRenderbuffer, unsigned, unsigned)                                                  \
    X(unsigned, CheckFramebufferStatus, unsigned)                                                  \
    X(void, Clear, unsigned)                                                                       \
    X(void, ClearColor, float, float, float, float)                                                \
    X(void, Finish, void)                                                                          \
    X(void, FramebufferRenderbuffer, unsigned, unsigned, unsigned, unsigned)                       \
    X(void, GenFramebuffers, int, unsigned *)                                                      \
    X(void, GenRenderbuffers, int, unsigned *)                                                     \
    X(const char *, GetString, unsigned)                                                           \
    X(void, ReadPixels, int, int, int, int, unsigned, unsigned, void *)                            \
    X(void, RenderbufferStorage, unsigned, unsigned, int, int)                                     \
    X(void, Viewport, int, int, int, int)

// NOLINTBEGIN(bugprone-macro-parentheses): types and member names cannot stand in parentheses
#define DECLARE(result, name, ...) result(HOST_GL_CALL *name)(__VA_ARGS__);
#define LOAD(result, name, ...) gl->name = (result(HOST_GL_CALL *)(__VA_ARGS__))loader("gl" #name);
// NOLINTEND(bugprone-macro-parentheses)

struct host_target {
    GL_FUNCTIONS(DECLARE)
    unsigned framebuffer; // 0 for a window's own
    const char *renderer, *version;
};

static void attach(const host_target *gl, const host_def *def, unsigned point, unsigned format) {
    unsigned buffer = 0;
    gl->GenRenderbuffers(1, &buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorage(GL_RENDERBUFFER, format, def->width, def->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
}

static bool create_framebuffer(host_target *gl, const host_def *def) {
    gl->GenFramebuffers(1, &gl->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    attach(gl, def, GL_COLOR_ATTACHMENT0, def->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8);
    attach(gl, def, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

host_target *host_target_create(const host_def *def, host_loader loader, mote_error *error) {
    host_target *gl = calloc(1, sizeof *gl);
    if (!gl) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a render target");
        return NULL;
    }
    GL_FUNCTIONS(LOAD)
    gl->renderer = gl->GetString(GL_RENDERER);
    gl->version = gl->GetString(GL_VERSION);
    if (!gl->BindFramebuffer || (def->headless && !create_framebuffer(gl, def))) {
        mote_fail(error, MOTE_ERROR_GL, "the driver cannot draw a picture of this size: %s",
                  gl->renderer);
        free(gl);
        return NULL;
    }
    return gl;
}

const char *host_target_renderer(const host_target *gl) {
    return gl->renderer;
}

const char *host_target_version(const host_target *gl) {
    return gl->version;
}

void host_target_clear(const host_target *gl, int width, int height, mote_color color) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    gl->Viewport(0, 0, width, height);
    gl->ClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void host_target_finish(const host_target *gl) {
    gl->Finish();
}

static void flip_rows(uint8_t *pixels, size_t row_bytes, size_t rows) {
    for (size_t row = 0; row < rows / 2; row++) {
        uint8_t *top = pixels + row * row_bytes;
        uint8_t *bottom = pixels + (rows - 1 - row) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            const uint8_t byte = top[i];
            top[i] = bottom[i];
            bottom[i] = byte;
        }
    }
}

void host_target_read(const host_target *gl, int width, int height, uint8_t *pixels) {
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, gl->framebuffer);
    gl->ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    flip_rows(pixels, (size_t)width * 4, (size_t)height);
}
