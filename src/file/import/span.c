#include "file/import/span.h"

#include <float.h>
#include <stdint.h>
#include <string.h>

mote_span mote_span_of(const char *text) {
    return (mote_span){text, strlen(text)};
}

mote_span mote_span_after(mote_span span, size_t count) {
    return (mote_span){span.chars + count, span.length - count};
}

// How many bytes of white space `chars` begins with, counting one character.
static size_t space_at(const char *chars, size_t length) {
    if (length >= 2 && memcmp(chars, "\xC2\xA0", 2) == 0) {
        return 2;
    }
    return length >= 1 && (*chars == ' ' || (*chars >= '\t' && *chars <= '\r'));
}

mote_span mote_span_trim(mote_span span) {
    for (size_t count = 0; (count = space_at(span.chars, span.length)) > 0;) {
        span = mote_span_after(span, count);
    }
    while (span.length > 0) {
        const char *end = span.chars + span.length;
        size_t count = span.length >= 2 && space_at(end - 2, 2) == 2 ? 2 : space_at(end - 1, 1);
        if (count == 0) {
            break;
        }
        span.length -= count;
    }
    return span;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool mote_span_starts(mote_span span, const char *prefix) {
    for (size_t i = 0; prefix[i] != '\0'; i++) {
        if (i == span.length || lower(span.chars[i]) != lower(prefix[i])) {
            return false;
        }
    }
    return true;
}

bool mote_span_is(mote_span span, const char *word) {
    return span.length == strlen(word) && mote_span_starts(span, word);
}

static bool is_digit_at(mote_span span, size_t at) {
    return at < span.length && span.chars[at] >= '0' && span.chars[at] <= '9';
}

// Adds to `exponent` the one at `at`, if there is one, and returns where it ends.
static size_t read_exponent(mote_span span, size_t at, int64_t *exponent) {
    mote_span rest = mote_span_after(span, at);
    bool negative = mote_span_starts(rest, "e-");
    size_t end = at + (negative || mote_span_starts(rest, "e+") ? 2 : 1);
    if (!mote_span_starts(rest, "e") || !is_digit_at(span, end)) {
        return at;
    }
    int64_t power = 0;
    for (; is_digit_at(span, end); end++) {
        power = power < INT32_MAX ? power * 10 + (span.chars[end] - '0') : power;
    }
    *exponent += negative ? -power : power;
    return end;
}

// Exact for the short numbers that people type, and otherwise far closer than a float can tell.
static double times_power_of_ten(double number, int64_t exponent) {
    double power = 1;
    for (int64_t i = 0; i < exponent || i < -exponent; i++) {
        if (i == 300) {
            return exponent > 0 && number > 0 ? DBL_MAX : 0;
        }
        power *= 10;
    }
    return exponent < 0 ? number / power : number * power;
}

size_t mote_span_digits(mote_span span, const char *points, double *number) {
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool any = false;
    bool fraction = false;
    size_t at = 0;
    for (; at < span.length; at++) {
        if (is_digit_at(span, at)) {
            bool fits = digits < UINT64_MAX / 10 - 1;
            digits = fits ? digits * 10 + (uint64_t)(span.chars[at] - '0') : digits;
            exponent += (fits ? 0 : 1) - (fraction ? 1 : 0);
            any = true;
        } else if (!fraction && span.chars[at] != '\0' && strchr(points, span.chars[at])) {
            fraction = true;
        } else {
            break;
        }
    }
    if (!any) {
        return 0;
    }
    at = read_exponent(span, at, &exponent);
    *number = times_power_of_ten((double)digits, exponent);
    return at;
}

bool mote_span_number(mote_span span, double *number) {
    static const char typeset_minus[] = "\xE2\x88\x92";
    span = mote_span_trim(span);
    bool yes = mote_span_is(span, "true") || mote_span_is(span, "yes");
    if (yes || mote_span_is(span, "false") || mote_span_is(span, "no")) {
        *number = yes;
        return true;
    }
    bool typeset = mote_span_starts(span, typeset_minus);
    bool negative = typeset || mote_span_starts(span, "-");
    if (negative || mote_span_starts(span, "+")) {
        span = mote_span_after(span, typeset ? strlen(typeset_minus) : 1);
    }
    double size = 0;
    if (span.length == 0 || mote_span_digits(span, ".,", &size) != span.length || size > FLT_MAX) {
        return false;
    }
    *number = negative ? -size : size;
    return true;
}
