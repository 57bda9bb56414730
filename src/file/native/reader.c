#include "file/native/reader.h"

#include "effect/validate.h"

#include <stdio.h>
#include <string.h>

size_t mote_reader_enter(mote_reader *reader, const char *key) {
    size_t mark = strlen(reader->path);
    (void)snprintf(reader->path + mark, sizeof reader->path - mark, "%s%.64s", mark ? "." : "",
                   key);
    return mark;
}

size_t mote_reader_enter_item(mote_reader *reader, size_t index) {
    size_t mark = strlen(reader->path);
    (void)snprintf(reader->path + mark, sizeof reader->path - mark, "[%zu]", index);
    return mark;
}

void mote_reader_leave(mote_reader *reader, size_t mark) {
    reader->path[mark] = '\0';
}

bool mote_reader_fail(mote_reader *reader, mote_result code, const char *format, ...) {
    mote_error cause;
    va_list arguments;
    va_start(arguments, format);
    mote_fail_list(&cause, code, format, arguments);
    va_end(arguments);
    mote_document *document = reader->document;
    reader->result =
        mote_document_fail(document, code, mote_json_locate(document->json, reader->path), "%s%s%s",
                           reader->path, reader->path[0] ? ": " : "", cause.message);
    return false;
}

bool mote_reader_expected(mote_reader *reader, const char *wanted, const json_t *found) {
    if (json_is_string(found)) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID, "expected %s, not the text \"%.64s\"",
                                wanted, json_string_value(found));
    }
    if (json_is_array(found)) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID, "expected %s, not a list of %zu",
                                wanted, json_array_size(found));
    }
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",
        [JSON_TRUE] = "true",        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return mote_reader_fail(reader, MOTE_ERROR_INVALID, "expected %s, not %s", wanted,
                            kinds[json_typeof(found)]);
}

// A name is worth suggesting if no more than a third of the letters differ.
static bool is_near(const mote_nearest *nearest) {
    return nearest->name && (3 * nearest->distance <= strlen(nearest->wanted) ||
                             3 * nearest->distance <= strlen(nearest->name));
}

bool mote_reader_unknown(mote_reader *reader, const char *what, const mote_nearest *nearest) {
    if (!is_near(nearest)) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID, "no %s is named \"%.64s\"", what,
                                nearest->wanted);
    }
    return mote_reader_fail(reader, MOTE_ERROR_INVALID,
                            "no %s is named \"%.64s\"; did you mean \"%.64s\"?", what,
                            nearest->wanted, nearest->name);
}

bool mote_reader_check_version(mote_reader *reader, const char *name, int version) {
    return version <= reader->version ||
           mote_reader_fail(reader, MOTE_ERROR_INVALID,
                            "\"%s\" needs version %d of the format, but the file says version %d; "
                            "change its \"version\" to %d",
                            name, version, reader->version, version);
}

void mote_reader_validate(mote_reader *reader, const mote_field *field, const void *place,
                          const char *from, const char *to) {
    mote_spelling spelling = {reader->path, from, to, mote_field_scale(field)};
    mote_field alone = *field;
    alone.offset = 0;
    if (reader->invalid.code == MOTE_OK && !reader->document->stand_in) {
        mote_validate_as_written(&alone, place, &spelling, &reader->invalid);
    }
}

bool mote_reader_check(mote_reader *reader, mote_result result) {
    reader->result = result;
    return result == MOTE_OK;
}

void *mote_reader_items(mote_reader *reader, const json_t *json, int most, size_t item_size) {
    size_t count = json_array_size(json) + json_object_size(json);
    if (count > (size_t)most) {
        mote_reader_fail(reader, MOTE_ERROR_LIMIT, "%zu is more than the limit of %d", count, most);
        return NULL;
    }
    void *items = mote_document_allocate(reader->document, count, item_size);
    reader->result = items ? MOTE_OK : MOTE_ERROR_MEMORY;
    return items;
}

// The part of `record` that has a field called `key`, or NULL.
static const char *home_of(const mote_record *record, const char *key) {
    for (int i = 0; record && i < record->field_count; i++) {
        const mote_field *part = &record->fields[i];
        for (int j = 0; part->type == MOTE_FIELD_RECORD && j < part->record->field_count; j++) {
            if (mote_same_name(part->record->fields[j].name, key)) {
                return part->name;
            }
        }
    }
    return NULL;
}

static bool fail_unknown_key(mote_reader *reader, const char *key, const char *const *names,
                             int count, const mote_record *record) {
    // What other engines call things. Spelling alone would find nothing for these, or mislead.
    static const char *const synonyms[][2] = {
        {"color", "gradient"},     {"colour", "gradient"},  {"colors", "gradient"},
        {"texture", "image"},      {"shader", "fragment"},  {"type", "kind"},
        {"life", "lifetime"},      {"opacity", "alpha"},    {"emitters", "layers"},
        {"prewarm", "warmup"},     {"spawn", "emission"},   {"spawn_rate", "rate"},
        {"restitution", "bounce"}, {"billboard", "facing"}, {"sub_emitters", "children"},
        {"damping", "drag"},       {"velocity", "speed"},   {"blend_mode", "blend"}};
    mote_nearest nearest = {.wanted = key};
    for (int i = 0; i < MOTE_COUNT_OF(synonyms); i++) {
        nearest.wanted = mote_same_name(key, synonyms[i][0]) ? synonyms[i][1] : nearest.wanted;
    }
    for (int i = 0; i < count; i++) {
        mote_nearest_offer(&nearest, names[i]);
    }
    const char *home = nearest.distance > 0 ? home_of(record, nearest.wanted) : NULL;
    mote_reader_enter(reader, key);
    if (home) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID,
                                "unknown key; did you mean \"%s\" inside \"%s\"?", nearest.wanted,
                                home);
    }
    if (!is_near(&nearest)) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID, "unknown key");
    }
    return mote_reader_fail(reader, MOTE_ERROR_INVALID, "unknown key; did you mean \"%s\"?",
                            nearest.name);
}

bool mote_read_members(mote_reader *reader, json_t *json, const char *const *names, int count,
                       const mote_record *record, json_t **members) {
    for (int i = 0; i < count; i++) {
        members[i] = NULL;
    }
    if (!json_is_object(json)) {
        return mote_reader_expected(reader, "an object", json);
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(json, key, member) {
        int index = 0;
        while (index < count && !mote_same_name(key, names[index])) {
            index++;
        }
        if (index == count) {
            return fail_unknown_key(reader, key, names, count, record);
        }
        if (members[index]) {
            mote_reader_enter(reader, key);
            return mote_reader_fail(reader, MOTE_ERROR_INVALID, "this key is given twice");
        }
        members[index] = json_is_null(member) ? NULL : member;
    }
    return true;
}
