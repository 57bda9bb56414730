#include "sim/instance.h"

#include "base/hash.h"
#include "sim/effects.h"
#include "sim/layers.h"
#include "sim/parameters.h"
#include "sim/pool.h"
#include "sim/services.h"
#include "sim/skin.h"

bool mote_emitter_exists(const mote_world *world, mote_emitter emitter) {
    return mote_instance_of(world, emitter) != NULL;
}

void mote_report_stale(mote_world *world, mote_emitter id) {
    if (id.generation != 0) {
        mote_world_fail(world, MOTE_ERROR_STALE,
                        "emitter %u.%u is stale: it was destroyed, or released and has finished",
                        (unsigned)id.index, (unsigned)id.generation);
    } else if (world) { // Most often a failed creation's, whose cause must not be lost.
        mote_world_fail(world, MOTE_ERROR_STALE, "the emitter is the null id%s%s",
                        *world->refusal.message ? "; the last creation to fail said: " : "",
                        world->refusal.message);
    }
}

int64_t mote_world_list_emitters(const mote_world *world, mote_emitter *emitters,
                                 int64_t capacity) {
    int64_t count = 0;
    for (const mote_effect *effect = world ? world->effects.first : NULL; effect;
         effect = effect->next) {
        MOTE_EACH_EMITTER (instance, effect) {
            if (!(instance->flags & MOTE_DESTROYED) && count++ < capacity && emitters) {
                emitters[count - 1] = mote_id_of(instance);
            }
        }
    }
    return count;
}

// ---- Making ----

static bool has_room(mote_array *array, const mote_allocator *allocator, size_t count) {
    return count * sizeof(mote_instance *) <= array->bytes ||
           mote_array_reserve(array, allocator, count, sizeof(mote_instance *));
}

bool mote_instances_make_room(mote_world *world, mote_effect *effect, size_t count) {
    // The effect's list has a gap for each that has gone, until they are half of it.
    size_t places = 2 * (effect->emitter_count + count);
    return has_room(&world->to_free, &world->def.allocator,
                    (size_t)world->emitter_count + world->to_free.count + count) &&
           has_room(&effect->emitters, &world->def.allocator,
                    places > effect->emitters.count + count ? places
                                                            : effect->emitters.count + count);
}

mote_instance *mote_instance_allocate(mote_world *world, mote_effect *effect, mote_vec3 position) {
    const int layer_count = effect->compiled.def.layer_count;
    mote_store *store = &world->storage.store;
    mote_instance *instance = mote_store_take(store, mote_class_for(sizeof *instance));
    mote_pool *pools = instance ? mote_store_take(store, mote_pools_class(layer_count)) : NULL;
    mote_parameter_value *parameters =
        pools ? mote_parameters_take(store, &effect->compiled.def) : NULL;
    if (!pools || (!parameters && effect->compiled.def.parameter_count > 0)) {
        if (pools) {
            mote_store_give(store, pools, mote_pools_class(layer_count));
        }
        if (instance) {
            mote_store_give(store, instance, mote_class_for(sizeof *instance));
        }
        return NULL;
    }
    const mote_transform transform = {position, {0, 0, 0, 1}, {1, 1, 1}};
    *instance = (mote_instance){.pools = pools,
                                .time_scale = 1,
                                .rate = 1,
                                .size = 1,
                                .opacity = 1,
                                .intensity = 1,
                                .tint = {1, 1, 1, 1},
                                .transform = transform,
                                .target = transform,
                                .effect = effect,
                                .parameters = parameters};
    for (int i = 0; i < layer_count; i++) {
        mote_pool_init(&pools[i], &effect->compiled.layers[i], &transform);
    }
    return instance;
}

void mote_instance_link(mote_world *world, mote_instance *instance) {
    mote_effect *effect = instance->effect;
    instance->place = (uint32_t)effect->emitters.count;
    ((mote_instance **)effect->emitters.items)[effect->emitters.count++] = instance;
    effect->emitter_count++;
    world->emitter_count++;
}

static bool has_free_slot(mote_world *world) {
    if (world->state.first_free != 0) {
        return true;
    }
    // Places among an effect's emitters are 32-bit, and half of them may be gaps.
    mote_slot *slot = world->slots.count < INT32_MAX
                          ? mote_array_push(&world->slots, &world->def.allocator, sizeof *slot)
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
    mote_instance *instance = mote_instances_make_room(world, effect, 1) && has_free_slot(world)
                                  ? mote_instance_allocate(world, effect, position)
                                  : NULL;
    if (!instance) {
        mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for an emitter");
        return refuse_creation(world);
    }
    instance->seed =
        mote_subseed(mote_mix(world->state.seed), (uint32_t)world->state.emitters_made++);
    instance->prewarm = effect->compiled.def.warmup;
    instance->slot = world->state.first_free - 1;
    mote_slot *slot = (mote_slot *)world->slots.items + instance->slot;
    instance->generation = slot->generation;
    world->state.first_free = slot->next_free;
    *slot = (mote_slot){.instance = instance, .generation = slot->generation};
    mote_instance_link(world, instance);
    mote_note_if_behind(world, instance);
    return mote_id_of(instance);
}

