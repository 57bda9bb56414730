#include "file/native/format.h"

#include "file/text.h"

#include <stdlib.h>
#include <string.h>

// In the order of mote_ease.
#define THREE_WAYS(name)                                                                           \
    {"ease_in_" name, 2}, {"ease_out_" name, 2}, {                                                 \
        "ease_in_out_" name, 2                                                                     \
    }

// Those of version 2 are in the order of mote_easing.
const mote_choice mote_easings[] = {
    {"linear", 1},         {"ease_in", 1},       {"ease_out", 1},
    {"ease_in_out", 1},    THREE_WAYS("sine"),   THREE_WAYS("quad"),
    THREE_WAYS("cubic"),   THREE_WAYS("quart"),  THREE_WAYS("quint"),
    THREE_WAYS("expo"),    THREE_WAYS("circ"),   THREE_WAYS("back"),
    THREE_WAYS("elastic"), THREE_WAYS("bounce"), {0}};

enum { FIRST_EASINGS = 4, FIRST_EASING_KEYS = 17 }; // of version 1

mote_curve mote_easing_curve(int easing, mote_key keys[MOTE_EASING_KEYS]) {
    if (easing == 0) {
        return (mote_curve){0};
    }
    if (easing >= FIRST_EASINGS) {
        return mote_eased((mote_ease)((easing - FIRST_EASINGS) % 3),
                          (mote_easing)((easing - FIRST_EASINGS) / 3), keys);
    }
    for (size_t i = 0; i < FIRST_EASING_KEYS; i++) {
        // In sixteenths these are exact, and so the same on every machine.
        float t = mote_even_time(i, FIRST_EASING_KEYS);
        const float eased[] = {t, t * t, t * (2 - t), t * t * (3 - 2 * t)};
        keys[i] = (mote_key){t, eased[easing]};
    }
    return (mote_curve){keys, FIRST_EASING_KEYS};
}

// Unlike ==, this tells -0 from 0.
static bool same_keys(mote_curve a, mote_curve b) {
    const void *bytes = a.keys;
    return a.count == b.count &&
           (a.count == 0 || memcmp(bytes, b.keys, (size_t)a.count * sizeof(mote_key)) == 0);
}

int mote_find_easing(mote_curve curve) {
    for (int easing = 0; mote_easings[easing].name; easing++) {
        mote_key keys[MOTE_EASING_KEYS];
        if (same_keys(mote_easing_curve(easing, keys), curve)) {
            return easing;
        }
    }
    return -1;
}

// Smoothing keeps the given keys, and puts the same number of others between each pair.
mote_curve mote_unsmoothed(mote_curve curve, mote_key keys[MOTE_MAX_KEYS]) {
    for (int stride = 2; 2 * stride < curve.count; stride++) {
        mote_curve given = {keys, 0};
        for (int i = 0; i < curve.count; i += stride) {
            keys[given.count++] = curve.keys[i];
        }
        mote_key smoothed[MOTE_MAX_KEYS];
        if (same_keys(mote_smoothed(given, smoothed), curve)) {
            return given;
        }
    }
    return (mote_curve){0};
}

int mote_curve_version(mote_curve curve) {
    mote_key keys[MOTE_MAX_KEYS];
    const int easing = mote_find_easing(curve);
    return easing >= 0 ? mote_easings[easing].version
                       : 1 + (mote_unsmoothed(curve, keys).count > 0);
}

const char *const mote_color_names[] = {"white", "black",  "gray", "red",     "lime",   "green",
                                        "blue",  "yellow", "cyan", "magenta", "orange", NULL};
static const uint32_t named_colors[] = {0xFFFFFF, 0x000000, 0x808080, 0xFF0000, 0x00FF00, 0x008000,
                                        0x0000FF, 0xFFFF00, 0x00FFFF, 0xFF00FF, 0xFFA500};

// Gives 0xRRGGBBAA.
static bool parse_hex_color(const char *text, uint32_t *rgba) {
    size_t length = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((length != 3 && length != 4 && length != 6 && length != 8) || text[1 + length]) {
        return false;
    }
    char digits[] = "ffffffff";
    size_t repeats = length <= 4 ? 2 : 1;
    for (size_t i = 0; i < length * repeats; i++) {
        digits[i] = text[1 + i / repeats];
    }
    *rgba = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

bool mote_parse_color(const char *text, mote_color *color) {
    int named = mote_find_name(text, mote_color_names);
    uint32_t rgba = named >= 0 ? named_colors[named] << 8 | 0xFF : 0;
    if (named < 0 && !parse_hex_color(text, &rgba)) {
        return false;
    }
    *color = (mote_color){(float)(rgba >> 24) / 255.0F, (float)(rgba >> 16 & 0xFF) / 255.0F,
                          (float)(rgba >> 8 & 0xFF) / 255.0F, (float)(rgba & 0xFF) / 255.0F};
    return true;
}

double mote_field_scale(const mote_field *field) {
    return field->flags & MOTE_FIELD_ANGLE ? 3.14159265358979323846 / 180 : 1;
}

float mote_even_time(size_t index, size_t count) {
    return count > 1 ? (float)index / (float)(count - 1) : 0;
}
