#include "sim/effects.h"

#include "sim/layers.h"
#include "sim/services.h"
#include "sim/space.h"

enum { MOST_RETIRED = 256 };

// ---- Finding one by its address, which may be any pointer at all ----

static mote_effect **bucket_of(const mote_effects *effects, const mote_effect *effect) {
    uint32_t hash = mote_mix((uint32_t)((uintptr_t)effect / 64));
    return (mote_effect **)effects->buckets.items + (hash & (effects->buckets.count - 1));
}

static void add_to_bucket(const mote_effects *effects, mote_effect *effect) {
    effect->next_in_bucket = *bucket_of(effects, effect);
    *bucket_of(effects, effect) = effect;
}

static bool make_room(mote_world *world) {
    mote_effects *effects = &world->effects;
    if (effects->count < effects->buckets.count) {
        return true;
    }
    size_t count = effects->buckets.count > 0 ? 2 * effects->buckets.count : 16;
    if (!mote_array_reserve(&effects->buckets, &world->def.allocator, count,
                            sizeof(mote_effect *))) {
        return false;
    }
    effects->buckets.count = count;
    memset(effects->buckets.items, 0, count * sizeof(mote_effect *));
    MOTE_EACH_EFFECT (effect, world) {
        add_to_bucket(effects, effect);
    }
    return true;
}

bool mote_effect_is_usable(mote_world *world, const mote_effect *effect) {
    const mote_effect *found =
        world && world->effects.count > 0 ? *bucket_of(&world->effects, effect) : NULL;
    while (found && found != effect) {
        found = found->next_in_bucket;
    }
    if (found && !found->destroyed) {
        return true;
    }
    mote_world_fail(world, effect ? MOTE_ERROR_STALE : MOTE_ERROR_INVALID, "the effect %s",
                    effect ? "was destroyed, or is another world's" : "is NULL");
    return false;
}

// ---- Making ----

mote_layer_state *mote_effect_compile(mote_world *world, mote_compiled *compiled,
                                      const mote_effect_def *def, mote_error *error) {
    mote_error failure = {MOTE_ERROR_MEMORY, "out of memory for an effect"};
    mote_float_mode mode = mote_float_mode_enter();
    mote_result result = mote_compile_effect(compiled, def, &world->materials, &failure);
    const bool fitted = result == MOTE_OK && mote_fit_to_world(world, compiled);
    mote_float_mode_leave(mode);
    mote_layer_state *layers = fitted ? mote_layers_create(compiled, &world->def.allocator) : NULL;
    if (result == MOTE_OK && !layers) {
        mote_compiled_release(compiled, &world->materials);
    }
    if (!layers) {
        mote_world_report(world, &failure, error);
    }
    return layers;
}

mote_effect *mote_effect_create(mote_world *world, const mote_effect_def *def, mote_error *error) {
    if (!world) {
        mote_world_pass_on(world, error);
        return NULL;
    }
    mote_compiled compiled;
    mote_layer_state *layers = mote_effect_compile(world, &compiled, def, error);
    if (!layers) {
        return NULL;
    }
    mote_effect *effect =
        make_room(world) ? mote_allocate(&world->def.allocator, sizeof *effect) : NULL;
    if (!effect) {
        mote_compiled_release(&compiled, &world->materials);
        mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for an effect");
        mote_world_pass_on(world, error);
        return NULL;
    }
    mote_effects *effects = &world->effects;
    *effect = (mote_effect){.previous = effects->last,
                            .layers = layers,
                            .serial = effects->made++,
                            .compiled = compiled};
    *(effects->last ? &effects->last->next : &effects->first) = effect;
    effects->last = effect;
    effects->count++;
    add_to_bucket(effects, effect);
    return effect;
}

const mote_effect_def *mote_effect_get(const mote_effect *effect) {
    return effect ? &effect->compiled.def : NULL;
}

// ---- Ending ----

static void free_retired(mote_world *world, int kept) {
    mote_effects *effects = &world->effects;
    for (; effects->retired_count > kept; effects->retired_count--) {
        mote_effect *oldest = effects->first_retired;
        effects->first_retired = oldest->next_in_bucket;
        mote_release(&world->def.allocator, oldest, sizeof *oldest);
    }
}

void mote_effect_free_if_unused(mote_world *world, mote_effect *effect) {
    if (!effect->destroyed || effect->emitter_count > 0) {
        return;
    }
    mote_effects *effects = &world->effects;
    mote_effect **link = bucket_of(effects, effect);
    while (*link != effect) {
        link = &(*link)->next_in_bucket;
    }
    *link = effect->next_in_bucket;
    *(effect->previous ? &effect->previous->next : &effects->first) = effect->next;
    *(effect->next ? &effect->next->previous : &effects->last) = effect->previous;
    effects->count--;
    mote_compiled_release(&effect->compiled, &world->materials);
    mote_array_release(&effect->emitters, &world->def.allocator);

    *effect = (mote_effect){.destroyed = true};
    *(effects->retired_count++ > 0 ? &effects->last_retired->next_in_bucket
                                   : &effects->first_retired) = effect;
    effects->last_retired = effect;
    free_retired(world, MOST_RETIRED);
}

// An update is only ever working on an effect that has emitters, so this is safe in a callback.
void mote_effect_destroy(mote_world *world, mote_effect *effect) {
    if (effect && mote_effect_is_usable(world, effect)) {
        effect->destroyed = true;
        mote_effect_free_if_unused(world, effect);
    }
}

void mote_effects_release(mote_world *world) {
    while (world->effects.first) {
        world->effects.first->destroyed = true;
        mote_effect_free_if_unused(world, world->effects.first);
    }
    free_retired(world, 0);
    mote_array_release(&world->effects.buckets, &world->def.allocator);
}
