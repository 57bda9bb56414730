// How the rows of the table of fields are written. Each table defines OWNER as its struct.
//
// To add a setting: append it to its struct, give it a default in defaults.c that keeps the old
// behaviour, append a row with the file version that is being worked on, and run `ninja describe`.
// The order and versions of released rows never change, since snapshots hold a hash of them.
#ifndef MOTE_EFFECT_TABLE_ROWS_H
#define MOTE_EFFECT_TABLE_ROWS_H

#include "base/memory.h"
#include "effect/fields.h"

// Each row starts with one of these five. `since` is the version of the file format.
#define FIELD(since, member, kind, traits) KEY(since, #member, member, kind, traits)
#define KEY(since, key, member, kind, traits)                                                      \
    .version = (since), .name = (key), .offset = offsetof(OWNER, member),                          \
    .type = MOTE_FIELD_##kind, .flags = (traits)
#define CHOICE(since, member, values, traits)                                                      \
    FIELD(since, member, ENUM, traits), .choices = (values)
#define GROUP(since, member, inner) FIELD(since, member, RECORD, 0), .record = &(inner)
#define LIST(since, member, inner, traits) FIELD(since, member, LIST, traits), .record = &(inner)

#define ANGLE MOTE_FIELD_ANGLE
#define LIVE MOTE_FIELD_LIVE
#define LIVE_CURVE MOTE_FIELD_LIVE_CURVE
#define DIRECTION MOTE_FIELD_DIRECTION
#define REQUIRED MOTE_FIELD_REQUIRED

// A number has limits and a slider, and an array has a count.
#define LIMITS(low, high) .min = (low), .max = (high)
#define SLIDER(low, high) .slider_min = (low), .slider_max = (high)
#define COUNT(member, least, most) .count_offset = offsetof(OWNER, member), LIMITS(least, most)

#define BIG MOTE_MAX_MAGNITUDE
#define TURNS(count) ((count)*6.283185307179586)
#define ANY_ANGLE LIMITS(-1e6, 1e6), .unit = "degrees"

#define RECORD(title, table, defaults)                                                             \
    { (title), sizeof(OWNER), (table), MOTE_COUNT_OF(table), (defaults) }

// Defines a mote_condition from an expression in `in`, the mote_scope. tests/effect/conditions.c
// holds each one to what the simulator does.
#define CONDITION(name, text, test)                                                                \
    static bool name##_holds(const mote_scope *in) {                                               \
        return (test);                                                                             \
    }                                                                                              \
    static const mote_condition name = {name##_holds, (text)}

#endif
