#include "file/import/pixi_behaviors.h"

#include "file/import/images.h"
#include "file/import/pixi_lists.h"
#include "file/import/pixi_material.h"
#include "file/import/pixi_motion.h"
#include "file/import/units.h"

// Behaviours are read in this order, whatever their order in the file.
typedef enum stage { SPAWN, APPEARANCE, TEXTURE, UPRIGHT, MOVEMENT, STAGE_COUNT } stage;

static void read_burst(mote_pixi *pixi, const json_t *config) {
    double start = mote_pixi_number(pixi, config, "start", 0);
    double spacing = mote_pixi_number(pixi, config, "spacing", 0);
    mote_pixi_set_fan(pixi, start, spacing, mote_pixi_number(pixi, config, "distance", 0));
}

static void read_shape(mote_pixi *pixi, const json_t *config) {
    mote_substring type = mote_pixi_text(mote_json_member(config, "type"));
    const json_t *data = mote_json_member(config, "data");
    if (mote_substring_is(type, "rect")) {
        mote_pixi_set_rectangle(pixi, data);
    } else if (mote_substring_is(type, "torus") || mote_substring_is(type, "circle")) {
        mote_range radius = mote_pixi_range(pixi, data, "innerRadius", "radius", 1);
        mote_pixi_set_ring(pixi, data, radius, mote_pixi_flag(pixi, data, "affectRotation"));
    } else if (mote_substring_is(type, "polygonalChain")) {
        mote_pixi_set_chains(pixi, data);
    } else {
        mote_import_fail(pixi->importer, MOTE_ERROR_FORMAT, 0,
                         "spawnShape: \"%.*s\" is not rect, torus, circle or polygonalChain",
                         MOTE_QUOTE(type));
    }
}

static double read_multiplier(mote_pixi *pixi, const json_t *config) {
    return mote_pixi_number(pixi, config, "minMult", 1);
}

static void read_alpha(mote_pixi *pixi, const json_t *config) {
    pixi->layer->look.alpha = mote_pixi_value(mote_pixi_curve(pixi, config, "alpha", 1), 1);
}

static void read_color(mote_pixi *pixi, const json_t *config) {
    pixi->layer->look.gradient = mote_pixi_gradient(pixi, config, "color");
}

static void read_scale(mote_pixi *pixi, const json_t *config) {
    mote_curve scale = mote_pixi_curve(pixi, config, "scale", 1);
    pixi->layer->look.size = mote_pixi_value(scale, read_multiplier(pixi, config));
}

static void read_static_scale(mote_pixi *pixi, const json_t *config) {
    pixi->layer->look.size = mote_import_random(mote_pixi_range(pixi, config, "min", "max", 1));
}

static void add_turn(mote_pixi *pixi, const json_t *config, const char *min, const char *max) {
    mote_range *turn = &pixi->layer->launch.turn;
    *turn = mote_range_sum(*turn, mote_pixi_range(pixi, config, min, max, -MOTE_DEGREE));
}

static void read_rotation(mote_pixi *pixi, const json_t *config) {
    mote_look *look = &pixi->layer->look;
    add_turn(pixi, config, "minStart", "maxStart");
    look->spin = mote_pixi_range(pixi, config, "minSpeed", "maxSpeed", -MOTE_DEGREE);
    look->spin_acceleration =
        mote_to_float(mote_pixi_number(pixi, config, "accel", 0) * -MOTE_DEGREE);
}

static void read_static_rotation(mote_pixi *pixi, const json_t *config) {
    add_turn(pixi, config, "min", "max");
}

static void read_no_rotation(mote_pixi *pixi, const json_t *config) {
    pixi->layer->look.align = MOTE_ALIGN_NONE;
    pixi->layer->look.rotation =
        mote_constant(mote_to_float(mote_pixi_number(pixi, config, "rotation", 0) * -MOTE_DEGREE));
}

static void read_texture(mote_pixi *pixi, const json_t *config) {
    mote_pixi_set_textures(pixi, mote_json_member(config, "texture"), MOTE_PICK_RANDOM);
}

static void read_random_textures(mote_pixi *pixi, const json_t *config) {
    mote_pixi_set_textures(pixi, mote_json_member(config, "textures"), MOTE_PICK_RANDOM);
}

static void read_ordered_textures(mote_pixi *pixi, const json_t *config) {
    mote_pixi_set_textures(pixi, mote_json_member(config, "textures"), MOTE_PICK_IN_TURN);
}

static void read_animation(mote_pixi *pixi, const json_t *config) {
    mote_pixi_set_animations(pixi, mote_json_member(config, "anim"));
}

static void read_animations(mote_pixi *pixi, const json_t *config) {
    mote_pixi_set_animations(pixi, mote_json_member(config, "anims"));
}

static void read_speed(mote_pixi *pixi, const json_t *config) {
    mote_curve speed = mote_pixi_curve(pixi, config, "speed", 0);
    mote_pixi_set_speed(pixi, speed, read_multiplier(pixi, config));
}

