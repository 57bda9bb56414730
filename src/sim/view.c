#include "sim/view.h"

#include "base/hash.h"
#include "sim/instance.h"
#include "sim/pool.h"

// A coast backward in time, by its series. Strong drag has forgotten too much to be undone.
static mote_coast rewind_by(double lag, double drag) {
    double x = fmin(lag * drag, 1);
    double fall = 0.5 + x * (1.0 / 6 + x / 24);
    double reach = 1 + x * fall;
    return (mote_coast){-lag, 1 + x * reach, -lag * reach, lag * lag * fall};
}

mote_view mote_view_of(const mote_instance *instance, const mote_pool *pool,
                       const mote_block *block, float fraction) {
    const mote_instance_state *own = &instance->state;
    const mote_pool_state *state = &pool->state;
    const mote_layer *layer = pool->layer;
    float lag = (1 - fraction) * own->last_update;
    mote_coast coast = block->coast;
    mote_vec3 origin = state->origin;
    if (lag > 0) {
        coast = state->coasting ? mote_coast_join(coast, rewind_by(lag, state->drag)) : coast;
        origin = mote_between(state->previous_origin, origin, fraction);
    }
    mote_view view = {
        .layer = layer,
        .span = mote_block_span(block, &pool->layout),
        .reach = (float)coast.reach,
        .decay = (float)coast.decay,
        .offset = mote_add(origin, mote_scale(state->gravity, (float)coast.fall)),
        .gained = mote_scale(state->gravity, (float)coast.reach),
        .coasted = (float)block->coast.time,
        .lag = lag,
        .fraction = fraction,
        .tint = {own->tint.r, own->tint.g, own->tint.b, own->tint.a * own->opacity},
        .size = own->size,
        .rotation = 0,
        .scale = mote_largest_scale(&own->transform, layer->axes),
        .steer_axis = {0, 0, 1},
    };
    if (layer->def.space == MOTE_SPACE_LOCAL) {
        view.size *= state->scale;
        if (layer->axes == 2 &&
            layer->def.look.align == MOTE_ALIGN_NONE) { // an aim has turned already
            view.rotation = (float)(2 * atan2((double)own->transform.rotation.z,
                                              (double)own->transform.rotation.w));
        }
    }
    if (layer->axes == 3 && layer->def.look.align == MOTE_ALIGN_HEADING) {
        mote_pose pose = mote_pose_of(&own->transform, 3);
        view.steer_axis = mote_normalize(mote_apply(&pose.basis, layer->swirl.z), view.steer_axis);
    }
    return view;
}

int64_t mote_emitter_read(mote_world *world, mote_emitter emitter, int layer,
                          mote_particle *particles, int64_t capacity) {
    const mote_instance *instance = mote_instance_find(world, emitter);
    if (!instance ||
        mote_world_check(world, "layer", layer, MOTE_ALL_LAYERS, mote_layer_count(instance) - 1) !=
            MOTE_OK ||
        mote_world_check(world, "capacity", (double)capacity, 0,
                         particles ? (double)INT64_MAX : 0) != MOTE_OK) {
        return -1;
    }
    mote_float_mode mode = mote_float_mode_enter();
    int64_t count = 0;
    for (int i = 0; i < mote_layer_count(instance); i++) {
        const mote_pool *pool = &instance->pools[i];
        bool wanted = (layer == i || layer == MOTE_ALL_LAYERS) && !mote_pool_is_path(pool);
        for (const mote_block *block = pool->living.first; wanted && block; block = block->next) {
            mote_view view = mote_view_of(instance, pool, block, world->draw_fraction);
            int room = count < capacity ? (int)fmin((double)(capacity - count), block->count) : 0;
            count +=
                world->kernels->describe(&view, false, room > 0 ? particles + count : NULL, room);
        }
    }
    mote_float_mode_leave(mode);
    return count;
}

static uint64_t hash_block(uint64_t hash, const mote_world *world, mote_view view) {
    enum { BATCH = 64 };
    mote_span whole = view.span;
    for (int first = 0; first < whole.count; first += BATCH) {
        mote_particle particles[BATCH];
        view.span = mote_slice(&whole, first, BATCH);
        int count = world->kernels->describe(&view, false, particles, BATCH);
        for (const mote_particle *p = particles; p < particles + count; p++) {
            const float state[] = {p->position.x, p->position.y, p->position.z, p->velocity.x,
                                   p->velocity.y, p->velocity.z, p->age,        p->lifetime,
                                   p->user[0],    p->user[1],    p->user[2],    p->user[3]};
            hash = mote_hash_bytes(hash ^ p->seed, state, sizeof state);
        }
    }
    return hash;
}

uint64_t mote_world_checksum(const mote_world *world) {
    mote_float_mode mode = mote_float_mode_enter();
    uint64_t hash = 0;
    for (const mote_instance *instance = mote_instance_after(world, NULL); instance;
         instance = mote_instance_after(world, instance)) {
        for (const mote_pool *pool = instance->pools;
             pool < instance->pools + mote_layer_count(instance); pool++) {
            for (const mote_block *block = pool->living.first; block; block = block->next) {
                hash = hash_block(hash, world, mote_view_of(instance, pool, block, 1));
            }
        }
    }
    mote_float_mode_leave(mode);
    return hash;
}
