// What the two dialects have in common: reading members, and when particles are born.
#include "file/import/pixi.h"

#include "file/import/images.h"
#include "file/import/units.h"

#include <float.h>

#define SHORTEST_INTERVAL 0.0001 // between a burst's repeats
#define SHORTEST_CYCLE 0.001

mote_span mote_pixi_text(const json_t *value) {
    return mote_span_trim(mote_span_of(json_is_string(value) ? json_string_value(value) : ""));
}

double mote_pixi_number(mote_pixi *pixi, const json_t *object, const char *key, double fallback) {
    const json_t *value = mote_json_member(object, key);
    mote_span text = mote_pixi_text(value);
    double number = json_is_true(value) ? 1 : json_number_value(value);
    if (!value || json_is_null(value) || (json_is_string(value) && text.length == 0)) {
        return fallback;
    }
    if (json_is_number(value) || json_is_boolean(value) ? fabs(number) <= FLT_MAX
                                                        : mote_span_number(text, &number)) {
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
    float x = mote_narrow(mote_pixi_number(pixi, object, "x", 0));
    return (mote_vec3){x, mote_narrow(-mote_pixi_number(pixi, object, "y", 0)), 0};
}

static double positive_or(mote_pixi *pixi, const char *key, double fallback) {
    double number = mote_pixi_number(pixi, pixi->root, key, 0);
    return number > 0 ? number : fallback;
}

// PixiJS takes the interval off the emitter's life before each wave, and stops if none is left.
// Its rounding decides the last wave, so for the counts at which one shows it is done the same way.
static double count_waves(double life, double interval) {
    if (life / interval > 10000) {
        return ceil(life / interval) - 1;
    }
    int waves = 0;
    while ((life -= interval) > 0) {
        waves++;
    }
    return waves;
}

static void emit_waves(mote_pixi *pixi, double interval, double waves) {
    mote_layer_def *layer = pixi->layer;
    mote_emission *emission = &layer->emission;
    mote_burst *burst = mote_import_allocate(pixi->importer, 1, sizeof *burst);
    if (!burst) {
        return;
    }
    *burst = mote_default_burst(0, pixi->wave);
    emission->bursts = burst;
    emission->burst_count = 1;
    // Version 4 draws one life for a whole wave, as a cycle does that holds one wave.
    bool endless = isinf(waves);
    if (pixi->flat && layer->lifetime.min < layer->lifetime.max &&
        (waves == 1 || (endless && interval >= SHORTEST_CYCLE))) {
        emission->lifetime_scale = mote_drawn(layer->lifetime);
        layer->lifetime = (mote_range){1, 1};
        emission->loop = endless;
        emission->duration = endless ? mote_between(interval, interval) : emission->duration;
    } else if (waves > 1) {
        burst->repeats = (int)fmin(waves, MOTE_UNLIMITED);
        burst->interval = (float)interval;
    }
}

static void read_births(mote_pixi *pixi) {
    mote_layer_def *layer = pixi->layer;
    mote_emission *emission = &layer->emission;
    const json_t *lifetime = mote_json_member(pixi->root, "lifetime");
    mote_range lives = mote_pixi_range(pixi, lifetime, "min", "max", 1);
    if (isnan(mote_pixi_number(pixi, lifetime, "min", NAN) +
              mote_pixi_number(pixi, lifetime, "max", NAN))) {
        mote_import_warn(pixi->importer, 0, "lifetime: a missing min or max counts as 0");
    }
    double chance = fmin(positive_or(pixi, "spawnChance", 1), 1);
    if (lives.min < 0 && lives.max > 0) {
        chance *= lives.max / ((double)lives.max - lives.min);
    }
    layer->lifetime = mote_between(fmax(lives.min, 0), fmax(lives.max, 0));
    layer->max_particles =
        (int)fmin(ceil(positive_or(pixi, "maxParticles", 1000)), MOTE_MAX_PARTICLES);
    pixi->wave = (int)fmin(ceil(positive_or(pixi, "particlesPerWave", 1)), layer->max_particles);
    emission->chance = (float)chance;

    double interval = fmin(positive_or(pixi, "frequency", 1), MOTE_MAX_LIFETIME);
    double life = positive_or(pixi, "emitterLifetime", INFINITY);
    double waves = count_waves(life, interval);
    if (waves < 1 || lives.max <= 0) {
        mote_import_warn(pixi->importer, 0, "%s, so nothing is emitted",
                         waves < 1 ? "emitterLifetime: not longer than frequency"
                                   : "lifetime: not more than 0");
        return;
    }
    double duration = fmin((waves - 0.5) * interval, MOTE_FOREVER);
    emission->duration = mote_between(duration, duration);
    if (pixi->wave > 1 && interval >= SHORTEST_INTERVAL) {
        emit_waves(pixi, interval, waves);
    } else {
        emission->rate = mote_constant((float)fmin(pixi->wave / interval, MOTE_MAX_MAGNITUDE));
    }
}

static bool is_among(const char *key, const char (*names)[24], int count) {
    for (int i = 0; i < count; i++) {
        if (mote_same_name(key, names[i])) {
            return true;
        }
    }
    return false;
}

static void warn_of_unknown_keys(mote_pixi *pixi, json_t *root) {
    static const char common[][24] = {"lifetime",    "frequency",       "particlesPerWave",
                                      "spawnChance", "emitterLifetime", "maxParticles",
                                      "pos",         "addAtBack",       "ease",
                                      "emit",        "autoUpdate",      "behaviors"};
    static const char flat[][24] = {"alpha",           "color",
                                    "scale",           "minimumScaleMultiplier",
                                    "speed",           "minimumSpeedMultiplier",
                                    "acceleration",    "maxSpeed",
                                    "extraData",       "startRotation",
                                    "rotationSpeed",   "rotationAcceleration",
                                    "noRotation",      "blendMode",
                                    "orderedArt",      "spawnType",
                                    "spawnRect",       "spawnCircle",
                                    "particleSpacing", "angleStart",
                                    "spawnPolygon"};
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        if (!is_among(key, common, MOTE_COUNT_OF(common)) &&
            !(pixi->flat && is_among(key, flat, MOTE_COUNT_OF(flat)))) {
            mote_import_warn(pixi->importer, 0, "%.*s: ignored; PixiJS does not read it%s",
                             MOTE_QUOTE(mote_span_of(key)), pixi->flat ? "" : " beside behaviors");
        }
    }
}

