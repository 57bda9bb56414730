// Scrolling, masks, ramps, dissolves and rims.
#include "fixture.h"

#include <math.h>

// From black at the left to white at the right. On a quad that fills the target, the value at pixel
// x is x / 63.
static mote_image slope(void) {
    static uint8_t pixels[SIDE * 4];
    for (int i = 0; i < SIDE * 4; i++) {
        int x = i / 4;
        pixels[i] = (uint8_t)(i % 4 == 3 ? 255 : lround(x * 255.0 / 63));
    }
    return (mote_image){SIDE, 1, pixels, "slope"};
}

// A quad, which lives for 100 seconds, after `seconds` of them.
static void show(const mote_material_def *def, float size, mote_color color, float seconds) {
    mote_layer_def layer = quad_layer(add_material(def), size);
    mote_emitter emitter = add_quad(&layer, CENTER, color);
    scene_run(fixture.scene, seconds, 32);
    fixture_draw(BLACK);
    MUST(mote_emitter_destroy(fixture.world, emitter));
}

static mote_material_def compass_def(void) {
    mote_material_def def = image_def(&compass);
    def.filter = MOTE_FILTER_NEAREST;
    return def;
}

TEST_EACH_TIER(uv, scrolls_by_the_clock_and_slides_over_life) {
    mote_material_def def = compass_def();
    def.uv.scroll.x = 1.25F;
    show(&def, 16, WHITE, 1); // a quarter to the right
    EXPECT_RGB(25, 37, 0, 255, 0);
    EXPECT_RGB(29, 37, 255, 0, 0);
    EXPECT_RGB(35, 37, 255, 0, 0);
    EXPECT_RGB(37, 26, 255, 255, 255);
    def = compass_def();
    def.uv.slide.y = 25; // a quarter down
    show(&def, 16, WHITE, 1);
    EXPECT_RGB(26, 38, 0, 0, 255);
    EXPECT_RGB(26, 30, 255, 0, 0);
    def.uv.clamp = true;
    show(&def, 16, WHITE, 1);
    EXPECT_RGB(26, 38, 255, 0, 0);
    EXPECT_RGB(26, 25, 0, 0, 255);
}

TEST_BOTH_PATHS(uv, tiles_within_a_frame_and_tiles_the_dot) {
    mote_material_def def = compass_def();
    def.rows = 2; // red and green, over the next frame's blue and white
    def.uv.tiling = (mote_vec3){2, 2, 1};
    show(&def, 16, WHITE, 0);
    for (int x = 26; x < 40; x += 8) {
        EXPECT_RGB(x, 26, 255, 0, 0);
        EXPECT_RGB(x + 4, 34, 0, 255, 0);
    }
    def = mote_default_material();
    def.uv.tiling.x = 2;
    show(&def, SIDE, WHITE, 0);
    EXPECT_RGB(16, 32, 255, 255, 255);
    EXPECT_RGB(32, 32, 0, 0, 0);
    EXPECT_RGB(48, 32, 255, 255, 255);
}

TEST_GL(uv, is_offset_differently_on_each_particle_in_one_draw) {
    mote_image image = slope();
    mote_material_def def = image_def(&image);
    def.filter = MOTE_FILTER_NEAREST;
    def.uv.random_offset.x = 1;
    mote_layer_def layer = quad_layer(add_material(&def), 1);
    mote_emitter emitter = add_emitter(&layer);
    for (int x = 0; x < SIDE; x++) {
        add_particle(emitter, (mote_vec3){(float)x + 0.5F, 0.5F, 0}, ORIGIN, WHITE);
    }
    fixture_draw(BLACK);
    int quarters[4] = {0};
    for (int x = 0; x < SIDE; x++) {
        quarters[fixture_pixel(x, 0)[0] / 64]++;
    }
    for (int i = 0; i < 4; i++) {
        EXPECT_BETWEEN(quarters[i], 6, 26); // 16, give or take three standard deviations
    }
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 1);
}

TEST_EACH_TIER(mask, multiplies_the_alpha_under_any_blend) {
    const mote_blend blends[] = {MOTE_BLEND_ALPHA, MOTE_BLEND_PREMULTIPLIED, MOTE_BLEND_CUSTOM};
    for (int i = 0; i < MOTE_COUNT_OF(blends); i++) {
        mote_material_def def = image_def(NULL);
        def.blend = blends[i];
        def.custom_blend = (mote_custom_blend){.source = MOTE_FACTOR_ONE, MOTE_FACTOR_ONE};
        def.mask.image = slope();
        def.mask.uv.offset.x = 0.25F;
        show(&def, SIDE, GREEN, 0);
        EXPECT_RGB(16 + 21, 32, 0, 85, 0);
        EXPECT_RGB(10, 32, 0, 235, 0); // 58 of 63
    }
}

