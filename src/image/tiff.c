#include "image/tiff.h"

#include "base/error.h"
#include "image/bytes.h"

#include <string.h>

enum {
    TAG_WIDTH = 256,
    TAG_HEIGHT = 257,
    TAG_BITS = 258,
    TAG_COMPRESSION = 259,
    TAG_PHOTOMETRIC = 262,
    TAG_STRIP_OFFSETS = 273,
    TAG_ORIENTATION = 274,
    TAG_SAMPLES = 277,
    TAG_ROWS_PER_STRIP = 278,
    TAG_PLANAR = 284,
    TAG_TILE_WIDTH = 322,
    TAG_EXTRA_SAMPLES = 338,
    TAG_SAMPLE_FORMAT = 339
};
enum { WHITE_IS_ZERO, BLACK_IS_ZERO, RGB };
enum { TOP_LEFT = 1, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT };
enum { ENTRY_BYTES = 12, PREMULTIPLIED = 1 };

// An array of integers that lies inside the file.
typedef struct tiff_field {
    const uint8_t *items;
    uint64_t count;
    size_t item_size;
} tiff_field;

typedef struct tiff {
    const uint8_t *bytes;
    size_t size;
    bool big_endian;
    const uint8_t *entries;
    size_t entry_count;

    uint64_t width, height, rows_per_strip;
    uint64_t samples, sample_bytes, photometric, orientation;
    bool premultiplied;
    tiff_field strips;
} tiff;

bool mote_tiff_recognise(const uint8_t *bytes, size_t size) {
    return size >= 4 && (memcmp(bytes, "MM\0*", 4) == 0 || memcmp(bytes, "II*\0", 4) == 0);
}

static uint64_t number_at(const tiff *file, const uint8_t *at, size_t count) {
    return file->big_endian ? mote_big_endian(at, count) : mote_little_endian(at, count);
}

static tiff_field find_field(const tiff *file, unsigned tag) {
    static const size_t size_of_type[] = {0, 1, 0, 2, 4}; // BYTE, SHORT and LONG
    for (size_t i = 0; i < file->entry_count; i++) {
        const uint8_t *entry = file->entries + i * ENTRY_BYTES;
        uint64_t type = number_at(file, entry + 2, 2);
        if (number_at(file, entry, 2) != tag || type > 4 || size_of_type[type] == 0) {
            continue;
        }
        tiff_field found = {entry + 8, number_at(file, entry + 4, 4), size_of_type[type]};
        uint64_t length = found.count * found.item_size;
        if (length > 4) {
            uint64_t offset = number_at(file, entry + 8, 4);
            if (offset + length > file->size) {
                break;
            }
            found.items = file->bytes + offset;
        }
        return found;
    }
    return (tiff_field){0};
}

static uint64_t item_of(const tiff *file, tiff_field array, uint64_t index, uint64_t fallback) {
    return index < array.count
               ? number_at(file, array.items + index * array.item_size, array.item_size)
               : fallback;
}

static uint64_t value_of(const tiff *file, unsigned tag, uint64_t fallback) {
    return item_of(file, find_field(file, tag), 0, fallback);
}

static const char *unsupported_feature(const tiff *file) {
    uint64_t bits = value_of(file, TAG_BITS, 1);
    if (value_of(file, TAG_COMPRESSION, 1) != 1) {
        return "is compressed";
    }
    if (value_of(file, TAG_TILE_WIDTH, 0) != 0 ||
        (file->samples > 1 && value_of(file, TAG_PLANAR, 1) != 1)) {
        return "is stored in tiles or planes";
    }
    if ((bits != 8 && bits != 16) || value_of(file, TAG_SAMPLE_FORMAT, 1) != 1) {
        return "does not have 8 or 16 bits a sample";
    }
    if (file->photometric > RGB || file->samples > 8 ||
        file->samples < (file->photometric == RGB ? 3U : 1U)) {
        return "is neither grey nor RGB";
    }
    return file->orientation > BOTTOM_LEFT ? "is stored on its side" : NULL;
}

static mote_result cut_off(mote_error *error) {
    return mote_fail(error, MOTE_ERROR_FORMAT, "the TIFF image is cut off or damaged");
}

