#include "sim/layers.h"

#include "sim/pool.h"

static mote_layer_state fresh_state(const mote_layer *layer) {
    return (mote_layer_state){
        .layer = layer, .layout = mote_layout_of(layer, 0), .usual_motion = MOTE_NO_MOTION};
}

mote_layer_state *mote_layers_create(mote_compiled *compiled, const mote_allocator *allocator) {
    const int count = compiled->def.layer_count;
    mote_layer_state *layers =
        mote_arena_allocate(&compiled->arena, allocator, (size_t)count * sizeof *layers);
    for (int i = 0; layers && i < count; i++) {
        layers[i] = fresh_state(&compiled->layers[i]);
    }
    return layers;
}

void mote_layers_reset(mote_effect *effect) {
    effect->is_scaled = effect->is_mirrored = effect->is_turned = effect->is_bright = false;
    for (int i = 0; i < effect->compiled.def.layer_count; i++) {
        effect->layers[i].closed_form = false;
        effect->layers[i].layout = mote_layout_of(effect->layers[i].layer, 0);
    }
}

// Every emitter changes over, or none does.
static bool change_streams(mote_context *context, mote_effect *effect, int layer,
                           mote_streams streams) {
    mote_storage *storage = &context->world->storage;
    mote_layer_state *shared = &effect->layers[layer];
    const mote_layout layout = mote_layout_of(shared->layer, streams);
    mote_piece_counts pieces = {{0}};
    MOTE_EACH_EMITTER (instance, effect) {
        mote_list_count_pieces(&layout, instance->pools[layer].living.living, false, &pieces);
        mote_list_count_pieces(&layout, instance->pools[layer].lingering.living, false, &pieces);
    }
    if (!mote_store_ensure(&storage->store, &pieces)) {
        context->out_of_memory = true;
        return false;
    }
    MOTE_EACH_EMITTER (instance, effect) {
        mote_pool *pool = &instance->pools[layer];
        mote_list_convert(storage, &pool->living, &shared->layout, &layout, shared->layer);
        mote_list_convert(storage, &pool->lingering, &shared->layout, &layout, shared->layer);
    }
    shared->layout = layout;
    return true;
}

bool mote_layer_require(mote_context *context, mote_effect *effect, int layer,
                        mote_streams streams) {
    const mote_streams has = effect->layers[layer].layout.streams;
    return (has & streams) == streams || change_streams(context, effect, layer, has | streams);
}

static bool ends_clear(const mote_layer_state *shared) {
    const mote_layer *layer = shared->layer;
    const mote_track *alpha = &layer->look[MOTE_ALPHA];
    bool runs_down = alpha->change == MOTE_CHANGE_TO && alpha->to.min == 0 && alpha->to.step == 0 &&
                     mote_curve_at(alpha->curve, 1) == 1 &&
                     !mote_has(&shared->layout, MOTE_SAMPLED + MOTE_ALPHA);
    return !mote_layer_is_path(layer) && !mote_has(&shared->layout, MOTE_CUT) &&
           (runs_down || mote_curve_at(layer->gradient[3], 1) == 0);
}

bool mote_lingering_shows(const mote_layer_state *shared) {
    const mote_layer *layer = shared->layer;
    const mote_material_def *material =
        &(layer->def.trail.kind == MOTE_TRAIL_STAMPS ? layer->material : layer->trail_material)
             ->def;
    bool by_alpha =
        material->blend <= MOTE_BLEND_PREMULTIPLIED && !mote_material_has_hooks(material);
    return !(by_alpha && layer->def.trail.inherit_color && ends_clear(shared));
}

static bool meets_colliders(const mote_world *world, const mote_layer *layer) {
    return mote_meets_colliders(&world->surroundings, &layer->def.motion);
}

static bool may_be_killed(const mote_world *world, const mote_layer *layer) {
    return layer->has_kill_zone || layer->def.motion.kill_on_contact ||
           (layer->def.motion.world_colliders && world->surroundings.has_kill_zone);
}

static bool has_closed_form(const mote_world *world, const mote_layer *layer) {
    // Between steps, an aligned particle is drawn on the straight line from its last position.
    const unsigned allowed =
        MOTE_CLOSED_FORM_FEATURES & ~(world->interpolating ? (unsigned)MOTE_USES_AIM : 0);
    return !(layer->features & ~allowed) && !meets_colliders(world, layer) &&
           (world->surroundings.force_count == 0 || layer->def.motion.world_forces == 0);
}

