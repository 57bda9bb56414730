// Expected values are from the formulas of PixiJS's particle-emitter, with y turned up.
#include "file/import/imported.h"

#include "file/import/expression.h"

#include <stdio.h>

#define SPEED(value) "'speed': {'start': " #value ", 'end': " #value "},"
#define HEADING(angle) "'startRotation': {'min': " #angle ", 'max': " #angle "},"
#define DOES(type, config) "{'type': '" type "', 'config': {" config "}},"

TestSuite(pixi, .fini = imported_end);

// Ten particles a second that live for 2 s. Single quotes stand for double.
static const char *flat(const char *members) {
    char text[4096];
    snprintf(text, sizeof text, "{'lifetime': {'min': 2, 'max': 2}, 'frequency': 0.1, %s}",
             members);
    return replaced(text, "'", "\"");
}

static const char *v5(const char *members, const char *behaviors) {
    char text[3072];
    snprintf(text, sizeof text, "%s 'behaviors': [%s]", members, behaviors);
    return flat(text);
}

static mote_particle particle(int index) {
    cr_assert(index < imported.scene->count);
    return imported.scene->particles[index];
}

Test(pixi, frequency_is_an_interval_and_the_last_wave_is_not_emitted) {
    load(flat("'emitterLifetime': 0"));
    EXPECT_EQUAL(play(1.05F), 11);
    load(flat("'emitterLifetime': 0.31"));
    EXPECT_EQUAL(play(1), 3);
    load(flat("'emitterLifetime': 0.31, 'particlesPerWave': 5"));
    EXPECT_EQUAL(play(1), 15);
    load(flat("'emitterLifetime': 0.5, 'frequency': 0.5"));
    EXPECT_EQUAL(play(1), 0);
    EXPECT_TEXT(imported.warnings, "emitterLifetime");
    load(flat("'frequency': 0, 'maxParticles': -1"));
    EXPECT_EQUAL(play(1.5F), 2);
    load(flat("'frequency': 0.001, 'spawnChance': 0.25"));
    EXPECT_NEAR(play(1), 250, 55);
    load(flat("'frequency': 0.0001"));
    EXPECT_EQUAL(play(1), 1000);
}

Test(pixi, a_flat_wave_shares_one_life_and_a_v5_wave_does_not) {
    load(flat("'lifetime': {'min': 1, 'max': 3}, 'particlesPerWave': 2"));
    play(0.15F);
    cr_expect(particle(0).lifetime == particle(1).lifetime);
    cr_expect(particle(1).lifetime != particle(2).lifetime);
    load(v5("'lifetime': {'min': 1, 'max': 3}, 'particlesPerWave': 2,", ""));
    play(0.15F);
    cr_expect(particle(0).lifetime != particle(1).lifetime);
}

Test(pixi, ninety_degrees_is_down_and_spin_is_clockwise_and_does_not_steer) {
    load(flat(SPEED(100) HEADING(90) "'pos': {'x': 5, 'y': 7}, 'rotationAcceleration': 20,"
                                     "'rotationSpeed': {'min': 30, 'max': 30}"));
    mote_particle p = oldest_after(1);
    EXPECT_VEC3(p.position, 5, -107, 0, 0.05);
    EXPECT_ANGLE(p.rotation, -DEGREES(90 + 30 + 10), 0.002);
    load(flat(SPEED(100) HEADING(90) "'noRotation': true"));
    EXPECT_ANGLE(oldest_after(1).rotation, 0, 0.002);
    load(v5("", DOES("noRotation", "'rotation': 15") DOES("moveSpeedStatic", "'min': 9, 'max': 9")
                    DOES("rotationStatic", "'min': 180, 'max': 180")));
    p = oldest_after(1);
    EXPECT_VEC3(p.position, -9, 0, 0, 0.01);
    EXPECT_ANGLE(p.rotation, -DEGREES(15), 0.002);
}

