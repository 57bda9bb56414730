#include "extras.h"

const char *const feature_names[FEATURES + 1] = {
    "nothing", "3d",       "curve",  "color", "flipbook", "alignment", "attractor",
    "noise",   "collider", "cruise", "orbit", "depth",    NULL};

static void add_force_or_collider(mote_motion *motion, feature which) {
    static mote_force force;
    static mote_collider ground;
    force = mote_default_force(which == WITH_NOISE ? MOTE_FORCE_NOISE : MOTE_FORCE_ATTRACTOR);
    force.strength = 100.0F;
    force.frequency = 0.01F;
    ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    motion->forces = &force;
    motion->force_count = which != WITH_COLLIDER;
    motion->colliders = &ground;
    motion->collider_count = which == WITH_COLLIDER;
}

void add_feature(mote_layer_def *layer, feature which) {
    static const mote_key swell[] = {{0.0F, 0.0F}, {0.1F, 1.0F}, {0.6F, 0.8F}, {1.0F, 0.0F}};
    switch (which) {
    case WITH_3D:
        layer->dimensions = MOTE_3D;
        break;
    case WITH_SIZE_CURVE:
        layer->look.size = mote_curved(2.0F, 4.0F, swell, 4);
        break;
    case WITH_RANDOM_COLOR:
        layer->look.red = layer->look.green = layer->look.blue = mote_random(0.5F, 1.0F);
        break;
    case WITH_FLIPBOOK:
        layer->look.flipbook.length = 8;
        break;
    case WITH_ALIGNMENT:
        layer->look.align = MOTE_ALIGN_VELOCITY;
        layer->look.stretch = 0.02F;
        break;
    case WITH_ATTRACTOR:
    case WITH_NOISE:
    case WITH_COLLIDER:
        add_force_or_collider(&layer->motion, which);
        break;
    case WITH_CRUISE:
        layer->motion.cruise = mote_ramp(50.0F, 0.0F);
        break;
    case WITH_ORBIT:
        layer->motion.orbit.radius = mote_constant(20.0F);
        layer->motion.orbit.speed = (mote_range){2.0F, 6.0F};
        break;
    case WITH_DEPTH_ORDER:
        layer->dimensions = MOTE_3D;
        layer->look.order = MOTE_ORDER_DEPTH;
        break;
    default:
        break;
    }
}
