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

// Whether a 2D or a 3D layer would be larger or smaller for it.
static inline bool mote_is_scaled(const mote_transform *transform) {
    return mote_largest_scale(transform->scale, 2) != 1 ||
           mote_largest_scale(transform->scale, 3) != 1;
}

static inline mote_basis mote_stance_basis(mote_stance stance, int axes) {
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

// If not, its basis is the identity.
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
    out->pose.scale = 1;
    if (mote_is_posed(instance)) {
        out->pose.basis =
            mote_stance_basis(mote_stance_of(step->transform), step->shared->layout.axes);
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
