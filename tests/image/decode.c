#include "image/fixture.h"

#include "base/memory.h"
#include "image/png.h"
#include "support/allocator.h"

#include <string.h>

static const uint8_t picture[24] = {255, 0,   0,   255, 0, 255, 0, 255, 0,   0,   255, 255,
                                    255, 255, 255, 128, 0, 0,   0, 255, 200, 100, 50,  64};

static const struct {
    const char *name;
    bool opaque;
    int tolerance;
} pictures[] = {{"rgba.png", false, 0},         {"palette.png", false, 0},
                {"deep.png", false, 0},         {"strips.tiff", false, 0},
                {"rgb.tiff", true, 0},          {"deep.tiff", false, 0},
                {"upside-down.tiff", false, 0}, {"premultiplied.tiff", false, 2},
                {"rgb.bmp", true, 0},           {"rgba.tga", false, 0},
                {"packed.tga", false, 0}};

static const char *const jpegs[] = {"orange.jpg", "progressive.jpg"};

static mote_image decode_fixture(const char *name) {
    mote_bytes file = read_fixture(name);
    mote_image image;
    MUST(mote_image_decode(file.data, file.size, &image, NULL, NULL));
    mote_bytes_release(&file, NULL);
    return image;
}

// Also checks that the refusal took next to no memory, and releases the file.
static void expect_refused(mote_bytes file, mote_result code, const char *cause) {
    test_heap heap = {0};
    mote_allocator allocator = test_heap_allocator(&heap);
    mote_image image;
    mote_error error = {0};
    EXPECT_EQUAL(mote_image_decode(file.data, file.size, &image, &allocator, &error), code);
    EXPECT_TEXT(error.message, cause);
    cr_expect(!image.pixels && image.width == 0 && heap.blocks == 0);
    cr_expect(heap.peak_bytes < 100000);
    mote_bytes_release(&file, NULL);
}

Test(decode, every_format_gives_straight_rgba_with_the_top_row_first) {
    for (int i = 0; i < MOTE_COUNT_OF(pictures); i++) {
        describe_case(pictures[i].name, i);
        mote_image image = decode_fixture(pictures[i].name);
        cr_assert(image.width == 3 && image.height == 2);
        for (int at = 0; at < 24; at++) {
            int expected = pictures[i].opaque && at % 4 == 3 ? 255 : picture[at];
            EXPECT_NEAR(image.pixels[at], expected, pictures[i].tolerance);
        }
        mote_image_release(&image, NULL);
        cr_expect(!image.pixels);
    }
}

Test(decode, jpeg_is_read_baseline_or_progressive) {
    static const int orange[] = {200, 100, 50, 255};
    for (int i = 0; i < MOTE_COUNT_OF(jpegs); i++) {
        mote_image image = decode_fixture(jpegs[i]);
        cr_assert(image.width == 16 && image.height == 16);
        for (int at = 0; at < 16 * 16 * 4; at++) {
            EXPECT_NEAR(image.pixels[at], orange[at % 4], 3);
        }
        mote_image_release(&image, NULL);
    }
}

static void expect_every_cut_refused(const char *name) {
    enum { UNREAD_TAIL = 4 }; // a TIFF's link to its next image, or a BMP's last padding
    mote_bytes file = read_fixture(name);
    for (size_t size = 0; size + UNREAD_TAIL < file.size; size++) {
        describe_case(name, (double)size);
        mote_bytes cut;
        cr_assert(mote_bytes_allocate(&cut, size, NULL));
        memcpy(cut.data, file.data, size);
        expect_refused(cut, MOTE_ERROR_FORMAT, "image");
    }
    mote_bytes_release(&file, NULL);
}

Test(decode, a_cut_off_file_is_refused_wherever_it_ends) {
    for (int i = 0; i < MOTE_COUNT_OF(pictures); i++) {
        expect_every_cut_refused(pictures[i].name);
    }
    for (int i = 0; i < MOTE_COUNT_OF(jpegs); i++) {
        expect_every_cut_refused(jpegs[i]);
    }
}

