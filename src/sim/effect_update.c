// Changing an effect, and carrying its living particles over.
#include "sim/effects.h"
#include "sim/emission.h"
#include "sim/instance.h"
#include "sim/parameters.h"
#include "sim/pool.h"
#include "sim/services.h"
#include "sim/skin.h"

// Particles cannot become a path, nor a path particles.
static bool carries_over(const mote_layer_state *from, const mote_layer_state *to) {
    return to->layer->def.enabled &&
           mote_layer_is_path(from->layer) == mote_layer_is_path(to->layer);
}

// Gives `to` the streams that the living must keep, so that only what is live changes for them.
static void fit_layer(const mote_effect *effect, int layer, mote_layer_state *to) {
    const mote_layer_state *from = &effect->layers[layer];
    bool has_particles = false;
    MOTE_EACH_EMITTER (instance, effect) {
        has_particles |= !mote_pool_is_empty(from, &instance->pools[layer]);
    }
    if (!has_particles || !carries_over(from, to)) {
        return;
    }
    mote_streams streams = from->layout.streams;
    for (int i = 0; i < MOTE_LOOK_TRACKS; i++) {
        bool alike = mote_tracks_sample_alike(&from->layer->look[i], &to->layer->look[i]);
        streams |= alike ? 0 : MOTE_STREAM(MOTE_SAMPLED + i);
    }
    to->layout = mote_layout_of(to->layer, streams);
    to->closed_form =
        from->closed_form && !(to->layer->features & ~(unsigned)MOTE_CLOSED_FORM_FEATURES);
}

// Sets aside all that the change takes, so that every emitter changes over or none does.
static bool make_room(mote_world *world, const mote_effect *effect, const mote_layer_state *layers,
                      const mote_effect_def *def) {
    const int count = def->layer_count;
    const int had = effect->compiled.def.layer_count;
    mote_piece_counts pieces = {{0}};
    pieces.of_class[mote_pools_class(count)] = count != had ? effect->emitter_count : 0;
    mote_parameters_count_pieces(def, effect->emitter_count, &pieces);
    for (int i = 0; i < mote_min_int(had, count); i++) {
        if (mote_layouts_match(&effect->layers[i].layout, &layers[i].layout)) {
            continue;
        }
        MOTE_EACH_EMITTER (instance, effect) {
            const mote_pool *pool = &instance->pools[i];
            mote_list_count_pieces(&layers[i].layout, pool->living.living, false, &pieces);
            mote_list_count_pieces(&layers[i].layout, pool->lingering.living, false, &pieces);
        }
    }
    return mote_store_ensure(&world->storage.store, &pieces);
}

static bool moves_alike(const mote_layer_state *from, const mote_layer_state *to) {
    return to->closed_form && mote_layouts_match(&from->layout, &to->layout) &&
           mote_same(from->layer->def.motion.gravity, to->layer->def.motion.gravity) &&
           from->layer->motion[MOTE_DRAG].from.min == to->layer->motion[MOTE_DRAG].from.min;
}

static void carry_over(mote_world *world, mote_instance *instance, int layer,
                       const mote_layer_state *to) {
    const mote_layer_state *from = &instance->effect->layers[layer];
    mote_pool *pool = &instance->pools[layer];
    if (!carries_over(from, to)) {
        mote_pool_clear(world, instance->effect, from->layer, pool);
    }
    if (!moves_alike(from, to)) {
        mote_pool_update(world, from, pool);
        MOTE_EACH_SPAN (span, &pool->living) {
            mote_span_forget_deaths(span);
        }
    }
    if (to->layout.samples == 0) {
        world->lingering -= pool->lingering.living;
        mote_list_clear(&world->storage, &pool->lingering);
    }
    if (!mote_layouts_match(&from->layout, &to->layout)) {
        mote_list_convert(&world->storage, &pool->living, &from->layout, &to->layout, from->layer);
        mote_list_convert(&world->storage, &pool->lingering, &from->layout, &to->layout,
                          from->layer);
    }
    if (to->layout.samples != from->layout.samples || !carries_over(from, to)) {
        pool->sample_age = pool->newest_sample = pool->fresh_samples = 0;
    }
    if (to->layer->def.space != from->layer->def.space) {
        mote_pool_move_origin(world, to, pool, instance->transform.position);
    }
    pool->scale = mote_largest_scale(instance->transform.scale, to->layer->axes);
    pool->steady_until = 0;
}

static void change_emitter(mote_world *world, mote_instance *instance,
                           const mote_layer_state *layers, int count) {
    const int had = mote_layer_count(instance);
    for (int i = 0; i < had; i++) {
        if (i < count) {
            carry_over(world, instance, i, &layers[i]);
        } else {
            mote_pool_clear(world, instance->effect, instance->effect->layers[i].layer,
                            &instance->pools[i]);
        }
    }
    if (count != had) {
        mote_pool *pools = mote_store_take(&world->storage.store, mote_pools_class(count));
        memcpy(pools, instance->pools, (size_t)mote_min_int(had, count) * sizeof *pools);
        mote_store_give(&world->storage.store, instance->pools, mote_pools_class(had));
        instance->pools = pools;
    }
    for (int i = had; i < count; i++) {
        mote_pool_init(&instance->pools[i], layers[i].layer, &instance->transform);
    }
}

static void wake_if_emitting(mote_world *world, mote_instance *instance) {
    for (int i = 0; i < mote_layer_count(instance); i++) {
        if (mote_is_emitting(instance, i)) {
            mote_set_flags(instance, MOTE_FINISHED, false);
            mote_note_if_behind(world, instance);
        }
    }
}

mote_result mote_effect_update(mote_world *world, mote_effect *effect, const mote_effect_def *def,
                               mote_error *error) {
    if (!mote_effect_is_usable(world, effect)) {
        return mote_world_pass_on(world, error);
    }
    if (world->activity == MOTE_IN_UPDATE_CALLBACK) {
        mote_world_fail(world, MOTE_ERROR_BUSY, "an effect cannot be updated from on_update");
        return mote_world_pass_on(world, error);
    }
    mote_compiled compiled;
    mote_layer_state *layers = mote_effect_compile(world, &compiled, def, error);
    if (!layers) {
        return world->error.code;
    }
    const int count = compiled.def.layer_count;
    for (int i = 0; i < mote_min_int(count, effect->compiled.def.layer_count); i++) {
        fit_layer(effect, i, &layers[i]);
    }
    if (!make_room(world, effect, layers, &compiled.def)) {
        mote_compiled_release(&compiled, &world->materials);
        mote_world_fail(world, MOTE_ERROR_MEMORY,
                        "out of memory for the effect's living particles");
        return mote_world_pass_on(world, error);
    }
    mote_float_mode mode = mote_float_mode_enter();
    MOTE_EACH_EMITTER (instance, effect) {
        change_emitter(world, instance, layers, count);
        mote_parameters_carry_over(&world->storage.store, instance, &compiled.def);
    }
    mote_compiled_release(&effect->compiled, &world->materials);
    effect->compiled = compiled;
    effect->layers = layers;
    MOTE_EACH_EMITTER (instance, effect) {
        mote_skins_refit(&world->def.allocator, instance);
        wake_if_emitting(world, instance);
    }
    mote_float_mode_leave(mode);
    return MOTE_OK;
}
