// Every effect in samples/effects passes `mote check` and draws something.
#include "cli/tool.h"

#include <glob.h>

TestSuite(gallery, .init = scratch_enter, .fini = scratch_leave);

Test(gallery, each_effect_passes_and_renders) {
    char pattern[2048];
    cr_assert(getenv("MOTE_GALLERY"));
    snprintf(pattern, sizeof pattern, "%s/*.mote.json", getenv("MOTE_GALLERY"));
    glob_t found;
    cr_assert(glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc >= 12);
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
