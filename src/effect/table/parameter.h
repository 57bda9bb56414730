// The records of parameter.c, for the table's other parts.
#ifndef MOTE_EFFECT_TABLE_PARAMETER_H
#define MOTE_EFFECT_TABLE_PARAMETER_H

#include "effect/fields.h"

extern const mote_record mote_parameter_record, mote_binding_record;

#endif
