// Sub-emitters.
#include "support/scene.h"

// A parent, and a layer of still children that live for 100 seconds.
static scene *play_family(mote_layer_def parent, mote_child child) {
    mote_layer_def layers[] = {parent, quiet_layer(100, 0)};
    layers[0].children = &child;
    layers[0].child_count = 1;
    return scene_play(layers, 2);
}

Test(children, death_children_start_at_the_moment_and_place_of_death) {
    scene *s = play_family(shot_layer(1, 100), mote_default_child(MOTE_ON_DEATH, 1, 5));
    scene_run(s, 0.9F, 1 / 0.3F);
    EXPECT_EQUAL(scene_read(s, 1), 0);
    scene_step(s, 0.3F);
    EXPECT_EQUAL(scene_read(s, 1), 5);
    for (int i = 0; i < 5; i++) {
        EXPECT_VEC3(s->particles[i].position, 100, 0, 0, 1e-3);
        EXPECT_NEAR(s->particles[i].age, 0.2, 1e-5);
    }
    scene_run(s, 3, 60);
    EXPECT_EQUAL(scene_read(s, 1), 5);
    scene_close(s);
}

Test(children, a_death_inside_a_step_is_placed_on_the_curved_path) {
    mote_layer_def parent = shot_layer(0.93F, 100);
    parent.motion.gravity.y = -200;
    mote_child child = mote_default_child(MOTE_ON_DEATH, 1, 1);
    child.inherit_velocity = 0.5F;
    scene *s = play_family(parent, child);
    scene_run(s, 1, 20);
    EXPECT_EQUAL(scene_read(s, 1), 1);
    EXPECT_VEC3(s->particles[0].velocity, 50, -93, 0, 0.01);
    EXPECT_VEC3(s->particles[0].position, 93 + 50 * 0.07, -100 * 0.93 * 0.93 - 93 * 0.07, 0, 0.01);
    scene_close(s);
}

Test(children, birth_children_share_their_parents_moment_and_place) {
    scene *s = play_family(stream_layer(100, 10, 500), mote_default_child(MOTE_ON_BIRTH, 1, 1));
    scene_travel(s, (mote_vec3){0, 100, 0}, 1, 20);
    EXPECT_NEAR(scene_read(s, 1), 100, 1);
    for (int i = 0; i < s->count; i++) {
        EXPECT_VEC3(s->particles[i].position, 0, i, 0, 0.01);
        EXPECT_NEAR(s->particles[i].age, 1 - i / 100.0, 1e-4);
    }
    scene_close(s);
}

Test(children, a_fraction_fires_once_even_if_one_step_jumps_the_whole_life) {
    const float fractions[] = {0, 0.25F, 0.5F, 0.999F, 1};
    const float lifetimes[] = {0.01F, 0.5F};
    for (int i = 0; i < 2 * MOTE_COUNT_OF(fractions); i++) {
        describe_case("case", i);
        mote_child child = mote_default_child(MOTE_ON_FRACTION, 1, 1);
        child.at = fractions[i / 2];
        float moment = child.at * lifetimes[i % 2];
        scene *s = play_family(shot_layer(lifetimes[i % 2], 100), child);
        scene_run(s, 1, 32);
        EXPECT_EQUAL(scene_read(s, 1), 1);
        EXPECT_NEAR(s->particles[0].position.x, 100 * moment, 1e-3);
        EXPECT_NEAR(s->particles[0].age, 1 - moment, 1e-5);
        scene_close(s);
    }
}

Test(children, every_parent_fires_each_trigger_exactly_once) {
    const mote_trigger triggers[] = {MOTE_ON_BIRTH, MOTE_ON_DEATH, MOTE_ON_FRACTION};
    for (int i = 0; i < MOTE_COUNT_OF(triggers); i++) {
        describe_case("trigger", triggers[i]);
        mote_layer_def parent = stream_layer(10000, 1, 0);
        parent.lifetime = (mote_range){0.001F, 1};
        parent.emission.duration = exactly(1);
        parent.emission.head_start = (mote_range){0, 0.0004F};
        scene *s = play_family(parent, mote_default_child(triggers[i], 1, 1));
        scene_run(s, 2.5F, 60);
        EXPECT_EQUAL(scene_read(s, 1), 10000);
        scene_close(s);
    }
}

