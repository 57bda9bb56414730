#include "fixture.h"

#include <string.h>

enum { ATLAS = 256 };

static uint8_t atlas_pixels[ATLAS][ATLAS][4];
static const mote_image atlas = {ATLAS, ATLAS, (uint8_t *)atlas_pixels, NULL};

static void color_of(int frame, int *color) {
    const int channels[] = {frame * 5, 255 - frame * 101 % 256, frame % 2 * 200, 255};
    memcpy(color, channels, sizeof channels);
}

// Writes a sheet of solid cells into a magenta atlas, away from its edges.
static void fill_sheet(int columns, int count, int cell, mote_frame *frames) {
    for (int i = 0; i < ATLAS * ATLAS; i++) {
        memcpy(atlas_pixels[i / ATLAS][i % ATLAS], (uint8_t[]){255, 0, 255, 255}, 4);
    }
    for (int frame = 0; frame < count; frame++) {
        mote_frame at = {0, (1 + frame % columns) * cell, (1 + frame / columns) * cell, cell, cell};
        frames[frame] = at;
        int color[4];
        color_of(frame, color);
        for (int i = 0; i < cell * cell * 4; i++) {
            atlas_pixels[at.y + i / 4 / cell][at.x + i / 4 % cell][i % 4] = (uint8_t)color[i % 4];
        }
    }
}

// Checks the corners and centre of a square of `size` about the centre.
static void expect_frame(int frame, int size) {
    int color[4];
    color_of(frame, color);
    for (int i = 0; i < 4; i++) {
        expect_pixel(i % 2 ? 31 + size / 2 : 32 - size / 2, i / 2 ? 31 + size / 2 : 32 - size / 2,
                     color, 1, "frame", frame);
    }
    expect_pixel(32, 32, color, 1, "frame", frame);
}

static void play_sheet(int columns, int rows, int cell, int size) {
    mote_frame frames[49];
    int count = columns * rows;
    fill_sheet(columns, count, cell, frames);
    mote_material_def def = image_def(&atlas);
    def.frames = frames;
    def.frame_count = count;
    mote_layer_def layer = quad_layer(add_material(&def), (float)size);
    layer.look.flipbook.length = count;
    mote_emitter emitter = add_emitter(&layer);
    mote_particle_def particle = mote_default_particle(); // which lives for a second
    particle.position = CENTER;
    MUST(mote_emitter_add(fixture.world, emitter, 0, &particle));
    float step = 1 / (float)count;
    for (int frame = 0; frame <= count; frame++) {
        // The middle of each frame's time, and then the last instant of life.
        scene_step(fixture.scene, frame == 0 || frame == count ? step * 0.499F : step);
        fixture_draw(BLACK);
        expect_frame(frame < count ? frame : count - 1, size);
    }
    MUST(mote_emitter_destroy(fixture.world, emitter));
}

TEST_BOTH_PATHS(images, of_a_flipbook_come_in_order_and_never_bleed_when_enlarged) {
    play_sheet(3, 3, 5, SIDE);
    play_sheet(3, 2, 1, SIDE);
    play_sheet(7, 7, 3, SIDE);
}

TEST_BOTH_PATHS(images, of_a_flipbook_never_bleed_when_shrunk) {
    play_sheet(3, 3, 32, 6);
    play_sheet(3, 2, 48, 2);
    play_sheet(3, 2, 21, 4);
}

TEST_GL(images, that_are_shrunk_are_averaged) {
    for (int i = 0; i < ATLAS * ATLAS; i++) {
        uint8_t shade = i % 4 == 0 ? 255 : 0;
        memcpy(atlas_pixels[i / ATLAS][i % ATLAS], (uint8_t[]){shade, shade, shade, 255}, 4);
    }
    mote_material_def def = image_def(&atlas);
    for (int i = 0; i < 2; i++, def.columns = def.rows = 2) {
        mote_layer_def layer = quad_layer(add_material(&def), 16);
        add_quad(&layer, CENTER, WHITE);
        fixture_draw(BLACK);
        EXPECT_RGB(30, 30, 64, 64, 64);
    }
}

TEST_GL(images, are_packed_into_one_atlas_and_do_not_bleed) {
    static uint8_t pixels[3][20 * 20 * 4];
    mote_image images[3];
    for (int image = 0; image < 3; image++) {
        int color[4];
        color_of(image, color);
        for (size_t i = 0; i < sizeof pixels[0]; i++) {
            pixels[image][i] = (uint8_t)color[i % 4];
        }
        images[image] = (mote_image){16 + image * 2, 16 - image * 7, pixels[image], NULL};
    }
    mote_material_def def = image_def(images);
    def.image_count = 3;
    mote_layer_def layer = quad_layer(add_material(&def), SIDE);
    for (int image = 0; image < 3; image++) {
        layer.look.flipbook.first = image;
        add_quad(&layer, CENTER, WHITE);
        fixture_draw(BLACK);
        expect_frame(image, SIDE);
    }
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 1);
}

