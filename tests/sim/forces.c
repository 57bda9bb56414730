// The forces of a layer and of the world.
#include "support/scene.h"

#define INSTANT 0.001F // seconds in which a particle hardly moves

static mote_force force_of(mote_force_kind kind, float strength) {
    mote_force force = mote_default_force(kind);
    force.strength = strength;
    return force;
}

static mote_layer_def forced_layer(const mote_force *forces, int count) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.dimensions = MOTE_3D;
    layer.motion.forces = forces;
    layer.motion.force_count = count;
    return layer;
}

static mote_vec3 acceleration_of(mote_particle p) {
    return (mote_vec3){p.velocity.x / INSTANT, p.velocity.y / INSTANT, p.velocity.z / INSTANT};
}

static mote_vec3 probe(scene *s, float x, float y, float z) {
    MUST(mote_emitter_clear(s->world, s->emitter));
    scene_throw(s, (mote_vec3){x, y, z}, ORIGIN);
    scene_step(s, INSTANT);
    return acceleration_of(scene_only(s));
}

static mote_vec3 field_at(mote_force force, float x, float y, float z) {
    mote_layer_def layer = forced_layer(&force, 1);
    scene *s = scene_play(&layer, 1);
    mote_vec3 acceleration = probe(s, x, y, z);
    scene_close(s);
    return acceleration;
}

Test(forces, winds_add_up_and_meet_drag_at_terminal_velocity) {
    mote_force winds[] = {force_of(MOTE_FORCE_WIND, 10), force_of(MOTE_FORCE_WIND, 20)};
    winds[1].axis = (mote_vec3){0, 3, 4};
    mote_layer_def layer = forced_layer(winds, 2);
    layer.motion.drag = mote_constant(4);
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    scene_run(s, 4, 20);
    EXPECT_VEC3(scene_only(s).velocity, 2.5, 3, 4, 1e-3);
    scene_close(s);
}

Test(forces, an_attractor_falls_off_with_distance) {
    mote_force force = force_of(MOTE_FORCE_ATTRACTOR, 100);
    force.position = (mote_vec3){0, 3, 4};
    EXPECT_VEC3(field_at(force, 0, 0, 0), 0, 60, 80, 0.01);
    force.falloff = MOTE_FALLOFF_INVERSE;
    EXPECT_VEC3(field_at(force, 0, 0, 0), 0, 12, 16, 0.01);
    force.falloff = MOTE_FALLOFF_INVERSE_SQUARE;
    EXPECT_VEC3(field_at(force, 0, 0, 0), 0, 2.4, 3.2, 0.01);
    force.strength = -100;
    EXPECT_VEC3(field_at(force, 0, 0, 0), 0, -2.4, -3.2, 0.01);
}

Test(forces, an_attractor_is_bounded_up_close) {
    mote_force force = force_of(MOTE_FORCE_ATTRACTOR, 100);
    force.falloff = MOTE_FALLOFF_INVERSE_SQUARE;
    force.min_distance = 5;
    EXPECT_BETWEEN(field_at(force, -1, 0, 0).x, 0.5, 4.01);
    EXPECT_VEC3(field_at(force, 0, 0, 0), 0, 0, 0, 4.01);
}

Test(forces, no_kind_acts_beyond_its_reach) {
    for (mote_force_kind kind = MOTE_FORCE_WIND; kind <= MOTE_FORCE_NOISE; kind++) {
        describe_case("kind", kind);
        mote_force force = force_of(kind, 100);
        force.position.x = 50;
        force.reach = 10;
        EXPECT_BETWEEN(vec3_length(field_at(force, 59.3F, 0.4F, 0.2F)), 1, 500);
        EXPECT_VEC3(field_at(force, 60.3F, 0.4F, 0.2F), 0, 0, 0, 0);
    }
}

Test(forces, inverse_square_attraction_keeps_keplers_circle) {
    mote_force sun = force_of(MOTE_FORCE_ATTRACTOR, 1000);
    sun.falloff = MOTE_FALLOFF_INVERSE_SQUARE;
    mote_layer_def layer = forced_layer(&sun, 1);
    scene *s = scene_play(&layer, 1);
    scene_throw(s, (mote_vec3){10, 0, 0}, (mote_vec3){0, 0, 10});
    scene_run(s, 20, 60);
    EXPECT_VEC3(scene_only(s).position, 10 * cos(20), 0, 10 * sin(20), 0.1);
    scene_close(s);
}

Test(forces, a_vortex_turns_about_a_line) {
    mote_force force = force_of(MOTE_FORCE_VORTEX, 12);
    force.position = (mote_vec3){1, 0, 0};
    EXPECT_VEC3(field_at(force, 5, 0, 30), 0, 12, 0, 0.01);
    force.axis = (mote_vec3){0, 5, 0};
    force.falloff = MOTE_FALLOFF_INVERSE;
    EXPECT_VEC3(field_at(force, 5, 30, 0), 0, 0, -3, 0.01);
    EXPECT_VEC3(field_at(force, 1, 30, 0), 0, 0, 0, 0);
}

