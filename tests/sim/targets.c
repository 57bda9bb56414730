// Easing to a target, homing on it, and arriving.
#include "support/scene.h"

static mote_layer_def aimed_layer(mote_target_kind kind, float lifetime, float speed) {
    mote_layer_def layer = shot_layer(lifetime, speed);
    layer.motion.target.kind = kind;
    layer.motion.target.position = (mote_vec3){60, 80, 0};
    layer.report_arrivals = true;
    return layer;
}

Test(targets, easing_goes_straight_from_the_birthplace_by_its_curve) {
    mote_key keys[MOTE_EASING_KEYS];
    mote_layer_def layer = aimed_layer(MOTE_TARGET_EASE, 2, 0);
    layer.shape.offset.x = -40;
    layer.motion.target.curve = mote_eased(MOTE_EASE_IN, MOTE_EASING_QUAD, keys);
    for (int hz = 20; hz <= 200; hz *= 10) {
        scene *s = scene_play(&layer, 1);
        scene_run(s, 1, (float)hz);
        EXPECT_VEC3(scene_only(s).position, -40 + 25, 20, 0, 1e-3);
        EXPECT_VEC3(scene_only(s).velocity, 50, 40, 0, 2);
        scene_run(s, 1.1F, (float)hz);
        cr_assert_eq(scene_count_events(s, MOTE_EVENT_ARRIVED), 1);
        EXPECT_VEC3(s->events[0].particle.position, 60, 80, 0, 2e-5);
        EXPECT_EQUAL(s->events[0].particle.age, 2);
        scene_close(s);
    }
}

Test(targets, easing_blends_a_launch_into_an_arc) {
    mote_layer_def layer = aimed_layer(MOTE_TARGET_EASE, 2, -100);
    layer.motion.gravity.y = -40;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, (-100 + 60) / 2.0, (-20 + 80) / 2.0, 0, 1e-2);
    scene_close(s);
}

// From rest, the distance covered is speed * (t - (1 - exp(-steering t)) / steering).
Test(targets, homing_takes_on_its_speed_after_the_delay_and_arrives_on_time) {
    mote_layer_def layer = aimed_layer(MOTE_TARGET_HOME, 100, 0);
    layer.motion.target.speed = mote_constant(50);
    layer.motion.target.steering = 4;
    layer.motion.target.delay = 0.51F;
    layer.look.size = mote_ramp(0, 100);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    const double covered = 50 * (0.49 - (1 - exp(-4 * 0.49)) / 4);
    EXPECT_VEC3(scene_only(s).position, covered * 0.6, covered * 0.8, 0, 1e-3);
    scene_run(s, 2, 60);
    cr_assert_eq(scene_count_events(s, MOTE_EVENT_ARRIVED), 1);
    EXPECT_VEC3(s->events[0].particle.position, 60, 80, 0, 2e-5);
    EXPECT_NEAR(s->events[0].particle.age, 0.51 + 2.25, 1e-3);
    EXPECT_NEAR(s->events[0].particle.width, 0.51 + 2.25, 1e-3); // the look that it had then
    EXPECT_EQUAL(scene_read(s, 0), 0);
    scene_close(s);
}

typedef struct chase {
    mote_vec3 goal;
    int arrivals;
} chase;

static void expect_at_goal(void *user, mote_world *world, const mote_event *event) {
    (void)world;
    chase *c = user;
    if (event->kind == MOTE_EVENT_ARRIVED) {
        EXPECT_VEC3(event->particle.position, c->goal.x, c->goal.y, c->goal.z, 2e-4);
        c->arrivals++;
    }
}

Test(targets, every_particle_arrives_exactly_at_a_moving_point_and_has_its_children_there) {
    const mote_parameter goal = mote_default_parameter(MOTE_PARAMETER_POINT, "goal");
    const mote_binding binding = mote_default_binding(MOTE_BIND_TARGET_POSITION, 0);
    const mote_child child = mote_default_child(MOTE_ON_ARRIVAL, 1, 2);
    for (int choice = 0; choice < 4; choice++) {
        const bool homes = choice % 2;
        mote_layer_def layers[] = {aimed_layer(homes ? MOTE_TARGET_HOME : MOTE_TARGET_EASE, 1, 300),
                                   quiet_layer(100, 0)};
        layers[0].dimensions = layers[1].dimensions = MOTE_3D;
        layers[0].space = choice < 2 ? MOTE_SPACE_WORLD : MOTE_SPACE_LOCAL;
        layers[0].lifetime = homes ? exactly(100) : (mote_range){1, 3};
        layers[0].launch.spread = 2 * PI;
        layers[0].motion.gravity.y = -200;
        layers[0].bindings = &binding;
        layers[0].children = &child;
        layers[0].binding_count = layers[0].child_count = 1;
        mote_effect_def def = mote_default_effect(layers, 2);
        def.parameters = &goal;
        def.parameter_count = 1;
        chase c = {0};
        mote_world_def world = mote_default_world();
        world.on_event = expect_at_goal;
        world.user = &c;
        scene *s = scene_open(&world);
        scene_start_effect(s, &def);
        scene_burst(s, 99);
        for (int step = 0; step < 300; step++) {
            const float angle = (float)step / 100;
            c.goal = (mote_vec3){100 * cosf(angle), 100 * sinf(angle), 30};
            MUST(mote_emitter_set_point(s->world, s->emitter, "goal", c.goal));
            scene_step(s, 1 / 60.0F);
        }
        EXPECT_EQUAL(c.arrivals, 100);
        EXPECT_EQUAL(scene_read(s, 1), 200);
        for (int i = 0; i < s->count; i++) {
            EXPECT_NEAR(vec3_distance(s->particles[i].position, (mote_vec3){0, 0, 30}), 100, 1e-3);
        }
        scene_close(s);
    }
}

Test(targets, one_that_a_wall_stops_or_that_runs_out_of_life_does_not_arrive) {
    mote_collider wall = mote_default_collider(MOTE_COLLIDER_PLANE);
    wall.position.y = 79.9F;
    wall.normal.y = -1;
    for (int choice = 0; choice < 3; choice++) {
        mote_layer_def layer = aimed_layer(choice == 0 ? MOTE_TARGET_EASE : MOTE_TARGET_HOME,
                                           choice == 2 ? 0.1F : 2, 0);
        layer.motion.colliders = &wall;
        layer.motion.collider_count = choice < 2;
        layer.report_deaths = true;
        scene *s = scene_play(&layer, 1);
        scene_run(s, 3, 60);
        EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_DIED), 1);
        EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_ARRIVED), 0);
        scene_close(s);
    }
}

Test(targets, scatter_fills_a_disc_round_a_target_that_stays_in_the_world) {
    mote_layer_def layer = aimed_layer(MOTE_TARGET_EASE, 1, 0);
    layer.motion.target.in_world = true;
    layer.motion.target.scatter = 10;
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1999);
    scene_travel(s, (mote_vec3){-300, 0, 0}, 0.5F, 60);
    MUST(mote_world_shift_origin(s->world, (mote_vec3){60, 80, 0}));
    scene_run(s, 0.6F, 60);
    tally squares = {0};
    for (int i = 0; i < s->event_count; i++) {
        if (s->events[i].kind == MOTE_EVENT_ARRIVED) {
            tally_add(&squares, pow(vec3_length(s->events[i].particle.position), 2));
        }
    }
    EXPECT_EQUAL(squares.count, 2000);
    EXPECT_UNIFORM(squares, 0, 100);
    scene_close(s);
}
