// When a layer spawns particles: its cycles, rate, bursts and emission by distance.
#ifndef MOTE_SIM_EMISSION_H
#define MOTE_SIM_EMISSION_H

#include "sim/spawner.h"

// Plays the step for a pool that spawns nothing in it, with the same result as mote_emit. False,
// with nothing changed, if it may spawn.
static inline bool mote_emit_nothing(const mote_instance *instance, mote_pool *pool,
                                     float quality) {
    double end = pool->cycle_time + instance->dt;
    if (pool->steady_rate <= 0 && end < pool->steady_until) {
        pool->cycle_time = end;
        return true;
    }
    double seconds = (end - pool->delay) - (pool->cycle_time - pool->delay);
    double credit =
        pool->rate_credit + (double)pool->steady_rate * (instance->rate * quality) * seconds;
    if (end < pool->steady_until && credit < 1) {
        pool->cycle_time = end;
        pool->rate_credit = credit;
        return true;
    }
    return false;
}

// Plays the spawner's layer through the step, for an emitter that is not stopped.
void mote_emit(mote_spawner *spawner);

// Whether a spawn is still to come.
bool mote_is_emitting(const mote_instance *instance, int layer);

// Whether the layer is past its delay and within its duration at some time in the step.
bool mote_is_in_cycle(const mote_pool_step *step);

// The seconds since the layer's last cycle ended, or 0 if it has not. Infinite once it is stopped.
float mote_time_since_playing(const mote_instance *instance, const mote_layer *layer);

#endif
