// Loads an effect file and plays a few steps of it. It is built once for each parser, with MARK
// set to text that only that parser's files hold, which keeps the fuzzer on that parser.
#include "fuzz/fuzz.h"

#include "support/allocator.h"

#include <mote/file.h>
#include <mote/mote.h>

#include <stdbool.h>
#include <string.h>

#ifndef MARK
#define MARK ""
#endif

static bool has_mark(const uint8_t *data, size_t size) {
    size_t length = strlen(MARK);
    for (size_t at = 0; at + length <= size; at++) {
        if (memcmp(data + at, MARK, length) == 0) {
            return true;
        }
    }
    return false;
}

// Serves two small grey TGA images and a shader according to their names, so that the disk is
// never touched.
static bool open_asset(void *user, const char *path, mote_asset *asset) {
    static const uint8_t square[19] = {[2] = 3, [12] = 1, [14] = 1, [16] = 8, [18] = 255};
    static const uint8_t wide[26] = {[2] = 3, [12] = 4, [14] = 2, [16] = 8, [18] = 255};
    static const char shader[] = "// a shader\n";
    (void)user;
    if (strstr(path, ".frag") || strstr(path, ".vert")) {
        *asset = (mote_asset){shader, sizeof shader - 1, NULL};
    } else if (strstr(path, "wide")) {
        *asset = (mote_asset){wide, sizeof wide, NULL};
    } else {
        *asset = (mote_asset){square, sizeof square, NULL};
    }
    return strstr(path, ".") && !strstr(path, "tincelle") && !strstr(path, "missing");
}

static void play(mote_world *world, mote_effect *effect) {
    mote_emitter emitter = mote_emitter_create(world, effect, (mote_vec3){0, 0, 0});
    FUZZ_CHECK(mote_emitter_exists(world, emitter));
    for (int step = 0; step < 4; step++) {
        FUZZ_CHECK(mote_world_update(world, 0.04F) == MOTE_OK);
    }
    mote_particle particles[16];
    FUZZ_CHECK(mote_emitter_read(world, emitter, MOTE_ALL_LAYERS, particles, 16) >= 0);
    mote_export drawn;
    FUZZ_CHECK(mote_world_export(world, NULL, &drawn) == MOTE_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!has_mark(data, size)) {
        return 0;
    }
    test_heap heap = {0};
    mote_world_def def = mote_default_world();
    def.allocator = test_heap_allocator(&heap);
    def.max_particles = 500;
    def.log = (mote_log){0};
    mote_world *world = mote_world_create(&def, NULL);
    FUZZ_CHECK(world);

    mote_load_options options = mote_default_load_options();
    options.resolver.open = open_asset;
    options.flip_y = size % 2 == 1;
    mote_error error = {0};
    mote_effect *effect = mote_effect_load_memory(world, data, size, "input", &options, &error);
    if (!effect) {
        FUZZ_CHECK(error.code != MOTE_OK && error.message[0] != '\0');
    } else if (mote_effect_get(effect)->warmup <= 2) { // a long one is slow, and nothing new
        play(world, effect);
    }
    mote_world_destroy(world);
    FUZZ_CHECK(heap.blocks == 0);
    return 0;
}
