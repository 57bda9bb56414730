// A lone plane or a tile floor is met by whole vectors. That must agree with the solver, which
// takes over when there is any other collider.
#include "base/maths.h"
#include "support/dice.h"
#include "support/scene.h"

static mote_layer_def debris_layer(dice *d, uint32_t seed) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.dimensions = seed % 2 ? MOTE_3D : MOTE_2D;
    layer.launch.speed = (mote_range){0, 60};
    layer.launch.spread = 2 * PI;
    layer.motion.gravity.y = seed % 5 ? -200 : 200;
    layer.motion.collision_radius = (float)dice_int(d, 0, 2) / 2;
    layer.report_collisions = true;
    return layer;
}

static mote_collider far_sphere(void) {
    mote_collider sphere = mote_default_collider(MOTE_COLLIDER_SPHERE);
    sphere.position.z = sphere.position.x = 1e4F;
    return sphere;
}

static void expect_same_bounces(scene *s, scene *solved, float hz) {
    scene_expect_same_paths(s, solved, 1.5F, hz, 0.05);
    cr_assert_geq(solved->event_count, 100);
    EXPECT_NEAR(s->event_count, solved->event_count, 2); // one may be at the threshold of an impact
    for (int i = 0; i < 20; i++) {
        const mote_event wanted = solved->events[i];
        const mote_vec3 place = wanted.particle.position;
        EXPECT_VEC3(s->events[i].particle.position, place.x, place.y, place.z, 0.01);
        EXPECT_VEC3(s->events[i].normal, wanted.normal.x, wanted.normal.y, wanted.normal.z, 1e-5);
        EXPECT_NEAR(s->events[i].particle.age, wanted.particle.age, 1e-4);
    }
    scene_close(s);
    scene_close(solved);
}

Test(bounces, a_lone_plane_acts_as_one_among_others) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        describe_case("seed", seed);
        dice d = dice_seeded(seed);
        const mote_layer_def layer = debris_layer(&d, seed);
        const float up = layer.motion.gravity.y < 0 ? 1 : -1;
        mote_collider all[] = {mote_default_collider(MOTE_COLLIDER_PLANE), far_sphere()};
        all[0].hollow = seed % 3 == 0;
        all[0].position.y = -10 * up;
        all[0].normal = (mote_vec3){(float)dice_int(&d, -2, 2) / 5, all[0].hollow ? -up : up, 0};
        all[0].bounce = (float)dice_int(&d, 0, 4) / 5;
        all[0].friction = (float)dice_int(&d, 0, 3) / 4;
        scene *s = scene_play(&layer, 1);
        scene *solved = scene_play(&layer, 1);
        MUST(mote_world_set_colliders(s->world, all, 1));
        MUST(mote_world_set_colliders(solved->world, all, 2));
        expect_same_bounces(s, solved, seed < 20 ? 30 : 120);
    }
}

// A room with a step in its floor and ceiling, and a strip of another surface.
static void add_room(scene *s, const mote_level_surface surfaces[2]) {
    enum { SIDE = 12 };
    mote_tile_grid_def grid = mote_default_tile_grid(SIDE, SIDE);
    grid.position = (mote_vec3){-48, -24, 0};
    grid.cell_width = 8;
    grid.cell_height = 4;
    grid.surfaces = surfaces;
    grid.surface_count = 2;
    uint8_t cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE;
        const int from_edge = mote_min_int(i / SIDE, SIDE - 1 - i / SIDE);
        const bool is_solid = column == 0 || column == SIDE - 1 || from_edge <= (column > 7);
        cells[i] = (uint8_t)(is_solid ? 1 + (column == 4) : 0);
    }
    MUST(mote_world_set_tile_grid(s->world, &grid));
    MUST(mote_world_set_tiles(s->world, 0, 0, SIDE, SIDE, cells));
}

Test(bounces, a_lone_tile_grid_acts_as_one_among_others) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        describe_case("seed", seed);
        dice d = dice_seeded(seed);
        const mote_layer_def layer = debris_layer(&d, seed);
        mote_level_surface surfaces[2];
        for (int i = 0; i < 2; i++) {
            surfaces[i] = mote_default_level_surface();
            surfaces[i].bounce = (float)dice_int(&d, 0, 4) / 5;
            surfaces[i].friction = (float)dice_int(&d, 0, 3) / 4;
        }
        const mote_collider sphere = far_sphere();
        scene *s = scene_play(&layer, 1);
        scene *solved = scene_play(&layer, 1);
        add_room(s, surfaces);
        add_room(solved, surfaces);
        MUST(mote_world_set_colliders(solved->world, &sphere, 1));
        expect_same_bounces(s, solved, seed < 20 ? 30 : 120);
    }
}
