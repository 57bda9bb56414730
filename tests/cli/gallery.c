// The effects in samples/effects and samples/looks.
#include "cli/tool.h"

#include <mote/file.h>
#include <mote/mote.h>

#include <glob.h>

TestSuite(gallery, .init = scratch_enter, .fini = scratch_leave);

// `pattern` is relative to samples/. Release the result with globfree().
static glob_t find_samples(const char *pattern, size_t at_least) {
    char path[2048];
    cr_assert(getenv("MOTE_SAMPLES"));
    snprintf(path, sizeof path, "%s/%s.mote.json", getenv("MOTE_SAMPLES"), pattern);
    glob_t found;
    cr_assert(glob(path, 0, NULL, &found) == 0 && found.gl_pathc >= at_least);
    return found;
}

Test(gallery, each_effect_passes_and_renders) {
    glob_t found = find_samples("*/*", 18);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        RUN_OK("check", "--strict", path);
        RUN_OK("render", path, "-o", "out.png", "--size", "128x128");
        mote_image picture = picture_of("out.png");
        cr_expect(share_drawn(&picture) > 0.005, "%s draws %g of its picture", path,
                  share_drawn(&picture));
        mote_image_release(&picture, NULL);
    }
    globfree(&found);
}

static bool is_gone_after_stop(const char *path, int tenths_of_a_second) {
    mote_error error = {0};
    mote_world *world = mote_world_create(NULL, &error);
    mote_effect *effect = mote_effect_load(world, path, NULL, &error);
    cr_assert(effect, "%s", error.message);
    mote_emitter emitter = mote_emitter_create(world, effect, (mote_vec3){0, 0, 0});
    mote_world_update(world, 1.3F);
    mote_emitter_stop(world, emitter);
    mote_emitter_release(world, emitter);
    for (int i = 0; i < tenths_of_a_second; i++) {
        mote_world_update(world, 0.1F);
    }
    bool gone = !mote_emitter_exists(world, emitter);
    mote_world_destroy(world);
    return gone;
}

Test(gallery, each_effect_ends_once_it_is_stopped) {
    glob_t found = find_samples("*/*", 18);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        // Snow has far to fall.
        int patience = strstr(path, "/snow.mote.json") ? 120 : 60;
        cr_expect(is_gone_after_stop(path, strstr(path, "/portal.mote.json") ? 24 : patience), "%s",
                  path);
    }
    globfree(&found);
}

// Its vortex is two copies that fade in and out in turn.
Test(gallery, the_portal_stays_opaque_through_its_cross_fade) {
    enum { FRAMES = 16, SIDE = 64 };
    glob_t found = find_samples("effects/portal", 1);
    RUN_OK("render", found.gl_pathv[0], "-o", "out.png", "--frames", "16", "--fps", "8", "--sheet",
           "16", "--size", "64x64", "--camera", "0,0,400", "--background", "transparent");
    globfree(&found);
    mote_image sheet = picture_of("out.png");
    for (int i = 0; i < FRAMES; i++) {
        describe_case("frame", i);
        EXPECT_BETWEEN(pixel_at(&sheet, i * SIDE + SIDE / 2, SIDE / 2) & 0xFF, 252, 255);
    }
    mote_image_release(&sheet, NULL);
}
