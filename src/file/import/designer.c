#include "file/import/designer.h"

#include "file/import/designer_material.h"
#include "file/import/units.h"

#include <stdio.h>

enum { STARLING_CAPACITY = 16383, SAME_AS_START = -1 };

static double number(mote_settings *settings, const char *key) {
    return mote_settings_number(settings, key, 0);
}

static int line_of(mote_settings *settings, const char *key) {
    const mote_setting *setting = mote_settings_find(settings, key);
    return setting ? setting->line : 0;
}

static mote_range around(double base, double variance) {
    return mote_between(base - variance, base + variance);
}

static mote_range varied(mote_settings *settings, const char *key, const char *variance_key) {
    double base = number(settings, key);
    return around(base, number(settings, variance_key));
}

static mote_value changing(mote_range from, mote_range to) {
    mote_value value = mote_import_random(from);
    if (from.min != from.max || to.min != from.min || to.max != from.max) {
        value.change = MOTE_CHANGE_TO;
        value.to = to;
    }
    return value;
}

// Sets a limit only where a sample could exceed it, which keeps converted files short.
static mote_value limited(mote_value value, float low, float high) {
    bool changes = value.change != MOTE_HOLD;
    if (value.from.min < low || value.from.max > high ||
        (changes && (value.to.min < low || value.to.max > high))) {
        value.limit = (mote_range){low, high};
    }
    return value;
}

// ---- Emission ----

static double read_duration(mote_settings *settings) {
    double duration = mote_settings_number(settings, "duration", settings->is_pex ? -1 : 0);
    if (settings->is_pex ? duration < 0 : duration == -1) {
        return MOTE_FOREVER;
    }
    // The step that passes the end emits in full; in Cocos2d, so does one that starts at the end.
    double steps = mote_whole_steps(duration + (settings->is_pex ? 0 : 0.01 / MOTE_EDITOR_RATE));
    return fmin(steps, MOTE_FOREVER);
}

// A life too short for any rate to keep up with: every free slot is filled at every step.
static void emit_to_fill(mote_importer *importer, mote_layer_def *layer, double duration) {
    mote_emission *emission = &layer->emission;
    if (duration > 1.5 / MOTE_EDITOR_RATE) {
        emission->min_alive = layer->max_particles;
        return;
    }
    mote_burst *burst = mote_import_allocate(importer, 1, sizeof *burst);
    if (burst) {
        *burst = mote_default_burst(0, layer->max_particles);
        emission->bursts = burst;
        emission->burst_count = 1;
    }
}

static void emit_at_rate(const mote_settings *settings, mote_emission *emission, double rate,
                         double duration) {
    // Cocos2d waits out one interval before its first particle.
    double delay = settings->is_pex ? 0 : 1 / rate;
    if (delay > duration) {
        return;
    }
    emission->rate = mote_constant(mote_to_float(fmin(rate, MOTE_MAX_MAGNITUDE)));
    emission->delay = mote_between(delay, delay);
    if (duration < MOTE_FOREVER && !settings->is_pex) {
        double end = (floor(duration * rate + 1e-6) - 0.5) / rate;
        emission->duration = mote_between(end, end);
    }
}

static void warn_of_emission_rate(mote_settings *settings, double rate) {
    double stated = number(settings, "emissionRate");
    if (stated != 0 && fabs(stated - rate) > 0.02 * rate) {
        mote_import_warn(settings->importer, line_of(settings, "emissionRate"),
                         "emissionRate: ignored, as in cocos2d-x; the rate is maxParticles over "
                         "particleLifespan");
    }
}

static void read_emission(mote_settings *settings, mote_layer_def *layer) {
    double pool = trunc(number(settings, "maxParticles"));
    double life = number(settings, "particleLifespan");
    if (settings->is_pex) {
        pool = fmin(pool, STARLING_CAPACITY);
        life = fmax(life, 0.01);
    } else if (pool > MOTE_MAX_PARTICLES) {
        mote_import_fail(settings->importer, MOTE_ERROR_LIMIT, line_of(settings, "maxParticles"),
                         "maxParticles: more than the limit of %d", MOTE_MAX_PARTICLES);
        return;
    }
    mote_range lifetimes = around(life, number(settings, "particleLifespanVariance"));
    double per_life = settings->is_pex ? pool - 1 : pool;
    double duration = read_duration(settings);
    warn_of_emission_rate(settings, life > 0 ? per_life / life : 0);
    if (per_life < 1 || life < 0 || lifetimes.max <= 0) {
        mote_import_warn(settings->importer, 0, "%s: too small for anything to be emitted",
                         per_life < 1 ? "maxParticles" : "particleLifespan");
        return;
    }
    layer->max_particles = (int)pool;
    // A particle whose sampled lifetime is below zero counts toward the rate, but is never seen.
    layer->lifetime = mote_between(fmax(lifetimes.min, 0), lifetimes.max);
    layer->emission.chance =
        (float)(lifetimes.min < 0 ? lifetimes.max / ((double)lifetimes.max - lifetimes.min) : 1);
    layer->emission.duration = mote_between(duration, duration);
    if (life * MOTE_EDITOR_RATE <= 1) {
        emit_to_fill(settings->importer, layer, duration);
    } else {
        emit_at_rate(settings, &layer->emission, per_life / life, duration);
    }
}