Test(children, an_interval_fires_at_each_multiple_at_any_frame_rate) {
    const float rates[] = {20, 240};
    for (int k = 0; k < 2; k++) {
        mote_child child = mote_default_child(MOTE_ON_INTERVAL, 1, 1);
        child.at = 0.02F;
        scene *s = play_family(shot_layer(0.51F, 100), child);
        scene_run(s, 1, rates[k]);
        EXPECT_EQUAL(scene_read(s, 1), 25);
        for (int i = 0; i < s->count; i++) {
            EXPECT_NEAR(s->particles[i].position.x, 2 * (i + 1), 0.01);
        }
        scene_close(s);
    }
}

Test(children, a_collision_bears_children_at_the_point_of_contact) {
    mote_collider wall = mote_default_collider(MOTE_COLLIDER_PLANE);
    wall.position.x = 33;
    wall.normal = (mote_vec3){-1, 0, 0};
    mote_layer_def parent = shot_layer(10, 100);
    parent.motion.colliders = &wall;
    parent.motion.collider_count = 1;
    for (int kill = 0; kill < 2; kill++) {
        wall.kill = kill;
        scene *s = play_family(parent, mote_default_child(MOTE_ON_COLLISION, 1, 2));
        scene_run(s, 1, 20);
        EXPECT_EQUAL(scene_read(s, 1), 2);
        EXPECT_VEC3(s->particles[0].position, 33, 0, 0, 0.01);
        EXPECT_NEAR(s->particles[0].age, 0.67, 1e-3);
        scene_close(s);
    }
}

Test(children, colour_is_inherited_on_request_and_alpha_never) {
    for (int inherit = 0; inherit < 2; inherit++) {
        mote_layer_def parent = shot_layer(0.5F, 0);
        parent.look.red = mote_ramp(1, 0.25F);
        parent.look.alpha = mote_ramp(1, 0);
        mote_child child = mote_default_child(MOTE_ON_DEATH, 1, 1);
        child.inherit_color = inherit;
        scene *s = play_family(parent, child);
        MUST(mote_emitter_set_tint(s->world, s->emitter, (mote_color){1, 0.5F, 1, 1}));
        scene_run(s, 1, 60);
        EXPECT_EQUAL(scene_read(s, 1), 1);
        EXPECT_COLOR(s->particles[0].color, inherit ? 0.25 : 1, 0.5, 1, 1);
        scene_close(s);
    }
}

Test(children, each_trigger_draws_its_own_count_and_quality_scales_it) {
    mote_child child = mote_default_child(MOTE_ON_DEATH, 1, 0);
    child.count = (mote_range){4, 12};
    scene *s = play_family(quiet_layer(0.1F, 0), child);
    MUST(mote_world_set_quality(s->world, 0.5F));
    scene_burst(s, 1000);
    scene_run(s, 0.2F, 60);
    EXPECT_NEAR(scene_read(s, 1), 4000, 350);
    scene_close(s);
}

Test(children, children_of_a_local_parent_start_at_its_place_in_the_world) {
    mote_layer_def parent = shot_layer(0.5F, 10);
    parent.space = MOTE_SPACE_LOCAL;
    mote_child child = mote_default_child(MOTE_ON_DEATH, 1, 1);
    child.inherit_velocity = 1;
    scene *s = play_family(parent, child);
    scene_run(s, 0.25F, 20);
    MUST(mote_emitter_teleport_transform(s->world, s->emitter,
                                         mote_transform_at((mote_vec3){100, 0, 0}, PI / 2)));
    scene_run(s, 0.75F, 20);
    EXPECT_EQUAL(scene_read(s, 1), 1);
    EXPECT_VEC3(s->particles[0].position, 100, 10, 0, 0.01);
    scene_close(s);
}