static mote_result open_tiff(const uint8_t *bytes, size_t size, tiff *file, mote_error *error) {
    *file = (tiff){.bytes = bytes, .size = size, .big_endian = bytes[0] == 'M'};
    uint64_t directory = size >= 8 ? number_at(file, bytes + 4, 4) : size;
    if (directory + 2 > size) {
        return cut_off(error);
    }
    file->entries = bytes + directory + 2;
    file->entry_count = (size_t)number_at(file, bytes + directory, 2);
    if (directory + 2 + file->entry_count * ENTRY_BYTES > size) {
        return cut_off(error);
    }
    file->width = value_of(file, TAG_WIDTH, 0);
    file->height = value_of(file, TAG_HEIGHT, 0);
    file->rows_per_strip = value_of(file, TAG_ROWS_PER_STRIP, UINT32_MAX);
    file->samples = value_of(file, TAG_SAMPLES, 1);
    file->sample_bytes = value_of(file, TAG_BITS, 0) / 8;
    file->photometric = value_of(file, TAG_PHOTOMETRIC, file->samples < 3 ? BLACK_IS_ZERO : RGB);
    file->orientation = value_of(file, TAG_ORIENTATION, TOP_LEFT);
    file->premultiplied = value_of(file, TAG_EXTRA_SAMPLES, 0) == PREMULTIPLIED;
    file->strips = find_field(file, TAG_STRIP_OFFSETS);
    if (file->rows_per_strip == 0 || (file->samples > 1 && value_of(file, TAG_BITS, 0) == 0)) {
        return cut_off(error);
    }
    const char *feature = unsupported_feature(file);
    return feature
               ? mote_fail(error, MOTE_ERROR_FORMAT, "the TIFF image %s; save it as a PNG", feature)
               : MOTE_OK;
}

mote_result mote_tiff_measure(const uint8_t *bytes, size_t size, uint64_t *width, uint64_t *height,
                              mote_error *error) {
    tiff file;
    mote_result result = open_tiff(bytes, size, &file, error);
    *width = file.width;
    *height = file.height;
    return result;
}

static void convert_pixel(const tiff *file, const uint8_t *from, uint8_t *to) {
    size_t step = (size_t)file->sample_bytes;
    size_t colors = file->photometric == RGB ? 3 : 1;
    from += file->big_endian ? 0 : step - 1; // the high byte of each sample
    unsigned alpha = file->samples > colors ? from[colors * step] : 255;
    for (size_t channel = 0; channel < 3; channel++) {
        unsigned value = from[channel % colors * step];
        if (file->photometric == WHITE_IS_ZERO) {
            value = 255 - value;
        }
        if (file->premultiplied && alpha > 0) {
            value = value < alpha ? (value * 255 + alpha / 2) / alpha : 255;
        }
        to[channel] = (uint8_t)value;
    }
    to[3] = (uint8_t)alpha;
}

mote_result mote_tiff_decode(const uint8_t *bytes, size_t size, uint8_t *pixels,
                             mote_error *error) {
    tiff file;
    mote_result result = open_tiff(bytes, size, &file, error);
    if (result != MOTE_OK) {
        return result;
    }
    uint64_t pixel_bytes = file.samples * file.sample_bytes;
    uint64_t row_bytes = file.width * pixel_bytes;
    bool from_right = file.orientation == TOP_RIGHT || file.orientation == BOTTOM_RIGHT;
    bool from_bottom = file.orientation >= BOTTOM_RIGHT;
    for (uint64_t y = 0; y < file.height; y++) {
        uint64_t start = item_of(&file, file.strips, y / file.rows_per_strip, size) +
                         y % file.rows_per_strip * row_bytes;
        if (start + row_bytes > size) {
            return cut_off(error);
        }
        uint8_t *row = pixels + (from_bottom ? file.height - 1 - y : y) * file.width * 4;
        for (uint64_t x = 0; x < file.width; x++) {
            convert_pixel(&file, bytes + start + x * pixel_bytes,
                          row + (from_right ? file.width - 1 - x : x) * 4);
        }
    }
    return MOTE_OK;
}
