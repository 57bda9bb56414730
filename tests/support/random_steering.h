// The settings of a random effect that steer its particles: parameters, targets and the like.
#ifndef TESTS_SUPPORT_RANDOM_STEERING_H
#define TESTS_SUPPORT_RANDOM_STEERING_H

#include "base/memory.h"

#include <mote/effect.h>

// Adds them to an effect that is otherwise whole. `layers` are those of `def`.
void random_steering_add(mote_effect_def *def, mote_layer_def *layers, mote_arena *arena,
                         uint32_t seed);

#endif
