// Each sentence of <mote/sprite_batch.h>.
#include "fixture.h"

#include <string.h>

static mote_sprite_batch *batch;

static void open_batch(void) {
    batch = mote_sprite_batch_create(fixture.renderer);
    cr_assert(batch);
}

static void open_compass(int tiles_x, int tiles_y) {
    open_batch();
    MUST(mote_sprite_batch_set_filter(batch, MOTE_FILTER_NEAREST));
    MUST(mote_sprite_batch_set_texture(batch, &compass, tiles_x, tiles_y));
}

static void show(float rotation, float width, float height, float frame) {
    const float sprite[] = {32, 32, rotation, width, height, 1, frame};
    MUST(mote_sprite_batch_set_data(batch, sprite, NULL, 1, NULL));
    fixture_draw_sprites(BLACK, batch);
}

static const uint32_t two_triangles[] = {0, 1, 2, 2, 1, 3};

// A band from x = 0 to 64 and y = 24 to 40, with v = 0 at the top.
static void set_band(float last_u, const uint8_t *colors) {
    const float vertices[] = {0, 40, 0, 0, 64, 40, last_u, 0, 0, 24, 0, 1, 64, 24, last_u, 1};
    MUST(mote_sprite_batch_set_trails(batch, vertices, colors, 4, two_triangles, 6, NULL));
}

TEST_BOTH_PATHS(sprites, are_white_squares_with_a_place_size_colour_and_alpha) {
    open_batch();
    fixture_draw_sprites(BLACK, batch);
    EXPECT_EQUAL(fixture_count_lit(), 0);
    const float sprite[] = {20, 50, 0, 10, 4, 0.5F, 0};
    MUST(mote_sprite_batch_set_data(batch, sprite, NULL, 1, NULL));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_LIT(15, 48, 25, 52);
    EXPECT_RGB(15, 48, 128, 128, 128);
    MUST(mote_sprite_batch_set_data(batch, sprite, &(uint32_t){0xFF8040}, 1, NULL));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_RGB(20, 50, 128, 64, 32);
}

TEST_BOTH_PATHS(sprites, turn_anticlockwise_and_flip_when_negative) {
    open_compass(1, 1);
    show(0, 16, 16, 0);
    EXPECT_COMPASS("RGBW");
    show(PI / 2, 16, 16, 0);
    EXPECT_COMPASS("GWRB");
    show(0, -16, 16, 0);
    EXPECT_COMPASS("GRWB");
    show(0, 16, -16, 0);
    EXPECT_COMPASS("BWRG");
}

TEST_BOTH_PATHS(sprites, keep_the_shape_of_their_frame) {
    open_compass(1, 2); // each frame is 2 by 1
    show(0, 16, 16, 0);
    EXPECT_LIT(24, 28, 40, 36);
    mote_image tall = {1, 4, compass.pixels, NULL};
    MUST(mote_sprite_batch_set_texture(batch, &tall, 1, 1));
    show(0, 8, 8, 0);
    EXPECT_LIT(28, 16, 36, 48);
    MUST(mote_sprite_batch_set_texture(batch, NULL, 0, 0));
    show(0, 16, 16, 3);
    EXPECT_LIT(24, 24, 40, 40);
    EXPECT_COMPASS("WWWW");
}

TEST_BOTH_PATHS(sprites, count_frames_row_by_row_from_the_top_left) {
    open_compass(2, 2);
    const float frames[] = {0, 1, 2, 3, 1.9F, -5, 1e20F, NAN};
    const char *shown[] = {"RRRR", "GGGG", "BBBB", "WWWW", "GGGG", "RRRR", "WWWW", "RRRR"};
    for (int i = 0; i < MOTE_COUNT_OF(frames); i++) {
        show(0, 16, 16, frames[i]);
        EXPECT_COMPASS(shown[i]);
    }
}

