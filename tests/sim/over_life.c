// Easings, fades, palettes, speed, spin, sustain, and the other finer settings of a layer.
#include "support/scene.h"

static float value_at(mote_curve curve, float t) {
    mote_layer_def layer = shot_layer(1, 0);
    layer.look.rotation = mote_curved(1, 1, curve.keys, curve.count);
    scene *s = scene_play(&layer, 1);
    scene_step(s, t);
    const float value = scene_only(s).rotation;
    scene_close(s);
    return value;
}

// Penner's equations, for easing out.
static double eased_out(mote_easing easing, double t) {
    const double u = 1 - t;
    const double bounces[] = {7.5625 * t * t, 7.5625 * pow(t - 1.5 / 2.75, 2) + 0.75,
                              7.5625 * pow(t - 2.25 / 2.75, 2) + 0.9375,
                              7.5625 * pow(t - 2.625 / 2.75, 2) + 0.984375};
    const double values[] = {sin(t * PI / 2),
                             1 - pow(u, 2),
                             1 - pow(u, 3),
                             1 - pow(u, 4),
                             1 - pow(u, 5),
                             1 - pow(2, -10 * t),
                             sqrt(1 - u * u),
                             1 - 2.70158 * pow(u, 3) + 1.70158 * pow(u, 2),
                             pow(2, -10 * t) * sin((t * 10 - 0.75) * 2 * PI / 3) + 1,
                             bounces[(t > 1 / 2.75) + (t > 2 / 2.75) + (t > 2.5 / 2.75)]};
    return values[easing];
}

Test(over_life, easings_follow_their_equations) {
    for (mote_easing easing = 0; easing <= MOTE_EASING_BOUNCE; easing++) {
        describe_case("easing", easing);
        mote_key keys[3][MOTE_EASING_KEYS];
        const mote_curve in = mote_eased(MOTE_EASE_IN, easing, keys[0]);
        const mote_curve out = mote_eased(MOTE_EASE_OUT, easing, keys[1]);
        const mote_curve both = mote_eased(MOTE_EASE_IN_OUT, easing, keys[2]);
        for (int i = 1; i < 10; i++) {
            const float t = (float)i / 10;
            EXPECT_NEAR(value_at(out, t), eased_out(easing, t), 0.01);
            EXPECT_NEAR(value_at(in, 1 - t), 1 - eased_out(easing, t), 0.01);
            EXPECT_NEAR(value_at(both, 0.5F + t / 2), 0.5 + eased_out(easing, t) / 2, 0.02);
        }
        EXPECT_EQUAL(both.keys[0].value, 0);
        EXPECT_EQUAL(both.keys[both.count - 1].value, 1);
    }
}

Test(over_life, a_smooth_curve_meets_its_keys_and_never_overshoots) {
    const mote_key arch[] = {{0, 0}, {0.5F, 1}, {1, 0}};
    const mote_key ledge[] = {{0, 0}, {0.1F, 0.9F}, {0.6F, 1}, {0.6F, 0.2F}, {1, 0.2F}};
    mote_key keys[MOTE_MAX_KEYS];
    mote_curve curve = mote_smoothed((mote_curve){arch, 3}, keys);
    for (int i = 1; i < 10; i++) {
        EXPECT_NEAR(value_at(curve, (float)i / 10), 4 * (i / 10.0) * (1 - i / 10.0), 0.005);
    }
    curve = mote_smoothed((mote_curve){ledge, 5}, keys);
    EXPECT_NEAR(value_at(curve, 0.1F), 0.9, 1e-5);
    EXPECT_NEAR(value_at(curve, 0.7F), 0.2, 1e-5);
    for (int i = 1; keys[i].time < 0.6F; i++) {
        EXPECT_BETWEEN(keys[i].value, keys[i - 1].value, 1);
    }
}

Test(over_life, fades_take_their_seconds_whatever_the_lifetime) {
    for (int life = 2; life <= 6; life += 4) {
        mote_layer_def layer = shot_layer((float)life, 0);
        layer.look.fade_in = 0.5F;
        layer.look.fade_out = 1;
        scene *s = scene_play(&layer, 1);
        scene_step(s, 0.125F);
        EXPECT_NEAR(scene_only(s).color.a, 0.25, 1e-4);
        scene_step(s, 0.625F);
        EXPECT_NEAR(scene_only(s).color.a, 1, 1e-4);
        scene_step(s, (float)life - 1.5F);
        EXPECT_NEAR(scene_only(s).color.a, 0.75, 1e-4);
        scene_close(s);
    }
}

