// How particles are drawn: their quads, flipbooks and trails.
#ifndef MOTE_EFFECT_TABLE_LOOK_H
#define MOTE_EFFECT_TABLE_LOOK_H

#include "effect/fields.h"

extern const mote_record mote_look_record, mote_trail_record;

#endif
