// The fields of settings that are numbers, vectors and ranges.
#ifndef EDITOR_PANELS_NUMBERS_H
#define EDITOR_PANELS_NUMBERS_H

#include "editor/panels/row.h"

// In the units that files use, with no suffix.
ui_number_style editor_number_style(const editor_row *row);

// One number of the row's setting, in C's units.
bool editor_number_field(const editor_row *row, const char *name, ui_rect rect, float *number,
                         const ui_number_style *style);

// One field, or two once its ends have differed. They are kept in order.
bool editor_range_field(const editor_row *row, const char *name, ui_rect rect, mote_range *range,
                        const ui_number_style *style);
bool editor_is_random(const char *name, mote_range range);
// The nearest range of that kind, which the field of this name then shows.
mote_range editor_make_random(const editor_row *row, const char *name, mote_range range,
                              bool random);

void editor_show_int(const editor_row *row);
void editor_show_float(const editor_row *row);
void editor_show_vec3(const editor_row *row);
void editor_show_range(const editor_row *row);
void editor_show_points(const editor_row *row);

// A menu item, if the setting has a word for its maximum.
void editor_offer_max_word(const editor_row *row);

#endif
