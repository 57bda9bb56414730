#include "fixture.h"

// Sees 64 units across at the origin, from 32 away.
static mote_camera camera_at(float x, float y, float z) {
    return mote_camera_3d((mote_vec3){x, y, z}, ORIGIN, PI / 2, 1, 1, 100);
}

static mote_layer_def compass_3d(mote_facing facing, mote_vec3 axis) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    layer.dimensions = MOTE_3D;
    layer.look.facing = facing;
    layer.look.facing_axis = axis;
    return layer;
}

static void look_from(float x, float y, float z) {
    fixture.camera = camera_at(x, y, z);
    fixture_draw(BLACK);
}

TEST_BOTH_PATHS(cameras, show_quads_at_their_place_size_and_rotation) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    layer.look.sizing = MOTE_SIZE_BOTH;
    layer.look.height = mote_constant(24);
    layer.look.rotation = mote_constant(PI / 2);
    add_quad(&layer, CENTER, WHITE);
    fixture_draw(BLACK);
    EXPECT_LIT(20, 24, 44, 40);
    EXPECT_COMPASS("GWRB");
}

TEST_GL(cameras, show_images_upright_whichever_way_y_runs) {
    mote_layer_def layer = quad_layer(add_compass(), 32);
    add_quad(&layer, (mote_vec3){32, 30, 0}, WHITE);
    fixture_draw(BLACK);
    EXPECT_LIT(16, 14, 48, 46);
    EXPECT_COMPASS("RGBW");

    mote_camera flipped_view = fixture.camera;
    flipped_view.view[5] = -1;
    flipped_view.view[13] = SIDE;
    mote_camera turned_over = flipped_view; // half a turn about x
    turned_over.view[10] = -1;
    const mote_camera y_down[] = {mote_camera_2d(0, SIDE, SIDE, 0), flipped_view, turned_over};
    for (int i = 0; i < MOTE_COUNT_OF(y_down); i++) {
        mote_gl_view view = mote_default_gl_view(&y_down[i]);
        fixture_draw_view(BLACK, &view);
        EXPECT_LIT(16, 18, 48, 50);
        EXPECT_COMPASS("RGBW");
        view.upright = false;
        fixture_draw_view(BLACK, &view);
        EXPECT_COMPASS("BWRG");
    }
}

TEST_GL(cameras, of_a_2d_host_may_flatten_z) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    add_quad(&layer, CENTER, WHITE);
    fixture.camera.view[10] = fixture.camera.projection[10] = 0;
    fixture_draw(BLACK);
    EXPECT_COMPASS("RGBW");
}

TEST_GL(cameras, that_roll_and_zoom_take_2d_sprites_with_them) {
    mote_layer_def layer = quad_layer(add_compass(), 4);
    add_quad(&layer, ORIGIN, WHITE);
    fixture.camera = mote_camera_2d(-32, 32, -32, 32);
    fixture.camera.view[0] = fixture.camera.view[5] = 0; // a quarter turn anticlockwise, times 4
    fixture.camera.view[1] = 4;
    fixture.camera.view[4] = -4;
    fixture_draw(BLACK);
    EXPECT_LIT(24, 24, 40, 40);
    EXPECT_COMPASS("GWRB");
}

TEST_BOTH_PATHS(cameras, are_faced_by_billboards) {
    mote_layer_def layer = compass_3d(MOTE_FACE_CAMERA, (mote_vec3){0, 1, 0});
    add_quad(&layer, ORIGIN, WHITE);
    const float places[][3] = {{0, 0, 32}, {32, 0, 0}, {0, 0, -32}, {0, 32, 0}, {-19.2F, 25.6F, 0}};
    for (int i = 0; i < MOTE_COUNT_OF(places); i++) {
        look_from(places[i][0], places[i][1], places[i][2]);
        EXPECT_LIT(24, 24, 40, 40);
        EXPECT_COMPASS("RGBW");
    }
    look_from(0, 0, 64);
    EXPECT_LIT(28, 28, 36, 36);
}

TEST_GL(cameras, turn_locked_quads_only_about_their_axis) {
    mote_layer_def layer = compass_3d(MOTE_FACE_AROUND_AXIS, (mote_vec3){1, 0, 0});
    add_quad(&layer, ORIGIN, WHITE);
    look_from(0, 0, 32);
    EXPECT_COMPASS("BRWG"); // its top points along +x
    look_from(0, 25.6F, 19.2F);
    EXPECT_LIT(24, 24, 40, 40);
    look_from(32, 0, 0);
    EXPECT_EQUAL(fixture_count_lit(), 0);
}

TEST_GL(cameras, do_not_turn_flat_quads) {
    mote_layer_def layer = compass_3d(MOTE_FACE_ALONG_AXIS, (mote_vec3){0, 1, 0});
    add_quad(&layer, ORIGIN, WHITE);
    look_from(0, 32, 0);
    EXPECT_LIT(24, 24, 40, 40);
    EXPECT_COMPASS("RGBW");
    look_from(0, 0, 32);
    EXPECT_EQUAL(fixture_count_lit(), 0);
}

