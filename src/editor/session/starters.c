#include "editor/session/starters.h"

#include "base/memory.h"
#include "editor/document/edits.h"

#include <math.h>

// In a scene of pixels. `power` is that of the unit of length in the setting's unit.
static const struct {
    const char *record, *field;
    float parts[3];
    int power;
} starters[] = {{"shape", "size", {120, 120, 120}, 1}, {"shape", "radius", {0, 60}, 1},
                {"force", "strength", {200}, 1},       {"force", "frequency", {0.015F}, -1},
                {"collider", "radius", {50}, 1},       {"collider", "size", {100, 100, 100}, 1},
                {"collider", "length", {100}, 1},      {"target", "position", {160, 200, 0}, 1},
                {"beam", "end", {240, 0, 0}, 1},       {"burst", "count", {30, 30}, 0},
                {"child", "count", {5, 5}, 0}};

typedef struct starting {
    editor_history *history;
    float unit;
} starting;

static bool applies(const editor_version *version, const editor_setting *setting) {
    const mote_scope scope = editor_scope(version, &setting->place);
    editor_place outer = setting->place;
    outer.depth--;
    const mote_scope outer_scope = editor_scope(version, &outer);
    return !mote_unmet_condition(setting->field, &scope) &&
           !mote_unmet_condition(outer.steps[outer.depth].field, &outer_scope);
}

static void start_numbers(const starting *s, const editor_setting *setting, int starter) {
    const editor_version *version = editor_now(s->history);
    const mote_field *field = setting->field;
    const mote_scope scope = editor_scope(version, &setting->place);
    mote_any_item room;
    const char *defaults = editor_defaults(version, &setting->place, &room);
    float usual[3] = {0};
    float parts[3] = {0};
    memcpy(usual, defaults + field->offset, mote_plain_size(field));
    memcpy(parts, editor_value(setting), mote_plain_size(field));
    for (size_t i = 0; i < mote_plain_size(field) / sizeof(float); i++) {
        const float given = (float)(starters[starter].parts[i] *
                                    pow(round(s->unit * 1e4) / 1e4, starters[starter].power));
        if (parts[i] != usual[i] && parts[i] != given) {
            return; // the user's own
        }
        const mote_condition *needed = field->part_needs[i];
        parts[i] =
            applies(version, setting) && (!needed || needed->holds(&scope)) ? given : usual[i];
    }
    editor_set(s->history, &setting->place, field, parts);
}

static void start_points(const starting *s, const editor_setting *setting) {
    const mote_shape *shape = setting->owner;
    const float reach = 80 * s->unit;
    const bool needs_pairs = shape->kind == MOTE_SHAPE_LINES;
    if (applies(editor_now(s->history), setting)) {
        for (int count = shape->point_count; count < 2 || (needs_pairs && count % 2); count++) {
            const mote_vec3 point = {count % 2 ? reach : -reach, 0, 0};
            editor_insert_item(s->history, &setting->place, setting->field, count, &point);
        }
    } else if (shape->point_count == 2 && shape->points[0].x == -reach &&
               shape->points[1].x == reach && shape->points[0].y == 0 && shape->points[1].y == 0) {
        editor_reset(s->history, &setting->place, setting->field);
    }
}

static bool start_setting(void *user, const editor_setting *setting) {
    const char *record = editor_place_record(&setting->place)->name;
    if (strcmp(record, "shape") == 0 && strcmp(setting->field->name, "points") == 0) {
        start_points(user, setting);
    }
    for (int i = 0; i < MOTE_COUNT_OF(starters); i++) {
        if (strcmp(record, starters[i].record) == 0 &&
            strcmp(setting->field->name, starters[i].field) == 0) {
            start_numbers(user, setting, i);
        }
    }
    return setting->field->type == MOTE_FIELD_RECORD;
}

void editor_make_visible(editor_history *history, const editor_place *place, float unit) {
    editor_walk_history(history, place, start_setting, &(starting){history, unit});
}
