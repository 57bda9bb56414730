#include "file/import/pixi_flat.h"

#include "file/import/pixi_lists.h"
#include "file/import/pixi_material.h"
#include "file/import/pixi_motion.h"
#include "file/import/units.h"

static const json_t *member(const mote_pixi *pixi, const char *key) {
    return mote_json_member(pixi->root, key);
}

// A multiplier may be at the top level or beside its curve, and 0 counts as absent.
static double read_multiplier(mote_pixi *pixi, const char *curve, const char *key) {
    double least = mote_pixi_number(pixi, pixi->root, key, 0);
    least = least != 0 ? least : mote_pixi_number(pixi, member(pixi, curve), key, 0);
    return least != 0 ? least : 1;
}

// Returns whether the shape gives the whole heading.
static bool read_spawn(mote_pixi *pixi) {
    mote_substring type = mote_pixi_text(member(pixi, "spawnType"));
    const json_t *circle = member(pixi, "spawnCircle");
    if (mote_substring_is(type, "rect")) {
        mote_pixi_set_rectangle(pixi, member(pixi, "spawnRect"));
    } else if (mote_substring_is(type, "circle")) {
        mote_pixi_set_ring(pixi, circle, mote_between(0, mote_pixi_number(pixi, circle, "r", 0)),
                           false);
    } else if (mote_substring_is(type, "ring")) {
        mote_pixi_set_ring(pixi, circle, mote_pixi_range(pixi, circle, "minR", "r", 1), true);
    } else if (mote_substring_is(type, "polygonalChain")) {
        mote_pixi_set_chains(pixi, member(pixi, "spawnPolygon"));
    } else if (mote_substring_is(type, "burst")) {
        double start = mote_pixi_number(pixi, pixi->root, "angleStart", 0);
        mote_pixi_set_fan(pixi, start, mote_pixi_number(pixi, pixi->root, "particleSpacing", 0), 0);
        return true;
    } else if (type.length > 0 && !mote_substring_is(type, "point")) {
        mote_import_warn(pixi->importer, 0, "spawnType: \"%.*s\" is taken for point",
                         MOTE_QUOTE(type));
    }
    return false;
}

// Returns whether the sprite is left to face the way that it goes.
static bool read_rotation(mote_pixi *pixi, bool shape_gives_heading) {
    mote_look *look = &pixi->layer->look;
    mote_range start =
        mote_pixi_range(pixi, member(pixi, "startRotation"), "min", "max", -MOTE_DEGREE);
    if (!shape_gives_heading) {
        pixi->layer->launch.turn = start;
    }
    look->spin = mote_pixi_range(pixi, member(pixi, "rotationSpeed"), "min", "max", -MOTE_DEGREE);
    look->spin_acceleration =
        mote_to_float(mote_pixi_number(pixi, pixi->root, "rotationAcceleration", 0) * -MOTE_DEGREE);
    if (mote_pixi_flag(pixi, pixi->root, "noRotation") && (start.min != 0 || start.max != 0)) {
        look->align = MOTE_ALIGN_NONE;
        return false;
    }
    return look->spin.min == 0 && look->spin.max == 0 && look->spin_acceleration == 0;
}

static void read_movement(mote_pixi *pixi, bool faces_travel) {
    mote_curve speed = mote_pixi_curve(pixi, pixi->root, "speed", 0);
    double least = read_multiplier(pixi, "speed", "minimumSpeedMultiplier");
    mote_vec3 acceleration = mote_pixi_point(pixi, member(pixi, "acceleration"));
    mote_substring path = mote_pixi_text(mote_json_member(member(pixi, "extraData"), "path"));
    double first = speed.count > 0 ? speed.keys[0].value : 0;
    mote_align *align = &pixi->layer->look.align;
    if (acceleration.x != 0 || acceleration.y != 0) {
        mote_pixi_set_acceleration(pixi, mote_between(first * least, first), acceleration,
                                   mote_pixi_number(pixi, pixi->root, "maxSpeed", 0));
        *align = faces_travel ? MOTE_ALIGN_VELOCITY : *align;
    } else if (path.length > 0) {
        mote_pixi_set_path(pixi, path, speed, least);
    } else {
        mote_pixi_set_speed(pixi, speed, least);
        if (faces_travel && first == 0) {
            *align = MOTE_ALIGN_NONE; // no velocity at all has the angle 0
        } else if (faces_travel && first < 0 && speed.count == 1) {
            *align = MOTE_ALIGN_VELOCITY;
        }
    }
}

void mote_pixi_read_flat(mote_pixi *pixi) {
    mote_look *look = &pixi->layer->look;
    look->alpha = mote_pixi_value(mote_pixi_curve(pixi, pixi->root, "alpha", 1), 1);
    look->gradient = mote_pixi_gradient(pixi, pixi->root, "color");
    mote_curve scale = mote_pixi_curve(pixi, pixi->root, "scale", 1);
    look->size = mote_pixi_value(scale, read_multiplier(pixi, "scale", "minimumScaleMultiplier"));
    mote_pixi_set_blend(pixi, pixi->root);
    read_movement(pixi, read_rotation(pixi, read_spawn(pixi)));
}
