// Trajectories against closed-form physics.
#include "support/scene.h"

static mote_particle fly(const mote_layer_def *layer, float seconds, float hz) {
    scene *s = scene_play(layer, 1);
    scene_run(s, seconds, hz);
    mote_particle particle = scene_only(s);
    scene_close(s);
    return particle;
}

// Distance covered under a constant acceleration with linear drag.
static double dragged_distance(double speed, double acceleration, double drag, double t) {
    if (drag == 0) {
        return speed * t + acceleration * t * t / 2;
    }
    double terminal = acceleration / drag;
    return terminal * t - (speed - terminal) * expm1(-drag * t) / drag;
}

Test(motion, gravity_gives_a_parabola_at_any_frame_rate) {
    const float rates[] = {0.5F, 15, 60, 240};
    for (int i = 0; i < MOTE_COUNT_OF(rates); i++) {
        describe_case("Hz", rates[i]);
        mote_layer_def layer = shot_layer(10, 30);
        layer.dimensions = MOTE_3D;
        layer.motion.gravity = (mote_vec3){0, -9.81F, 2};
        mote_particle p = fly(&layer, 2, rates[i]);
        EXPECT_VEC3(p.position, 60, -19.62, 4, 2e-3);
        EXPECT_VEC3(p.velocity, 30, -19.62, 4, 1e-3);
        EXPECT_NEAR(p.age, 2, 1e-4);
    }
}

Test(motion, drag_is_exponential_at_any_frame_rate) {
    const float rates[] = {15, 240};
    for (int i = 0; i < 2; i++) {
        mote_layer_def layer = shot_layer(10, 100);
        layer.motion.drag = mote_constant(2);
        mote_particle p = fly(&layer, 1, rates[i]);
        EXPECT_NEAR(p.velocity.x, 13.53, 13.53 * 0.005);
        EXPECT_NEAR(p.position.x, 43.23, 43.23 * 0.005);
    }
}

// Slight drag invites cancellation, and heavy drag instability.
Test(motion, gravity_with_any_drag_is_exact_for_births_inside_a_step) {
    const float drags[] = {0, 1e-5F, 1e-3F, 0.05F, 0.5F, 8, 60, 1000};
    for (int k = 0; k < 2 * MOTE_COUNT_OF(drags); k++) {
        float drag = drags[k / 2];
        describe_case(k % 2 ? "drawn drag" : "drag", drag);
        mote_layer_def layer = stream_layer(97, 10, 100);
        layer.motion.gravity.y = -200;
        layer.motion.drag = mote_random(drag * (k % 2 ? 0.999999F : 1), drag);
        scene *s = scene_play(&layer, 1);
        scene_run(s, 1, 20);
        cr_expect_geq(scene_read(s, 0), 97);
        for (int i = 0; i < s->count; i++) {
            double age = 1 - i / 97.0;
            EXPECT_VEC3(s->particles[i].position, dragged_distance(100, 0, drag, age),
                        dragged_distance(0, -200, drag, age), 0, 5e-3);
        }
        scene_close(s);
    }
}

Test(motion, drag_over_life_is_integrated) {
    mote_layer_def layer = shot_layer(2, 100);
    layer.motion.drag = mote_ramp(0, 4);
    EXPECT_NEAR(fly(&layer, 1, 20).velocity.x, 100 * exp(-1), 0.1);
    EXPECT_NEAR(fly(&layer, 1, 240).velocity.x, 100 * exp(-1), 0.1);
}

Test(motion, each_particle_keeps_its_own_drag) {
    mote_layer_def layer = quiet_layer(10, 100);
    layer.motion.drag = mote_random(1, 3);
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 2000);
    scene_run(s, 1, 30);
    tally drags = {0};
    for (int i = scene_read(s, 0) - 1; i >= 0; i--) {
        tally_add(&drags, -log(s->particles[i].velocity.x / 100.0));
    }
    EXPECT_UNIFORM(drags, 1, 3);
    scene_close(s);
}

