#include "busy_scene.h"

#include <string.h>

static void expect_tier(void) {
    static const char *versions[TIER_COUNT] = {
        [TIER_GL33] = "3.3", [TIER_GL41] = "4.1", [TIER_ES30] = "ES 3.0", [TIER_ES32] = "ES 3.2"};
    tier which = fixture.tier;
    mote_gl_stats stats = mote_gl_get_stats(fixture.renderer);
    EXPECT_TEXT(stats.version, versions[which] ? versions[which] : host_version_name(fixture.host));
    EXPECT_TEXT(stats.renderer, host_renderer_name(fixture.host));
    EXPECT_EQUAL(fixture.api.fetch_bytes > 0, which != TIER_ES30);
    EXPECT_EQUAL(fixture.api.indexed_blend && (which == TIER_ES30 || which == TIER_GL33), false);
    bool may_map = which == TIER_CORE || which == TIER_COMPATIBILITY || which == TIER_ES32;
    bool has_storage = driver_is_llvmpipe() || driver_has_extension("GL_ARB_buffer_storage") ||
                       driver_has_extension("GL_EXT_buffer_storage");
    EXPECT_EQUAL(stats.persistent, may_map && has_storage);
}

TEST_EACH_TIER(tiers, map_persistently_wherever_there_is_buffer_storage) {
    expect_tier();
}

ParameterizedTestParameters(tiers, can_be_imposed_by_the_loader_alone) {
    return fixture_tiers(TIER_COUNT);
}

ParameterizedTest(const tier *which, tiers, can_be_imposed_by_the_loader_alone) {
    fixture_open_unrestricted(*which, false);
    expect_tier();
    build_busy_scene();
    host_clear(fixture.host, BLACK);
    MUST(draw_busy_scene(fixture.renderer));
    expect_busy_scene();
    fixture_close();
}

enum { FRAMES = 100 };

static void draw_growing_frames(bool in_step, uint8_t (*pictures)[SIDE * SIDE * 4]) {
    GLuint targets[FRAMES];
    GL.GenFramebuffers(FRAMES, targets);
    for (int i = 0; i < FRAMES; i++) {
        GLuint texture = host_texture(&(mote_image){SIDE, SIDE, NULL, NULL});
        GL.BindFramebuffer(GL_FRAMEBUFFER, targets[i]);
        GL.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        GL.Clear(GL_COLOR_BUFFER_BIT);
    }
    MUST(mote_emitter_reset(fixture.world, fixture.scene->emitter, 7));
    for (int i = 0; i < FRAMES; i++) {
        scene_step(fixture.scene, 0.02F);
        GL.BindFramebuffer(GL_FRAMEBUFFER, targets[i]);
        MUST(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera));
        if (in_step) {
            GL.Finish();
        }
    }
    for (int i = 0; i < FRAMES; i++) {
        GL.BindFramebuffer(GL_FRAMEBUFFER, targets[i]);
        GL.ReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pictures[i]);
    }
}

TEST_BOTH_PATHS(tiers, draw_a_hundred_queued_frames_as_they_do_one_by_one) {
    static uint8_t expected[FRAMES][SIDE * SIDE * 4];
    static uint8_t queued[FRAMES][SIDE * SIDE * 4];
    mote_layer_def layer = stream_layer(200, 2, 20);
    layer.launch.spread = 2 * PI;
    layer.shape.offset = CENTER;
    layer.look.size = mote_constant(2);
    add_emitter(&layer);
    draw_growing_frames(true, expected);
    cr_assert(memcmp(expected[FRAMES - 2], expected[FRAMES - 1], sizeof expected[0]) != 0);
    for (int copy = 0; copy < 2; copy++) {
        fixture.def.force_copy = copy;
        fixture_renew();
        draw_growing_frames(false, queued);
        cr_expect(memcmp(queued, expected, sizeof queued) == 0);
    }
}

static const char *fake_version;

static const GLubyte *GLAD_API_PTR fake_string(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)fake_version : NULL;
}

static mote_gl_function bare_loader(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (mote_gl_function)fake_string : NULL;
}

static void expect_refusal(const mote_gl_def *def, mote_result code, const char *cause) {
    mote_error error;
    cr_expect(!mote_gl_create(def, &error));
    EXPECT_EQUAL(error.code, code);
    EXPECT_TEXT(error.message, cause);
}

Test(tiers, that_are_too_old_or_missing_are_named) {
    mote_gl_def def = mote_default_gl(bare_loader);
    expect_refusal(&def, MOTE_ERROR_UNSUPPORTED, "no OpenGL context is current");
    const char *old[] = {"2.1 Metal - 83", "3.2.0", "OpenGL ES 2.0", "OpenGL ES-CM 1.1", "none"};
    for (int i = 0; i < MOTE_COUNT_OF(old); i++) {
        fake_version = old[i];
        expect_refusal(&def, MOTE_ERROR_UNSUPPORTED, old[i]);
        expect_refusal(&def, MOTE_ERROR_UNSUPPORTED, "needs OpenGL 3.3 or OpenGL ES 3.0");
    }
    fake_version = "4.6.0";
    expect_refusal(&def, MOTE_ERROR_UNSUPPORTED, "did not find the functions");
}

Test(tiers, bad_settings_are_named) {
    mote_gl_def def = mote_default_gl(NULL);
    expect_refusal(NULL, MOTE_ERROR_INVALID, "loader");
    expect_refusal(&def, MOTE_ERROR_INVALID, "loader");
    def = mote_default_gl(bare_loader);
    def.frames_in_flight = 17;
    expect_refusal(&def, MOTE_ERROR_INVALID, "frames_in_flight");
}

static void shrink(GLenum limit, GLint value) {
    driver_override(limit, value);
    fixture_renew();
}

// A frame too large for a buffer texture is drawn from attributes, as on ES 3.0.
TEST_GL(tiers, give_one_picture_of_random_effects_by_every_path) {
    mote_gl *fetching = fixture.renderer;
    fixture.renderer = NULL;
    fixture.def.force_copy = true;
    shrink(GL_MAX_TEXTURE_BUFFER_SIZE, 1);
    expect_same_random_effects_from(fetching);
    mote_gl_destroy(fetching);
}

TEST_GL(tiers, name_an_image_too_large_for_the_gpu_and_draw_the_rest) {
    static const uint8_t pixels[100 * 4];
    shrink(GL_MAX_TEXTURE_SIZE, 64);
    mote_material_def def = image_def(&(mote_image){100, 1, pixels, NULL});
    def.name = "banner";
    fill_with(&def, WHITE);
    def = image_def(NULL);
    fill_with(&def, GREEN);
    EXPECT_EQUAL(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera), MOTE_ERROR_LIMIT);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "\"banner\" do not fit");
    fixture_read();
    EXPECT_RGB(32, 32, 0, 255, 0);
}
