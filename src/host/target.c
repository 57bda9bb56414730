#include "host/target.h"

#include "base/error.h"
#include "host/gl.h"

#include <stdlib.h>

struct host_target {
    host_gl gl;
    unsigned framebuffer; // 0 for a window's own
    const char *renderer, *version;
};

static void attach(const host_target *target, const host_def *def, unsigned point,
                   unsigned format) {
    unsigned buffer = 0;
    target->gl.GenRenderbuffers(1, &buffer);
    target->gl.BindRenderbuffer(GL_RENDERBUFFER, buffer);
    target->gl.RenderbufferStorage(GL_RENDERBUFFER, format, def->width, def->height);
    target->gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
}

static bool create_framebuffer(host_target *target, const host_def *def) {
    target->gl.GenFramebuffers(1, &target->framebuffer);
    target->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    attach(target, def, GL_COLOR_ATTACHMENT0, def->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8);
    attach(target, def, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    return target->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

host_target *host_target_create(const host_def *def, host_loader loader, mote_error *error) {
    host_target *target = calloc(1, sizeof *target);
    if (!target) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a render target");
        return NULL;
    }
    host_gl_load(&target->gl, loader);
    target->renderer = target->gl.GetString(GL_RENDERER);
    target->version = target->gl.GetString(GL_VERSION);
    if (!target->gl.BindFramebuffer || (def->headless && !create_framebuffer(target, def))) {
        mote_fail(error, MOTE_ERROR_GL, "the driver cannot draw a picture of this size: %s",
                  target->renderer);
        free(target);
        return NULL;
    }
    return target;
}

const char *host_target_renderer(const host_target *target) {
    return target->renderer;
}

const char *host_target_version(const host_target *target) {
    return target->version;
}

void host_target_redirect(host_target *target, unsigned framebuffer) {
    target->framebuffer = framebuffer;
}

void host_target_clear(const host_target *target, int width, int height, mote_color color) {
    target->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->gl.Viewport(0, 0, width, height);
    target->gl.ClearColor(color.r * color.a, color.g * color.a, color.b * color.a, color.a);
    target->gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void host_target_finish(const host_target *target) {
    target->gl.Finish();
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

void host_target_read(const host_target *target, int width, int height, uint8_t *pixels) {
    target->gl.BindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    target->gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    flip_rows(pixels, (size_t)width * 4, (size_t)height);
}
