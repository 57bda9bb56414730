#include "file/import/substring.h"

#include <float.h>
#include <stdint.h>
#include <string.h>

mote_substring mote_substring_of(const char *text) {
    return (mote_substring){text, strlen(text)};
}

mote_substring mote_substring_after(mote_substring text, size_t count) {
    return (mote_substring){text.chars + count, text.length - count};
}

// How many bytes of white space `chars` begins with, counting one character.
static size_t space_at(const char *chars, size_t length) {
    if (length >= 2 && memcmp(chars, "\xC2\xA0", 2) == 0) {
        return 2;
    }
    return length >= 1 && (*chars == ' ' || (*chars >= '\t' && *chars <= '\r'));
}

mote_substring mote_substring_trim(mote_substring text) {
    for (size_t count = 0; (count = space_at(text.chars, text.length)) > 0;) {
        text = mote_substring_after(text, count);
    }
    while (text.length > 0) {
        const char *end = text.chars + text.length;
        size_t count = text.length >= 2 && space_at(end - 2, 2) == 2 ? 2 : space_at(end - 1, 1);
        if (count == 0) {
            break;
        }
        text.length -= count;
    }
    return text;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool mote_substring_starts(mote_substring text, const char *prefix) {
    for (size_t i = 0; prefix[i] != '\0'; i++) {
        if (i == text.length || lower(text.chars[i]) != lower(prefix[i])) {
            return false;
        }
    }
    return true;
}

bool mote_substring_is(mote_substring text, const char *word) {
    return text.length == strlen(word) && mote_substring_starts(text, word);
}

static bool is_digit_at(mote_substring text, size_t at) {
    return at < text.length && text.chars[at] >= '0' && text.chars[at] <= '9';
}

// Adds to `exponent` the one at `at`, if there is one, and returns where it ends.
static size_t read_exponent(mote_substring text, size_t at, int64_t *exponent) {
    mote_substring rest = mote_substring_after(text, at);
    bool negative = mote_substring_starts(rest, "e-");
    size_t end = at + (negative || mote_substring_starts(rest, "e+") ? 2 : 1);
    if (!mote_substring_starts(rest, "e") || !is_digit_at(text, end)) {
        return at;
    }
    int64_t power = 0;
    for (; is_digit_at(text, end); end++) {
        power = power < INT32_MAX ? power * 10 + (text.chars[end] - '0') : power;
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

size_t mote_substring_digits(mote_substring text, const char *points, double *number) {
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool any = false;
    bool fraction = false;
    size_t at = 0;
    for (; at < text.length; at++) {
        if (is_digit_at(text, at)) {
            bool fits = digits < UINT64_MAX / 10 - 1;
            digits = fits ? digits * 10 + (uint64_t)(text.chars[at] - '0') : digits;
            exponent += (fits ? 0 : 1) - (fraction ? 1 : 0);
            any = true;
        } else if (!fraction && text.chars[at] != '\0' && strchr(points, text.chars[at])) {
            fraction = true;
        } else {
            break;
        }
    }
    if (!any) {
        return 0;
    }
    at = read_exponent(text, at, &exponent);
    *number = times_power_of_ten((double)digits, exponent);
    return at;
}

bool mote_substring_number(mote_substring text, double *number) {
    static const char typeset_minus[] = "\xE2\x88\x92";
    text = mote_substring_trim(text);
    bool yes = mote_substring_is(text, "true") || mote_substring_is(text, "yes");
    if (yes || mote_substring_is(text, "false") || mote_substring_is(text, "no")) {
        *number = yes;
        return true;
    }
    bool typeset = mote_substring_starts(text, typeset_minus);
    bool negative = typeset || mote_substring_starts(text, "-");
    if (negative || mote_substring_starts(text, "+")) {
        text = mote_substring_after(text, typeset ? strlen(typeset_minus) : 1);
    }
    double size = 0;
    if (text.length == 0 || mote_substring_digits(text, ".,", &size) != text.length ||
        size > FLT_MAX) {
        return false;
    }
    *number = negative ? -size : size;
    return true;
}