static void set_closed_form(const mote_world *world, mote_effect *effect, int layer, bool closed) {
    mote_layer_state *shared = &effect->layers[layer];
    if (closed == shared->closed_form) {
        return;
    }
    MOTE_EACH_EMITTER (instance, effect) {
        mote_pool *pool = &instance->pools[layer];
        mote_pool_update(world, shared, pool);
        pool->next_death = 0;
        MOTE_EACH_SPAN (span, &pool->living) {
            mote_span_forget_deaths(span);
        }
    }
    shared->closed_form = closed;
}

static mote_streams streams_wanted(const mote_world *world, const mote_effect *effect,
                                   const mote_layer_state *shared, bool closed) {
    const mote_layer *layer = shared->layer;
    mote_streams streams = shared->layout.streams & ~MOTE_STREAM(MOTE_PREVIOUS);
    // A closed form needs no record of where particles were: it runs backward too.
    streams |= world->interpolating && !closed ? MOTE_STREAM(MOTE_PREVIOUS) : 0;
    // Where the dead are looked at, one that was killed must not pass for one that grew old.
    streams |=
        layer->features & (MOTE_WATCHES_STEPS | MOTE_USES_LINGER) && may_be_killed(world, layer)
            ? MOTE_STREAM(MOTE_CUT)
            : 0;
    streams |=
        effect->is_scaled && layer->def.space == MOTE_SPACE_WORLD ? MOTE_STREAM(MOTE_OWN_SIZE) : 0;
    if (layer->def.space == MOTE_SPACE_LOCAL) {
        return streams & ~(MOTE_STREAM(MOTE_MIRROR) | MOTE_STREAM(MOTE_ORIENTATION));
    }
    streams |=
        effect->is_turned && mote_is_attached(layer->form) ? MOTE_STREAM(MOTE_ORIENTATION) : 0;
    return streams | (effect->is_mirrored ? MOTE_STREAM(MOTE_MIRROR) : 0);
}

static float safe_age_of(const mote_world *world, const mote_layer *layer) {
    const mote_layer_def *def = &layer->def;
    if (layer->features & (MOTE_WATCHES_BIRTHS | MOTE_FOLLOWS) || may_be_killed(world, layer) ||
        (layer->features & MOTE_WATCHES_IMPACTS && meets_colliders(world, layer)) ||
        (layer->features & MOTE_WATCHES_AGES && def->emission.head_start.max > 0)) {
        return 0;
    }
    const float life = (float)layer->population.shortest;
    float age = life;
    for (int i = 0; i < def->child_count; i++) {
        const mote_child *child = &def->children[i];
        if (child->trigger == MOTE_ON_FRACTION || child->trigger == MOTE_ON_INTERVAL) {
            age = mote_min(age, child->at * (child->trigger == MOTE_ON_FRACTION ? life : 1));
        }
    }
    return age * 0.99F - 1e-5F; // less what rounding might take
}

void mote_layers_prepare(mote_context *context, mote_effect *effect) {
    const mote_world *world = context->world;
    for (int i = 0; i < effect->compiled.def.layer_count; i++) {
        mote_layer_state *shared = &effect->layers[i];
        const mote_layer *layer = shared->layer;
        const bool closed = has_closed_form(world, layer);
        const mote_streams streams = streams_wanted(world, effect, shared, closed);
        const bool is_in_use =
            layer->features & MOTE_USES_CALLBACK && world->activity == MOTE_IN_UPDATE_CALLBACK;
        if (streams != shared->layout.streams && !is_in_use) {
            set_closed_form(world, effect, i, closed && shared->closed_form);
            change_streams(context, effect, i, streams);
        }
        set_closed_form(world, effect, i, closed && !mote_has(&shared->layout, MOTE_PREVIOUS));
        shared->keeps_lingering =
            layer->features & MOTE_USES_LINGER && mote_lingering_shows(shared);
        shared->keeps_dead = layer->features & MOTE_WATCHES_STEPS || shared->keeps_lingering;
        if (shared->closed_form && context->usual_dt > 0 &&
            shared->usual_motion.time != context->usual_dt) {
            shared->usual_motion =
                mote_closed_form_of(context->usual_dt, layer->motion[MOTE_DRAG].from.min);
        }
        shared->safe_age = safe_age_of(world, layer);
    }
}