Test(decode, a_size_is_refused_before_its_memory_is_taken) {
    mote_bytes png = read_fixture("rgba.png");
    png.data[18] = 0x20; // 8195 wide
    expect_refused(png, MOTE_ERROR_LIMIT, "8195 by 2");

    png = read_fixture("rgba.png");
    png.data[18] = png.data[22] = 0x1F; // within the limit, but far more than 85 bytes can hold
    expect_refused(png, MOTE_ERROR_FORMAT, "cut off");

    mote_bytes tga = read_fixture("packed.tga");
    tga.data[13] = tga.data[15] = 0x1F;
    expect_refused(tga, MOTE_ERROR_FORMAT, "cut off");
}

Test(decode, a_jpeg_table_of_too_many_codes_is_refused) {
    mote_bytes jpeg = read_fixture("orange.jpg");
    size_t at = 0;
    while (jpeg.data[at] != 0xFF || jpeg.data[at + 1] != 0xC4) {
        at++;
    }
    memset(jpeg.data + at + 5, 255, 16);
    expect_refused(jpeg, MOTE_ERROR_FORMAT, "JPEG");
}

Test(decode, what_cannot_be_read_is_named) {
    expect_refused(read_fixture("lzw.tiff"), MOTE_ERROR_FORMAT, "compressed; save it as a PNG");
    expect_refused(read_fixture("../../file/import/fixtures/rgba.png.gz"), MOTE_ERROR_FORMAT,
                   "not a PNG, JPEG");
    expect_refused((mote_bytes){0}, MOTE_ERROR_FORMAT, "empty");
    EXPECT_EQUAL(mote_image_decode(picture, 24, NULL, NULL, NULL), MOTE_ERROR_INVALID);
}

Test(decode, running_out_of_memory_anywhere_leaks_nothing) {
    static const char *const paths[] = {FIXTURES "/palette.png", FIXTURES "/progressive.jpg",
                                        FIXTURES "/strips.tiff", FIXTURES "/packed.tga"};
    for (int i = 0; i < MOTE_COUNT_OF(paths); i++) {
        mote_result result = MOTE_ERROR_MEMORY;
        for (long call = 1; result != MOTE_OK; call++) {
            test_heap heap = {.fail_at = call};
            mote_allocator allocator = test_heap_allocator(&heap);
            mote_image image;
            result = mote_image_load(paths[i], &image, &allocator, NULL);
            cr_assert(result == (heap.failures > 0 ? MOTE_ERROR_MEMORY : MOTE_OK));
            mote_image_release(&image, &allocator);
            EXPECT_EQUAL(heap.blocks, 0);
        }
    }
}

Test(decode, a_loaded_image_is_named_by_its_path_and_may_be_renamed) {
    test_heap heap = {0};
    mote_allocator allocator = test_heap_allocator(&heap);
    mote_image image;
    MUST(mote_image_load(FIXTURES "/rgba.png", &image, &allocator, NULL));
    cr_expect_str_eq(image.name, FIXTURES "/rgba.png");
    image.name = "spark";
    mote_image_release(&image, &allocator);
    EXPECT_EQUAL(heap.bytes, 0);

    mote_error error = {0};
    EXPECT_EQUAL(mote_image_load(FIXTURES "/lzw.tiff", &image, NULL, &error), MOTE_ERROR_FORMAT);
    EXPECT_TEXT(error.message, "lzw.tiff: the TIFF image");
}

Test(encode, a_png_reads_back_exactly_or_fails_cleanly) {
    const mote_image source = {3, 2, picture, NULL};
    mote_result result = MOTE_ERROR_MEMORY;
    for (long call = 1; result != MOTE_OK; call++) {
        test_heap heap = {.fail_at = call};
        mote_allocator allocator = test_heap_allocator(&heap);
        mote_bytes png;
        result = mote_png_encode(&source, &png, &allocator, NULL);
        cr_assert(result == (heap.failures > 0 ? MOTE_ERROR_MEMORY : MOTE_OK));
        if (result == MOTE_OK) {
            mote_image image;
            MUST(mote_image_decode(png.data, png.size, &image, NULL, NULL));
            cr_expect(image.width == 3 && memcmp(image.pixels, picture, sizeof picture) == 0);
            mote_image_release(&image, NULL);
        }
        mote_bytes_release(&png, &allocator);
        EXPECT_EQUAL(heap.blocks, 0);
    }
}
