// The geometry of mesh particles, as an export gives it.
#include "base/maths.h"
#include "draw/picture.h"

#include <stdlib.h>

static mote_layer_def solid_layer(mote_geometry_kind kind, float size) {
    mote_layer_def layer = shot_layer(2, 0);
    layer.dimensions = MOTE_3D;
    layer.look.size = mote_constant(size);
    layer.look.geometry.kind = kind;
    layer.look.geometry.segments = MOTE_MAX_SEGMENTS;
    return layer;
}

static const mote_run *only_run(scene *s) {
    const mote_export picture = export_scene(s, NULL);
    cr_assert_eq(picture.run_count, 1);
    cr_assert_eq(picture.runs->mesh_particle_count, 1);
    return picture.runs;
}

typedef struct measures {
    double area;
    double volume; // positive if the triangles are anticlockwise from outside
} measures;

static measures measure(mote_layer_def layer) {
    scene *s = scene_play(&layer, 1);
    scene_step(s, 1);
    const mote_run *run = only_run(s);
    measures sum = {0, 0};
    for (size_t i = 0; i < (size_t)run->mesh->triangle_count; i++) {
        const uint32_t *corners = run->mesh->triangles + 3 * i;
        mote_vec3 p[3];
        for (int k = 0; k < 3; k++) {
            p[k] = mote_run_mesh_vertex(run, 0, (int)corners[k]);
        }
        const mote_vec3 twice = mote_cross(mote_subtract(p[1], p[0]), mote_subtract(p[2], p[0]));
        sum.area += mote_length(twice) / 2;
        sum.volume += mote_dot(p[0], twice) / 6;
        cr_expect_geq(mote_dot(twice, run->mesh->normals[corners[0]]), -1e-5);
    }
    scene_close(s);
    return sum;
}

Test(meshes, built_in_kinds_have_the_areas_and_volumes_of_geometry) {
    mote_layer_def layer = solid_layer(MOTE_GEOMETRY_RING, 4);
    EXPECT_NEAR(measure(layer).area, PI * (4 - 1), 0.01);
    layer.look.geometry.arc = (mote_range){1, 1 + PI / 2};
    layer.look.geometry.inner = mote_ramp(0.5F, 1.5F);
    layer.look.geometry.outer = mote_ramp(1, 3);
    EXPECT_NEAR(measure(layer).area, PI * (16 - 4) / 4, 0.01);

    layer = solid_layer(MOTE_GEOMETRY_CYLINDER, 4);
    EXPECT_NEAR(measure(layer).area, PI * 4 * 4, 0.02);
    layer.look.geometry.capped = true;
    layer.look.geometry.top = mote_constant(0.5F);
    EXPECT_NEAR(measure(layer).volume, PI * 4 / 3 * (4 + 2 + 1), 0.02);
    layer.look.geometry.kind = MOTE_GEOMETRY_CONE;
    EXPECT_NEAR(measure(layer).volume, PI * 4 * 4 / 3, 0.02);

    layer = solid_layer(MOTE_GEOMETRY_SPHERE, 4);
    layer.look.sizing = MOTE_SIZE_BOTH;
    layer.look.height = mote_constant(6);
    layer.look.depth = mote_constant(0.5F);
    EXPECT_NEAR(measure(layer).volume, PI * 4 / 3 * 2 * 3 * 1, 0.03);
}

Test(meshes, a_ring_has_inner_middle_and_outer_colours) {
    const mote_stop stops[] = {{0, {1, 0, 0, 1}}, {0.25F, {0, 1, 0, 1}}, {1, {0, 0, 1, 0}}};
    mote_layer_def layer = solid_layer(MOTE_GEOMETRY_RING, 16);
    layer.look.geometry.gradient = (mote_gradient){stops, 3};
    scene *s = scene_play(&layer, 1);
    scene_step(s, 1);
    const mote_run *run = only_run(s);
    for (int i = 0; i < run->mesh->vertex_count; i++) {
        const float radius = mote_length(mote_run_mesh_vertex(run, 0, i));
        const bool inner = fabsf(radius - 4) < 0.01F;
        const bool middle = fabsf(radius - 5) < 0.01F;
        const bool outer = fabsf(radius - 8) < 0.01F;
        cr_assert(inner || middle || outer);
        EXPECT_COLOR(run->mesh->colors[i], inner, middle, outer, !outer);
    }
    scene_close(s);
}

