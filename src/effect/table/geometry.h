// The rows for the geometry that particles are drawn as.
#ifndef MOTE_EFFECT_TABLE_GEOMETRY_H
#define MOTE_EFFECT_TABLE_GEOMETRY_H

#include "effect/fields.h"

extern const mote_record mote_geometry_record;

#endif
