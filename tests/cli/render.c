#include "cli/tool.h"

#include "base/file.h"
#include "base/memory.h"

TestSuite(render, .init = scratch_enter, .fini = scratch_leave);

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
        EXPECT_BETWEEN(share_drawn(&picture), 0.7, 0.95);
        cr_expect(pixel_at(&picture, 32, 32) == 0xFFFFFFFF && pixel_at(&picture, 0, 32) == 0xFF);
        mote_image_release(&picture, NULL);
    }
}

// The columns that hold anything but black, as a share of the width. Nothing may touch the edge.
static double width_filled(const char *path) {
    mote_image picture = picture_of(path);
    int first = picture.width;
    int last = -1;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            if (pixel_at(&picture, x, y) != 0xFF) {
                cr_assert(x > 0 && y > 0 && x < picture.width - 1 && y < picture.height - 1);
                first = x < first ? x : first;
                last = x > last ? x : last;
            }
        }
    }
    double share = (double)(last + 1 - first) / picture.width;
    mote_image_release(&picture, NULL);
    return share;
}

Test(render, a_3d_effect_fills_the_picture_and_is_not_cut_off) {
    put_png("white.png", 1, 1, 0xFFFFFFFF);
    const char *const layers[] = {
        "'shape': {'kind': 'sphere', 'radius': 100}",
        "'shape': {'kind': 'circle', 'radius': 100, 'rotation': [90, 0, 0], 'offset': [0, 0, 900]}",
        "'launch': {'spread': 360, 'speed': 100}, 'trail': {'kind': 'ribbon', 'length': 1}",
        "'shape': {'kind': 'sphere', 'radius': 100}, 'launch': {'heading': 'outward', 'speed': "
        "-90},"
        "'trail': {'kind': 'stamps', 'length': 1, 'points': 4, 'tail_alpha': 1, 'tail_width': 1}"};
    for (int i = 0; i < MOTE_COUNT_OF(layers); i++) {
        char members[512];
        snprintf(members, sizeof members,
                 "'dimensions': '3d', 'emission': {'bursts': [{'count': 300}]}, 'look': {" SOLID
                 "}, %s",
                 layers[i]);
        put_layer("e.json", members);
        describe_case("layer", i);
        RENDER("--background", "black");
        EXPECT_BETWEEN(width_filled("out.png"), 0.8, 1);
        RENDER("--background", "black", "--at", "0.9");
        EXPECT_BETWEEN(width_filled("out.png"), 0.8, 1);
    }
}

// A few particles that grow as they fall far apart would be specks at any late moment.
Test(render, a_burst_is_shown_before_it_has_scattered) {
    put_png("white.png", 1, 1, 0xFFFFFFFF);
    for (int count = 3; count <= 48; count *= 4) {
        char members[512];
        snprintf(members, sizeof members,
                 "'lifetime': [0.3, 2.8], 'emission': {'duration': 0.4, 'rate': %g}, 'launch': "
                 "{'spread': 360, 'speed': 120}, 'motion': {'gravity': [0, -700]}, 'look': {" SOLID
                 ", 'size': {'from': 10, 'to': 30}}",
                 count / 0.4);
        put_layer("e.json", members);
        RENDER("--background", "black");
        mote_image picture = picture_of("out.png");
        describe_case("count", count);
        EXPECT_BETWEEN(share_drawn(&picture), 0.05, 0.6);
        mote_image_release(&picture, NULL);
    }
}

static int count_pixels(const mote_image *picture, int left, int top, int height, uint32_t color) {
    int count = 0;
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + 64; x++) {
            count += pixel_at(picture, x, y) == color;
        }
    }
    return count;
}

Test(render, a_folder_gives_a_labelled_contact_sheet) {
    enum { CELL = 64, LABEL = 32, ROW = CELL + LABEL };
    const uint32_t label_color = 0xCCCCD9FF;
    put_png("fx/white.png", 1, 1, 0xFFFFFFFF);
    put_layer("fx/L.mote.json", ONE_PARTICLE "'look': {" SOLID ", 'gradient': 'red'}");
    put_layer("fx/LL.mote.json",
              ONE_PARTICLE "'look': {" SOLID ", 'gradient': 'blue', 'size': 900}");
    put_layer("fx/sub/a name that is much too long.json", ONE_PARTICLE "'lifetime': 2");
    RUN_OK("render", "fx", "--output", "out.png", "--size", "64x64", "--background", "black");
    mote_image sheet = picture_of("out.png");
    cr_assert(sheet.width == 2 * CELL && sheet.height == 2 * ROW);
    cr_expect(count_pixels(&sheet, 0, 0, CELL, 0xFF0000FF) > 3000);
    cr_expect(count_pixels(&sheet, CELL, 0, CELL, 0x0000FFFF) > 3000);
    // An L has 11 pixels, and is drawn at twice its size.
    EXPECT_EQUAL(count_pixels(&sheet, 0, CELL, LABEL, label_color), 44);
    EXPECT_EQUAL(count_pixels(&sheet, CELL, CELL, LABEL, label_color), 88);
    cr_expect(count_pixels(&sheet, 0, ROW + CELL, LABEL, label_color) > 0);
    EXPECT_EQUAL(count_pixels(&sheet, CELL, ROW, ROW, 0xFF), CELL * ROW);
    mote_image_release(&sheet, NULL);

    put_text("fx/A.json", "{");
    outcome run = RUN("render", "fx/", "-o", "row.png", "--size", "64x64", "--sheet", "4");
    EXPECT_EQUAL(run.status, 1);
    EXPECT_TEXT(run.err, "fx/A.json");
    EXPECT_PIXEL("row.png", CELL + 32, 32, 0xFF0000FF);
}

Test(render, a_contact_sheet_that_cannot_be_made_is_refused) {
    put_text("empty/readme.txt", "");
    put_layer("fx/e.json", ONE_PARTICLE "'lifetime': 2");
    EXPECT_TEXT(RUN("render", "empty", "-o", "out.png").err, "no effect files");
    EXPECT_TEXT(RUN("render", "fx", "-o", "out.png", "--frames", "2").err, "not a folder");
    EXPECT_TEXT(RUN("render", "fx", "-o", "out.png", "--sheet", "99").err, "a side may be");
    cr_expect(!mote_file_exists("out.png"));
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
