// Walks the table of fields. Its recursion is as deep as the table, whatever the file holds.
#include "file/native/native.h"
#include "file/native/reader.h"
#include "file/number.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { MOST_KEYS = 48 }; // in one object of the format
enum { MOST_NAMED = 4 * MOTE_MAX_LAYERS };

// One of the file's layers or parameters, which is the `what` of messages, by name or by number.
static bool read_reference(mote_reader *reader, const json_t *json, const char *list_key,
                           const char *what, int *index) {
    const json_t *list = mote_json_member(reader->root, list_key);
    int count = (int)json_array_size(list);
    if (json_is_number(json) && count > 0) {
        mote_field number = {.name = what, .type = MOTE_FIELD_INT, .max = count - 1};
        return mote_read_int(reader, json, &number, index);
    }
    if (!json_is_string(json)) {
        char wanted[64];
        (void)snprintf(wanted, sizeof wanted, "a %s's name%s", what, count > 0 ? " or number" : "");
        return mote_reader_expected(reader, wanted, json);
    }
    mote_nearest nearest = {.wanted = json_string_value(json)};
    int matches = 0;
    // A longer list, or an item with more keys, is refused in its turn, and is slow to search.
    for (int i = 0; i < count && i < MOST_NAMED; i++) {
        const json_t *other = json_array_get(list, (size_t)i);
        other = json_object_size(other) <= MOST_KEYS ? other : NULL;
        const char *name = json_string_value(mote_json_member(other, "name"));
        if (name && mote_same_name(name, nearest.wanted)) {
            *index = i;
            matches++;
        } else if (name) {
            mote_nearest_offer(&nearest, name);
        }
    }
    if (matches > 1) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID, "%d %s are named \"%.64s\"", matches,
                                list_key, nearest.wanted);
    }
    return matches == 1 || mote_reader_unknown(reader, what, &nearest);
}

static bool read_list_item(mote_reader *reader, json_t *json, const mote_record *record,
                           void *item) {
    int kind = 0;
    const mote_field *first = mote_kind_field(record);
    const json_t *given = first ? mote_json_member(json, first->name) : NULL;
    if (given) {
        size_t mark = mote_reader_enter(reader, first->name);
        if (!mote_read_choice(reader, given, first->choices, &kind)) {
            return false;
        }
        mote_reader_leave(reader, mark);
    }
    record->set_defaults(item, kind);
    return mote_read_record(reader, json, record, item);
}

static bool read_point(mote_reader *reader, const json_t *json, mote_vec3 *point) {
    float parts[3] = {0, 0, 0};
    bool read = mote_read_numbers(reader, json, 2, 3, parts);
    *point = (mote_vec3){parts[0], parts[1], parts[2]};
    return read;
}

// A list of records, or of points.
static bool read_list(mote_reader *reader, const json_t *json, const mote_field *field,
                      char *owner) {
    if (!json_is_array(json)) {
        return mote_reader_expected(reader, "a list in [ ]", json);
    }
    bool points = field->type == MOTE_FIELD_POINTS;
    size_t size = mote_field_item_size(field);
    char *items = mote_reader_items(reader, json, (int)field->max, size);
    int count = (int)json_array_size(json);
    for (size_t i = 0; items && i < (size_t)count; i++) {
        size_t mark = mote_reader_enter_item(reader, i);
        json_t *element = json_array_get(json, i);
        void *item = items + i * size;
        if (points ? !read_point(reader, element, item)
                   : !read_list_item(reader, element, field->record, item)) {
            return false;
        }
        mote_reader_leave(reader, mark);
    }
    mote_field_set_items(field, owner, items, count);
    return items != NULL;
}

// Such a trail draws nothing, which its author can hardly have meant.
static void warn_of_trail_without_kind(mote_reader *reader, const json_t *json) {
    if (json_object_size(json) > 0 && !mote_json_member(json, "kind")) {
        mote_document_warn(reader->document, mote_json_locate(reader->document->json, reader->path),
                           "%s: has no \"kind\", so it is not drawn; add one, such as \"ribbon\"",
                           reader->path);
    }
}

static bool read_valid_range(mote_reader *reader, const json_t *json, const mote_field *field,
                             mote_range *range) {
    bool read = mote_read_range(reader, json, field, range);
    mote_reader_validate(reader, field, range, "", "");
    return read;
}