TEST_BOTH_PATHS(cameras, see_aligned_quads_point_along_their_velocity) {
    mote_layer_def layer = compass_3d(MOTE_FACE_CAMERA, (mote_vec3){0, 1, 0});
    layer.look.align = MOTE_ALIGN_VELOCITY;
    add_particle(add_emitter(&layer), (mote_vec3){0, 0, -1}, (mote_vec3){0, 0, 10}, WHITE);
    scene_step(fixture.scene, 0.1F);
    look_from(-32, 0, 0); // +z is to the right
    EXPECT_COMPASS("RGBW");
    look_from(32, 0, 0);
    EXPECT_COMPASS("WBGR");
    look_from(0, 32, 0); // and now down
    EXPECT_COMPASS("BRWG");
    look_from(0, 0, 32); // head on, it still has its whole size
    EXPECT_NEAR(fixture_count_lit(), 16 * 16, 16);
}

TEST_GL(cameras, see_2d_quads_follow_their_velocity_when_y_is_down) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    layer.look.align = MOTE_ALIGN_VELOCITY;
    add_particle(add_emitter(&layer), (mote_vec3){32, 31, 0}, (mote_vec3){0, 10, 0}, WHITE);
    scene_step(fixture.scene, 0.1F);
    fixture_draw(BLACK);
    EXPECT_COMPASS("GWRB");
    fixture.camera = mote_camera_2d(0, SIDE, SIDE, 0);
    fixture_draw(BLACK);
    EXPECT_COMPASS("BRWG");
}

static mote_layer_def solid_3d(mote_order order) {
    mote_material_def def = image_def(NULL);
    mote_layer_def layer = quad_layer(add_material(&def), 16);
    layer.dimensions = MOTE_3D;
    layer.look.order = order;
    return layer;
}

TEST_GL(cameras, sort_far_to_near_with_stable_ties) {
    mote_layer_def layer = solid_3d(MOTE_ORDER_DEPTH);
    mote_emitter emitter = add_quad(&layer, (mote_vec3){0, 0, 4}, RED);
    add_particle(emitter, (mote_vec3){0, 0, 4}, ORIGIN, GREEN);
    add_particle(emitter, (mote_vec3){0, 0, -4}, ORIGIN, BLUE);
    look_from(0, 0, 32);
    EXPECT_RGB(32, 32, 0, 255, 0);
    look_from(0, 0, -32);
    EXPECT_RGB(32, 32, 0, 0, 255);
}

TEST_GL(cameras, test_and_write_depth_only_when_asked) {
    mote_layer_def layer = solid_3d(MOTE_ORDER_NEWEST_ON_TOP);
    add_particle(add_quad(&layer, (mote_vec3){0, 0, 4}, RED), ORIGIN, ORIGIN, GREEN);
    mote_camera camera = camera_at(0, 0, 32);
    mote_gl_view view = mote_default_gl_view(&camera);
    view.depth_test = true;
    fixture_draw_view(BLACK, &view);
    EXPECT_RGB(32, 32, 0, 255, 0);
    view.depth_write = true;
    fixture_draw_view(BLACK, &view);
    EXPECT_RGB(32, 32, 255, 0, 0);
    GL.DepthFunc(GL_GREATER); // the host's function holds, and nothing is beyond the cleared depth
    fixture_draw_view(BLACK, &view);
    EXPECT_EQUAL(fixture_count_lit(), 0);
    view.depth_test = false;
    fixture_draw_view(BLACK, &view);
    EXPECT_RGB(32, 32, 0, 255, 0);
}

TEST_GL(cameras, cull_by_where_the_particles_are_and_not_the_emitter) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    layer.look.rotation = mote_constant(PI / 4);
    mote_emitter emitter = add_quad(&layer, (mote_vec3){-9, 32, 0}, WHITE); // one corner is in view
    MUST(mote_emitter_teleport(fixture.world, emitter, (mote_vec3){-5000, 0, 0}));
    add_quad(&layer, (mote_vec3){500, 32, 0}, WHITE);
    scene_step(fixture.scene, 0.1F);
    fixture_draw(BLACK);
    EXPECT_LIT(0, 30, 2, 34);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).particles, 1);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).culled_layers, 1);
}

TEST_GL(cameras, that_make_no_sense_are_refused) {
    mote_camera camera = fixture.camera;
    camera.projection[3] = NAN;
    EXPECT_EQUAL(mote_gl_draw(fixture.renderer, fixture.world, &camera), MOTE_ERROR_INVALID);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "NaN");
    EXPECT_EQUAL(mote_gl_draw(fixture.renderer, fixture.world, &(mote_camera){0}),
                 MOTE_ERROR_INVALID);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "no inverse");
    EXPECT_EQUAL(mote_gl_draw(fixture.renderer, fixture.world, NULL), MOTE_ERROR_INVALID);
    EXPECT_EQUAL(mote_gl_draw(fixture.renderer, NULL, &fixture.camera), MOTE_ERROR_INVALID);
    EXPECT_EQUAL(mote_gl_draw(NULL, fixture.world, &fixture.camera), MOTE_ERROR_INVALID);
    EXPECT_EQUAL(mote_gl_submit(fixture.renderer, NULL), MOTE_ERROR_INVALID);
    EXPECT_EQUAL(fixture.logged, 5);
}
