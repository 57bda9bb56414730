// Settings that can be constant, random or changing, and plain curves.
#ifndef EDITOR_PANELS_VALUE_H
#define EDITOR_PANELS_VALUE_H

#include "editor/panels/row.h"

void editor_show_value(const editor_row *row);
void editor_show_curve(const editor_row *row);

typedef enum editor_mode {
    EDITOR_SAME_MODE,
    EDITOR_AS_CONSTANT,
    EDITOR_AS_RANDOM,
    EDITOR_AS_RAMP,
    EDITOR_AS_CURVE
} editor_mode;

// For a value or a range. The first gives menu items, and the second comes after the menu has
// ended.
editor_mode editor_offer_modes(const editor_row *row);
void editor_set_mode(const editor_row *row, editor_mode mode);

#endif