Test(forces, a_force_moves_turns_and_scales_with_the_emitter_unless_in_the_world) {
    for (int in_world = 0; in_world < 2; in_world++) {
        for (mote_space space = MOTE_SPACE_WORLD; space <= MOTE_SPACE_LOCAL; space++) {
            describe_case("space", space);
            mote_force force = force_of(MOTE_FORCE_ATTRACTOR, 10);
            force.position.x = 5;
            force.in_world = in_world;
            mote_layer_def layer = forced_layer(&force, 1);
            layer.space = space;
            scene *s = scene_play(&layer, 1);
            mote_transform place = mote_transform_at((mote_vec3){100, 0, 0}, PI / 2);
            place.scale = (mote_vec3){2, 2, 2};
            MUST(mote_emitter_teleport_transform(s->world, s->emitter, place));
            mote_vec3 a = probe(s, 100, 0, 0);
            EXPECT_VEC3(a, in_world ? -10 : 0, in_world ? 0 : 20, 0, 0.01);
            scene_close(s);
        }
    }
}

Test(forces, the_worlds_forces_are_weighted_by_each_layer_and_can_be_removed) {
    mote_layer_def layer = forced_layer(NULL, 0);
    layer.motion.world_forces = 0.25F;
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_teleport_transform(s->world, s->emitter, mote_transform_at(ORIGIN, 1)));
    scene_burst(s, 1);
    scene_run(s, 1, 60);

    mote_force wind = force_of(MOTE_FORCE_WIND, 8);
    MUST(mote_world_set_forces(s->world, &wind, 1));
    wind.strength = 1000;
    scene_run(s, 1, 60);
    MUST(mote_world_set_forces(s->world, NULL, 0));
    scene_run(s, 1, 60);
    EXPECT_VEC3(scene_only(s).position, 3, 0, 0, 1e-3);
    scene_close(s);
}

enum { SITES = 400, PROBES = 6 };
#define PROBE_OFFSET 0.01F // of a noise cell

// Reads the noise on both sides of many sites, along each axis in turn.
static scene *sample_noise(mote_force noise, mote_dimensions dimensions, float after) {
    mote_layer_def layer = forced_layer(&noise, 1);
    layer.dimensions = dimensions;
    scene *s = scene_play(&layer, 1);
    scene_throw(s, ORIGIN, ORIGIN);
    scene_run(s, after, 20);
    MUST(mote_emitter_clear(s->world, s->emitter));
    for (int i = 0; i < SITES * PROBES; i++) {
        int site = i / PROBES;
        int row = site / 20;
        float p[] = {(float)(site % 20) * 1.37F - 13, (float)row * 1.61F - 15,
                     (float)(site % 7) * 0.83F};
        p[i % PROBES / 2] += i % 2 ? PROBE_OFFSET : -PROBE_OFFSET;
        float cell = 1 / noise.frequency;
        scene_throw(s, (mote_vec3){p[0] * cell, p[1] * cell, p[2] * cell}, ORIGIN);
    }
    scene_step(s, INSTANT);
    EXPECT_EQUAL(scene_read(s, 0), SITES * PROBES);
    return s;
}

Test(forces, noise_has_its_strength_and_neither_gathers_nor_scatters) {
    for (mote_dimensions dimensions = MOTE_2D; dimensions <= MOTE_3D; dimensions++) {
        describe_case("dimensions", dimensions + 2);
        scene *s = sample_noise(force_of(MOTE_FORCE_NOISE, 10), dimensions, 0);
        tally sizes = {0};
        tally sideways = {0};
        tally slopes = {0};
        tally divergences = {0};
        for (const mote_particle *p = s->particles; p < s->particles + s->count; p += PROBES) {
            double dx = acceleration_of(p[1]).x - acceleration_of(p[0]).x;
            double dy = acceleration_of(p[3]).y - acceleration_of(p[2]).y;
            double dz = acceleration_of(p[5]).z - acceleration_of(p[4]).z;
            tally_add(&sizes, vec3_length(acceleration_of(p[0])));
            tally_add(&sideways, acceleration_of(p[0]).x);
            tally_add(&slopes, fabs(dx));
            tally_add(&divergences, fabs(dx + dy + dz));
        }
        EXPECT_BETWEEN(sizes.mean, 7, 14);
        EXPECT_NEAR(sideways.mean, 0, 1.5);
        EXPECT_BETWEEN(divergences.mean / slopes.mean, 0, 0.05);
        EXPECT_BETWEEN(slopes.max, 0.01, 3); // a seam between cells would be as large as the force
        scene_close(s);
    }
}

static double mean_difference(scene *a, scene *b) {
    tally differences = {0};
    for (int i = 0; i < a->count; i++) {
        tally_add(&differences, vec3_distance(acceleration_of(a->particles[i]),
                                              acceleration_of(b->particles[i])));
    }
    scene_close(a);
    scene_close(b);
    return differences.mean;
}

Test(forces, noise_frequency_changes_its_grain_alone) {
    mote_force fine = force_of(MOTE_FORCE_NOISE, 10);
    mote_force coarse = fine;
    coarse.frequency = 0.02F;
    EXPECT_NEAR(mean_difference(sample_noise(fine, MOTE_3D, 0), sample_noise(coarse, MOTE_3D, 0)),
                0, 0.05);
}

Test(forces, noise_changes_in_time_only_if_it_scrolls) {
    mote_force noise = force_of(MOTE_FORCE_NOISE, 10);
    EXPECT_BETWEEN(
        mean_difference(sample_noise(noise, MOTE_2D, 0), sample_noise(noise, MOTE_2D, 3)), 5, 30);
    noise.scroll = 0;
    EXPECT_NEAR(mean_difference(sample_noise(noise, MOTE_2D, 0), sample_noise(noise, MOTE_2D, 3)),
                0, 0.01);
}
