#include "file/import/binary_plist.h"

#include "image/bytes.h"

#include <string.h>

enum { MAGIC_BYTES = 8, TRAILER_BYTES = 32, LONGEST_UTF16 = 4096 };
enum { SIMPLE = 0, INTEGER = 1, REAL = 2, DATA = 4, ASCII = 5, UTF16 = 6, DICTIONARY = 13 };

typedef struct plist {
    mote_importer *importer;
    const uint8_t *bytes;
    size_t size; // without the trailer
    const uint8_t *offsets;
    size_t offset_size, reference_size;
    uint64_t object_count;
} plist;

typedef struct object {
    int type;
    uint64_t length;     // the low nibble, or the longer count that follows it
    const uint8_t *body; // NULL if the object is out of bounds
} object;

static void damaged(const plist *file) {
    mote_import_fail(file->importer, MOTE_ERROR_FORMAT, 0,
                     "the binary plist is cut off or damaged");
}

static uint64_t body_bytes(const plist *file, object item) {
    switch (item.type) {
    case INTEGER:
    case REAL:
        return UINT64_C(1) << item.length;
    case DATA:
    case ASCII:
        return item.length;
    case UTF16:
        return item.length * 2;
    case DICTIONARY:
        return item.length * 2 * file->reference_size;
    default:
        return 0;
    }
}

static object object_at(const plist *file, uint64_t index) {
    uint64_t at =
        index < file->object_count
            ? mote_big_endian(file->offsets + index * file->offset_size, file->offset_size)
            : file->size;
    if (at >= file->size) {
        return (object){0};
    }
    object item = {file->bytes[at] >> 4, file->bytes[at] & 15U, NULL};
    at++;
    if (item.type >= DATA && item.length == 15) {
        // The trailer follows, so there is always a byte to look at.
        size_t width = (size_t)1 << (file->bytes[at] & 3);
        if ((file->bytes[at] & 0xFC) != 0x10 || at + 1 + width > file->size) {
            return (object){0};
        }
        item.length = mote_big_endian(file->bytes + at + 1, width);
        at += 1 + width;
    }
    if (item.length > file->size + 15 || body_bytes(file, item) > file->size - at) {
        return (object){0};
    }
    item.body = file->bytes + at;
    return item;
}

static double number_of(object item) {
    if (item.type == SIMPLE) {
        return item.length == 9; // true
    }
    size_t width = (size_t)1 << item.length;
    uint64_t bits =
        width > 8 ? mote_big_endian(item.body + width - 8, 8) : mote_big_endian(item.body, width);
    if (item.type == INTEGER) {
        return bits > INT64_MAX ? -(double)(~bits + 1) : (double)bits;
    }
    if (width == sizeof(float)) {
        uint32_t narrow = (uint32_t)bits;
        float number = 0;
        memcpy(&number, &narrow, sizeof number);
        return number;
    }
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static mote_substring text_of(const plist *file, object item) {
    if (item.type == ASCII || item.type == DATA) {
        return (mote_substring){(const char *)item.body, (size_t)item.length};
    }
    // Text this long is a comment of some kind: names are shorter, and base64 is ASCII.
    if (item.type != UTF16 || item.length > LONGEST_UTF16) {
        return mote_substring_of("");
    }
    uint8_t marked[2 + 2 * LONGEST_UTF16] = {0xFE, 0xFF};
    memcpy(marked + 2, item.body, (size_t)item.length * 2);
    mote_text text = {0};
    mote_result result =
        mote_text_decode(file->importer->document, marked, 2 + (size_t)item.length * 2, &text);
    return mote_import_check(file->importer, result) ? (mote_substring){text.chars, text.length}
                                                     : mote_substring_of("");
}

static void read_entry(const plist *file, object root, uint64_t index, mote_settings *settings) {
    size_t width = file->reference_size;
    object key = object_at(file, mote_big_endian(root.body + index * width, width));
    object value =
        object_at(file, mote_big_endian(root.body + (root.length + index) * width, width));
    if (!key.body || !value.body ||
        (value.type == REAL && value.length != 2 && value.length != 3)) {
        damaged(file);
        return;
    }
    mote_setting setting = {.name = text_of(file, key), .is_number = value.type <= REAL};
    setting.text = text_of(file, value);
    setting.number = setting.is_number ? number_of(value) : 0;
    mote_settings_add(settings, setting);
}

// Returns the root.
static object open_plist(plist *file, size_t size) {
    if (size <= MAGIC_BYTES + TRAILER_BYTES) {
        return (object){0};
    }
    file->size = size - TRAILER_BYTES;
    const uint8_t *trailer = file->bytes + file->size;
    file->offset_size = trailer[6];
    file->reference_size = trailer[7];
    file->object_count = mote_big_endian(trailer + 8, 8);
    uint64_t table = mote_big_endian(trailer + 24, 8);
    if (file->offset_size < 1 || file->offset_size > 8 || file->reference_size < 1 ||
        file->reference_size > 8 || table > file->size ||
        file->object_count > (file->size - table) / file->offset_size) {
        return (object){0};
    }
    file->offsets = file->bytes + table;
    return object_at(file, mote_big_endian(trailer + 16, 8));
}

void mote_settings_read_binary(mote_settings *settings, const uint8_t *bytes, size_t size) {
    plist file = {.importer = settings->importer, .bytes = bytes};
    object root = open_plist(&file, size);
    if (!root.body) {
        damaged(&file);
        return;
    }
    uint64_t count = root.type == DICTIONARY ? root.length : 0;
    for (uint64_t i = 0; i < count && file.importer->result == MOTE_OK; i++) {
        read_entry(&file, root, i, settings);
    }
}
