// Expected values are from the formulas of libGDX's own runtime.
#include "file/import/imported.h"

#include <stdio.h>
#include <string.h>

#define ENDS(low_min, low_max, high_min, high_max)                                                 \
    "lowMin: " #low_min "\nlowMax: " #low_max "\nhighMin: " #high_min "\nhighMax: " #high_max "\n"
#define LEVEL "scalingCount: 1\nscaling0: 1\ntimelineCount: 1\ntimeline0: 0\n"
#define RISING                                                                                     \
    "scalingCount: 2\nscaling0: 0\nscaling1: 1\ntimelineCount: 2\ntimeline0: 0\ntimeline1: 1\n"
#define RANGE(name, min, max) "- " name " -\n" ENDS(0, 0, min, max) LEVEL
#define FIXED(name, value) RANGE(name, value, value)
#define RAMP(name, from, to) "- " name " -\n" ENDS(from, from, to, to) RISING
#define LOW(name, min, max) "- " name " -\nlowMin: " #min "\nlowMax: " #max "\n"
#define COUNT(min, max) "- Count -\nmin: " #min "\nmax: " #max "\n"
#define OPTIONS(lines) "- Options -\n" lines "\n"
#define SHAPE(lines) "- Spawn Shape -\nshape: " lines "\n" COUNT(2000, 2000)

TestSuite(libgdx, .fini = imported_end);

// One particle, 10 wide, that lives for 2 s. A section that comes again replaces the first.
static const char *emitter_with(const char *sections, const char *images) {
    static char text[8192];
    snprintf(text, sizeof text, "%s%s- Image Paths -\n%s\n",
             "Spark\n- Delay -\nactive: false\n" LOW("Duration", 1000, 1000) COUNT(0, 5000)
                 FIXED("Emission", 0) FIXED("Life", 2000) FIXED("Scale", 10) OPTIONS(""),
             sections, images);
    return text;
}

static void load_with(const char *sections) {
    load(emitter_with(sections, "wide.png"));
}

Test(libgdx, old_and_new_generations_load_and_emitters_become_layers) {
    load(fixture("embers.p", NULL));
    cr_expect_str_empty(imported.warnings);
    load(fixture("shards.p", NULL));
    cr_assert(mote_effect_get(imported.scene->effect)->layer_count == 2);
    cr_expect_str_eq(imported.layer[0].name, "Shards");
    cr_expect_str_eq(imported.layer[1].name, "Embers");
    load(replaced(fixture("shards.p", NULL), "\n\n\nEmbers", "\nname: Ash"));
    cr_expect_str_eq(imported.layer[1].name, "Ash");
    EXPECT_EQUAL(imported.layer[0].look.flipbook.length, 2);
}

Test(libgdx, there_is_a_first_particle_whatever_the_rate) {
    load_with(FIXED("Emission", 0.9) OPTIONS("continuous: TRUE"));
    EXPECT_EQUAL(play(1.5F), 1);
    load_with(FIXED("Emission", 10));
    EXPECT_EQUAL(play(0.45F), 5);
    load_with(FIXED("Emission", 1200) LOW("Duration", 100, 100)); // 7 steps of 20
    EXPECT_NEAR(play(0.5F), 1 + 140, 1);
    load_with(COUNT(3, 0));
    EXPECT_EQUAL(play(0.5F), 0);
}

Test(libgdx, the_minimum_makes_a_burst_after_a_delay_that_comes_every_cycle) {
    load_with(COUNT(40, 100) LOW("Duration", 100, 100));
    EXPECT_EQUAL(play(0.05F), 40);
    load(replaced(emitter_with(FIXED("Emission", 100) LOW("Duration", 200, 200)
                                   OPTIONS("continuous: true"),
                               "wide.png"),
                  "active: false", "active: true\nlowMin: 500\nlowMax: 500"));
    EXPECT_EQUAL(play(0.45F), 0);
    EXPECT_NEAR(play(0.7F), 22, 1);
    EXPECT_NEAR(play(0.5F), 44, 2);
}

Test(libgdx, time_at_a_rate_of_zero_is_saved_up_for_a_burst) {
    load_with("- Emission -\n" ENDS(
        0, 0, 100,
        100) "scalingCount: 3\nscaling0: 0\nscaling1: 0\n"
             "scaling2: 1\ntimelineCount: 3\ntimeline0: 0\ntimeline1: 0.5\ntimeline2: 0.501\n");
    EXPECT_EQUAL(play(0.45F), 1);
    EXPECT_NEAR(play(0.15F), 1 + 60, 2);
}

static tally lifetimes(void) {
    tally lives = {0};
    for (int i = play(0.05F) - 1; i >= 0; i--) {
        tally_add(&lives, imported.scene->particles[i].lifetime);
    }
    return lives;
}

