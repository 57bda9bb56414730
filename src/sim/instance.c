#include "sim/instance.h"

#include "base/hash.h"
#include "sim/pool.h"

static mote_slot *slot_of(const mote_world *world, mote_emitter id) {
    if (!world || id.index >= world->slots.count) {
        return NULL;
    }
    mote_slot *slot = (mote_slot *)world->slots.items + id.index;
    return slot->instance && slot->generation == id.generation ? slot : NULL;
}

bool mote_emitter_exists(const mote_world *world, mote_emitter emitter) {
    return slot_of(world, emitter) != NULL;
}

mote_instance *mote_instance_find(mote_world *world, mote_emitter id) {
    const mote_slot *slot = slot_of(world, id);
    if (!slot && id.generation != 0) {
        mote_world_fail(world, MOTE_ERROR_STALE,
                        "emitter %u.%u is stale: it was destroyed, or released and has finished",
                        (unsigned)id.index, (unsigned)id.generation);
    } else if (!slot && world) { // Most often a failed creation's, whose cause must not be lost.
        mote_world_fail(world, MOTE_ERROR_STALE, "the emitter is the null id%s%s",
                        *world->refusal.message ? "; the last creation to fail said: " : "",
                        world->refusal.message);
    }
    return slot ? slot->instance : NULL;
}

bool mote_effect_is_usable(mote_world *world, const mote_effect *effect) {
    for (size_t i = 0; world && i < world->effects.count; i++) {
        if (mote_effect_number(world, i) == effect && !effect->destroyed) {
            return true;
        }
    }
    mote_world_fail(world, effect ? MOTE_ERROR_STALE : MOTE_ERROR_INVALID, "the effect %s",
                    effect ? "was destroyed, or is another world's" : "is NULL");
    return false;
}

mote_instance *mote_instance_after(const mote_world *world, const mote_instance *instance) {
    mote_instance *next = instance ? instance->next : NULL;
    for (size_t i = 0; !next && world && i < world->effects.count; i++) {
        const mote_effect *effect = mote_effect_number(world, i);
        next = !instance || effect->serial > instance->effect->serial ? effect->first : NULL;
    }
    return next;
}

int64_t mote_world_list_emitters(const mote_world *world, mote_emitter *emitters,
                                 int64_t capacity) {
    int64_t count = 0;
    for (const mote_instance *instance = mote_instance_after(world, NULL); instance;
         instance = mote_instance_after(world, instance)) {
        if (!(instance->state.flags & MOTE_DESTROYED)) {
            if (emitters && count < capacity) {
                emitters[count] = instance->id;
            }
            count++;
        }
    }
    return count;
}

mote_instance *mote_instance_allocate(mote_world *world, mote_effect *effect,
                                      const mote_instance_state *state) {
    int layer_count = effect->compiled.def.layer_count;
    mote_instance *instance = mote_store_take(&world->store, sizeof *instance);
    mote_pool *pools =
        instance ? mote_store_take(&world->store, (size_t)layer_count * sizeof *pools) : NULL;
    if (!pools) {
        if (instance) {
            mote_store_give(&world->store, instance, sizeof *instance);
        }
        return NULL;
    }
    *instance = (mote_instance){.effect = effect, .pools = pools, .state = *state};
    for (int i = 0; i < layer_count; i++) {
        mote_pool_init(&pools[i], &effect->compiled.layers[i], &state->transform);
    }
    return instance;
}

void mote_instance_clear(mote_world *world, mote_instance *instance) {
    if (instance == world->visited) {
        instance->state.flags |= MOTE_TO_CLEAR;
        return;
    }
    instance->state.flags &= ~(uint32_t)MOTE_TO_CLEAR;
    for (int i = 0; i < mote_layer_count(instance); i++) {
        mote_pool_clear(world, &instance->pools[i]);
    }
}

void mote_instance_free(mote_world *world, mote_instance *instance) {
    mote_instance_clear(world, instance);
    mote_store_give(&world->store, instance->pools,
                    (size_t)mote_layer_count(instance) * sizeof *instance->pools);
    mote_store_give(&world->store, instance, sizeof *instance);
}

void mote_instance_link(mote_world *world, mote_instance *instance) {
    mote_effect *effect = instance->effect;
    instance->previous = effect->last;
    *(effect->last ? &effect->last->next : &effect->first) = instance;
    effect->last = instance;
    world->emitter_count++;
}

void mote_instance_remove(mote_world *world, mote_instance *instance) {
    mote_effect *effect = instance->effect;
    *(instance->previous ? &instance->previous->next : &effect->first) = instance->next;
    *(instance->next ? &instance->next->previous : &effect->last) = instance->previous;
    world->needs_sweep |= effect->destroyed && !effect->first;
    world->emitter_count -= !(instance->state.flags & MOTE_DESTROYED);
    mote_instance_free(world, instance);
}

void mote_instance_destroy(mote_world *world, mote_instance *instance) {
    mote_slot *slot = (mote_slot *)world->slots.items + instance->id.index;
    *slot = (mote_slot){.generation = slot->generation + 1};
    if (slot->generation != UINT32_MAX) { // past that, ids would repeat, so the slot is retired
        slot->next_free = world->state.first_free;
        world->state.first_free = instance->id.index + 1;
    }
    instance->state.flags |= MOTE_DESTROYED;
    world->emitter_count--;
    if (world->callback_depth == 0) {
        mote_instance_remove(world, instance);
    } else {
        mote_instance_clear(world, instance);
        world->needs_sweep = true;
    }
}

