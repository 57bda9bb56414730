// Prints a hash of each of some random runs, which must be the same on every machine. Fails if this
// machine's instruction sets or thread counts disagree. An argument such as "neon" names an
// instruction set that must be among them.
#include "support/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SEEDS = 36, CROWDED_EVERY = 12, CROWD = 30 };

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
#define MOST_THREADS 1
#else
#define MOST_THREADS 3
#endif

static bool is_available(mote_simd simd) {
    mote_world_def def = mote_default_world();
    def.simd = simd;
    mote_world *world = mote_world_create(&def, NULL);
    bool available = world != NULL;
    mote_world_destroy(world);
    return available;
}

static uint64_t run(uint32_t seed, mote_simd simd, int threads) {
    mote_world_def def = mote_default_world();
    def.simd = simd;
    def.threads = threads;
    return replay_whole(seed, def, seed % CROWDED_EVERY == 0 ? CROWD : 1);
}

static bool all_agree(uint32_t seed, uint64_t expected) {
    bool agree = expected != 0;
    for (mote_simd simd = MOTE_SIMD_SSE2; simd <= MOTE_SIMD_SIMD128; simd++) {
        int threads = 1 + (int)((seed + simd) % MOST_THREADS);
        if (is_available(simd) && run(seed, simd, threads) != expected) {
            fprintf(stderr, "seed %" PRIu32 ": %s on %d threads differs from scalar\n", seed,
                    mote_simd_name(simd), threads);
            agree = false;
        }
    }
    return agree;
}

int main(int argc, char **argv) {
    bool passed = argc < 2;
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_SIMD128; simd++) {
        if (is_available(simd)) {
            fprintf(stderr, "checking %s\n", mote_simd_name(simd));
            passed = passed || strcmp(argv[1], mote_simd_name(simd)) == 0;
        }
    }
    if (!passed) {
        fprintf(stderr, "%s is not available\n", argv[1]);
        return 1;
    }
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint64_t expected = run(seed, MOTE_SIMD_SCALAR, 1);
        printf("%2" PRIu32 " %016" PRIx64 "\n", seed, expected);
        passed = all_agree(seed, expected) && passed;
    }
    return passed ? 0 : 1;
}
