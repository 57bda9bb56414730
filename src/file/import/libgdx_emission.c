#include "file/import/libgdx_emission.h"

#include "file/import/libgdx_values.h"
#include "file/import/units.h"

#define MILLISECOND 0.001

static mote_range not_negative(mote_range range) {
    return mote_between(fmax(range.min, 0), fmax(range.max, 0));
}

static bool changes(const mote_value *value) {
    return value->change != MOTE_HOLD && value->curve.count > 1;
}

static mote_value with_floor(mote_value value) {
    value.from = not_negative(value.from);
    value.to = value.change == MOTE_CHANGE_TO ? not_negative(value.to) : value.to;
    return value;
}

static void read_life(const mote_gdx_section *section, mote_layer_def *layer) {
    mote_value life = with_floor(mote_gdx_scaled(section, MILLISECOND));
    bool independent = mote_gdx_flag(section, "independent");
    if (!changes(&life) &&
        (independent || (life.change == MOTE_HOLD && life.from.min == life.from.max))) {
        layer->lifetime = not_negative(mote_gdx_range_at(&life, 0));
        return;
    }
    // Unless it is independent, the lifetime is sampled once for a whole cycle.
    layer->lifetime = (mote_range){1, 1};
    layer->emission.lifetime_scale = life;
    if (!independent) {
        return;
    }
    // Each particle's spread about the curve is taken from where the life is longest.
    mote_range longest = {0, 0};
    for (int i = 0; i < life.curve.count; i++) {
        mote_range here = mote_gdx_range_at(&life, life.curve.keys[i].time);
        longest = mote_range_middle(here) > mote_range_middle(longest) ? here : longest;
    }
    if (mote_range_middle(longest) > 0) {
        layer->lifetime = not_negative(mote_range_times(longest, 1 / mote_range_middle(longest)));
    }
    double from = mote_range_middle(life.from);
    double to = mote_range_middle(life.to);
    layer->emission.lifetime_scale.from = mote_between(from, from);
    layer->emission.lifetime_scale.to = mote_between(to, to);
}

static void read_life_offset(const mote_gdx_section *section, mote_emission *emission) {
    mote_value offset = mote_gdx_scaled(section, MILLISECOND);
    mote_range start = mote_gdx_range_at(&offset, 0);
    mote_range middle = mote_gdx_range_at(&offset, 0.5);
    emission->head_start = not_negative(middle);
    if (changes(&offset) && (start.min != middle.min || start.max != middle.max)) {
        mote_import_warn(section->importer, section->line,
                         "Life Offset: its curve is left out; its value at mid-cycle is used");
    }
}

// libGDX reads a cycle's curves at the end of each step, and its last step lies past their end.
// This moves them to match, in a cycle that is `longer` times the file's `seconds`.
static void retime(mote_importer *importer, mote_value *value, double seconds, double longer) {
    mote_curve curve = value->curve;
    mote_key *keys =
        changes(value) ? mote_import_allocate(importer, (size_t)curve.count, sizeof *keys) : NULL;
    if (!keys) {
        return;
    }
    double half_step = 0.5 / MOTE_EDITOR_RATE / seconds;
    for (int i = 0; i < curve.count; i++) {
        keys[i] = curve.keys[i];
        if (keys[i].time < half_step) {
            keys[i].value = (float)mote_curve_height(curve, half_step);
        }
        keys[i].time = (float)mote_clamped((keys[i].time - half_step) / longer, 0, 1);
    }
    value->curve.keys = keys;
}

static void retime_all(mote_importer *importer, mote_emission *emission, mote_range stated) {
    double seconds = fmax(mote_range_middle(stated), MILLISECOND);
    double longer = mote_range_middle(emission->duration) / seconds;
    retime(importer, &emission->rate, seconds, longer);
    retime(importer, &emission->lifetime_scale, seconds, longer);
    retime(importer, &emission->width_scale, seconds, longer);
    retime(importer, &emission->height_scale, seconds, longer);
}

