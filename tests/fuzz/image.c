// Decodes an image, compressed or not, and checks that it survives being written as a PNG.
#include "fuzz/fuzz.h"

#include "file/import/inflate.h"
#include "image/header.h"
#include "image/png.h"
#include "support/allocator.h"

#include <string.h>

// Larger ones reach no more code, and take the time of thousands of small ones.
enum { MOST_PIXELS = 1 << 16, MOST_PIXELS_TO_WRITE = 16 };

static void check_round_trip(const mote_image *image, const mote_allocator *allocator) {
    mote_bytes png;
    mote_image again;
    FUZZ_CHECK(mote_png_encode(image, &png, allocator, NULL) == MOTE_OK);
    FUZZ_CHECK(mote_image_decode(png.data, png.size, &again, allocator, NULL) == MOTE_OK);
    FUZZ_CHECK(again.width == image->width && again.height == image->height);
    FUZZ_CHECK(
        memcmp(again.pixels, image->pixels, (size_t)again.width * (size_t)again.height * 4) == 0);
    mote_image_release(&again, allocator);
    mote_bytes_release(&png, allocator);
}

static void decode(const uint8_t *data, size_t size, const mote_allocator *allocator) {
    mote_image_header header;
    if (mote_image_measure(data, size, &header, NULL) == MOTE_OK &&
        header.width * header.height > MOST_PIXELS) {
        return;
    }
    mote_image image;
    mote_error error = {0};
    if (mote_image_decode(data, size, &image, allocator, &error) != MOTE_OK) {
        FUZZ_CHECK(error.message[0] != '\0' && !image.pixels);
        return;
    }
    FUZZ_CHECK(image.width == header.width && image.height == header.height);
    if (image.width * image.height <= MOST_PIXELS_TO_WRITE && size % 16 == 0) { // writing is slow
        check_round_trip(&image, allocator);
    }
    mote_image_release(&image, allocator);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    test_heap heap = {0};
    mote_allocator allocator = test_heap_allocator(&heap);
    mote_bytes inflated;
    if (mote_inflate(data, size, 1 << 17, &inflated, &allocator, NULL) == MOTE_OK) {
        decode(inflated.data, inflated.size, &allocator);
        mote_bytes_release(&inflated, &allocator);
    } else {
        decode(data, size, &allocator);
    }
    FUZZ_CHECK(heap.blocks == 0);
    return 0;
}
