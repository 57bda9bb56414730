#include "file/native/reader.h"

#include "file/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool mote_read_text(mote_reader *reader, const json_t *json, const char **text) {
    if (!json_is_string(json)) {
        return mote_reader_expected(reader, "text in quotes", json);
    }
    *text = mote_document_copy_text(reader->document, json_string_value(json),
                                    json_string_length(json));
    return mote_reader_check(reader, *text ? MOTE_OK : MOTE_ERROR_MEMORY);
}

bool mote_read_choice(mote_reader *reader, const json_t *json, const mote_choice *choices,
                      int *choice) {
    for (int i = 0; json_is_string(json) && choices[i].name; i++) {
        if (mote_same_name(json_string_value(json), choices[i].name)) {
            *choice = i;
            return mote_reader_check_version(reader, choices[i].name, choices[i].version);
        }
    }
    char list[448] = "one of";
    for (int i = 0; choices[i].name; i++) {
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s \"%s\"", i ? "," : "", choices[i].name);
    }
    return mote_reader_expected(reader, list, json);
}

// ---- Numbers ----

// A field's scale without its limits: those of a mote_value bind its samples after its own limit,
// and so are checked once all of it is read.
static mote_field unbounded(unsigned flags) {
    return (mote_field){
        .name = "", .type = MOTE_FIELD_FLOAT, .min = -FLT_MAX, .max = FLT_MAX, .flags = flags};
}

static bool fail_out_of_range(mote_reader *reader, const mote_field *field, double number) {
    if (field->max == FLT_MAX) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID, "%s is too large",
                                mote_number_text(number).chars);
    }
    double scale = mote_field_scale(field);
    bool too_many = field->type == MOTE_FIELD_INT && number > field->max;
    bool whole = field->type == MOTE_FIELD_INT;
    double least = whole ? field->min : mote_shortest_number((float)field->min, scale);
    double most = whole ? field->max : mote_shortest_number((float)field->max, scale);
    return mote_reader_fail(reader, too_many ? MOTE_ERROR_LIMIT : MOTE_ERROR_INVALID,
                            "%s is out of range; it must be from %s to %s",
                            mote_number_text(number).chars, mote_number_text(least).chars,
                            mote_number_text(most).chars);
}

static bool is_max_word(const json_t *json, const mote_field *field) {
    return field->max_word && json_is_string(json) &&
           mote_same_name(json_string_value(json), field->max_word);
}

bool mote_read_int(mote_reader *reader, const json_t *json, const mote_field *field, int *number) {
    if (is_max_word(json, field)) {
        *number = (int)field->max;
        return true;
    }
    if (!json_is_number(json)) {
        return mote_reader_expected(reader, "a whole number", json);
    }
    double read = json_number_value(json);
    if (read < field->min || read > field->max) {
        return fail_out_of_range(reader, field, read);
    }
    *number = (int)read;
    return *number == read ||
           mote_reader_fail(reader, MOTE_ERROR_INVALID, "expected a whole number, not %s",
                            mote_number_text(read).chars);
}

bool mote_read_float(mote_reader *reader, const json_t *json, const mote_field *field,
                     float *number) {
    if (is_max_word(json, field)) {
        *number = (float)field->max;
        return true;
    }
    if (!json_is_number(json)) {
        return mote_reader_expected(reader, "a number", json);
    }
    double read = json_number_value(json);
    *number = mote_scale_number(read, mote_field_scale(field));
    bool kept = reader->document->stand_in && isfinite(*number);
    if (!kept && (*number < (float)field->min || *number > (float)field->max)) {
        return fail_out_of_range(reader, field, read);
    }
    return true;
}

static bool read_floats(mote_reader *reader, const json_t *array, const mote_field *field,
                        float *numbers) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!mote_read_float(reader, json_array_get(array, i), field, &numbers[i])) {
            return false;
        }
    }
    return true;
}

static bool is_list_of(const json_t *json, size_t least, size_t most) {
    return json_is_array(json) && json_array_size(json) >= least && json_array_size(json) <= most;
}

