// Bouncing, sliding and kill zones.
#include "support/scene.h"

static mote_collider collider_of(mote_collider_kind kind, float bounce) {
    mote_collider collider = mote_default_collider(kind);
    collider.bounce = bounce;
    return collider;
}

static mote_layer_def colliding_layer(const mote_collider *colliders, int count) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.dimensions = MOTE_3D;
    layer.motion.colliders = colliders;
    layer.motion.collider_count = count;
    layer.report_collisions = layer.report_deaths = true;
    return layer;
}

// Plays one second.
static scene *shoot(const mote_layer_def *layer, mote_vec3 from, mote_vec3 velocity) {
    scene *s = scene_play(layer, 1);
    scene_throw(s, from, velocity);
    scene_run(s, 1, 23);
    return s;
}

static mote_particle shoot_at(mote_collider collider, mote_vec3 from, mote_vec3 velocity) {
    mote_layer_def layer = colliding_layer(&collider, 1);
    scene *s = shoot(&layer, from, velocity);
    mote_particle particle = scene_only(s);
    scene_close(s);
    return particle;
}

Test(colliders, the_rebound_does_not_follow_the_frame_rate) {
    const float rates[] = {30, 240};
    const float gravities[] = {9.81F, 30, 200};
    for (int i = 0; i < 6; i++) {
        float hz = rates[i % 2];
        describe_case("case", i);
        mote_collider ground = collider_of(MOTE_COLLIDER_PLANE, 0.5F);
        mote_layer_def layer = colliding_layer(&ground, 1);
        layer.dimensions = MOTE_2D;
        layer.motion.gravity.y = -gravities[i / 2];
        scene *s = scene_play(&layer, 1);
        scene_throw(s, (mote_vec3){0, 10, 0}, ORIGIN);
        float peak = 0;
        for (int step = 0; step < 3 * (int)hz; step++) {
            scene_step(s, 1 / hz);
            peak = s->event_count > 0 ? fmaxf(peak, scene_only(s).position.y) : 0;
        }
        EXPECT_NEAR(peak, 2.5, 2.5 * 0.05);
        scene_close(s);
    }
}

Test(colliders, a_bounce_happens_at_its_moment_inside_the_step) {
    mote_collider wall = collider_of(MOTE_COLLIDER_PLANE, 0.5F);
    wall.position.z = 10;
    wall.normal = (mote_vec3){0, 0, -3};
    mote_layer_def layer = colliding_layer(&wall, 1);
    layer.motion.collision_radius = 2;
    scene *s = shoot(&layer, ORIGIN, (mote_vec3){5, 0, 20});
    EXPECT_VEC3(scene_only(s).position, 5, 0, 2, 0.01);
    EXPECT_VEC3(scene_only(s).velocity, 5, 0, -10, 1e-3);
    cr_assert_eq(s->event_count, 1);
    EXPECT_EQUAL(s->events[0].kind, MOTE_EVENT_COLLIDED);
    EXPECT_VEC3(s->events[0].particle.position, 2, 0, 8, 0.01);
    EXPECT_VEC3(s->events[0].normal, 0, 0, -1, 1e-5);
    scene_close(s);
}

Test(colliders, friction_takes_a_share_of_the_impact_and_never_reverses) {
    mote_collider ground = collider_of(MOTE_COLLIDER_PLANE, 0);
    ground.friction = 0.3F;
    const mote_vec3 from = {0, 1, 0};
    EXPECT_VEC3(shoot_at(ground, from, (mote_vec3){8, -10, 0}).velocity, 5, 0, 0, 1e-3);
    EXPECT_VEC3(shoot_at(ground, from, (mote_vec3){2, -10, 0}).velocity, 0, 0, 0, 1e-3);
}

// Coulomb: it slows at friction times gravity, so it stops after v^2 / (2 * 0.5 * 10).
Test(colliders, a_sliding_particle_stops_at_the_same_place_at_any_frame_rate) {
    const float rates[] = {30, 240};
    for (int i = 0; i < 4; i++) {
        describe_case("case", i);
        mote_collider ground = collider_of(MOTE_COLLIDER_PLANE, i < 2 ? 0 : 0.5F);
        ground.friction = 0.5F;
        mote_layer_def layer = colliding_layer(&ground, 1);
        layer.motion.gravity.y = -10;
        scene *s = scene_play(&layer, 1);
        scene_throw(s, ORIGIN, (mote_vec3){10, 0, 0});
        scene_run(s, 4, rates[i % 2]);
        EXPECT_VEC3(scene_only(s).position, 10, 0, 0, 0.3);
        scene_close(s);
    }
}