Test(motion, thrust_follows_the_heading_at_birth_even_from_rest) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.dimensions = MOTE_3D;
    layer.launch.direction = (mote_vec3){2, 3, 6};
    layer.motion.thrust = mote_constant(14);
    layer.motion.thrust_scale = (mote_vec3){1, 2, -1};
    layer.motion.gravity.x = -10;
    EXPECT_VEC3(fly(&layer, 1, 30).position, -3, 6, -6, 2e-3);
}

Test(motion, radial_acceleration_is_from_where_the_emitter_was_at_birth) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.shape.offset = (mote_vec3){3, 4, 0};
    layer.motion.radial = mote_constant(10);
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){100, 0, 0}));
    scene_run(s, 0.5F, 60);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){500, 500, 0}));
    scene_run(s, 0.5F, 60);
    EXPECT_VEC3(scene_only(s).position, 106, 8, 0, 0.01);
    scene_close(s);
}

// An inward pull of v^2 / r holds a circle.
Test(motion, a_radial_pull_holds_a_circular_orbit) {
    const float rates[] = {30, 240};
    for (int i = 0; i < 2; i++) {
        describe_case("Hz", rates[i]);
        mote_layer_def layer = shot_layer(100, 20);
        layer.shape.offset.y = -10;
        layer.motion.radial = mote_constant(-40);
        EXPECT_VEC3(fly(&layer, 1, rates[i]).position, 10 * sin(2), -10 * cos(2), 0, 0.1);
        EXPECT_NEAR(vec3_length(fly(&layer, 30, rates[i]).position), 10, 0.2);
    }
}

Test(motion, tangential_acceleration_is_anticlockwise_about_the_axis) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.shape.offset.x = 1000;
    layer.motion.tangential = mote_constant(2);
    EXPECT_VEC3(fly(&layer, 1, 60).velocity, 0, 2, 0, 0.01);
    layer.dimensions = MOTE_3D;
    layer.motion.axis = (mote_vec3){0, 3, 0};
    EXPECT_VEC3(fly(&layer, 1, 60).velocity, 0, 0, -2, 0.01);
}

Test(motion, a_particle_at_the_centre_of_its_pull_stays_finite) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.motion.radial = mote_constant(-5);
    layer.motion.tangential = mote_constant(5);
    EXPECT_BETWEEN(vec3_length(fly(&layer, 1, 60).position), 0, 5);
}

Test(motion, the_speed_limit_keeps_the_direction) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.motion.gravity = (mote_vec3){30, -40, 0};
    layer.motion.speed_limit = 10;
    mote_particle p = fly(&layer, 2, 60);
    EXPECT_VEC3(p.velocity, 6, -8, 0, 1e-3);
    EXPECT_NEAR(vec3_length(p.position), 1 + 18, 0.1);
}

Test(motion, a_launch_above_the_speed_limit_covers_no_extra_ground) {
    mote_layer_def layer = shot_layer(10, 1000);
    layer.motion.speed_limit = 10;
    EXPECT_NEAR(fly(&layer, 1, 20).position.x, 10, 0.01);
}

Test(motion, cruise_and_drift_ignore_drag_and_the_speed_limit) {
    mote_layer_def layer = shot_layer(2, 0);
    layer.dimensions = MOTE_3D;
    layer.motion.drag = mote_constant(5);
    layer.motion.speed_limit = 1;
    layer.motion.cruise = mote_ramp(40, 0);
    layer.motion.drift_x = mote_constant(2);
    layer.motion.drift_y = mote_constant(3);
    layer.motion.drift_z = mote_ramp(0, 16);
    mote_particle p = fly(&layer, 1, 20);
    EXPECT_VEC3(p.position, 32, 3, 4, 0.01);
    EXPECT_VEC3(p.velocity, 22, 3, 8, 0.01);
}

Test(motion, steering_at_a_steady_rate_draws_a_circle) {
    mote_layer_def layer = shot_layer(2, 0);
    layer.motion.cruise = mote_constant(10);
    layer.motion.steer = mote_ramp(0, 4);
    EXPECT_VEC3(fly(&layer, 1, 30).position, 5 * sin(2), 5 - 5 * cos(2), 0, 0.01);
    layer.dimensions = MOTE_3D;
    layer.motion.axis = (mote_vec3){0, 1, 0};
    EXPECT_VEC3(fly(&layer, 1, 30).position, 5 * sin(2), 0, 5 * cos(2) - 5, 0.01);
}

