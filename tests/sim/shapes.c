// Where particles are born.
#include "support/scene.h"

enum { BIRTHS = 100000 };

// Half a percentage point is over three standard errors of any share of BIRTHS.
#define EXPECT_SHARE(s, test, share) EXPECT_NEAR(share_of(s, test), share, 0.005)

static mote_layer_def shaped_layer(mote_shape_kind kind, mote_dimensions dimensions) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.dimensions = dimensions;
    layer.shape.kind = kind;
    return layer;
}

static scene *scatter(const mote_layer_def *layer, int count) {
    scene *s = scene_play(layer, 1);
    scene_burst(s, count);
    EXPECT_EQUAL(s->count, count);
    return s;
}

static tally measure(const scene *s, double (*of)(mote_vec3)) {
    tally t = {0};
    for (int i = 0; i < s->count; i++) {
        tally_add(&t, of(s->particles[i].position));
    }
    return t;
}

static double share_of(const scene *s, bool (*test)(mote_vec3)) {
    int passed = 0;
    for (int i = 0; i < s->count; i++) {
        passed += test(s->particles[i].position);
    }
    return (double)passed / s->count;
}

static double x_of(mote_vec3 p) {
    return p.x;
}

static double y_of(mote_vec3 p) {
    return p.y;
}

static double z_of(mote_vec3 p) {
    return p.z;
}

static double radius_squared(mote_vec3 p) {
    return pow(vec3_length(p), 2);
}

static double radius_cubed(mote_vec3 p) {
    return pow(vec3_length(p), 3);
}

static bool within_half(mote_vec3 p) {
    return vec3_length(p) < 0.5;
}

static bool on_a_side(mote_vec3 p) {
    return fabsf(p.x) > 3 - 1e-5F;
}

static bool on_top_or_bottom(mote_vec3 p) {
    return fabsf(p.y) > 1 - 1e-5F;
}

static bool on_front_or_back(mote_vec3 p) {
    return fabsf(p.z) > 0.5F - 1e-5F;
}

static bool on_the_x_axis(mote_vec3 p) {
    return fabsf(p.y) < 1e-5F;
}

Test(shapes, a_disc_is_even_in_area) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_CIRCLE, MOTE_2D);
    scene *s = scatter(&layer, BIRTHS);
    EXPECT_SHARE(s, within_half, 0.25);
    EXPECT_UNIFORM(measure(s, vec3_angle), -PI, PI);
    scene_close(s);
}

Test(shapes, a_ball_is_even_in_volume) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_SPHERE, MOTE_3D);
    scene *s = scatter(&layer, BIRTHS);
    EXPECT_SHARE(s, within_half, 0.125);
    scene_close(s);
}

Test(shapes, a_sphere_is_a_disc_in_2d) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_SPHERE, MOTE_2D);
    scene *s = scatter(&layer, BIRTHS);
    EXPECT_SHARE(s, within_half, 0.25);
    EXPECT_EQUAL(measure(s, z_of).squares, 0);
    scene_close(s);
}

Test(shapes, a_ring_fills_its_arc_evenly) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_CIRCLE, MOTE_3D);
    layer.shape.radius = (mote_range){2, 3};
    layer.shape.arc = (mote_range){0.5F, 2};
    scene *s = scatter(&layer, 5000);
    EXPECT_UNIFORM(measure(s, radius_squared), 4, 9);
    EXPECT_UNIFORM(measure(s, vec3_angle), 0.5, 2);
    EXPECT_EQUAL(measure(s, z_of).squares, 0);
    scene_close(s);
}

Test(shapes, a_shell_is_even_in_volume) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_SPHERE, MOTE_3D);
    layer.shape.radius = (mote_range){2, 3};
    scene *s = scatter(&layer, 5000);
    EXPECT_UNIFORM(measure(s, radius_cubed), 8, 27);
    scene_close(s);
}

// By Archimedes, each coordinate of an even spread over a sphere is itself even.
Test(shapes, the_surface_of_a_sphere_has_no_poles) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_SPHERE, MOTE_3D);
    layer.shape.radius = exactly(2);
    scene *s = scatter(&layer, 5000);
    EXPECT_NEAR(measure(s, vec3_length).min, 2, 1e-4);
    EXPECT_NEAR(measure(s, vec3_length).max, 2, 1e-4);
    EXPECT_UNIFORM(measure(s, x_of), -2, 2);
    EXPECT_UNIFORM(measure(s, y_of), -2, 2);
    EXPECT_UNIFORM(measure(s, z_of), -2, 2);
    scene_close(s);
}