static void check_kind(mote_importer *importer, const json_t *root) {
    if (json_is_object(mote_json_member(root, "lifetime"))) {
        return;
    }
    const char *message = "this JSON is not an effect: it has neither mote's \"layers\" nor "
                          "PixiJS's \"lifetime\": {\"min\", \"max\"}";
    if (mote_json_member(root, "frames")) {
        message = "this JSON is a sprite sheet, not a particle effect";
    }
    mote_import_fail(importer, MOTE_ERROR_FORMAT, 0, "%s", message);
}

static void translate(mote_pixi *pixi) {
    mote_layer_def *layer = pixi->layer;
    layer->launch.direction = (mote_vec3){1, 0, 0};
    layer->look.align = MOTE_ALIGN_HEADING;
    layer->look.sizing = MOTE_SIZE_PIXELS;
    layer->look.size = mote_constant(1);
    if (mote_pixi_flag(pixi, pixi->root, "addAtBack")) {
        layer->look.order = MOTE_ORDER_OLDEST_ON_TOP;
    }
    const json_t *behaviors = mote_json_member(pixi->root, "behaviors");
    pixi->flat = !json_is_array(behaviors);
    read_births(pixi);
    if (pixi->flat) {
        mote_pixi_read_flat(pixi);
        mote_import_no_image(pixi->importer, "texture");
    } else {
        mote_pixi_read_behaviors(pixi, behaviors);
    }
    layer->look.size = mote_import_size(pixi->importer, 0, "scale", layer->look.size);
    mote_vec3 position = mote_pixi_point(pixi, mote_json_member(pixi->root, "pos"));
    layer->shape.offset.x += position.x;
    layer->shape.offset.y += position.y;
}

void mote_import_pixi(mote_importer *importer, mote_text *text) {
    json_t *root = NULL;
    if (!mote_import_check(importer,
                           mote_json_parse(importer->document, text, MOTE_JSON_LENIENT, &root))) {
        return;
    }
    check_kind(importer, root);
    mote_pixi pixi = {.importer = importer, .root = root, .layer = mote_import_layers(importer, 1)};
    pixi.material = mote_import_material(importer, pixi.layer);
    if (pixi.material) {
        translate(&pixi);
        warn_of_unknown_keys(&pixi, root);
    }
    json_decref(root);
}
