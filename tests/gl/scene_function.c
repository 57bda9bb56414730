// The scene function, the normal that it is given, and the built-in lighting.
#include "fixture.h"

#include <string.h>

#define SCENE(rgb) "vec4 mote_scene(mote_surface s) {\n    return vec4(" rgb ", s.color.a);\n}\n"
#define SHOW_NORMAL SCENE("s.normal * 0.5 + 0.5")

static mote_result set_scene(const char *source) {
    mote_gl_scene_def def = mote_default_gl_scene();
    def.shader = (mote_shader){source, "scene.glsl"};
    return mote_gl_set_scene(fixture.renderer, &def);
}

// The colour of a unit normal with this x and y, and a positive z.
static void expect_normal(int x, int y, double normal_x, double normal_y) {
    double z = sqrt(1 - normal_x * normal_x - normal_y * normal_y);
    EXPECT_RGB(x, y, (int)(128 + 127.5 * normal_x), (int)(128 + 127.5 * normal_y),
               (int)(128 + 127.5 * z));
}

static void add_blended(mote_blend blend, mote_scene_mode mode, float x, mote_color color) {
    mote_material_def def = image_def(NULL);
    def.blend = blend;
    def.scene = mode;
    mote_layer_def layer = quad_layer(add_material(&def), 8);
    add_quad(&layer, (mote_vec3){x, 32, 0}, color);
}

TEST_EACH_TIER(scene_function, gets_a_sphere_on_a_quad_however_it_is_turned) {
    MUST(set_scene(SHOW_NORMAL));
    mote_material_def def = image_def(NULL);
    mote_layer_def layer = quad_layer(add_material(&def), SIDE);
    layer.look.rotation = mote_constant(1);
    add_quad(&layer, CENTER, WHITE);
    fixture_draw(BLACK);
    expect_normal(48, 32, 16.5 / 32, 0.5 / 32);
    expect_normal(20, 50, -11.5 / 32, 18.5 / 32);
    def.roundness = 0;
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    expect_normal(48, 32, 0, 0);
    MUST(mote_gl_set_scene(fixture.renderer, NULL));
    fixture_draw(BLACK);
    EXPECT_RGB(48, 32, 255, 255, 255);
}

TEST_EACH_TIER(scene_function, gets_a_tube_on_a_ribbon_and_a_sphere_on_a_sprite) {
    MUST(set_scene(SHOW_NORMAL));
    mote_material_def def = image_def(NULL);
    mote_layer_def layer = quad_layer(add_material(&def), 16);
    layer.look.hidden = true;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.material = layer.look.material;
    layer.trail.length = 0.5F;
    layer.trail.tail_width = layer.trail.tail_alpha = 1;
    add_particle(add_emitter(&layer), (mote_vec3){-16, 32, 0}, (mote_vec3){64, 0, 0}, WHITE);
    scene_run(fixture.scene, 1, 64);
    fixture_draw(BLACK);
    expect_normal(24, 36, 0, 4.5 / 8);
    expect_normal(44, 29, 0, -2.5 / 8);

    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    MUST(mote_sprite_batch_set_data(batch, (float[]){32, 32, 0, -64, 64, 1, 0}, NULL, 1, NULL));
    fixture_draw_sprites(BLACK, batch);
    expect_normal(20, 50, -11.5 / 32, 18.5 / 32);
}

TEST_EACH_TIER(scene_function, gets_the_normal_map_of_the_frame_which_a_hook_can_read) {
    const uint8_t white[] = {255, 255, 255, 255, 255, 255, 255, 255};
    const uint8_t normals[] = {204, 128, 230, 255, 128, 204, 230, 255};
    mote_texture map = {"bumps", {2, 1, normals, NULL}, 0};
    mote_image sheet = {2, 1, white, NULL};
    mote_material_def def = image_def(&sheet);
    def.columns = 2;
    def.textures = &map;
    def.texture_count = 1;
    def.normal_map = "bumps";
    mote_layer_def layer = quad_layer(add_material(&def), SIDE);
    layer.look.rotation = mote_constant(PI / 2);
    add_quad(&layer, CENTER, WHITE);
    MUST(set_scene(SHOW_NORMAL));
    fixture_draw(BLACK);
    expect_normal(32, 8, 0, 0.6);
    expect_normal(32, 56, 0, 0.6);

    MUST(mote_gl_set_scene(fixture.renderer, NULL));
    def.columns = 1;
    def.fragment.source =
        "vec4 mote_fragment(mote_particle p) { return vec4(mote_normal * 0.5 + 0.5, 1.0); }";
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    expect_normal(8, 32, 0.6, 0);
    expect_normal(56, 32, 0, 0.6);
    EXPECT_EQUAL(fixture.logged, 0);
}

TEST_EACH_TIER(scene_function, gets_the_position_distance_and_depth_under_perspective) {
    fixture.camera = mote_camera_3d((mote_vec3){32, 32, 32}, CENTER, PI / 2, 1, 1, 100);
    mote_material_def def = image_def(NULL);
    fill_with(&def, WHITE);
    MUST(set_scene(SCENE("vec3(s.position.x, s.distance, s.depth) * 4.0 / 255.0")));
    fixture_draw(BLACK);
    EXPECT_RGB(56, 32, 226, 161, 128); // the distance is the hypotenuse of 24.5 and 32
}

