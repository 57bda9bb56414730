// Beams, chains, and images that fit their ribbons.
#include "draw/picture.h"

static mote_layer_def even_layer(mote_trail_kind kind) {
    mote_layer_def layer = quiet_layer(10, 0);
    layer.look.hidden = true;
    layer.look.size = mote_constant(4);
    layer.trail.kind = kind;
    layer.trail.points = 9;
    layer.trail.tail_width = layer.trail.tail_alpha = 1;
    return layer;
}

Test(beams, join_two_parameters_at_one_width_however_long) {
    const mote_parameter points[] = {mote_default_parameter(MOTE_PARAMETER_POINT, "from"),
                                     mote_default_parameter(MOTE_PARAMETER_POINT, "to")};
    const mote_binding bindings[] = {mote_default_binding(MOTE_BIND_BEAM_START, 0),
                                     mote_default_binding(MOTE_BIND_BEAM_END, 1)};
    mote_layer_def layer = even_layer(MOTE_TRAIL_BEAM);
    layer.bindings = bindings;
    layer.binding_count = 2;
    mote_effect_def def = mote_default_effect(&layer, 1);
    def.parameters = points;
    def.parameter_count = 2;
    scene *s = scene_open(NULL);
    s->effect = mote_effect_create(s->world, &def, NULL);
    s->emitter = mote_emitter_create(s->world, s->effect, (mote_vec3){7, 7, 0});
    scene_burst(s, 1);
    MUST(mote_emitter_set_point(s->world, s->emitter, "from", (mote_vec3){1, 2, 0}));
    for (int i = 1; i <= 100; i *= 10) {
        const float k = (float)i;
        MUST(mote_emitter_set_point(s->world, s->emitter, "to",
                                    (mote_vec3){1 + 3 * k, 2 + 4 * k, 0}));
        const ribbon beam = only_ribbon(s, NULL);
        EXPECT_VEC3(beam.sections[0].centre, 1, 2, 0, 1e-4);
        EXPECT_VEC3(beam.sections[8].centre, 1 + 3 * k, 2 + 4 * k, 0, 1e-3);
        EXPECT_NEAR(beam.length, 5 * k, 1e-3);
        EXPECT_NEAR(beam.sections[4].width, 4, 1e-3);
    }
    scene_close(s);
}

Test(beams, sag_in_a_parabola_that_hangs_down_however_the_emitter_turns) {
    mote_layer_def layer = even_layer(MOTE_TRAIL_BEAM);
    layer.trail.beam.sag.y = -16;
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_teleport_transform(s->world, s->emitter, mote_transform_at(ORIGIN, PI)));
    scene_burst(s, 1);
    const ribbon beam = only_ribbon(s, NULL);
    EXPECT_VEC3(beam.sections[2].centre, -25, -12, 0, 1e-3);
    EXPECT_VEC3(beam.sections[4].centre, -50, -16, 0, 1e-3);
    scene_close(s);
}

Test(beams, jitter_sideways_by_their_amount_and_scatter_evenly) {
    enum { BEAMS = 2000 };
    for (int scatters = 0; scatters < 2; scatters++) {
        mote_layer_def layer = even_layer(MOTE_TRAIL_BEAM);
        layer.trail.beam.jitter = scatters ? 0 : 5;
        layer.trail.beam.scatter = scatters ? 10 : 0;
        scene *s = scene_play(&layer, 1);
        scene_burst(s, BEAMS);
        const mote_run *run = export_scene(s, NULL).runs;
        double squares = 0;
        ribbon beam;
        for (int index = 0; next_ribbon(run, &index, &beam);) {
            const double miss = vec3_distance(beam.sections[8].centre, (mote_vec3){100, 0, 0});
            const double aside = beam.sections[4].centre.y;
            EXPECT_BETWEEN(miss, 0, layer.trail.beam.scatter + 1e-3);
            EXPECT_NEAR(beam.sections[4].centre.x, 50, scatters ? 5.01 : 1e-3);
            squares += scatters ? miss * miss : aside * aside;
        }
        EXPECT_NEAR(squares / BEAMS, scatters ? 10 * 10 / 2 : 5 * 5, 2.5);
        scene_close(s);
    }
}

Test(beams, take_a_new_line_at_their_rate) {
    mote_layer_def layer = even_layer(MOTE_TRAIL_BEAM);
    layer.trail.beam.jitter = 5;
    layer.trail.beam.jitter_rate = 4;
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    int changes = 0;
    for (int frame = 0; frame < 110; frame++) {
        const float before = only_ribbon(s, NULL).sections[3].centre.y;
        scene_step(s, 0.01F);
        changes += only_ribbon(s, NULL).sections[3].centre.y != before;
    }
    EXPECT_EQUAL(changes, 4);
    scene_close(s);
}

Test(chains, link_the_living_in_order_with_no_crack) {
    enum { PARTICLES = 700 };
    mote_layer_def layer = even_layer(MOTE_TRAIL_CHAIN);
    scene *s = scene_play(&layer, 1);
    for (int i = 0; i < PARTICLES; i++) { // a staircase, and between its corners some that die
        mote_particle_def particle = mote_default_particle();
        const int corner = i / 2;
        const int tread = corner / 2;
        particle.position = (mote_vec3){(float)(corner - tread) * 10, (float)tread * 10, 0};
        particle.position.y -= i % 2 ? 500.0F : 0;
        particle.lifetime = i % 2 ? 0.05F : 10;
        MUST(mote_emitter_add(s->world, s->emitter, 0, &particle));
    }
    scene_step(s, 0.1F);
    const mote_run *run = export_scene(s, NULL).runs;
    ribbon link;
    section head = {0};
    int links = 0;
    for (int index = 0; next_ribbon(run, &index, &link); links++) {
        EXPECT_NEAR(link.length, 10, 1e-2);
        EXPECT_NEAR(link.sections[1].width, links == 0 ? 4 : 4 * sqrt(2), 1e-2);
        EXPECT_NEAR(link.sections[1].u, 1 - links / (PARTICLES / 2.0 - 1), 1e-4);
        EXPECT_NEAR(links == 0 ? 0 : vec3_distance(link.sections[1].sides[0], head.sides[0]), 0, 0);
        head = link.sections[0];
    }
    EXPECT_EQUAL(links, PARTICLES / 2.0 - 1);
    scene_close(s);
}

Test(ribbons, a_young_one_shows_all_of_an_image_that_is_fitted) {
    mote_layer_def layer = shot_layer(10, 100);
    layer.look.hidden = true;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.length = 1;
    layer.trail.fit_image = true;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 0.3F, 60);
    const ribbon young = only_ribbon(s, NULL);
    for (int n = 0; n < young.count; n++) {
        EXPECT_NEAR(young.sections[n].u, 1 - young.sections[n].centre.x / 30, 1e-3);
    }
    scene_close(s);
}
