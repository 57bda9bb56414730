#include "effect/copy.h"

#include "base/hash.h"

// The array, if any, that a field points at.
typedef struct contents {
    size_t pointer_offset; // within the field
    const void *items;
    size_t count, item_size;
} contents;

static contents curve_contents(mote_curve curve, size_t offset) {
    return (contents){offset + offsetof(mote_curve, keys), curve.keys, (size_t)curve.count,
                      sizeof(mote_key)};
}

static contents contents_of(const mote_field *field, const char *owner) {
    const void *at = owner + field->offset;
    switch (field->type) {
    case MOTE_FIELD_VALUE:
        return curve_contents(((const mote_value *)at)->curve, offsetof(mote_value, curve));
    case MOTE_FIELD_CURVE:
        return curve_contents(*(const mote_curve *)at, 0);
    case MOTE_FIELD_GRADIENT: {
        const mote_gradient *gradient = at;
        return (contents){offsetof(mote_gradient, stops), gradient->stops, (size_t)gradient->count,
                          sizeof(mote_stop)};
    }
    case MOTE_FIELD_TEXT: {
        const char *text = *(const char *const *)at;
        return (contents){0, text, text ? strlen(text) + 1 : 0, 1};
    }
    case MOTE_FIELD_POINTS:
    case MOTE_FIELD_LIST:
        return (contents){0, mote_field_items(field, owner), (size_t)mote_field_count(field, owner),
                          field->record ? field->record->size : sizeof(mote_vec3)};
    default:
        return (contents){0};
    }
}

static void own_record(const mote_record *record, char *item, mote_arena *arena,
                       const mote_allocator *allocator) {
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        contents held = contents_of(field, item);
        if (field->type == MOTE_FIELD_RECORD) {
            own_record(field->record, item + field->offset, arena, allocator);
        } else if (held.item_size > 0) {
            char *copy = mote_arena_copy(arena, allocator, held.items, held.count * held.item_size);
            memcpy(item + field->offset + held.pointer_offset, &copy, sizeof copy);
            for (size_t i = 0; copy && field->type == MOTE_FIELD_LIST && i < held.count; i++) {
                own_record(field->record, copy + i * held.item_size, arena, allocator);
            }
        }
    }
}

void mote_own_effect_def(mote_effect_def *def, mote_arena *arena, const mote_allocator *allocator) {
    own_record(&mote_effect_record, (char *)def, arena, allocator);
}

// Field by field, because padding holds anything.
static uint64_t hash_record(uint64_t hash, const mote_record *record, const char *item) {
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        const void *at = item + field->offset;
        contents held = contents_of(field, item);
        hash = mote_hash_bytes(hash, at, mote_plain_size(field));
        if (field->type == MOTE_FIELD_VALUE) {
            const mote_value *value = at;
            const mote_range ranges[] = {value->from, value->to, value->limit};
            hash = mote_hash_bytes(hash + value->change, ranges, sizeof ranges);
        }
        if (field->type == MOTE_FIELD_RECORD) {
            hash = hash_record(hash, field->record, at);
        } else if (field->type == MOTE_FIELD_LIST) {
            for (size_t i = 0; i < held.count; i++) {
                hash =
                    hash_record(hash, field->record, (const char *)held.items + i * held.item_size);
            }
        } else if (field->type != MOTE_FIELD_TEXT) {
            hash = mote_hash_bytes(hash, held.items, held.count * held.item_size);
        }
    }
    return hash;
}

uint64_t mote_hash_effect_def(const mote_effect_def *def) {
    return hash_record(0, &mote_effect_record, (const char *)def);
}