TEST_EACH_TIER(mask, and_ramp_run_along_a_ribbon_of_the_dot) {
    mote_material_def def = mote_default_material();
    def.mask.image = slope();
    def.ramp = (mote_gradient){(const mote_stop[]){{0, RED}, {1, BLUE}}, 2};
    mote_layer_def layer = quad_layer(MOTE_DOT, 8);
    layer.look.hidden = true;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.material = add_material(&def);
    layer.trail.length = layer.trail.tail_width = layer.trail.tail_alpha = 1;
    add_particle(add_emitter(&layer), (mote_vec3){-64, 32.5F, 0}, (mote_vec3){64, 0, 0}, WHITE);
    scene_run(fixture.scene, 2, 64);
    fixture_draw(BLACK);
    EXPECT_RGB(63 - 21, 32, 57, 0, 28); // a third of the way from the head, at a third alpha
    EXPECT_RGB(0, 32, 0, 0, 255);
}

static const mote_stop traffic_light[] = {
    {0, {1, 0, 0, 1}}, {0.5F, {0, 1, 0, 1}}, {1, {0, 0, 1, 0}}};

TEST_EACH_TIER(ramp, colours_by_brightness_and_by_the_particles_alpha) {
    mote_image image = slope();
    mote_material_def def = image_def(&image);
    def.ramp = (mote_gradient){traffic_light, 3};
    show(&def, SIDE, WHITE, 0);
    EXPECT_RGB(0, 32, 255, 0, 0);
    EXPECT_RGB(21, 32, 85, 170, 0);
    EXPECT_RGB(42, 32, 0, 113, 57);
    def.ramp_by_alpha = true;
    show(&def, SIDE, (mote_color){1, 1, 1, 0.5F}, 0);
    EXPECT_RGB(42, 32, 43, 85, 0);
}

Test(ramp, keeps_its_colours_and_places_in_linear_light) {
    fixture_open(TIER_ES30, true);
    fixture.def.linear_color = true;
    fixture_renew();
    mote_image image = slope();
    mote_material_def def = image_def(&image);
    def.ramp = (mote_gradient){traffic_light, 3};
    show(&def, SIDE, WHITE, 0);
    EXPECT_RGB(21, 32, 85, 170, 0);
    fixture_close();
}

static mote_material_def dissolving(void) {
    mote_material_def def = image_def(NULL);
    def.dissolve.image = slope();
    return def;
}

TEST_EACH_TIER(dissolve, cuts_by_its_curve_with_a_glowing_edge) {
    mote_material_def def = dissolving();
    def.dissolve.amount = (mote_curve){(const mote_key[]){{0, 0}, {0.008F, 0.6F}}, 2};
    def.dissolve.edge_width = 0.25F;
    def.dissolve.edge_color = (mote_gradient){&(mote_stop){0, {0.4F, 0, 0, 1}}, 1};
    def.dissolve.edge_intensity = 2;
    show(&def, SIDE, BLUE, 0);
    EXPECT_RGB(0, 32, 0, 0, 255);
    show(&def, SIDE, BLUE, 2); // 0.6 of the way from -0.25 to 1 is a half
    EXPECT_LIT(32, 0, 64, 64);
    EXPECT_RGB(36, 32, 204, 0, 0);
    EXPECT_RGB(49, 32, 0, 0, 255);
}

TEST_BOTH_PATHS(dissolve, follows_alpha_softly_and_holes_an_opaque_particle) {
    mote_material_def def = dissolving();
    def.dissolve.by = MOTE_DISSOLVE_BY_ALPHA;
    def.dissolve.softness = 0.25F;
    show(&def, SIDE, (mote_color){0, 1, 0, 0.4F}, 0);
    EXPECT_LIT(32, 0, 64, 64);
    EXPECT_RGB(42, 32, 0, 170, 0);
    EXPECT_RGB(56, 32, 0, 255, 0);
    def.blend = MOTE_BLEND_NONE;
    show(&def, SIDE, (mote_color){0, 1, 0, 0.4F}, 0);
    EXPECT_LIT(32, 0, 64, 64);
}

TEST_BOTH_PATHS(dissolve, follows_a_hook_and_glows_in_the_dark) {
    mote_material_def def = dissolving();
    def.dissolve.amount = (mote_curve){&(mote_key){0, 0.6F}, 1};
    def.dissolve.edge_width = 0.25F;
    def.fragment.source = "vec4 mote_fragment(mote_particle p) { return vec4(0, 1, 0, 1); }";
    show(&def, SIDE, WHITE, 0);
    EXPECT_RGB(56, 32, 0, 255, 0);
    mote_lighting night = mote_default_lighting();
    night.ambient_color = night.sun_color = BLACK;
    MUST(mote_gl_set_lighting(fixture.renderer, &night));
    show(&def, SIDE, WHITE, 0);
    EXPECT_RGB(36, 32, 255, 255, 255);
    EXPECT_RGB(56, 32, 0, 0, 0);
}

