// The public calls that read particles.
#include "base/hash.h"
#include "sim/instance.h"
#include "sim/services.h"
#include "sim/view.h"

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
        if ((layer != i && layer != MOTE_ALL_LAYERS) ||
            mote_layer_is_path(instance->effect->layers[i].layer)) {
            continue;
        }
        mote_viewer viewer;
        mote_viewer_open(&viewer, instance, i, &instance->pools[i].living, world->draw_fraction);
        while (mote_viewer_next(&viewer)) {
            int room = capacity - count < MOTE_CHUNK_LANES
                           ? (int)fmax((double)(capacity - count), 0)
                           : MOTE_CHUNK_LANES;
            count +=
                world->kernels->describe(&viewer.seen, room > 0 ? particles + count : NULL, room);
        }
    }
    mote_float_mode_leave(mode);
    return count;
}

static uint64_t hash_pool(uint64_t hash, const mote_world *world, const mote_instance *instance,
                          int layer) {
    mote_viewer viewer;
    mote_viewer_open(&viewer, instance, layer, &instance->pools[layer].living, 1);
    while (mote_viewer_next(&viewer)) {
        mote_particle particles[MOTE_CHUNK_LANES];
        int count = world->kernels->describe(&viewer.seen, particles, MOTE_CHUNK_LANES);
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
    if (!world) {
        return 0;
    }
    mote_float_mode mode = mote_float_mode_enter();
    uint64_t hash = 0;
    MOTE_EACH_EFFECT (effect, world) {
        MOTE_EACH_EMITTER (instance, effect) {
            for (int layer = 0; layer < mote_layer_count(instance); layer++) {
                hash = hash_pool(hash, world, instance, layer);
            }
        }
    }
    mote_float_mode_leave(mode);
    return hash;
}
