// A gradient as a bar whose stops are dragged, with the colour picker under it in the panel.
#ifndef EDITOR_PANELS_GRADIENT_H
#define EDITOR_PANELS_GRADIENT_H

#include "editor/panels/row.h"

void editor_show_gradient(const editor_row *row);

// As a bar. `opaque` leaves its alpha out.
void editor_draw_gradient(ui_rect rect, mote_gradient gradient, bool opaque);

#endif