static bool read_field(mote_reader *reader, json_t *json, const mote_field *field, char *owner) {
    void *place = owner + field->offset;
    switch (field->type) {
    case MOTE_FIELD_BOOL:
        *(bool *)place = json_is_true(json);
        return json_is_boolean(json) || mote_reader_expected(reader, "true or false", json);
    case MOTE_FIELD_INT:
        return mote_read_int(reader, json, field, place);
    case MOTE_FIELD_ENUM:
        return mote_read_choice(reader, json, field->choices, place);
    case MOTE_FIELD_FLOAT:
        return mote_read_float(reader, json, field, place);
    case MOTE_FIELD_VEC3:
        return mote_read_vec3(reader, json, field, place);
    case MOTE_FIELD_RANGE:
        return read_valid_range(reader, json, field, place);
    case MOTE_FIELD_VALUE:
        return mote_read_value(reader, json, field, place);
    case MOTE_FIELD_CURVE:
        return mote_read_curve(reader, json, place);
    case MOTE_FIELD_GRADIENT:
        return mote_read_gradient(reader, json, place);
    case MOTE_FIELD_TEXT:
        return mote_read_text(reader, json, (const char **)place);
    case MOTE_FIELD_MATERIAL:
        return mote_read_material_use(reader, json, place);
    case MOTE_FIELD_LAYER:
        return read_reference(reader, json, "layers", "layer", place);
    case MOTE_FIELD_PARAMETER:
        return read_reference(reader, json, "parameters", "parameter", place);
    case MOTE_FIELD_COLOR:
        return mote_read_color(reader, json, place);
    case MOTE_FIELD_SHADER:
    case MOTE_FIELD_IMAGE:
    case MOTE_FIELD_IMAGES:
    case MOTE_FIELD_UNIFORMS:
    case MOTE_FIELD_TEXTURES:
        return mote_read_asset(reader, json, field, owner);
    case MOTE_FIELD_RECORD:
        if (strcmp(field->name, "trail") == 0) {
            warn_of_trail_without_kind(reader, json);
        }
        return mote_read_record(reader, json, field->record, place);
    case MOTE_FIELD_PER_VERTEX:
    case MOTE_FIELD_TRIANGLES:
        return mote_read_mesh_array(reader, json, field, (void *)owner);
    case MOTE_FIELD_POINTS:
    case MOTE_FIELD_LIST:
        break;
    }
    return read_list(reader, json, field, owner);
}

// `extra` are the keys that the object may have beside the record's, which are not read here.
static bool read_fields(mote_reader *reader, json_t *json, const mote_record *record,
                        const char *const *extra, int extra_count, void *item) {
    const char *names[MOST_KEYS] = {0};
    json_t *members[MOST_KEYS] = {0};
    int own = record->field_count;
    assert(own + extra_count <= MOST_KEYS);
    for (int i = 0; i < own; i++) {
        names[i] = record->fields[i].name;
    }
    for (int i = 0; i < extra_count; i++) {
        names[own + i] = extra[i];
    }
    if (!mote_read_members(reader, json, names, own + extra_count, record, members)) {
        return false;
    }
    for (int i = 0; i < own; i++) {
        const mote_field *field = &record->fields[i];
        if (!members[i] && field->flags & MOTE_FIELD_REQUIRED) {
            return mote_reader_fail(reader, MOTE_ERROR_INVALID, "\"%s\" is missing", field->name);
        }
        if (members[i]) {
            size_t mark = mote_reader_enter(reader, field->name);
            if (!mote_reader_check_version(reader, field->name, field->version) ||
                !read_field(reader, members[i], field, item)) {
                return false;
            }
            mote_reader_leave(reader, mark);
        }
    }
    return true;
}

bool mote_read_record(mote_reader *reader, json_t *json, const mote_record *record, void *item) {
    return read_fields(reader, json, record, NULL, 0, item);
}

// Before all else, since a newer file may well have keys that this version does not know. A file
// that gives no version may use them all.
static bool read_version(mote_reader *reader, int newest) {
    const json_t *json = mote_json_member(reader->root, "version");
    size_t mark = mote_reader_enter(reader, "version");
    if (json_number_value(json) > newest) {
        return mote_reader_fail(reader, MOTE_ERROR_FORMAT,
                                "this file is in version %s of the format, which needs a newer "
                                "mote; mote %s reads up to version %d",
                                mote_number_text(json_number_value(json)).chars, mote_version(),
                                newest);
    }
    mote_field field = {.name = "version", .type = MOTE_FIELD_INT, .min = 1, .max = newest};
    reader->version = newest;
    if (json && !json_is_null(json) && !mote_read_int(reader, json, &field, &reader->version)) {
        return false;
    }
    mote_reader_leave(reader, mark);
    return true;
}

static bool report_invalid(mote_reader *reader) {
    const mote_error *cause = &reader->invalid;
    if (cause->code != MOTE_OK) {
        int line = mote_json_locate(reader->document->json, cause->message);
        reader->result =
            mote_document_fail(reader->document, cause->code, line, "%s", cause->message);
    }
    return cause->code == MOTE_OK;
}

bool mote_read_root(mote_reader *reader, const mote_record *record, void *item) {
    static const char *const extra[] = {"version", "materials", "$schema"};
    return read_version(reader, mote_newest_version(record)) &&
           mote_read_materials(reader, mote_json_member(reader->root, "materials")) &&
           read_fields(reader, reader->root, record, extra, MOTE_COUNT_OF(extra), item) &&
           report_invalid(reader);
}

bool mote_native_recognise(const json_t *root) {
    return mote_json_member(root, "layers") || mote_json_member(root, "materials") ||
           (json_is_number(mote_json_member(root, "version")) &&
            !mote_json_member(root, "lifetime"));
}

bool mote_native_recognise_text(const mote_text *text) {
    for (const char *at = text->chars; *at; at++) {
        if (mote_starts_with(at, "\"layers\"", 8) || mote_starts_with(at, "\"materials\"", 11)) {
            return true;
        }
    }
    return false;
}

mote_result mote_native_read(mote_document *document, const mote_text *text, json_t *root) {
    assert(mote_newest_version(&mote_effect_record) == MOTE_FILE_VERSION);
    mote_reader reader = {.document = document, .root = root};
    document->json = text->chars;
    return mote_read_root(&reader, &mote_effect_record, &document->effect) ? MOTE_OK
                                                                           : reader.result;
}
