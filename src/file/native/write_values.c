#include "file/native/writer.h"

#include "file/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

json_t *mote_json_put(json_t *object, const char *key, json_t *member) {
    if (json_object_set_new_nocheck(object, key, member) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *mote_json_add(json_t *array, json_t *element) {
    if (json_array_append_new(array, element) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

// Unlike ==, this tells -0 from 0.
static bool same(float a, float b) {
    return a == b && !signbit(a) == !signbit(b);
}

static bool same_range(mote_range a, mote_range b) {
    return same(a.min, b.min) && same(a.max, b.max);
}

static json_t *write_float(float number, double scale) {
    return json_real(mote_shortest_number(number, scale));
}

json_t *mote_write_floats(const float *numbers, int count, double scale) {
    if (count == 1) {
        return write_float(numbers[0], scale);
    }
    json_t *array = json_array();
    for (int i = 0; i < count; i++) {
        array = mote_json_add(array, write_float(numbers[i], scale));
    }
    return array;
}

static json_t *write_range(mote_range range, double scale) {
    const float ends[] = {range.min, range.max};
    return mote_write_floats(ends, same(range.min, range.max) ? 1 : 2, scale);
}

static json_t *write_vec3(const mote_field *field, mote_vec3 vector, mote_vec3 by_default) {
    const float parts[] = {vector.x, vector.y, vector.z};
    double scale = mote_field_scale(field);
    bool factor = mote_is_factor(by_default);
    float flat = factor ? vector.z : 0;
    if ((factor || field->flags & MOTE_FIELD_ANGLE) && same(vector.x, flat) &&
        same(vector.y, flat)) {
        return write_float(vector.z, scale);
    }
    return mote_write_floats(parts, same(vector.z, factor ? 1 : 0) ? 2 : 3, scale);
}

// ---- Curves and values ----

// A key or stop: its value alone if they are evenly spaced.
static json_t *write_timed(float time, json_t *value, bool even) {
    return even ? value : mote_json_add(mote_json_add(json_array(), write_float(time, 1)), value);
}

static json_t *write_keys(mote_curve curve) {
    size_t count = (size_t)curve.count;
    bool even = true;
    for (size_t i = 0; i < count; i++) {
        even = even && same(curve.keys[i].time, mote_even_time(i, count));
    }
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        mote_key key = curve.keys[i];
        array = mote_json_add(array, write_timed(key.time, write_float(key.value, 1), even));
    }
    return array;
}

static json_t *write_curve(mote_curve curve) {
    const int easing = mote_find_easing(curve);
    if (easing >= 0) {
        return json_string(mote_easings[easing].name);
    }
    mote_key keys[MOTE_MAX_KEYS];
    const mote_curve given = mote_unsmoothed(curve, keys);
    return given.count > 0 ? mote_json_put(json_object(), "smooth", write_keys(given))
                           : write_keys(curve);
}

static json_t *write_limit_end(float end, float open, double scale) {
    return same(end, open) ? json_null() : write_float(end, scale);
}

static json_t *write_change(const mote_value *value, double scale) {
    json_t *object = json_object();
    if (value->change == MOTE_CHANGE_TO && value->curve.count > 0 &&
        same_range(value->from, (mote_range){0, 0})) {
        float one = mote_scale_number(1, scale);
        object = mote_json_put(object, "curve", write_curve(value->curve));
        return same_range(value->to, (mote_range){one, one})
                   ? object
                   : mote_json_put(object, "times", write_range(value->to, scale));
    }
    object = mote_json_put(object, "from", write_range(value->from, scale));
    if (value->change == MOTE_HOLD) {
        return object;
    }
    object = mote_json_put(object, value->change == MOTE_CHANGE_TO ? "to" : "by",
                           write_range(value->to, scale));
    return value->curve.count > 0 ? mote_json_put(object, "curve", write_curve(value->curve))
                                  : object;
}

static json_t *write_value(const mote_value *value, double scale) {
    mote_range open = mote_constant(0).limit;
    if (same_range(value->limit, open)) {
        return value->change == MOTE_HOLD ? write_range(value->from, scale)
                                          : write_change(value, scale);
    }
    json_t *limit = mote_json_add(json_array(), write_limit_end(value->limit.min, open.min, scale));
    limit = mote_json_add(limit, write_limit_end(value->limit.max, open.max, scale));
    return mote_json_put(write_change(value, scale), "limit", limit);
}

// ---- Colours ----

static json_t *write_color(mote_color color) {
    const float parts[] = {color.r, color.g, color.b, color.a};
    int count = color.a == 1 ? 3 : 4;
    char text[16] = "#";
    for (int i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)lroundf(parts[i] * 255);
        if (!same((float)byte / 255.0F, parts[i])) {
            return mote_write_floats(parts, count, 1);
        }
        (void)snprintf(text + strlen(text), 3, "%02x", byte);
    }
    return json_string(text);
}

static json_t *write_gradient(mote_gradient gradient) {
    size_t count = (size_t)gradient.count;
    bool even = true;
    for (size_t i = 0; i < count; i++) {
        even = even && same(gradient.stops[i].time, mote_even_time(i, count));
    }
    if (even && count == 1) {
        return write_color(gradient.stops[0].color);
    }
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        mote_stop stop = gradient.stops[i];
        array = mote_json_add(array, write_timed(stop.time, write_color(stop.color), even));
    }
    return array;
}

// ---- By type ----

static bool has_max_word(const mote_field *field, const void *place) {
    // A range's min is its first float.
    return field->max_word && (field->type == MOTE_FIELD_INT ? *(const int *)place == field->max
                                                             : *(const float *)place == field->max);
}

json_t *mote_write_setting(const mote_field *field, const void *place, const void *by_default) {
    if (has_max_word(field, place)) {
        return json_string(field->max_word);
    }
    double scale = mote_field_scale(field);
    switch (field->type) {
    case MOTE_FIELD_BOOL:
        return json_boolean(*(const bool *)place);
    case MOTE_FIELD_INT:
        return json_integer(*(const int *)place);
    case MOTE_FIELD_ENUM:
        return json_string(field->choices[*(const int *)place].name);
    case MOTE_FIELD_FLOAT:
        return write_float(*(const float *)place, scale);
    case MOTE_FIELD_VEC3:
        return write_vec3(field, *(const mote_vec3 *)place, *(const mote_vec3 *)by_default);
    case MOTE_FIELD_RANGE:
        return write_range(*(const mote_range *)place, scale);
    case MOTE_FIELD_VALUE:
        return write_value(place, scale);
    case MOTE_FIELD_CURVE:
        return write_curve(*(const mote_curve *)place);
    case MOTE_FIELD_GRADIENT:
        return write_gradient(*(const mote_gradient *)place);
    case MOTE_FIELD_COLOR:
        return write_color(*(const mote_color *)place);
    default:
        // Unchecked: the reader takes bytes that are not UTF-8 as well.
        return json_string_nocheck(*(const char *const *)place);
    }
}
