// Stretches of a foreign file's text, and the numbers that people and editors write in them.
#ifndef MOTE_FILE_IMPORT_SPAN_H
#define MOTE_FILE_IMPORT_SPAN_H

#include <stdbool.h>
#include <stddef.h>

// Not ended by a zero.
typedef struct mote_span {
    const char *chars;
    size_t length;
} mote_span;

// The arguments of a "%.*s" that quotes the start of a span in a message.
#define MOTE_QUOTE(span) (int)((span).length < 60 ? (span).length : 60), (span).chars

mote_span mote_span_of(const char *text);
mote_span mote_span_after(mote_span span, size_t count);

// Without the white space at either end, no-break spaces included.
mote_span mote_span_trim(mote_span span);

// These two ignore the case of ASCII letters.
bool mote_span_is(mote_span span, const char *word);
bool mote_span_starts(mote_span span, const char *prefix);

// Reads digits with a decimal point and an exponent, in any locale, and returns how many characters
// that took: 0 if `span` does not begin with a number. `points` are the characters that are points.
size_t mote_span_digits(mote_span span, const char *points, double *number);

// Reads the whole span as a signed number that fits a float, with a decimal point or comma. True,
// yes, false and no are 1 and 0.
bool mote_span_number(mote_span span, double *number);

#endif
