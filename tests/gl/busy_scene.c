#include "busy_scene.h"

static void add_hooked_quad(void) {
    mote_material_def def = image_def(NULL);
    mote_texture texture = {"extra", compass, 0};
    mote_uniform gain = {.name = "gain", .value = {0.5F}, .count = 1};
    def.filter = MOTE_FILTER_NEAREST;
    def.softness = 1;
    def.textures = &texture;
    def.texture_count = 1;
    def.uniforms = &gain;
    def.uniform_count = 1;
    def.fragment.source = "uniform sampler2D extra;\n"
                          "uniform float gain;\n"
                          "vec4 mote_fragment(mote_particle p) {\n"
                          "    return vec4(texture(extra, p.uv).rgb, gain);\n"
                          "}";
    mote_layer_def layer = quad_layer(add_material(&def), 16);
    add_quad(&layer, (mote_vec3){8, 56, 0}, WHITE);
}

// The third of three frames in one column, with a red ribbon behind it.
static void add_comet(void) {
    mote_material_def sheet = image_def(&(mote_image){1, 3, compass.pixels, NULL});
    mote_material_def white = image_def(NULL);
    sheet.rows = 3;
    mote_layer_def layer = quad_layer(add_material(&sheet), 8);
    layer.look.flipbook.first = 2;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.material = add_material(&white);
    layer.trail.length = 0.5F;
    layer.trail.tail_width = layer.trail.tail_alpha = 1;
    layer.trail.gradient = (mote_gradient){&(mote_stop){0, RED}, 1};
    add_particle(add_emitter(&layer), (mote_vec3){-16, 8, 0}, (mote_vec3){64, 0, 0}, WHITE);
}

void build_busy_scene(void) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    add_quad(&layer, CENTER, WHITE);
    add_hooked_quad();
    add_comet();
    scene_run(fixture.scene, 1, 64);
}

static mote_result draw_sprite(mote_sprite_batch *batch) {
    mote_result result = mote_sprite_batch_set_texture(batch, &compass, 2, 2);
    if (result == MOTE_OK) {
        result = mote_sprite_batch_set_data(batch, (float[]){56, 56, 0, 8, 8, 1, 1}, NULL, 1, NULL);
    }
    return result == MOTE_OK ? mote_sprite_batch_draw(batch, &fixture.camera) : result;
}

mote_result draw_busy_scene(mote_gl *renderer) {
    mote_result result = mote_gl_draw(renderer, fixture.world, &fixture.camera);
    if (result != MOTE_OK) {
        return result;
    }
    mote_sprite_batch *batch = mote_sprite_batch_create(renderer);
    result = batch ? draw_sprite(batch) : mote_gl_error(renderer)->code;
    mote_sprite_batch_destroy(batch);
    return result;
}

void expect_busy_scene(void) {
    fixture_read();
    EXPECT_COMPASS("RGBW");
    EXPECT_RGB(3, 60, 128, 0, 0);
    EXPECT_RGB(3, 51, 0, 0, 128);
    EXPECT_RGB(46, 8, 0, 0, 255);
    EXPECT_RGB(30, 8, 255, 0, 0);
    EXPECT_RGB(56, 56, 0, 255, 0);
    EXPECT_EQUAL(fixture_count_lit(), 2 * 16 * 16 + 36 * 8 + 8 * 8);
}
