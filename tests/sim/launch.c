// How particles set off.
#include "support/scene.h"

static scene *launch(const mote_layer_def *layer, int count) {
    scene *s = scene_play(layer, 1);
    scene_burst(s, count);
    EXPECT_EQUAL(s->count, count);
    return s;
}

Test(launch, a_fan_is_even_in_angle_and_independent_of_speed) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.launch.direction = (mote_vec3){0, 7, 3};
    layer.launch.spread = 1;
    layer.launch.speed = (mote_range){100, 300};
    scene *s = launch(&layer, 5000);
    tally angles = {0};
    tally speeds = {0};
    tally products = {0};
    for (int i = 0; i < s->count; i++) {
        mote_vec3 v = s->particles[i].velocity;
        tally_add(&angles, vec3_angle(v));
        tally_add(&speeds, vec3_length(v));
        tally_add(&products, (vec3_angle(v) - PI / 2) * (vec3_length(v) - 200));
    }
    EXPECT_UNIFORM(angles, PI / 2 - 0.5, PI / 2 + 0.5);
    EXPECT_UNIFORM(speeds, 100, 300);
    EXPECT_NEAR(products.mean / angles.deviation / speeds.deviation, 0, 0.06);
    scene_close(s);
}

// Even over solid angle means even in the cosine of the angle from the axis.
Test(launch, a_cone_is_even_in_solid_angle) {
    const float spreads[] = {1, PI, 2 * PI};
    for (int k = 0; k < MOTE_COUNT_OF(spreads); k++) {
        describe_case("spread", spreads[k]);
        mote_layer_def layer = quiet_layer(1, 2);
        layer.dimensions = MOTE_3D;
        layer.launch.direction = (mote_vec3){0, 0, -5};
        layer.launch.spread = spreads[k];
        scene *s = launch(&layer, 5000);
        tally cosines = {0};
        tally bearings = {0};
        for (int i = 0; i < s->count; i++) {
            mote_vec3 v = s->particles[i].velocity;
            EXPECT_NEAR(vec3_length(v), 2, 1e-3);
            tally_add(&cosines, -v.z / 2);
            tally_add(&bearings, vec3_angle(v));
        }
        EXPECT_UNIFORM(cosines, cosf(spreads[k] / 2), 1);
        EXPECT_UNIFORM(bearings, -PI, PI);
        scene_close(s);
    }
}

Test(launch, a_turn_is_added_to_the_heading) {
    for (mote_dimensions dimensions = MOTE_2D; dimensions <= MOTE_3D; dimensions++) {
        mote_layer_def layer = quiet_layer(1, 1);
        layer.dimensions = dimensions;
        layer.launch.turn = (mote_range){0.5F, 2};
        scene *s = launch(&layer, 5000);
        tally angles = {0};
        for (int i = 0; i < s->count; i++) {
            tally_add(&angles, vec3_angle(s->particles[i].velocity));
        }
        EXPECT_UNIFORM(angles, 0.5, 2);
        scene_close(s);
    }
}

Test(launch, outward_is_away_from_the_centre_of_the_shape) {
    for (mote_dimensions dimensions = MOTE_2D; dimensions <= MOTE_3D; dimensions++) {
        mote_layer_def layer = quiet_layer(1, 10);
        layer.dimensions = dimensions;
        layer.shape.kind = MOTE_SHAPE_SPHERE;
        layer.shape.radius = exactly(2);
        layer.shape.offset.x = 50;
        layer.launch.heading = MOTE_HEADING_OUTWARD;
        scene *s = launch(&layer, 100);
        for (int i = 0; i < s->count; i++) {
            mote_vec3 p = s->particles[i].position;
            EXPECT_VEC3(s->particles[i].velocity, 5 * (p.x - 50), 5 * p.y, 5 * p.z, 2e-3);
        }
        scene_close(s);
    }
}

Test(launch, outward_from_a_line_is_to_its_left) {
    const mote_vec3 upward[] = {{5, 0, 0}, {5, 9, 0}};
    mote_layer_def layer = quiet_layer(1, 10);
    layer.launch.heading = MOTE_HEADING_OUTWARD;
    layer.shape.kind = MOTE_SHAPE_LINE;
    scene *s = launch(&layer, 1);
    EXPECT_VEC3(s->particles[0].velocity, 0, 10, 0, 1e-3);
    scene_close(s);

    layer.shape.points = upward;
    layer.shape.point_count = 2;
    for (mote_shape_kind kind = MOTE_SHAPE_PATH; kind <= MOTE_SHAPE_LINES; kind++) {
        layer.shape.kind = kind;
        s = launch(&layer, 1);
        EXPECT_VEC3(s->particles[0].velocity, -10, 0, 0, 1e-3);
        scene_close(s);
    }
}

Test(launch, each_axis_has_its_own_factor) {
    mote_layer_def layer = quiet_layer(1, 7);
    layer.dimensions = MOTE_3D;
    layer.launch.direction = (mote_vec3){2, 3, 6};
    layer.launch.scale_x = (mote_range){0.5F, 1.5F};
    layer.launch.scale_y = exactly(-2);
    layer.launch.scale_z = exactly(0.5F);
    scene *s = launch(&layer, 5000);
    tally across = {0};
    for (int i = 0; i < s->count; i++) {
        tally_add(&across, s->particles[i].velocity.x);
        EXPECT_NEAR(s->particles[i].velocity.y, -6, 1e-3);
        EXPECT_NEAR(s->particles[i].velocity.z, 3, 1e-3);
    }
    EXPECT_UNIFORM(across, 1, 3);
    scene_close(s);
}