bool mote_read_numbers(mote_reader *reader, const json_t *json, size_t least, size_t most,
                       float *numbers) {
    mote_field any = unbounded(0);
    if (least == 1 && json_is_number(json)) {
        return mote_read_float(reader, json, &any, numbers);
    }
    if (!is_list_of(json, least, most)) {
        char wanted[64];
        (void)snprintf(wanted, sizeof wanted, "%zu to %zu numbers", least, most);
        return mote_reader_expected(reader, wanted, json);
    }
    return read_floats(reader, json, &any, numbers);
}

bool mote_read_vec3(mote_reader *reader, const json_t *json, const mote_field *field,
                    mote_vec3 *vector) {
    bool factor = mote_is_factor(*vector);
    float parts[3] = {0, 0, factor ? 1.0F : 0.0F};
    bool read = false;
    if (json_is_number(json) && (factor || field->flags & MOTE_FIELD_ANGLE)) {
        read = mote_read_float(reader, json, field, &parts[2]);
        parts[0] = parts[1] = factor ? parts[2] : 0;
    } else if (is_list_of(json, 2, 3)) {
        read = read_floats(reader, json, field, parts);
    } else {
        return mote_reader_expected(reader, "[x, y] or [x, y, z]", json);
    }
    *vector = (mote_vec3){parts[0], parts[1], parts[2]};
    return read;
}

bool mote_read_range(mote_reader *reader, const json_t *json, const mote_field *field,
                     mote_range *range) {
    float ends[2] = {0, 0};
    bool read = false;
    if (json_is_number(json) || is_max_word(json, field)) {
        read = mote_read_float(reader, json, field, &ends[0]);
        ends[1] = ends[0];
    } else if (is_list_of(json, 2, 2)) {
        read = read_floats(reader, json, field, ends);
    } else {
        return mote_reader_expected(reader, "a number or [min, max]", json);
    }
    *range = (mote_range){ends[0], ends[1]};
    return read;
}

// ---- Curves and values ----

static bool read_time(mote_reader *reader, const json_t *json, float *time) {
    static const mote_field fraction = {.name = "time", .type = MOTE_FIELD_FLOAT, .max = 1};
    return mote_read_float(reader, json, &fraction, time);
}

static bool read_easing(mote_reader *reader, const json_t *json, mote_curve *curve) {
    int easing = 0;
    while (mote_easings[easing].name &&
           !mote_same_name(json_string_value(json), mote_easings[easing].name)) {
        easing++;
    }
    if (!mote_easings[easing].name) {
        return mote_reader_expected(reader,
                                    "one of \"linear\", \"ease_in\", \"ease_out\", "
                                    "\"ease_in_out\", or one of the last three "
                                    "and then _sine, _quad, _cubic, _quart, _quint, _expo, _circ, "
                                    "_back, _elastic or _bounce",
                                    json);
    }
    if (!mote_reader_check_version(reader, mote_easings[easing].name,
                                   mote_easings[easing].version)) {
        return false;
    }
    mote_key *keys = mote_document_allocate(reader->document, MOTE_EASING_KEYS, sizeof *keys);
    if (keys) {
        *curve = mote_easing_curve(easing, keys);
    }
    return mote_reader_check(reader, keys ? MOTE_OK : MOTE_ERROR_MEMORY);
}

static bool read_key(mote_reader *reader, const json_t *json, bool timed, mote_key *key) {
    mote_field any = unbounded(0);
    if (!timed) {
        return mote_read_float(reader, json, &any, &key->value);
    }
    if (!is_list_of(json, 2, 2)) {
        return mote_reader_expected(reader, "[time, value]", json);
    }
    return read_time(reader, json_array_get(json, 0), &key->time) &&
           mote_read_float(reader, json_array_get(json, 1), &any, &key->value);
}