Test(motion, an_orbit_is_added_to_the_particles_own_motion) {
    mote_layer_def layer = shot_layer(2, 10);
    layer.motion.orbit.radius = mote_ramp(2, 6);
    layer.motion.orbit.angle = exactly(0.5F);
    layer.motion.orbit.speed = exactly(3);
    layer.motion.speed_scale = mote_constant(0.5F);
    EXPECT_VEC3(fly(&layer, 1, 20).position, 5 + 4 * cos(3.5), 4 * sin(3.5), 0, 2e-3);
}

Test(motion, an_orbit_lies_across_its_axis) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.dimensions = MOTE_3D;
    layer.motion.axis = (mote_vec3){0, 2, 0};
    layer.motion.orbit.radius = mote_constant(4);
    layer.motion.orbit.angle = exactly(0);
    layer.motion.orbit.speed = exactly(1);
    EXPECT_VEC3(fly(&layer, 1, 20).position, 4 * cos(1), 0, -4 * sin(1), 2e-3);
}

Test(motion, speed_over_life_scales_movement_and_leaves_drag_working) {
    mote_layer_def layer = shot_layer(2, 100);
    layer.motion.speed_scale = mote_ramp(1, 0);
    layer.motion.drift_y = mote_constant(8);
    EXPECT_VEC3(fly(&layer, 1, 20).position, 75, 6, 0, 0.01);
    layer.motion.drag = mote_constant(1);
    EXPECT_NEAR(fly(&layer, 1, 20).velocity.x, 50 * exp(-1), 0.01);
}

// Checks the spread of the logarithm of the velocity, which would be (10, 10) without jitter.
static void expect_random_walk(const mote_layer_def *layer, double deviation, float hz) {
    describe_case("Hz", hz);
    scene *s = scene_play(layer, 1);
    scene_burst(s, 3000);
    scene_run(s, 4, hz);
    tally across = {0};
    tally ratios = {0};
    for (int i = scene_read(s, 0) - 1; i >= 0; i--) {
        mote_vec3 v = s->particles[i].velocity;
        tally_add(&across, log(v.x / 10.0));
        tally_add(&ratios, log((double)v.x / v.y));
    }
    EXPECT_NEAR(across.deviation, deviation, 0.06 * deviation);
    EXPECT_NEAR(across.mean, 0, 0.2 * deviation);
    EXPECT_NEAR(ratios.deviation, sqrt(2) * deviation, 0.09 * deviation);
    scene_close(s);
}

Test(motion, velocity_jitter_grows_with_the_root_of_time_at_any_frame_rate) {
    mote_layer_def layer = quiet_layer(10, sqrtf(200));
    layer.launch.direction = (mote_vec3){1, 1, 0};
    layer.motion.velocity_jitter = 0.1F;
    expect_random_walk(&layer, 0.2, 20);
    expect_random_walk(&layer, 0.2, 144);
}

Test(motion, heading_jitter_grows_with_the_root_of_time_at_any_frame_rate) {
    mote_layer_def layer = quiet_layer(10, 0);
    layer.launch.direction = (mote_vec3){1, 1, 0};
    layer.motion.cruise = mote_constant(sqrtf(200));
    layer.motion.heading_jitter = 0.1F;
    expect_random_walk(&layer, 0.2, 20);
    expect_random_walk(&layer, 0.2, 144);
}

Test(motion, a_flat_layer_ignores_every_z) {
    mote_layer_def layer = shot_layer(10, 5);
    layer.launch.direction = (mote_vec3){1, 0, 9};
    layer.shape.offset.z = 4;
    layer.motion.gravity.z = 3;
    layer.motion.drift_z = mote_constant(2);
    mote_particle p = fly(&layer, 1, 60);
    EXPECT_VEC3(p.position, 5, 0, 0, 1e-3);
    EXPECT_VEC3(p.velocity, 5, 0, 0, 1e-3);
}
