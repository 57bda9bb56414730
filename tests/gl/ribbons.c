#include "fixture.h"

// 8 wide and half a second long, with no taper or fade.
static mote_layer_def band_layer(const mote_material_def *def) {
    mote_material_def white = image_def(NULL);
    mote_layer_def layer = quad_layer(add_material(&white), 8);
    layer.look.hidden = true;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.material = add_material(def ? def : &white);
    layer.trail.length = 0.5F;
    layer.trail.tail_width = layer.trail.tail_alpha = 1;
    return layer;
}

// Ends with the head at x = 48 and the tail at 16.
static void fly(const mote_layer_def *layer, float y, mote_color color) {
    add_particle(add_emitter(layer), (mote_vec3){-16, y, 0}, (mote_vec3){64, 0, 0}, color);
    scene_run(fixture.scene, 1, 64);
}

TEST_BOTH_PATHS(ribbons, lie_under_every_quad_of_their_layer) {
    mote_layer_def layer = band_layer(NULL);
    layer.look.hidden = false;
    layer.trail.inherit_color = false;
    layer.trail.gradient = (mote_gradient){&(mote_stop){0, GREEN}, 1};
    mote_emitter emitter = add_quad(&layer, (mote_vec3){24, 32, 0}, BLUE);
    add_particle(emitter, (mote_vec3){-16, 32, 0}, (mote_vec3){64, 0, 0}, RED);
    scene_run(fixture.scene, 1, 64);
    fixture_draw(BLACK);
    EXPECT_LIT(16, 28, 52, 36);
    EXPECT_RGB(46, 32, 255, 0, 0);
    EXPECT_RGB(36, 32, 0, 255, 0);
    EXPECT_RGB(24, 32, 0, 0, 255);
}

TEST_GL(ribbons, taper_and_fade_from_head_to_tail) {
    mote_layer_def layer = band_layer(NULL);
    layer.trail.head_width = 2;
    layer.trail.tail_width = layer.trail.tail_alpha = 0;
    fly(&layer, 32, WHITE);
    fixture_draw(BLACK);
    EXPECT_NEAR(fixture_count_lit(), 32 * 16 / 2.0, 6);
    EXPECT_RGB(47, 32, 251, 251, 251);
    EXPECT_RGB(31, 32, 124, 124, 124);
}

TEST_GL(ribbons, of_the_dot_are_bright_to_the_head_and_soft_at_the_edges) {
    mote_layer_def layer = band_layer(NULL);
    layer.trail.material = MOTE_DOT;
    fly(&layer, 32.5F, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(47, 32, 255, 255, 255);
    EXPECT_RGB(16, 32, 255, 255, 255);
    EXPECT_BETWEEN(fixture_pixel(32, 35)[0], 1, 100);
}

TEST_BOTH_PATHS(ribbons, of_the_dot_add_or_cover_both_alone_and_in_one_draw) {
    mote_layer_def layer = band_layer(NULL);
    layer.trail.material = MOTE_GLOW;
    fly(&layer, 16.5F, RED);
    fixture_draw(BLUE);
    EXPECT_RGB(32, 16, 255, 0, 255);

    layer.trail.material = MOTE_DOT;
    add_particle(add_emitter(&layer), (mote_vec3){24, 48.5F, 0}, (mote_vec3){64, 0, 0}, RED);
    scene_run(fixture.scene, 0.25F, 64);
    fixture_draw(BLUE);
    EXPECT_RGB(36, 16, 255, 0, 255);
    EXPECT_RGB(36, 48, 255, 0, 0);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 1);
}

TEST_BOTH_PATHS(ribbons, stretch_their_image_from_the_head) {
    mote_material_def def = image_def(&compass);
    def.filter = MOTE_FILTER_NEAREST;
    mote_layer_def layer = band_layer(&def);
    layer.look.size = mote_constant(16);
    fly(&layer, 32, WHITE);
    fixture_draw(BLACK);
    EXPECT_COMPASS("GRWB");
}

