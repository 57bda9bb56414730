// The conditions that several parts of the table share.
#include "effect/table/conditions.h"
#include "base/maths.h"
#include "effect/table/rows.h"

static bool has_particles(const mote_scope *in) {
    return in->layer->trail.kind != MOTE_TRAIL_PATH;
}

const mote_condition mote_needs_particles = {
    has_particles, "particles, and a layer whose trail.kind is path spawns none"};

static bool is_3d(const mote_scope *in) {
    return in->layer->dimensions == MOTE_3D;
}

const mote_condition mote_needs_3d = {is_3d, "a layer whose dimensions are 3d"};

static bool can_collide(const mote_scope *in) {
    return in->layer->motion.collider_count > 0 || in->layer->motion.world_colliders;
}

const mote_condition mote_needs_colliders = {can_collide,
                                             "motion.colliders or motion.world_colliders"};

static bool samples_are(mote_range range, mote_range limit, float number) {
    return mote_clamp(range.min, limit.min, limit.max) == number &&
           mote_clamp(range.max, limit.min, limit.max) == number;
}

bool mote_value_is(const mote_value *value, float number) {
    return samples_are(value->from, value->limit, number) &&
           (value->change == MOTE_HOLD ||
            samples_are(value->to, value->limit, value->change == MOTE_CHANGE_TO ? number : 0));
}

bool mote_follows_heading(const mote_layer_def *layer) {
    return !mote_value_is(&layer->motion.thrust, 0) || !mote_value_is(&layer->motion.cruise, 0) ||
           layer->look.align == MOTE_ALIGN_HEADING;
}

bool mote_turns_followers(const mote_effect_def *effect, const mote_layer_def *layer) {
    bool turns = false;
    for (int i = 0; i < layer->child_count; i++) {
        const mote_follow *follow = &effect->layers[layer->children[i].layer].follow;
        turns |= follow->position && follow->rotation;
    }
    return turns;
}