static bool read_keys(mote_reader *reader, const json_t *json, int most, mote_curve *curve) {
    if (!json_is_array(json)) {
        return mote_reader_expected(reader, "a list of numbers or of [time, value] keys", json);
    }
    mote_key *keys = mote_reader_items(reader, json, most, sizeof *keys);
    size_t count = json_array_size(json);
    bool timed = json_is_array(json_array_get(json, 0));
    for (size_t i = 0; keys && i < count; i++) {
        size_t mark = mote_reader_enter_item(reader, i);
        keys[i].time = mote_even_time(i, count);
        if (!read_key(reader, json_array_get(json, i), timed, &keys[i])) {
            return false;
        }
        mote_reader_leave(reader, mark);
    }
    *curve = (mote_curve){keys, (int)count};
    return keys != NULL;
}

static bool read_smooth(mote_reader *reader, const json_t *json, mote_curve *curve) {
    const size_t mark = mote_reader_enter(reader, "smooth");
    if (!mote_reader_check_version(reader, "smooth", 2) ||
        !read_keys(reader, json, MOTE_MAX_KEYS / 2, curve)) {
        return false;
    }
    mote_reader_leave(reader, mark);
    mote_key *keys = mote_document_allocate(reader->document, MOTE_MAX_KEYS, sizeof *keys);
    *curve = mote_smoothed(*curve, keys);
    return mote_reader_check(reader, keys ? MOTE_OK : MOTE_ERROR_MEMORY);
}

bool mote_read_curve(mote_reader *reader, const json_t *json, mote_curve *curve) {
    if (json_is_string(json)) {
        return read_easing(reader, json, curve);
    }
    const json_t *smooth = json_object_size(json) == 1 ? mote_json_member(json, "smooth") : NULL;
    return smooth ? read_smooth(reader, smooth, curve)
                  : read_keys(reader, json, MOTE_MAX_KEYS, curve);
}

// An end that is null stays open.
static bool read_limit(mote_reader *reader, const json_t *json, const mote_field *field,
                       mote_range *limit) {
    if (!is_list_of(json, 2, 2)) {
        return mote_reader_expected(reader, "[min, max]", json);
    }
    const json_t *min = json_array_get(json, 0);
    const json_t *max = json_array_get(json, 1);
    return (json_is_null(min) || mote_read_float(reader, min, field, &limit->min)) &&
           (json_is_null(max) || mote_read_float(reader, max, field, &limit->max));
}

enum { FROM, TO, BY, TIMES, CURVE, LIMIT, VALUE_KEYS };

static const char *value_conflict(json_t *const members[VALUE_KEYS]) {
    if ((members[TO] != NULL) + (members[BY] != NULL) + (members[TIMES] != NULL) > 1) {
        return "give only one of \"to\", \"by\" and \"times\"";
    }
    if (members[TIMES] && !members[CURVE]) {
        return "\"times\" needs a \"curve\"";
    }
    if (members[FROM] && members[CURVE] && !members[TO] && !members[BY]) {
        return "\"from\" with a \"curve\" needs \"to\" or \"by\"; to scale a curve, use \"times\" "
               "in place of \"from\"";
    }
    return NULL;
}

static bool read_value_member(mote_reader *reader, const json_t *json, int key,
                              const mote_field *field, mote_value *value) {
    switch (key) {
    case FROM:
        return mote_read_range(reader, json, field, &value->from);
    case CURVE:
        return mote_read_curve(reader, json, &value->curve);
    case LIMIT:
        return read_limit(reader, json, field, &value->limit);
    default:
        value->change = key == BY ? MOTE_CHANGE_BY : MOTE_CHANGE_TO;
        return mote_read_range(reader, json, field, &value->to);
    }
}

// An end that the file leaves out is in range, unless the limit moves it.
static void validate_value(mote_reader *reader, json_t *const members[VALUE_KEYS],
                           const mote_field *field, const mote_value *value) {
    static const char *const ends[] = {[TO] = ".to", [BY] = ".by", [TIMES] = ".times"};
    const char *to = ".limit";
    for (int key = TO; key <= TIMES; key++) {
        to = members[key] ? ends[key] : to;
    }
    mote_reader_validate(reader, field, value, members[FROM] ? ".from" : ".limit", to);
}

