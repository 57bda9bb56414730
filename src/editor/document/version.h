// One state of an effect that is being edited, and the places of the settings within it.
#ifndef EDITOR_DOCUMENT_VERSION_H
#define EDITOR_DOCUMENT_VERSION_H

#include "effect/fields.h"
#include "file/document.h"

enum { EDITOR_MAX_DEPTH = 6, EDITOR_NONE = -1 };

typedef struct editor_material {
    mote_material_def def;
    uint64_t revision; // changes whenever `def` does
} editor_material;

// Versions share whatever they have in common. Values may be outside their limits, but choices,
// layers and materials always name something.
typedef struct editor_version {
    mote_effect_def effect; // its materials are numbered as a mote_document's
    const editor_material *materials;
    int material_count;
    uint32_t layer_ids[MOTE_MAX_LAYERS]; // each follows its layer through any edit; never 0
    uint64_t revision;                   // no two versions that differ have the same
} editor_version;

// A struct that the table of fields describes, by the way to it from the effect or a material.
typedef struct editor_place {
    int material; // an index, or EDITOR_NONE within the effect
    int depth;
    struct {
        const mote_field *field; // a group or a list
        int index;               // 0 for a group
    } steps[EDITOR_MAX_DEPTH];
} editor_place;

editor_place editor_effect_place(void);
editor_place editor_layer_place(int layer);
// EDITOR_NONE gives the effect, so that one loop can go over all that a version has.
editor_place editor_material_place(int material);
editor_place editor_inside(const editor_place *place, const mote_field *field, int index);
// The group of this name, which `place` must have.
editor_place editor_group(const editor_place *place, const char *name);
bool editor_same_place(const editor_place *a, const editor_place *b);

// The layer that it is in, or EDITOR_NONE.
int editor_place_layer(const editor_place *place);
const mote_record *editor_place_record(const editor_place *place);
// NULL if the record has no such field.
const mote_field *editor_field(const mote_record *record, const char *name);

const void *editor_find(const editor_version *version, const editor_place *place);
// The struct's defaults, which lie in `room`.
const void *editor_defaults(const editor_version *version, const editor_place *place,
                            mote_any_item *room);
mote_scope editor_scope(const editor_version *version, const editor_place *place);

typedef struct editor_text {
    char chars[256];
} editor_text;

// As validation spells it: "layers[0].look.size", or "columns" in a material.
editor_text editor_setting_path(const editor_place *place, const mote_field *field);

typedef struct editor_setting {
    editor_place place;
    const mote_field *field;
    const void *owner; // the struct at `place`
} editor_setting;

static inline const void *editor_value(const editor_setting *setting) {
    return (const char *)setting->owner + setting->field->offset;
}

// Visits every field at and below `place`. A group or list comes before what is in it, which is
// left out if `visit` returns false.
void editor_walk(const editor_version *version, const editor_place *place,
                 bool (*visit)(void *user, const editor_setting *setting), void *user);

// The same for a version that may be replaced meanwhile, which `now` finds afresh from `source`.
void editor_walk_changing(const editor_version *(*now)(const void *source), const void *source,
                          const editor_place *place,
                          bool (*visit)(void *user, const editor_setting *setting), void *user);

// ---- Layers and materials ----

// The index of the layer with this id, or EDITOR_NONE.
int editor_layer_index(const editor_version *version, uint32_t id);
// Its name, or "layer 2" if it has none.
editor_text editor_layer_name(const editor_version *version, int layer);

// EDITOR_NONE for a built-in material.
static inline int editor_material_index(mote_material id) {
    return id >= MOTE_FIRST_DOCUMENT_MATERIAL ? (int)(id - MOTE_FIRST_DOCUMENT_MATERIAL)
                                              : EDITOR_NONE;
}

static inline mote_material editor_material_id(int index) {
    return MOTE_FIRST_DOCUMENT_MATERIAL + (mote_material)index;
}

// Built-in materials have no settings here.
mote_material_lookup editor_material_lookup(const editor_version *version);
editor_text editor_material_name(const editor_version *version, mote_material id);

// What stands in for an image whose file was not found. It keeps that file's path as its name.
extern const mote_image editor_missing_image;
bool editor_is_missing(const mote_image *image);

#endif