Test(over_life, spin_is_the_area_under_its_curve_and_user_floats_follow_theirs) {
    const mote_key keys[] = {{0.25F, 2}, {0.75F, 0}};
    mote_layer_def layer = shot_layer(4, 0);
    layer.look.spin = exactly(3);
    layer.user[1] = exactly(10);
    layer.look.spin_curve = layer.user_curves[1] = (mote_curve){keys, 2};
    scene *s = scene_play(&layer, 1);
    const double areas[] = {2, 3.5, 4};
    for (int i = 0; i < 3; i++) {
        scene_run(s, 1, 60);
        EXPECT_NEAR(scene_only(s).rotation, 3 * areas[i], 1e-3);
        EXPECT_NEAR(scene_only(s).user[1], 20 - 10 * i, 1e-3);
    }
    scene_close(s);
}

Test(over_life, debris_stops_spinning_as_it_lands) {
    mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    ground.position.y = -50;
    ground.bounce = 0;
    ground.friction = 10;
    mote_layer_def layer = shot_layer(10, 20);
    layer.motion.gravity.y = -100;
    layer.motion.colliders = &ground;
    layer.motion.collider_count = 1;
    layer.look.spin = exactly(2);
    layer.look.spin_stop_speed = 10;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 0.5F, 60);
    EXPECT_NEAR(scene_only(s).rotation, 1, 1e-4);
    scene_run(s, 5, 60);
    EXPECT_NEAR(scene_only(s).rotation, 2, 0.05); // it lands after a second
    scene_close(s);
}

Test(over_life, forces_are_scaled_and_gravity_is_not) {
    mote_force wind = mote_default_force(MOTE_FORCE_WIND);
    wind.strength = 10;
    mote_layer_def layer = shot_layer(2, 0);
    layer.motion.gravity.y = -10;
    layer.motion.forces = &wind;
    layer.motion.force_count = 1;
    layer.motion.force_scale = mote_ramp(0, 2);
    scene *s = scene_play(&layer, 1);
    MUST(mote_world_set_forces(s->world, &wind, 1));
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).velocity, 20 * 0.5, -10, 0, 1e-3);
    scene_close(s);
}

Test(over_life, a_palette_gives_its_colours_evenly_or_those_between) {
    const mote_stop stops[] = {{0, {0, 1, 1, 1}}, {0.5F, {0.5F, 1, 1, 1}}, {1, {1, 1, 1, 1}}};
    mote_layer_def layer = quiet_layer(10, 0);
    layer.look.palette = (mote_gradient){stops, 3};
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 3000);
    int counts[3] = {0};
    for (int i = 0; i < s->count; i++) {
        const int stop = (int)(s->particles[i].color.r * 2);
        EXPECT_COLOR(s->particles[i].color, stop / 2.0, 1, 1, 1);
        counts[stop]++;
    }
    EXPECT_NEAR(counts[0], 1000, 100);
    EXPECT_NEAR(counts[2], 1000, 100);
    layer.look.palette_blend = true;
    scene_change(s, &layer, 1);
    tally reds = {0};
    for (int i = 0, count = scene_read(s, 0); i < count; i++) {
        tally_add(&reds, s->particles[i].color.r);
    }
    EXPECT_UNIFORM(reds, 0, 1);
    scene_close(s);
}

Test(over_life, size_and_colour_follow_the_speed) {
    const mote_key keys[] = {{0, 1}, {1, 3}};
    const mote_stop stops[] = {{0, {0, 0, 1, 1}}, {1, {1, 0, 0, 1}}};
    mote_layer_def layer = shot_layer(10, 0);
    layer.motion.gravity.y = -10;
    layer.look.by_speed = (mote_by_speed){{10, 50}, {keys, 2}, {stops, 2}};
    scene *s = scene_play(&layer, 1);
    scene_run(s, 2, 60);
    EXPECT_NEAR(scene_only(s).width, 8 * 1.5, 1e-3);
    EXPECT_COLOR(scene_only(s).color, 0.25, 0, 0.75, 1);
    scene_run(s, 5, 60);
    EXPECT_NEAR(scene_only(s).height, 8 * 3, 1e-3);
    scene_close(s);
}

static mote_layer_def sustained_layer(void) {
    mote_layer_def layer = shot_layer(2, 10);
    layer.sustain = true;
    layer.sustain_at = 0.25F;
    layer.look.size = mote_ramp(0, 100);
    layer.look.spin = exactly(0.1F);
    layer.look.fade_out = 1;
    return layer;
}