static void read_static_speed(mote_pixi *pixi, const json_t *config) {
    pixi->layer->launch.speed = mote_pixi_range(pixi, config, "min", "max", 1);
}

static void read_acceleration(mote_pixi *pixi, const json_t *config) {
    mote_range speed = mote_pixi_range(pixi, config, "minStart", "maxStart", 1);
    mote_vec3 acceleration = mote_pixi_point(pixi, mote_json_member(config, "accel"));
    mote_pixi_set_acceleration(pixi, speed, acceleration,
                               mote_pixi_number(pixi, config, "maxSpeed", 0));
    if (mote_pixi_flag(pixi, config, "rotate")) { // which overrides every other rotation
        mote_look *look = &pixi->layer->look;
        look->align = MOTE_ALIGN_VELOCITY;
        look->rotation = mote_constant(0);
        look->spin = (mote_range){0, 0};
        look->spin_acceleration = 0;
    }
}

static void read_path(mote_pixi *pixi, const json_t *config) {
    mote_curve speed = mote_pixi_curve(pixi, config, "speed", 0);
    mote_pixi_set_path(pixi, mote_pixi_text(mote_json_member(config, "path")), speed,
                       read_multiplier(pixi, config));
}

typedef struct behavior {
    const char *type;
    stage stage;
    void (*read)(mote_pixi *pixi, const json_t *config);
} behavior;

static const behavior known[] = {
    {"spawnBurst", SPAWN, read_burst},
    {"spawnShape", SPAWN, read_shape},
    {"alpha", APPEARANCE, read_alpha},
    {"alphaStatic", APPEARANCE, read_alpha},
    {"color", APPEARANCE, read_color},
    {"colorStatic", APPEARANCE, read_color},
    {"scale", APPEARANCE, read_scale},
    {"scaleStatic", APPEARANCE, read_static_scale},
    {"rotation", APPEARANCE, read_rotation},
    {"rotationStatic", APPEARANCE, read_static_rotation},
    {"blendMode", APPEARANCE, mote_pixi_set_blend},
    {"textureSingle", TEXTURE, read_texture},
    {"textureRandom", TEXTURE, read_random_textures},
    {"textureOrdered", TEXTURE, read_ordered_textures},
    {"animatedSingle", TEXTURE, read_animation},
    {"animatedRandom", TEXTURE, read_animations},
    {"noRotation", UPRIGHT, read_no_rotation},
    {"moveSpeed", MOVEMENT, read_speed},
    {"moveSpeedStatic", MOVEMENT, read_static_speed},
    {"moveAcceleration", MOVEMENT, read_acceleration},
    {"movePath", MOVEMENT, read_path},
};

enum { MAX_BEHAVIORS = 256 };

static const behavior *identify(mote_pixi *pixi, const json_t *entry) {
    mote_substring type = mote_pixi_text(mote_json_member(entry, "type"));
    for (int i = 0; i < MOTE_COUNT_OF(known); i++) {
        if (mote_substring_is(type, known[i].type)) {
            return &known[i];
        }
    }
    if (!mote_substring_is(type, "spawnPoint")) { // which does nothing
        mote_import_warn(pixi->importer, 0, "behaviors: \"%.*s\" is unknown, and is left out",
                         MOTE_QUOTE(type));
    }
    return NULL;
}

// A layer has one shape, one material and one way of moving: those of the last behaviour.
static bool is_replaced(mote_pixi *pixi, const behavior *const *kinds, size_t index, size_t count) {
    stage own = kinds[index]->stage;
    for (size_t later = index + 1; own != APPEARANCE && later < count; later++) {
        if (kinds[later] && kinds[later]->stage == own) {
            mote_import_warn(pixi->importer, 0, "%s: left out, in favour of the later %s",
                             kinds[index]->type, kinds[later]->type);
            return true;
        }
    }
    return false;
}

void mote_pixi_read_behaviors(mote_pixi *pixi, const json_t *behaviors) {
    const behavior *kinds[MAX_BEHAVIORS];
    size_t count = json_array_size(behaviors);
    if (count > MAX_BEHAVIORS) {
        mote_import_fail(pixi->importer, MOTE_ERROR_LIMIT, 0, "behaviors: more than %d",
                         MAX_BEHAVIORS);
        return;
    }
    bool textured = false;
    for (size_t i = 0; i < count; i++) {
        kinds[i] = identify(pixi, json_array_get(behaviors, i));
        textured = textured || (kinds[i] && kinds[i]->stage == TEXTURE);
    }
    for (int now = 0; now < STAGE_COUNT; now++) {
        for (size_t i = 0; i < count; i++) {
            if (kinds[i] && (int)kinds[i]->stage == now && !is_replaced(pixi, kinds, i, count)) {
                kinds[i]->read(pixi, mote_json_member(json_array_get(behaviors, i), "config"));
            }
        }
    }
    if (!textured) {
        mote_import_no_image(pixi->importer, "behaviors");
    }
}
