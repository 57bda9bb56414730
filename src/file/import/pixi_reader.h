// The state of a PixiJS import, and reading a config's members. PixiJS's y points down, so every y,
// angle and spin is negated as it is read.
#ifndef MOTE_FILE_IMPORT_PIXI_READER_H
#define MOTE_FILE_IMPORT_PIXI_READER_H

#include "file/import/importer.h"
#include "file/json.h"

typedef struct mote_pixi {
    mote_importer *importer;
    const json_t *root;
    mote_layer_def *layer;
    mote_material_def *material;
    int wave;  // particles in each wave
    bool flat; // rather than with behaviours
} mote_pixi;

// `object` may be NULL. Numbers may be written as strings.

double mote_pixi_number(mote_pixi *pixi, const json_t *object, const char *key, double fallback);
bool mote_pixi_flag(mote_pixi *pixi, const json_t *object, const char *key);
// Each end is 0 if it is missing, and is multiplied by `unit`.
mote_range mote_pixi_range(mote_pixi *pixi, const json_t *object, const char *min_key,
                           const char *max_key, double unit);
// The members x and y, turned y-up.
mote_vec3 mote_pixi_point(mote_pixi *pixi, const json_t *object);
// Trimmed; empty for anything but a string. It lasts as long as `value`.
mote_substring mote_pixi_text(const json_t *value);

#endif