// ---- Motion ----

// -1 if the file's +y points down the screen. A pex file does not say for certain, but those of
// the editors that are y-up have yCoordFlipped = 1.
static double read_pex_up(mote_settings *settings) {
    bool up = number(settings, "yCoordFlipped") == 1;
    return up != settings->importer->document->options.flip_y ? 1 : -1;
}

// Cocos2d's factor on movement.
static double read_plist_flip(mote_settings *settings) {
    return number(settings, "yCoordFlipped") <= -1 ? -1 : 1;
}

static void read_gravity_mode(mote_settings *settings, mote_layer_def *layer) {
    double up = settings->is_pex ? read_pex_up(settings) : 1;
    // Despite its name, Cocos2d's yCoordFlipped reverses both axes in this mode.
    double sign = settings->is_pex ? 1 : read_plist_flip(settings);

    float width = mote_to_float(2 * fabs(number(settings, "sourcePositionVariancex")));
    float height = mote_to_float(2 * fabs(number(settings, "sourcePositionVariancey")));
    if (width > 0 || height > 0) {
        layer->shape.kind = MOTE_SHAPE_BOX;
        layer->shape.size.x = width;
        layer->shape.size.y = height;
    }
    mote_launch *launch = &layer->launch;
    launch->direction = (mote_vec3){1, 0, 0};
    launch->turn = mote_range_times(varied(settings, "angle", "angleVariance"), up * MOTE_DEGREE);
    launch->speed = mote_range_times(varied(settings, "speed", "speedVariance"), sign);

    mote_motion *motion = &layer->motion;
    motion->gravity.x = mote_to_float(number(settings, "gravityx") * sign);
    motion->gravity.y = mote_to_float(number(settings, "gravityy") * sign * up);
    motion->radial = mote_import_random(
        mote_range_times(varied(settings, "radialAcceleration", "radialAccelVariance"), sign));
    motion->tangential = mote_import_random(mote_range_times(
        varied(settings, "tangentialAcceleration", "tangentialAccelVariance"), sign * up));
}

static void read_radius_mode(mote_settings *settings, mote_layer_def *layer) {
    double up = settings->is_pex ? read_pex_up(settings) : read_plist_flip(settings);
    double start = number(settings, "maxRadius");
    double end = number(settings, "minRadius");
    double speed = number(settings, "rotatePerSecond");
    // cocos2d-x reads these as integers from Particle Designer 2's files, which have a name.
    if (!settings->is_pex && mote_settings_text(settings, "configName").length > 0) {
        start = trunc(start);
        end = trunc(end);
        speed = trunc(speed);
    }
    mote_orbit *orbit = &layer->motion.orbit;
    mote_range from = around(start, number(settings, "maxRadiusVariance"));
    mote_range to = around(end, number(settings, "minRadiusVariance"));
    orbit->radius = end == SAME_AS_START ? mote_import_random(from) : changing(from, to);
    // A particle starts opposite its angle.
    double angle = 180 + up * number(settings, "angle");
    orbit->angle = mote_range_times(around(angle, number(settings, "angleVariance")), MOTE_DEGREE);
    orbit->speed = mote_range_times(around(speed, number(settings, "rotatePerSecondVariance")),
                                    up * MOTE_DEGREE);
    layer->space = settings->is_pex ? MOTE_SPACE_LOCAL : MOTE_SPACE_WORLD;
}

// Returns whether the emitter is in gravity mode.
static bool read_motion(mote_settings *settings, mote_layer_def *layer) {
    double type = trunc(number(settings, "emitterType"));
    if (type == 1) {
        read_radius_mode(settings, layer);
        return false;
    }
    if (type != 0 && !settings->is_pex) {
        mote_import_fail(settings->importer, MOTE_ERROR_FORMAT, line_of(settings, "emitterType"),
                         "emitterType: must be 0 (gravity) or 1 (radius)");
    }
    read_gravity_mode(settings, layer);
    return true;
}

// ---- Look ----

static mote_range read_channel(mote_settings *settings, const char *color, const char *channel) {
    char key[48];
    char variance_key[48];
    (void)snprintf(key, sizeof key, "%s%s", color, channel);
    (void)snprintf(variance_key, sizeof variance_key, "%sVariance%s", color, channel);
    return varied(settings, key, variance_key);
}

