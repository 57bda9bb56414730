#include "image/fixture.h"

#include "base/memory.h"
#include "file/import/inflate.h"
#include "support/allocator.h"

#include <string.h>

static const char *const streams[] = {"rgba.png.gz", "rgba.png.zlib"};

static mote_result inflate_and_discard(const uint8_t *bytes, size_t size, size_t limit) {
    mote_bytes inflated;
    mote_result result = mote_inflate(bytes, size, limit, &inflated, NULL, NULL);
    mote_bytes_release(&inflated, NULL);
    return result;
}

Test(inflate, gzip_and_zlib_give_the_original_up_to_the_limit) {
    mote_bytes original = read_fixture("../../../image/fixtures/rgba.png");
    cr_expect(!mote_is_compressed(original.data, original.size));
    for (int i = 0; i < MOTE_COUNT_OF(streams); i++) {
        mote_bytes stream = read_fixture(streams[i]);
        mote_bytes inflated;
        // With the zero that follows it, as padding.
        MUST(mote_inflate(stream.data, stream.size + 1, original.size, &inflated, NULL, NULL));
        cr_assert(inflated.size == original.size);
        cr_expect(memcmp(inflated.data, original.data, original.size) == 0);
        EXPECT_EQUAL(inflate_and_discard(stream.data, stream.size, original.size - 1),
                     MOTE_ERROR_LIMIT);
        mote_bytes_release(&inflated, NULL);
        mote_bytes_release(&stream, NULL);
    }
    mote_bytes_release(&original, NULL);
}

Test(inflate, a_cut_or_a_changed_byte_is_noticed) {
    for (int i = 0; i < MOTE_COUNT_OF(streams); i++) {
        mote_bytes stream = read_fixture(streams[i]);
        for (size_t at = 20; at + 10 < stream.size; at++) {
            describe_case(streams[i], (double)at);
            EXPECT_EQUAL(inflate_and_discard(stream.data, at, 1 << 20), MOTE_ERROR_FORMAT);
            stream.data[at] ^= 0x10;
            EXPECT_EQUAL(inflate_and_discard(stream.data, stream.size, 1 << 20), MOTE_ERROR_FORMAT);
            stream.data[at] ^= 0x10;
        }
        mote_bytes_release(&stream, NULL);
    }
}

Test(inflate, a_bomb_is_refused_before_its_memory_is_taken) {
    // How zlib begins a long run of zeros. Each further zero byte stands for 1032 of them.
    uint8_t bomb[100000] = {0x78, 0xDA, 0xED, 0xC1, 0x01, 0x01, 0x00, 0x00, 0x00,
                            0x82, 0x20, 0xFF, 0xAF, 0x6E, 0x48, 0x40, 0x01};
    test_heap heap = {0};
    mote_allocator allocator = test_heap_allocator(&heap);
    mote_bytes inflated;
    mote_error error = {0};
    EXPECT_EQUAL(mote_inflate(bomb, sizeof bomb, 1000000, &inflated, &allocator, &error),
                 MOTE_ERROR_LIMIT);
    EXPECT_TEXT(error.message, "limit of 1000000 bytes");
    cr_expect(heap.peak_bytes < 100000 && heap.blocks == 0);
}

Test(inflate, each_failed_allocation_is_reported_and_leaks_nothing) {
    mote_bytes stream = read_fixture(streams[0]);
    mote_result result = MOTE_ERROR_MEMORY;
    for (long call = 1; result != MOTE_OK; call++) {
        test_heap heap = {.fail_at = call};
        mote_allocator allocator = test_heap_allocator(&heap);
        mote_bytes inflated;
        result = mote_inflate(stream.data, stream.size, 1 << 20, &inflated, &allocator, NULL);
        cr_assert(result == (heap.failures > 0 ? MOTE_ERROR_MEMORY : MOTE_OK));
        mote_bytes_release(&inflated, &allocator);
        EXPECT_EQUAL(heap.blocks, 0);
    }
    mote_bytes_release(&stream, NULL);
}
