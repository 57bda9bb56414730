// One table describes every setting of an effect and of a material; its rows are in table/.
// Validation, copying, hashing, the file reader and writer, the JSON Schema, the field reference
// and the search for unused settings all walk it, so none can drift from the others.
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
    MOTE_FIELD_COLOR,
    MOTE_FIELD_TEXT,      // a const char *, which may be NULL
    MOTE_FIELD_MATERIAL,  // a mote_material
    MOTE_FIELD_LAYER,     // an int that indexes the effect's layers
    MOTE_FIELD_PARAMETER, // an int that indexes its parameters
    MOTE_FIELD_SHADER,    // a mote_shader
    MOTE_FIELD_IMAGE,     // a mote_image, which may have no pixels
    MOTE_FIELD_RECORD,    // a struct that `record` describes
    // The rest are arrays: a pointer, with an int count at `count_offset`.
    MOTE_FIELD_POINTS, // of mote_vec3
    // Of `width` floats for each vertex of a mote_mesh, or NULL. The count is the mesh's own.
    MOTE_FIELD_PER_VERTEX,
    MOTE_FIELD_TRIANGLES, // of a mote_mesh: three uint32_t each
    MOTE_FIELD_IMAGES,    // of mote_image
    MOTE_FIELD_UNIFORMS,  // of mote_uniform
    MOTE_FIELD_TEXTURES,  // of mote_texture
    MOTE_FIELD_LIST       // of structs that `record` describes
} mote_field_type;

typedef enum mote_field_flag {
    MOTE_FIELD_ANGLE = 1,      // radians in C and degrees in files; `unit` is the file's
    MOTE_FIELD_LIVE = 2,       // a change reaches living particles
    MOTE_FIELD_LIVE_CURVE = 4, // a mote_value whose ranges are birth-time and whose curve is live
    MOTE_FIELD_DIRECTION = 8,  // a vector that cannot be zero
    MOTE_FIELD_REQUIRED = 16   // a file must give it
} mote_field_flag;

// Finds a material's settings by its id. `find` returns NULL for an unknown one.
typedef struct mote_material_lookup {
    const mote_material_def *(*find)(const void *user, mote_material id);
    const void *user;
} mote_material_lookup;

// Where a setting is, within a valid effect or material.
typedef struct mote_scope {
    const void *owner; // the struct that has the field
    // Each is NULL outside one.
    const mote_effect_def *effect;
    const mote_layer_def *layer;
    mote_material_lookup materials;
} mote_scope;

// Something without which a setting has no effect.
typedef struct mote_condition {
    bool (*holds)(const mote_scope *in);
    const char *text; // completes "it needs ...", with the names that a file uses
} mote_condition;

// A value of an enum.
typedef struct mote_choice {
    const char *name;
    int version; // of the file format, from which on it may be used
} mote_choice;

enum { MOTE_MOST_CONDITIONS = 3 };

typedef struct mote_field {
    const char *name; // the key in a file, which is the C member's name but for `image` and `user`
    mote_field_type type;
    int version; // of the file format that brought it
    unsigned flags;
    size_t offset, count_offset;
    int width; // of MOTE_FIELD_PER_VERTEX

    // Limits, in C's units: of each number, of an array's count, or of a shader's bytes. Those of a
    // mote_value bind its samples after its own `limit` is applied.
    double min, max;
    // The part of the limits that a slider covers, in C's units. Lengths suit a scene in pixels.
    double slider_min, slider_max;
    const char *max_word; // what a file may write for `max`, such as "forever"; or NULL
    const char *unit;     // NULL for a plain number
    const char *help;

    const mote_choice *choices; // ends with a NULL name
    const struct mote_record *record;

    // Conditions, each of which may be NULL. The field applies when all of its `needs` hold, and
    // all those of the groups and lists that it is in.
    const mote_condition *needs[MOTE_MOST_CONDITIONS];
    const mote_condition *part_needs[3]; // for a vector's x, y and z, or a range's min and max
    const mote_condition *change_needs;  // for a value or gradient to change over time
} mote_field;

