#include "fixture.h"

#include <string.h>

static void draw_one(const mote_material_def *def, mote_color color, mote_color background) {
    mote_emitter emitter = fill_with(def, color);
    fixture_draw(background);
    MUST(mote_emitter_destroy(fixture.world, emitter));
}

// The source is (0.8, 0.4, 0) at alpha 0.5, and the destination (0.2, 0.4, 0.6).
TEST_BOTH_PATHS(blending, follows_each_modes_equation) {
    static const int expected[][4] = {
        [MOTE_BLEND_ALPHA] = {128, 102, 76, 255},
        [MOTE_BLEND_ADDITIVE] = {153, 153, 153, 255},
        [MOTE_BLEND_PREMULTIPLIED] = {128, 102, 76, 255},
        [MOTE_BLEND_MULTIPLY] = {46, 71, 76, 255},
        [MOTE_BLEND_SCREEN] = {133, 133, 153, 255},
        [MOTE_BLEND_NONE] = {204, 102, 0, 128},
        [MOTE_BLEND_CUSTOM] = {82, 82, 0, 255}, // twice their product
    };
    mote_material_def def = image_def(NULL);
    def.custom_blend = (mote_custom_blend){MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_SRC_COLOR, 0, 0};
    for (int blend = 0; blend < MOTE_COUNT_OF(expected); blend++) {
        def.blend = (mote_blend)blend;
        draw_one(&def, (mote_color){0.8F, 0.4F, 0, 0.5F}, (mote_color){0.2F, 0.4F, 0.6F, 1});
        expect_pixel(32, 32, expected[blend], 2, "blend", blend);
    }
}

TEST_GL(blending, premultiplies_what_a_custom_blend_asks_for) {
    mote_material_def def = image_def(&(mote_image){1, 1, (uint8_t[]){255, 255, 255, 128}, NULL});
    def.blend = MOTE_BLEND_CUSTOM;
    for (int i = 0; i < 4; i++) {
        def.custom_blend = (mote_custom_blend){MOTE_FACTOR_ONE, MOTE_FACTOR_ZERO, i & 1, i & 2};
        draw_one(&def, (mote_color){1, 0, 0, 0.2F}, BLACK);
        EXPECT_PIXEL(32, 32, (i & 1 ? 128 : 255) / (i & 2 ? 5 : 1), 0, 0, 26);
    }
}

TEST_GL(blending, keeps_a_soft_white_sprite_white_on_white) {
    uint8_t white[sizeof fixture.pixels];
    memset(white, 255, sizeof white);
    // Image editors leave transparent pixels black.
    mote_image edge = {2, 1, (uint8_t[]){255, 255, 255, 255, 0, 0, 0, 0}, NULL};
    mote_material_def defs[] = {mote_default_material(), image_def(&edge)};
    for (int i = 0; i < 4; i++) {
        defs[i / 2].blend = i % 2 ? MOTE_BLEND_PREMULTIPLIED : MOTE_BLEND_ALPHA;
        draw_one(&defs[i / 2], WHITE, BLACK);
        EXPECT_BETWEEN(fixture_pixel(40, 32)[0], 20, 235);
        draw_one(&defs[i / 2], WHITE, WHITE);
        EXPECT_BETWEEN(fixture_difference(white), 0, 1);
    }
}

TEST_GL(blending, adds_the_light_of_colour_with_no_alpha) {
    mote_material_def def = image_def(&(mote_image){1, 1, (uint8_t[]){100, 50, 0, 0}, NULL});
    def.blend = MOTE_BLEND_PREMULTIPLIED;
    draw_one(&def, WHITE, BLUE);
    EXPECT_RGB(32, 32, 100, 50, 255);
    def = image_def(NULL);
    def.blend = MOTE_BLEND_CUSTOM;
    def.custom_blend = (mote_custom_blend){MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, 1, 0};
    draw_one(&def, (mote_color){0.4F, 0, 0, 0}, BLUE);
    EXPECT_RGB(32, 32, 102, 0, 255);
}

TEST_GL(blending, into_a_transparent_target_composites_as_if_drawn_directly) {
    mote_material_def def = mote_default_material();
    fill_with(&def, (mote_color){0.6F, 0.2F, 0.1F, 0.9F});
    def.blend = MOTE_BLEND_ADDITIVE;
    fill_with(&def, (mote_color){0.1F, 0.3F, 0.2F, 0.8F});
    def.blend = MOTE_BLEND_CUSTOM;
    def.custom_blend.source = MOTE_FACTOR_SRC_ALPHA;
    def.custom_blend.destination = MOTE_FACTOR_ONE_MINUS_SRC_ALPHA;
    fill_with(&def, (mote_color){0, 0, 0.5F, 0.5F});
    const int background[] = {51, 102, 153, 255};
    uint8_t composite[sizeof fixture.pixels];
    fixture_draw(CLEAR);
    for (size_t i = 0; i < sizeof composite; i++) {
        int through = 255 - fixture.pixels[i | 3];
        composite[i] = (uint8_t)(fixture.pixels[i] + (background[i % 4] * through + 127) / 255);
    }
    fixture_draw((mote_color){0.2F, 0.4F, 0.6F, 1});
    EXPECT_BETWEEN(fixture_difference(composite), 0, 2);
}

TEST_BOTH_PATHS(blending, draws_alpha_and_additive_in_one_call) {
    mote_material_def def = image_def(NULL);
    fill_with(&def, RED);
    def.blend = MOTE_BLEND_ADDITIVE;
    fill_with(&def, GREEN);
    fixture_draw(BLUE);
    EXPECT_RGB(32, 32, 255, 255, 0);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 1);
}

// Half of white's light is 188 in sRGB, and an opaque colour must come back as it went in.
static void check_linear_light(tier which) {
    fixture_open(which, true);
    if (!fixture.api.es) {
        GL.Enable(GL_FRAMEBUFFER_SRGB);
    }
    fixture.def.linear_color = true;
    fixture_renew();
    mote_material_def def = image_def(NULL);
    draw_one(&def, (mote_color){1, 1, 1, 0.5F}, BLACK);
    EXPECT_RGB(32, 32, 188, 188, 188);
    draw_one(&def, (mote_color){0.2F, 0.4F, 0.02F, 1}, BLACK);
    EXPECT_RGB(32, 32, 51, 102, 5);
    def = image_def(&(mote_image){2, 1, (uint8_t[]){51, 102, 5, 255, 255, 255, 255, 128}, NULL});
    draw_one(&def, WHITE, BLACK);
    EXPECT_RGB(4, 32, 51, 102, 5);
    EXPECT_RGB(60, 32, 188, 188, 188);
    fixture_close();
}

Test(blending, can_be_in_linear_light) {
    check_linear_light(TIER_CORE);
}

Test(blending, can_be_in_linear_light_on_es) {
    check_linear_light(TIER_ES30);
}
