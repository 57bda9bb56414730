#include "base/hash.h"

#include "support/expect.h"

Test(hash, each_input_bit_flips_each_output_bit_half_the_time) {
    enum { TRIALS = 4000 };
    for (int in = 0; in < 32; in++) {
        int flips[32] = {0};
        for (uint32_t x = 0; x < TRIALS; x++) {
            uint32_t start = x * 2654435761U;
            uint32_t changed = mote_mix(start) ^ mote_mix(start ^ 1U << in);
            for (int out = 0; out < 32; out++) {
                flips[out] += (int)(changed >> out & 1);
            }
        }
        for (int out = 0; out < 32; out++) {
            EXPECT_NEAR((double)flips[out] / TRIALS, 0.5, 0.045);
        }
    }
}

Test(hash, successive_subseeds_are_even_in_the_unit_interval) {
    tally units = {0};
    for (uint32_t i = 0; i < 10000; i++) {
        tally_add(&units, mote_unit(mote_subseed(0, i)));
    }
    EXPECT_UNIFORM(units, 0, 1);
    cr_expect_lt(mote_unit(UINT32_MAX), 1);
}

Test(hash, every_byte_and_the_length_count) {
    uint8_t bytes[41] = {0};
    uint64_t plain = mote_hash_bytes(0, bytes, sizeof bytes);
    cr_expect_neq(mote_hash_bytes(1, bytes, sizeof bytes), plain);
    for (size_t i = 0; i < sizeof bytes; i++) {
        cr_expect_neq(mote_hash_bytes(0, bytes, i), plain, "length %zu", i);
        bytes[i] = 0x80;
        cr_expect_neq(mote_hash_bytes(0, bytes, sizeof bytes), plain, "byte %zu", i);
        bytes[i] = 0;
    }
}
