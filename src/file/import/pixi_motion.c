#include "file/import/pixi_motion.h"

#include "file/import/expression.h"
#include "file/import/pixi_lists.h"
#include "file/import/units.h"

// PixiJS rescales the last velocity, so one that has been zero for a step has lost its direction
// for good, and one that is negative reverses at every step and gets nowhere.
static mote_curve until_stopped(mote_pixi *pixi, mote_curve speed) {
    mote_key *keys = mote_import_allocate(pixi->importer, (size_t)speed.count, sizeof *keys);
    bool stopped = false;
    bool altered = false;
    for (int i = 0; keys && i < speed.count; i++) {
        keys[i] = speed.keys[i];
        if (keys[i].value != 0 && (stopped || keys[i].value < 0)) {
            keys[i].value = 0;
            altered = true;
        }
        stopped = stopped || (speed.keys[i].value == 0 && (i == 0 || speed.keys[i - 1].value == 0));
    }
    if (altered) {
        mote_import_warn(pixi->importer, 0,
                         "speed: as in PixiJS, a particle stays still once its speed is 0 or less");
    }
    return (mote_curve){keys, keys ? speed.count : 0};
}

void mote_pixi_set_speed(mote_pixi *pixi, mote_curve speed, double least) {
    if (speed.count > 1) {
        pixi->layer->motion.cruise = mote_pixi_value(until_stopped(pixi, speed), least);
    } else {
        pixi->layer->launch.speed = mote_pixi_value(speed, least).from;
    }
}

void mote_pixi_set_acceleration(mote_pixi *pixi, mote_range speed, mote_vec3 acceleration,
                                double max_speed) {
    pixi->layer->launch.speed = speed;
    pixi->layer->motion.gravity = acceleration;
    if (max_speed > 0 && max_speed < MOTE_MAX_MAGNITUDE) {
        pixi->layer->motion.speed_limit = (float)max_speed;
    }
}

// Turns (x, path(x)) into a speed and a bearing over the life of the average particle. One that
// goes further follows the same curve, scaled up. False if the path cannot be evaluated.
static bool trace_path(mote_substring path, mote_curve speed, double seconds, mote_key *speeds,
                       mote_key *bearings) {
    double x = 0;
    double y = 0;
    if (!mote_expression_evaluate(path, x, &y)) {
        return false;
    }
    double step = seconds / MOTE_MAX_KEYS;
    for (int i = 0; i < MOTE_MAX_KEYS; i++) {
        double time = (i + 0.5) / MOTE_MAX_KEYS;
        double along = mote_curve_height(speed, time);
        double last_y = y;
        x += along * step;
        if (!mote_expression_evaluate(path, x, &y)) {
            return false;
        }
        double across = (last_y - y) / step;
        double bearing = along != 0 ? atan(across / along) : 0;
        speeds[i] = (mote_key){(float)time, mote_to_float(along / cos(bearing))};
        bearings[i] = (mote_key){(float)time, (float)bearing};
        if (!(fabsf(speeds[i].value) <= MOTE_MAX_MAGNITUDE)) {
            return false;
        }
    }
    return true;
}

void mote_pixi_set_path(mote_pixi *pixi, mote_substring path, mote_curve speed, double least) {
    mote_layer_def *layer = pixi->layer;
    mote_key *speeds = mote_import_allocate(pixi->importer, MOTE_MAX_KEYS, sizeof *speeds);
    mote_key *bearings = mote_import_allocate(pixi->importer, MOTE_MAX_KEYS, sizeof *bearings);
    if (!bearings) {
        return;
    }
    double seconds = mote_range_middle(layer->lifetime) *
                     mote_range_middle(layer->emission.lifetime_scale.from) * (least + 1) / 2;
    if (seconds < 1e-6 || !trace_path(path, speed, seconds, speeds, bearings)) {
        mote_import_warn(pixi->importer, 0,
                         "path: \"%.*s\" cannot be followed, so particles go straight",
                         MOTE_QUOTE(path));
        layer->motion.cruise = mote_pixi_value(speed, least);
        return;
    }
    mote_import_warn(pixi->importer, 0,
                     "path: approximated; it is traced at %d points, and scales with how far each "
                     "particle goes",
                     MOTE_MAX_KEYS);
    layer->motion.cruise = mote_pixi_value((mote_curve){speeds, MOTE_MAX_KEYS}, least);
    layer->motion.steer = mote_curved(1, 1, bearings, MOTE_MAX_KEYS);
    if (layer->look.align == MOTE_ALIGN_HEADING) { // the sprite does not turn with the path
        layer->look.rotation = mote_curved(-1, -1, bearings, MOTE_MAX_KEYS);
    }
}

