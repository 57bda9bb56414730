// PixiJS's movement and spawn shapes.
#ifndef MOTE_FILE_IMPORT_PIXI_MOTION_H
#define MOTE_FILE_IMPORT_PIXI_MOTION_H

#include "file/import/pixi_reader.h"

// ---- Movement ----

void mote_pixi_set_speed(mote_pixi *pixi, mote_curve speed, double least);
void mote_pixi_set_acceleration(mote_pixi *pixi, mote_range speed, mote_vec3 acceleration,
                                double max_speed);
// Call it once the sprite's alignment is settled.
void mote_pixi_set_path(mote_pixi *pixi, mote_substring path, mote_curve speed, double least);

// ---- Spawn shapes ----

void mote_pixi_set_rectangle(mote_pixi *pixi, const json_t *rectangle);
void mote_pixi_set_ring(mote_pixi *pixi, const json_t *centre, mote_range radius, bool outward);
// Angles are the file's: clockwise degrees.
void mote_pixi_set_fan(mote_pixi *pixi, double start, double spacing, double distance);
void mote_pixi_set_chains(mote_pixi *pixi, const json_t *chains);

#endif
