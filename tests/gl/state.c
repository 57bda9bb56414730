#include "busy_scene.h"
#include "host_state.h"

#include <string.h>

TEST_EACH_TIER(state, scrambled_by_the_host_spoils_nothing_and_is_left_as_it_was) {
    build_busy_scene();
    host_clear(fixture.host, BLACK);
    scramble_state();
    state_dump before = dump_state();
    fixture_renew();
    expect_state(&before, "creating");
    MUST(mote_gl_prepare(fixture.renderer, fixture.world, NULL, 0));
    expect_state(&before, "preparing");
    MUST(draw_busy_scene(fixture.renderer));
    expect_state(&before, "drawing");
    expect_busy_scene();
    mote_gl_trim(fixture.renderer);
    expect_state(&before, "trimming");
    mote_gl_destroy(fixture.renderer);
    fixture.renderer = NULL;
    expect_state(&before, "destroying");
}

// NVIDIA's drivers report 0 for a context that was made without asking for a profile. Taken for
// core, a compatibility context would keep the host's alpha test; the reverse gives GL errors.
TEST_EACH_TIER(state, is_guarded_when_the_driver_reports_no_profile) {
    build_busy_scene();
    host_clear(fixture.host, BLACK);
    scramble_state();
    state_dump before = dump_state();
    driver_override(GL_CONTEXT_PROFILE_MASK, 0);
    fixture_renew();
    MUST(draw_busy_scene(fixture.renderer));
    expect_state(&before, "drawing");
    expect_busy_scene();
}

TEST_BOTH_PATHS(state, that_is_the_default_is_left_as_it_was_too) {
    build_busy_scene();
    host_clear(fixture.host, BLACK);
    state_dump before = dump_state();
    MUST(draw_busy_scene(fixture.renderer));
    expect_state(&before, "drawing");
    expect_busy_scene();
}

static int queries;

static void GLAD_API_PTR counting_get(GLenum name, GLint *values) {
    queries++;
    GL.GetIntegerv(name, values);
}

static GLboolean GLAD_API_PTR counting_is_enabled(GLenum name) {
    queries++;
    return GL.IsEnabled(name);
}

static mote_gl_function counting_loader(const char *name) {
    if (strcmp(name, "glGetIntegerv") == 0) {
        return (mote_gl_function)counting_get;
    }
    if (strcmp(name, "glIsEnabled") == 0) {
        return (mote_gl_function)counting_is_enabled;
    }
    return driver_loader(name);
}

TEST_BOTH_PATHS(state, is_never_queried_when_the_host_opts_out) {
    build_busy_scene();
    host_clear(fixture.host, BLACK);
    scramble_state();
    fixture.def.loader = counting_loader;
    fixture.def.restore_state = false;
    fixture_renew();
    queries = 0;
    MUST(draw_busy_scene(fixture.renderer));
    EXPECT_EQUAL(queries, 0);
    expect_busy_scene();
}

TEST_GL(state, is_queried_only_around_a_submit_that_draws) {
    driver_require(fixture.api.buffer_storage, "buffer storage");
    fixture.def.loader = counting_loader;
    fixture_renew();
    queries = 0;
    fixture_draw(BLACK);
    EXPECT_EQUAL(queries, 0);
    build_busy_scene();
    for (int frame = 0; frame < fixture.def.frames_in_flight; frame++) {
        fixture_draw(BLACK);
    }
    queries = 0;
    MUST(mote_gl_prepare(fixture.renderer, fixture.world, NULL, 0));
    EXPECT_EQUAL(queries, 0);
    fixture_draw(BLACK);
    EXPECT_BETWEEN(queries, 1, 40);
}

TEST_GL(state, survives_a_program_that_the_host_deleted_while_it_was_current) {
    build_busy_scene();
    scramble_state();
    GL.DeleteProgram((GLuint)mote_gl_integer(&fixture.api, GL_CURRENT_PROGRAM));
    MUST(draw_busy_scene(fixture.renderer));
    EXPECT_EQUAL(mote_gl_integer(&fixture.api, GL_CURRENT_PROGRAM), 0);
}

TEST_GL(state, of_the_viewport_scissor_and_mask_applies_and_nothing_is_cleared) {
    mote_material_def def = image_def(NULL);
    fill_with(&def, WHITE);
    host_clear(fixture.host, BLUE);
    GL.Viewport(32, 0, 32, 64);
    GL.Enable(GL_SCISSOR_TEST);
    GL.Scissor(0, 0, 64, 32);
    GL.ColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    MUST(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera));
    fixture_read();
    EXPECT_RGB(48, 16, 255, 0, 255);
    EXPECT_RGB(16, 16, 0, 0, 255);
    EXPECT_RGB(48, 48, 0, 0, 255);
}

TEST_GL(state, keeps_an_error_that_the_host_has_yet_to_read) {
    build_busy_scene();
    if (GL.DebugMessageCallback) {
        GL.Disable(GL_DEBUG_OUTPUT);
    }
    GL.Enable(0xFFFF);
    fixture_renew();
    MUST(draw_busy_scene(fixture.renderer));
    EXPECT_EQUAL(GL.GetError(), GL_INVALID_ENUM);
}