Test(over_life, a_sustained_particle_waits_until_its_emitter_stops_and_then_fades) {
    mote_child children[] = {mote_default_child(MOTE_ON_FRACTION, 1, 1),
                             mote_default_child(MOTE_ON_FRACTION, 1, 10)};
    children[0].at = 0.25F;
    mote_layer_def layers[] = {sustained_layer(), quiet_layer(100, 0)};
    layers[0].children = children;
    layers[0].child_count = 2;
    scene *s = scene_play(layers, 2);
    scene_run(s, 0.25F, 60);
    EXPECT_NEAR(scene_only(s).width, 12.5, 1e-2);
    scene_run(s, 19.75F, 60);
    const mote_particle held = scene_only(s);
    EXPECT_NEAR(held.width, 25, 1e-2);
    EXPECT_NEAR(held.position.x, 200, 0.05);
    EXPECT_NEAR(held.rotation, 2, 1e-3);
    EXPECT_EQUAL(held.color.a, 1);
    EXPECT_EQUAL(scene_read(s, 1), 1);
    MUST(mote_emitter_stop(s->world, s->emitter));
    scene_run(s, 1, 60);
    EXPECT_NEAR(scene_only(s).width, 75, 1e-2);
    EXPECT_NEAR(scene_only(s).color.a, 0.5, 1e-3);
    EXPECT_EQUAL(scene_read(s, 1), 11);
    MUST(mote_emitter_play(s->world, s->emitter)); // which does not hold it again
    scene_run(s, 0.6F, 60);
    EXPECT_NEAR(scene_only(s).age, 0.6, 1e-3);
    scene_close(s);
}

Test(over_life, sustain_ends_with_the_duration_at_any_step_and_lasts_through_a_sleep) {
    mote_layer_def layer = sustained_layer();
    layer.emission.duration = exactly(7.01F);
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        scene *s = scene_play(&layer, 1);
        scene_step(s, 1);
        MUST(mote_emitter_set_visible(s->world, s->emitter, !sleeps));
        scene_run(s, 6.5F, 20);
        MUST(mote_emitter_set_visible(s->world, s->emitter, true));
        scene_step(s, 0.1F);
        EXPECT_NEAR(scene_only(s).lifetime, 7.01 + 1.5, 1e-3);
        scene_close(s);
    }
}

Test(over_life, a_layer_is_switched_by_its_setting_or_by_a_parameter) {
    const mote_parameter on = mote_default_parameter(MOTE_PARAMETER_NUMBER, "on");
    const mote_binding binding = mote_default_binding(MOTE_BIND_ENABLED, 0);
    mote_layer_def layer = stream_layer(10, 100, 0);
    layer.bindings = &binding;
    layer.binding_count = 1;
    mote_effect_def def = mote_default_effect(&layer, 1);
    def.parameters = &on;
    def.parameter_count = 1;
    scene *s = scene_play_effect(&def);
    for (int second = 0; second < 3; second++) {
        MUST(mote_emitter_set_number(s->world, s->emitter, "on", second != 1));
        scene_run(s, 1, 60);
    }
    EXPECT_EQUAL(scene_read(s, 0), 20);
    layer.enabled = false;
    MUST(mote_effect_update(s->world, s->effect, &def, NULL));
    MUST(mote_emitter_burst(s->world, s->emitter, 0, 5));
    scene_step(s, 1);
    EXPECT_EQUAL(scene_read(s, 0), 0);
    cr_expect(scene_status(s).finished);
    scene_close(s);
}

Test(over_life, one_parent_in_twenty_has_all_of_its_children) {
    mote_child child = mote_default_child(MOTE_ON_BIRTH, 1, 7);
    child.one_in = 20;
    mote_layer_def layers[] = {quiet_layer(10, 0), quiet_layer(10, 0)};
    layers[0].children = &child;
    layers[0].child_count = 1;
    scene *s = scene_play(layers, 2);
    scene_burst(s, 10000);
    EXPECT_NEAR(scene_read(s, 1), 7 * 500, 7 * 70);
    EXPECT_EQUAL(s->count % 7, 0);
    scene_close(s);
}

Test(over_life, points_in_turn_are_each_used_once_across_bursts) {
    const mote_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
    mote_layer_def layer = quiet_layer(10, 0);
    layer.shape.kind = MOTE_SHAPE_POINTS;
    layer.shape.points = points;
    layer.shape.point_count = 4;
    layer.shape.pick = MOTE_PICK_IN_TURN;
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    scene_burst(s, 2);
    scene_burst(s, 600);
    for (int i = 0; i < s->count; i++) {
        EXPECT_EQUAL(s->particles[i].position.x, i % 4);
    }
    scene_close(s);
}
