#include "file/import/pixi_lists.h"

#include "file/import/units.h"

#include <string.h>

enum { MAX_POINTS = 4096, EASED_SAMPLES = 65 };

// A number is kept in the first of the three.
typedef struct point {
    double time;
    double value[3];
} point;

typedef struct list {
    point *points;
    int count;
    bool stepped;
} list;

static int hex_digit(char letter) {
    static const char digits[] = "0123456789abcdefABCDEF";
    const char *found = memchr(digits, letter, sizeof digits - 1);
    int place = found ? (int)(found - digits) : -1;
    return place < 16 ? place : place - 6;
}

static void read_color(mote_pixi *pixi, const json_t *value, double *rgb) {
    mote_substring text = mote_pixi_text(value);
    mote_substring digits = mote_substring_after(text, mote_substring_starts(text, "#") ? 1 : 0);
    digits = mote_substring_after(digits, mote_substring_starts(digits, "0x") ? 2 : 0);
    bool is_short = digits.length == 3; // as in CSS
    bool valid = is_short || digits.length == 6 || digits.length == 8;
    uint32_t bits = 0;
    for (size_t i = 0; valid && i < digits.length; i++) {
        int digit = hex_digit(digits.chars[i]);
        valid = digit >= 0;
        bits = is_short ? bits << 8 | (uint32_t)digit * 17 : bits << 4 | (uint32_t)digit;
    }
    if (json_is_number(value)) {
        bits = (uint32_t)mote_clamped(json_number_value(value), 0, UINT32_MAX);
    } else if (!valid) {
        mote_import_fail(pixi->importer, MOTE_ERROR_FORMAT, 0,
                         "color: \"%.*s\" is not a colour such as \"#ff8000\"", MOTE_QUOTE(text));
    }
    for (int channel = 0; channel < 3; channel++) {
        rgb[channel] = (bits >> (16 - 8 * channel) & 0xFF) / 255.0;
    }
}

static bool has_value(const json_t *object, const char *key) {
    const json_t *value = mote_json_member(object, key);
    return value && !json_is_null(value);
}

// Leaves `to` as it is if the member is missing.
static void read_value(mote_pixi *pixi, const json_t *object, const char *key, bool is_color,
                       point *to) {
    if (!is_color) {
        to->value[0] = mote_pixi_number(pixi, object, key, to->value[0]);
    } else if (has_value(object, key)) {
        read_color(pixi, mote_json_member(object, key), to->value);
    }
}

static list read_list(mote_pixi *pixi, const json_t *object, const char *key, bool is_color,
                      double fallback) {
    const json_t *member = mote_json_member(object, key);
    const json_t *items = json_is_array(member) ? member : mote_json_member(member, "list");
    size_t count = json_array_size(items);
    if (count > MAX_POINTS) {
        mote_import_fail(pixi->importer, MOTE_ERROR_LIMIT, 0, "%s: more than %d points", key,
                         MAX_POINTS);
    }
    point *points = mote_import_allocate(pixi->importer, count + 2, sizeof *points);
    if (!points) {
        return (list){0};
    }
    points[0] = (point){0, {fallback, fallback, fallback}};
    if (count == 0) {
        bool has_ends = json_is_object(member);
        if (has_ends && has_value(member, "start") != has_value(member, "end")) {
            mote_import_warn(pixi->importer, 0, "%s: %s", key,
                             has_value(member, "start")
                                 ? "end is missing, so start is kept"
                                 : "start is missing, so the default is used");
        }
        read_value(pixi, has_ends ? member : object, has_ends ? "start" : key, is_color, points);
        points[1] = points[0];
        points[1].time = 1;
        read_value(pixi, member, "end", is_color, &points[1]);
        return (list){points, 2, false};
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(items, i);
        points[i] = points[i > 0 ? i - 1 : 0];
        points[i].time = fmax(mote_pixi_number(pixi, item, "time", 0), points[i].time);
        read_value(pixi, item, "value", is_color, &points[i]);
    }
    if (count > 1 &&
        points[1].time >= 1) { // PixiJS interpolates between these two, even if they are stepped
        points[0].time = 0;
        points[1].time = 1;
        return (list){points, 2, false};
    }
    return (list){points, (int)count, mote_pixi_flag(pixi, member, "isStepped")};
}

static point list_at(list values, double time) {
    int next = 1;
    while (next < values.count && values.points[next].time < time) {
        next++;
    }
    // An ease that overshoots extrapolates a two-point list.
    bool is_ramp = values.count == 2 && values.points[1].time == 1 && !values.stepped;
    next = is_ramp ? 1 : next;
    point found = values.points[next - 1];
    if (next < values.count && !values.stepped && values.points[next].time > found.time) {
        const point *after = &values.points[next];
        double share = (time - found.time) / (after->time - found.time);
        for (int i = 0; i < 3; i++) {
            found.value[i] += (after->value[i] - found.value[i]) * share;
        }
    }
    return found;
}

