#include "file/import/libgdx_values.h"

#include "file/import/units.h"

static mote_range read_range(const mote_gdx_section *section, const char *min_key,
                             const char *max_key, double unit) {
    double min = mote_gdx_number(section, min_key);
    double max = mote_gdx_number(section, max_key);
    if (section->id == MOTE_GDX_EMISSION) { // libGDX keeps the rate in an integer
        return mote_between(trunc(min), trunc(max));
    }
    return mote_between(min * unit, max * unit);
}

mote_range mote_gdx_low(const mote_gdx_section *section, double unit) {
    return mote_gdx_active(section) ? read_range(section, "lowMin", "lowMax", unit)
                                    : (mote_range){0, 0};
}

// A list of values beside the timeline, which may have to be downsampled to fit.
typedef struct timeline {
    const float *values, *times;
    int stored, kept;
} timeline;

static timeline read_timeline(const mote_gdx_section *section, const char *prefix, int stride) {
    timeline line = {0};
    int value_count = 0;
    line.values = mote_gdx_numbers(section, prefix, &value_count);
    line.times = mote_gdx_numbers(section, "timeline", &line.stored);
    line.stored = line.stored < value_count / stride ? line.stored : value_count / stride;
    line.kept = line.stored < MOTE_MAX_KEYS ? line.stored : MOTE_MAX_KEYS;
    if (line.kept < line.stored) {
        mote_import_warn(section->importer, section->line, "%s: only %d of its %d points are kept",
                         section->name, line.kept, line.stored);
    }
    return line;
}

static size_t stored_index(const timeline *line, int kept_index) {
    return line->kept > 1 ? (size_t)(kept_index * (line->stored - 1) / (line->kept - 1)) : 0;
}

static float time_after(const timeline *line, size_t index, float previous) {
    return (float)mote_clamped(line->times[index], previous, 1);
}

static mote_curve read_curve(const mote_gdx_section *section) {
    timeline line = read_timeline(section, "scaling", 1);
    mote_key *keys = mote_import_allocate(section->importer, (size_t)line.kept, sizeof *keys);
    if (!keys) {
        return (mote_curve){0};
    }
    keys[0] = (mote_key){0, 1};
    bool level = true;
    for (int i = 0; i < line.kept; i++) {
        size_t index = stored_index(&line, i);
        keys[i] =
            (mote_key){time_after(&line, index, i > 0 ? keys[i - 1].time : 0), line.values[index]};
        level = level && keys[i].value == keys[0].value;
    }
    return (mote_curve){keys, level ? 1 : line.kept};
}

mote_range mote_gdx_range_at(const mote_value *value, double time) {
    if (value->change == MOTE_HOLD) {
        return value->from;
    }
    double level = mote_curve_height(value->curve, time);
    double from_share = value->change == MOTE_CHANGE_BY ? 1 : 1 - level;
    return mote_range_sum(mote_range_times(value->from, from_share),
                          mote_range_times(value->to, level));
}

// A flat curve reduces to one random sample, unless both ends are random and both contribute.
static mote_value simplified(mote_value value) {
    if (value.curve.count != 1) {
        return value;
    }
    float level = value.curve.keys[0].value;
    bool from_counts =
        value.from.min != value.from.max && (value.change == MOTE_CHANGE_BY || level != 1);
    bool to_counts = value.to.min != value.to.max && level != 0;
    return from_counts && to_counts ? value : mote_import_random(mote_gdx_range_at(&value, 0));
}

mote_value mote_gdx_scaled(const mote_gdx_section *section, double unit) {
    if (!mote_gdx_active(section)) {
        return mote_constant(0);
    }
    mote_value value = mote_import_random(mote_gdx_low(section, unit));
    value.to = read_range(section, "highMin", "highMax", unit);
    value.curve = read_curve(section);
    bool relative = mote_gdx_flag(section, "relative") && section->id != MOTE_GDX_TRANSPARENCY;
    value.change = relative ? MOTE_CHANGE_BY : MOTE_CHANGE_TO;
    return simplified(value);
}

mote_gradient mote_gdx_gradient(const mote_gdx_section *section) {
    if (!mote_gdx_active(section)) {
        return (mote_gradient){0};
    }
    timeline line = read_timeline(section, "colors", 3);
    mote_stop *stops = mote_import_allocate(section->importer, (size_t)line.kept, sizeof *stops);
    if (!stops || line.kept == 0) {
        return (mote_gradient){0};
    }
    for (int i = 0; i < line.kept; i++) {
        size_t index = stored_index(&line, i);
        const float *rgb = line.values + index * 3;
        stops[i].time = time_after(&line, index, i > 0 ? stops[i - 1].time : 0);
        stops[i].color =
            (mote_color){(float)mote_clamped(rgb[0], 0, 1), (float)mote_clamped(rgb[1], 0, 1),
                         (float)mote_clamped(rgb[2], 0, 1), 1};
    }
    return (mote_gradient){stops, line.kept};
}

bool mote_gdx_varies(const mote_gdx_section *section) {
    double points = 0;
    return mote_gdx_active(section) &&
           mote_substring_number(mote_gdx_text(section, "timelineCount"), &points) && points > 1;
}