TEST_BOTH_PATHS(sprites, are_each_drawn_once_and_in_order) {
    static float sprites[SIDE * SIDE][MOTE_SPRITE_FLOATS];
    open_batch();
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        const float sprite[] = {(float)(i % SIDE) + 0.5F, (float)row + 0.5F, 0, 1, 1, 0.5F, 0};
        memcpy(sprites[i], sprite, sizeof sprite);
    }
    const int counts[] = {1, 127, 128, 129, 257, 1001, SIDE * SIDE, 3, 0};
    for (int i = 0; i < MOTE_COUNT_OF(counts); i++) {
        MUST(mote_sprite_batch_set_data(batch, (float *)sprites, NULL, counts[i], NULL));
        fixture_draw_sprites(BLACK, batch);
        EXPECT_EQUAL(fixture_count_lit(), counts[i]);
        for (int j = 0; j < counts[i]; j++) {
            cr_assert(fixture_pixel(j % SIDE, j / SIDE)[0] < 130, "sprite %d was drawn twice", j);
        }
    }
    const float two[] = {32, 32, 0, 8, 8, 1, 0, 32, 32, 0, 4, 4, 1, 0};
    MUST(mote_sprite_batch_set_data(batch, two, (uint32_t[]){0xFF0000, 0x00FF00}, 2, NULL));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_RGB(32, 32, 0, 255, 0);
    EXPECT_RGB(35, 32, 255, 0, 0);
}

TEST_EACH_TIER(sprites, lie_over_trails_and_both_are_copied_by_the_call) {
    open_batch();
    float sprite[] = {32, 32, 0, 8, 8, 1, 0};
    uint32_t color = 0x00FF00;
    uint8_t colors[] = {255, 0, 0, 128, 255, 0, 0, 128, 255, 0, 0, 128, 255, 0, 0, 128};
    MUST(mote_sprite_batch_set_data(batch, sprite, &color, 1, NULL));
    set_band(1, colors);
    memset(sprite, 0, sizeof sprite);
    memset(colors, 0, sizeof colors);
    for (int frame = 0; frame < 5; frame++) {
        fixture_draw_sprites(BLACK, batch);
        EXPECT_LIT(0, 24, 64, 40);
        EXPECT_RGB(32, 32, 0, 255, 0);
        EXPECT_RGB(10, 32, 128, 0, 0);
    }
}

TEST_GL(sprites, trails_run_u_along_and_v_across_and_repeat) {
    open_batch();
    MUST(mote_sprite_batch_set_trail_texture(batch, &compass));
    set_band(1, NULL);
    fixture_draw_sprites(BLACK, batch);
    EXPECT_RGB(0, 39, 255, 0, 0);
    EXPECT_RGB(63, 39, 0, 255, 0);
    EXPECT_RGB(0, 24, 0, 0, 255);
    MUST(mote_sprite_batch_set_filter(batch, MOTE_FILTER_NEAREST));
    set_band(2, NULL);
    fixture_draw_sprites(BLACK, batch);
    EXPECT_COMPASS("GRWB");
}

TEST_GL(sprites, ignore_entries_past_the_counts_and_refuse_bad_indices) {
    open_batch();
    const float vertices[] = {0, 0, 0, 0, 64, 0, 0, 0, 0, 64, 0, 0, 64, 64, 0, 0};
    MUST(mote_sprite_batch_set_trails(batch, vertices, NULL, 3, two_triangles, 3, NULL));
    EXPECT_EQUAL(mote_sprite_batch_set_trails(batch, vertices, NULL, 3, two_triangles, 6, NULL),
                 MOTE_ERROR_INVALID);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message,
                "indices[5] is 3, but there are 3 vertices");
    EXPECT_EQUAL(mote_sprite_batch_set_trails(batch, vertices, NULL, 4, two_triangles, 4, NULL),
                 MOTE_ERROR_INVALID);
    fixture_draw_sprites(BLACK, batch);
    EXPECT_RGB(10, 10, 255, 255, 255);
    EXPECT_RGB(54, 54, 0, 0, 0);
}

