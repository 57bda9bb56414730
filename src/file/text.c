#include "file/text.h"

#include "file/charset.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF" // in UTF-8

enum {
    END_OF_FILE_MARK = 0x1A, // Ctrl-Z
    LONGEST_QUOTED = 16,     // bytes of a warning's sample of the text
    LONGEST_COMPARED = 63    // letters of a name that count toward a suggestion
};

// Effect files start with a byte-order mark or an ASCII character, so the zeros identify UTF-16 and
// UTF-32. Returns false for any other text.
static bool find_wide_charset(const uint8_t *bytes, size_t size, mote_charset *charset) {
    if (size >= 4 && bytes[0] == 0 && bytes[1] == 0) {
        *charset = MOTE_CHARSET_UTF32_BE;
    } else if (size >= 4 && bytes[2] == 0 && bytes[3] == 0 && (bytes[1] == 0 || bytes[1] == 0xFE)) {
        *charset = MOTE_CHARSET_UTF32_LE;
    } else if (size >= 2 && (bytes[0] == 0 || (bytes[0] == 0xFE && bytes[1] == 0xFF))) {
        *charset = MOTE_CHARSET_UTF16_BE;
    } else if (size >= 2 && (bytes[1] == 0 || (bytes[0] == 0xFF && bytes[1] == 0xFE))) {
        *charset = MOTE_CHARSET_UTF16_LE;
    } else {
        return false;
    }
    return true;
}

static mote_result convert(mote_document *document, mote_charset charset, const void *bytes,
                           size_t size, mote_text *text) {
    size -= size % mote_charset_unit(charset);
    text->chars = mote_document_allocate(document, mote_utf8_capacity(charset, size) + 1, 1);
    mote_result result = text->chars ? mote_to_utf8(charset, bytes, size, text->chars,
                                                    &text->length, document->allocator)
                                     : MOTE_ERROR_MEMORY;
    if (result == MOTE_ERROR_UNSUPPORTED) {
        return mote_document_fail(document, MOTE_ERROR_FORMAT, 0,
                                  "this system cannot convert the file's text; save it as UTF-8");
    }
    return result == MOTE_OK ? MOTE_OK : mote_document_out_of_memory(document);
}

// Drops byte-order marks and padding, and makes every line end \n. False if the text has a zero.
static bool normalize(mote_text *text) {
    char *chars = text->chars;
    size_t end = text->length;
    while (end > 0 && (chars[end - 1] == '\0' || chars[end - 1] == END_OF_FILE_MARK)) {
        end--;
    }
    if (memchr(chars, '\0', end)) {
        return false;
    }
    chars[end] = '\0';
    char *out = chars;
    for (const char *at = chars; *at; at++) {
        if (*at == BYTE_ORDER_MARK[0] && strncmp(at, BYTE_ORDER_MARK, 3) == 0) {
            at += 2;
        } else if (*at != '\r') {
            *out++ = *at;
        } else if (at[1] != '\n') {
            *out++ = '\n';
        }
    }
    *out = '\0';
    text->length = (size_t)(out - chars);
    return true;
}

// Quotes the first characters outside ASCII, so that the user can tell whether the guess was right.
static void warn_of_windows_1252(mote_document *document, const char *name, const char *text) {
    int line = 1;
    for (; *text && (uint8_t)*text < 0x80; text++) {
        line += *text == '\n';
    }
    int length = 0;
    while ((uint8_t)text[length] >= 0x80 &&
           (length < LONGEST_QUOTED || (text[length] & 0xC0) == 0x80)) {
        length++;
    }
    mote_error warning;
    mote_fail(&warning, MOTE_OK,
              "the text is not UTF-8, so Windows-1252 was assumed, which gives \"%.*s\" here; save "
              "the file as UTF-8",
              length, text);
    if (name) {
        mote_document_warn(document, 0, "%.150s:%d: %s", name, line, warning.message);
    } else {
        mote_document_warn(document, line, "%s", warning.message);
    }
}

mote_result mote_text_decode_named(mote_document *document, const char *name, const void *bytes,
                                   size_t size, mote_text *text) {
    *text = (mote_text){0};
    mote_charset charset = MOTE_CHARSET_WINDOWS_1252;
    bool wide = find_wide_charset(bytes, size, &charset);
    bool guessed = !wide && !mote_is_utf8(bytes, size);
    mote_result result = MOTE_OK;
    if (wide || guessed) {
        size_t mark = size >= 3 && guessed && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        result = convert(document, charset, (const char *)bytes + mark, size - mark, text);
    } else {
        *text = (mote_text){mote_document_copy_text(document, bytes, size), size};
    }
    if (result != MOTE_OK || !text->chars) {
        return text->chars ? result : MOTE_ERROR_MEMORY;
    }
    if (!normalize(text)) {
        return mote_document_fail(document, MOTE_ERROR_FORMAT, 0,
                                  "not an effect file: it is binary, or damaged");
    }
    if (guessed) {
        warn_of_windows_1252(document, name, text->chars);
    }
    return MOTE_OK;
}

mote_result mote_text_decode(mote_document *document, const void *bytes, size_t size,
                             mote_text *text) {
    return mote_text_decode_named(document, NULL, bytes, size, text);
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
