// Every effect in samples/, once it is preloaded.
#include "fixture.h"

#include <mote/file.h>

#include <glob.h>

// Prepares frames and submits none, since that is where all is made, and drawing is slow.
static void play_preloaded(const char *path) {
    mote_error error;
    mote_effect *effect = mote_effect_load(fixture.world, path, NULL, &error);
    cr_assert(effect, "%s", error.message);
    mote_gl_trim(fixture.renderer);
    cr_assert(mote_gl_load_effect(fixture.renderer, fixture.world, effect) == MOTE_OK, "%s",
              mote_gl_error(fixture.renderer)->message);
    driver_calls = (driver_counts){0};
    mote_emitter emitter = mote_emitter_create(fixture.world, effect, ORIGIN);
    int64_t batches = 0;
    for (int frame = 0; frame < 40; frame++) {
        MUST(mote_emitter_move(fixture.world, emitter, (mote_vec3){(float)frame, 0, 0}));
        scene_step(fixture.scene, 0.075F);
        MUST(mote_gl_prepare(fixture.renderer, fixture.world, NULL, 0));
        batches += mote_gl_get_stats(fixture.renderer).batches;
    }
    cr_expect(batches > 0 && driver_calls.links == 0 && driver_calls.texture_uploads == 0,
              "%s linked %d programs and uploaded %d textures for %d draws", path,
              driver_calls.links, driver_calls.texture_uploads, (int)batches);
    MUST(mote_emitter_destroy(fixture.world, emitter));
}

TEST_BOTH_PATHS(gallery, links_and_uploads_nothing_once_it_is_preloaded) {
    glob_t files;
    cr_assert(glob(SAMPLES "/*/*.mote.json", 0, NULL, &files) == 0);
    cr_expect(files.gl_pathc >= 18);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        play_preloaded(files.gl_pathv[i]);
    }
    globfree(&files);
}
