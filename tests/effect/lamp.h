// A record with fields and a choice from versions 2 and 3, to test what the table does with those.
#ifndef TESTS_EFFECT_LAMP_H
#define TESTS_EFFECT_LAMP_H

#include "effect/table/rows.h"

typedef struct bulb {
    float watts;
} bulb;

typedef struct shade {
    const char *name;
    float width;
} shade;

typedef struct lamp {
    float height;
    int style;
    // From version 2.
    float glow, flicker;
    shade shade;
    const bulb *bulbs;
    int bulb_count;
} lamp;

enum { STYLE_DESK, STYLE_FLOOR, STYLE_LAVA };

static inline lamp default_lamp(void) {
    return (lamp){.height = 1, .glow = 0.5F, .flicker = 0.5F, .shade.width = 2};
}

static inline void set_lamp_defaults(void *item, int kind) {
    (void)kind;
    *(lamp *)item = default_lamp();
}

static inline void set_bulb_defaults(void *item, int kind) {
    (void)kind;
    *(bulb *)item = (bulb){40};
}

// The record as version 1 had it, or with all that was added later.
static inline mote_record lamp_record(bool newest) {
#define OWNER bulb
    static const mote_field bulb_fields[] = {{FIELD(3, watts, FLOAT, 0), LIMITS(0, 100)}};
    static const mote_record bulb_record = RECORD("bulb", bulb_fields, set_bulb_defaults);
#undef OWNER
#define OWNER shade
    static const mote_field shade_fields[] = {{FIELD(2, name, TEXT, 0)},
                                              {FIELD(2, width, FLOAT, 0), LIMITS(0, 9)}};
    static const mote_record shade_record = RECORD("shade", shade_fields, NULL);
#undef OWNER
#define OWNER lamp
    static const mote_choice styles[] = {{"desk", 1}, {"floor", 1}, {"lava", 2}, {0}};
    static const mote_field fields[] = {{FIELD(1, height, FLOAT, 0), LIMITS(0, 9)},
                                        {CHOICE(1, style, styles, 0)},
                                        {FIELD(2, glow, FLOAT, 0), LIMITS(0, 9)},
                                        {FIELD(2, flicker, FLOAT, 0), LIMITS(0, 9)},
                                        {GROUP(2, shade, shade_record)},
                                        {LIST(2, bulbs, bulb_record, 0), COUNT(bulb_count, 0, 4)}};
    mote_record record = RECORD("lamp", fields, set_lamp_defaults);
#undef OWNER
    record.field_count = newest ? record.field_count : 2;
    return record;
}

#endif
