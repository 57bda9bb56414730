// What the reader, the writer and the schema of *.mote.json agree on, beside the table of fields.
#ifndef MOTE_FILE_NATIVE_FORMAT_H
#define MOTE_FILE_NATIVE_FORMAT_H

#include "effect/fields.h"

// The curves that have names; this ends with a NULL name. The first has no keys.
extern const mote_choice mote_easings[];
mote_curve mote_easing_curve(int easing, mote_key keys[MOTE_EASING_KEYS]);

// The one of those that has just these keys, or -1.
int mote_find_easing(mote_curve curve);

// The keys that mote_smoothed() makes this curve of, in `keys`; or none.
mote_curve mote_unsmoothed(mote_curve curve, mote_key keys[MOTE_MAX_KEYS]);

// The version of the format in which the curve is written.
int mote_curve_version(mote_curve curve);

// The colours that have names; this ends with NULL.
extern const char *const mote_color_names[];

// Reads such a name, or #rgb, #rgba, #rrggbb or #rrggbbaa.
bool mote_parse_color(const char *text, mote_color *color);

// What a file's number is multiplied by to give the field's.
double mote_field_scale(const mote_field *field);

// The time of key `index` of `count` that are evenly spaced.
float mote_even_time(size_t index, size_t count);

#endif
