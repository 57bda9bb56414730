// PixiJS particle-emitter configs: flat (versions 1 to 4) and with behaviours (version 5). Their y
// points down, so every y, angle and spin is negated on the way in.
#ifndef MOTE_FILE_IMPORT_PIXI_H
#define MOTE_FILE_IMPORT_PIXI_H

#include "file/import/importer.h"
#include "file/json.h"

void mote_import_pixi(mote_importer *importer, mote_text *text);

typedef struct mote_pixi {
    mote_importer *importer;
    const json_t *root;
    mote_layer_def *layer;
    mote_material_def *material;
    int wave;  // particles in each
    bool flat; // rather than with behaviours
} mote_pixi;

// The two dialects, which share all that follows.
void mote_pixi_read_flat(mote_pixi *pixi);
void mote_pixi_read_behaviors(mote_pixi *pixi, const json_t *behaviors);

// ---- Members of an object, which may be NULL. Numbers may be typed as strings. ----

double mote_pixi_number(mote_pixi *pixi, const json_t *object, const char *key, double fallback);
bool mote_pixi_flag(mote_pixi *pixi, const json_t *object, const char *key);
// Each end is 0 if it is missing, and is multiplied by `unit`.
mote_range mote_pixi_range(mote_pixi *pixi, const json_t *object, const char *min_key,
                           const char *max_key, double unit);
// The members x and y, turned y-up.
mote_vec3 mote_pixi_point(mote_pixi *pixi, const json_t *object);
// Trimmed; empty for anything but a string. It lasts as long as `value`.
mote_span mote_pixi_text(const json_t *value);

// ---- Values over life: a constant, {start, end} or {list}, with every ease applied ----

// Has at least one key, unless the import has failed.
mote_curve mote_pixi_curve(mote_pixi *pixi, const json_t *object, const char *key, double fallback);
mote_gradient mote_pixi_gradient(mote_pixi *pixi, const json_t *object, const char *key);
// The curve times a factor drawn from `least` to 1.
mote_value mote_pixi_value(mote_curve curve, double least);

// ---- Movement ----

void mote_pixi_set_speed(mote_pixi *pixi, mote_curve speed, double least);
void mote_pixi_set_acceleration(mote_pixi *pixi, mote_range speed, mote_vec3 acceleration,
                                double max_speed);
// Call it once the sprite's alignment is settled.
void mote_pixi_set_path(mote_pixi *pixi, mote_span path, mote_curve speed, double least);

// ---- Spawn shapes ----

void mote_pixi_set_rectangle(mote_pixi *pixi, const json_t *rectangle);
void mote_pixi_set_ring(mote_pixi *pixi, const json_t *centre, mote_range radius, bool outward);
// Angles are the file's: clockwise degrees.
void mote_pixi_set_fan(mote_pixi *pixi, double start, double spacing, double distance);
void mote_pixi_set_chains(mote_pixi *pixi, const json_t *chains);

// ---- Painting ----

void mote_pixi_set_blend(mote_pixi *pixi, const json_t *object);
// `names` is one name or an array of them.
void mote_pixi_set_textures(mote_pixi *pixi, const json_t *names, mote_pick pick);
// `animations` is one animation or an array of them.
void mote_pixi_set_animations(mote_pixi *pixi, const json_t *animations);

#endif
