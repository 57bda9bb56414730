// An emitter's transform, as its layers see it.
#ifndef MOTE_SIM_POSE_H
#define MOTE_SIM_POSE_H

#include "sim/state.h"

static inline mote_stance mote_stance_of(const mote_transform *transform) {
    return (mote_stance){transform->rotation, transform->scale};
}

static inline bool mote_same_stance(mote_stance a, mote_stance b) {
    mote_quat p = a.rotation;
    mote_quat q = b.rotation;
    return p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w && mote_same(a.scale, b.scale);
}

static inline float mote_largest_scale(mote_vec3 scale, int axes) {
    return mote_max(mote_max(fabsf(scale.x), fabsf(scale.y)), axes == 3 ? fabsf(scale.z) : 0);
}

// -1 for each axis that `scale` mirrors, and 1 for the others.
static inline mote_vec3 mote_mirror_of(mote_vec3 scale, int axes) {
    return (mote_vec3){copysignf(1, scale.x), copysignf(1, scale.y),
                       axes == 3 ? copysignf(1, scale.z) : 1};
}

// Tells an effect that one of its emitters has this transform, for which its layers may need
// further streams.
static inline void mote_note_scale(mote_effect *effect, const mote_transform *transform) {
    const mote_vec3 scale = transform->scale;
    effect->is_scaled |= mote_largest_scale(scale, 2) != 1 || mote_largest_scale(scale, 3) != 1;
    effect->is_mirrored |= scale.x < 0 || scale.y < 0 || scale.z < 0;
    effect->is_turned |=
        transform->rotation.x != 0 || transform->rotation.y != 0 || transform->rotation.z != 0;
}

// Whether any of the layer's particles may be mirrored by its emitter.
static inline bool mote_may_be_mirrored(const mote_effect *effect, const mote_layer_state *shared) {
    return shared->layer->def.space == MOTE_SPACE_LOCAL ? effect->is_mirrored
                                                        : mote_has(&shared->layout, MOTE_MIRROR);
}

// Whether any of the layer's particles have axes that their emitter has turned.
static inline bool mote_may_be_turned(const mote_effect *effect, const mote_layer_state *shared) {
    return mote_is_attached(shared->layer->form) &&
           (shared->layer->def.space == MOTE_SPACE_LOCAL
                ? effect->is_turned
                : mote_has(&shared->layout, MOTE_ORIENTATION));
}

// `from`, mirrored as `to` is. An emitter flips at once, and is never part of the way there.
static inline mote_stance mote_flipped_like(mote_stance from, mote_vec3 to) {
    from.scale = (mote_vec3){copysignf(from.scale.x, to.x), copysignf(from.scale.y, to.y),
                             copysignf(from.scale.z, to.z)};
    return from;
}

// From the axes that the layer was written in to the world's.
static inline mote_basis mote_stance_basis(mote_stance stance, const mote_layer *layer) {
    const int axes = layer->axes;
    stance.scale.y *= mote_y_sign(layer);
    stance.scale.z = axes == 3 ? stance.scale.z : 1;
    return mote_basis_of(axes == 3 ? stance.rotation : mote_quat_flattened(stance.rotation),
                         stance.scale);
}

// Sets the flags that follow from the instance's transform and target.
static inline void mote_note_stance(mote_instance *instance) {
    const mote_stance upright = {{0, 0, 0, 1}, {1, 1, 1}};
    mote_stance now = mote_stance_of(&instance->transform);
    mote_set_flags(instance, MOTE_POSED, !mote_same_stance(now, upright));
    mote_set_flags(instance, MOTE_TURNING,
                   !mote_same_stance(now, mote_stance_of(&instance->target)));
}

// If not, its basis is the identity, unless the world is y-down.
static inline bool mote_is_posed(const mote_instance *instance) {
    return instance->flags & (MOTE_POSED | MOTE_TURNING);
}

// The constants that the kernels step a pool by.
static inline void mote_describe_step(mote_step *out, const mote_pool_step *step) {
    const mote_instance *instance = step->instance;
    const mote_pool *pool = step->pool;
    out->instance = instance;
    out->dt = step->dt;
    out->origin = pool->origin;
    out->pose.position = mote_subtract(step->transform->position, pool->origin);
    out->pose.basis = MOTE_IDENTITY;
    out->pose.basis.y.y = mote_y_sign(step->shared->layer);
    out->pose.scale = 1;
    out->pose.mirror = (mote_vec3){1, 1, 1};
    if (mote_is_posed(instance)) {
        out->pose.basis = mote_stance_basis(mote_stance_of(step->transform), step->shared->layer);
        out->pose.mirror = mote_mirror_of(step->transform->scale, step->shared->layout.axes);
        out->pose.scale = mote_largest_scale(step->transform->scale, step->shared->layout.axes);
    }
    out->seed = instance->seed;
    out->time = instance->time - (double)step->dt / 2;
    out->fresh = (int16_t)(step->dt > 0 ? pool->fresh_samples : 0);
    if (out->fresh > 0) {
        out->sample_age = (float)pool->sample_age;
        out->newest = pool->newest_sample;
    }
}

#endif
