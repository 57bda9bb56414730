// Size, colour, rotation and frame over a particle's life.
#include "support/scene.h"

static mote_particle at_age(const mote_layer_def *layer, float age) {
    scene *s = scene_play(layer, 1);
    scene_step(s, age);
    mote_particle particle = scene_only(s);
    scene_close(s);
    return particle;
}

// Plays `layer` with a sheet of twelve frames, each 16 pixels wide and 4 high.
static scene *play_sheet(mote_layer_def layer) {
    scene *s = scene_open(NULL);
    layer.look.material = scene_sheet(s, 4, 3, 16, 4);
    scene_start(s, &layer, 1);
    return s;
}

// Checks the frame in the middle of each tenth of a second.
static void expect_frames(mote_flipbook flipbook, float lifetime, const char *digits) {
    mote_layer_def layer = shot_layer(lifetime, 0);
    layer.look.flipbook = flipbook;
    scene *s = play_sheet(layer);
    for (int i = 0; digits[i]; i++) {
        describe_case("tenth", i);
        scene_step(s, i == 0 ? 0.05F : 0.1F);
        EXPECT_EQUAL(scene_only(s).frame, digits[i] - '0');
    }
    scene_close(s);
}

Test(look, the_default_is_a_still_white_dot_of_eight_units_for_a_second) {
    mote_layer_def layer = mote_default_layer();
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    scene_step(s, 0.5F);
    mote_particle p = scene_only(s);
    EXPECT_VEC3(p.position, 0, 0, 0, 0);
    EXPECT_COLOR(p.color, 1, 1, 1, 1);
    EXPECT_EQUAL(p.width, 8);
    EXPECT_EQUAL(p.height, 8);
    EXPECT_EQUAL(p.rotation, 0);
    EXPECT_EQUAL(p.frame, 0);
    EXPECT_EQUAL(p.lifetime, 1);
    scene_close(s);
}

Test(look, a_value_holds_changes_to_or_changes_by) {
    const double sizes[] = {10, 15, 17.5};
    mote_layer_def layer = shot_layer(2, 0);
    layer.look.size = mote_ramp(10, 30);
    for (mote_change change = MOTE_HOLD; change <= MOTE_CHANGE_BY; change++) {
        layer.look.size.change = change;
        EXPECT_NEAR(at_age(&layer, 0.5F).width, sizes[change], 1e-3);
    }
}

Test(look, a_curve_is_level_past_its_ends_and_steps_at_equal_times) {
    const mote_key keys[] = {{0.2F, 1}, {0.4F, 3}, {0.6F, 3}, {0.6F, 8}, {0.8F, 4}};
    const mote_key samples[] = {{0.1F, 10},      {0.25F, 15}, {0.599F, 30},
                                {0.601F, 79.8F}, {0.7F, 60},  {0.95F, 40}};
    mote_layer_def layer = shot_layer(1, 0);
    layer.look.size = mote_curved(10, 10, keys, MOTE_COUNT_OF(keys));
    for (int i = 0; i < MOTE_COUNT_OF(samples); i++) {
        EXPECT_NEAR(at_age(&layer, samples[i].time).width, samples[i].value, 0.01);
    }
}

Test(look, the_longest_curve_keeps_every_key) {
    mote_key keys[MOTE_MAX_KEYS];
    for (int i = 0; i < MOTE_MAX_KEYS; i++) {
        keys[i] = (mote_key){(float)i / MOTE_MAX_KEYS, (float)(i % 2)};
    }
    mote_layer_def layer = shot_layer(1, 0);
    layer.look.size = mote_curved(1, 1, keys, MOTE_MAX_KEYS);
    scene *s = scene_play(&layer, 1);
    for (int i = 1; i < MOTE_MAX_KEYS; i++) {
        scene_step(s, 1.0F / MOTE_MAX_KEYS);
        EXPECT_NEAR(scene_only(s).width, i % 2, 1e-3);
    }
    scene_close(s);
}

Test(look, the_two_ends_of_a_value_are_drawn_separately) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.look.size = mote_ramp(0, 0);
    layer.look.size.from = layer.look.size.to = (mote_range){10, 20};
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 5000);
    tally starts = {0};
    tally middles = {0};
    for (int i = 0; i < s->count; i++) {
        tally_add(&starts, s->particles[i].width);
    }
    scene_step(s, 0.5F);
    for (int i = scene_read(s, 0) - 1; i >= 0; i--) {
        tally_add(&middles, s->particles[i].width);
    }
    EXPECT_UNIFORM(starts, 10, 20);
    EXPECT_NEAR(middles.deviation, starts.deviation / sqrt(2), 0.1);
    scene_close(s);
}

Test(look, a_limit_clamps_each_draw_before_the_change) {
    mote_layer_def layer = shot_layer(1, 0);
    layer.look.size = mote_ramp(-10, 50);
    layer.look.size.limit = (mote_range){2, 10};
    EXPECT_NEAR(at_age(&layer, 0.25F).width, 4, 1e-3);
}