Test(colliders, a_resting_particle_neither_sinks_nor_goes_on_colliding) {
    mote_collider ground = collider_of(MOTE_COLLIDER_PLANE, 0.5F);
    mote_layer_def layer = colliding_layer(&ground, 1);
    layer.motion.gravity.y = -10;
    scene *s = scene_play(&layer, 1);
    scene_throw(s, (mote_vec3){0, 1, 0}, ORIGIN);
    scene_run(s, 5, 60);
    int settled = s->event_count;
    scene_run(s, 5, 60);
    EXPECT_NEAR(scene_only(s).position.y, 0, 0.005);
    EXPECT_EQUAL(s->event_count, settled);
    scene_close(s);
}

Test(colliders, a_sphere_reflects_about_its_normal) {
    mote_collider ball = collider_of(MOTE_COLLIDER_SPHERE, 1);
    ball.position.x = 10;
    ball.radius = 5;
    // It strikes at (6, 3, 0) after 0.3 s, where the normal is (-0.8, 0.6, 0).
    mote_particle p = shoot_at(ball, (mote_vec3){0, 3, 0}, (mote_vec3){20, 0, 0});
    EXPECT_VEC3(p.velocity, -5.6, 19.2, 0, 0.01);
    EXPECT_VEC3(p.position, 6 - 5.6 * 0.7, 3 + 19.2 * 0.7, 0, 0.02);
    EXPECT_VEC3(shoot_at(ball, (mote_vec3){0, 5.1F, 0}, (mote_vec3){20, 0, 0}).velocity, 20, 0, 0,
                0);
}

Test(colliders, a_turned_box_reflects_from_the_face_that_is_struck) {
    mote_collider box = collider_of(MOTE_COLLIDER_BOX, 1);
    box.size = (mote_vec3){20, 2, 20};
    box.rotation.z = PI / 4;
    EXPECT_VEC3(shoot_at(box, (mote_vec3){-10, 0, 0}, (mote_vec3){20, 0, 0}).velocity, 0, 20, 0,
                0.01);
    EXPECT_VEC3(shoot_at(box, (mote_vec3){0, 0, 15}, (mote_vec3){0, 0, -10}).position, 0, 0, 15,
                0.01);
    EXPECT_VEC3(shoot_at(box, (mote_vec3){-10, 0, 11}, (mote_vec3){20, 0, 0}).velocity, 20, 0, 0,
                0);
}

Test(colliders, a_fast_particle_does_not_pass_through) {
    for (mote_collider_kind kind = MOTE_COLLIDER_SPHERE; kind <= MOTE_COLLIDER_BOX; kind++) {
        describe_case("kind", kind);
        mote_particle p =
            shoot_at(collider_of(kind, 1), (mote_vec3){-100, 0, 0}, (mote_vec3){1000, 0, 0});
        EXPECT_VEC3(p.velocity, -1000, 0, 0, 1);
    }
}

Test(colliders, a_hollow_one_holds_every_particle_in) {
    for (int k = 0; k < 4; k++) {
        describe_case("case", k);
        mote_collider room = collider_of(k < 2 ? MOTE_COLLIDER_SPHERE : MOTE_COLLIDER_BOX, 1);
        room.hollow = true;
        room.radius = 5;
        room.size = (mote_vec3){10, 10, 10};
        mote_layer_def layer = colliding_layer(&room, 1);
        layer.dimensions = (mote_dimensions)(k % 2);
        layer.shape.offset.x = 2;
        layer.launch.speed = exactly(90);
        layer.launch.spread = 2 * PI;
        layer.motion.collision_radius = 1;
        layer.report_collisions = false;
        scene *s = scene_play(&layer, 1);
        scene_burst(s, 100);
        for (int step = 0; step < 60; step++) {
            scene_step(s, 1 / 30.0F);
            for (int i = scene_read(s, 0) - 1; i >= 0; i--) {
                mote_vec3 p = s->particles[i].position;
                double farthest = fmaxf(fabsf(p.x), fmaxf(fabsf(p.y), fabsf(p.z)));
                EXPECT_BETWEEN(k < 2 ? vec3_length(p) : farthest, 0, 4.01);
                EXPECT_NEAR(vec3_length(s->particles[i].velocity), 90, 0.1);
            }
        }
        scene_close(s);
    }
}