TEST_GL(sprites, give_their_bounds_back_and_are_culled_by_them) {
    open_batch();
    cr_expect(mote_sprite_batch_get_bounds(batch).min.x >
              mote_sprite_batch_get_bounds(batch).max.x);
    const float sprite[] = {100, 32, 0, 8, 8, 1, 0};
    mote_box box = {{96, 28, 0}, {104, 36, 0}};
    mote_box trail_box = {{1, 2, 3}, {4, 5, 6}};
    MUST(mote_sprite_batch_set_data(batch, sprite, NULL, 1, &box));
    MUST(mote_sprite_batch_set_trails(batch, NULL, NULL, 0, NULL, 0, &trail_box));
    EXPECT_VEC3(mote_sprite_batch_get_bounds(batch).min, 96, 28, 0, 0);
    EXPECT_VEC3(mote_sprite_batch_get_bounds(batch).max, 104, 36, 0, 0);
    EXPECT_VEC3(mote_sprite_batch_get_trail_bounds(batch).max, 4, 5, 6, 0);
    fixture_draw_sprites(BLACK, batch);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 0);
    MUST(mote_sprite_batch_set_transform(batch, mote_transform_at((mote_vec3){-35, 0, 0}, 0)));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 1);
    EXPECT_LIT(61, 28, 64, 36);
}

TEST_GL(sprites, follow_the_transform_and_stay_upright_when_y_is_down) {
    open_compass(1, 1);
    const float sprite[] = {4, 0, 0, 8, 8, 1, 0};
    MUST(mote_sprite_batch_set_data(batch, sprite, NULL, 1, NULL));
    mote_transform transform = mote_transform_at((mote_vec3){32, 24, 0}, PI / 2);
    transform.scale = (mote_vec3){2, 2, 2};
    MUST(mote_sprite_batch_set_transform(batch, transform));
    EXPECT_VEC3(mote_sprite_batch_get_transform(batch).position, 32, 24, 0, 0);
    fixture_draw_sprites(BLACK, batch);
    EXPECT_LIT(24, 24, 40, 40);
    EXPECT_COMPASS("GWRB");

    fixture.camera = mote_camera_2d(0, SIDE, SIDE, 0);
    for (int sign = -1; sign <= 1; sign += 2) {
        transform = mote_transform_at((mote_vec3){24, 32, 0}, 0);
        transform.scale = (mote_vec3){2, 2 * (float)sign, 2};
        MUST(mote_sprite_batch_set_transform(batch, transform));
        fixture_draw_sprites(BLACK, batch);
        EXPECT_COMPASS("RGBW");
    }
}

TEST_GL(sprites, share_a_blend_with_their_trails_and_keep_it_for_a_new_texture) {
    open_batch();
    MUST(mote_sprite_batch_set_blend(batch, MOTE_BLEND_ADDITIVE, NULL));
    MUST(mote_sprite_batch_set_texture(batch, &compass, 2, 2));
    MUST(mote_sprite_batch_set_data(batch, (float[]){32, 32, 0, 8, 8, 1, 0}, NULL, 1, NULL));
    set_band(1, (uint8_t[]){0, 99, 0, 255, 0, 99, 0, 255, 0, 99, 0, 255, 0, 99, 0, 255});
    fixture_draw_sprites(BLUE, batch);
    EXPECT_RGB(32, 32, 255, 99, 255);
    mote_custom_blend erase = {MOTE_FACTOR_ZERO, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA, false, false};
    MUST(mote_sprite_batch_set_blend(batch, MOTE_BLEND_CUSTOM, &erase));
    fixture_draw_sprites(BLUE, batch);
    EXPECT_PIXEL(32, 32, 0, 0, 0, 0);
}