Test(pixi, acceleration_drops_the_speed_curve_and_faces_the_travel) {
    load(flat("'speed': {'start': 100, 'end': 0}, 'acceleration': {'x': 0, 'y': 100}"));
    mote_particle p = oldest_after(1);
    EXPECT_VEC3(p.position, 100, -50, 0, 0.05);
    EXPECT_ANGLE(p.rotation, -DEGREES(45), 0.01);
    load(flat("'acceleration': {'x': 0, 'y': 100}, 'maxSpeed': 20,"
              "'rotationSpeed': {'min': 10, 'max': 10}"));
    p = oldest_after(1);
    EXPECT_NEAR(p.velocity.y, -20, 0.05);
    EXPECT_ANGLE(p.rotation, -DEGREES(10), 0.002);
    load(v5("", DOES("moveAcceleration", "'accel': {'x': 0, 'y': -9}, 'rotate': true")
                    DOES("rotation", "'minSpeed': 50, 'maxSpeed': 50")));
    EXPECT_ANGLE(oldest_after(1).rotation, DEGREES(90), 0.002);
}

Test(pixi, a_speed_curve_is_followed_but_sticks_at_zero) {
    load(flat("'speed': {'start': 100, 'end': 0}, 'acceleration': {'x': 0, 'y': 0}"));
    EXPECT_NEAR(oldest_after(1).position.x, 75, 0.5);
    load(flat("'speed': {'start': 0, 'end': 100}"));
    EXPECT_EQUAL(oldest_after(1).position.x, 0);
    EXPECT_TEXT(imported.warnings, "speed: as in PixiJS");
}

#define THREE                                                                                      \
    "'list': [{'time': 0, 'value': 1}, {'time': 0.4, 'value': 0.6}, {'time': 1, 'value': 0}]"

Test(pixi, lists_are_smooth_stepped_or_eased) {
    static const struct {
        const char *members;
        double halfway;
    } cases[] = {
        {"'alpha': {" THREE "}", 0.5},
        {"'alpha': {" THREE ", 'isStepped': true}", 0.6},
        {"'alpha': {'list': [{'time': 0, 'value': 1}, {'time': 1, 'value': 0}], 'isStepped': true}",
         0.5},
        {"'alpha': {'list': [{'time': 0, 'value': 0.3}]}", 0.3},
        {"'alpha': {'list': [{'time': 0, 'value': 1}, {'time': 0.2, 'value': 0.7}]}", 0.7},
        {"'alpha': {'start': 0, 'end': 1}, 'ease': [{'s': 0, 'cp': 0, 'e': 1}]", 0.25},
        {"'alpha': {" THREE ", 'ease': [{'s': 0, 'cp': 0, 'e': 1}]},"
         "'ease': [{'s': 0, 'cp': 0.4, 'e': 0.8}, {'s': 0.8, 'cp': 0.9, 'e': 1}]",
         0.36},
    };
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        describe_case("list", i);
        load(flat(cases[i].members));
        EXPECT_NEAR(oldest_after(1).color.a, cases[i].halfway, 0.005);
    }
}

Test(pixi, colours_are_read_in_every_spelling) {
    load(flat("'color': {'start': '#FF0000', 'end': '0x8000ff00'}"));
    EXPECT_COLOR(oldest_after(1).color, 0.5, 0.5, 0, 1);
    load(v5("", DOES("colorStatic", "'color': '3366cc'") DOES("alphaStatic", "'alpha': '0,5'")));
    EXPECT_COLOR(oldest_after(1).color, 0.2, 0.4, 0.8, 0.5);
    expect_refusal(flat("'color': {'start': 'red'}"), MOTE_ERROR_FORMAT, "color: \"red\"");
}

static tally widths(const char *text) {
    load(replaced(text, "0.1,", "0.001,"));
    tally found = {0};
    for (int i = play(1) - 1; i >= 0; i--) {
        tally_add(&found, particle(i).width);
    }
    return found;
}

Test(pixi, scale_is_a_factor_on_the_image_with_a_random_multiplier) {
    EXPECT_UNIFORM(widths(flat("'scale': {'start': 2, 'end': 2, 'minimumScaleMultiplier': 0.5}")),
                   64, 128);
    EXPECT_NEAR(widths(flat("'minimumScaleMultiplier': 0")).min, 64, 0.05);
    EXPECT_UNIFORM(widths(v5("", DOES("textureSingle", "'texture': 'wide.png'")
                                     DOES("scaleStatic", "'min': 1, 'max': 3"))),
                   4, 12);
}

