// What the host draws to. It names the few GL calls that it makes itself, so that a program is free
// to bring any loader of its own.
#include "host/context.h"
#include "host/png.h"

#include <stdlib.h>

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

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
#define DECLARE(result, name, ...) result(GL_CALL *name)(__VA_ARGS__);
#define LOAD(result, name, ...) gl->name = (result(GL_CALL *)(__VA_ARGS__))loader("gl" #name);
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
        host_fail(error, MOTE_ERROR_MEMORY, "host", "out of memory");
        return NULL;
    }
    GL_FUNCTIONS(LOAD)
    gl->renderer = gl->GetString(GL_RENDERER);
    gl->version = gl->GetString(GL_VERSION);
    if (!gl->BindFramebuffer || (def->headless && !create_framebuffer(gl, def))) {
        host_fail(error, MOTE_ERROR_GL, "the driver cannot draw a picture of this size",
                  gl->renderer);
        free(gl);
        return NULL;
    }
    return gl;
}

const char *host_renderer_name(const host_context *host) {
    return host->target->renderer;
}

const char *host_version_name(const host_context *host) {
    return host->target->version;
}

void host_clear(host_context *host, mote_color color) {
    const host_target *gl = host->target;
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    gl->Viewport(0, 0, host_width(host), host_height(host));
    gl->ClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void host_finish(host_context *host) {
    host->target->Finish();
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

void host_read_pixels(host_context *host, uint8_t *pixels) {
    const host_target *gl = host->target;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, gl->framebuffer);
    gl->ReadPixels(0, 0, host_width(host), host_height(host), GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    flip_rows(pixels, (size_t)host_width(host) * 4, (size_t)host_height(host));
}

mote_result host_save_png(host_context *host, const char *path, mote_error *error) {
    const size_t count = (size_t)host_width(host) * (size_t)host_height(host);
    uint8_t *pixels = malloc(count * 4);
    if (!pixels) {
        return host_fail(error, MOTE_ERROR_MEMORY, path, "out of memory");
    }
    host_read_pixels(host, pixels);
    host_straighten_alpha(pixels, count);
    const mote_result result =
        host_write_png(path, pixels, host_width(host), host_height(host), error);
    free(pixels);
    return result;
}
