// One table of every setting in an effect. Validation, copying and hashing walk it, as do the file
// reader and writer, the JSON Schema and the reference page, so none can drift from the others.
#ifndef MOTE_EFFECT_FIELDS_H
#define MOTE_EFFECT_FIELDS_H

#include <mote/effect.h>

#include <string.h>

typedef enum mote_field_type {
    MOTE_FIELD_BOOL,
    MOTE_FIELD_INT,
    MOTE_FIELD_ENUM, // an int that indexes `choices`
    MOTE_FIELD_FLOAT,
    MOTE_FIELD_VEC3,
    MOTE_FIELD_RANGE,
    MOTE_FIELD_VALUE,
    MOTE_FIELD_CURVE,
    MOTE_FIELD_GRADIENT,
    MOTE_FIELD_TEXT,     // a const char *, which may be NULL
    MOTE_FIELD_MATERIAL, // a mote_material
    MOTE_FIELD_LAYER,    // an int that indexes the effect's layers
    MOTE_FIELD_POINTS,   // a const mote_vec3 *, with its count at `count_offset`
    MOTE_FIELD_RECORD,   // a struct that `record` describes
    MOTE_FIELD_LIST      // a pointer to such structs, with their count at `count_offset`
} mote_field_type;

typedef enum mote_field_flag {
    MOTE_FIELD_ANGLE = 1, // radians in C and degrees in files; `unit` is the file's
    MOTE_FIELD_LIVE = 2,  // a change reaches living particles
    // A mote_value whose drawn ranges are birth-time and whose curve is live.
    MOTE_FIELD_LIVE_CURVE = 4,
    MOTE_FIELD_DIRECTION = 8 // a vector that cannot be zero
} mote_field_flag;

typedef struct mote_field {
    const char *name; // the C member's, and the key in a file
    mote_field_type type;
    unsigned flags;
    size_t offset;
    // Limits, in C's units, of each number, or of the count of a list or of points. A mote_value's
    // draws must lie within them once its own `limit` is applied.
    double min, max;
    const char *unit;           // "" for a plain number
    const char *help;           // one sentence
    const char *const *choices; // ends with NULL
    const struct mote_record *record;
    size_t count_offset;
} mote_field;

typedef struct mote_record {
    const char *name;
    size_t size;
    const mote_field *fields;
    int field_count;
    // For the items of lists: fills in the defaults. Those of a force or collider depend on `kind`,
    // its first field; other records ignore it.
    void (*set_defaults)(void *item, int kind);
} mote_record;

// The bytes of a field that is only numbers, or else 0.
static inline size_t mote_plain_size(const mote_field *field) {
    static const size_t sizes[MOTE_FIELD_LIST + 1] = {
        [MOTE_FIELD_BOOL] = sizeof(bool),      [MOTE_FIELD_INT] = sizeof(int),
        [MOTE_FIELD_ENUM] = sizeof(int),       [MOTE_FIELD_FLOAT] = sizeof(float),
        [MOTE_FIELD_VEC3] = sizeof(mote_vec3), [MOTE_FIELD_RANGE] = sizeof(mote_range),
        [MOTE_FIELD_LAYER] = sizeof(int)};
    return sizes[field->type];
}

// The items of a list or of points in the struct `owner`, and how many there are.
static inline const void *mote_field_items(const mote_field *field, const void *owner) {
    const void *items = NULL;
    memcpy(&items, (const char *)owner + field->offset, sizeof items);
    return items;
}

static inline int mote_field_count(const mote_field *field, const void *owner) {
    return *(const int *)((const char *)owner + field->count_offset);
}

extern const mote_record mote_effect_record;   // mote_effect_def
extern const mote_record mote_force_record;    // mote_force
extern const mote_record mote_collider_record; // mote_collider

#endif
