#include "effect/unused.h"

#include <stdio.h>

enum { MOST_MATERIALS = 2 * MOTE_MAX_LAYERS }; // a look's and a trail's in each layer

typedef struct search {
    mote_unused_report report;
    char path[256];
    mote_material searched[MOST_MATERIALS];
    int searched_count;
} search;

// `subject` goes straight after the path.
static void add_report(const search *s, const mote_field *field, const mote_scope *in,
                       const char *subject, const mote_condition *unmet) {
    char message[512];
    (void)snprintf(message, sizeof message, "%s%s: it needs %s", s->path, subject, unmet->text);
    s->report.found(s->report.user, &(mote_unused){s->path, field, in->owner, message});
}

// A part that is 0 is taken to be left out on purpose, and so are the parts of a range or a size
// that was given as one number.
static void search_parts(const search *s, const mote_field *field, const mote_scope *in,
                         const char *defaults) {
    static const char *const subjects[][3] = {
        {"'s min has no effect", "'s max has no effect"},
        {"'s x has no effect", "'s y has no effect", "'s z has no effect"}};
    bool vector = field->type == MOTE_FIELD_VEC3;
    float parts[3] = {0};
    float usual[3] = {0};
    memcpy(parts, (const char *)in->owner + field->offset, mote_plain_size(field));
    memcpy(usual, defaults + field->offset, mote_plain_size(field));
    bool factor = mote_is_factor((mote_vec3){usual[0], usual[1], usual[2]});
    bool one_number = parts[0] == parts[1] && (!vector || (factor && parts[1] == parts[2]));
    for (int i = 0; !one_number && i < (vector ? 3 : 2); i++) {
        const mote_condition *needed = field->part_needs[i];
        if (needed && parts[i] != usual[i] && parts[i] != 0 && !needed->holds(in)) {
            add_report(s, field, in, subjects[vector][i], needed);
        }
    }
}

static void search_change(const search *s, const mote_field *field, const mote_scope *in) {
    const void *place = (const char *)in->owner + field->offset;
    bool changes = field->type == MOTE_FIELD_VALUE
                       ? ((const mote_value *)place)->change != MOTE_HOLD
                       : ((const mote_gradient *)place)->count > 1;
    if (changes && !field->change_needs->holds(in)) {
        add_report(s, field, in, "'s change over time has no effect", field->change_needs);
    }
}

static void search_record(search *s, const mote_record *record, mote_scope in,
                          const char *defaults);

static void search_item(search *s, const mote_record *record, mote_scope in, const void *item) {
    mote_any_item defaults;
    mote_defaults_for(record, item, &defaults);
    in.owner = item;
    in.layer = record == &mote_layer_record ? item : in.layer;
    search_record(s, record, in, (const char *)&defaults);
}

static void search_list(search *s, const mote_field *field, const mote_scope *in) {
    size_t end = strlen(s->path);
    for (int i = 0; i < mote_field_count(field, in->owner); i++) {
        (void)snprintf(s->path + end, sizeof s->path - end, "[%d]", i);
        search_item(s, field->record, *in, mote_field_item(field, in->owner, i));
    }
}

// A file has a named material under "materials", and any other where it is used.
static void search_material(search *s, const mote_scope *in, mote_material id) {
    for (int i = 0; i < s->searched_count; i++) {
        if (s->searched[i] == id) {
            return;
        }
    }
    if (s->searched_count < MOST_MATERIALS) {
        s->searched[s->searched_count++] = id;
    }
    const mote_material_def *material = in->materials.find(in->materials.user, id);
    if (!material) {
        return;
    }
    char use[sizeof s->path];
    memcpy(use, s->path, sizeof use);
    if (material->name) {
        (void)snprintf(s->path, sizeof s->path, "materials.%.64s", material->name);
    }
    search_item(s, &mote_material_record, (mote_scope){.materials = in->materials}, material);
    memcpy(s->path, use, sizeof use);
}

static void search_field(search *s, const mote_field *field, const mote_scope *in,
                         const char *defaults) {
    const void *place = (const char *)in->owner + field->offset;
    const mote_condition *unmet = mote_unmet_condition(field, in);
    if (unmet) {
        add_report(s, field, in, " has no effect", unmet);
    } else if (field->type == MOTE_FIELD_RECORD) {
        mote_scope inner = *in;
        inner.owner = place;
        search_record(s, field->record, inner, defaults + field->offset);
    } else if (field->type == MOTE_FIELD_LIST) {
        search_list(s, field, in);
    } else if (field->type == MOTE_FIELD_MATERIAL) {
        search_material(s, in, *(const mote_material *)place);
    } else if (field->type == MOTE_FIELD_VEC3 || field->type == MOTE_FIELD_RANGE) {
        search_parts(s, field, in, defaults);
    } else if (field->change_needs) {
        search_change(s, field, in);
    }
}

static void search_record(search *s, const mote_record *record, mote_scope in,
                          const char *defaults) {
    size_t end = strlen(s->path);
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (!mote_is_default(field, in.owner, defaults)) {
            (void)snprintf(s->path + end, sizeof s->path - end, "%s%s", end > 0 ? "." : "",
                           field->name);
            search_field(s, field, &in, defaults);
        }
    }
}

void mote_find_unused(const mote_effect_def *effect, mote_material_lookup materials,
                      mote_unused_report report) {
    search s = {.report = report};
    search_item(&s, &mote_effect_record, (mote_scope){.effect = effect, .materials = materials},
                effect);
}
