// Cutting an update into steps for one emitter, and moving the emitter through them.
#ifndef MOTE_SIM_CLOCK_H
#define MOTE_SIM_CLOCK_H

#include "sim/pose.h"

static inline int mote_steps_in(const mote_world *world, double seconds) {
    return seconds <= world->def.max_step ? 1 : (int)ceil(seconds / world->def.max_step - 1e-4);
}

// Adds to the time that it has to catch up on.
static inline void mote_sleep_for(const mote_world *world, mote_instance *instance,
                                  double seconds) {
    instance->slept += seconds;
    instance->slept = instance->slept < world->def.horizon ? instance->slept : world->def.horizon;
    instance->flags |= MOTE_BEHIND;
}

// Sets the steps that it takes in an update of `dt`.
static inline void mote_begin_update(const mote_world *world, mote_instance *instance, float dt) {
    const float seconds = mote_min(dt * instance->time_scale, world->def.horizon);
    instance->last_update = 0;
    instance->steps_left = 0;
    if (!(instance->flags & MOTE_STANDING)) {
        instance->steps_left = mote_steps_in(world, seconds);
        instance->dt =
            instance->steps_left == 1 ? seconds : (float)((double)seconds / instance->steps_left);
    } else if ((instance->flags & MOTE_STANDING) == MOTE_UNSEEN) {
        mote_sleep_for(world, instance, seconds);
    }
}

static inline void mote_turn_toward_target(mote_instance *instance) {
    mote_transform *now = &instance->transform;
    const mote_transform *to = &instance->target;
    const float share = 1 / (float)instance->steps_left;
    const mote_vec3 a = now->scale;
    const mote_vec3 b = to->scale;
    const bool mirrors =
        a.x * b.x < 0 || a.y * b.y < 0 || a.z * b.z < 0; // and would pass through 0
    instance->start_stance = mote_stance_of(now);
    now->rotation =
        share < 1 ? mote_quat_between(now->rotation, to->rotation, share) : to->rotation;
    now->scale = share < 1 && !mirrors ? mote_between(a, b, share) : b;
    mote_note_stance(instance);
    mote_set_flags(instance, MOTE_TURNED,
                   !mote_same_stance(instance->start_stance, mote_stance_of(now)));
}

// Moves it by its own `dt`, a `steps_left`th of the way to its target. With no steps left it stands
// still.
static inline void mote_take_step(mote_instance *instance) {
    instance->start = instance->transform.position;
    instance->flags = (uint16_t)((instance->flags & ~MOTE_TURNED) | MOTE_STEPPED);
    if (instance->steps_left > 0) {
        if (instance->flags & MOTE_TURNING) {
            mote_turn_toward_target(instance);
        }
        instance->transform.position =
            instance->steps_left == 1 ? instance->target.position
                                      : mote_between(instance->start, instance->target.position,
                                                     1 / (float)instance->steps_left);
        instance->steps_left--;
    }
    instance->time += instance->dt;
    instance->last_update += instance->dt;
}

#endif
