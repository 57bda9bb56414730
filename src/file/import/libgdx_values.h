// Converting libGDX's ranges, scaled values and gradients to mote's.
#ifndef MOTE_FILE_IMPORT_LIBGDX_VALUES_H
#define MOTE_FILE_IMPORT_LIBGDX_VALUES_H

#include "file/import/libgdx_text.h"

// Each is 0 for a section that is not active, and is multiplied by `unit`.
mote_range mote_gdx_low(const mote_gdx_section *section, double unit);
mote_value mote_gdx_scaled(const mote_gdx_section *section, double unit);
mote_gradient mote_gdx_gradient(const mote_gdx_section *section);

// The range that a scaled value takes at `time`, or one of the same mean and variance.
mote_range mote_gdx_range_at(const mote_value *value, double time);

// libGDX's own test, which a flat curve of two points passes.
bool mote_gdx_varies(const mote_gdx_section *section);

#endif
