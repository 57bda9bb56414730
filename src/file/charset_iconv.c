#include "file/charset.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

static bool open_converter(const char *from, iconv_t *converter) {
    *converter = iconv_open("UTF-8", from);
    return (intptr_t)*converter != -1;
}

bool mote_is_utf8(const void *bytes, size_t size) {
    iconv_t converter;
    if (!open_converter("UTF-8", &converter)) {
        return true; // every iconv has UTF-8 built in, and the parsers check it again
    }
    char *in = (char *)bytes; // iconv() takes no const
    bool valid = true;
    while (valid && size > 0) {
        char discarded[1 << 14];
        char *out = discarded;
        size_t room = sizeof discarded;
        valid = iconv(converter, &in, &size, &out, &room) != (size_t)-1 || errno == E2BIG;
    }
    iconv_close(converter);
    return valid;
}

mote_result mote_to_utf8(mote_charset charset, const void *bytes, size_t size, char *utf8,
                         size_t *length, const mote_allocator *allocator) {
    static const char names[][16] = {"WINDOWS-1252", "UTF-16LE", "UTF-16BE", "UTF-32LE",
                                     "UTF-32BE"};
    static const char replacement[3] = {'\xEF', '\xBF', '\xBD'}; // U+FFFD
    (void)allocator;
    iconv_t converter;
    if (!open_converter(names[charset], &converter)) {
        return errno == ENOMEM ? MOTE_ERROR_MEMORY : MOTE_ERROR_UNSUPPORTED;
    }
    size_t unit = mote_charset_unit(charset);
    size_t room = mote_utf8_capacity(charset, size);
    char *in = (char *)bytes;
    char *out = utf8;
    while (iconv(converter, &in, &size, &out, &room) == (size_t)-1 && size >= unit &&
           room >= sizeof replacement) {
        memcpy(out, replacement, sizeof replacement);
        out += sizeof replacement;
        room -= sizeof replacement;
        in += unit;
        size -= unit;
    }
    iconv_close(converter);
    *length = (size_t)(out - utf8);
    return MOTE_OK;
}