void mote_world_sweep(mote_world *world) {
    if (!world->needs_sweep || world->callback_depth > 0) {
        return;
    }
    const uint32_t spent = MOTE_RELEASED | MOTE_FINISHED;
    mote_effect **effects = world->effects.items;
    size_t kept = 0;
    for (size_t i = 0; i < world->effects.count; i++) {
        mote_effect *effect = effects[i];
        for (mote_instance *next = effect->first; next;) {
            mote_instance *instance = next;
            next = instance->next;
            if (instance->state.flags & MOTE_DESTROYED) {
                mote_instance_remove(world, instance);
            } else if ((instance->state.flags & spent) == spent) {
                mote_instance_destroy(world, instance);
            }
        }
        if (effect->destroyed && !effect->first) {
            mote_compiled_release(&effect->compiled, &world->materials);
            mote_release(&world->def.allocator, effect, sizeof *effect);
        } else {
            effects[kept++] = effect;
        }
    }
    world->effects.count = kept;
    world->needs_sweep = false;
}

mote_result mote_check_vector(mote_world *world, const char *name, mote_vec3 v) {
    if (mote_bounded(v, MOTE_MAX_MAGNITUDE)) {
        return MOTE_OK;
    }
    return mote_world_fail(world, MOTE_ERROR_INVALID,
                           "%s is (%g, %g, %g), but each part must be a number within %g of 0",
                           name, (double)v.x, (double)v.y, (double)v.z, (double)MOTE_MAX_MAGNITUDE);
}

mote_result mote_check_transform(mote_world *world, const mote_transform *transform) {
    mote_quat q = transform->rotation;
    double size = fabs((double)q.x) + fabs((double)q.y) + fabs((double)q.z) + fabs((double)q.w);
    if (!isfinite(size) || size == 0) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "rotation must be finite and not zero; (0, 0, 0, 1) is no rotation");
    }
    for (int axis = 0; axis < 3; axis++) {
        if (mote_world_check(world, "the size of each part of scale",
                             fabsf(mote_part(transform->scale, axis)), 1e-4F, 1e4F) != MOTE_OK) {
            return MOTE_ERROR_INVALID;
        }
    }
    return mote_check_vector(world, "position", transform->position);
}

// Makes sure that a slot is free, and that an update will have room to list the emitter.
static bool make_room(mote_world *world) {
    if (world->state.first_free != 0) {
        return true;
    }
    const mote_allocator *allocator = &world->def.allocator;
    mote_slot *slot = world->slots.count < UINT32_MAX - 1 &&
                              mote_array_reserve(&world->stepping, allocator,
                                                 world->slots.count + 1, sizeof(mote_instance *))
                          ? mote_array_push(&world->slots, allocator, sizeof *slot)
                          : NULL;
    if (slot) {
        *slot = (mote_slot){.generation = 1};
        world->state.first_free = (uint32_t)world->slots.count;
    }
    return slot != NULL;
}

static mote_emitter refuse_creation(mote_world *world) {
    if (world) {
        world->refusal = world->error;
    }
    return (mote_emitter){0};
}

mote_emitter mote_emitter_create(mote_world *world, mote_effect *effect, mote_vec3 position) {
    if (!mote_effect_is_usable(world, effect) ||
        mote_check_vector(world, "position", position) != MOTE_OK) {
        return refuse_creation(world);
    }
    mote_transform transform = {position, {0, 0, 0, 1}, {1, 1, 1}};
    mote_instance_state state = {
        .seed = mote_subseed(mote_mix(world->state.seed), (uint32_t)world->state.emitters_made),
        .time_scale = 1,
        .rate = 1,
        .warming = effect->compiled.def.warmup,
        .tint = {1, 1, 1, 1},
        .opacity = 1,
        .size = 1,
        .transform = transform,
        .target = transform,
    };
    mote_instance *instance =
        make_room(world) ? mote_instance_allocate(world, effect, &state) : NULL;
    if (!instance) {
        mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for an emitter");
        return refuse_creation(world);
    }
    uint32_t index = world->state.first_free - 1;
    mote_slot *slot = (mote_slot *)world->slots.items + index;
    world->state.first_free = slot->next_free;
    *slot = (mote_slot){.instance = instance, .generation = slot->generation};
    instance->id = (mote_emitter){index, slot->generation};
    mote_instance_link(world, instance);
    world->state.emitters_made++;
    return instance->id;
}

mote_result mote_emitter_destroy(mote_world *world, mote_emitter emitter) {
    mote_instance *instance = mote_instance_find(world, emitter);
    if (!instance) {
        return MOTE_ERROR_STALE;
    }
    mote_instance_destroy(world, instance);
    mote_world_sweep(world);
    return MOTE_OK;
}

mote_result mote_emitter_release(mote_world *world, mote_emitter emitter) {
    mote_instance *instance = mote_instance_find(world, emitter);
    if (!instance) {
        return MOTE_ERROR_STALE;
    }
    instance->state.flags |= MOTE_RELEASED;
    return instance->state.flags & MOTE_FINISHED ? mote_emitter_destroy(world, emitter) : MOTE_OK;
}
