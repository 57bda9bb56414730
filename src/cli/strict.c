#include "cli/strict.h"

#include "base/file.h"
#include "base/memory.h"
#include "cli/player.h"

#include <string.h>

// A log gives only text, so each warning is known by a phrase. tests/project/warnings checks that
// the sources still have every phrase between here and the table's end. Never add a warning.
static const char letter_case_phrase[] = "which differs in letter case";
static const char *const strict_phrases[] = {
    "cannot find the image",
    "cannot use the image",
    "so it is not drawn; add one",
    "no layer ever emits",
    "its shaders were not compiled",
    "but its shader declares a",
    "which is in neither of its shaders",
    "the embedded image is left out",
    "the file names no image",
    "a negative size is drawn as positive",
    "so nothing is emitted",
    "is taken for point",
    "is taken for single",
    "does not read it",
    "ignored, as in cocos2d-x",
    "too small for anything to be emitted",
    "the usual one is used",
    "blendFuncSource, blendFuncDestination:",
    "libGDX has no such section",
    "is missing, and counts as 0",
    "points are kept",
    "its value at mid-cycle is used",
    "a random offset cannot be added",
    "frames of different sizes are drawn alike",
    "a missing min or max counts as 0",
    "as in PixiJS, a particle stays still",
    "cannot be followed, so particles go straight",
    "path: approximated",
    "is drawn as normal",
    "anims: all play at the first",
    "is unknown, and is left out",
    "left out, in favour of the later",
};

void cli_tally_warning(void *user, mote_log_level level, const char *message) {
    (void)level;
    cli_warning_tally *tally = user;
    tally->any = true;
    tally->letter_case |= strstr(message, letter_case_phrase) != NULL;
    for (int i = 0; i < MOTE_COUNT_OF(strict_phrases); i++) {
        tally->strict |= strstr(message, strict_phrases[i]) != NULL;
    }
}

static bool open_exactly(void *user, const char *path, mote_asset *asset) {
    (void)user;
    mote_bytes bytes;
    mote_result result = mote_file_read(path, MOTE_MAX_IMAGE_FILE_BYTES, &bytes, NULL, NULL);
    *asset = (mote_asset){bytes.data, bytes.size, bytes.data};
    return result == MOTE_OK;
}

static void close_asset(void *user, const mote_asset *asset) {
    (void)user;
    mote_bytes_release(&(mote_bytes){asset->handle, asset->size}, NULL);
}

bool cli_fails_strict(const cli_warning_tally *tally, const cli_options *options,
                      const char *path) {
    if (tally->strict || !tally->letter_case) {
        return tally->strict;
    }
    // To 1.0 such a file was missing, which mattered unless an embedded image took its place.
    // A load through a resolver tells which, as it tries only the exact spelling.
    cli_warning_tally exact = {0};
    cli_load_hooks hooks = {.warnings = {cli_tally_warning, &exact},
                            .resolver = {open_exactly, close_asset, NULL}};
    cli_player player = {.options = options};
    mote_error error = {0};
    mote_result result = cli_player_load(&player, path, hooks, &error);
    cli_player_close(&player);
    return result != MOTE_OK || exact.strict;
}
