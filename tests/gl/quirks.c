// Drivers that cannot be had here, played by the wrapped loader.
#include "busy_scene.h"
#include "gl/source.h"
#include "host_state.h"

static void open_webgl(bool query) {
    fixture_open(TIER_ES30, false);
    driver_play_webgl();
    fixture.def.query_in_webgl = query;
    fixture_renew();
    build_busy_scene();
    host_clear(fixture.host, BLACK);
}

// A white square from 0, 0 to 8, 8.
static mote_result set_square_trail(mote_sprite_batch *batch) {
    const float vertices[] = {0, 0, 0, 0, 8, 0, 1, 0, 0, 8, 0, 1, 8, 8, 1, 1};
    return mote_sprite_batch_set_trails(batch, vertices, NULL, 4,
                                        (const uint32_t[]){0, 1, 2, 2, 1, 3}, 6, NULL);
}

Test(webgl, draws_ribbons_and_trails_from_buffers_of_indices_alone) {
    open_webgl(false);
    MUST(draw_busy_scene(fixture.renderer));
    expect_busy_scene();
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    MUST(set_square_trail(batch));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_LIT(0, 0, 8, 8);
    fixture_close();
}

Test(webgl, is_asked_nothing_in_a_frame_and_is_left_as_a_new_context) {
    open_webgl(false);
    state_dump before = dump_state();
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    driver_calls.queries = 0;
    MUST(draw_busy_scene(fixture.renderer));
    expect_busy_scene();
    MUST(set_square_trail(batch));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_EQUAL(driver_calls.queries, 0);
    expect_state(&before, "drawing");
    fixture_close();
}

Test(webgl, gets_its_own_state_back_if_the_host_allows_queries) {
    open_webgl(true);
    scramble_state();
    state_dump before = dump_state();
    MUST(draw_busy_scene(fixture.renderer));
    expect_state(&before, "drawing");
    expect_busy_scene();
    fixture_close();
}

Test(macos, never_stores_a_buffer_while_a_buffer_texture_is_bound) {
    fixture_open(TIER_GL41, false);
    build_busy_scene();
    for (int restore = 0; restore < 2; restore++) {
        fixture.def.restore_state = restore;
        fixture_renew();
        host_clear(fixture.host, BLACK);
        MUST(draw_busy_scene(fixture.renderer));
        expect_busy_scene();
        MUST(draw_busy_scene(fixture.renderer));
    }
    EXPECT_EQUAL(driver_calls.stores_under_buffer_texture, 0);
    fixture_close();
}

Test(mobile, names_a_draw_that_its_indices_cannot_reach) {
    fixture_open(TIER_ES30, false);
    driver_override(GL_MAX_ELEMENT_INDEX, 2);
    fixture_renew();
    build_busy_scene();
    EXPECT_EQUAL(draw_busy_scene(fixture.renderer), MOTE_ERROR_LIMIT);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "GL_MAX_ELEMENT_INDEX is 2");
    EXPECT_EQUAL(set_square_trail(mote_sprite_batch_create(fixture.renderer)), MOTE_ERROR_LIMIT);
    driver_override(GL_MAX_ELEMENT_INDEX, 3);
    fixture_renew();
    MUST(set_square_trail(mote_sprite_batch_create(fixture.renderer)));
    fixture_close();
}

Test(mobile, compiles_a_hook_whose_names_es_3_2_reserves) {
    fixture_open(TIER_ES32, false);
    mote_material_def def = mote_default_material();
    def.fragment.source = "uniform float buffer;\n"
                          "vec4 mote_fragment(mote_particle p) {\n"
                          "    float shared = 0.5;\n"
                          "    return vec4(shared, buffer, 0.0, 1.0);\n"
                          "}";
    def.uniforms = &(mote_uniform){.name = "buffer", .value = {1}, .count = 1};
    def.uniform_count = 1;
    fill_with(&def, WHITE);
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 128, 255, 0);
    fixture_close();
}

Test(angle, has_its_errors_told_from_its_warnings) {
    char out[256];
    const mote_gl_source source = {.lines = 110, .hook_offset = 100, .hook = "\n\n\n\n"};
    mote_gl_translate_log("WARNING: 0:102: 'a' : unused\nERROR: 0:103: 'b' : undeclared\n",
                          "a.frag", &source, out, sizeof out);
    cr_expect_str_eq(out, "a.frag:2: warning: 'a' : unused\na.frag:3: error: 'b' : undeclared");
}

// Under perspective, an interpolated constant is off by a few bits at some pixels.
Test(angle, gives_a_hook_exact_frames_and_random_numbers_without_flat_varyings) {
    fixture_open(TIER_ES30, false);
    driver_play_webgl();
    fixture_renew();
    mote_material_def def = image_def(&compass);
    def.columns = def.rows = 2;
    def.fragment.source = "vec4 mote_fragment(mote_particle p) {\n"
                          "    bool exact = p.frame == 3.0 && fwidth(p.random) == 0.0;\n"
                          "    return vec4(MOTE_SLOW_FLAT, exact, mote_image(p.uv).ba);\n"
                          "}";
    mote_layer_def layer = quad_layer(add_material(&def), 1000);
    layer.look.flipbook.first = 3;
    layer.look.facing = MOTE_FACE_ALONG_AXIS;
    layer.look.facing_axis = (mote_vec3){0, 0, 1};
    add_quad(&layer, ORIGIN, WHITE);
    fixture.camera = mote_camera_3d((mote_vec3){20, 30, 50}, ORIGIN, 1, 1, 1, 2000);
    fixture_draw(BLACK);
    for (int i = 0; i < SIDE * SIDE; i += 7) {
        EXPECT_RGB(i % SIDE, i / SIDE, 255, 255, 255);
    }
    fixture_close();
}