typedef struct mote_record {
    const char *name;
    size_t size;
    const mote_field *fields;
    int field_count;
    // NULL for a group, whose defaults are its owner's. See mote_kind_field() for `kind`.
    void (*set_defaults)(void *item, int kind);
} mote_record;

extern const mote_record mote_effect_record;   // mote_effect_def
extern const mote_record mote_layer_record;    // mote_layer_def
extern const mote_record mote_force_record;    // mote_force
extern const mote_record mote_collider_record; // mote_collider
extern const mote_record mote_mesh_record;     // mote_mesh, as a group
extern const mote_record mote_material_record; // mote_material_def, less what files lack

// ---- Reaching a field's data ----

// The bytes of a field that is only numbers, or else 0.
static inline size_t mote_plain_size(const mote_field *field) {
    static const size_t sizes[MOTE_FIELD_LIST + 1] = {
        [MOTE_FIELD_BOOL] = sizeof(bool),       [MOTE_FIELD_INT] = sizeof(int),
        [MOTE_FIELD_ENUM] = sizeof(int),        [MOTE_FIELD_FLOAT] = sizeof(float),
        [MOTE_FIELD_VEC3] = sizeof(mote_vec3),  [MOTE_FIELD_RANGE] = sizeof(mote_range),
        [MOTE_FIELD_LAYER] = sizeof(int),       [MOTE_FIELD_PARAMETER] = sizeof(int),
        [MOTE_FIELD_COLOR] = sizeof(mote_color)};
    return sizes[field->type];
}

static inline bool mote_field_is_array(const mote_field *field) {
    return field->type >= MOTE_FIELD_POINTS;
}

// The items of an array in the struct `owner`, and how many there are.
static inline const void *mote_field_items(const mote_field *field, const void *owner) {
    const void *items = NULL;
    memcpy(&items, (const char *)owner + field->offset, sizeof items);
    return items;
}

static inline int mote_field_count(const mote_field *field, const void *owner) {
    const bool is_absent = field->type == MOTE_FIELD_PER_VERTEX && !mote_field_items(field, owner);
    return is_absent ? 0 : *(const int *)((const char *)owner + field->count_offset);
}

static inline void mote_field_set_items(const mote_field *field, void *owner, const void *items,
                                        int count) {
    memcpy((char *)owner + field->offset, &items, sizeof items);
    if (field->type != MOTE_FIELD_PER_VERTEX) {
        memcpy((char *)owner + field->count_offset, &count, sizeof count);
    }
}

size_t mote_field_item_size(const mote_field *field);

static inline const void *mote_field_item(const mote_field *field, const void *owner, int index) {
    return (const char *)mote_field_items(field, owner) +
           (size_t)index * mote_field_item_size(field);
}

// ---- Defaults ----

// Room for the defaults of any record.
typedef union mote_any_item {
    mote_layer_def layer;
    mote_material_def material;
} mote_any_item;

// The field that a record's other defaults depend on, as a force's do on its kind; or NULL.
const mote_field *mote_kind_field(const mote_record *record);

// Fills in the defaults for `item`, whose record is not a group's.
void mote_defaults_for(const mote_record *record, const void *item, mote_any_item *defaults);

// Whether the field is the same, bit for bit, in `owner` as in `defaults`, the same kind of struct.
bool mote_is_default(const mote_field *field, const void *owner, const void *defaults);

// Whether a vector with this default is a size or scale, for which one number stands for all three.
static inline bool mote_is_factor(mote_vec3 by_default) {
    return by_default.x == 1 && by_default.y == 1 && by_default.z == 1;
}

// ---- Versions and conditions ----

// The highest version of any field or choice in the record, or in a record that it leads to.
int mote_newest_version(const mote_record *record);

// The layer spawns particles, which one with a path trail does not.
extern const mote_condition mote_needs_particles;

// The first condition of the field's own `needs` that fails, or NULL if it applies.
const mote_condition *mote_unmet_condition(const mote_field *field, const mote_scope *in);

#endif
