// Views into an imported file's text, and parsing the numbers in them.
#ifndef MOTE_FILE_IMPORT_SUBSTRING_H
#define MOTE_FILE_IMPORT_SUBSTRING_H

#include <stdbool.h>
#include <stddef.h>

// Not zero-terminated.
typedef struct mote_substring {
    const char *chars;
    size_t length;
} mote_substring;

// The arguments of a "%.*s" that quotes the start of a substring in a message.
#define MOTE_QUOTE(text) (int)((text).length < 60 ? (text).length : 60), (text).chars

mote_substring mote_substring_of(const char *text);
mote_substring mote_substring_after(mote_substring text, size_t count);

// Without the white space at either end, no-break spaces included.
mote_substring mote_substring_trim(mote_substring text);

// These two ignore the case of ASCII letters.
bool mote_substring_is(mote_substring text, const char *word);
bool mote_substring_starts(mote_substring text, const char *prefix);

// Reads digits with a decimal point and an exponent, in any locale, and returns how many characters
// that took: 0 if `text` does not begin with a number. `points` are the characters that are points.
size_t mote_substring_digits(mote_substring text, const char *points, double *number);

// Reads the whole text as a signed number that fits a float, with a decimal point or comma. True,
// yes, false and no are 1 and 0.
bool mote_substring_number(mote_substring text, double *number);

#endif
