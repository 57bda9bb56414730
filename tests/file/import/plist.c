// Expected values are from the formulas of Cocos2d's own runtime.
#include "file/import/imported.h"

#include <string.h>

TestSuite(plist, .fini = imported_end);

Test(plist, the_rate_is_the_pool_over_the_lifespan_after_one_interval) {
    load(plist("maxParticles=8.9 particleLifespan=4"));
    EXPECT_EQUAL(play(0.4F), 0);
    EXPECT_EQUAL(play(0.2F), 1);
    EXPECT_EQUAL(play(1), 3);
    cr_expect_str_empty(imported.warnings);
}

Test(plist, only_minus_one_is_endless_and_the_last_step_emits_in_full) {
    load(plist("maxParticles=1200 duration=0.51")); // 31 steps of 10
    EXPECT_EQUAL(play(1), 310);
    load(plist("maxParticles=1200 duration=0"));
    EXPECT_EQUAL(play(1), 10);
    load(plist("maxParticles=1200 duration=-2"));
    EXPECT_EQUAL(play(1), 10);
    load(plist("duration=-1.0"));
    EXPECT_BETWEEN(play(5), 198, 200);
}

Test(plist, a_lifespan_of_zero_fills_the_pool_and_half_die_at_once) {
    load(plist("maxParticles=4000 particleLifespan=0 particleLifespanVariance=10 duration=0.01"));
    EXPECT_NEAR(play(0.1F), 2000 * 0.99, 130);
    load(plist("maxParticles=4000 particleLifespan=0 particleLifespanVariance=10"));
    EXPECT_BETWEEN(play(0.5F), 3950, 4000);
}

Test(plist, lifetimes_sampled_below_zero_are_never_seen) {
    load(plist("maxParticles=10000 particleLifespan=10 particleLifespanVariance=-20"));
    EXPECT_NEAR(play(1), 1000 * 0.75 * (1 - 0.5 / 30), 55);
}

Test(plist, gravity_mode_is_y_up_and_y_coord_flipped_reverses_both_axes) {
    load(plist("angle=60 speed=100 gravityx=10 gravityy=-40 sourcePositionx=160"));
    mote_particle p = oldest_after(1);
    double t = p.age;
    EXPECT_VEC3(p.position, 50 * t + 5 * t * t, 86.603 * t - 20 * t * t, 0, 0.05);
    load(plist("angle=60 speed=100 gravityx=10 gravityy=-40 yCoordFlipped=-1"));
    EXPECT_VEC3(oldest_after(1).position, -p.position.x, -p.position.y, 0, 0.05);
    load(plist("angle=60 speed=100 gravityx=10 gravityy=-40 yCoordFlipped=0"));
    EXPECT_VEC3(oldest_after(1).position, p.position.x, p.position.y, 0, 0.05);
}

Test(plist, radial_is_outward_and_tangential_anticlockwise) {
    load(plist("speed=100 radialAcceleration=50"));
    mote_particle p = oldest_after(1);
    EXPECT_NEAR(p.position.x, 100 * p.age + 25 * p.age * p.age, 1);
    load(plist("speed=1000 tangentialAcceleration=50"));
    p = oldest_after(1);
    EXPECT_NEAR(p.position.y, 25 * p.age * p.age, 1);
}

Test(plist, the_position_variance_is_half_the_box) {
    load(plist("maxParticles=4000 sourcePositionVariancex=30 sourcePositionVariancey=-5"));
    tally x = {0};
    tally y = {0};
    for (int i = play(1) - 1; i >= 0; i--) {
        tally_add(&x, imported.scene->particles[i].position.x);
        tally_add(&y, imported.scene->particles[i].position.y);
    }
    EXPECT_UNIFORM(x, -30, 30);
    EXPECT_UNIFORM(y, -5, 5);
}

static void expect_orbit(const char *changes, double start, double end, double flip) {
    load(plist(changes));
    mote_particle p = oldest_after(1);
    double radius = start + (end - start) * p.age / 2;
    double angle = DEGREES(30 + 90 * (double)p.age);
    EXPECT_VEC3(p.position, -radius * cos(angle), -radius * sin(angle) * flip, 0, 0.05);
}

#define ORBIT "emitterType=1.0 angle=30 rotatePerSecond=90 speed=500 sourcePositionVariancex=9 "

