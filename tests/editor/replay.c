// Time goes both ways, in parts, and always to the same particles.
#include "cli/disk.h"
#include "editor/document/preview.h"
#include "editor/fixture.h"
#include "host/clock.h"

#include <stdio.h>
#include <stdlib.h>

static editor_preview preview;

static void open_preview(void) {
    scratch_enter();
    editor_preview_open(&preview, EDITOR_MAX_PARTICLES);
}

static void close_preview(void) {
    editor_preview_close(&preview);
    leave_fixture();
}

TestSuite(replay, .init = open_preview, .fini = close_preview);

static uint64_t checksum_at(double time) {
    cr_assert(editor_preview_play_to(&preview, time, 1e9));
    return mote_world_checksum(preview.world);
}

#define SWIRL                                                                                      \
    "{'warmup': 0.51, 'layers': [{'emission': {'rate': 100}, 'launch': {'speed': 50, 'spread': "   \
    "360},"                                                                                        \
    " 'motion': {'forces': [{'kind': 'noise', 'strength': 99}]}}]}"

Test(replay, scrubbing_back_or_muting_gives_the_same_particles_and_clock) {
    open_json(SWIRL);
    preview.playback =
        (editor_playback){.seed = 7, .motion = EDITOR_CIRCLE, .radius = 50, .period = 1};
    MUST(editor_preview_load(&preview, NOW, &(editor_filter){0}));
    const uint64_t first = checksum_at(1);
    cr_expect(checksum_at(2) != first && checksum_at(0) != first && checksum_at(1) == first);
    EXPECT_NEAR(mote_world_get_stats(preview.world).time, 1.51, 1e-5);
    MUST(editor_preview_load(&preview, NOW, &(editor_filter){.muted = 1, .overdraw = true}));
    cr_expect(checksum_at(1) == first);
}

Test(replay, with_no_time_to_spare_each_call_takes_one_step) {
    open_json(SWIRL);
    MUST(editor_preview_load(&preview, NOW, &(editor_filter){0}));
    const uint64_t at_once = checksum_at(1);
    editor_preview_restart(&preview);
    int calls = 1;
    while (!editor_preview_play_to(&preview, 1, 0)) {
        calls++;
    }
    EXPECT_EQUAL(calls, 31 + 60); // the prewarm too
    cr_expect(mote_world_checksum(preview.world) == at_once);
}

Test(replay, the_timeline_lasts_until_the_last_descendant_dies) {
    open_json("{'layers': [{'lifetime': 1, 'children': [{'layer': 1}], 'emission': {'delay': 0.5,"
              " 'bursts': [{'time': 1}]}}, {'lifetime': [1, 2]}]}");
    EXPECT_EQUAL(editor_natural_length(&NOW->effect), 4.5);
}

// With --verbose this gives the times in docs/editor.md. They are not checked.
Test(replay, every_template_and_gallery_effect_opens_and_saves_as_it_plays) {
    const char *samples = getenv("MOTE_SAMPLES");
    cli_files files = {0};
    cr_assert(samples && cli_files_find_effects(&files, samples, &failure) == MOTE_OK);
    for (size_t i = 0; i < files.files.count; i++) {
        const char *path = cli_files_path(&files, i);
        cr_assert(editor_open(&document, path, samples, &failure) == MOTE_OK, "%s",
                  failure.message);
        const float length = editor_natural_length(&NOW->effect);
        double least = 1e9;
        uint64_t played = 0;
        for (int round = 0; round < 3; round++) {
            const double start = host_seconds();
            MUST(editor_preview_load(&preview, NOW, &(editor_filter){0}));
            played = checksum_at(length);
            least = fmin(least, host_seconds() - start);
        }
        cr_log_info("%s: %.1f ms to %g s", mote_path_file_name(path), least * 1e3, (double)length);
        cr_assert(editor_save(&document, "e.mote.json", false, &failure) == EDITOR_SAVED, "%s",
                  failure.message);
        MUST(editor_open(&document, "e.mote.json", NULL, &failure));
        cr_expect_str_empty(document.warnings);
        MUST(editor_preview_load(&preview, NOW, &(editor_filter){0}));
        cr_expect(checksum_at(length) == played, "%s", path);
    }
    cli_files_clear(&files);
}
