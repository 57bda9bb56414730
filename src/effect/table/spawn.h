// When and where particles spawn, and their initial velocity.
#ifndef MOTE_EFFECT_TABLE_SPAWN_H
#define MOTE_EFFECT_TABLE_SPAWN_H

#include "effect/fields.h"

extern const mote_record mote_emission_record, mote_shape_record, mote_launch_record;

#endif