Test(libgdx, a_lifetime_is_sampled_for_each_cycle_unless_it_is_independent) {
    load_with(COUNT(2000, 2000) RANGE("Life", 3000, 1000));
    tally shared = lifetimes();
    EXPECT_BETWEEN(shared.min, 1, 3);
    EXPECT_NEAR(shared.max, shared.min, 1e-5);
    load_with(COUNT(2000, 2000) RANGE("Life", 3000, 1000) "independent: true\n");
    EXPECT_UNIFORM(lifetimes(), 1, 3);
}

Test(libgdx, a_cycles_curve_is_read_at_the_end_of_each_step) {
    load_with(LOW("Duration", 100, 100) FIXED("Emission", 6000) RAMP("Life", 1000, 7000));
    tally lives = lifetimes(); // of three steps, which end 1, 2 and 3 sixths of the way through
    EXPECT_NEAR(lives.mean, 3, 0.1);
}

Test(libgdx, a_life_offset_is_a_head_start) {
    load_with(FIXED("Life Offset", 500) FIXED("Velocity", 100));
    EXPECT_VEC3(oldest_after(0.5F).position, 100, 0, 0, 0.1);
}

Test(libgdx, wind_and_gravity_are_velocities_that_need_velocity_to_be_active) {
    load_with(RAMP("Velocity", 100, 0) FIXED("Angle", 90) FIXED("Wind", 30)
                  RAMP("Gravity", 0, -40));
    EXPECT_VEC3(oldest_after(1).position, 30, 75 - 10, 0, 0.7);
    load_with("- Velocity -\nactive: false\n" FIXED("Wind", 30) FIXED("Gravity", -40));
    EXPECT_VEC3(oldest_after(1).position, 0, 0, 0, 0);
}

Test(libgdx, a_varying_angle_steers) {
    load_with(FIXED("Velocity", 100) RAMP("Angle", 0, 180));
    EXPECT_VEC3(oldest_after(1).position, 200 / PI, 200 / PI, 0, 1.2);
}

Test(libgdx, relative_adds_the_high_value_but_not_to_transparency) {
    load_with(RAMP("X Scale", 10, 30) "relative: true\n" RAMP(
        "Transparency", 0.2,
        0.6) "relative: true\n- Tint -\ncolorsCount: 6\ncolors0: 1\ncolors1: 0\ncolors2: 0\n"
             "colors3: 0\ncolors4: 1\ncolors5: 0\ntimelineCount: 2\ntimeline0: 0\ntimeline1: "
             "0.8\n");
    mote_particle p = oldest_after(1);
    EXPECT_NEAR(p.width, 25, 0.02);
    EXPECT_NEAR(p.height, 12.5, 0.02);
    EXPECT_COLOR(p.color, 0.375, 0.625, 0, 0.4);
    load_with(FIXED("Y Scale", -7));
    EXPECT_NEAR(oldest_after(1).height, 7, 0.02);
    EXPECT_TEXT(imported.warnings, "Y Scale: a negative size");
}

Test(libgdx, aligned_follows_the_runtimes_table) {
    static const struct {
        const char *sections;
        float degrees;
    } cases[] = {
        {FIXED("Velocity", 9) FIXED("Angle", 40) FIXED("Rotation", 5), 45},
        {FIXED("Velocity", 9) FIXED("Angle", 40), 40},
        {FIXED("Velocity", 9) RAMP("Angle", 0, 80) RAMP("Rotation", 0, 10), 45},
        {FIXED("Velocity", 9) RAMP("Angle", 40, 80) FIXED("Rotation", 5), 5},
        {FIXED("Angle", 40) RAMP("Rotation", 0, 10), 5},
        {FIXED("Angle", 40) FIXED("Rotation", 5), 45},
        {FIXED("Angle", 40), 0},
    };
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        describe_case("row", i);
        load(replaced(emitter_with(cases[i].sections, "wide.png"), "- Options -",
                      "- Options -\naligned: true"));
        EXPECT_ANGLE(oldest_after(1).rotation, DEGREES(cases[i].degrees), 0.002);
    }
    load_with(cases[0].sections);
    EXPECT_ANGLE(oldest_after(1).rotation, DEGREES(5), 0.002);
}

static void spawn(const char *sections, tally *x, tally *y) {
    load_with(sections);
    *x = *y = (tally){0};
    for (int i = play(0.05F) - 1; i >= 0; i--) {
        tally_add(x, imported.scene->particles[i].position.x);
        tally_add(y, imported.scene->particles[i].position.y);
    }
}

#define SIZE FIXED("Spawn Width", 40) FIXED("Spawn Height", -20)

