// Random valid effects. Between them a few hundred seeds reach every setting, alone and mixed.
#ifndef TESTS_SUPPORT_RANDOM_EFFECT_H
#define TESTS_SUPPORT_RANDOM_EFFECT_H

#include "base/memory.h"
#include "support/dice.h"

#include <mote/effect.h>

enum { RANDOM_EFFECT_MAX_LAYERS = 4 };

// It plays within a few hundred units of its emitter, and its first layer emits within half a
// second. A layer holds 1,000 particles at most.
typedef struct random_effect {
    mote_effect_def def;
    mote_layer_def *layers; // those of `def`, for changing
    mote_arena arena;
} random_effect;

// Layers choose among `materials`, or the two built-in ones if `material_count` is 0. A seed gives
// the same effect on every platform.
random_effect random_effect_make(uint32_t seed, const mote_material *materials, int material_count);
void random_effect_release(random_effect *effect);

// Makes one with the built-in materials in `world`. Returns NULL as mote_effect_create() does.
mote_effect *random_effect_create(mote_world *world, uint32_t seed);

mote_force random_force(dice *d);
mote_collider random_collider(dice *d);
mote_transform random_transform(dice *d);

#endif
