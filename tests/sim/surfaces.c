// Spawning in a cylinder, in an image and on a mesh.
#include "support/scene.h"

#include <stdlib.h>

enum { COUNT = 6000 };

static mote_layer_def outward_layer(mote_shape_kind kind, mote_dimensions dimensions) {
    mote_layer_def layer = quiet_layer(10, 1);
    layer.dimensions = dimensions;
    layer.shape.kind = kind;
    layer.launch.heading = MOTE_HEADING_OUTWARD;
    return layer;
}

Test(surfaces, a_cylinder_is_filled_evenly_and_launches_from_its_axis) {
    for (int solid = 0; solid < 2; solid++) {
        mote_layer_def layer = outward_layer(MOTE_SHAPE_CYLINDER, solid ? MOTE_3D : MOTE_2D);
        layer.shape.radius = (mote_range){2, 4};
        layer.shape.size.y = 10;
        layer.shape.arc = (mote_range){0, 2};
        scene *s = scene_play(&layer, 1);
        scene_burst(s, COUNT);
        tally heights = {0};
        tally radii = {0};
        tally angles = {0};
        for (const mote_particle *p = s->particles; p < s->particles + COUNT; p++) {
            const double radius = hypot((double)p->position.x, (double)p->position.z);
            tally_add(&heights, p->position.y);
            tally_add(&radii, pow(radius, 1 + solid));
            tally_add(&angles,
                      solid ? atan2(-(double)p->position.z, (double)p->position.x) : p->velocity.x);
            EXPECT_VEC3(p->velocity, p->position.x / radius, 0, p->position.z / radius, 1e-5);
        }
        EXPECT_UNIFORM(heights, -5, 5);
        EXPECT_UNIFORM(radii, solid ? 4 : 2, solid ? 16 : 4);
        if (solid) {
            EXPECT_UNIFORM(angles, 0, 2);
        } else {
            EXPECT_NEAR(angles.mean, 0, 0.05); // as many to each side
        }
        scene_close(s);
    }
}

// Its top left is red, its top right clear, and its bottom row green and a fainter blue.
static const uint8_t quarters[] = {255, 0, 0, 255, 9, 9, 9, 0, 0, 255, 0, 255, 0, 0, 51, 51};

Test(surfaces, an_image_spawns_its_own_colours_as_densely_as_it_is_opaque) {
    mote_layer_def layer = outward_layer(MOTE_SHAPE_IMAGE, MOTE_2D);
    layer.shape.image = (mote_image){2, 2, quarters, NULL};
    layer.shape.size = (mote_vec3){40, 20, 1};
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 11000);
    int counts[4] = {0};
    tally across = {0};
    tally up = {0};
    for (const mote_particle *p = s->particles; p < s->particles + s->count; p++) {
        const size_t pixel = (p->position.x >= 0) + 2U * (p->position.y <= 0);
        const uint8_t *rgb = quarters + 4 * pixel;
        EXPECT_COLOR(p->color, rgb[0] / 255.0, rgb[1] / 255.0, rgb[2] / 255.0, 1);
        counts[pixel]++;
        tally_add(&across, fabsf(p->position.x));
        tally_add(&up, fabsf(p->position.y));
    }
    EXPECT_NEAR(counts[0], 5000, 200);
    EXPECT_EQUAL(counts[1], 0);
    EXPECT_NEAR(counts[3], 1000, 120);
    EXPECT_UNIFORM(across, 0, 20);
    EXPECT_UNIFORM(up, 0, 10);
    scene_close(s);
}

// A floor of area 2 that faces +y, and a wall of area 6 that faces +z.
static const mote_vec3 corners[] = {{0, 0, 0}, {0, 0, 2}, {2, 0, 0},
                                    {0, 1, 0}, {4, 1, 0}, {0, 4, 0}};
static const uint32_t triangles[] = {0, 1, 2, 0, 0, 0, 3, 4, 5};

static mote_layer_def mesh_layer(void) {
    mote_layer_def layer = outward_layer(MOTE_SHAPE_MESH, MOTE_3D);
    layer.shape.mesh = (mote_mesh){
        .positions = corners, .vertex_count = 6, .triangles = triangles, .triangle_count = 3};
    return layer;
}

Test(surfaces, a_mesh_is_covered_by_area_with_its_normals_and_colours) {
    const mote_color colors[] = {{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1},
                                 {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}};
    mote_layer_def layer = mesh_layer();
    layer.shape.mesh.colors = colors;
    scene *s = scene_play(&layer, 1);
    scene_burst(s, COUNT);
    tally on_wall = {0};
    for (const mote_particle *p = s->particles; p < s->particles + COUNT; p++) {
        const mote_vec3 at = p->position;
        EXPECT_VEC3(p->velocity, 0, at.y == 0, at.y > 0, 1e-6);
        if (at.y > 0) {
            EXPECT_COLOR(p->color, at.x / 4, (at.y - 1) / 3, 0, 1);
            tally_add(&on_wall, pow(at.x / 4 + (at.y - 1) / 3, 2)); // the area nearer its corner
        }
    }
    EXPECT_NEAR(on_wall.count, COUNT * 0.75, 130);
    EXPECT_UNIFORM(on_wall, 0, 1);
    scene_close(s);
}