Test(libgdx, a_square_is_centred_and_a_line_is_not) {
    tally x;
    tally y;
    spawn(SHAPE("square") SIZE LOW("X Offset", 100, 100), &x, &y);
    EXPECT_UNIFORM(x, 80, 120);
    EXPECT_UNIFORM(y, -10, 10);
    spawn(SHAPE("line") SIZE, &x, &y);
    EXPECT_UNIFORM(x, 0, 40);
    EXPECT_NEAR(y.mean, -x.mean / 2, 1e-3);
    spawn(SHAPE("point") SIZE LOW("Y Offset", 9, 3), &x, &y);
    EXPECT_EQUAL(x.max - x.min, 0);
    EXPECT_UNIFORM(y, 3, 9);
    expect_refusal(emitter_with(SHAPE("star"), "wide.png"), MOTE_ERROR_FORMAT, "\"star\"");
}

Test(libgdx, an_ellipses_top_edge_is_below_and_sends_particles_outward) {
    tally x;
    tally y;
    spawn(SHAPE("ellipse") SIZE, &x, &y);
    EXPECT_NEAR(x.deviation, 10, 0.5);
    EXPECT_NEAR(y.deviation, 5, 0.25);
    spawn(SHAPE("ellipse") FIXED("Spawn Width", 40), &x, &y);
    EXPECT_EQUAL(x.max - x.min, 0);
    spawn(SHAPE("ellipse\nedges: true\nside: top") FIXED("Spawn Width", 40)
              FIXED("Spawn Height", 40) FIXED("Velocity", 100) FIXED("Angle", 90),
          &x, &y);
    cr_expect(y.max <= 0.01);
    for (int i = 0; i < imported.scene->count; i++) {
        mote_particle p = imported.scene->particles[i];
        EXPECT_NEAR(vec3_length(p.position), 20 + 100 * p.age, 0.05);
    }
}

Test(libgdx, sprite_modes_choose_among_the_images) {
    load(emitter_with(OPTIONS("spriteMode: single"), "wide.png\nsquare.png"));
    cr_expect_str_eq(imported.asked, "fx/wide.png;");
    load(emitter_with(OPTIONS("spriteMode: animated"), "wide.png\nsquare.png"));
    mote_particle p = oldest_after(0.9F);
    cr_expect(p.frame == 0 && fabsf(p.width - 10) < 0.02F);
    p = oldest_after(0.2F);
    cr_expect(p.frame == 1 && fabsf(p.width - 2.5F) < 0.02F);
    load(emitter_with(COUNT(2000, 2000) OPTIONS("spriteMode: random"), "wide.png\nsquare.png"));
    tally frames = {0};
    for (int i = play(0.05F) - 1; i >= 0; i--) {
        tally_add(&frames, imported.scene->particles[i].frame);
    }
    EXPECT_NEAR(frames.mean, 0.5, 0.05);
}

Test(libgdx, options_choose_the_blend_and_the_space) {
    load_with(OPTIONS("additive: yes"));
    cr_expect(imported.material->blend == MOTE_BLEND_ALPHA &&
              imported.layer->space == MOTE_SPACE_WORLD);
    load_with(OPTIONS("additive: true\nattached: true"));
    cr_expect(imported.material->blend == MOTE_BLEND_ADDITIVE &&
              imported.layer->space == MOTE_SPACE_LOCAL);
    load_with(OPTIONS("premultipliedAlpha: true"));
    EXPECT_EQUAL(imported.material->blend, MOTE_BLEND_PREMULTIPLIED);
    load_with(OPTIONS("premultipliedAlpha: true\nadditive: true"));
    mote_custom_blend blend = imported.material->custom_blend;
    cr_expect(blend.source == MOTE_FACTOR_ONE && blend.destination == MOTE_FACTOR_ONE &&
              !blend.premultiply_image && blend.premultiply_color);
}

Test(libgdx, an_error_is_named_with_its_section_and_line) {
    expect_refusal(replaced(emitter_with("", ""), "max: 5000", "max: lots"), MOTE_ERROR_FORMAT,
                   "effect:9: Count, max: \"lots\"");
    expect_refusal(replaced(emitter_with("", ""), "scalingCount: 1", "scalingCount: 2"),
                   MOTE_ERROR_FORMAT, "scaling1 is missing");
    expect_refusal(replaced(emitter_with("", ""), "- Life -", "- Lfie -"), MOTE_ERROR_FORMAT,
                   "no \"- Life -\" section");
    load(replaced(emitter_with("- Bounce -\nactive: true\n", "wide.png"), "min: 0\n", ""));
    EXPECT_TEXT(imported.warnings, "Bounce: ignored");
    EXPECT_TEXT(imported.warnings, "Count: min is missing");
}
