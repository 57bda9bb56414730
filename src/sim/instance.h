// The lives of emitters: making them, finding them by id, and freeing them safely.
#ifndef MOTE_SIM_INSTANCE_H
#define MOTE_SIM_INSTANCE_H

#include "sim/state.h"

// NULL, with no report, for an id that names no emitter.
static inline mote_instance *mote_instance_of(const mote_world *world, mote_emitter id) {
    if (!world || id.index >= world->slots.count) {
        return NULL;
    }
    const mote_slot *slot = (const mote_slot *)world->slots.items + id.index;
    return slot->generation == id.generation ? slot->instance : NULL;
}

void mote_report_stale(mote_world *world, mote_emitter id);

// The same, with a report.
static inline mote_instance *mote_instance_find(mote_world *world, mote_emitter id) {
    mote_instance *instance = mote_instance_of(world, id);
    if (!instance) {
        mote_report_stale(world, id);
    }
    return instance;
}

// Call it when the emitter may have time to catch up on, or may have begun to play again.
static inline void mote_note_if_behind(mote_world *world, mote_instance *instance) {
    bool is_behind =
        instance->prewarm > 0 || instance->slept > 0 || instance->flags & MOTE_HELD_BACK;
    mote_set_flags(instance, MOTE_BEHIND, is_behind);
    world->has_emitters_behind |= is_behind && !(instance->flags & MOTE_UNSEEN);
}

static inline int mote_pools_class(int layer_count) {
    return mote_class_for((size_t)layer_count * sizeof(mote_pool));
}

// Makes room in the world's lists for `count` more emitters of the effect, but not for their ids.
bool mote_instances_make_room(mote_world *world, mote_effect *effect, size_t count);

// An emitter at `position` with empty pools, which is in no list and has no id. NULL if there is no
// memory.
mote_instance *mote_instance_allocate(mote_world *world, mote_effect *effect, mote_vec3 position);
void mote_instance_free(mote_world *world, mote_instance *instance);

// Puts it last among its effect's emitters, for which there must be room.
void mote_instance_link(mote_world *world, mote_instance *instance);

// Removes its particles and trails, once the update callback no longer has them.
void mote_instance_clear(mote_world *world, mote_instance *instance);

// Has it looked at when the update ends, and freed if it is destroyed, or released and finished.
void mote_instance_free_later(mote_world *world, mote_instance *instance);

// Makes the world idle again, and frees the emitters and effects that were waiting for that.
void mote_instances_end_update(mote_world *world);

// Frees every emitter, and leaves their slots and effects as they are.
void mote_instances_free_all(mote_world *world);

#endif
