// Mesh particles, 3D rotation and intensity, in pixels.
#include "fixture.h"

#include "base/maths.h"
#include "support/random_form.h"

static mote_layer_def mesh_layer(mote_geometry_kind kind, mote_material material, float size) {
    mote_layer_def layer = quad_layer(material, size);
    layer.look.geometry.kind = kind;
    return layer;
}

TEST_EACH_TIER(meshes, a_ring_covers_its_area_in_its_colours) {
    const mote_stop stops[] = {{0.5F, RED}, {0.5F, BLUE}};
    mote_layer_def layer = mesh_layer(MOTE_GEOMETRY_RING, MOTE_DOT, 56);
    layer.look.geometry.gradient = (mote_gradient){stops, 2};
    layer.look.geometry.arc.max = PI;
    add_quad(&layer, CENTER, WHITE);
    fixture_draw(BLACK);
    EXPECT_NEAR(fixture_count_lit(), PI * (28 * 28 - 14 * 14) / 2, 12);
    EXPECT_LIT(4, 32, 60, 60);
    EXPECT_RGB(32, 32 + 17, 255, 0, 0);
    EXPECT_RGB(32, 32 + 25, 0, 0, 255);
}

TEST_EACH_TIER(meshes, one_sided_ones_hide_their_backs_however_they_are_mirrored) {
    mote_layer_def layer = mesh_layer(MOTE_GEOMETRY_SPHERE, MOTE_GLOW, 40);
    layer.space = MOTE_SPACE_LOCAL;
    mote_emitter emitter = add_quad(&layer, CENTER, (mote_color){0.25F, 0, 0, 1});
    fixture_draw(BLACK);
    EXPECT_RGB(35, 35, 128, 0, 0);
    MUST(mote_emitter_destroy(fixture.world, emitter));

    // Green toward the camera, and blue away.
    const mote_stop stops[] = {{0.49F, BLUE}, {0.51F, GREEN}};
    layer.look.geometry.arc_gradient = (mote_gradient){stops, 2};
    layer.look.geometry.two_sided = false;
    emitter = add_quad(&layer, CENTER, WHITE);
    for (int i = 0; i < 2; i++) {
        const mote_transform place = {CENTER, {0, 0, 0, 1}, {i == 0 ? 1.0F : -1.0F, 1, 1}};
        MUST(mote_emitter_teleport_transform(fixture.world, emitter, place));
        fixture_draw(BLACK);
        EXPECT_RGB(35, 35, 0, 255, 0);
        EXPECT_NEAR(fixture_count_lit(), PI * 20 * 20, 25);
    }
}

TEST_EACH_TIER(meshes, a_tilted_quad_is_foreshortened_about_its_pivot) {
    mote_layer_def layer = quad_layer(add_compass(), 16);
    layer.look.rotation_y = mote_constant(PI);
    const mote_emitter emitter = add_quad(&layer, CENTER, WHITE);
    fixture_draw(BLACK);
    EXPECT_COMPASS("GRWB");
    MUST(mote_emitter_destroy(fixture.world, emitter));
    layer.look.rotation_x = mote_constant(PI / 3);
    layer.look.pivot.y = -0.5F;
    add_quad(&layer, CENTER, WHITE);
    fixture_draw(BLACK);
    EXPECT_LIT(24, 32, 40, 40);
}

TEST_EACH_TIER(meshes, many_are_one_draw) {
    mote_layer_def layer = mesh_layer(MOTE_GEOMETRY_CONE, MOTE_DOT, 4);
    layer.look.spin_x = (mote_range){1, 5};
    for (int i = 0; i < 10; i++) {
        add_quad(&layer, (mote_vec3){5 + 6 * (float)i, 32, 0}, WHITE);
    }
    fixture_draw(BLACK);
    cr_expect_eq(mote_gl_get_stats(fixture.renderer).batches, 1);
    EXPECT_NEAR(fixture_count_lit(), 10 * 8, 10);
}

TEST_EACH_TIER(meshes, intensity_multiplies_the_light) {
    mote_layer_def layer = mesh_layer(MOTE_GEOMETRY_SPHERE, MOTE_DOT, 40);
    layer.look.intensity = mote_constant(4);
    const mote_emitter emitter = add_quad(&layer, CENTER, (mote_color){0.2F, 0.4F, 0, 1});
    MUST(mote_emitter_set_intensity(fixture.world, emitter, 0.5F));
    fixture_draw(BLACK);
    EXPECT_RGB(32, 32, 102, 204, 0);
}

