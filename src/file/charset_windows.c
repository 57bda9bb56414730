#include "file/charset.h"

#include "base/memory.h"
#include "image/bytes.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

bool mote_is_utf8(const void *bytes, size_t size) {
    return size == 0 ||
           MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, (int)size, NULL, 0) > 0;
}

// Windows has no converter from UTF-32 or from big-endian UTF-16, so their units are repacked as
// its own UTF-16. Returns how many that makes.
static int repack(mote_charset charset, const uint8_t *bytes, size_t size, wchar_t *wide) {
    size_t unit = mote_charset_unit(charset);
    bool big_endian = charset == MOTE_CHARSET_UTF16_BE || charset == MOTE_CHARSET_UTF32_BE;
    int count = 0;
    for (const uint8_t *at = bytes; at < bytes + size; at += unit) {
        uint64_t code = big_endian ? mote_big_endian(at, unit) : mote_little_endian(at, unit);
        if (code > 0xFFFF && code <= 0x10FFFF) {
            wide[count++] = (wchar_t)(0xD800 + ((code - 0x10000) >> 10));
            code = 0xDC00 + (code & 0x3FF);
        }
        wide[count++] = (wchar_t)(code <= 0xFFFF ? code : 0xFFFD);
    }
    return count;
}

mote_result mote_to_utf8(mote_charset charset, const void *bytes, size_t size, char *utf8,
                         size_t *length, const mote_allocator *allocator) {
    *length = 0;
    if (size == 0) {
        return MOTE_OK;
    }
    wchar_t *wide = mote_allocate(allocator, size * sizeof *wide);
    if (!wide) {
        return MOTE_ERROR_MEMORY;
    }
    int count = charset == MOTE_CHARSET_WINDOWS_1252
                    ? MultiByteToWideChar(1252, 0, bytes, (int)size, wide, (int)size)
                    : repack(charset, bytes, size, wide);
    *length = (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, count, utf8,
                                          (int)mote_utf8_capacity(charset, size), NULL, NULL);
    mote_release(allocator, wide, size * sizeof *wide);
    return *length > 0 ? MOTE_OK : MOTE_ERROR_UNSUPPORTED;
}
