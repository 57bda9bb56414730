#include "support/walk.h"

#include <limits.h>
#include <stdio.h>

typedef struct walker {
    void (*visit)(void *user, const setting *s);
    void *user;
} walker;

static void walk_record(walker w, const mote_record *record, char *owner, const char *prefix) {
    for (int i = 0; i < record->field_count; i++) {
        const mote_field *field = &record->fields[i];
        char path[128];
        char inner[160];
        snprintf(path, sizeof path, "%.90s%.30s", prefix, field->name);
        if (field->type == MOTE_FIELD_RECORD) {
            snprintf(inner, sizeof inner, "%s.", path);
            walk_record(w, field->record, owner + field->offset, inner);
            continue;
        }
        w.visit(w.user, &(setting){path, field, owner + field->offset, owner});
        int count = field->type == MOTE_FIELD_LIST ? mote_field_count(field, owner) : 0;
        for (int k = 0; k < count; k++) {
            char *items = (char *)mote_field_items(field, owner);
            snprintf(inner, sizeof inner, "%s[%d].", path, k);
            walk_record(w, field->record, items + (size_t)k * field->record->size, inner);
        }
    }
}

void walk_settings(mote_effect_def *def, void (*visit)(void *user, const setting *s), void *user) {
    walk_record((walker){visit, user}, &mote_effect_record, (char *)def, "");
}

bool setting_assign(const setting *s, double number) {
    float x = (float)number;
    switch (s->field->type) {
    case MOTE_FIELD_INT:
    case MOTE_FIELD_ENUM:
    case MOTE_FIELD_LAYER:
    case MOTE_FIELD_PARAMETER:
        if (!(number >= INT_MIN && number <= INT_MAX)) {
            return false;
        }
        *(int *)s->value = (int)number;
        return true;
    case MOTE_FIELD_FLOAT:
        *(float *)s->value = x;
        return true;
    case MOTE_FIELD_VEC3:
        *(mote_vec3 *)s->value = (mote_vec3){x, x, x};
        return true;
    case MOTE_FIELD_COLOR:
        *(mote_color *)s->value = (mote_color){x, x, x, x};
        return true;
    case MOTE_FIELD_RANGE:
        *(mote_range *)s->value = (mote_range){x, x};
        return true;
    case MOTE_FIELD_VALUE:
        *(mote_value *)s->value = mote_constant(x);
        return true;
    default:
        return false;
    }
}

size_t setting_size(const setting *s) {
    static const size_t sizes[MOTE_FIELD_LIST + 1] = {
        [MOTE_FIELD_INT] = sizeof(int),          [MOTE_FIELD_ENUM] = sizeof(int),
        [MOTE_FIELD_LAYER] = sizeof(int),        [MOTE_FIELD_FLOAT] = sizeof(float),
        [MOTE_FIELD_VEC3] = sizeof(mote_vec3),   [MOTE_FIELD_RANGE] = sizeof(mote_range),
        [MOTE_FIELD_VALUE] = sizeof(mote_value), [MOTE_FIELD_PARAMETER] = sizeof(int),
        [MOTE_FIELD_COLOR] = sizeof(mote_color)};
    return sizes[s->field->type];
}
