// A long random sequence of API calls: stale ids, wild numbers, effects at the edges of their
// limits, changes in mid-flight, calls from callbacks, snapshots and failing allocations.
#ifndef TESTS_SUPPORT_MONKEY_H
#define TESTS_SUPPORT_MONKEY_H

#include <mote/world.h>

typedef struct monkey_report {
    uint64_t born;
    uint64_t hash; // of all that was looked at on the way
} monkey_report;

// Each four bytes of `script` seed one call, so that a fuzzer's small changes stay small. Aborts
// with a message if the world breaks a promise of its headers.
monkey_report monkey_play(const uint8_t *script, size_t size, mote_simd simd);

#endif