// Its first three vertices are the ends of its axes.
static mote_layer_def axes_layer(void) {
    static const mote_vec3 ends[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const uint32_t triangle[] = {0, 1, 2};
    mote_layer_def layer = solid_layer(MOTE_GEOMETRY_MESH, 1);
    layer.look.geometry.mesh = (mote_mesh){ends, 3, triangle, 1, NULL, NULL, NULL};
    return layer;
}

static void expect_axes(scene *s, mote_vec3 x, mote_vec3 y, mote_vec3 z) {
    const mote_run *run = only_run(s);
    EXPECT_VEC3(mote_run_mesh_vertex(run, 0, 0), x.x, x.y, x.z, 0.003);
    EXPECT_VEC3(mote_run_mesh_vertex(run, 0, 1), y.x, y.y, y.z, 0.003);
    EXPECT_VEC3(mote_run_mesh_vertex(run, 0, 2), z.x, z.y, z.z, 0.003);
}

#define V(x, y, z) ((mote_vec3){x, y, z})

Test(meshes, rotate_about_x_then_y_then_z) {
    mote_layer_def layer = axes_layer();
    layer.look.spin_x = exactly(PI / 2);
    scene *s = scene_play(&layer, 1);
    scene_step(s, 1);
    expect_axes(s, V(1, 0, 0), V(0, 0, 1), V(0, -1, 0));
    layer.look.rotation_y = mote_ramp(0, PI);
    scene_change(s, &layer, 1);
    expect_axes(s, V(0, 0, -1), V(1, 0, 0), V(0, -1, 0));
    scene_close(s);

    layer.look.rotation = mote_constant(PI / 2);
    layer.look.pivot = V(0, 1, 0);
    s = scene_play(&layer, 1);
    scene_step(s, 1);
    expect_axes(s, V(0, -1, -1), V(0, 0, 0), V(1, -1, 0));
    scene_close(s);
}

Test(meshes, an_aligned_solid_points_along_its_velocity_and_stretches_only_that_way) {
    mote_layer_def layer = axes_layer();
    layer.launch.direction = V(0, 0, 1);
    layer.launch.speed = exactly(2);
    layer.look.align = MOTE_ALIGN_VELOCITY;
    layer.look.stretch = 0.5F;
    scene *s = scene_play(&layer, 1);
    scene_step(s, 1);
    expect_axes(s, V(0, 0, 4), V(0, 1, 2), V(-1, 0, 2));
    scene_close(s);
}

Test(meshes, turn_with_their_emitter_in_local_space_and_keep_their_axes_in_the_world) {
    mote_transform turned = mote_transform_at(ORIGIN, PI / 2);
    for (int space = MOTE_SPACE_WORLD; space <= MOTE_SPACE_LOCAL; space++) {
        mote_layer_def layer = axes_layer();
        layer.space = (mote_space)space;
        scene *s = scene_play(&layer, 1);
        MUST(mote_emitter_teleport_transform(s->world, s->emitter, turned));
        scene_step(s, 0.1F);
        expect_axes(s, V(0, 1, 0), V(-1, 0, 0), V(0, 0, 1));
        MUST(mote_emitter_move_transform(s->world, s->emitter, mote_transform_at(ORIGIN, 0)));
        scene_step(s, 0.1F);

        const size_t size = mote_world_snapshot_size(s->world);
        void *saved = malloc(size);
        MUST(mote_world_snapshot(s->world, saved, size));
        scene_close(s);
        s = scene_play(&layer, 1);
        MUST(mote_world_restore(s->world, saved, size));
        free(saved);
        if (space == MOTE_SPACE_LOCAL) {
            expect_axes(s, V(1, 0, 0), V(0, 1, 0), V(0, 0, 1));
        } else {
            expect_axes(s, V(0, 1, 0), V(-1, 0, 0), V(0, 0, 1));
        }
        scene_close(s);
    }
}

Test(meshes, a_quad_whose_facing_follows_its_emitter_lies_on_the_slope) {
    mote_layer_def layer = solid_layer(MOTE_GEOMETRY_QUAD, 2);
    layer.look.facing = MOTE_FACE_ALONG_AXIS;
    layer.look.facing_follows_emitter = true;
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_teleport_transform(s->world, s->emitter, mote_transform_at(ORIGIN, 0.5F)));
    scene_step(s, 1);
    const mote_run *run = only_run(s);
    for (int i = 0; i < 4; i++) {
        const mote_vec3 corner = mote_run_mesh_vertex(run, 0, i);
        EXPECT_NEAR(mote_dot(corner, V(-sinf(0.5F), cosf(0.5F), 0)), 0, 1e-3);
        EXPECT_NEAR(mote_length(corner), sqrt(2), 1e-3);
    }
    scene_close(s);
}