Test(launch, inherited_velocity_keeps_particles_at_the_nozzle) {
    const float rates[] = {5, 30, 60, 240};
    for (int k = 0; k < MOTE_COUNT_OF(rates); k++) {
        describe_case("Hz", rates[k]);
        mote_layer_def layer = stream_layer(2000, 10, 0);
        layer.launch.inherit_velocity = 1;
        scene *s = scene_play(&layer, 1);
        float x = 1000 / rates[k];
        scene_travel(s, (mote_vec3){x, 0, 0}, 1 / rates[k], rates[k]);
        cr_expect_gt(scene_read(s, 0), 1);
        for (int i = 0; i < s->count; i++) {
            EXPECT_VEC3(s->particles[i].position, x, 0, 0, 0.01);
        }
        scene_close(s);
    }
}

Test(launch, a_share_of_the_emitters_velocity_is_added) {
    mote_layer_def layer = shot_layer(10, 5);
    layer.dimensions = MOTE_3D;
    layer.launch.inherit_velocity = 0.25F;
    scene *s = scene_play(&layer, 1);
    scene_travel(s, (mote_vec3){0, 40, -80}, 1, 60);
    EXPECT_VEC3(scene_only(s).velocity, 5, 10, -20, 0.01);
    scene_close(s);
}

Test(launch, user_floats_are_drawn_separately_and_kept) {
    mote_layer_def layer = quiet_layer(10, 0);
    layer.user[0] = (mote_range){1, 2};
    layer.user[1] = (mote_range){1, 2};
    layer.user[3] = exactly(-7);
    scene *s = launch(&layer, 5000);
    mote_particle first = s->particles[0];
    scene_run(s, 0.2F, 60);
    tally draws = {0};
    tally differences = {0};
    for (int i = scene_read(s, 0) - 1; i >= 0; i--) {
        tally_add(&draws, s->particles[i].user[0]);
        tally_add(&differences, s->particles[i].user[0] - s->particles[i].user[1]);
        EXPECT_EQUAL(s->particles[i].user[2], 0);
        EXPECT_EQUAL(s->particles[i].user[3], -7);
    }
    EXPECT_UNIFORM(draws, 1, 2);
    EXPECT_NEAR(differences.deviation, sqrt(2.0 / 12), 0.02);
    EXPECT_EQUAL(s->particles[0].user[0], first.user[0]);
    EXPECT_EQUAL(s->particles[0].seed, first.seed);
    scene_close(s);
}

Test(launch, a_hand_made_particle_skips_shape_and_launch_and_follows_the_rest) {
    scene *s = scene_open(NULL);
    mote_layer_def layer = quiet_layer(9, 50);
    layer.shape.offset.x = 100;
    layer.motion.gravity.y = -2;
    layer.look.material = scene_sheet(s, 4, 2, 8, 8);
    layer.look.flipbook.variants = 4;
    layer.look.flipbook.length = 2;
    layer.look.rotation = mote_constant(0.125F);
    layer.look.spin = exactly(0.25F);
    layer.look.red = mote_constant(0.5F);
    scene_start(s, &layer, 1);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){-30, -30, 0}));
    scene_burst(s, 3);

    mote_particle_def def = {.position = {1, 2, 0},
                             .velocity = {3, 4, 0},
                             .lifetime = 4,
                             .rotation = 0.5F,
                             .spin = 1,
                             .size = 3,
                             .color = {0.5F, 0.25F, 1, 0.75F},
                             .variant = 3,
                             .user = {5, 6, 7, 8}};
    MUST(mote_emitter_add(s->world, s->emitter, 0, &def));
    scene_run(s, 1, 60);
    EXPECT_EQUAL(scene_read(s, 0), 4);
    mote_particle p = s->particles[3];
    EXPECT_VEC3(p.position, 4, 5, 0, 1e-3);
    EXPECT_NEAR(p.lifetime, 4, 1e-5);
    EXPECT_ANGLE(p.rotation, 0.125 + 0.25 + 0.5 + 1, 1e-3);
    EXPECT_NEAR(p.width, 24, 1e-3);
    EXPECT_COLOR(p.color, 0.25, 0.25, 1, 0.75);
    EXPECT_EQUAL(p.frame, 6);
    EXPECT_EQUAL(p.user[3], 8);

    // Those that were there before are as they would have been without it.
    EXPECT_NEAR(s->particles[0].width, 8, 1e-3);
    EXPECT_ANGLE(s->particles[0].rotation, 0.375, 1e-3);
    EXPECT_COLOR(s->particles[0].color, 0.5, 1, 1, 1);
    scene_close(s);
}

Test(launch, a_full_layer_drops_a_hand_made_particle) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.max_particles = 1;
    scene *s = scene_play(&layer, 1);
    scene_throw(s, (mote_vec3){1, 0, 0}, ORIGIN);
    scene_throw(s, (mote_vec3){2, 0, 0}, ORIGIN);
    EXPECT_EQUAL(scene_only(s).position.x, 1);
    EXPECT_EQUAL(scene_status(s).dropped, 1);
    scene_close(s);
}
