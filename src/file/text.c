#include "file/text.h"

enum {
    REPLACEMENT = 0xFFFD,
    BYTE_ORDER_MARK = 0xFEFF,
    END_OF_FILE_MARK = 0x1A, // Ctrl-Z
    LONGEST_COMPARED = 63    // letters of a name that count toward a suggestion
};

typedef struct source {
    const uint8_t *bytes;
    size_t size, at;
    size_t unit; // bytes in a code unit
    bool big_endian;
} source;

// Effect files start with a byte-order mark or an ASCII character, so the zeros tell the encoding.
static source detect_encoding(const uint8_t *bytes, size_t size) {
    source from = {.bytes = bytes, .size = size, .unit = 1};
    if (size >= 4 && bytes[0] == 0 && bytes[1] == 0) {
        from.unit = 4;
        from.big_endian = true;
    } else if (size >= 4 && bytes[2] == 0 && bytes[3] == 0 && (bytes[1] == 0 || bytes[1] == 0xFE)) {
        from.unit = 4;
    } else if (size >= 2 && (bytes[0] == 0 || (bytes[0] == 0xFE && bytes[1] == 0xFF))) {
        from.unit = 2;
        from.big_endian = true;
    } else if (size >= 2 && (bytes[1] == 0 || (bytes[0] == 0xFF && bytes[1] == 0xFE))) {
        from.unit = 2;
    }
    from.size -= size % from.unit;
    return from;
}

static uint32_t unit_at(const source *from, size_t at) {
    uint32_t value = 0;
    for (size_t i = 0; i < from->unit; i++) {
        value = value << 8 | from->bytes[at + (from->big_endian ? i : from->unit - 1 - i)];
    }
    return value;
}

static bool is_character(uint32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

static uint32_t from_windows_1252(uint32_t byte) {
    static const uint16_t specials[32] = {
        0x20AC, 0x81,   0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x8D,   0x017D, 0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x9D,   0x017E, 0x0178};
    return byte < 0xA0 ? specials[byte - 0x80] : byte;
}

static uint32_t finish_utf8(source *from, uint32_t lead) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    size_t extra = (size_t)(lead >= 0xC0) + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    bool valid = extra > 0 && lead < 0xF8 && extra <= from->size - from->at;
    uint32_t code = lead & (0x3FU >> extra);
    for (size_t i = 0; valid && i < extra; i++) {
        uint8_t byte = from->bytes[from->at + i];
        valid = (byte & 0xC0) == 0x80;
        code = code << 6 | (byte & 0x3FU);
    }
    if (!valid || code < least[extra] || !is_character(code)) {
        return from_windows_1252(lead);
    }
    from->at += extra;
    return code;
}

static uint32_t next_character(source *from) {
    uint32_t code = unit_at(from, from->at);
    from->at += from->unit;
    if (from->unit == 1) {
        return code < 0x80 ? code : finish_utf8(from, code);
    }
    if (from->unit == 2 && (code & 0xFC00) == 0xD800 && from->at < from->size) {
        uint32_t low = unit_at(from, from->at);
        if ((low & 0xFC00) == 0xDC00) {
            from->at += 2;
            return 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        }
    }
    return is_character(code) ? code : REPLACEMENT;
}

static size_t encode_utf8(uint32_t code, char bytes[4]) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t extra = (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = extra; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (char)(leads[extra] | code);
    return extra + 1;
}

// Writes to `out` unless that is NULL. Returns the length, or SIZE_MAX on meeting a zero.
static size_t transcode(source from, char *out) {
    size_t length = 0;
    uint32_t previous = 0;
    while (from.at < from.size) {
        uint32_t code = next_character(&from);
        if (code == 0) {
            return SIZE_MAX;
        }
        if (code != BYTE_ORDER_MARK && !(code == '\n' && previous == '\r')) {
            char scratch[4];
            length += encode_utf8(code == '\r' ? '\n' : code, out ? out + length : scratch);
        }
        previous = code;
    }
    return length;
}

mote_result mote_text_decode(mote_document *document, const void *bytes, size_t size,
                             mote_text *text) {
    source from = detect_encoding(bytes, size);
    while (from.size > 0) {
        uint32_t last = unit_at(&from, from.size - from.unit);
        if (last != 0 && last != END_OF_FILE_MARK) {
            break;
        }
        from.size -= from.unit;
    }
    size_t length = transcode(from, NULL);
    if (length == SIZE_MAX) {
        return mote_document_fail(document, MOTE_ERROR_FORMAT, 0,
                                  "not an effect file: it is binary, or damaged");
    }
    *text = (mote_text){mote_document_allocate(document, length + 1, 1), length};
    if (!text->chars) {
        return MOTE_ERROR_MEMORY;
    }
    transcode(from, text->chars);
    return MOTE_OK;
}

// ---- Names ----

// tolower() would follow the locale, in which I need not be the capital of i.
static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool mote_starts_with(const char *text, const char *prefix, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (lower(text[i]) != lower(prefix[i])) {
            return false;
        }
    }
    return true;
}

bool mote_same_name(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

int mote_find_name(const char *name, const char *const *names) {
    for (int i = 0; name && names[i]; i++) {
        if (mote_same_name(name, names[i])) {
            return i;
        }
    }
    return -1;
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

// Not strlen(), since a name may be as long as the file.
static size_t compared_length(const char *name) {
    size_t length = 0;
    while (length < LONGEST_COMPARED && name[length]) {
        length++;
    }
    return length;
}

static size_t edit_distance(const char *a, const char *b) {
    size_t rows = compared_length(a);
    size_t columns = compared_length(b);
    size_t costs[3][LONGEST_COMPARED + 1] = {{0}}; // this row and the two before it
    for (size_t i = 0; i <= rows; i++) {
        size_t *row = costs[i % 3];
        const size_t *above = costs[(i + 2) % 3];
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t change = above[j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
            row[j] = least_of(change, least_of(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                lower(a[i - 2]) == lower(b[j - 1])) {
                row[j] = least_of(row[j], costs[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return costs[rows % 3][columns];
}

void mote_nearest_offer(mote_nearest *nearest, const char *name) {
    size_t distance = edit_distance(nearest->wanted, name);
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}
