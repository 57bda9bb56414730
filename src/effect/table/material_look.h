// The groups of a material's settings that give it a look with no shader.
#ifndef MOTE_EFFECT_TABLE_MATERIAL_LOOK_H
#define MOTE_EFFECT_TABLE_MATERIAL_LOOK_H

#include "effect/fields.h"

extern const mote_record mote_uv_record;
extern const mote_record mote_mask_record;
extern const mote_record mote_dissolve_record;
extern const mote_record mote_rim_record;
extern const mote_record mote_distortion_record;

#endif
