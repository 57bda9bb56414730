// Tile grids and height fields: their geometry, changes to them, and wrong definitions.
#include "base/maths.h"
#include "support/dice.h"
#include "support/scene.h"

static mote_layer_def spray_layer(mote_dimensions dimensions, float gravity) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.dimensions = dimensions;
    layer.launch.speed = (mote_range){0, 60};
    layer.launch.spread = 2 * PI;
    layer.motion.gravity.y = -gravity;
    return layer;
}

static void expect_same_paths(scene *s, scene *reference, float seconds, float hz) {
    scene_expect_same_paths(s, reference, seconds, hz, 0.02);
    scene_close(s);
    scene_close(reference);
}

// Set a cell at a time, with the first row at the top.
Test(grids, tiles_act_as_boxes_do) {
    for (uint32_t seed = 0; seed < 12; seed++) {
        describe_case("seed", seed);
        dice d = dice_seeded(seed);
        mote_layer_def layer = spray_layer(seed % 2 ? MOTE_3D : MOTE_2D, 0);
        layer.motion.collision_radius = seed % 3 ? 0 : 0.4F;
        scene *s = scene_play(&layer, 1);
        scene *reference = scene_play(&layer, 1);
        mote_tile_grid_def grid = mote_default_tile_grid(21, 21);
        grid.position = (mote_vec3){-21, 10.5F, 0};
        grid.cell_width = 2;
        grid.cell_height = -1;
        MUST(mote_world_set_tile_grid(s->world, &grid));
        mote_collider boxes[60];
        for (int count = 0; count < 60;) {
            const int column = dice_int(&d, 0, 20);
            const int row = dice_int(&d, 0, 20);
            if (column != 10 || row != 10) {
                MUST(mote_world_set_tiles(s->world, column, row, 1, 1, &(uint8_t){200}));
                boxes[count] = mote_default_collider(MOTE_COLLIDER_BOX);
                boxes[count].position = (mote_vec3){2 * (float)(column - 10), (float)(10 - row), 0};
                boxes[count++].size = (mote_vec3){2, 1, 1000};
            }
        }
        MUST(mote_world_set_colliders(reference->world, boxes, 60));
        expect_same_paths(s, reference, 0.5F, seed < 6 ? 10 : 120);
    }
}

Test(grids, an_even_slope_acts_as_a_plane_does) {
    enum { SIDE = 201 };
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        heights[i] = 0.5F * (float)(i % SIDE - 100) - 0.75F * (float)(row - 100);
    }
    for (int i = 0; i < 4; i++) {
        describe_case("case", i);
        const mote_layer_def layer = spray_layer(i % 2 ? MOTE_3D : MOTE_2D, 50);
        scene *s = scene_play(&layer, 1);
        scene *reference = scene_play(&layer, 1);
        mote_height_field_def field = mote_default_height_field(SIDE, SIDE);
        field.heights = heights;
        field.height_count = (size_t)SIDE * SIDE;
        field.position = (mote_vec3){-100, -3, -300};
        field.cell_depth = 3;
        field.surface.friction = 0.2F;
        MUST(mote_world_set_height_field(s->world, &field));
        mote_collider plane = mote_default_collider(MOTE_COLLIDER_PLANE);
        plane.position.y = -3;
        plane.normal = (mote_vec3){-0.5F, 1, 0.25F};
        plane.friction = 0.2F;
        MUST(mote_world_set_colliders(reference->world, &plane, 1));
        expect_same_paths(s, reference, 1, i < 2 ? 10 : 120);
    }
}

Test(grids, particles_come_to_rest_in_a_pit_and_rise_with_the_ground) {
    mote_layer_def layer = spray_layer(MOTE_3D, 50);
    layer.launch.speed.max = 5;
    layer.report_collisions = true;
    scene *s = scene_play(&layer, 1);
    mote_height_field_def field = mote_default_height_field(3, 3);
    field.position = (mote_vec3){-20, -1, -20};
    field.cell_width = field.cell_depth = 20;
    field.surface.friction = 0.05F;
    MUST(mote_world_set_height_field(s->world, &field));
    MUST(mote_world_set_heights(s->world, 1, 1, 1, 1, &(float){-20}));
    scene_burst(s, 30);
    scene_run(s, 10, 30);
    const int settled = s->event_count;
    scene_run(s, 1, 30);
    EXPECT_EQUAL(s->event_count, settled);
    for (int p = scene_read(s, 0) - 1; p >= 0; p--) {
        EXPECT_VEC3(s->particles[p].position, 0, -21, 0, 0.01);
        EXPECT_VEC3(s->particles[p].velocity, 0, 0, 0, 0.01);
    }
    MUST(mote_world_set_heights(s->world, 1, 1, 1, 1, &(float){0}));
    scene_run(s, 0.1F, 30);
    for (int p = scene_read(s, 0) - 1; p >= 0; p--) {
        EXPECT_VEC3(s->particles[p].position, 0, -1, 0, 0.01);
    }
    scene_close(s);
}