TEST_EACH_TIER(scene_function, keeps_its_names_apart_from_those_of_a_material) {
    MUST(set_scene("#define SCALE 0.5\nuniform vec3 color;\nstruct Pair { vec3 color; };\n"
                   "vec3 shade(Pair pair) { return pair.color * SCALE; }\n" SCENE(
                       "s.color.rgb + shade(Pair(color))")));
    mote_uniform color = {.name = "color", .value = {0.4F, 0, 0}, .count = 3};
    mote_material_def def = mote_default_material();
    def.uniforms = &color;
    def.uniform_count = 1;
    def.fragment.source = "#define SCALE 1.0\nuniform vec3 color;\nfloat shade = SCALE;\n"
                          "vec4 mote_fragment(mote_particle p) { return vec4(color, shade); }";
    fill_with(&def, WHITE);
    color = (mote_uniform){.name = "color", .value = {0, 0.4F, 0}, .count = 3};
    MUST(mote_gl_set_scene_uniform(fixture.renderer, &color));
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 102, 51, 0);
    EXPECT_EQUAL(fixture.logged, 0);
    color.name = "colour";
    MUST(mote_gl_set_scene_uniform(fixture.renderer, &color));
    EXPECT_TEXT(fixture.message, "\"colour\", which is in neither");
}

TEST_BOTH_PATHS(scene_function, that_is_broken_is_named_while_drawing_goes_on) {
    add_blended(MOTE_BLEND_ALPHA, MOTE_SCENE_LIT, 32, WHITE);
    MUST(set_scene(SCENE("0, 1, 0")));
    const char *cases[][2] = {
        {"\n" SCENE("missing"), "scene.glsl:3:"},
        {"struct S { vec3 c; };\nuniform S sun;\n" SCENE("sun.c"), "is in a struct"},
        {"// no function", "scene.glsl:1:"},
        {"\n#include \"fog.glsl\"", "cannot find the included file fog.glsl"},
        {"void main() {}", "define vec4 mote_scene(mote_surface s)"}};
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        EXPECT_EQUAL(set_scene(cases[i][0]), MOTE_ERROR_SHADER);
        EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, cases[i][1]);
        fixture_draw(BLACK);
        EXPECT_RGB(32, 32, 0, 255, 0);
    }
    MUST(set_scene("#if !MOTE_DOT\n#error no images\n#endif\n" SCENE("0, 1, 0")));
    EXPECT_EQUAL(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera), MOTE_ERROR_SHADER);
    EXPECT_TEXT(mote_gl_shader_error(fixture.renderer), "scene.glsl:2:");
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    MUST(mote_sprite_batch_set_data(batch, (float[]){8, 8, 0, 8, 8, 1, 0}, NULL, 1, NULL));
    EXPECT_EQUAL(mote_sprite_batch_draw(batch, &fixture.camera), MOTE_ERROR_SHADER);
    fixture_read();
    EXPECT_RGB(8, 8, 255, 255, 255);
    EXPECT_RGB(32, 32, 255, 255, 255);
}

TEST_EACH_TIER(lighting, fog_suits_each_blend_mode) {
    fixture.camera.view[14] = -0.5F;
    mote_lighting lighting = mote_default_lighting();
    lighting.sun_intensity = 0;
    lighting.ambient_intensity = 0.5F;
    lighting.fog_color = BLUE;
    lighting.fog_start = 0.25F;
    lighting.fog_density = 4 * logf(2); // half shows through
    MUST(mote_gl_set_lighting(fixture.renderer, &lighting));
    add_blended(MOTE_BLEND_ALPHA, MOTE_SCENE_LIT, 4, RED);
    add_blended(MOTE_BLEND_ADDITIVE, MOTE_SCENE_LIT, 12, RED);
    add_blended(MOTE_BLEND_ALPHA, MOTE_SCENE_UNLIT, 20, RED);
    add_blended(MOTE_BLEND_ALPHA, MOTE_SCENE_OFF, 28, RED);
    add_blended(MOTE_BLEND_PREMULTIPLIED, MOTE_SCENE_LIT, 36, (mote_color){1, 0, 0, 0.5F});
    add_blended(MOTE_BLEND_MULTIPLY, MOTE_SCENE_LIT, 44, RED);
    add_blended(MOTE_BLEND_SCREEN, MOTE_SCENE_LIT, 52, RED);
    fixture_draw(GREEN);
    EXPECT_RGB(4, 32, 64, 0, 128);
    EXPECT_RGB(12, 32, 128, 255, 0);
    EXPECT_RGB(20, 32, 128, 0, 128);
    EXPECT_RGB(28, 32, 255, 0, 0);
    EXPECT_RGB(36, 32, 32, 128, 64);
    EXPECT_RGB(44, 32, 0, 128, 0);
    EXPECT_RGB(52, 32, 128, 255, 0);
}

TEST_EACH_TIER(lighting, follows_lamberts_law_and_changes_without_allocating) {
    mote_material_def def = image_def(NULL);
    def.roundness = 0;
    fill_with(&def, WHITE);
    mote_point_light lamp = {{32.5F, 32.5F, 10}, 20, GREEN, 2};
    mote_lighting lighting = mote_default_lighting();
    MUST(mote_gl_set_lighting(fixture.renderer, &lighting));
    for (int i = 0; i < 8; i++) {
        fixture_draw(BLACK);
    }
    long calls = fixture.heap.calls;
    lighting = (mote_lighting){.sun_direction = {4, 0, -3},
                               .sun_color = RED,
                               .sun_intensity = 1,
                               .ambient_color = BLUE,
                               .ambient_intensity = 0.2F,
                               .point_lights = &lamp,
                               .point_light_count = 1};
    MUST(mote_gl_set_lighting(fixture.renderer, &lighting));
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 153, 128, 51);
    EXPECT_RGB(60, 32, 153, 0, 51);
    EXPECT_EQUAL(fixture.heap.calls, calls);

    lamp.range = NAN;
    EXPECT_EQUAL(mote_gl_set_lighting(fixture.renderer, &lighting), MOTE_ERROR_INVALID);
    EXPECT_TEXT(fixture.message, "point_lights[0]");
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 153, 128, 51);
}
