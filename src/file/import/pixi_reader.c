#include "file/import/pixi_reader.h"

#include "file/import/units.h"

#include <float.h>

mote_substring mote_pixi_text(const json_t *value) {
    return mote_substring_trim(
        mote_substring_of(json_is_string(value) ? json_string_value(value) : ""));
}

double mote_pixi_number(mote_pixi *pixi, const json_t *object, const char *key, double fallback) {
    const json_t *value = mote_json_member(object, key);
    mote_substring text = mote_pixi_text(value);
    double number = json_is_true(value) ? 1 : json_number_value(value);
    if (!value || json_is_null(value) || (json_is_string(value) && text.length == 0)) {
        return fallback;
    }
    if (json_is_number(value) || json_is_boolean(value) ? fabs(number) <= FLT_MAX
                                                        : mote_substring_number(text, &number)) {
        return number;
    }
    if (text.length > 0) {
        mote_import_fail(pixi->importer, MOTE_ERROR_FORMAT, 0,
                         "%s: \"%.*s\" is not a number such as 1234.5", key, MOTE_QUOTE(text));
    }
    mote_import_fail(pixi->importer, MOTE_ERROR_FORMAT, 0, "%s: %s", key,
                     json_is_number(value) ? "the number is too large" : "expected a number");
    return fallback;
}

bool mote_pixi_flag(mote_pixi *pixi, const json_t *object, const char *key) {
    return mote_pixi_number(pixi, object, key, 0) != 0;
}

mote_range mote_pixi_range(mote_pixi *pixi, const json_t *object, const char *min_key,
                           const char *max_key, double unit) {
    double min = mote_pixi_number(pixi, object, min_key, 0);
    return mote_between(min * unit, mote_pixi_number(pixi, object, max_key, 0) * unit);
}

mote_vec3 mote_pixi_point(mote_pixi *pixi, const json_t *object) {
    float x = mote_to_float(mote_pixi_number(pixi, object, "x", 0));
    return (mote_vec3){x, mote_to_float(-mote_pixi_number(pixi, object, "y", 0)), 0};
}
