// How particles move: accelerations, forces and colliders.
#ifndef MOTE_EFFECT_TABLE_MOTION_H
#define MOTE_EFFECT_TABLE_MOTION_H

#include "effect/fields.h"

extern const mote_record mote_motion_record;

#endif