Test(shapes, even_in_radius_crowds_the_centre) {
    for (mote_shape_kind kind = MOTE_SHAPE_CIRCLE; kind <= MOTE_SHAPE_SPHERE; kind++) {
        mote_layer_def layer = shaped_layer(kind, MOTE_3D);
        layer.shape.even_in_radius = true;
        scene *s = scatter(&layer, 5000);
        EXPECT_UNIFORM(measure(s, vec3_length), 0, 1);
        scene_close(s);
    }
}

Test(shapes, a_line_is_centred_along_x) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_LINE, MOTE_2D);
    layer.shape.size = (mote_vec3){6, 5, 4};
    scene *s = scatter(&layer, 5000);
    EXPECT_UNIFORM(measure(s, x_of), -3, 3);
    EXPECT_SHARE(s, on_the_x_axis, 1);
    scene_close(s);
}

Test(shapes, a_box_is_filled_with_independent_coordinates) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_BOX, MOTE_3D);
    layer.shape.size = (mote_vec3){6, 2, 1};
    scene *s = scatter(&layer, BIRTHS);
    EXPECT_UNIFORM(measure(s, x_of), -3, 3);
    EXPECT_UNIFORM(measure(s, y_of), -1, 1);
    EXPECT_UNIFORM(measure(s, z_of), -0.5, 0.5);
    int octants[8] = {0};
    for (int i = 0; i < s->count; i++) {
        mote_vec3 p = s->particles[i].position;
        octants[(p.x > 0) + 2 * (p.y > 0) + 4 * (p.z > 0)]++;
    }
    for (int i = 0; i < 8; i++) {
        EXPECT_NEAR((double)octants[i] / BIRTHS, 0.125, 0.005);
    }
    scene_close(s);
}

Test(shapes, edges_share_births_by_length) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_BOX, MOTE_2D);
    layer.shape.size = (mote_vec3){6, 2, 1};
    layer.shape.surface = true;
    scene *s = scatter(&layer, BIRTHS);
    EXPECT_SHARE(s, on_a_side, 0.25);
    EXPECT_SHARE(s, on_top_or_bottom, 0.75);
    EXPECT_NEAR(measure(s, x_of).mean, 0, 0.03);
    EXPECT_NEAR(measure(s, y_of).mean, 0, 0.015);
    scene_close(s);
}

Test(shapes, faces_share_births_by_area) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_BOX, MOTE_3D);
    layer.shape.size = (mote_vec3){6, 2, 1};
    layer.shape.surface = true;
    scene *s = scatter(&layer, BIRTHS);
    EXPECT_SHARE(s, on_a_side, 2.0 / 20);
    EXPECT_SHARE(s, on_top_or_bottom, 6.0 / 20);
    EXPECT_SHARE(s, on_front_or_back, 12.0 / 20);
    EXPECT_NEAR(measure(s, z_of).mean, 0, 0.007);
    scene_close(s);
}

// The part of a cone below a fraction f of its height is f cubed of it, and of a triangle f
// squared.
Test(shapes, a_cone_is_even_in_volume_and_a_triangle_in_2d) {
    for (mote_dimensions dimensions = MOTE_2D; dimensions <= MOTE_3D; dimensions++) {
        mote_layer_def layer = shaped_layer(MOTE_SHAPE_CONE, dimensions);
        layer.shape.radius.max = 2;
        layer.shape.size.y = 4;
        scene *s = scatter(&layer, 5000);
        tally below = {0};
        tally within = {0};
        for (int i = 0; i < s->count; i++) {
            mote_vec3 p = s->particles[i].position;
            double power = dimensions == MOTE_3D ? 3 : 2;
            tally_add(&below, pow(p.y / 4, power));
            tally_add(&within, pow(hypotf(p.x, p.z) / (p.y / 2), power - 1));
        }
        EXPECT_UNIFORM(below, 0, 1);
        EXPECT_UNIFORM(within, 0, 1);
        scene_close(s);
    }
}

