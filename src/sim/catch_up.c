#include "sim/catch_up.h"

#include "sim/callbacks.h"
#include "sim/clock.h"
#include "sim/instance.h"
#include "sim/pool.h"
#include "sim/step.h"

#define PREWARM_STEP (1.0F / 60)
#define SKIP_MARGIN 1.01 // for the rounding of ages

// ---- Leaving out what could not last ----

static bool is_heard(const mote_context *context, const mote_layer_def *def) {
    const mote_world_def *host = &context->world->def;
    return (host->on_update && def->custom_update) ||
           (host->on_event && !context->quiet &&
            (def->report_births || def->report_deaths || def->report_collisions ||
             def->report_arrivals));
}

// Whether particles that are gone by the end can be left out with no change to those that are not:
// no cap is reached, no one is told of them, and no later particle is numbered after them.
static bool can_skip(const mote_context *context, const mote_instance *instance) {
    const mote_world *world = context->world;
    const mote_compiled *compiled = &instance->effect->compiled;
    const double rate = (double)instance->rate * world->state.quality;
    const double factor = rate > 1 ? 1.5 * rate : 1; // a burst is rounded up by at most a half
    double total = (double)world->live;
    for (int i = 0; i < compiled->def.layer_count; i++) {
        const mote_layer *layer = &compiled->layers[i];
        const double peak = layer->population.peak * factor;
        if (is_heard(context, &layer->def) ||
            layer->features & (MOTE_USES_SUSTAIN | MOTE_FOLLOWS) ||
            (peak > 0 && !(peak + instance->pools[i].living.living <= layer->def.max_particles))) {
            return false;
        }
        for (int c = 0; c < layer->def.child_count; c++) {
            if (world->state.quality > 1 ||
                mote_takes_turns(&compiled->layers[layer->def.children[c].layer])) {
                return false;
            }
        }
        total += peak;
    }
    return total <= (double)world->def.max_particles;
}

static float longest_life_left(const mote_layout *layout, const mote_pool *pool) {
    float longest = 0;
    MOTE_EACH_SPAN (span, &pool->living) {
        for (int g = 0; g < span.group_count; g++) {
            float *group = mote_span_group(span, layout, g);
            for (float *particle = group; particle < group + MOTE_LANES; particle++) {
                longest = mote_max(*mote_at(layout, particle, MOTE_LIFE) -
                                       *mote_at(layout, particle, MOTE_AGE),
                                   longest);
            }
        }
    }
    return longest;
}

static void clear_what_cannot_last(mote_world *world, mote_instance *instance, double seconds) {
    for (int i = 0; i < mote_layer_count(instance); i++) {
        const mote_layer_state *shared = &instance->effect->layers[i];
        mote_pool *pool = &instance->pools[i];
        double lasts = longest_life_left(&shared->layout, pool) - pool->motion.time +
                       mote_afterlife(&instance->effect->compiled, shared->layer);
        if (lasts * SKIP_MARGIN < seconds && !mote_layer_is_path(shared->layer)) {
            mote_pool_clear(world, instance->effect, shared->layer, pool);
        }
    }
}

// ---- Playing ----

// Steps of one length, the last of which may be shorter.
typedef struct debt {
    double seconds;
    int steps;
    float dt, last_dt;
    unsigned stopped_by; // flags
} debt;

// Returns how many steps it took.
static int pay(mote_context *context, mote_instance *instance, debt owed, int most) {
    const bool skips = can_skip(context, instance);
    if (skips) {
        clear_what_cannot_last(context->world, instance, owed.seconds);
    }
    int taken = 0;
    for (; taken < owed.steps && taken < most && !(instance->flags & owed.stopped_by); taken++) {
        context->unseen_for = skips ? (owed.seconds - (taken + 1.0) * owed.dt) / SKIP_MARGIN : 0;
        mote_step_alone(context, instance, taken + 1 < owed.steps ? owed.dt : owed.last_dt);
        context->unseen_for = 0;
        mote_call_back(context, instance);
        instance->last_update = 0;
    }
    return taken;
}

int mote_prewarm(mote_context *context, mote_instance *instance, int most) {
    const double seconds = instance->prewarm;
    const int whole_steps = (int)(seconds * 60 + 1e-3);
    const double rest = seconds - whole_steps / 60.0;
    const debt owed = {seconds, whole_steps + (rest > 2e-5), PREWARM_STEP,
                       rest > 2e-5 ? (float)rest : PREWARM_STEP, MOTE_DESTROYED};
    instance->prewarm = owed.steps > most ? seconds - most / 60.0 : 0;
    context->quiet = true;
    int taken = pay(context, instance, owed, most);
    context->quiet = false;
    return taken;
}

static int wake(mote_context *context, mote_instance *instance, int most) {
    const double seconds = instance->slept;
    const int steps = mote_steps_in(context->world, seconds);
    const float dt = (float)(seconds / steps);
    instance->slept = steps > most ? seconds * (steps - most) / steps : 0;
    return pay(context, instance, (debt){seconds, steps, dt, dt, MOTE_STANDING}, most);
}

// Returns how many steps it took.
static int catch_up(mote_context *context, mote_instance *instance, int most) {
    const int steps_left = instance->steps_left;
    const float dt = instance->dt;
    // One that is being served gains on the clock however small the budget.
    most = most > 0 && most < INT32_MAX - steps_left && instance->flags & MOTE_HELD_BACK
               ? most + steps_left
               : most;
    int taken = instance->prewarm > 0 && most > 0 ? mote_prewarm(context, instance, most) : 0;
    if (instance->slept > 0 && taken < most) {
        taken += wake(context, instance, most - taken);
    }
    const bool is_held_back = taken == most && (instance->prewarm > 0 || instance->slept > 0);
    mote_set_flags(instance, MOTE_HELD_BACK, is_held_back);
    instance->steps_left = is_held_back ? 0 : steps_left;
    instance->dt = dt;
    if (is_held_back) {
        mote_sleep_for(context->world, instance, (double)dt * steps_left);
    }
    mote_note_if_behind(context->world, instance);
    return taken;
}

void mote_catch_up_world(mote_context *context, float dt) {
    mote_world *world = context->world;
    MOTE_EACH_EFFECT (effect, world) {
        MOTE_EACH_EMITTER (instance, effect) {
            mote_begin_update(world, instance, dt);
        }
    }
    world->has_emitters_behind = false;
    const int budget = world->state.catch_up_budget;
    int left = budget > 0 ? budget : INT32_MAX;
    MOTE_EACH_EFFECT (effect, world) {
        MOTE_EACH_EMITTER (instance, effect) {
            if (instance->flags & MOTE_BEHIND && instance->steps_left > 0) {
                int taken = catch_up(context, instance, left);
                left = budget > 0 ? mote_max_int(left - taken, 0) : left;
            }
        }
    }
}

int64_t mote_world_count_held_back(const mote_world *world) {
    int64_t count = 0;
    for (const mote_effect *effect = world ? world->effects.first : NULL; effect;
         effect = effect->next) {
        MOTE_EACH_EMITTER (instance, effect) {
            count += (instance->flags & (MOTE_HELD_BACK | MOTE_STANDING)) == MOTE_HELD_BACK;
        }
    }
    return count;
}
