// What negative scales and y-down worlds look like.
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

static void set_scale(mote_emitter emitter, mote_vec3 position, float x, float y) {
    MUST(mote_emitter_teleport_transform(fixture.world, emitter,
                                         (mote_transform){position, {0, 0, 0, 1}, {x, y, 1}}));
}

TEST_EACH_TIER(mirrors, flip_images_but_keep_a_y_scale_upright_under_a_y_down_camera) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    layer.space = MOTE_SPACE_LOCAL;
    const mote_emitter emitter = add_quad(&layer, CENTER, WHITE);
    const struct {
        float x, y;
        const char *y_up, *y_down;
    } cases[] = {{-1, 1, "GRWB", "GRWB"}, {1, -1, "BWRG", "RGBW"}, {-1, -1, "WBGR", "GRWB"}};
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        set_scale(emitter, CENTER, cases[i].x, cases[i].y);
        fixture.camera = mote_camera_2d(0, SIDE, 0, SIDE);
        fixture_draw(BLACK);
        EXPECT_COMPASS(cases[i].y_up);
        fixture.camera = mote_camera_2d(0, SIDE, SIDE, 0);
        fixture_draw(BLACK);
        EXPECT_COMPASS(cases[i].y_down);
    }
}

// A turned image with a ribbon, from above and to one side, in a new world.
static void draw_from_above(mote_facing facing, float y_sign, float x_scale) {
    mote_world_def def = mote_default_world();
    def.y_down = y_sign < 0;
    fixture_renew();
    scene_close(fixture.scene);
    fixture.scene = scene_open(&def);
    fixture.world = fixture.scene->world;
    mote_layer_def layer = shot_layer(10, 30);
    layer.dimensions = MOTE_3D;
    layer.look = quad_layer(add_compass(), 20).look;
    layer.look.rotation = mote_constant(0.5F);
    layer.look.facing = facing;
    layer.look.facing_axis = (mote_vec3){0, 2, 1};
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.material = layer.look.material;
    layer.trail.length = 1;
    set_scale(add_emitter(&layer), (mote_vec3){-15 * x_scale, 0, 0}, x_scale, 1);
    MUST(mote_world_update(fixture.world, 0.9F));
    fixture.camera =
        mote_camera_3d((mote_vec3){9 * x_scale, 20 * y_sign, 25}, ORIGIN, PI / 2, 1, 1, 100);
    fixture.camera.projection[5] *= y_sign;
    fixture_draw(BLACK);
}

// Pixels that differ from `original`, which is first flipped left to right if `mirrored`.
static int count_unlike(const uint8_t *original, bool mirrored) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int j = mirrored ? i ^ (SIDE - 1) : i;
        int difference = 0;
        for (int c = 0; c < 3; c++) {
            difference += abs(fixture.pixels[4 * i + c] - original[4 * j + c]);
        }
        count += difference > 12;
    }
    return count;
}

TEST_BOTH_PATHS(mirrors, hold_for_every_billboard_mode_in_3d) {
    static uint8_t original[sizeof fixture.pixels];
    for (int facing = MOTE_FACE_CAMERA; facing <= MOTE_FACE_ALONG_AXIS; facing++) {
        describe_case("facing", facing);
        draw_from_above((mote_facing)facing, 1, 1);
        cr_assert_gt(fixture_count_lit(), 200);
        memcpy(original, fixture.pixels, sizeof original);
        draw_from_above((mote_facing)facing, -1, 1);
        EXPECT_BETWEEN(count_unlike(original, false), 0, 4); // an edge may round either way
        draw_from_above((mote_facing)facing, 1, -1);
        EXPECT_BETWEEN(count_unlike(original, true), 0, 4);
    }
}
