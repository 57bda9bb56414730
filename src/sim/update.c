// Updating a world: cutting time into steps, and calling the user back after each.
#include "sim/callbacks.h"
#include "sim/catch_up.h"
#include "sim/clock.h"
#include "sim/context.h"
#include "sim/instance.h"
#include "sim/step.h"

static void play(mote_context *context, float dt) {
    mote_world *world = context->world;
    const double start = context->world_time;
    const bool has_begun = world->has_emitters_behind;
    if (has_begun) {
        mote_catch_up_world(context, dt);
    }
    const int steps = mote_steps_in(world, dt);
    context->usual_dt = (float)((double)dt / steps);
    mote_step_result result = {.has_steps_left = true};
    world->surroundings.is_sweeping = true;
    for (int round = 0; result.has_steps_left; round++) {
        context->world_time = start + dt * (mote_min_int(round, steps - 1) + 0.5) / steps;
        result = mote_step_world(context, round == 0 && !has_begun ? dt : 0);
        if (result.has_stepped || round == 0) {
            mote_call_back(context, NULL);
        }
    }
    world->surroundings.is_sweeping = false;
    for (int i = 0; i < world->surroundings.collider_count; i++) {
        world->surroundings.collider_travel[i] = (mote_vec3){0, 0, 0};
    }
}

mote_result mote_world_update(mote_world *world, float dt) {
    if (!world || !(dt >= 0) || isinf(dt)) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "dt is %g, but must be a finite number of seconds, 0 or more",
                               (double)dt);
    }
    if (world->activity != MOTE_IDLE) {
        return mote_world_fail(world, MOTE_ERROR_BUSY,
                               "a world cannot be updated from its own callback");
    }
    if (dt == 0) {
        return MOTE_OK;
    }
    mote_context context = mote_context_begin(world);
    const float played = mote_min(dt, world->def.horizon);
    world->state.time += played;
    world->state.skipped_time += (double)dt - played;
    world->state.last_update = played;
    world->activity = MOTE_UPDATING;
    play(&context, played);
    mote_instances_end_update(world);
    return mote_context_end(&context);
}
