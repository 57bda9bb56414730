#include "editor/document/edits.h"

#include "editor/document/memory.h"

size_t editor_field_size(const mote_field *field) {
    switch (field->type) {
    case MOTE_FIELD_BOOL:
    case MOTE_FIELD_INT:
    case MOTE_FIELD_ENUM:
    case MOTE_FIELD_FLOAT:
    case MOTE_FIELD_VEC3:
    case MOTE_FIELD_RANGE:
    case MOTE_FIELD_LAYER:
    case MOTE_FIELD_PARAMETER:
    case MOTE_FIELD_COLOR:
        return mote_plain_size(field);
    case MOTE_FIELD_VALUE:
        return sizeof(mote_value);
    case MOTE_FIELD_CURVE:
        return sizeof(mote_curve);
    case MOTE_FIELD_GRADIENT:
        return sizeof(mote_gradient);
    case MOTE_FIELD_TEXT:
        return sizeof(const char *);
    case MOTE_FIELD_MATERIAL:
        return sizeof(mote_material);
    case MOTE_FIELD_SHADER:
        return sizeof(mote_shader);
    case MOTE_FIELD_IMAGE:
        return sizeof(mote_image);
    case MOTE_FIELD_RECORD:
        return field->record->size;
    case MOTE_FIELD_POINTS:
    case MOTE_FIELD_PER_VERTEX:
    case MOTE_FIELD_TRIANGLES:
    case MOTE_FIELD_IMAGES:
    case MOTE_FIELD_UNIFORMS:
    case MOTE_FIELD_TEXTURES:
    case MOTE_FIELD_LIST:
        break;
    }
    return 0;
}

static void keep_curve(editor_history *history, mote_curve *curve) {
    curve->keys = editor_keep(history, curve->keys, (size_t)curve->count * sizeof(mote_key));
}

static void keep_contents(editor_history *history, const mote_field *field, void *at) {
    if (field->type == MOTE_FIELD_VALUE) {
        keep_curve(history, &((mote_value *)at)->curve);
    } else if (field->type == MOTE_FIELD_CURVE) {
        keep_curve(history, at);
    } else if (field->type == MOTE_FIELD_GRADIENT) {
        mote_gradient *gradient = at;
        gradient->stops =
            editor_keep(history, gradient->stops, (size_t)gradient->count * sizeof(mote_stop));
    } else if (field->type == MOTE_FIELD_TEXT) {
        *(const char **)at = editor_keep_text(history, *(const char **)at);
    } else if (field->type == MOTE_FIELD_SHADER) {
        mote_shader *shader = at;
        *shader = (mote_shader){editor_keep_text(history, shader->source),
                                editor_keep_text(history, shader->name)};
    }
}

static void copy_default(const mote_field *field, char *owner, const void *defaults) {
    if (mote_field_is_array(field)) {
        mote_field_set_items(field, owner, NULL, 0);
    } else {
        memcpy(owner + field->offset, (const char *)defaults + field->offset,
               editor_field_size(field));
    }
}

static void change_kind(const mote_record *record, char *item, int kind) {
    mote_any_item before;
    mote_any_item after;
    mote_defaults_for(record, item, &before);
    record->set_defaults(&after, kind);
    for (int i = 0; i < record->field_count; i++) {
        if (mote_is_default(&record->fields[i], item, &before)) {
            copy_default(&record->fields[i], item, &after);
        }
    }
}

void editor_set(editor_history *history, const editor_place *place, const mote_field *field,
                const void *value) {
    const mote_record *record = editor_place_record(place);
    char *owner = editor_change(history, place, field->name);
    if (record->set_defaults && field == mote_kind_field(record)) {
        change_kind(record, owner, *(const int *)value);
    }
    memmove(owner + field->offset, value, editor_field_size(field));
    keep_contents(history, field, owner + field->offset);
}

void editor_reset(editor_history *history, const editor_place *place, const mote_field *field) {
    mote_any_item room;
    const void *defaults = editor_defaults(editor_now(history), place, &room);
    copy_default(field, editor_change(history, place, field->name), defaults);
}

void editor_set_mesh(editor_history *history, const editor_place *place, const mote_mesh *mesh) {
    mote_mesh *copy = editor_change(history, place, "model");
    *copy = *mesh;
    for (int i = 0; i < mote_mesh_record.field_count; i++) {
        const mote_field *field = &mote_mesh_record.fields[i];
        const int count = mote_field_count(field, mesh);
        const size_t size = (size_t)count * mote_field_item_size(field);
        mote_field_set_items(field, copy, editor_keep(history, mote_field_items(field, mesh), size),
                             count);
    }
    editor_place outer = *place;
    outer.depth--;
    const mote_field *kind = editor_field(editor_place_record(&outer), "kind");
    for (int i = 0; kind && kind->choices[i].name; i++) {
        if (strcmp(kind->choices[i].name, "mesh") == 0) {
            editor_set(history, &outer, kind, &i);
        }
    }
}

// ---- Arrays ----

void editor_move_within(void *items, size_t item_size, int from, int to) {
    char *bytes = items;
    for (int at = from; at != to; at += to > from ? 1 : -1) {
        char *a = bytes + (size_t)at * item_size;
        char *b = to > from ? a + item_size : a - item_size;
        for (size_t i = 0; i < item_size; i++) {
            const char byte = a[i];
            a[i] = b[i];
            b[i] = byte;
        }
    }
}

void *editor_insert_item(editor_history *history, const editor_place *place,
                         const mote_field *field, int index, const void *item) {
    const int count = mote_field_count(field, editor_find(editor_now(history), place));
    if (count >= field->max) {
        return NULL;
    }
    void *owner = editor_change(history, place, field->name);
    const size_t size = mote_field_item_size(field);
    char *items = editor_need(
        mote_arena_allocate(editor_step_arena(history), NULL, (size_t)(count + 1) * size));
    if (count > 0) {
        memcpy(items, mote_field_items(field, owner), (size_t)count * size);
    }
    if (item) {
        memcpy(items + (size_t)count * size, item, size);
    } else if (field->type == MOTE_FIELD_LIST) {
        field->record->set_defaults(items + (size_t)count * size, 0);
    }
    editor_move_within(items, size, count, index);
    mote_field_set_items(field, owner, items, count + 1);
    editor_note_sharing(history);
    return items + (size_t)index * size;
}

void editor_put_item(editor_history *history, const editor_place *place, const mote_field *field,
                     int index, const void *item) {
    const int count = mote_field_count(field, editor_find(editor_now(history), place));
    const size_t size = mote_field_item_size(field);
    if (index >= count) {
        editor_insert_item(history, place, field, count, item);
    } else {
        memcpy((char *)editor_change_items(history, place, field) + (size_t)index * size, item,
               size);
    }
}

void editor_move_item(editor_history *history, const editor_place *place, const mote_field *field,
                      int from, int to) {
    editor_move_within(editor_change_items(history, place, field), mote_field_item_size(field),
                       from, to);
}

void editor_remove_item(editor_history *history, const editor_place *place, const mote_field *field,
                        int index) {
    void *owner = editor_change(history, place, field->name);
    const int left = mote_field_count(field, owner) - 1;
    editor_move_item(history, place, field, index, left);
    mote_field_set_items(field, owner, left > 0 ? mote_field_items(field, owner) : NULL, left);
}
