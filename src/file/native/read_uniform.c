// A uniform's value: a number, a colour, a list of numbers, lists or colours, or one of those under
// the key "color" or "int".
#include "file/native/reader.h"

#include <math.h>
#include <string.h>

// An entry of a list is a number, a colour, or a list of numbers.
static size_t numbers_in(const json_t *entry) {
    if (json_is_string(entry)) {
        return 4;
    }
    return json_is_array(entry) ? json_array_size(entry) : 1;
}

static bool read_number(mote_reader *reader, const json_t *json, mote_uniform *uniform,
                        void *numbers) {
    double number = json_number_value(json);
    if (!json_is_number(json)) {
        return mote_reader_expected(reader, "a number", json);
    }
    if (uniform->type != MOTE_UNIFORM_INT) {
        return mote_read_numbers(reader, json, 1, 1, (float *)numbers + uniform->count++);
    }
    if (number != floor(number) || number < INT32_MIN || number > INT32_MAX) {
        return mote_reader_expected(reader, "a whole number that fits 32 bits", json);
    }
    ((int32_t *)numbers)[uniform->count++] = (int32_t)number;
    return true;
}

static bool read_entry(mote_reader *reader, const json_t *json, mote_uniform *uniform,
                       void *numbers) {
    if (json_is_string(json) && uniform->type == MOTE_UNIFORM_COLOR) {
        mote_color color = {0};
        bool read = mote_parse_color(json_string_value(json), &color);
        const float parts[] = {color.r, color.g, color.b, color.a};
        memcpy((float *)numbers + uniform->count, parts, sizeof parts);
        uniform->count += 4;
        return read || mote_reader_expected(reader, "numbers, or a colour", json);
    }
    bool read = json_is_array(json) || read_number(reader, json, uniform, numbers);
    for (size_t i = 0; read && i < json_array_size(json); i++) {
        read = read_number(reader, json_array_get(json, i), uniform, numbers);
    }
    return read;
}

// Sets the type that the object's one key gives, and returns its value, or NULL on failure.
static json_t *read_type(mote_reader *reader, json_t *json, mote_uniform *uniform) {
    static const char *const keys[] = {"color", "int"};
    json_t *members[2] = {0};
    if (!mote_read_members(reader, json, keys, 2, NULL, members)) {
        return NULL;
    }
    if (!members[0] == !members[1]) {
        mote_reader_fail(reader, MOTE_ERROR_INVALID, "needs either \"color\" or \"int\"");
        return NULL;
    }
    int key = members[0] ? 0 : 1;
    uniform->type = members[0] ? MOTE_UNIFORM_COLOR : MOTE_UNIFORM_INT;
    return mote_reader_check_version(reader, keys[key], 2) ? members[key] : NULL;
}

bool mote_read_uniform(mote_reader *reader, json_t *json, const char *name, void *item) {
    mote_uniform *uniform = item;
    *uniform = (mote_uniform){.name = name};
    if (json_is_object(json)) {
        json = read_type(reader, json, uniform);
    } else if (json_is_string(json) || json_is_string(json_array_get(json, 0))) {
        uniform->type = MOTE_UNIFORM_COLOR;
    }
    if (!json) {
        return false;
    }
    bool list = json_is_array(json);
    size_t entries = list ? json_array_size(json) : 1;
    size_t count = 0;
    for (size_t i = 0; i < entries; i++) {
        count += numbers_in(list ? json_array_get(json, i) : json);
    }
    if (count < 1 || count > MOTE_MAX_UNIFORM_NUMBERS) {
        return mote_reader_fail(reader, MOTE_ERROR_INVALID,
                                "has %zu numbers, but must have 1 to %d", count,
                                MOTE_MAX_UNIFORM_NUMBERS);
    }
    if (list && (count > 4 || count != entries) &&
        !mote_reader_check_version(reader, "a matrix or array", 2)) {
        return false;
    }
    void *numbers = uniform->value;
    if (count > 4 || uniform->type == MOTE_UNIFORM_INT) {
        uniform->data = numbers = mote_document_allocate(reader->document, count, sizeof(float));
    }
    bool read = mote_reader_check(reader, numbers ? MOTE_OK : MOTE_ERROR_MEMORY);
    for (size_t i = 0; numbers && read && i < entries; i++) {
        read = read_entry(reader, list ? json_array_get(json, i) : json, uniform, numbers);
    }
    return read;
}