TEST_BOTH_PATHS(images, cross_fade_to_the_next_frame) {
    mote_material_def def = image_def(&compass);
    def.columns = def.rows = 2;
    mote_layer_def layer = quad_layer(add_material(&def), SIDE);
    layer.look.flipbook =
        (mote_flipbook){.variants = 1, .length = 4, .rate = 1, .cross_fade = true};
    add_quad(&layer, CENTER, WHITE);
    scene_step(fixture.scene, 1.25F);
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 0, 191, 64);
}

TEST_GL(images, are_smooth_or_sharp_as_asked) {
    mote_material_def def = image_def(&compass);
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(31, 63, 131, 124, 0);
    def.filter = MOTE_FILTER_NEAREST;
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(31, 63, 255, 0, 0);
}

TEST_BOTH_PATHS(images, can_be_the_hosts_own_texture_which_is_left_alone) {
    mote_material_def def = image_def(&(mote_image){2, 2, NULL, NULL});
    def.gl_texture = host_texture(&compass);
    def.filter = MOTE_FILTER_NEAREST;
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    EXPECT_COMPASS("RGBW");
    def.rows = 2;
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    EXPECT_COMPASS("RGRG");
    fixture_renew();
    cr_assert(GL.IsTexture(def.gl_texture));
    GLint filter = 0;
    GL.BindTexture(GL_TEXTURE_2D, def.gl_texture);
    GL.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    EXPECT_EQUAL(filter, GL_NEAREST_MIPMAP_LINEAR);
}

TEST_GL(images, of_the_built_in_dot_are_round_and_soft) {
    mote_layer_def layer = quad_layer(MOTE_DOT, SIDE);
    add_quad(&layer, CENTER, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 255, 255, 255);
    EXPECT_RGB(63, 32, 0, 0, 0);
    EXPECT_RGB(56, 56, 0, 0, 0);
    EXPECT_NEAR(fixture_pixel(32 + 20, 32)[0], fixture_pixel(32 + 12, 32 + 16)[0], 5);
    for (int x = 36; x < 60; x++) {
        cr_expect(fixture_pixel(x + 1, 32)[0] < fixture_pixel(x, 32)[0]);
    }
}

TEST_GL(images, that_are_replaced_are_freed_past_the_budget) {
    const size_t each = (size_t)16 * 16 * 4;
    fixture.def.texture_budget = 20 * each;
    fixture_renew();
    mote_material_def def = image_def(&(mote_image){16, 16, atlas.pixels, NULL});
    mote_material material = add_material(&def);
    mote_layer_def layer = quad_layer(material, SIDE);
    add_quad(&layer, CENTER, WHITE);
    for (int i = 0; i < 300; i++) {
        int shade = 100 + i % 150; // the second time round, each has to be made again
        memset(atlas_pixels, shade, each);
        MUST(mote_material_update(fixture.world, material, &def, NULL));
        fixture_draw(CLEAR);
        EXPECT_EQUAL(fixture_pixel(32, 32)[3], shade);
        EXPECT_BETWEEN(mote_gl_get_stats(fixture.renderer).texture_bytes, each, 22 * each);
    }
    mote_gl_trim(fixture.renderer);
    mote_gl_stats stats = mote_gl_get_stats(fixture.renderer);
    EXPECT_EQUAL(stats.texture_bytes + stats.buffer_bytes + (size_t)stats.programs, 0);
    fixture_draw(CLEAR);
    EXPECT_EQUAL(fixture_pixel(32, 32)[3], 249);
}

TEST_GL(images, of_the_prepared_frame_outlast_any_number_of_others) {
    fixture.def.texture_budget = 0;
    fixture_renew();
    mote_layer_def layer = quad_layer(add_compass(), 16);
    add_quad(&layer, CENTER, WHITE);
    MUST(mote_gl_prepare(fixture.renderer, fixture.world, NULL, 0));
    for (int i = 0; i < 50; i++) {
        mote_material_def def = image_def(&(mote_image){1, 1, (uint8_t[4]){(uint8_t)i}, NULL});
        MUST(mote_gl_load_material(fixture.renderer, &def));
    }
    mote_gl_view view = mote_default_gl_view(&fixture.camera);
    MUST(mote_gl_submit(fixture.renderer, &view));
    fixture_read();
    EXPECT_COMPASS("RGBW");
}