static mote_value read_color(mote_settings *settings, const char *channel) {
    mote_range from = read_channel(settings, "startColor", channel);
    mote_value value = changing(from, read_channel(settings, "finishColor", channel));
    // Starling clamps only what it draws.
    return settings->is_pex ? value : limited(value, 0, 1);
}

static mote_value read_size(mote_settings *settings) {
    mote_range from = varied(settings, "startParticleSize", "startParticleSizeVariance");
    mote_range to = varied(settings, "finishParticleSize", "finishParticleSizeVariance");
    bool is_constant = number(settings, "finishParticleSize") == SAME_AS_START;
    return limited(is_constant ? mote_import_random(from) : changing(from, to),
                   settings->is_pex ? 0.1F : 0, MOTE_MAX_MAGNITUDE);
}

// Sprites turn clockwise on the screen, whichever way is up.
static void read_rotation(mote_settings *settings, bool has_velocity, mote_look *look) {
    mote_range from =
        mote_range_times(varied(settings, "rotationStart", "rotationStartVariance"), -MOTE_DEGREE);
    mote_range to =
        mote_range_times(varied(settings, "rotationEnd", "rotationEndVariance"), -MOTE_DEGREE);
    look->rotation = changing(from, to);
    if (!settings->is_pex && has_velocity && number(settings, "rotationIsDir") != 0) {
        float backward = number(settings, "speed") < 0 ? (float)(180 * MOTE_DEGREE) : 0;
        look->align = MOTE_ALIGN_HEADING;
        look->rotation = mote_constant(backward);
        look->rotation.change = MOTE_CHANGE_BY;
        look->rotation.to = mote_range_sum(to, mote_range_times(from, -1));
    }
}

static void read_look(mote_settings *settings, bool has_velocity, mote_look *look) {
    look->sizing = settings->is_pex ? MOTE_SIZE_WIDTH : MOTE_SIZE_SQUARE;
    look->size = read_size(settings);
    look->red = read_color(settings, "Red");
    look->green = read_color(settings, "Green");
    look->blue = read_color(settings, "Blue");
    look->alpha = read_color(settings, "Alpha");
    read_rotation(settings, has_velocity, look);
}

// ---- The whole file ----

static void warn_of_unknown_keys(mote_settings *settings) {
    // An editor's own notes, and the keys of whichever mode is not in use.
    static const char harmless[][28] = {"sourcePositionx",
                                        "sourcePositiony",
                                        "configName",
                                        "positionType",
                                        "absolutePosition",
                                        "blendAdditive",
                                        "metaData",
                                        "yCoordFlipped",
                                        "sourcePositionVariancex",
                                        "sourcePositionVariancey",
                                        "speed",
                                        "speedVariance",
                                        "gravityx",
                                        "gravityy",
                                        "radialAcceleration",
                                        "radialAccelVariance",
                                        "tangentialAcceleration",
                                        "tangentialAccelVariance",
                                        "rotationIsDir",
                                        "maxRadius",
                                        "maxRadiusVariance",
                                        "minRadius",
                                        "minRadiusVariance",
                                        "rotatePerSecond",
                                        "rotatePerSecondVariance"};
    for (int i = 0; i < MOTE_COUNT_OF(harmless); i++) {
        mote_settings_find(settings, harmless[i]);
    }
    for (int i = 0; i < settings->count; i++) {
        const mote_setting *setting = &settings->items[i];
        if (!setting->used) {
            mote_import_warn(settings->importer, setting->line,
                             "%.*s: ignored; %s does not read it", MOTE_QUOTE(setting->name),
                             settings->is_pex ? "Starling" : "Cocos2d");
        }
    }
}

static void check_kind(mote_settings *settings) {
    if (mote_settings_find(settings, "maxParticles")) {
        return;
    }
    const char *message = "this plist has no maxParticles key, so it is not a particle effect";
    if (settings->is_pex) {
        message = "this pex file has no maxParticles element";
    } else if (mote_settings_find(settings, "frames")) {
        message = "this plist is a sprite atlas, not a particle effect";
    }
    mote_import_fail(settings->importer, MOTE_ERROR_FORMAT, 0, "%s", message);
}

void mote_import_designer(mote_settings *settings) {
    check_kind(settings);
    mote_layer_def *layer = mote_import_layers(settings->importer, 1);
    if (!layer) {
        return;
    }
    read_emission(settings, layer);
    bool has_velocity = read_motion(settings, layer);
    read_look(settings, has_velocity, &layer->look);
    mote_import_designer_material(settings, layer);
    warn_of_unknown_keys(settings);
}