Test(plist, radius_mode_starts_at_max_radius_opposite_the_angle) {
    expect_orbit(ORBIT "maxRadius=100.9 minRadius=20", 100.9, 20, 1);
    expect_orbit(ORBIT "maxRadius=100 minRadius=-1", 100, 100, 1);
    expect_orbit(ORBIT "maxRadius=100 minRadius=20 yCoordFlipped=-1", 100, 20, -1);
    expect_orbit(ORBIT "maxRadius=100.9 minRadius=20.9 configName=x", 100, 20, 1);
    expect_refusal(plist("emitterType=2"), MOTE_ERROR_FORMAT, "emitterType");
}

Test(plist, the_quad_is_square_and_turns_clockwise) {
    load(plist("finishParticleSize=30 rotationStart=10 rotationEnd=110"));
    mote_particle p = oldest_after(1);
    EXPECT_NEAR(p.width, 10 + 10 * p.age, 0.02);
    EXPECT_NEAR(p.height, p.width, 0.02);
    EXPECT_ANGLE(p.rotation, -DEGREES(10 + 50 * p.age), 0.002);
    load(plist("finishParticleSize=-1 finishParticleSizeVariance=50"));
    EXPECT_NEAR(oldest_after(1).width, 10, 0.02);
}

Test(plist, rotation_is_dir_sets_the_start_and_keeps_the_spin) {
    load(
        plist("rotationIsDir=true angle=40 speed=10 gravityy=-99 rotationStart=10 rotationEnd=30"));
    mote_particle p = oldest_after(1);
    EXPECT_ANGLE(p.rotation, DEGREES(40 - 10 * p.age), 0.002);
    load(replaced(plist("rotationIsDir=X angle=40 speed=-10"), "<string>X</string>", "<true/>"));
    EXPECT_ANGLE(oldest_after(1).rotation, DEGREES(220), 0.002);
}

Test(plist, colours_and_sizes_are_clamped_at_spawn) {
    load(plist("startColorRed=3 startColorGreen=0.5 finishColorBlue=1 startColorAlpha=1 "
               "finishColorAlpha=-2 startParticleSize=-10"));
    mote_particle p = oldest_after(1);
    double t = p.age / 2;
    EXPECT_COLOR(p.color, 1 - t, 0.5 - t / 2, t, 1 - t);
    EXPECT_NEAR(p.width, 10 * t, 0.02);
}

static void expect_blend(const char *changes, mote_factor source, mote_factor destination) {
    load(plist(changes));
    mote_custom_blend blend = imported.material->custom_blend;
    cr_expect(imported.material->blend == MOTE_BLEND_CUSTOM && blend.source == source &&
                  blend.destination == destination && blend.premultiply_image &&
                  !blend.premultiply_color,
              "%s", changes);
}

Test(plist, only_the_usual_pair_premultiplies_the_colour) {
    load(plist(""));
    EXPECT_EQUAL(imported.material->blend, MOTE_BLEND_ALPHA);
    expect_blend("blendFuncSource=770.0", MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA);
    expect_blend("blendFuncDestination=772", MOTE_FACTOR_ONE, MOTE_FACTOR_ONE);
    expect_blend("blendFuncSource=773 blendFuncDestination=768", MOTE_FACTOR_ZERO,
                 MOTE_FACTOR_SRC_COLOR);
    expect_blend("blendFuncSource=769 blendFuncDestination=774", MOTE_FACTOR_ONE_MINUS_SRC_COLOR,
                 MOTE_FACTOR_DST_COLOR);
    expect_blend("blendFuncSource=775 blendFuncDestination=0", MOTE_FACTOR_ONE_MINUS_DST_COLOR,
                 MOTE_FACTOR_ZERO);
    load(plist("blendFuncSource=5"));
    EXPECT_TEXT(imported.warnings, "blendFuncSource: not one of");
    load(replaced(plist(""), "blendFunc", "other"));
    EXPECT_EQUAL(imported.material->blend, MOTE_BLEND_ALPHA);
    EXPECT_TEXT(imported.warnings, "missing, so alpha blending");
}

Test(plist, what_is_ignored_is_named) {
    load(plist("emissionRate=7 spawnFadeIn=1 positionType=1 blendAdditive=0"));
    EXPECT_TEXT(imported.warnings, "emissionRate: ignored");
    EXPECT_TEXT(imported.warnings, "effect:12: spawnFadeIn: ignored");
    cr_expect(!strstr(imported.warnings, "positionType"));
    load(plist("maxParticles=0"));
    EXPECT_EQUAL(play(1), 0);
    EXPECT_TEXT(imported.warnings, "maxParticles");
}
