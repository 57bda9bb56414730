#include "image/header.h"

#include "base/error.h"
#include "image/bytes.h"
#include "image/tiff.h"

#include <limits.h>
#include <string.h>

typedef struct image_size {
    uint64_t width, height; // zero if the header is damaged
} image_size;

static bool starts_with(const uint8_t *bytes, size_t size, const char *magic) {
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

// Every chunk must lie inside the file, since stb allocates the length that one claims.
static image_size measure_png(const uint8_t *bytes, size_t size) {
    image_size found = {0};
    for (size_t at = 8; size - at >= 12;) {
        uint64_t length = mote_big_endian(bytes + at, 4);
        const uint8_t *type = bytes + at + 4;
        if (length > size - at - 12) {
            break;
        }
        if (memcmp(type, "IHDR", 4) == 0 && length >= 8 && found.width == 0) {
            found = (image_size){mote_big_endian(type + 4, 4), mote_big_endian(type + 8, 4)};
        } else if (memcmp(type, "IEND", 4) == 0) {
            return found;
        }
        at += (size_t)length + 12;
    }
    return (image_size){0};
}

// stb_image before 2.28 overruns its tables when one has more than 256 codes.
static bool huffman_tables_fit(const uint8_t *bytes, size_t size) {
    while (size > 0) {
        size_t codes = 0;
        for (size_t i = 1; i < 17 && i < size; i++) {
            codes += bytes[i];
        }
        if (codes > 256 || 17 + codes > size) {
            return false;
        }
        bytes += 17 + codes;
        size -= 17 + codes;
    }
    return true;
}

static image_size measure_jpeg(const uint8_t *bytes, size_t size) {
    enum { FIRST_FRAME = 0xC0, LAST_FRAME = 0xC2, HUFFMAN = 0xC4, END = 0xD9, SCAN = 0xDA };
    enum { MOST_SCANS = 100 }; // each is a pass over the whole image; encoders make about ten
    image_size found = {0};
    int scans = 0;
    for (size_t at = 2; at + 2 <= size;) {
        int marker = bytes[at] == 0xFF ? bytes[at + 1] : 0;
        if (marker == END) {
            return found;
        }
        if (marker < FIRST_FRAME || marker == 0xFF || (marker >= 0xD0 && marker < END)) {
            at++; // coded data, padding or a restart
            continue;
        }
        size_t length = size - at >= 4 ? (size_t)mote_big_endian(bytes + at + 2, 2) : 0;
        scans += marker == SCAN;
        if (length < 2 || length > size - at - 2 || scans > MOST_SCANS ||
            (marker == HUFFMAN && !huffman_tables_fit(bytes + at + 4, length - 2))) {
            break;
        }
        if (marker <= LAST_FRAME && length >= 7 && found.width == 0) {
            found = (image_size){mote_big_endian(bytes + at + 7, 2),
                                 mote_big_endian(bytes + at + 5, 2)};
        }
        at += 2 + length;
    }
    return (image_size){0};
}

static image_size measure_bmp(const uint8_t *bytes, size_t size) {
    if (size < 26 || mote_little_endian(bytes + 10, 4) > size) {
        return (image_size){0};
    }
    if (mote_little_endian(bytes + 14, 4) == 12) {
        return (image_size){mote_little_endian(bytes + 18, 2), mote_little_endian(bytes + 20, 2)};
    }
    uint64_t height = mote_little_endian(bytes + 22, 4); // negative when the top row is first
    return (image_size){mote_little_endian(bytes + 18, 4),
                        height > INT32_MAX ? (UINT64_C(1) << 32) - height : height};
}

// TGA has no signature.
static bool looks_like_tga(const uint8_t *bytes, size_t size) {
    if (size < 18) {
        return false;
    }
    int type = bytes[2] & ~8; // 8 marks run-length coding
    int depth = bytes[16];
    return (bytes[1] == 1 ? type == 1 : bytes[1] == 0 && (type == 2 || type == 3)) &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

static mote_result identify(const uint8_t *bytes, size_t size, mote_image_format *format,
                            image_size *found, mote_error *error) {
    if (starts_with(bytes, size, "\x89PNG\r\n\x1A\n")) {
        *format = MOTE_IMAGE_PNG;
        *found = measure_png(bytes, size);
    } else if (starts_with(bytes, size, "\xFF\xD8\xFF")) {
        *format = MOTE_IMAGE_JPEG;
        *found = measure_jpeg(bytes, size);
    } else if (starts_with(bytes, size, "BM")) {
        *format = MOTE_IMAGE_BMP;
        *found = measure_bmp(bytes, size);
    } else if (mote_tiff_recognise(bytes, size)) {
        *format = MOTE_IMAGE_TIFF;
        return mote_tiff_measure(bytes, size, &found->width, &found->height, error);
    } else if (looks_like_tga(bytes, size)) {
        *format = MOTE_IMAGE_TGA;
        *found = (image_size){mote_little_endian(bytes + 12, 2), mote_little_endian(bytes + 14, 2)};
    } else {
        return mote_fail(error, MOTE_ERROR_FORMAT, "%s",
                         size == 0 ? "the image file is empty"
                                   : "not a PNG, JPEG, BMP, TGA or TIFF image");
    }
    return MOTE_OK;
}

mote_result mote_image_measure(const void *bytes, size_t size, mote_image_header *header,
                               mote_error *error) {
    // The density is the most pixels that one byte of the format can encode.
    static const struct {
        char name[8];
        uint64_t density;
    } formats[] = {{"PNG", 8256}, {"JPEG", 1024}, {"BMP", 8}, {"TGA", 64}, {"TIFF", 1}};

    *header = (mote_image_header){0};
    if (size > INT_MAX / 4) {
        return mote_fail(error, MOTE_ERROR_LIMIT, "the image file is larger than 512 MiB");
    }
    mote_image_format format = MOTE_IMAGE_PNG;
    image_size found = {0};
    mote_result result = identify(bytes, size, &format, &found, error);
    if (result != MOTE_OK) {
        return result;
    }
    const char *name = formats[format].name;
    if (found.width > MOTE_MAX_IMAGE_SIDE || found.height > MOTE_MAX_IMAGE_SIDE) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "the %s image is %llu by %llu pixels; the limit is %d a side", name,
                         (unsigned long long)found.width, (unsigned long long)found.height,
                         MOTE_MAX_IMAGE_SIDE);
    }
    uint64_t pixels = found.width * found.height;
    if (pixels == 0 || pixels > size * formats[format].density) {
        return mote_fail(error, MOTE_ERROR_FORMAT, "the %s image is cut off or damaged", name);
    }
    *header = (mote_image_header){format, name, (int)found.width, (int)found.height};
    return MOTE_OK;
}
