// Pixel snapping.
#include "fixture.h"

#include <string.h>

// Texel n, in reading order, has a red of 25 * (n + 1).
static mote_material_def numbered_texels(int width, int height) {
    static uint8_t texels[9][4];
    static mote_image image;
    for (int i = 0; i < 9; i++) {
        texels[i][0] = (uint8_t)(25 * (i + 1));
        texels[i][3] = 255;
    }
    image = (mote_image){width, height, texels[0], "numbered"};
    mote_material_def def = image_def(&image);
    def.filter = MOTE_FILTER_NEAREST;
    return def;
}

static void snap(void) {
    fixture.def.pixel_snap = true;
    fixture_renew();
}

// A 3 x 3 image with its lower left at (left, bottom), and `zoom` pixels to a texel.
static void expect_intact(int left, int bottom, int zoom) {
    EXPECT_LIT(left, bottom, left + 3 * zoom, bottom + 3 * zoom);
    for (int y = 0; y < 3 * zoom; y++) {
        for (int x = 0; x < 3 * zoom; x++) {
            EXPECT_RGB(left + x, bottom + y, 25 * ((2 - y / zoom) * 3 + x / zoom + 1), 0, 0);
        }
    }
}

TEST_EACH_TIER(snapping, keeps_a_sprite_intact_at_whole_and_fractional_places) {
    snap();
    const mote_material_def def = numbered_texels(3, 3);
    const mote_layer_def layer = quad_layer(add_material(&def), 3);
    for (int i = 0; i < 100; i++) {
        const int x = 3 + i * 7 % 57;
        const int y = 3 + i * 11 % 57;
        const float part = i < 60 ? 0 : (float)(i % 10) / 10;
        const mote_emitter emitter =
            add_quad(&layer, (mote_vec3){(float)x + part, (float)y + part, 0}, WHITE);
        fixture_draw(BLACK);
        expect_intact(x - 1, y - 1, 1); // the middle texel is the pixel that holds the centre
        MUST(mote_emitter_destroy(fixture.world, emitter));
    }
}

TEST_GL(snapping, follows_the_arts_pixels_and_keeps_culling) {
    snap();
    const mote_material_def def = numbered_texels(3, 3);
    const mote_layer_def layer = quad_layer(add_material(&def), 3);
    add_quad(&layer, (mote_vec3){105.2F, 7.9F, 0}, WHITE);
    add_quad(&layer, (mote_vec3){500, 8, 0}, WHITE);
    const mote_camera camera = mote_camera_2d(100, 116, 0, 16);
    mote_gl_view view = mote_default_gl_view(&camera);
    view.pixel_size = 4;
    fixture_draw_view(BLACK, &view);
    expect_intact(16, 24, 4);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).culled_layers, 1);

    view.pixel_size = -1;
    EXPECT_EQUAL(mote_gl_submit(fixture.renderer, &view), MOTE_ERROR_INVALID);
    cr_expect(strstr(mote_gl_error(fixture.renderer)->message, "pixel_size"));
}

TEST_GL(snapping, suits_a_sprite_batch_and_a_quarter_turn) {
    snap();
    const mote_material_def def = numbered_texels(3, 2);
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    const float sprite[MOTE_SPRITE_FLOATS] = {20, 20, 1.5707963F, 3, 3, 1, 0};
    MUST(mote_sprite_batch_set_material(batch, &def));
    MUST(mote_sprite_batch_set_data(batch, sprite, NULL, 1, NULL));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_LIT(19, 19, 21, 22);
    for (int i = 0; i < 6; i++) { // the image's rows now run up, and its top is on the left
        EXPECT_RGB(19 + i / 3, 19 + i % 3, 25 * (i + 1), 0, 0);
    }
}
