// Moving a world's origin. Particles are measured from their pool's, so none of them is touched.
#include "sim/services.h"
#include "sim/space.h"

static bool stays_in_range(mote_vec3 point, mote_vec3 origin) {
    return mote_bounded(mote_subtract(point, origin), MOTE_MAX_MAGNITUDE);
}

static bool all_stay_in_range(const mote_world *world, mote_vec3 origin) {
    const mote_surroundings *shared = &world->surroundings;
    bool fits = true;
    for (int i = 0; i < shared->force_count; i++) {
        fits &= stays_in_range(shared->forces[i].position, origin);
    }
    for (int i = 0; i < shared->collider_count; i++) {
        fits &= stays_in_range(shared->colliders[i].position, origin);
    }
    MOTE_EACH_EFFECT (effect, world) {
        MOTE_EACH_EMITTER (instance, effect) {
            fits &= stays_in_range(instance->transform.position, origin) &&
                    stays_in_range(instance->target.position, origin);
        }
    }
    return fits;
}

static void shift(mote_vec3 *point, mote_vec3 origin) {
    *point = mote_subtract(*point, origin);
}

static void shift_emitter(mote_instance *instance, mote_vec3 origin) {
    shift(&instance->start, origin);
    shift(&instance->transform.position, origin);
    shift(&instance->target.position, origin);
    for (int i = 0; i < mote_layer_count(instance); i++) {
        shift(&instance->pools[i].origin, origin);
        shift(&instance->pools[i].previous_origin, origin);
    }
}

static void shift_world(mote_world *world, mote_vec3 origin) {
    mote_surroundings *shared = &world->surroundings;
    for (int axis = 0; axis < 3; axis++) {
        world->state.origin[axis] += mote_part(origin, axis);
    }
    for (int i = 0; i < shared->force_count; i++) {
        shift(&shared->forces[i].position, origin);
    }
    for (int i = 0; i < shared->collider_count; i++) {
        shift(&shared->colliders[i].position, origin);
    }
    for (size_t i = 0; i < world->events.count; i++) {
        mote_event *event = (mote_event *)world->events.items + i;
        if (event->kind != MOTE_EVENT_FINISHED) {
            shift(&event->particle.position, origin);
        }
    }
    MOTE_EACH_EFFECT (effect, world) {
        mote_place_in_world(world, &effect->compiled);
        MOTE_EACH_EMITTER (instance, effect) {
            shift_emitter(instance, origin);
        }
    }
}

mote_result mote_world_shift_origin(mote_world *world, mote_vec3 origin) {
    if (!world || !mote_bounded(origin, MOTE_MAX_MAGNITUDE)) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "the new origin must be finite, and within %g on each axis",
                               (double)MOTE_MAX_MAGNITUDE);
    }
    if (world->activity != MOTE_IDLE) {
        return mote_world_fail(world, MOTE_ERROR_BUSY,
                               "a world's origin cannot be shifted from its own callback");
    }
    const mote_float_mode mode = mote_float_mode_enter();
    const bool fits = all_stay_in_range(world, origin);
    if (fits) {
        shift_world(world, origin);
    }
    mote_float_mode_leave(mode);
    return fits ? MOTE_OK
                : mote_world_fail(world, MOTE_ERROR_INVALID,
                                  "an emitter, force or collider would be over %g from that origin",
                                  (double)MOTE_MAX_MAGNITUDE);
}
