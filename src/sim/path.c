#include "sim/path.h"

#include "sim/emission.h"
#include "sim/pose.h"

static mote_vec3 point_of(const mote_pool_step *step, mote_vec3 position, mote_stance stance) {
    const mote_layer *layer = step->shared->layer;
    mote_basis basis = mote_stance_basis(stance, layer);
    return mote_add(mote_subtract(position, step->pool->origin),
                    mote_apply(&basis, layer->def.shape.offset));
}

// The newest particle, unless its ribbon has ended. May be NULL.
static float *leader_of(const mote_layout *layout, const mote_pool *pool) {
    float *newest = mote_list_newest(layout, &pool->living);
    return newest && *mote_at(layout, newest, MOTE_LIFE) > 0 ? newest : NULL;
}

void mote_path_break(const mote_layer_state *shared, const mote_pool *pool) {
    const mote_layout *layout = &shared->layout;
    float *leader = mote_layer_is_path(shared->layer) ? leader_of(layout, pool) : NULL;
    if (leader) {
        *mote_at(layout, leader, MOTE_AGE) = *mote_at(layout, leader, MOTE_LIFE) = 0;
    }
}

static void start(mote_context *context, const mote_pool_step *step) {
    const mote_instance *instance = step->instance;
    const mote_layer *layer = step->shared->layer;
    const mote_layout *layout = &step->shared->layout;
    const uint32_t seed = mote_subseed(mote_family_of(instance, step->pool, MOTE_BY_HAND),
                                       step->pool->manual_spawns++);
    const mote_stance stance =
        instance->flags & MOTE_TURNED ? instance->start_stance : mote_stance_of(step->transform);
    float group[MOTE_LARGEST_GROUP];
    mote_group_clear(layout, group);
    memcpy(mote_at(layout, group, MOTE_SEED), &seed, sizeof seed);
    mote_set_vector(layout, group, MOTE_POSITION, point_of(step, instance->start, stance));
    mote_group_start(layout, group, MOTE_OPTIONAL_STREAMS, layer);
    mote_group_start_trails(layout, group);
    *mote_at(layout, group, MOTE_LIFE) = MOTE_MAX_LIFETIME;
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        if (mote_has(layout, MOTE_USER + i)) {
            *mote_at(layout, group, MOTE_USER + i) =
                mote_sample_range(layer->def.user[i], seed, MOTE_FOR_USER + i);
        }
    }
    context->out_of_memory |=
        !mote_list_append(&context->world->storage, layout, &step->pool->living, group, 1);
}

void mote_path_lead(mote_context *context, const mote_pool_step *step) {
    const mote_layout *layout = &step->shared->layout;
    if (!mote_is_in_cycle(step)) {
        mote_path_break(step->shared, step->pool);
        return;
    }
    if (!leader_of(layout, step->pool)) {
        start(context, step);
    }
    float *leader = leader_of(layout, step->pool);
    if (!leader) {
        return;
    }
    mote_vec3 way =
        mote_subtract(point_of(step, step->transform->position, mote_stance_of(step->transform)),
                      mote_vector_of(layout, leader, MOTE_POSITION));
    mote_set_vector(layout, leader, MOTE_VELOCITY, mote_scale(way, 1 / mote_max(step->dt, 1e-6F)));
    *mote_at(layout, leader, MOTE_AGE) = 0; // it never grows old, however long the emitter plays
    *mote_at(layout, leader, MOTE_OWN_SIZE) = step->pool->scale;
    if (mote_has(layout, MOTE_MIRROR)) {
        mote_set_vector(layout, leader, MOTE_MIRROR,
                        mote_mirror_of(step->transform->scale, layout->axes));
    }
}
