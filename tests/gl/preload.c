// After mote_gl_load_effect(), playing links and uploads nothing, and looks as it would without.
#include "fixture.h"

#include "support/random_effect.h"

#include <string.h>

static void expect_as_without_preloading(mote_gl *plain) {
    driver_calls = (driver_counts){0};
    fixture_draw(BLACK);
    EXPECT_EQUAL(driver_calls.links, 0);
    EXPECT_EQUAL(driver_calls.texture_uploads, 0);
    uint8_t preloaded[sizeof fixture.pixels];
    memcpy(preloaded, fixture.pixels, sizeof preloaded);
    host_clear(fixture.host, BLACK);
    MUST(mote_gl_draw(plain, fixture.world, &fixture.camera));
    fixture_read();
    expect_same_picture(preloaded);
}

TEST_BOTH_PATHS(preload, covers_random_effects_that_are_then_turned_mirrored_and_brightened) {
    mote_gl *plain = mote_gl_create(&fixture.def, NULL);
    fixture.camera = mote_camera_3d((mote_vec3){100, 80, 200}, ORIGIN, 1, 1, 1, 2000);
    int shown = 0;
    for (uint32_t seed = 0; seed < 8; seed++) {
        describe_case("seed", seed);
        mote_effect *effect = random_effect_create(fixture.world, seed);
        MUST(mote_gl_load_effect(fixture.renderer, fixture.world, effect));
        mote_emitter emitter = mote_emitter_create(fixture.world, effect, ORIGIN);
        const mote_transform odd = {{0, 0, 5}, {0, 0, 0.6F, 0.8F}, {-1, 1, 1}};
        MUST(mote_emitter_teleport_transform(fixture.world, emitter, odd));
        MUST(mote_emitter_set_intensity(fixture.world, emitter, 1.5F));
        scene_run(fixture.scene, 0.7F, 30);
        expect_as_without_preloading(plain);
        shown += fixture_count_lit() > 0;
        MUST(mote_emitter_destroy(fixture.world, emitter));
    }
    cr_expect_geq(shown, 4);
    mote_gl_destroy(plain);
}

static mote_emitter add_preloaded(const mote_layer_def *layer, mote_vec3 position) {
    mote_emitter emitter = add_quad(layer, position, WHITE);
    MUST(mote_gl_load_effect(fixture.renderer, fixture.world, fixture.scene->effect));
    return emitter;
}

// 65,536 texels is all that GL promises.
TEST_EACH_TIER(preload, covers_a_shared_draw_and_a_frame_that_outgrows_the_buffer_texture) {
    driver_override(GL_MAX_TEXTURE_BUFFER_SIZE, 65536);
    fixture_renew();
    mote_gl *plain = mote_gl_create(&fixture.def, NULL);
    mote_material_def sheet = image_def(&compass);
    sheet.columns = 2;
    mote_layer_def layer = quad_layer(add_material(&sheet), 8);
    layer.max_particles = 20000;
    layer.look.align = MOTE_ALIGN_VELOCITY;
    add_preloaded(&layer, (mote_vec3){8, 8, 0});
    layer.look.align = MOTE_ALIGN_NONE;
    layer.look.flipbook.cross_fade = true;
    mote_emitter emitter = add_preloaded(&layer, CENTER);
    expect_as_without_preloading(plain);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).batches, 1);
    for (int i = 0; i < 14000; i++) {
        add_particle(emitter, (mote_vec3){-100, 0, 0}, ORIGIN, WHITE);
    }
    expect_as_without_preloading(plain);
    cr_expect_gt(mote_gl_get_stats(fixture.renderer).bytes, (size_t)65536 * 4);
    EXPECT_LIT(4, 4, 36, 36);
    mote_gl_destroy(plain);
}

TEST_GL(preload, names_a_broken_shader_and_an_effect_that_is_not_the_worlds) {
    mote_material_def def = mote_default_material();
    def.fragment = (mote_shader){"vec4 mote_fragment(mote_particle p) { return x; }", "a.frag"};
    fill_with(&def, WHITE);
    mote_effect *effect = fixture.scene->effect;
    EXPECT_EQUAL(mote_gl_load_effect(fixture.renderer, fixture.world, effect), MOTE_ERROR_SHADER);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "a.frag:1:");
    EXPECT_EQUAL(mote_gl_load_effect(fixture.renderer, NULL, effect), MOTE_ERROR_INVALID);
    mote_world *other = mote_world_create(NULL, NULL);
    cr_expect_neq(mote_gl_load_effect(fixture.renderer, other, effect), MOTE_OK);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "effect");
    mote_world_destroy(other);
}