Test(look, colour_is_the_gradient_times_the_channels_clamped) {
    const mote_stop stops[] = {
        {0, {1, 1, 0.5F, 1}}, {0.5F, {1, 0.5F, 0.1F, 0.8F}}, {1, {0.5F, 0.1F, 0.1F, 0}}};
    mote_layer_def layer = shot_layer(2, 0);
    layer.look.gradient = (mote_gradient){stops, 3};
    EXPECT_COLOR(at_age(&layer, 0.5F).color, 1, 0.75, 0.3, 0.9);
    EXPECT_COLOR(at_age(&layer, 1.5F).color, 0.75, 0.3, 0.1, 0.4);
    layer.look.red = mote_constant(0.5F);
    layer.look.green = mote_constant(2);
    layer.look.blue = mote_constant(2);
    layer.look.alpha = mote_ramp(1, 0);
    EXPECT_COLOR(at_age(&layer, 0.5F).color, 0.5, 1, 0.6, 0.675);
}

Test(look, fading_is_exponential_in_seconds) {
    mote_layer_def layer = shot_layer(7, 0);
    layer.look.alpha = mote_constant(0.8F);
    layer.look.fade = 0.5F;
    EXPECT_COLOR(at_age(&layer, 2).color, 1, 1, 1, 0.8 * exp(-1));
}

Test(look, each_channel_has_its_own_draw) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.look.red = layer.look.green = layer.look.blue = layer.look.alpha = mote_random(0, 1);
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 5000);
    tally sums = {0};
    for (int i = 0; i < s->count; i++) {
        mote_color c = s->particles[i].color;
        tally_add(&sums, c.r + c.g + c.b + c.a);
    }
    EXPECT_NEAR(sums.mean, 2, 0.04);
    EXPECT_NEAR(sums.deviation, sqrt(4.0 / 12), 0.025);
    scene_close(s);
}

Test(look, sizing_says_what_size_and_height_mean) {
    const double sizes[][2] = {[MOTE_SIZE_WIDTH] = {2, 0.5},
                               [MOTE_SIZE_SQUARE] = {2, 2},
                               [MOTE_SIZE_BOTH] = {2, 3},
                               [MOTE_SIZE_PIXELS] = {32, 8},
                               [MOTE_SIZE_ASPECT] = {2, 6}};
    for (int sizing = 0; sizing < MOTE_COUNT_OF(sizes); sizing++) {
        describe_case("sizing", sizing);
        mote_layer_def layer = quiet_layer(1, 0);
        layer.look.sizing = (mote_sizing)sizing;
        layer.look.size = mote_constant(2);
        layer.look.height = mote_constant(3);
        scene *s = play_sheet(layer);
        scene_burst(s, 1);
        EXPECT_NEAR(scene_only(s).width, sizes[sizing][0], 1e-4);
        EXPECT_NEAR(scene_only(s).height, sizes[sizing][1], 1e-4);
        scene_close(s);
    }
}

Test(look, stretch_adds_the_distance_covered_to_the_width) {
    mote_layer_def layer = shot_layer(10, 30);
    layer.motion.gravity.y = -40;
    layer.look.stretch = 0.1F;
    EXPECT_NEAR(at_age(&layer, 1).width, 8 + 5, 1e-3);
    EXPECT_NEAR(at_age(&layer, 1).height, 8, 1e-3);
}

Test(look, rotation_spin_and_its_acceleration_add_up) {
    mote_layer_def layer = shot_layer(4, 0);
    layer.look.rotation = mote_ramp(0.5F, 1.5F);
    layer.look.spin = exactly(-3);
    layer.look.spin_acceleration = 0.25F;
    EXPECT_ANGLE(at_age(&layer, 2).rotation, 1 - 6 + 0.5, 1e-3);
}

Test(look, alignment_follows_the_heading_or_the_velocity) {
    mote_layer_def layer = shot_layer(2, 10);
    layer.motion.gravity.y = -10;
    layer.motion.steer = mote_ramp(0, 1);
    layer.look.rotation = mote_constant(0.25F);
    layer.look.align = MOTE_ALIGN_HEADING;
    EXPECT_ANGLE(at_age(&layer, 1).rotation, 0.75, 1e-3);
    layer.look.align = MOTE_ALIGN_VELOCITY;
    EXPECT_ANGLE(at_age(&layer, 1).rotation, 0.25 - PI / 4, 1e-3);
}

