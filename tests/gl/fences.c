// That the renderer and the sprite batch use their rings' fences; ring.c tests the rings.
#include "fixture.h"

#include <string.h>

static bool unfenced; // a draw has been issued since the last fence

static void GLAD_API_PTR watch_draw(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                    GLsizei instances) {
    unfenced = true;
    GL.DrawElementsInstanced(mode, count, type, indices, instances);
}

static GLsync GLAD_API_PTR watch_fence(GLenum condition, GLbitfield flags) {
    unfenced = false;
    return GL.FenceSync(condition, flags);
}

static GLenum GLAD_API_PTR never_ready(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    return timeout == 0 ? GL_TIMEOUT_EXPIRED : GL.ClientWaitSync(fence, flags, timeout);
}

static mote_gl_function slow_loader(const char *name) {
    if (strcmp(name, "glDrawElementsInstanced") == 0) {
        return (mote_gl_function)watch_draw;
    }
    if (strcmp(name, "glFenceSync") == 0) {
        return (mote_gl_function)watch_fence;
    }
    return strcmp(name, "glClientWaitSync") == 0 ? (mote_gl_function)never_ready
                                                 : driver_loader(name);
}

TEST_GL(fences, follow_every_submit_and_their_waits_are_counted) {
    driver_require(fixture.api.buffer_storage, "buffer storage");
    fixture.def.loader = slow_loader;
    fixture.def.frames_in_flight = 4;
    fixture_renew();
    mote_layer_def layer = quad_layer(MOTE_DOT, 8);
    add_quad(&layer, CENTER, WHITE);
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    mote_gl_view view = mote_default_gl_view(&fixture.camera);
    for (int frame = 0; frame < 10; frame++) {
        MUST(mote_gl_prepare(fixture.renderer, fixture.world, NULL, 0));
        MUST(mote_sprite_batch_set_data(batch, (float[]){1, 1, 0, 1, 1, 1, 0}, NULL, 1, NULL));
        for (int i = 0; i < 4; i++) {
            MUST(i % 2 ? mote_gl_submit(fixture.renderer, &view)
                       : mote_sprite_batch_submit(batch, &view));
            cr_expect(!unfenced);
        }
    }
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).fence_waits, 2 * (10 - 4));
}
