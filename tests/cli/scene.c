// `mote render` with linear colour, bloom, a camera angle and the ground.
#include "cli/tool.h"

#include "base/memory.h"

static void enter(void) {
    scratch_enter();
    put_png("white.png", 1, 1, 0xFFFFFFFF);
}

TestSuite(scene, .init = enter, .fini = scratch_leave);

enum { RED = 24, GREEN = 16, ALPHA = 0 };

static int channel(int shift, int x, int y) {
    return (int)(pixel_of("out.png", x, y) >> shift & 0xFF);
}

// A square at the origin. `material` is more members, each after a comma.
static void put_square(int size, const char *color, const char *material) {
    char members[512];
    snprintf(members, sizeof members,
             ONE_PARTICLE "'lifetime': 9, 'look': {'size': %d, 'gradient': '%s', 'material': "
                          "{'image': 'white.png', 'filter': 'nearest'%s}}",
             size, color, material);
    put_layer("e.json", members);
}

#define CLOSE_UP(...) RENDER("--at=0.1", "--camera=0,0,64", __VA_ARGS__)

Test(scene, linear_colour_blends_light) {
    put_square(16, "#ffffff80", "");
    CLOSE_UP("--background=black");
    EXPECT_NEAR(channel(RED, 32, 32), 128, 1);
    CLOSE_UP("--background=black", "--linear");
    EXPECT_NEAR(channel(RED, 32, 32), 188, 1); // the sRGB of 0.502
    EXPECT_PIXEL("out.png", 42, 32, 0xFF);
    CLOSE_UP("--exposure=-1", "--background=black");
    EXPECT_NEAR(channel(RED, 32, 32), 137, 1); // and of 0.251
}

Test(scene, bloom_glows_in_the_colour_of_its_light) {
    put_square(16, "red", ", 'blend': 'additive'");
    CLOSE_UP("--background=black", "--bloom");
    int usual = channel(RED, 42, 32);
    cr_expect(usual > 30 && channel(RED, 50, 32) < usual && channel(GREEN, 42, 32) == 0);
    CLOSE_UP("--background=black", "--bloom-strength=2");
    cr_expect_gt(channel(RED, 42, 32), usual);
}

Test(scene, a_transparent_picture_keeps_straight_colour_and_alpha) {
    put_square(16, "#c0604080", "");
    CLOSE_UP("--background=transparent", "--linear");
    EXPECT_NEAR(channel(RED, 32, 32), 0xC0, 2);
    EXPECT_NEAR(channel(GREEN, 32, 32), 0x60, 2);
    EXPECT_NEAR(channel(ALPHA, 32, 32), 0x80, 1);
    EXPECT_PIXEL("out.png", 42, 32, 0);
}

Test(scene, additive_light_and_its_glow_are_exact_over_black) {
    put_square(16, "#c06040", ", 'blend': 'additive'");
    for (int x = 32; x < 48; x += 10) {
        CLOSE_UP("--background=black", "--bloom");
        int over_black = channel(RED, x, 32);
        CLOSE_UP("--background=transparent", "--bloom");
        EXPECT_NEAR(channel(RED, x, 32) * channel(ALPHA, x, 32) / 255.0, over_black, 1.5);
    }
}

Test(scene, the_glow_stays_inside_each_frame_of_a_sheet) {
    put_square(32, "white", "");
    CLOSE_UP("--background=transparent", "--bloom", "--frames=2", "--sheet=2");
    cr_expect_gt(channel(ALPHA, 50, 32), 30);
    cr_expect_eq(pixel_of("out.png", 50, 32), pixel_of("out.png", 64 + 50, 32));
    cr_expect(channel(ALPHA, 63, 32) <= 1 && channel(ALPHA, 64, 32) <= 1);
}

Test(scene, the_angle_turns_the_camera_round_its_target) {
    // The point (20, 0, 0), in a picture of one unit to a pixel at the target's distance.
    put_layer("e.json",
              ONE_PARTICLE "'shape': {'offset': [20, 0]}, 'look': {" SOLID ", 'size': 6}");
    static const struct {
        const char *angle;
        int x, y;
    } cases[] = {{"0,0", 52, 32},  {"180,0", 12, 32}, {"90,0", 32, 32},
                 {"0,90", 52, 32}, {"90,90", 32, 52}, {"90,-90", 32, 12}};
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        CLOSE_UP("--angle", cases[i].angle);
        cr_expect(pixel_of("out.png", cases[i].x, cases[i].y) == 0xFFFFFFFF, "%s", cases[i].angle);
    }
    RENDER("--angle=130,50"); // framing follows the angle
    EXPECT_PIXEL("out.png", 32, 32, 0xFFFFFFFF);
    EXPECT_PIXEL("out.png", 8, 32, 0xFFFFFFFF);
    EXPECT_PIXEL("out.png", 0, 32, 0x101218FF);
}

Test(scene, the_ground_lies_under_the_effect_and_hides_what_is_below_it) {
    put_square(32, "red", "");
    CLOSE_UP("--background=black", "--ground");
    EXPECT_PIXEL("out.png", 32, 46, 0xFF0000FF);
    cr_expect_gt(channel(GREEN, 4, 60), 10);
    EXPECT_PIXEL("out.png", 4, 0, 0xFF);
    CLOSE_UP("--background=black", "--ground-y=0");
    EXPECT_PIXEL("out.png", 32, 30, 0xFF0000FF);
    cr_expect_lt(channel(RED, 32, 34), 80);
}

Test(scene, a_mark_that_lies_on_the_ground_is_whole) {
    put_layer("e.json",
              ONE_PARTICLE "'dimensions': '3d', 'look': {" SOLID
                           ", 'size': 60, 'facing': 'along_axis', 'facing_axis': [0, 1, 0]}");
    CLOSE_UP("--ground-y=0", "--angle=25,40");
    for (int i = 22; i < 42; i++) {
        EXPECT_PIXEL("out.png", i, i, 0xFFFFFFFF);
    }
}

Test(scene, soft_particles_fade_into_the_ground) {
    put_square(48, "red", ", 'softness': 20");
    const char *const modes[] = {"--ground", "--linear"};
    for (int i = 0; i < MOTE_COUNT_OF(modes); i++) {
        CLOSE_UP("--background=black", "--ground-y=0", "--angle=0,45", modes[i]);
        cr_expect_lt(channel(RED, 28, 30), channel(RED, 28, 22));
        cr_expect_lt(channel(RED, 28, 22), channel(RED, 28, 10));
        cr_expect_geq(channel(RED, 28, 10), 235);
    }
}