Test(pixi, a_burst_fans_clockwise_and_only_v5_adds_the_start_rotation) {
    load(flat(SPEED(10) HEADING(45) "'spawnType': 'burst', 'particlesPerWave': 3,"
                                    "'particleSpacing': 30, 'angleStart': 90"));
    play(1);
    for (int i = 0; i < 6; i++) {
        EXPECT_ANGLE(vec3_angle(particle(i).position), -DEGREES(90 + 30 * (i % 3)), 0.002);
    }
    load(v5("'particlesPerWave': 2,", DOES("spawnBurst", "'start': 0, 'spacing': 90, 'distance': 5")
                                          DOES("rotationStatic", "'min': 90, 'max': 90")
                                              DOES("moveSpeedStatic", "'min': 10, 'max': 10")));
    play(1);
    EXPECT_VEC3(particle(0).position, 5, -10, 0, 0.01);
    EXPECT_VEC3(particle(1).position, -10, -5, 0, 0.01);
}

Test(pixi, a_rectangle_starts_at_its_corner_and_a_ring_is_even_in_radius) {
    load(flat(
        "'frequency': 0.001, 'spawnType': 'rect', 'spawnRect': {'x': 1, 'y': 2, 'w': 8, 'h': 4}"));
    tally x = {0};
    tally y = {0};
    for (int i = play(1) - 1; i >= 0; i--) {
        tally_add(&x, particle(i).position.x);
        tally_add(&y, particle(i).position.y);
    }
    EXPECT_UNIFORM(x, 1, 9);
    EXPECT_UNIFORM(y, -6, -2);
    load(flat(
        SPEED(10) "'frequency': 0.001, 'spawnType': 'ring', 'spawnCircle': {'r': 90, 'minR': 10}"));
    tally radius = {0};
    for (int i = play(1) - 1; i >= 0; i--) {
        tally_add(&radius, vec3_length(particle(i).position) - 10 * particle(i).age);
    }
    EXPECT_UNIFORM(radius, 10, 90);
    expect_refusal(v5("", DOES("spawnShape", "'type': 'star'")), MOTE_ERROR_FORMAT, "\"star\"");
}

Test(pixi, chains_are_not_joined_or_closed) {
    load(flat("'frequency': 0.001, 'spawnType': 'polygonalChain', 'spawnPolygon': ["
              "[{'x': 0, 'y': 5}, {'x': 10, 'y': 5}, {'x': 30, 'y': 5}],"
              "[{'x': 0, 'y': -5}, {'x': 10, 'y': -5}]]"));
    tally y = {0};
    for (int i = play(1) - 1; i >= 0; i--) {
        EXPECT_NEAR(fabsf(particle(i).position.y), 5, 1e-3);
        tally_add(&y, particle(i).position.y);
    }
    EXPECT_NEAR(y.mean, -2.5, 0.5);
}

Test(pixi, textures_come_in_turn_and_a_missing_one_is_named) {
    load(v5("", DOES("textureOrdered",
                     "'textures': ['art/tall.png', 'wide.png', 'gone', 'wide.png']")));
    play(0.45F);
    static const float heights[] = {8, 2, 8, 2, 8};
    for (int i = 0; i < MOTE_COUNT_OF(heights); i++) {
        EXPECT_NEAR(particle(i).height, heights[i], 0.01);
    }
    EXPECT_TEXT(imported.warnings, "\"gone\"");
}

#define FRAMES "'textures': [{'texture': 'wide.png', 'count': 3}, 'square.png']}"