Test(look, a_particle_slowed_to_rest_keeps_its_alignment) {
    const mote_key halt[] = {{0, 1}, {0.1F, 0}};
    for (int way = 0; way < 2; way++) {
        describe_case("way", way);
        mote_layer_def layer = shot_layer(10, 100);
        layer.launch.direction = (mote_vec3){-1, 1, 0};
        layer.look.align = MOTE_ALIGN_VELOCITY;
        if (way == 0) {
            layer.motion.drag = mote_constant(200);
        } else {
            layer.motion.speed_scale = mote_curved(1, 1, halt, 2);
        }
        mote_particle p = at_age(&layer, 5);
        EXPECT_VEC3(p.velocity, 0, 0, 0, 1e-20);
        EXPECT_ANGLE(p.rotation, 0.75 * PI, 1e-3);
    }
}

Test(look, an_aligned_particle_born_at_rest_faces_its_heading) {
    mote_layer_def layer = shot_layer(1, 0);
    layer.launch.direction = (mote_vec3){0, 1, 0};
    layer.look.align = MOTE_ALIGN_VELOCITY;
    layer.look.stretch = 1;
    EXPECT_ANGLE(at_age(&layer, 0.5F).rotation, PI / 2, 1e-3);
    EXPECT_EQUAL(at_age(&layer, 0.5F).width, 8);
}

Test(look, frames_play_over_the_life_or_at_a_rate) {
    expect_frames((mote_flipbook){.first = 2, .variants = 1, .length = 4}, 0.8F, "22334455");
    expect_frames((mote_flipbook){.variants = 1, .length = 3, .rate = 10}, 5, "0122222");
    expect_frames((mote_flipbook){.first = 1, .variants = 1, .length = 3, .rate = 10, .loop = true},
                  5, "1231231");
}

Test(look, frames_past_the_materials_last_show_that_one) {
    mote_layer_def layer = shot_layer(1, 0);
    layer.look.flipbook.first = 10;
    layer.look.flipbook.length = 10;
    scene *s = play_sheet(layer);
    scene_step(s, 0.95F);
    EXPECT_EQUAL(scene_only(s).frame, 11);
    scene_close(s);
}

Test(look, variants_are_picked_in_turn_across_bursts) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.look.flipbook =
        (mote_flipbook){.first = 1, .variants = 3, .length = 2, .pick = MOTE_PICK_IN_TURN};
    scene *s = play_sheet(layer);
    scene_burst(s, 10);
    scene_burst(s, 10);
    for (int i = 0; i < 20; i++) {
        EXPECT_EQUAL(s->particles[i].frame, 1 + 2 * (i % 3));
    }
    scene_close(s);
}

static void expect_four_frames_evenly(const scene *s, int stride) {
    for (int k = 0; k < 4; k++) {
        int showing = 0;
        for (int i = 0; i < s->count; i++) {
            showing += s->particles[i].frame == k * stride;
        }
        EXPECT_NEAR((double)showing / s->count, 0.25, 0.025);
    }
}

Test(look, variants_are_picked_evenly_at_random) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.look.flipbook.variants = 4;
    layer.look.flipbook.length = 3;
    scene *s = play_sheet(layer);
    scene_burst(s, 5000);
    expect_four_frames_evenly(s, 3);
    scene_close(s);
}

Test(look, a_random_start_goes_round) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.look.flipbook.length = 4;
    layer.look.flipbook.random_start = true;
    scene *s = play_sheet(layer);
    scene_burst(s, 5000);
    expect_four_frames_evenly(s, 1);
    int first = s->particles[0].frame;
    scene_step(s, 0.75F);
    scene_read(s, 0);
    expect_four_frames_evenly(s, 1);
    EXPECT_EQUAL(s->particles[0].frame, (first + 3) % 4);
    scene_close(s);
}

Test(look, an_emitters_factors_reach_its_own_living_alone) {
    mote_layer_def layer = shot_layer(1, 0);
    layer.look.green = mote_constant(0.5F);
    scene *s = scene_play(&layer, 1);
    mote_emitter other = mote_emitter_create(s->world, s->effect, ORIGIN);
    scene_step(s, 0.1F);
    MUST(mote_emitter_set_tint(s->world, s->emitter, (mote_color){0.2F, 0.5F, 1, 0.5F}));
    MUST(mote_emitter_set_opacity(s->world, s->emitter, 0.8F));
    MUST(mote_emitter_set_size(s->world, s->emitter, 3));
    EXPECT_COLOR(scene_only(s).color, 0.2, 0.25, 1, 0.4);
    EXPECT_EQUAL(scene_only(s).width, 24);
    EXPECT_EQUAL(scene_only(s).height, 24);
    EXPECT_COLOR(scene_status(s).tint, 0.2, 0.5, 1, 0.5);
    EXPECT_EQUAL(scene_status(s).opacity, 0.8F);
    EXPECT_EQUAL(scene_status(s).size, 3);
    s->emitter = other;
    EXPECT_COLOR(scene_only(s).color, 1, 0.5, 1, 1);
    EXPECT_EQUAL(scene_only(s).width, 8);
    scene_close(s);
}