Test(grids, a_new_tile_pushes_out_or_buries_and_a_dug_one_lets_fall) {
    const mote_layer_def layer = spray_layer(MOTE_2D, 20);
    scene *s = scene_play(&layer, 1);
    const uint8_t block[] = {1, 1, 1, 1, 1, 1, 1, 1, 1};
    const mote_tile_grid_def grid = mote_default_tile_grid(5, 5);
    MUST(mote_world_set_tile_grid(s->world, &grid));
    scene_throw(s, (mote_vec3){1.5F, 2.7F, 0}, ORIGIN);
    scene_throw(s, (mote_vec3){1, 1.5F, 0}, (mote_vec3){50, 0, 0});
    MUST(mote_world_set_tiles(s->world, 0, 0, 3, 3, block));
    scene_run(s, 1, 60);
    cr_assert_eq(scene_read(s, 0), 2);
    EXPECT_VEC3(s->particles[0].position, 1.5, 3, 0, 0.01);
    EXPECT_VEC3(s->particles[1].position, 1, 1.5, 0, 0);
    MUST(mote_world_set_tiles(s->world, 0, 1, 3, 2, (const uint8_t[6]){0}));
    scene_run(s, 3, 60);
    cr_assert_eq(scene_read(s, 0), 2);
    EXPECT_VEC3(s->particles[0].position, 1.5, 1, 0, 0.01);
    EXPECT_VEC3(s->particles[1].position, 1, 1, 0, 0.01);
    scene_close(s);
}

// One step crosses 4,000 cells, to meet a single one near the far corner.
Test(grids, both_work_at_4096_a_side) {
    for (int is_field = 0; is_field < 2; is_field++) {
        describe_case("height field", is_field);
        mote_layer_def layer = spray_layer(MOTE_3D, 0);
        layer.report_collisions = true;
        scene *s = scene_play(&layer, 1);
        const mote_tile_grid_def grid = mote_default_tile_grid(4096, 4096);
        const mote_height_field_def field = mote_default_height_field(4096, 4096);
        if (is_field) {
            MUST(mote_world_set_height_field(s->world, &field));
            MUST(mote_world_set_heights(s->world, 4094, 4094, 1, 1, &(float){4}));
            scene_throw(s, (mote_vec3){94, 1, 94}, (mote_vec3){1e5F, 0, 1e5F});
        } else {
            MUST(mote_world_set_tile_grid(s->world, &grid));
            MUST(mote_world_set_tiles(s->world, 4095, 4095, 1, 1, &(uint8_t){1}));
            scene_throw(s, (mote_vec3){95, 95.5F, 0}, (mote_vec3){1e5F, 1e5F, 0});
        }
        scene_step(s, 0.05F);
        cr_assert_eq(s->event_count, 1);
        EXPECT_NEAR(s->events[0].particle.position.x, is_field ? 4093.25 : 4095, 0.02);
        scene_close(s);
    }
}

#define REFUSED(call, code, part)                                                                  \
    do {                                                                                           \
        EXPECT_EQUAL(call, code);                                                                  \
        EXPECT_TEXT(mote_world_error(s->world)->message, part);                                    \
    } while (0)

static void expect_floor_at(scene *s, float y) {
    scene_throw(s, (mote_vec3){0.5F, 5, 0}, ORIGIN);
    scene_run(s, 4, 30);
    EXPECT_NEAR(scene_only(s).position.y, y, 0.01);
    scene_close(s);
}

