// What the reader, the writer and the schema of *.mote.json agree on, beside the table of fields.
#ifndef MOTE_FILE_NATIVE_FORMAT_H
#define MOTE_FILE_NATIVE_FORMAT_H

#include "effect/fields.h"

// A material's plain settings. Its name is its key, and the rest of it is in the table below.
extern const mote_record mote_material_record;

// Room for the defaults of any record.
typedef union mote_any_item {
    mote_layer_def layer;
    mote_material_def material;
} mote_any_item;

typedef enum mote_resource_type {
    MOTE_RESOURCE_IMAGES,
    MOTE_RESOURCE_SHADER,
    MOTE_RESOURCE_UNIFORMS,
    MOTE_RESOURCE_TEXTURES
} mote_resource_type;

// A part of a material that a file names rather than holds, or that has names of the user's own.
typedef struct mote_resource {
    const char *name;
    mote_resource_type type;
    size_t offset;         // of a shader
    const char *extension; // of the files that it is saved in
    const char *help;
} mote_resource;

enum { MOTE_RESOURCE_COUNT = 5 };
extern const mote_resource mote_resources[MOTE_RESOURCE_COUNT];

// The curves that have names; this ends with NULL. The first has no keys, and the rest this many.
enum { MOTE_EASING_KEYS = 17 };
extern const char *const mote_easing_names[];
mote_curve mote_easing_curve(int easing, mote_key keys[MOTE_EASING_KEYS]);

// The colours that have names; this ends with NULL.
extern const char *const mote_color_names[];

// Reads such a name, or #rgb, #rgba, #rrggbb or #rrggbbaa.
bool mote_parse_color(const char *text, mote_color *color);

// What a file's number is multiplied by to give the field's.
double mote_field_scale(const mote_field *field);

// The word that stands for the field's `max`, such as "forever", or NULL.
const char *mote_field_endless_word(const mote_field *field);

// Whether an item of a list must give this field.
bool mote_field_is_required(const mote_field *field);

// Whether a vector with this default is a size or scale, whose missing z is 1.
bool mote_is_factor(mote_vec3 by_default);

// The time of key `index` of `count` that are evenly spaced.
float mote_even_time(size_t index, size_t count);

#endif