static double rate_at(const mote_emission *emission, double time) {
    return mote_range_middle(mote_gdx_range_at(&emission->rate, time));
}

typedef struct burst_list {
    mote_burst items[MOTE_MAX_BURSTS];
    int count;
} burst_list;

static void add_burst(burst_list *bursts, double time, double count) {
    if (count >= 1 && bursts->count < MOTE_MAX_BURSTS) {
        bursts->items[bursts->count++] =
            mote_default_burst((float)time, (int)fmin(count, MOTE_MAX_PARTICLES));
    }
}

// libGDX accumulates the time for which the rate is zero, and spawns for all of it in the first
// step that has a rate again, at that rate.
static void add_catch_up_bursts(const mote_emission *emission, burst_list *bursts) {
    mote_curve curve = emission->rate.curve;
    double duration = mote_range_middle(emission->duration);
    double idle_since = 0;
    for (int i = 0; changes(&emission->rate) && i < curve.count; i++) {
        double time = curve.keys[i].time;
        if (rate_at(emission, time) > 0) {
            idle_since = i + 1 < curve.count ? curve.keys[i + 1].time : 1;
        } else if (i + 1 < curve.count && rate_at(emission, curve.keys[i + 1].time) > 0) {
            double step = (round(time * duration * MOTE_EDITOR_RATE) + 0.5) / MOTE_EDITOR_RATE;
            add_burst(bursts, step,
                      (time - idle_since) * duration * rate_at(emission, step / duration));
            idle_since = curve.keys[i + 1].time;
        } else if (i + 1 == curve.count && emission->loop) {
            add_burst(bursts, emission->duration.min - MILLISECOND,
                      (1 - idle_since) * duration * rate_at(emission, 0));
        }
    }
}

static void add_bursts(mote_importer *importer, mote_emission *emission) {
    burst_list bursts = {.count = 0};
    // There is one particle at the start, whatever the rate.
    if (rate_at(emission, 0) <= 0 && emission->min_alive == 0) {
        add_burst(&bursts, 0, 1);
        emission->loop = emission->loop && changes(&emission->rate);
    }
    add_catch_up_bursts(emission, &bursts);
    mote_burst *kept = mote_import_allocate(importer, (size_t)bursts.count, sizeof *kept);
    for (int i = 0; kept && i < bursts.count; i++) {
        kept[emission->burst_count++] = bursts.items[i];
        emission->bursts = kept;
    }
}

void mote_gdx_read_emission(const mote_gdx_emitter *emitter, mote_layer_def *layer) {
    const mote_gdx_section *sections = emitter->sections;
    const mote_gdx_section *count = &sections[MOTE_GDX_COUNT];
    double least = mote_gdx_number(count, "min");
    double most = fmin(mote_gdx_number(count, "max"), MOTE_MAX_PARTICLES);
    mote_emission *emission = &layer->emission;
    read_life(&sections[MOTE_GDX_LIFE], layer);
    read_life_offset(&sections[MOTE_GDX_LIFE_OFFSET], emission);

    emission->delay = not_negative(mote_gdx_low(&sections[MOTE_GDX_DELAY], MILLISECOND));
    mote_range duration = mote_gdx_low(&sections[MOTE_GDX_DURATION], MILLISECOND);
    // The timer starts at -1 ms, and the step that passes the end emits in full.
    emission->duration = mote_between(mote_whole_steps(duration.min + MILLISECOND),
                                      mote_whole_steps(duration.max + MILLISECOND));
    if (most < 1) {
        mote_import_warn(count->importer, count->line, "Count: max is 0, so nothing is emitted");
        return;
    }
    layer->max_particles = (int)most;
    emission->min_alive = (int)mote_clamped(least, 0, most);
    emission->loop = mote_gdx_flag(&sections[MOTE_GDX_OPTIONS], "continuous");
    emission->rate = with_floor(mote_gdx_scaled(&sections[MOTE_GDX_EMISSION], 1));
    retime_all(count->importer, emission, duration);
    add_bursts(count->importer, emission);
}