Test(grids, a_wrong_tile_grid_is_refused_and_the_old_one_stays) {
    const mote_layer_def layer = spray_layer(MOTE_2D, 20);
    scene *s = scene_play(&layer, 1);
    const uint8_t cells[] = {1, 1, 0, 0, 0, 2};
    REFUSED(mote_world_set_tiles(s->world, 0, 0, 1, 1, cells), MOTE_ERROR_INVALID, "no tile grid");
    mote_level_surface surfaces[] = {mote_default_level_surface(), {.friction = NAN}};
    mote_tile_grid_def good = mote_default_tile_grid(2, 2);
    good.cells = cells;
    good.cell_count = 4;
    good.surfaces = surfaces;
    good.surface_count = 1;
    MUST(mote_world_set_tile_grid(s->world, &good));
    const char *const causes[] = {
        "at least 1",           "cell_count is 4, but 2 columns of 3 rows need 6",
        "cells is NULL",        "cell_width",
        "cell_height",          "position",
        "surfaces[1].friction", "column 1, row 1 is 2",
        "surfaces is NULL"};
    mote_tile_grid_def bad[] = {good, good, good, good, good, good, good, good, good};
    bad[0].columns = 0;
    bad[1].rows = 3;
    bad[2].cells = NULL;
    bad[3].cell_width = -1;
    bad[4].cell_height = 0;
    bad[5].position.y = NAN;
    bad[6].surface_count = 2;
    bad[7].cells = cells + 2;
    bad[8].surfaces = NULL;
    for (int i = 0; i < MOTE_COUNT_OF(bad); i++) {
        REFUSED(mote_world_set_tile_grid(s->world, &bad[i]), MOTE_ERROR_INVALID, causes[i]);
    }
    bad[0] = mote_default_tile_grid(MOTE_MAX_LEVEL_SIDE + 1, 1);
    bad[1] = mote_default_tile_grid(MOTE_MAX_LEVEL_SIDE, MOTE_MAX_LEVEL_SIDE);
    REFUSED(mote_world_set_tile_grid(s->world, &bad[0]), MOTE_ERROR_LIMIT, "65536 a side");
    REFUSED(mote_world_set_tile_grid(s->world, &bad[1]), MOTE_ERROR_LIMIT, "cells in all");
    REFUSED(mote_world_set_tiles(s->world, 1, 0, INT32_MAX, 1, cells), MOTE_ERROR_INVALID,
            "2 by 2");
    REFUSED(mote_world_set_tiles(s->world, 0, -1, 1, 1, cells), MOTE_ERROR_INVALID, "row -1");
    REFUSED(mote_world_set_tiles(s->world, 0, 0, 1, 1, NULL), MOTE_ERROR_INVALID, "NULL");
    REFUSED(mote_world_set_tiles(s->world, 0, 0, 2, 1, cells + 4), MOTE_ERROR_INVALID, "is 2");
    s->heap.fail_at = s->heap.calls + 1;
    REFUSED(mote_world_set_tile_grid(s->world, &good), MOTE_ERROR_MEMORY, "level");
    EXPECT_EQUAL(mote_world_set_tile_grid(NULL, &good), MOTE_ERROR_INVALID);
    expect_floor_at(s, 1);
}

Test(grids, a_wrong_height_field_or_callback_is_refused_and_the_old_level_stays) {
    const mote_layer_def layer = spray_layer(MOTE_2D, 20);
    scene *s = scene_play(&layer, 1);
    const float heights[] = {2, 2, NAN};
    REFUSED(mote_world_set_heights(s->world, 0, 0, 1, 1, heights), MOTE_ERROR_INVALID,
            "no height field");
    mote_height_field_def good = mote_default_height_field(2, 1);
    good.heights = heights;
    good.height_count = 2;
    MUST(mote_world_set_height_field(s->world, &good));
    const char *const causes[] = {"at least 1", "height_count is 3", "column 1, row 0 is",
                                  "cell_depth", "surface.group"};
    mote_height_field_def bad[] = {good, good, good, good, good};
    bad[0].rows = -1;
    bad[1].height_count = 3;
    bad[2].heights = heights + 1;
    bad[3].cell_depth = INFINITY;
    bad[4].surface.group = MOTE_COLLISION_GROUPS;
    for (int i = 0; i < MOTE_COUNT_OF(bad); i++) {
        REFUSED(mote_world_set_height_field(s->world, &bad[i]), MOTE_ERROR_INVALID, causes[i]);
    }
    REFUSED(mote_world_set_heights(s->world, 0, 0, 2, 1, heights + 1), MOTE_ERROR_INVALID,
            "height");
    REFUSED(mote_world_set_heights(s->world, 0, 0, 1, 2, heights), MOTE_ERROR_INVALID, "2 by 1");
    const mote_collision_callback_def callback = mote_default_collision_callback();
    REFUSED(mote_world_set_collision_callback(s->world, &callback), MOTE_ERROR_INVALID, "cast");
    expect_floor_at(s, 2);
}