// ---- Ending ----

void mote_instance_clear(mote_world *world, mote_instance *instance) {
    mote_set_flags(instance, MOTE_TO_CLEAR, instance->flags & MOTE_IN_CALLBACK);
    for (int i = 0; !(instance->flags & MOTE_TO_CLEAR) && i < mote_layer_count(instance); i++) {
        mote_pool_clear(world, instance->effect, &instance->effect->compiled.layers[i],
                        &instance->pools[i]);
    }
}

void mote_instance_free(mote_world *world, mote_instance *instance) {
    mote_instance_clear(world, instance);
    if (instance->skins) {
        mote_skins_free(&world->def.allocator, instance, MOTE_ALL_LAYERS);
    }
    mote_parameters_give(&world->storage.store, &instance->effect->compiled.def,
                         instance->parameters);
    mote_store_give(&world->storage.store, instance->pools,
                    mote_pools_class(mote_layer_count(instance)));
    mote_store_give(&world->storage.store, instance, mote_class_for(sizeof *instance));
}

static void close_gaps(mote_effect *effect) {
    mote_instance **emitters = effect->emitters.items;
    uint32_t kept = 0;
    for (size_t i = 0; i < effect->emitters.count; i++) {
        if (emitters[i]) {
            emitters[i]->place = kept;
            emitters[kept++] = emitters[i];
        }
    }
    effect->emitters.count = kept;
}

// Its effect goes too, if nothing else holds that.
static void remove_instance(mote_world *world, mote_instance *instance) {
    mote_effect *effect = instance->effect;
    ((mote_instance **)effect->emitters.items)[instance->place] = NULL;
    effect->emitter_count--;
    mote_instance_free(world, instance);
    if (2 * effect->emitter_count < effect->emitters.count) {
        close_gaps(effect);
    }
    if (effect->emitter_count == 0) {
        mote_layers_reset(effect);
        mote_effect_free_if_unused(world, effect);
    }
}

static void retire_id(mote_world *world, mote_instance *instance) {
    mote_slot *slot = (mote_slot *)world->slots.items + instance->slot;
    *slot = (mote_slot){.generation = slot->generation + 1};
    if (slot->generation != UINT32_MAX) { // past that, ids would repeat, so the slot is retired
        slot->next_free = world->state.first_free;
        world->state.first_free = instance->slot + 1;
    }
    instance->flags |= MOTE_DESTROYED;
    world->emitter_count--;
}

void mote_instance_free_later(mote_world *world, mote_instance *instance) {
    if (!(instance->flags & MOTE_TO_FREE)) {
        instance->flags |= MOTE_TO_FREE;
        ((mote_instance **)world->to_free.items)[world->to_free.count++] = instance;
    }
}

void mote_instances_end_update(mote_world *world) {
    const unsigned spent = MOTE_RELEASED | MOTE_FINISHED;
    world->activity = MOTE_IDLE;
    for (size_t i = 0; i < world->to_free.count; i++) {
        mote_instance *instance = ((mote_instance **)world->to_free.items)[i];
        mote_set_flags(instance, MOTE_TO_FREE, false);
        if ((instance->flags & (spent | MOTE_DESTROYED)) == spent) {
            retire_id(world, instance);
        }
        if (instance->flags & MOTE_DESTROYED) {
            remove_instance(world, instance);
        }
    }
    world->to_free.count = 0;
}

void mote_instances_free_all(mote_world *world) {
    MOTE_EACH_EFFECT (effect, world) {
        MOTE_EACH_EMITTER (instance, effect) {
            mote_instance_free(world, instance);
        }
        if (effect->emitter_count > 0) {
            mote_layers_reset(effect);
        }
        effect->emitters.count = effect->emitter_count = 0;
    }
    world->emitter_count = 0;
}

mote_result mote_emitter_destroy(mote_world *world, mote_emitter emitter) {
    mote_instance *instance = mote_instance_find(world, emitter);
    if (!instance) {
        return MOTE_ERROR_STALE;
    }
    retire_id(world, instance);
    if (world->activity == MOTE_IDLE) {
        remove_instance(world, instance);
    } else {
        mote_instance_clear(world, instance);
        mote_instance_free_later(world, instance);
    }
    return MOTE_OK;
}

mote_result mote_emitter_release(mote_world *world, mote_emitter emitter) {
    mote_instance *instance = mote_instance_find(world, emitter);
    if (!instance) {
        return MOTE_ERROR_STALE;
    }
    instance->flags |= MOTE_RELEASED;
    return instance->flags & MOTE_FINISHED ? mote_emitter_destroy(world, emitter) : MOTE_OK;
}
