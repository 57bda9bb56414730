// The scene's copy has a red of 4x and a green of 4y, so each pixel says where it was read from.
#include "host_state.h"

#include "fixture.h"

static mote_gl_view view_with_copy(const mote_camera *camera) {
    static uint8_t pixels[SIDE][SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i / SIDE][i % SIDE][0] = (uint8_t)(i % SIDE * 4);
        pixels[i / SIDE][i % SIDE][1] = (uint8_t)(i / SIDE * 4);
    }
    mote_gl_view view = mote_default_gl_view(camera);
    view.color_texture = host_texture(&(mote_image){SIDE, SIDE, pixels[0][0], NULL});
    return view;
}

#define EXPECT_READ(x, y, from_x, from_y) EXPECT_RGB(x, y, 4 * (from_x), 4 * (from_y), 0)

static mote_material_def lens(void) {
    mote_material_def def = image_def(NULL);
    def.name = "haze";
    def.distortion.strength = 8;
    return def;
}

// Its normal leans fully to the image's right, and half to its top.
static mote_material_def prism(void) {
    static const uint8_t normal[] = {255, 191, 128, 255};
    mote_material_def def = lens();
    def.distortion.image = (mote_image){1, 1, normal, NULL};
    return def;
}

TEST_EACH_TIER(distortion, shifts_the_scene_against_the_normal) {
    mote_material_def def = lens();
    mote_gl_view view = view_with_copy(&fixture.camera);
    mote_layer_def layer = quad_layer(add_material(&def), 32);
    mote_emitter emitter = add_quad(&layer, (mote_vec3){32.5F, 32.5F, 0}, WHITE);
    fixture_draw_view(BLACK, &view);
    EXPECT_READ(32, 32, 32, 32);
    EXPECT_READ(40, 28, 36, 30); // a lens of radius 16 and strength 8 magnifies twice
    MUST(mote_emitter_destroy(fixture.world, emitter));

    def = prism();
    fill_with(&def, WHITE);
    fixture_draw_view(BLACK, &view);
    EXPECT_READ(32, 32, 24, 28);
    EXPECT_READ(2, 2, 0, 0);
}

TEST_BOTH_PATHS(distortion, turns_with_the_particle_and_shrinks_with_alpha_and_distance) {
    mote_material_def def = prism();
    mote_layer_def layer = quad_layer(add_material(&def), 128);
    layer.look.rotation = mote_constant(PI / 2);
    add_quad(&layer, ORIGIN, (mote_color){1, 1, 1, 0.5F});
    // 128 units fill the 64 pixels.
    mote_camera camera = mote_camera_3d((mote_vec3){0, 0, 64}, ORIGIN, PI / 2, 1, 1, 100);
    mote_gl_view view = view_with_copy(&camera);
    fixture_draw_view(BLACK, &view);
    EXPECT_READ(32, 32, 33, 30);
}

TEST_BOTH_PATHS(distortion, bends_across_a_ribbon) {
    mote_material_def def = lens();
    mote_layer_def layer = quad_layer(MOTE_DOT, 32);
    layer.look.hidden = true;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.material = add_material(&def);
    layer.trail.length = layer.trail.tail_width = layer.trail.tail_alpha = 1;
    add_particle(add_emitter(&layer), (mote_vec3){-64, 32.5F, 0}, (mote_vec3){64, 0, 0}, WHITE);
    scene_run(fixture.scene, 2, 64);
    mote_gl_view view = view_with_copy(&fixture.camera);
    fixture_draw_view(BLACK, &view);
    EXPECT_READ(20, 40, 20, 36);
}

TEST_BOTH_PATHS(distortion, makes_a_sphere_a_lens) {
    mote_material_def def = lens();
    mote_layer_def layer = quad_layer(add_material(&def), 32);
    layer.look.geometry.kind = MOTE_GEOMETRY_SPHERE;
    layer.look.geometry.two_sided = false;
    add_quad(&layer, (mote_vec3){32.5F, 32.5F, 0}, WHITE);
    mote_gl_view view = view_with_copy(&fixture.camera);
    fixture_draw_view(BLACK, &view);
    EXPECT_READ(40, 28, 36, 30);
}

TEST_GL(distortion, stays_in_its_viewport_of_a_copy_of_another_size) {
    mote_material_def def = prism();
    def.distortion.strength = 64;
    fill_with(&def, WHITE);
    mote_gl_view view = view_with_copy(&fixture.camera);
    view.color_texture_scale = 0.5F;
    MUST(mote_gl_prepare(fixture.renderer, fixture.world, &view.camera, 1));
    host_clear(fixture.host, CLEAR);
    GL.Viewport(32, 32, 32, 32);
    MUST(mote_gl_submit(fixture.renderer, &view));
    fixture_read();
    EXPECT_PIXEL(40, 40, 63, 63, 0, 0); // from 32, 32; and the target's alpha is left alone
    view.color_texture_scale = 0;
    EXPECT_EQUAL(mote_gl_submit(fixture.renderer, &view), MOTE_ERROR_INVALID);
}

TEST_GL(distortion, erases_no_particle_and_names_a_missing_copy) {
    mote_material_def white = image_def(NULL);
    mote_layer_def layer = quad_layer(add_material(&white), 8);
    add_quad(&layer, CENTER, BLUE);
    mote_material_def def = prism();
    fill_with(&def, WHITE);
    mote_gl_view view = view_with_copy(&fixture.camera);
    fixture_draw_view(BLACK, &view);
    EXPECT_RGB(32, 32, 0, 0, 255);
    for (int i = 0; i < 2; i++) {
        host_clear(fixture.host, BLACK);
        EXPECT_EQUAL(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera),
                     MOTE_ERROR_INVALID);
    }
    EXPECT_EQUAL(fixture.logged, 1);
    EXPECT_TEXT(fixture.message, "\"haze\" has a distortion, which needs a copy of the scene");
    fixture_read();
    EXPECT_LIT(28, 28, 36, 36);
}

TEST_EACH_TIER(distortion, with_every_other_look_leaves_the_hosts_state) {
    mote_material_def def = prism();
    def.mask.image = def.dissolve.image = def.images[0];
    def.uv.scroll.x = def.softness = 1;
    def.ramp = (mote_gradient){&(mote_stop){0, WHITE}, 1};
    def.rim.edge_fade = 1;
    def.fragment.source = "vec4 mote_fragment(mote_particle p) { return mote_image(p.uv); }";
    fill_with(&def, WHITE);
    mote_gl_view view = view_with_copy(&fixture.camera);
    host_clear(fixture.host, BLACK);
    scramble_state();
    state_dump before = dump_state();
    MUST(mote_gl_prepare(fixture.renderer, fixture.world, &view.camera, 1));
    MUST(mote_gl_submit(fixture.renderer, &view));
    expect_state(&before, "drawing");
    fixture_read();
    EXPECT_READ(32, 32, 24, 28);
}