// An ease is a row of quadratic Bezier segments of equal width.
static double eased(mote_pixi *pixi, const json_t *ease, double time) {
    double count = (double)json_array_size(ease);
    if (count == 0) {
        return time;
    }
    double index = mote_clamped(floor(count * time), 0, count - 1);
    double u = mote_clamped(count * time - index, 0, 1);
    const json_t *segment = json_array_get(ease, (size_t)index);
    double start = mote_pixi_number(pixi, segment, "s", 0);
    double control = mote_pixi_number(pixi, segment, "cp", 0);
    double end = mote_pixi_number(pixi, segment, "e", 0);
    return start + u * (2 * (1 - u) * (control - start) + u * (end - start));
}

static bool is_flat(list values) {
    for (int i = 1; i < values.count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            if (values.points[i].value[channel] != values.points[0].value[channel]) {
                return false;
            }
        }
    }
    return true;
}

// The points, MOTE_MAX_KEYS at most, of straight lines that follow a list. Returns how many.
static int flatten(mote_pixi *pixi, list values, const json_t *own_ease, point *line) {
    const json_t *ease = mote_json_member(pixi->root, "ease");
    if (is_flat(values)) {
        line[0] = values.points[0];
        line[0].time = 0;
        return 1;
    }
    bool has_ease = json_array_size(ease) > 0 || json_array_size(own_ease) > 0;
    if (has_ease || values.count * (values.stepped ? 2 : 1) > MOTE_MAX_KEYS) {
        int count = values.count > 2 ? MOTE_MAX_KEYS : EASED_SAMPLES;
        for (int i = 0; i < count; i++) {
            double time = (double)i / (count - 1);
            line[i] = list_at(values, eased(pixi, own_ease, eased(pixi, ease, time)));
            line[i].time = time;
        }
        return count;
    }
    int count = 0;
    for (int i = 0; i < values.count; i++) {
        point here = values.points[i];
        if (here.time > 1 || (values.stepped && here.time == 1)) {
            line[count] = list_at(values, 1);
            line[count++].time = 1;
            break;
        }
        if (values.stepped && i > 0) {
            line[count] = values.points[i - 1];
            line[count++].time = here.time;
        }
        line[count++] = here;
    }
    return count;
}

static int read_line(mote_pixi *pixi, const json_t *object, const char *key, bool is_color,
                     double fallback, point *line) {
    list values = read_list(pixi, object, key, is_color, fallback);
    const json_t *ease = mote_json_member(mote_json_member(object, key), "ease");
    return values.points ? flatten(pixi, values, ease, line) : 0;
}

mote_curve mote_pixi_curve(mote_pixi *pixi, const json_t *object, const char *key,
                           double fallback) {
    point line[MOTE_MAX_KEYS];
    int count = read_line(pixi, object, key, false, fallback, line);
    mote_key *keys = mote_import_allocate(pixi->importer, (size_t)count, sizeof *keys);
    for (int i = 0; keys && i < count; i++) {
        keys[i] = (mote_key){(float)line[i].time, mote_to_float(line[i].value[0])};
    }
    return (mote_curve){keys, keys ? count : 0};
}

mote_gradient mote_pixi_gradient(mote_pixi *pixi, const json_t *object, const char *key) {
    point line[MOTE_MAX_KEYS];
    int count = read_line(pixi, object, key, true, 1, line);
    mote_stop *stops = mote_import_allocate(pixi->importer, (size_t)count, sizeof *stops);
    for (int i = 0; stops && i < count; i++) {
        const double *rgb = line[i].value;
        stops[i] =
            (mote_stop){(float)line[i].time,
                        {(float)mote_clamped(rgb[0], 0, 1), (float)mote_clamped(rgb[1], 0, 1),
                         (float)mote_clamped(rgb[2], 0, 1), 1}};
    }
    return (mote_gradient){stops, stops ? count : 0};
}

mote_value mote_pixi_value(mote_curve curve, double least) {
    mote_range factor = mote_between(least, 1);
    const mote_key *keys = curve.keys;
    if (curve.count < 2) {
        return mote_import_random(mote_range_times(factor, curve.count > 0 ? keys[0].value : 0));
    }
    if (curve.count == 2 && least == 1 && keys[0].time == 0 && keys[1].time == 1) {
        return mote_ramp(keys[0].value, keys[1].value);
    }
    return mote_curved(factor.min, factor.max, keys, curve.count);
}
