// The looks in samples/looks, as their effect files use them.
#include "fixture.h"

#include <mote/file.h>

#include <glob.h>

static void check_look(const char *path) {
    mote_error error;
    mote_effect *effect = mote_effect_load(fixture.world, path, NULL, &error);
    cr_assert(effect, "%s", error.message);
    mote_emitter emitter = mote_emitter_create(fixture.world, effect, ORIGIN);
    scene_step(fixture.scene, 0.1F);
    fixture.camera = mote_camera_2d(-300, 300, -200, 400);
    mote_gl_view view = mote_default_gl_view(&fixture.camera);
    view.color_texture = host_texture(&(mote_image){1, 1, (const uint8_t[4]){0}, NULL});
    fixture_draw_view(BLACK, &view);
    cr_expect(fixture_count_lit() > SIDE * SIDE / 20, "%s lights %d pixels", path,
              fixture_count_lit());
    MUST(mote_emitter_destroy(fixture.world, emitter));
}

TEST_BOTH_PATHS(looks, load_compile_and_show) {
    glob_t files;
    cr_assert(glob(LOOKS "/*.mote.json", 0, NULL, &files) == 0);
    cr_expect(files.gl_pathc >= 5);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        check_look(files.gl_pathv[i]);
    }
    globfree(&files);
}
