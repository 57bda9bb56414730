// Reads the emission settings that both kinds of config share, and hands the rest to one of them.
#include "file/import/pixi.h"

#include "file/import/images.h"
#include "file/import/pixi_behaviors.h"
#include "file/import/pixi_flat.h"
#include "file/import/units.h"

#define SHORTEST_INTERVAL 0.0001 // between a burst's repeats
#define SHORTEST_CYCLE 0.001

static double positive_or(mote_pixi *pixi, const char *key, double fallback) {
    double number = mote_pixi_number(pixi, pixi->root, key, 0);
    return number > 0 ? number : fallback;
}

// PixiJS takes the interval off the emitter's life before each wave, and stops if none is left.
// Its rounding decides the last wave, so the same subtraction is used wherever one wave could be
// noticed.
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
    // Version 4 samples one lifetime for a whole wave, as a cycle does that holds one wave.
    bool endless = isinf(waves);
    if (pixi->flat && layer->lifetime.min < layer->lifetime.max &&
        (waves == 1 || (endless && interval >= SHORTEST_CYCLE))) {
        emission->lifetime_scale = mote_import_random(layer->lifetime);
        layer->lifetime = (mote_range){1, 1};
        emission->loop = endless;
        emission->duration = endless ? mote_between(interval, interval) : emission->duration;
    } else if (waves > 1) {
        burst->repeats = (int)fmin(waves, MOTE_UNLIMITED);
        burst->interval = (float)interval;
    }
}

static void read_emission(mote_pixi *pixi) {
    mote_layer_def *layer = pixi->layer;
    mote_emission *emission = &layer->emission;
    const json_t *lifetime = mote_json_member(pixi->root, "lifetime");
    mote_range lifetimes = mote_pixi_range(pixi, lifetime, "min", "max", 1);
    if (isnan(mote_pixi_number(pixi, lifetime, "min", NAN) +
              mote_pixi_number(pixi, lifetime, "max", NAN))) {
        mote_import_warn(pixi->importer, 0, "lifetime: a missing min or max counts as 0");
    }
    double chance = fmin(positive_or(pixi, "spawnChance", 1), 1);
    if (lifetimes.min < 0 && lifetimes.max > 0) {
        chance *= lifetimes.max / ((double)lifetimes.max - lifetimes.min);
    }
    layer->lifetime = mote_between(fmax(lifetimes.min, 0), fmax(lifetimes.max, 0));
    layer->max_particles =
        (int)fmin(ceil(positive_or(pixi, "maxParticles", 1000)), MOTE_MAX_PARTICLES);
    pixi->wave = (int)fmin(ceil(positive_or(pixi, "particlesPerWave", 1)), layer->max_particles);
    emission->chance = (float)chance;

    double interval = fmin(positive_or(pixi, "frequency", 1), MOTE_MAX_LIFETIME);
    double life = positive_or(pixi, "emitterLifetime", INFINITY);
    double waves = count_waves(life, interval);
    if (waves < 1 || lifetimes.max <= 0) {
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
                             MOTE_QUOTE(mote_substring_of(key)),
                             pixi->flat ? "" : " beside behaviors");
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
    read_emission(pixi);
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
