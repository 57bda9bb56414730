#include "cli/tool.h"

#include "base/file.h"
#include "base/memory.h"

TestSuite(render, .init = scratch_enter, .fini = scratch_leave);

#define ONE_PARTICLE "'emission': {'bursts': [{}]}, "
#define SOLID "'material': {'image': 'white.png', 'filter': 'nearest'}"
#define RENDER(...) RUN_OK("render", "e.json", "-o", "out.png", "--size", "64x64", __VA_ARGS__)

static uint32_t pixel_of(const char *path, int x, int y) {
    mote_image picture = picture_of(path);
    uint32_t pixel = pixel_at(&picture, x, y);
    mote_image_release(&picture, NULL);
    return pixel;
}

#define EXPECT_PIXEL(path, x, y, color)                                                            \
    cr_expect(pixel_of(path, x, y) == (color), "%08x", pixel_of(path, x, y))

Test(render, framing_fits_any_scale_in_2d_and_3d) {
    put_png("white.png", 1, 1, 0xFFFFFFFF);
    const double sizes[] = {0.02, 300};
    for (int i = 0; i < 2 * MOTE_COUNT_OF(sizes); i++) {
        char members[512];
        double size = sizes[i / 2];
        snprintf(members, sizeof members,
                 ONE_PARTICLE "'dimensions': '%s', 'shape': {'offset': [%g, %g]}, 'look': {" SOLID
                              ", 'size': %g}",
                 i % 2 ? "3d" : "2d", size * 9, -size * 5, size);
        put_layer("e.json", members);
        RENDER("--background", "black");
        mote_image picture = picture_of("out.png");
        describe_case("size", size);
        EXPECT_BETWEEN(share_drawn(&picture), i % 2 ? 0.1 : 0.7, 0.95);
        cr_expect(pixel_at(&picture, 32, 32) == 0xFFFFFFFF && pixel_at(&picture, 0, 32) == 0xFF);
        mote_image_release(&picture, NULL);
    }
}

Test(render, a_transparent_background_has_straight_alpha) {
    put_png("white.png", 1, 1, 0xFFFFFFFF);
    put_layer("e.json", ONE_PARTICLE "'look': {" SOLID ", 'gradient': '#ff000080'}");
    RENDER("--background", "transparent");
    EXPECT_PIXEL("out.png", 0, 0, 0);
    EXPECT_PIXEL("out.png", 32, 32, 0xFF000080);
    RENDER("--background", "#0000ff");
    EXPECT_PIXEL("out.png", 0, 0, 0x0000FFFF);
    EXPECT_PIXEL("out.png", 32, 32, 0x80007FFF);
}

Test(render, the_camera_can_be_given) {
    put_png("white.png", 1, 1, 0xFFFFFFFF);
    put_layer("e.json", ONE_PARTICLE "'look': {" SOLID "}");
    RENDER("--camera", "20,-20,64", "--background", "000");
    EXPECT_PIXEL("out.png", 12, 12, 0xFFFFFFFF);
    EXPECT_PIXEL("out.png", 32, 32, 0xFF);
}

Test(render, sequences_and_sheets_step_through_time) {
    put_png("white.png", 1, 1, 0xFFFFFFFF);
    put_layer("e.json", ONE_PARTICLE "'lifetime': 3, 'look': {" SOLID ", 'gradient': [[0.3, 'red'],"
                                     "[0.3, 'lime'], [0.6, 'lime'], [0.6, 'blue']]}");
    cr_expect(!strstr(RENDER("--frames", "3", "--fps", "1", "--at", "0.5").err, "frame "),
              "progress is for terminals");
    EXPECT_PIXEL("out-0001.png", 32, 32, 0xFF0000FF);
    EXPECT_PIXEL("out-0003.png", 32, 32, 0x0000FFFF);
    cr_expect(!mote_file_exists("out.png") && !mote_file_exists("out-0004.png"));
    RENDER("--frames", "3", "--fps", "1", "--at", "0.5", "--sheet", "2");
    EXPECT_PIXEL("out.png", 32, 32, 0xFF0000FF);
    EXPECT_PIXEL("out.png", 96, 32, 0x00FF00FF);
    EXPECT_PIXEL("out.png", 32, 96, 0x0000FFFF);
    EXPECT_PIXEL("out.png", 96, 96, 0);
}

Test(render, a_supplied_shader_and_texture_are_drawn) {
    put_layer("e.json", ONE_PARTICLE "'lifetime': 2");
    put_png("art.png", 1, 1, 0xFF00FFFF);
    RENDER("--texture", "art.png");
    EXPECT_PIXEL("out.png", 32, 32, 0xFF00FFFF);

    put_text("a.glsl", "\xEF\xBB\xBFvec4 mote_fragment(mote_particle p) {\r\n"
                       "    return vec4(p.custom.x, mote_time * 0.5, 0.0, 1.0);\r\n}");
    put_text("b.glsl", "void mote_vertex(inout mote_particle p) { p.custom.x = 1.0; }");
    RENDER("--shader", "a.glsl", "--shader", "b.glsl", "--at", "0.4");
    EXPECT_PIXEL("out.png", 32, 32, 0xFF3300FF);
}

Test(render, a_broken_shader_writes_no_picture) {
    put_layer("e.json", ONE_PARTICLE "'lifetime': 2");
    put_text("a.frag", "\n\nvec4 mote_fragment(mote_particle p) { return nothing; }");
    outcome run = RUN("render", "e.json", "-o", "out.png", "--shader", "a.frag");
    EXPECT_EQUAL(run.status, 1);
    EXPECT_TEXT(run.err, "a.frag:3:");
    cr_expect(!mote_file_exists("out.png"));
}

Test(render, an_effect_that_is_late_brief_or_needs_motion_is_still_seen) {
    const char *const layers[] = {"'emission': {'bursts': [{}]}, 'lifetime': 0.05",
                                  "'emission': {'delay': 15, 'rate': 5}",
                                  "'emission': {'per_distance': 0.2}", "'trail': {'kind': 'path'}",
                                  "'trail': {'kind': 'path'}, 'shape': {'offset': [40, 0]}"};
    for (int i = 0; i < MOTE_COUNT_OF(layers); i++) {
        put_layer("e.json", layers[i]);
        cr_expect(!strstr(RENDER("--seed", "1").err, "nothing shows"), "%s", layers[i]);
    }
    EXPECT_TEXT(RENDER("--circle", "none").err, "nothing shows");
}