// Each parent lies after its child in the effect, and all of the chain passes within one step.
Test(children, the_deepest_chain_runs_within_one_step) {
    enum { LAST = MOTE_MAX_CHILD_DEPTH };
    mote_layer_def layers[LAST + 1];
    mote_child children[LAST + 1];
    layers[0] = quiet_layer(10, 0);
    for (int i = 1; i <= LAST; i++) {
        layers[i] = i == LAST ? shot_layer(0.004F, 250) : quiet_layer(0.004F, 250);
        children[i] = mote_default_child(MOTE_ON_DEATH, i - 1, 2);
        layers[i].children = &children[i];
        layers[i].child_count = 1;
    }
    scene *s = scene_play(layers, LAST + 1);
    scene_step(s, 0.05F);
    EXPECT_EQUAL(scene_read(s, MOTE_ALL_LAYERS), 1 << LAST);
    EXPECT_NEAR(s->particles[0].position.x, LAST, 1e-3);
    EXPECT_NEAR(s->particles[0].age, 0.05 - 0.004 * LAST, 1e-5);
    scene_close(s);
}

Test(children, a_child_layers_cap_is_its_budget) {
    mote_child child = mote_default_child(MOTE_ON_DEATH, 1, 1000000);
    mote_layer_def layers[] = {quiet_layer(0.1F, 0), quiet_layer(10, 0)};
    layers[0].children = &child;
    layers[0].child_count = 1;
    layers[1].max_particles = 300;
    scene *s = scene_play(layers, 2);
    scene_burst(s, 10000);
    scene_run(s, 0.2F, 60);
    EXPECT_EQUAL(scene_read(s, 1), 300);
    EXPECT_EQUAL(scene_status(s).dropped, 1e10 - 300);
    scene_close(s);
}

Test(children, stopping_keeps_them_coming_and_clearing_does_not) {
    for (int clear = 0; clear < 2; clear++) {
        scene *s = play_family(shot_layer(1, 0), mote_default_child(MOTE_ON_DEATH, 1, 3));
        scene_step(s, 0.5F);
        MUST((clear ? mote_emitter_clear : mote_emitter_stop)(s->world, s->emitter));
        scene_step(s, 1);
        EXPECT_EQUAL(scene_read(s, 1), clear ? 0 : 3);
        scene_close(s);
    }
}

Test(children, siblings_and_cousins_all_differ) {
    mote_child child = mote_default_child(MOTE_ON_INTERVAL, 1, 10);
    child.at = 0.1F;
    const mote_child twins[] = {child, child};
    mote_layer_def layers[] = {quiet_layer(0.35F, 0), quiet_layer(10, 0)};
    layers[0].children = twins;
    layers[0].child_count = 2;
    scene *s = scene_play(layers, 2);
    scene_burst(s, 5);
    scene_run(s, 1, 60);
    EXPECT_EQUAL(scene_read(s, 1), 5 * 2 * 3 * 10);
    int repeats = 0;
    for (int i = 0; i < s->count; i++) {
        for (int k = 0; k < i; k++) {
            repeats += s->particles[i].seed == s->particles[k].seed;
        }
    }
    EXPECT_EQUAL(repeats, 0);
    scene_close(s);
}

// Programs for 1.0, such as its own demo, write these out in full. What came later is then zero.
Test(children, a_zeroed_later_field_of_a_child_or_a_collider_is_the_old_behaviour) {
    mote_child child = {.trigger = MOTE_ON_BIRTH, .at = 0.5F, .layer = 1, .count = {3, 3}};
    mote_collider floor = {.normal = {0, 1, 0}, .position = {0, -1, 0}, .bounce = 0};
    mote_layer_def layers[] = {shot_layer(10, 0), quiet_layer(10, 0)};
    layers[0].children = &child;
    layers[0].child_count = 1;
    layers[0].motion.gravity.y = -10;
    layers[0].motion.colliders = &floor;
    layers[0].motion.collider_count = 1;
    scene *s = scene_play(layers, 2);
    scene_run(s, 2, 60);
    EXPECT_EQUAL(scene_read(s, 1), 3);
    EXPECT_NEAR(scene_only(s).position.y, -1, 1e-3);
    scene_close(s);
}