Test(pixi, an_animation_fits_the_life_holds_or_loops) {
    load(v5("", DOES("animatedSingle", "'anim': {'framerate': -1, 'loop': true, " FRAMES)));
    EXPECT_NEAR(oldest_after(1.4F).width, 4, 0.01);
    EXPECT_NEAR(oldest_after(0.2F).width, 1, 0.01);
    load(v5("", DOES("animatedSingle", "'anim': {'framerate': 10, " FRAMES)));
    EXPECT_EQUAL(oldest_after(0.55F).frame, 3);
    load(v5("", DOES("animatedRandom", "'anims': [{'framerate': 10, 'loop': true, " FRAMES "]")));
    EXPECT_EQUAL(oldest_after(0.55F).frame, 1);
    expect_refusal(v5("", DOES("animatedSingle", "'anim': {'textures': [{'count': 1e12}]}")),
                   MOTE_ERROR_LIMIT, "frames");
}

Test(pixi, blend_names_and_the_order_are_kept) {
    load(flat("'blendMode': 'ADD', 'addAtBack': true"));
    EXPECT_EQUAL(imported.material->blend, MOTE_BLEND_ADDITIVE);
    EXPECT_EQUAL(imported.layer->look.order, MOTE_ORDER_OLDEST_ON_TOP);
    load(v5("", DOES("blendMode", "'blendMode': 'multiply'")));
    EXPECT_EQUAL(imported.material->blend, MOTE_BLEND_MULTIPLY);
    load(flat("'blendMode': 'screen'"));
    EXPECT_EQUAL(imported.material->blend, MOTE_BLEND_SCREEN);
    load(flat("'blendMode': 'color dodge'"));
    EXPECT_EQUAL(imported.material->blend, MOTE_BLEND_ALPHA);
    EXPECT_TEXT(imported.warnings, "blendMode: \"color dodge\"");
}

Test(pixi, what_is_left_out_is_named) {
    load(flat("'lifetime': {'min': null, 'max': 2}"));
    EXPECT_TEXT(imported.warnings, "lifetime: a missing min");
    load(v5(SPEED(100), DOES("sparkle", "") DOES("spawnPoint", "")
                            DOES("moveSpeedStatic", "'min': 1, 'max': 1") DOES("moveSpeed", "")));
    EXPECT_TEXT(imported.warnings, "\"sparkle\" is unknown");
    EXPECT_TEXT(imported.warnings, "speed: ignored");
    EXPECT_TEXT(imported.warnings, "moveSpeedStatic: left out");
    EXPECT_EQUAL(oldest_after(1).position.x, 0);
}

Test(pixi, a_path_is_followed_without_turning_the_sprite) {
    load(flat(SPEED(100) HEADING(90) "'extraData': {'path': 'sin(x/20)*10'}"));
    for (int step = 0; step < 6; step++) {
        mote_particle p = oldest_after(0.25F);
        EXPECT_VEC3(p.position, -10 * sin(5 * (double)p.age), -100 * p.age, 0, 1);
        EXPECT_ANGLE(p.rotation, -DEGREES(90), 0.002);
    }
    EXPECT_TEXT(imported.warnings, "path: approximated");
    load(flat(SPEED(100) "'extraData': {'path': 'random()*9'}"));
    EXPECT_VEC3(oldest_after(1).position, 100, 0, 0, 0.05);
    EXPECT_TEXT(imported.warnings, "path: \"random()*9\" cannot be followed");
}

Test(pixi, path_expressions_are_ordinary_arithmetic) {
    static const struct {
        const char *text;
        double at_two;
    } good[] = {{"1+x*3-4/x/2", 6},   {" -(x - -1) * 2 ", -6}, {"pow(x,3)+min(5,x,3)", 10},
                {"cos(PI)*.5e1", -5}, {"round(-2.5)", -2},     {"SQRT2*sqrt(x)", 2}};
    static const char *const bad[] = {"", "x+", "(x", "x)", "y", "1/(x-2)", "sqrt(-x)", "sin(x,x)"};
    double value = 0;
    for (int i = 0; i < MOTE_COUNT_OF(good); i++) {
        cr_expect(mote_expression_evaluate(mote_substring_of(good[i].text), 2, &value));
        EXPECT_NEAR(value, good[i].at_two, 1e-12);
    }
    for (int i = 0; i < MOTE_COUNT_OF(bad); i++) {
        cr_expect(!mote_expression_evaluate(mote_substring_of(bad[i]), 2, &value), "%s", bad[i]);
    }
}