TEST_GL(sprites, take_a_whole_material_but_not_a_broken_one) {
    open_batch();
    mote_material_def def = mote_default_material();
    def.fragment.source = "vec4 mote_fragment(mote_particle p) { return vec4(0, 0, 1, 1); }";
    MUST(mote_sprite_batch_set_material(batch, &def));
    def.fragment = (mote_shader){"\n) nonsense", "bad.frag"};
    EXPECT_EQUAL(mote_sprite_batch_set_material(batch, &def), MOTE_ERROR_SHADER);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "bad.frag:2:");
    mote_gl_trim(fixture.renderer);
    show(0, 16, 16, 0);
    EXPECT_COMPASS("BBBB");
}

static void expect_refused(mote_result result, const char *cause) {
    cr_expect(result == MOTE_ERROR_INVALID || result == MOTE_ERROR_LIMIT, "%s", cause);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, cause);
}

TEST_GL(sprites, name_the_cause_of_bad_input_and_stay_as_they_were) {
    open_compass(1, 1);
    show(0, 16, 16, 0);
    const float sprite[MOTE_SPRITE_FLOATS] = {0};
    expect_refused(mote_sprite_batch_set_data(batch, NULL, NULL, 1, NULL), "sprites is NULL");
    expect_refused(mote_sprite_batch_set_data(batch, sprite, NULL, -1, NULL), "not -1");
    expect_refused(mote_sprite_batch_set_data(batch, sprite, NULL, INT32_MAX, NULL), "50000000");
    expect_refused(
        mote_sprite_batch_set_data(batch, sprite, NULL, 1, &(mote_box){.max = {0, NAN, 0}}), "NaN");
    expect_refused(mote_sprite_batch_set_texture(batch, &compass, 0, 1), "tiles_x");
    expect_refused(mote_sprite_batch_set_texture(batch, &compass, 1, 3), "tiles_y");
    expect_refused(mote_sprite_batch_set_texture(batch, &(mote_image){2, 2, NULL, NULL}, 1, 1),
                   "pixels");
    expect_refused(mote_sprite_batch_set_blend(batch, (mote_blend)77, NULL), "77");
    expect_refused(mote_sprite_batch_set_blend(batch, MOTE_BLEND_CUSTOM, NULL), "custom");
    expect_refused(mote_sprite_batch_set_filter(batch, (mote_filter)9), "filter");
    expect_refused(mote_sprite_batch_set_transform(batch, (mote_transform){0}), "rotation");
    expect_refused(mote_sprite_batch_draw(batch, NULL), "NULL");
    fixture_draw_sprites(BLACK, batch);
    EXPECT_COMPASS("RGBW");
    mote_sprite_batch_destroy(batch);
    mote_sprite_batch_destroy(NULL);
}

TEST_GL(sprites, draw_an_exported_world_as_the_renderer_does) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    layer.look.rotation = mote_constant(PI / 2);
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.length = 0.5F;
    add_particle(add_emitter(&layer), (mote_vec3){-32, 32, 0}, (mote_vec3){64, 0, 0},
                 (mote_color){1, 0.6F, 0.2F, 0.8F});
    scene_run(fixture.scene, 1, 64);
    fixture_draw(BLACK);
    cr_assert(fixture_count_lit() > 16 * 16);
    uint8_t direct[sizeof fixture.pixels];
    memcpy(direct, fixture.pixels, sizeof direct);

    mote_export out;
    MUST(mote_world_export(fixture.world, &fixture.camera, &out));
    cr_assert(out.run_count == 2);
    const mote_run *trails = &out.runs[0];
    const mote_run *quads = &out.runs[1];
    open_batch();
    MUST(mote_sprite_batch_set_trail_material(batch,
                                              mote_material_get(fixture.world, trails->material)));
    MUST(mote_sprite_batch_set_material(batch, mote_material_get(fixture.world, quads->material)));
    MUST(mote_sprite_batch_set_trails(batch, trails->vertices, trails->vertex_colors,
                                      trails->vertex_count, trails->indices, trails->index_count,
                                      &trails->bounds));
    MUST(mote_sprite_batch_set_data(batch, quads->sprites, quads->sprite_colors,
                                    quads->sprite_count, &quads->bounds));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_BETWEEN(fixture_difference(direct), 0, 2);
}