Test(meshes, a_sprite_with_a_pivot_swings_round_it) {
    mote_layer_def layer = shot_layer(2, 0);
    layer.look.pivot.y = -0.5F;
    layer.look.rotation = mote_constant(PI / 2);
    scene *s = scene_play(&layer, 1);
    scene_step(s, 1);
    EXPECT_VEC3(sprite_at(export_scene(s, NULL), 0).position, -4, 0, 0, 1e-3);
    scene_close(s);
}

Test(meshes, intensity_is_the_layers_times_the_emitters) {
    mote_layer_def layer = shot_layer(2, 10);
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    scene *s = scene_play(&layer, 1);
    scene_step(s, 1);
    cr_expect_null(export_scene(s, NULL).runs->intensities);
    layer.look.intensity = mote_ramp(2, 6);
    scene_change(s, &layer, 1);
    MUST(mote_emitter_set_intensity(s->world, s->emitter, 3));
    cr_expect_eq(mote_emitter_set_intensity(s->world, s->emitter, NAN), MOTE_ERROR_INVALID);
    EXPECT_EQUAL(scene_status(s).intensity, 3);
    const mote_export picture = export_scene(s, NULL);
    cr_assert_eq(picture.run_count, 2);
    EXPECT_NEAR(picture.runs[0].intensities[3], 12, 1e-4);
    EXPECT_NEAR(picture.runs[1].intensities[0], 12, 1e-4);
    scene_close(s);
}

static void expect_refused(mote_mesh mesh, const char *cause) {
    scene *s = scene_open(NULL);
    mote_layer_def layer = axes_layer();
    layer.look.geometry.mesh = mesh;
    const mote_effect_def def = mote_default_effect(&layer, 1);
    mote_error error;
    cr_expect_null(mote_effect_create(s->world, &def, &error));
    EXPECT_TEXT(error.message, cause);
    scene_close(s);
}

Test(meshes, a_bad_one_is_refused_with_the_cause) {
    const mote_vec3 broken[] = {{0, 0, 0}, {0, NAN, 0}, {0, 0, 0}};
    const uint32_t beyond[] = {0, 1, 3};
    const mote_mesh good = axes_layer().look.geometry.mesh;
    expect_refused((mote_mesh){0}, "look.geometry.mesh is missing");
    mote_mesh mesh = good;
    mesh.triangles = beyond;
    expect_refused(mesh, "mesh.triangles[0] has the index 3, but the mesh has 3 vertices");
    mesh = good;
    mesh.positions = broken;
    expect_refused(mesh, "mesh.positions[1].y is not a number");
    mesh = good;
    mesh.normals = broken;
    expect_refused(mesh, "mesh.normals[1] is not a number");
    mesh = good;
    mesh.vertex_count = MOTE_MAX_MESH_VERTICES + 1;
    expect_refused(mesh, "to 65536");
}
