// A curve as a graph whose keys are dragged.
#ifndef EDITOR_PANELS_CURVE_H
#define EDITOR_PANELS_CURVE_H

#include "editor/panels/row.h"

// A small picture that opens and closes the editor, with `caption` beside it. What it draws is
// `from` plus `times` the curve. Returns whether the editor is open.
bool editor_curve_button(ui_rect rect, mote_curve curve, float from, float times,
                         const char *caption);
void editor_open_curve(void);

// Under the row. After a change, `curve` points at keys that last until the next call.
bool editor_edit_curve(mote_curve *curve, float least, float most);

#endif