Test(colliders, a_corner_of_two_planes_does_not_leak) {
    mote_collider planes[] = {collider_of(MOTE_COLLIDER_PLANE, 1),
                              collider_of(MOTE_COLLIDER_PLANE, 1)};
    planes[1].normal = (mote_vec3){1, 0, 0};
    mote_layer_def layer = colliding_layer(planes, 2);
    scene *s = shoot(&layer, (mote_vec3){5, 5.1F, 0}, (mote_vec3){-10, -10, 0});
    EXPECT_VEC3(scene_only(s).position, 5, 4.9, 0, 0.15);
    EXPECT_VEC3(scene_only(s).velocity, 10, 10, 0, 1e-3);
    scene_close(s);
}

Test(colliders, a_particle_born_inside_is_put_out_without_being_flung) {
    for (mote_collider_kind kind = MOTE_COLLIDER_PLANE; kind <= MOTE_COLLIDER_BOX; kind++) {
        describe_case("kind", kind);
        mote_particle p = shoot_at(collider_of(kind, 1), (mote_vec3){0, -0.25F, 0}, ORIGIN);
        const double surfaces[] = {0, -1, -0.5};
        EXPECT_VEC3(p.position, 0, surfaces[kind], 0, 0.01);
        EXPECT_VEC3(p.velocity, 0, 0, 0, 1e-3);
    }
}

Test(colliders, cruising_particles_are_stopped_too) {
    mote_collider ground = collider_of(MOTE_COLLIDER_PLANE, 0);
    mote_layer_def layer = colliding_layer(&ground, 1);
    layer.motion.drift_y = mote_constant(-10);
    scene *s = shoot(&layer, (mote_vec3){0, 3, 0}, ORIGIN);
    EXPECT_NEAR(scene_only(s).position.y, 0, 0.01);
    scene_close(s);
}

Test(colliders, a_kill_zone_ends_a_particle_where_it_touches) {
    mote_collider zone = mote_default_collider(MOTE_COLLIDER_BOX);
    zone.position.x = 7;
    zone.kill = true;
    mote_layer_def layer = colliding_layer(&zone, 1);
    layer.report_collisions = false;
    scene *s = shoot(&layer, ORIGIN, (mote_vec3){10, 0, 0});
    EXPECT_EQUAL(scene_read(s, 0), 0);
    cr_assert_eq(scene_count_events(s, MOTE_EVENT_DIED), 1);
    EXPECT_VEC3(s->events[0].particle.position, 6.5, 0, 0, 0.01);
    EXPECT_VEC3(s->events[0].normal, -1, 0, 0, 1e-5);
    EXPECT_NEAR(s->events[0].particle.age, 0.65, 1e-3);
    scene_close(s);
}

// White fading to black over two seconds, and killed at x = 6.5 by its own zone or the world's.
static scene *kill_young(const mote_child *child, bool by_the_world, float hz) {
    const mote_stop fading[] = {{0, {1, 1, 1, 1}}, {1, {0, 0, 0, 1}}};
    mote_collider zone = mote_default_collider(MOTE_COLLIDER_BOX);
    zone.position.x = 7;
    zone.kill = true;
    mote_layer_def layers[] = {shot_layer(2, 10), quiet_layer(100, 0)};
    layers[0].motion.colliders = &zone;
    layers[0].motion.collider_count = !by_the_world;
    layers[1].motion.world_colliders = false;
    layers[0].report_deaths = true;
    layers[0].look.gradient = (mote_gradient){fading, 2};
    layers[0].children = child;
    layers[0].child_count = 1;
    scene *s = scene_play(layers, 2);
    MUST(mote_world_set_colliders(s->world, &zone, by_the_world));
    scene_run(s, 3, hz);
    return s;
}

