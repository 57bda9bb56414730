// A fuzz target whose input is a sequence of API calls.
#include "fuzz/fuzz.h"
#include "support/monkey.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    monkey_play(data, size, MOTE_SIMD_AUTO);
    return 0;
}