Test(surfaces, normals_stay_square_to_a_stretched_mesh) {
    const mote_vec3 slope[] = {{1, 0, 0}, {0, 1, 0}, {0, 1, 1}};
    mote_layer_def layer = mesh_layer();
    layer.shape.mesh = (mote_mesh){
        .positions = slope, .vertex_count = 3, .triangles = triangles, .triangle_count = 1};
    layer.shape.scale = (mote_vec3){4, 3, 1};
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    EXPECT_VEC3(s->particles[0].velocity, 0.6, 0.8, 0, 1e-5);
    scene_close(s);
}

// The newest particle is on the mesh, `height` higher than it was made.
static void expect_spawn_raised(scene *s, float height) {
    scene_burst(s, 1);
    const mote_particle *p = &s->particles[s->count - 1];
    EXPECT_BETWEEN(p->position.y, height, height + 4);
    EXPECT_NEAR(p->velocity.x, height > 0, 1e-6);
}

Test(surfaces, an_emitters_own_vertices_cost_no_allocation_and_are_saved_and_kept) {
    mote_layer_def layer = mesh_layer();
    scene *s = scene_play(&layer, 1);
    mote_vec3 moved[6];
    mote_vec3 normals[6];
    for (int frame = 1; frame <= 3; frame++) {
        for (int i = 0; i < 6; i++) {
            moved[i] = (mote_vec3){corners[i].x, corners[i].y + 10 * (float)frame, corners[i].z};
            normals[i] = (mote_vec3){5, 0, 0};
        }
        const double calls = (double)s->heap.calls;
        MUST(mote_emitter_set_vertices(s->world, s->emitter, 0, moved, normals, 6));
        EXPECT_EQUAL(s->heap.calls, calls + (frame == 1));
        expect_spawn_raised(s, 10 * (float)frame);
    }
    const size_t size = mote_world_snapshot_size(s->world);
    void *saved = malloc(size);
    MUST(mote_world_snapshot(s->world, saved, size));
    MUST(mote_emitter_set_vertices(s->world, s->emitter, 0, NULL, NULL, 0));
    expect_spawn_raised(s, 0);
    MUST(mote_world_restore(s->world, saved, size));
    free(saved);
    scene_change(s, &layer, 1);
    expect_spawn_raised(s, 30);
    layer.shape.mesh.vertex_count = 3;
    layer.shape.mesh.triangle_count = 1;
    scene_change(s, &layer, 1);
    expect_spawn_raised(s, 0);
    scene_close(s);
}

Test(surfaces, wrong_vertices_meshes_and_images_name_the_cause) {
    mote_layer_def layers[] = {mesh_layer(), quiet_layer(1, 0)};
    scene *s = scene_play(layers, 2);
    const char *message = mote_world_error(s->world)->message;
    mote_vec3 vertices[6] = {[4] = {0, NAN, 0}};
    cr_expect_eq(mote_emitter_set_vertices(s->world, s->emitter, 0, corners, vertices, 6),
                 MOTE_ERROR_INVALID);
    EXPECT_TEXT(message, "normals[4]");
    cr_expect_eq(mote_emitter_set_vertices(s->world, s->emitter, 0, corners, NULL, 5),
                 MOTE_ERROR_INVALID);
    EXPECT_TEXT(message, "has 6 vertices");
    cr_expect_eq(mote_emitter_set_vertices(s->world, s->emitter, 1, corners, NULL, 6),
                 MOTE_ERROR_INVALID);
    EXPECT_TEXT(message, "is not mesh");

    const mote_effect_def def = mote_default_effect(layers, 1);
    layers[0].shape.mesh.vertex_count = 5;
    cr_expect_null(mote_effect_create(s->world, &def, NULL));
    EXPECT_TEXT(message, "shape.mesh.triangles[2] has the index 5");
    layers[0].shape.mesh = (mote_mesh){0};
    cr_expect_null(mote_effect_create(s->world, &def, NULL));
    EXPECT_TEXT(message, "shape.mesh is missing");
    layers[0].shape.kind = MOTE_SHAPE_IMAGE;
    layers[0].shape.image = (mote_image){1, 1, quarters + 4, NULL};
    cr_expect_null(mote_effect_create(s->world, &def, NULL));
    EXPECT_TEXT(message, "wholly transparent");
    layers[0].shape.image = (mote_image){2049, 2048, quarters, NULL};
    cr_expect_null(mote_effect_create(s->world, &def, NULL));
    cr_expect_eq(mote_world_error(s->world)->code, MOTE_ERROR_LIMIT);
    scene_close(s);
}