static int count_changes_along(int y) {
    int changes = 0;
    for (int x = 16; x < 47; x++) {
        const uint8_t *pixel = fixture_pixel(x, y);
        cr_expect(pixel[0] + pixel[1] == 255 && pixel[2] == 0, "x = %d is not red or green", x);
        changes += pixel[0] != fixture_pixel(x + 1, y)[0];
    }
    return changes;
}

TEST_BOTH_PATHS(ribbons, tile_a_whole_image_or_one_frame_of_a_sheet) {
    mote_material_def def = image_def(&compass);
    def.filter = MOTE_FILTER_NEAREST;
    for (def.rows = 1; def.rows <= 2; def.rows++) {
        mote_layer_def layer = band_layer(&def);
        layer.trail.tile_length = 8;
        fly(&layer, 32, WHITE);
        fixture_draw(BLACK);
        EXPECT_BETWEEN(count_changes_along(def.rows == 1 ? 34 : 29), 7, 8);
        MUST(mote_emitter_destroy(fixture.world, fixture.scene->emitter));
    }
}

TEST_BOTH_PATHS(ribbons, in_3d_face_each_camera_from_one_prepare) {
    mote_layer_def layer = band_layer(NULL);
    layer.dimensions = MOTE_3D;
    fly(&layer, 0, WHITE);
    MUST(mote_gl_prepare(fixture.renderer, fixture.world, NULL, 0));
    const mote_vec3 eyes[] = {{32, 0, 32}, {32, 32, 0}, {32, -19.2F, -25.6F}};
    for (int i = 0; i < MOTE_COUNT_OF(eyes); i++) {
        mote_camera camera = mote_camera_3d(eyes[i], (mote_vec3){32, 0, 0}, PI / 2, 1, 1, 100);
        mote_gl_view view = mote_default_gl_view(&camera);
        host_clear(fixture.host, BLACK);
        MUST(mote_gl_submit(fixture.renderer, &view));
        fixture_read();
        EXPECT_LIT(16, 28, 48, 36);
        EXPECT_EQUAL(fixture_count_lit(), 32 * 8);
    }
}

// A half-transparent ribbon shows a crack as dark and an overlap as bright.
TEST_GL(ribbons, bend_with_no_crack_or_overlap) {
    mote_layer_def layer = band_layer(NULL);
    layer.trail.points = 24;
    layer.motion.orbit.radius = mote_constant(20);
    layer.motion.orbit.angle = exactly(0);
    layer.motion.orbit.speed = exactly(3 * PI);
    add_quad(&layer, (mote_vec3){52, 32, 0}, (mote_color){1, 1, 1, 0.5F});
    scene_run(fixture.scene, 0.5F, 240);
    fixture_draw(BLACK);
    for (int degrees = 10; degrees <= 260; degrees++) {
        float angle = (float)degrees * PI / 180;
        for (int radius = 18; radius <= 22; radius++) {
            EXPECT_RGB((int)(32 + (float)radius * cosf(angle)),
                       (int)(32 + (float)radius * sinf(angle)), 128, 128, 128);
        }
    }
    EXPECT_NEAR(fixture_count_lit(), 1.5F * PI * 20 * 8, 20);
}

TEST_BOTH_PATHS(ribbons, are_each_drawn_as_their_number_grows) {
    mote_layer_def layer = band_layer(NULL);
    layer.look.size = mote_constant(1);
    layer.trail.length = 0.125F;
    mote_emitter emitter = add_emitter(&layer);
    for (int count = 3; count <= 63; count += 20) {
        MUST(mote_emitter_clear(fixture.world, emitter));
        for (int i = 0; i < count; i++) {
            add_particle(emitter, (mote_vec3){0, (float)i + 0.5F, 0}, (mote_vec3){64, 0, 0}, WHITE);
        }
        scene_run(fixture.scene, 0.5F, 64);
        fixture_draw(BLACK);
        EXPECT_LIT(24, 0, 32, count);
        EXPECT_EQUAL(fixture_count_lit(), count * 8);
    }
}
