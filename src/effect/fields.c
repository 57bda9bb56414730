#include "effect/fields.h"

#include "base/maths.h"

#include <assert.h>

size_t mote_field_item_size(const mote_field *field) {
    static const size_t sizes[MOTE_FIELD_LIST + 1] = {[MOTE_FIELD_POINTS] = sizeof(mote_vec3),
                                                      [MOTE_FIELD_TRIANGLES] = 3 * sizeof(uint32_t),
                                                      [MOTE_FIELD_IMAGES] = sizeof(mote_image),
                                                      [MOTE_FIELD_UNIFORMS] = sizeof(mote_uniform),
                                                      [MOTE_FIELD_TEXTURES] = sizeof(mote_texture)};
    if (field->type == MOTE_FIELD_PER_VERTEX) {
        return (size_t)field->width * sizeof(float);
    }
    return field->type == MOTE_FIELD_LIST ? field->record->size : sizes[field->type];
}

const mote_field *mote_kind_field(const mote_record *record) {
    const mote_field *first = record->fields;
    return first->type == MOTE_FIELD_ENUM && first->flags & MOTE_FIELD_REQUIRED ? first : NULL;
}

void mote_defaults_for(const mote_record *record, const void *item, mote_any_item *defaults) {
    assert(record->size <= sizeof *defaults);
    const mote_field *kind = mote_kind_field(record);
    record->set_defaults(defaults, kind ? *(const int *)((const char *)item + kind->offset) : 0);
}

// Unlike ==, this tells -0 from 0.
static bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

// No default changes over time, and a value that holds ignores its `to` and its curve.
static bool is_default_value(const mote_value *value, const mote_value *by_default) {
    return value->change == MOTE_HOLD &&
           same_bits(&value->from, &by_default->from, sizeof value->from) &&
           same_bits(&value->limit, &by_default->limit, sizeof value->limit);
}

static bool is_default_record(const mote_record *record, const void *item, const void *defaults) {
    for (int i = 0; i < record->field_count; i++) {
        if (!mote_is_default(&record->fields[i], item, defaults)) {
            return false;
        }
    }
    return true;
}

bool mote_is_default(const mote_field *field, const void *owner, const void *defaults) {
    const void *place = (const char *)owner + field->offset;
    const void *by_default = (const char *)defaults + field->offset;
    if (mote_field_is_array(field)) {
        return mote_field_count(field, owner) == 0;
    }
    switch (field->type) {
    case MOTE_FIELD_VALUE:
        return is_default_value(place, by_default);
    case MOTE_FIELD_CURVE:
        return ((const mote_curve *)place)->count == 0;
    case MOTE_FIELD_GRADIENT:
        return ((const mote_gradient *)place)->count == 0;
    case MOTE_FIELD_TEXT:
        return *(const char *const *)place == NULL;
    case MOTE_FIELD_MATERIAL:
        return same_bits(place, by_default, sizeof(mote_material));
    case MOTE_FIELD_SHADER:
        return ((const mote_shader *)place)->source == NULL;
    case MOTE_FIELD_IMAGE:
        return ((const mote_image *)place)->pixels == NULL;
    case MOTE_FIELD_RECORD:
        return is_default_record(field->record, place, by_default);
    default:
        return same_bits(place, by_default, mote_plain_size(field));
    }
}

int mote_newest_version(const mote_record *record) {
    int newest = 1;
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        const mote_record *inner =
            field->type == MOTE_FIELD_MATERIAL ? &mote_material_record : field->record;
        newest = mote_max_int(newest, field->version);
        newest = inner ? mote_max_int(newest, mote_newest_version(inner)) : newest;
        for (const mote_choice *choice = field->choices; choice && choice->name; choice++) {
            newest = mote_max_int(newest, choice->version);
        }
    }
    return newest;
}

const mote_condition *mote_unmet_condition(const mote_field *field, const mote_scope *in) {
    for (int i = 0; i < MOTE_MOST_CONDITIONS; i++) {
        if (field->needs[i] && !field->needs[i]->holds(in)) {
            return field->needs[i];
        }
    }
    return NULL;
}