Test(colliders, the_killed_look_as_they_did_and_not_as_they_would_when_old) {
    mote_child child = mote_default_child(MOTE_ON_DEATH, 1, 1);
    child.inherit_color = true;
    for (int by_the_world = 0; by_the_world < 2; by_the_world++) {
        scene *s = kill_young(&child, by_the_world, 23);
        EXPECT_NEAR(s->events[0].particle.lifetime, 0.65, 1e-3);
        EXPECT_NEAR(s->events[0].particle.color.r, 1 - 0.65 / 2, 1e-3);
        cr_assert_eq(scene_read(s, 1), 1);
        EXPECT_NEAR(s->particles[0].color.r, 1 - 0.65 / 2, 1e-3);
        scene_close(s);
    }
}

Test(colliders, the_killed_fire_only_the_fractions_that_they_lived_to) {
    const float fractions[] = {0, 0.31F, 0.33F, 0.99F, 1};
    for (int i = 0; i < 4 * MOTE_COUNT_OF(fractions); i++) {
        describe_case("case", i);
        mote_child child = mote_default_child(MOTE_ON_FRACTION, 1, 1);
        child.at = fractions[i / 4];
        scene *s = kill_young(&child, i & 1, i & 2 ? 10 : 60);
        cr_assert_eq(scene_read(s, 1), child.at < 0.65 / 2);
        if (s->count > 0) {
            EXPECT_NEAR(s->particles[0].position.x, 20 * child.at, 1e-3);
        }
        scene_close(s);
    }
}

Test(colliders, nothing_collides_after_its_death) {
    mote_collider ground = collider_of(MOTE_COLLIDER_PLANE, 1);
    mote_layer_def layer = colliding_layer(&ground, 1);
    layer.lifetime = exactly(0.01F);
    layer.shape.offset.y = 2;
    layer.launch.direction = (mote_vec3){0, -1, 0};
    layer.launch.speed = exactly(100);
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    scene_step(s, 0.05F);
    EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_COLLIDED), 0);
    cr_assert_eq(scene_count_events(s, MOTE_EVENT_DIED), 1);
    EXPECT_VEC3(s->events[0].particle.position, 0, 1, 0, 1e-3);
    EXPECT_VEC3(s->events[0].normal, 0, 0, 0, 0);
    scene_close(s);
}

Test(colliders, a_collider_follows_the_emitter_unless_in_the_world) {
    for (int k = 0; k < 4; k++) {
        describe_case("case", k);
        mote_collider ground = collider_of(MOTE_COLLIDER_PLANE, 0);
        ground.position.y = -1;
        ground.in_world = k % 2;
        mote_layer_def layer = colliding_layer(&ground, 1);
        layer.space = (mote_space)(k / 2);
        scene *s = scene_play(&layer, 1);
        mote_transform place = mote_transform_at((mote_vec3){0, 10, 0}, 0);
        place.scale = (mote_vec3){3, 3, 3};
        MUST(mote_emitter_teleport_transform(s->world, s->emitter, place));
        scene_throw(s, (mote_vec3){0, 12, 0}, (mote_vec3){0, -50, 0});
        scene_run(s, 1, 60);
        EXPECT_NEAR(scene_only(s).position.y, ground.in_world ? -1 : 7, 0.01);
        scene_close(s);
    }
}

Test(colliders, a_layer_may_ignore_the_worlds) {
    for (int heeds = 0; heeds < 2; heeds++) {
        mote_layer_def layer = colliding_layer(NULL, 0);
        layer.motion.world_colliders = heeds;
        scene *s = scene_play(&layer, 1);
        mote_collider ground = collider_of(MOTE_COLLIDER_PLANE, 0);
        MUST(mote_world_set_colliders(s->world, &ground, 1));
        scene_throw(s, (mote_vec3){0, 1, 0}, (mote_vec3){0, -5, 0});
        scene_run(s, 1, 60);
        EXPECT_NEAR(scene_only(s).position.y, heeds ? 0 : -4, 0.01);
        scene_close(s);
    }
}