Test(shapes, points_are_picked_evenly) {
    const mote_vec3 points[] = {{1, 0, 2}, {3, 4, 5}, {6, 7, 8}};
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_POINTS, MOTE_3D);
    layer.shape.points = points;
    layer.shape.point_count = 3;
    scene *s = scatter(&layer, BIRTHS);
    for (int k = 0; k < 3; k++) {
        int hits = 0;
        for (int i = 0; i < s->count; i++) {
            hits += vec3_distance(s->particles[i].position, points[k]) < 1e-5;
        }
        EXPECT_NEAR((double)hits / BIRTHS, 1.0 / 3, 0.005);
    }
    scene_close(s);
}

static double x_plus_y(mote_vec3 p) {
    return p.x + p.y;
}

Test(shapes, a_path_is_even_in_length_despite_repeated_points) {
    const mote_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 3, 0}};
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_PATH, MOTE_2D);
    layer.shape.points = points;
    layer.shape.point_count = 4;
    scene *s = scatter(&layer, BIRTHS);
    EXPECT_SHARE(s, on_the_x_axis, 0.25);
    EXPECT_UNIFORM(measure(s, x_plus_y), 0, 4);
    scene_close(s);
}

Test(shapes, separate_lines_are_not_joined) {
    const mote_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 5, 0}, {4, 5, 0}};
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_LINES, MOTE_2D);
    layer.shape.points = points;
    layer.shape.point_count = 4;
    scene *s = scatter(&layer, BIRTHS);
    EXPECT_SHARE(s, on_the_x_axis, 0.2);
    for (int i = 0; i < s->count; i++) {
        EXPECT_NEAR(fabs(s->particles[i].position.y - 2.5), 2.5, 1e-5);
    }
    scene_close(s);
}

Test(shapes, spacing_sets_each_burst_round_the_circle) {
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_CIRCLE, MOTE_2D);
    layer.shape.radius = exactly(5);
    layer.shape.arc.min = 0.25F;
    layer.shape.spacing = 0.5F;
    scene *s = scatter(&layer, 11);
    scene_burst(s, 11);
    for (int i = 0; i < 22; i++) {
        double angle = 0.25 + 0.5 * (i % 11);
        EXPECT_VEC3(s->particles[i].position, 5 * cos(angle), 5 * sin(angle), 0, 1e-3);
    }
    scene_close(s);
}

Test(shapes, a_shape_is_scaled_then_turned_about_x_y_and_z_then_offset) {
    const mote_vec3 point = {1, 1, 1};
    mote_layer_def layer = shaped_layer(MOTE_SHAPE_POINTS, MOTE_3D);
    layer.shape.points = &point;
    layer.shape.point_count = 1;
    layer.shape.scale = (mote_vec3){1, 2, 3};
    layer.shape.rotation = (mote_vec3){PI / 2, PI / 2, PI / 2};
    layer.shape.offset = (mote_vec3){10, 20, 30};
    scene *s = scatter(&layer, 1);
    // (1, 2, 3) becomes (1, -3, 2), then (2, -3, -1), then (3, 2, -1).
    EXPECT_VEC3(s->particles[0].position, 13, 22, 29, 1e-4);
    scene_close(s);

    layer.dimensions = MOTE_2D;
    s = scatter(&layer, 1);
    EXPECT_VEC3(s->particles[0].position, 8, 21, 0, 1e-4);
    scene_close(s);
}

Test(shapes, a_shape_of_no_size_is_a_point_with_a_heading) {
    const mote_vec3 points[] = {{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < 2 * (MOTE_SHAPE_LINES + 1); i++) {
        describe_case("shape", i);
        mote_layer_def layer = shaped_layer((mote_shape_kind)(i / 2), (mote_dimensions)(i % 2));
        layer.shape.size = ORIGIN;
        layer.shape.radius = exactly(0);
        layer.shape.surface = true;
        layer.shape.points = points;
        layer.shape.point_count = 2;
        layer.launch.heading = MOTE_HEADING_OUTWARD;
        layer.launch.speed = exactly(3);
        scene *s = scatter(&layer, 20);
        for (int k = 0; k < s->count; k++) {
            EXPECT_VEC3(s->particles[k].position, 0, 0, 0, 0);
            EXPECT_NEAR(vec3_length(s->particles[k].velocity), 3, 1e-3);
        }
        scene_close(s);
    }
}