bool mote_read_value(mote_reader *reader, json_t *json, const mote_field *field,
                     mote_value *value) {
    static const char *const names[VALUE_KEYS] = {"from", "to", "by", "times", "curve", "limit"};
    mote_field any = unbounded(field->flags);
    *value = mote_random(value->from.min, value->from.max);
    if (json_is_number(json) || is_list_of(json, 2, 2)) {
        bool read = mote_read_range(reader, json, &any, &value->from);
        mote_reader_validate(reader, field, value, "", "");
        return read;
    }
    if (!json_is_object(json)) {
        return mote_reader_expected(
            reader, "a number, [min, max], {\"from\": a, \"to\": b} or {\"curve\": [...]}", json);
    }
    json_t *members[VALUE_KEYS];
    if (!mote_read_members(reader, json, names, VALUE_KEYS, NULL, members)) {
        return false;
    }
    if (value_conflict(members)) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID, "%s", value_conflict(members));
    }
    if (members[CURVE] && !members[TO] && !members[BY]) {
        float one = mote_scale_number(1, mote_field_scale(field));
        value->from = (mote_range){0, 0};
        value->to = (mote_range){one, one};
        value->change = MOTE_CHANGE_TO;
    }
    for (int key = 0; key < VALUE_KEYS; key++) {
        size_t mark = mote_reader_enter(reader, names[key]);
        if (members[key] && !read_value_member(reader, members[key], key, &any, value)) {
            return false;
        }
        mote_reader_leave(reader, mark);
    }
    validate_value(reader, members, field, value);
    return true;
}

// ---- Colours ----

bool mote_read_color(mote_reader *reader, const json_t *json, mote_color *color) {
    static const mote_field channel = {.name = "channel", .type = MOTE_FIELD_FLOAT, .max = 1};
    float parts[4] = {1, 1, 1, 1};
    if (json_is_string(json) && mote_parse_color(json_string_value(json), color)) {
        return true;
    }
    if (!is_list_of(json, 3, 4)) {
        return mote_reader_expected(reader, "a colour such as \"#ff8800\" or [1, 0.5, 0]", json);
    }
    if (!read_floats(reader, json, &channel, parts)) {
        return false;
    }
    *color = (mote_color){parts[0], parts[1], parts[2], parts[3]};
    return true;
}

static bool read_stop(mote_reader *reader, const json_t *json, bool timed, mote_stop *stop) {
    if (!timed) {
        return mote_read_color(reader, json, &stop->color);
    }
    if (!is_list_of(json, 2, 2)) {
        return mote_reader_expected(reader, "[time, colour]", json);
    }
    return read_time(reader, json_array_get(json, 0), &stop->time) &&
           mote_read_color(reader, json_array_get(json, 1), &stop->color);
}

bool mote_read_gradient(mote_reader *reader, const json_t *json, mote_gradient *gradient) {
    const json_t *first = json_array_get(json, 0);
    if (!json_is_array(json) || json_is_number(first)) {
        mote_stop *only = mote_document_allocate(reader->document, 1, sizeof *only);
        *gradient = (mote_gradient){only, 1};
        return only ? mote_read_color(reader, json, &only->color)
                    : mote_reader_check(reader, MOTE_ERROR_MEMORY);
    }
    mote_stop *stops = mote_reader_items(reader, json, MOTE_MAX_KEYS, sizeof *stops);
    size_t count = json_array_size(json);
    for (size_t i = 0; stops && i < count; i++) {
        size_t mark = mote_reader_enter_item(reader, i);
        stops[i].time = mote_even_time(i, count);
        if (!read_stop(reader, json_array_get(json, i), is_list_of(first, 2, 2), &stops[i])) {
            return false;
        }
        mote_reader_leave(reader, mark);
    }
    *gradient = (mote_gradient){stops, (int)count};
    return stops != NULL;
}