// At pixel x of the middle row of a sphere that fills the target.
static double rim_weight(int x) {
    double across = (x + 0.5 - 32) / 32;
    return 1 - sqrt(1 - across * across - 1.0 / (64 * 64));
}

TEST_EACH_TIER(rim, lights_and_fades_by_the_angle_to_the_eye) {
    mote_material_def def = image_def(NULL);
    def.rim.intensity = 2;
    def.rim.color = (mote_gradient){&(mote_stop){0, RED}, 1};
    show(&def, SIDE, BLUE, 0);
    EXPECT_RGB(32, 32, 0, 0, 255);
    EXPECT_RGB(60, 32, (int)(2 * 255 * pow(rim_weight(60), 2)), 0, 255);
    def.rim = (mote_rim){.power = 1, .center_fade = 0.75F, .edge_fade = 0.25F};
    show(&def, SIDE, BLUE, 0);
    EXPECT_RGB(32, 32, 0, 0, 64);
    EXPECT_RGB(4, 32, 0, 0, (int)(255 * (0.25 + 0.5 * rim_weight(4))));
}

TEST_EACH_TIER(looks, follow_a_meshs_own_normals_and_uvs) {
    mote_material_def def = mote_default_material();
    def.rim = (mote_rim){.intensity = 1, .color = {&(mote_stop){0, RED}, 1}, .power = 1};
    mote_layer_def layer = quad_layer(add_material(&def), SIDE);
    layer.look.geometry.kind = MOTE_GEOMETRY_SPHERE;
    mote_emitter emitter = add_quad(&layer, CENTER, BLUE);
    fixture_draw(BLACK);
    EXPECT_NEAR(fixture_pixel(56, 32)[0], 255 * rim_weight(56), 6);
    MUST(mote_emitter_destroy(fixture.world, emitter));

    // A ring's u runs round it, so half of it goes.
    def = dissolving();
    def.dissolve.amount = (mote_curve){&(mote_key){0, 0.5F}, 1};
    layer = quad_layer(add_material(&def), SIDE);
    layer.look.geometry.kind = MOTE_GEOMETRY_RING;
    add_quad(&layer, CENTER, BLUE);
    fixture_draw(BLACK);
    EXPECT_NEAR(fixture_count_lit(), PI * (32 * 32 - 16 * 16) / 2, 30);
    cr_expect_neq(fixture_pixel(32, 56)[2], fixture_pixel(32, 8)[2]);
}

TEST_GL(looks, that_differ_do_not_share_a_draw) {
    mote_material_def def = image_def(NULL);
    def.ramp = (mote_gradient){&(mote_stop){0, RED}, 1};
    mote_layer_def layer = quad_layer(add_material(&def), 16);
    add_quad(&layer, (mote_vec3){8, 8, 0}, WHITE);
    def.ramp = (mote_gradient){&(mote_stop){0, GREEN}, 1};
    layer.look.material = add_material(&def);
    add_quad(&layer, CENTER, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(8, 8, 255, 0, 0);
    EXPECT_RGB(32, 32, 0, 255, 0);
}

TEST_GL(looks, are_all_off_in_a_definition_that_starts_zeroed) {
    mote_material_def def = {.images = &compass, .image_count = 1, .columns = 1, .rows = 1};
    def.filter = MOTE_FILTER_NEAREST;
    show(&def, 16, WHITE, 0);
    EXPECT_COMPASS("RGBW");
}

TEST_GL(looks, name_an_image_that_is_missing_or_too_large) {
    mote_error error;
    mote_material_def def = mote_default_material();
    def.mask.image = (mote_image){4, 4, NULL, NULL};
    EXPECT_EQUAL(mote_material_create(fixture.world, &def, &error), MOTE_NO_MATERIAL);
    EXPECT_TEXT(error.message, "mask.image has no pixels");
    def = dissolving();
    def.dissolve.image.width = MOTE_MAX_IMAGE_SIDE + 1;
    EXPECT_EQUAL(mote_material_create(fixture.world, &def, &error), MOTE_NO_MATERIAL);
    EXPECT_TEXT(error.message, "dissolve.image is 8193 by 1");
    def = dissolving();
    def.dissolve.uv.scroll.y = NAN;
    EXPECT_EQUAL(mote_material_create(fixture.world, &def, &error), MOTE_NO_MATERIAL);
    EXPECT_TEXT(error.message, "dissolve.uv.scroll.y is not a number");
}