// Where the camera puts a point, in pixels.
static mote_vec3 projected(mote_vec3 point) {
    float v[4] = {point.x, point.y, point.z, 1};
    const float *matrices[] = {fixture.camera.view, fixture.camera.projection};
    for (int i = 0; i < 2; i++) {
        const float in[4] = {v[0], v[1], v[2], v[3]};
        const float *m = matrices[i];
        for (int r = 0; r < 4; r++) {
            v[r] = m[r] * in[0] + m[4 + r] * in[1] + m[8 + r] * in[2] + m[12 + r] * in[3];
        }
    }
    return (mote_vec3){(v[0] / v[3] + 1) * SIDE / 2, (v[1] / v[3] + 1) * SIDE / 2, 0};
}

static bool run_covers(const mote_run *run, mote_vec3 pixel) {
    for (size_t i = 0; i < (size_t)run->mesh->triangle_count; i++) {
        mote_vec3 p[3];
        for (size_t k = 0; k < 3; k++) {
            const int vertex = (int)run->mesh->triangles[3 * i + k];
            p[k] = mote_subtract(projected(mote_run_mesh_vertex(run, 0, vertex)), pixel);
        }
        const float a = mote_cross(p[0], p[1]).z;
        const float b = mote_cross(p[1], p[2]).z;
        const float c = mote_cross(p[2], p[0]).z;
        if ((a > 1e-4F && b > 1e-4F && c > 1e-4F) || (a < -1e-4F && b < -1e-4F && c < -1e-4F)) {
            return true;
        }
    }
    return false;
}

static mote_layer_def random_white_form(dice *d, mote_arena *arena, mote_material white) {
    mote_layer_def layer = shot_layer(10, 3);
    layer.look = quad_layer(white, 14).look;
    while (layer.look.spin_x.max == 0) {
        random_form(d, arena, &layer.look);
    }
    mote_geometry *geometry = &layer.look.geometry;
    geometry->gradient = geometry->arc_gradient = (mote_gradient){0};
    geometry->mesh.colors = NULL;
    geometry->two_sided = true;
    layer.look.intensity = mote_constant(1);
    layer.dimensions = dice_one_in(d, 4) ? MOTE_2D : MOTE_3D;
    layer.space = dice_one_in(d, 2) ? MOTE_SPACE_LOCAL : MOTE_SPACE_WORLD;
    layer.look.facing = (mote_facing)dice_int(d, 0, MOTE_FACE_ALONG_AXIS);
    layer.look.facing_axis = dice_vec3(d, -1, 1);
    layer.look.align = (mote_align)dice_int(d, 0, MOTE_ALIGN_VELOCITY);
    layer.look.rotation = mote_constant(dice_float(d, 0, 6));
    layer.launch.direction = dice_vec3(d, -1, 1);
    return layer;
}

// tests/draw/meshes.c holds the export to geometry.
TEST_BOTH_PATHS(meshes, any_form_covers_the_pixels_that_its_export_does) {
    const mote_material_def def = image_def(NULL);
    const mote_material white = add_material(&def);
    fixture.camera = mote_camera_3d((mote_vec3){30, 25, 50}, ORIGIN, 1, 1, 1, 200);
    int covered = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        describe_case("seed", seed);
        dice d = dice_seeded(seed);
        mote_arena arena = {0};
        const mote_layer_def layer = random_white_form(&d, &arena, white);
        const mote_emitter emitter = add_emitter(&layer);
        const mote_vec3 axis = dice_vec3(&d, -1, 1);
        const mote_vec3 signs = {seed & 1 ? -1.0F : 1.0F, seed & 2 ? -1.0F : 1.0F,
                                 seed & 4 ? -1.0F : 1.0F};
        MUST(mote_emitter_teleport_transform(
            fixture.world, emitter, (mote_transform){ORIGIN, mote_quat_about(axis, 2), signs}));
        MUST(mote_world_update(fixture.world, 0.5F));
        fixture_draw(BLACK);
        mote_export picture;
        MUST(mote_world_export(fixture.world, &fixture.camera, &picture));
        cr_assert_eq(picture.run_count, 1);
        int unlike = 0;
        for (int y = 0; y < SIDE; y += 2) {
            for (int x = 0; x < SIDE; x += 2) {
                const bool inside =
                    run_covers(picture.runs, (mote_vec3){(float)x + 0.5F, (float)y + 0.5F, 0});
                unlike += inside != (fixture_pixel(x, y)[0] > 0);
                covered += inside;
            }
        }
        EXPECT_BETWEEN(unlike, 0, 1); // an edge may round either way
        MUST(mote_emitter_destroy(fixture.world, emitter));
        mote_arena_release(&arena, NULL);
    }
    cr_expect_gt(covered, 500);
}
