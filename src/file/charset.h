// Converting text to UTF-8 with the system's converter: iconv, or the Windows API.
#ifndef MOTE_FILE_CHARSET_H
#define MOTE_FILE_CHARSET_H

#include <mote/base.h>

typedef enum mote_charset {
    MOTE_CHARSET_WINDOWS_1252,
    MOTE_CHARSET_UTF16_LE,
    MOTE_CHARSET_UTF16_BE,
    MOTE_CHARSET_UTF32_LE,
    MOTE_CHARSET_UTF32_BE
} mote_charset;

// Bytes in a code unit.
static inline size_t mote_charset_unit(mote_charset charset) {
    static const size_t units[] = {1, 2, 2, 4, 4};
    return units[charset];
}

// The most UTF-8 that `size` bytes can become: 3 bytes for a code unit, or 4 for one of UTF-32.
static inline size_t mote_utf8_capacity(mote_charset charset, size_t size) {
    size_t unit = mote_charset_unit(charset);
    return unit == 4 ? size : size / unit * 3;
}

// Sizes are under 512 MiB.

bool mote_is_utf8(const void *bytes, size_t size);

// Converts whole code units into `utf8`, which has room for mote_utf8_capacity() bytes, and sets
// `length`. A unit that is no character becomes a placeholder. Fails with MOTE_ERROR_MEMORY, or
// with MOTE_ERROR_UNSUPPORTED if the system has no converter for `charset`.
mote_result mote_to_utf8(mote_charset charset, const void *bytes, size_t size, char *utf8,
                         size_t *length, const mote_allocator *allocator);

#endif
