// Where Starling's runtime differs from Cocos2d's.
#include "file/import/imported.h"

TestSuite(pex, .fini = imported_end);

#define THROW "<angle value='60'/><speed value='100'/><gravity x='10' y='-40'/>"

static void expect_throw(const char *elements, double up) {
    load(pex(elements));
    mote_particle p = oldest_after(1);
    EXPECT_VEC3(p.position, 55, up * (86.603 - 20), 0, 0.05);
}

Test(pex, y_is_down_unless_y_coord_flipped_is_one_and_flip_y_takes_the_other) {
    expect_throw(THROW, -1);
    expect_throw(THROW "<yCoordFlipped value='1'></yCoordFlipped>", 1);
    imported.flip_y = true;
    expect_throw(THROW, 1);
    expect_throw(THROW "<yCoordFlipped value='1'/>", -1);
}

Test(pex, tangential_acceleration_and_sprites_turn_clockwise) {
    load(pex("<speed value='1000'/><tangentialAcceleration value='50'/><rotationEnd value='80'/>"));
    mote_particle p = oldest_after(1);
    EXPECT_NEAR(p.position.y, -25, 1);
    EXPECT_ANGLE(p.rotation, -DEGREES(40), 0.002);
    load(pex("<rotationEnd value='80'/><yCoordFlipped value='1'/>"));
    EXPECT_ANGLE(oldest_after(1).rotation, -DEGREES(40), 0.002);
}

Test(pex, radius_mode_circles_where_the_emitter_is_now) {
    load(pex("<emitterType value='1'/><angle value='30'/><rotatePerSecond value='90'/>"
             "<maxRadius value='100'/><minRadius value='20'/>"));
    play(0.5F);
    MUST(mote_emitter_teleport(imported.scene->world, imported.scene->emitter,
                               (mote_vec3){500, 0, 0}));
    EXPECT_VEC3(oldest_after(0.5F).position, 500 + 30, 51.962, 0, 0.05);
    expect_throw(THROW "<emitterType value='7'/>", -1);
}

Test(pex, the_rate_is_one_less_than_the_pool_and_starts_at_once) {
    load(pex("<maxParticles value='5.5'/>"));
    EXPECT_EQUAL(play(0.1F), 1);
    EXPECT_EQUAL(play(1), 3);
    load(pex("<maxParticles value='1'/>"));
    EXPECT_EQUAL(play(3), 0);
    load(pex("<maxParticles value='99999'/>"));
    EXPECT_EQUAL(imported.layer->max_particles, 16383);
}

Test(pex, any_negative_or_missing_duration_is_endless) {
    load(pex(""));
    EXPECT_NEAR(play(5), 200, 1);
    load(pex("<duration value='-3'/>"));
    EXPECT_NEAR(play(5), 200, 1);
    load(pex("<duration value='0.5'/>"));
    EXPECT_EQUAL(play(1), 50);
}

Test(pex, the_size_is_the_width_and_colours_are_clamped_only_when_drawn) {
    load(pex("<FinishParticleSize value='30'/><startColor red='3' alpha='1'/>"
             "<finishColor green='0.5' alpha='-0.5'/>"));
    mote_particle p = oldest_after(1);
    EXPECT_NEAR(p.width, 20, 0.02);
    EXPECT_NEAR(p.height, 10, 0.02);
    EXPECT_COLOR(p.color, 1, 0.25, 0, 0.25);
}

Test(pex, a_bad_blend_is_refused_and_an_unknown_element_is_named) {
    expect_refusal(pex("<blendFuncSource value='5'/>"), MOTE_ERROR_FORMAT, ":2: blendFuncSource");
    load(pex("<!-- a note --><fadeInTime value='0.2'/>"));
    EXPECT_TEXT(imported.warnings, "fadeInTime: ignored");
}
