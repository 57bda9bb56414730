// A material's looks, and the built-in images, in files.
#include "cli/tool.h"

#include <sys/stat.h>
#include <unistd.h>

static void enter(void) {
    scratch_enter();
    put_png("white.png", 1, 1, 0xFFFFFFFF);
}

TestSuite(looks, .init = enter, .fini = scratch_leave);

#define CLOSE_UP(...) RENDER("--at=0.1", "--camera=0,0,64", "--background=black", __VA_ARGS__)

// As put_layer() into e.json, but in the newest version of the format.
static void put_new_layer(const char *members) {
    FILE *file = fopen("e.json", "w");
    cr_assert(file);
    fputs("{\"layers\": [{", file);
    for (; *members; members++) {
        fputc(*members == '\'' ? '"' : *members, file);
    }
    fputs("}]}", file);
    cr_assert(fclose(file) == 0);
}

// A red square 16 wide, under a lens that magnifies twice.
static void put_lens(int draw_layer) {
    char members[512];
    snprintf(members, sizeof members,
             ONE_PARTICLE "'look': {'size': 16, 'gradient': 'red', " SOLID "}}, {" ONE_PARTICLE
                          "'look': {'size': 64, 'draw_layer': %d, 'material': "
                          "{'image': 'white.png', 'distortion': {'strength': 16}}}",
             draw_layer);
    put_new_layer(members);
}

Test(looks, a_distortion_bends_the_draw_layers_below_its_own) {
    put_lens(1);
    CLOSE_UP("--seed=0");
    EXPECT_PIXEL("out.png", 45, 32, 0xFF0000FF);
    EXPECT_PIXEL("out.png", 50, 32, 0xFF);
    CLOSE_UP("--linear");
    cr_expect_gt(pixel_of("out.png", 45, 32) >> 24, 230);
    put_lens(0);
    CLOSE_UP("--seed=0");
    EXPECT_PIXEL("out.png", 38, 32, 0xFF0000FF);
    EXPECT_PIXEL("out.png", 45, 32, 0xFF);
}

Test(looks, survive_conversion_with_built_in_images_kept_by_name) {
    put_new_layer(
        ONE_PARTICLE
        "'look': {'size': 64, 'material': {'image': 'mote:ring', 'ramp': ['red', 'yellow'], "
        "'uv': {'tiling': [2, 1], 'scroll': [1, 0]}, 'mask': {'image': 'white.png'}, "
        "'dissolve': {'image': 'mote:noise', 'amount': [0.3, 1], 'edge_width': 0.1}, "
        "'rim': {'intensity': 2, 'color': 'blue'}}}");
    RUN_OK("check", "--pedantic", "e.json");
    CLOSE_UP("--seed=0");
    mote_image first = picture_of("out.png");
    cr_expect_gt(share_drawn(&first), 0.2);
    cr_assert(mkdir("copy", 0777) == 0);
    RUN_OK("convert", "e.json", "-o", "copy/e.mote.json");
    cr_expect(access("copy/e.png", F_OK) == 0 && access("copy/e-2.png", F_OK) != 0);
    RUN_OK("render", "copy/e.mote.json", "-o", "out.png", "--size=64x64", "--at=0.1",
           "--camera=0,0,64", "--background=black");
    mote_image second = picture_of("out.png");
    cr_expect(memcmp(first.pixels, second.pixels, (size_t)64 * 64 * 4) == 0);
    mote_image_release(&first, NULL);
    mote_image_release(&second, NULL);
}

Test(looks, mistakes_are_named) {
    put_new_layer(ONE_PARTICLE "'look': {'material': {'image': 'mote:smok', 'blend': "
                               "'additive', 'distortion': {'strength': 1}}}");
    outcome run = RUN("check", "--strict", "e.json");
    EXPECT_EQUAL(run.status, 1);
    EXPECT_TEXT(run.err, "cannot find the image \"mote:smok\": the built-in images are mote:disc");
    EXPECT_TEXT(run.err, "distortion has no effect: it needs a blend of alpha");
}
