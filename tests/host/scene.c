// The HDR target, the bloom and the ground, on GL 3.3 and ES 3.0.
#include "host/scene.h"
#include "host/ground.h"
#include "host/pass.h"

#include <criterion/criterion.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 64, SCISSOR_TEST = 0x0C11, COLOR = 0x1800 };

static host_context *host;
static host_scene *scene;
static mote_error error;
static uint8_t pixels[SIDE][SIDE][4];

// Each test opens these in turn.
static void open_scene(bool es) {
    host_def def = host_default_headless(SIDE, SIDE);
    if (es) {
        host_ask_for_es(&def);
    }
    host = host_create(&def, &error);
    cr_assert(host, "%s", error.message);
    scene = host_scene_create(host, &error);
    cr_assert(scene, "%s", error.message);
}

static void close_scene(void) {
    host_scene_destroy(scene);
    host_destroy(host);
}

static void begin(host_scene_def def) {
    cr_assert(host_scene_begin(scene, &def, &error) == MOTE_OK, "%s", error.message);
}

static void end(void) {
    cr_assert(host_scene_end(scene, &error) == MOTE_OK, "%s", error.message);
    cr_expect_eq(((unsigned(HOST_GL_CALL *)(void))host_get_loader(host)("glGetError"))(), 0);
    host_read_pixels(host, &pixels[0][0][0]);
}

// Stores premultiplied grey light in a square at the centre.
static void put_light(int side, float light, float alpha) {
    const host_loader load = host_get_loader(host);
    const int corner = (SIDE - side) / 2;
    ((void(HOST_GL_CALL *)(unsigned))load("glEnable"))(SCISSOR_TEST);
    ((void(HOST_GL_CALL *)(int, int, int, int))load("glScissor"))(corner, corner, side, side);
    ((void(HOST_GL_CALL *)(unsigned, int, const float *))load("glClearBufferfv"))(
        COLOR, 0, (const float[]){light, light, light, alpha});
    ((void(HOST_GL_CALL *)(unsigned))load("glDisable"))(SCISSOR_TEST);
}

static int shown_for(float light, float exposure) {
    begin((host_scene_def){{0, 0, 0, 1}, .linear = true, .exposure = exposure});
    put_light(8, light, 1);
    end();
    return pixels[32][32][0];
}

Test(scene, light_is_encoded_as_srgb_and_still_told_apart_above_1) {
    for (int es = 0; es < 2; es++) {
        open_scene(es);
        cr_expect_eq(shown_for(0.2159F, 0), 128);
        cr_expect_eq(shown_for(0.2159F * 32, -5), 128);
        cr_expect_lt(shown_for(1, 0), shown_for(2, 0));
        cr_expect_lt(shown_for(2, 0), shown_for(8, 0));
        cr_expect_eq(shown_for(INFINITY, 0), 255);
        close_scene();
    }
}

Test(scene, a_background_comes_out_as_it_is) {
    for (int es = 0; es < 2; es++) {
        open_scene(es);
        for (int i = 0; i < 18; i++) {
            const int level = i * 15;
            const float grey = (float)level / 255;
            begin((host_scene_def){{grey, grey, 0, 1},
                                   .linear = i % 4 != 3,
                                   .exposure = (float)(i % 3 - 1) * 3,
                                   .bloom = 1});
            end();
            for (int x = 0; x < SIDE; x++) {
                cr_assert_arr_eq(pixels[x][x],
                                 ((uint8_t[]){(uint8_t)level, (uint8_t)level, 0, 255}), 4, "%d",
                                 level);
            }
        }
        close_scene();
    }
}

static double decoded(int byte) {
    const double srgb = byte / 255.0;
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}

Test(scene, bloom_is_symmetric_falls_off_and_carries_its_share_of_the_light) {
    for (int es = 0; es < 2; es++) {
        open_scene(es);
        begin((host_scene_def){{0, 0, 0, 1}, .linear = true, .bloom = 0.1F});
        put_light(2, 100, 1);
        end();
        for (int x = 34; x < 48; x += 2) {
            cr_expect_gt(pixels[32][x][0], pixels[32][x + 2][0]);
            cr_expect_leq(abs(pixels[32][x][0] - pixels[SIDE - 1 - x][31][0]), 1);
        }
        double glow = -4; // the source's own pixels show as white
        for (int i = 0; i < SIDE * SIDE; i++) {
            glow += decoded(pixels[i / SIDE][i % SIDE][0]);
        }
        cr_expect_float_eq(glow, 4 * 100 * 0.1, 4, "%g", glow);

        begin((host_scene_def){{0, 0, 0, 1}, .linear = true, .bloom = 1});
        put_light(8, 0.05F, 1);
        end();
        cr_expect_eq(pixels[32][36][0], 0, "dim light has no glow");
        close_scene();
    }
}

Test(scene, a_pixel_that_is_not_a_number_does_not_spread) {
    open_scene(false);
    begin((host_scene_def){{0.2F, 0.2F, 0.2F, 1}, .linear = true, .bloom = 1});
    put_light(2, NAN, 1);
    end();
    cr_expect_eq(pixels[32][34][0], 51);
    close_scene();
}

Test(scene, the_ground_shows_from_above_and_fades_toward_the_horizon) {
    for (int es = 0; es < 2; es++) {
        open_scene(es);
        host_ground *ground = host_ground_create(host, &error);
        cr_assert(ground, "%s", error.message);
        const host_ground_def def = {
            .scale = 10, .color = {1, 0, 0, 1}, .line_color = {1, 1, 0, 1}};
        for (int above = 0; above < 2; above++) {
            const float y = above ? 2 : -2;
            const mote_camera camera =
                mote_camera_3d((mote_vec3){0, y, 5}, (mote_vec3){0, y, 0}, 1, 1, 0.1F, 1000);
            begin((host_scene_def){{0, 0, 0, 1}, .linear = true});
            host_ground_draw(ground, &def, &camera);
            uint32_t depth = 0;
            cr_expect(host_scene_copy_depth(scene, &depth, &error) == MOTE_OK && depth != 0);
            end();
            cr_expect_eq(pixels[8][32][0], 0);
            cr_expect_eq(pixels[56][32][0] > 200, above);
            cr_expect_eq(pixels[37][32][0] < pixels[56][32][0], above);
            cr_expect_eq(pixels[56][32][1] > pixels[56][38][1], above, "a line runs along x = 0");
        }
        host_ground_destroy(ground);
        close_scene();
    }
}

static unsigned HOST_GL_CALL refuse_framebuffer(unsigned target) {
    (void)target;
    return 0x8CD6; // GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, as ES 3.0 gives for half floats
}

Test(scene, a_missing_float_target_is_told_from_one_that_is_too_large) {
    open_scene(true);
    host_gl gl;
    host_gl_load(&gl, host_get_loader(host));
    host_surface surface = {0};
    cr_expect_eq(host_surface_fit(&gl, &surface, HOST_RGBA16F, 1 << 20, 1, &error), MOTE_ERROR_GL);
    cr_expect(strstr(error.message, "1048576x1"), "%s", error.message);
    gl.CheckFramebufferStatus = refuse_framebuffer;
    cr_expect_eq(host_surface_fit(&gl, &surface, HOST_RGBA16F, 8, 8, &error),
                 MOTE_ERROR_UNSUPPORTED);
    cr_expect(strstr(error.message, "half-float render target"), "%s", error.message);
    cr_expect_eq(surface.texture, 0);
    close_scene();
}