void mote_pixi_set_rectangle(mote_pixi *pixi, const json_t *rectangle) {
    mote_shape *shape = &pixi->layer->shape;
    mote_vec3 corner = mote_pixi_point(pixi, rectangle);
    float width = mote_to_float(mote_pixi_number(pixi, rectangle, "w", 0));
    float height = mote_to_float(mote_pixi_number(pixi, rectangle, "h", 0));
    shape->kind = MOTE_SHAPE_BOX;
    shape->size = (mote_vec3){fabsf(width), fabsf(height), 1};
    shape->offset = (mote_vec3){corner.x + width / 2, corner.y - height / 2, 0};
}

void mote_pixi_set_ring(mote_pixi *pixi, const json_t *centre, mote_range radius, bool outward) {
    mote_shape *shape = &pixi->layer->shape;
    shape->kind = MOTE_SHAPE_CIRCLE;
    shape->radius = mote_between(fabsf(radius.min), fabsf(radius.max));
    shape->even_in_radius = true;
    shape->offset = mote_pixi_point(pixi, centre);
    pixi->layer->launch.heading = outward ? MOTE_HEADING_OUTWARD : MOTE_HEADING_DIRECTION;
}

// The anticlockwise angle, from 0 to a whole turn, that equals a clockwise one.
static double anticlockwise(double degrees) {
    return fmod(360 - fmod(degrees, 360), 360) * MOTE_DEGREE;
}

void mote_pixi_set_fan(mote_pixi *pixi, double start, double spacing, double distance) {
    mote_shape *shape = &pixi->layer->shape;
    mote_pixi_set_ring(pixi, NULL, mote_between(distance, distance), true);
    if (spacing != 0) {
        double first = anticlockwise(start);
        shape->spacing = pixi->wave > 1 ? (float)anticlockwise(spacing) : 0;
        shape->arc = mote_between(first, shape->spacing > 0 ? first + 360 * MOTE_DEGREE : first);
    }
}

// Appends the two ends of each of a chain's lines, unless `ends` is NULL. Returns the new count.
static size_t add_chain(mote_pixi *pixi, const json_t *chain, mote_vec3 *ends, size_t count) {
    for (size_t i = 1; i < json_array_size(chain); i++, count += 2) {
        if (ends) {
            ends[count] = mote_pixi_point(pixi, json_array_get(chain, i - 1));
            ends[count + 1] = mote_pixi_point(pixi, json_array_get(chain, i));
        }
    }
    return count;
}

static size_t add_chains(mote_pixi *pixi, const json_t *chains, mote_vec3 *ends) {
    if (!json_is_array(json_array_get(chains, 0))) {
        return add_chain(pixi, chains, ends, 0);
    }
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(chains); i++) {
        count = add_chain(pixi, json_array_get(chains, i), ends, count);
    }
    return count;
}

void mote_pixi_set_chains(mote_pixi *pixi, const json_t *chains) {
    size_t count = add_chains(pixi, chains, NULL);
    if (count > MOTE_MAX_POINTS) {
        mote_import_fail(pixi->importer, MOTE_ERROR_LIMIT, 0, "polygonalChain: more than %d lines",
                         MOTE_MAX_POINTS / 2);
    }
    mote_vec3 *ends = count > 0 ? mote_import_allocate(pixi->importer, count, sizeof *ends) : NULL;
    if (ends) {
        mote_shape *shape = &pixi->layer->shape;
        shape->kind = MOTE_SHAPE_LINES;
        shape->points = ends;
        shape->point_count = (int)add_chains(pixi, chains, ends);
    }
}
