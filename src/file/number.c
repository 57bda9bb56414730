#include "file/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 17,
    // Numbers with a decimal exponent in this range are written out in full.
    LEAST_PLAIN_EXPONENT = -6,
    MOST_PLAIN_EXPONENT = 9
};

// `number` rounded to so many digits. The text has the locale's decimal mark, as strtod() expects.
static double rounded(double number, int digits, mote_digits *text) {
    (void)snprintf(text->chars, sizeof text->chars, "%.*e", digits - 1, number);
    return strtod(text->chars, NULL);
}

float mote_scale_number(double number, double scale) {
    double scaled = number * scale;
    if (fabs(scaled) > FLT_MAX) {
        return scaled > 0 ? INFINITY : -INFINITY;
    }
    return (float)scaled;
}

double mote_shortest_number(float value, double scale) {
    double exact = (double)value / scale;
    for (int digits = 1; digits < MOST_DIGITS; digits++) {
        mote_digits text;
        double number = rounded(exact, digits, &text);
        if (mote_scale_number(number, scale) == value) {
            return number;
        }
    }
    return exact;
}

// Writes the digits with the point after the one at `point`, padding with zeros to reach it.
static char *place_point(char *out, const char *digits, int count, int point) {
    for (int i = point < 0 ? point : 0; i < count || i <= point; i++) {
        if (i == point + 1) {
            *out++ = '.';
        }
        *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    return out;
}

mote_digits mote_number_text(double number) {
    mote_digits local;
    int count = 1;
    while (rounded(number, count, &local) != number && count < MOST_DIGITS) {
        count++;
    }
    char digits[MOST_DIGITS] = {0};
    const char *at = local.chars;
    for (int taken = 0; *at && *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9' && taken < count) {
            digits[taken++] = *at;
        }
    }
    int exponent = *at ? (int)strtol(at + 1, NULL, 10) : 0;

    mote_digits text = {{0}};
    char *out = text.chars;
    if (signbit(number)) {
        *out++ = '-';
    }
    if (exponent >= LEAST_PLAIN_EXPONENT && exponent <= MOST_PLAIN_EXPONENT) {
        place_point(out, digits, count, exponent);
    } else {
        out = place_point(out, digits, count, 0);
        (void)snprintf(out, sizeof text.chars - (size_t)(out - text.chars), "e%d", exponent);
    }
    return text;
}
