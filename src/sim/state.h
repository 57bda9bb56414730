// What a world is made of. The structs named _state hold no pointer and no padding, and go into
// snapshots as they stand.
#ifndef MOTE_SIM_STATE_H
#define MOTE_SIM_STATE_H

#include "base/error.h"
#include "base/processor.h"
#include "base/thread_pool.h"
#include "sim/kernels.h"
#include "sim/services.h"

#include <mote/mote.h>

// Just short of a whole birth: the first comes at once, and one that is due at the very end of a
// cycle stays out of it however the times round.
#define MOTE_FIRST_CREDIT 0.9999

// Where a layer is in its emission.
typedef struct mote_cycle_state {
    double time;                         // since the cycle's delay began
    double rate_credit, distance_credit; // the part of the next birth that is earned
    uint32_t number;                     // of the cycle
    uint32_t rate_births, distance_births, top_ups;
    uint32_t manual_births;
    uint32_t turn; // for variants that are picked in turn
} mote_cycle_state;

typedef struct mote_pool_state {
    // Positions are measured from here, which keeps them precise far out in the world, and moves a
    // local layer for nothing.
    mote_vec3 origin;
    mote_vec3 gravity; // that the blocks coast under
    float drag;
    uint32_t coasting;
    mote_cycle_state cycle;
    mote_trail_clock trail;
    mote_vec3 previous_origin; // before this update
    mote_basis basis;          // of the emitter, when local particles last followed it
    float scale;
    float unused;
} mote_pool_state;

// The particles of one layer of one emitter.
typedef struct mote_pool {
    const mote_layer *layer;
    mote_chain living;
    mote_chain remains; // dead particles whose trails are running out
    int live;
    int promised; // children waiting in the world's queue
    mote_layout layout;
    mote_pool_state state;
    mote_coast step_coast;
} mote_pool;

typedef enum mote_instance_flag {
    MOTE_STOPPED = 1,
    MOTE_PAUSED = 2,
    MOTE_UNSEEN = 4,
    MOTE_FINISHED = 8,
    MOTE_RELEASED = 16,
    MOTE_DESTROYED = 32, // waiting to be freed, once no callback is running
    MOTE_TO_CLEAR = 64,  // likewise, once its own update callback has returned
    MOTE_STANDING = MOTE_PAUSED | MOTE_UNSEEN | MOTE_FINISHED | MOTE_DESTROYED // takes no steps
} mote_instance_flag;

typedef struct mote_instance_state {
    uint32_t flags;
    uint32_t seed;
    float time_scale, rate;
    double time;
    double warming; // seconds of warm-up or seeking still to be played
    double slept;
    uint64_t born, dropped;
    float last_update; // the seconds of its own that the last update has taken so far
    int32_t draw_layer;
    mote_color tint;
    float opacity, size;
    mote_transform transform, target;
    uint64_t tag;
} mote_instance_state;

// What a mote_emitter id names.
typedef struct mote_instance {
    struct mote_instance *next; // of the same effect
    mote_effect *effect;
    mote_pool *pools; // one for each layer
    int steps_left;
    float dt; // of the step in progress
    mote_instance_state state;
    mote_transform start; // where that step began
    mote_emitter id;
    struct mote_instance *previous;
    mote_pool *planned_pools; // while its effect is being updated
} mote_instance;

struct mote_effect {
    mote_instance *first, *last;
    uint64_t serial; // how many effects the world made before it
    bool destroyed;  // by the user; it lasts until its emitters are gone
    mote_compiled compiled;
};

typedef struct mote_slot {
    mote_instance *instance;
    uint32_t generation; // of the id in it, or of the next
    uint32_t next_free;  // an index + 1, or 0
} mote_slot;

typedef struct mote_world_state {
    double time, skipped_time;
    uint64_t born, dropped;
    uint64_t emitters_made;
    uint32_t seed;
    uint32_t first_free; // a slot's index + 1, or 0
    float quality;
    float last_update;
} mote_world_state;

struct mote_world {
    mote_world_def def;
    const mote_kernels *kernels;
    mote_thread_pool *thread_pool;
    mote_world_state state;
    int64_t live, emitter_count;
    uint64_t effects_made;
    float draw_fraction;
    bool interpolating;

    int callback_depth;     // above 0, nothing may be freed that a caller further up is using
    bool needs_sweep;       // something is waiting to be freed
    mote_instance *visited; // whose particles an update callback is holding
    bool quiet;             // warming up, and reporting no events
    bool out_of_memory;     // during this call
    double step_time;       // the world's, half way through the step in progress

    mote_store store;
    mote_materials materials;
    mote_array effects; // mote_effect *, oldest first
    mote_array slots;   // mote_slot
    mote_array events;  // mote_event, waiting to be delivered

    // Scratch.
    mote_array stepping; // mote_instance *; always has room for every emitter
    mote_array jobs;
    mote_array children;
    mote_array spare_slots; // so that rolling back every frame allocates nothing
    mote_coast last_coast;  // most pools share a drag and a dt
    float last_drag;
    mote_births births;

    // The draw module's, for exports.
    void *exporter;
    void (*release_exporter)(mote_world *world);

    mote_surroundings surroundings;
    mote_error error;
    mote_error refusal; // why an emitter was last not created
};

static inline mote_effect *mote_effect_number(const mote_world *world, size_t index) {
    return ((mote_effect **)world->effects.items)[index];
}

static inline int mote_layer_count(const mote_instance *instance) {
    return instance->effect->compiled.def.layer_count;
}

// Such a pool's one particle is a means to its ribbon, and is never counted or read.
static inline bool mote_pool_is_path(const mote_pool *pool) {
    return pool->layer->def.trail.kind == MOTE_TRAIL_PATH;
}

static inline bool mote_pool_is_empty(const mote_pool *pool) {
    return !pool->living.first && !pool->remains.first;
}

// Records and logs a failure, and returns `code`. A NULL world is ignored.
MOTE_PRINTF(3, 4)
mote_result mote_world_fail(mote_world *world, mote_result code, const char *format, ...);

// Fails, naming `name`, unless `value` is within the limits.
mote_result mote_world_check(mote_world *world, const char *name, double value, double min,
                             double max);

// Fails if `out_of_memory` was set during the call, and clears it.
mote_result mote_world_conclude(mote_world *world);

// Calls work(context, first, end) over parts of 0..count, on the world's threads and in the plain
// floating-point mode.
void mote_world_share_out(const mote_world *world, size_t count,
                          void (*work)(void *context, size_t first, size_t end), void *context);

// Fewer particles than this are done sooner than a worker wakes.
enum { MOTE_WORTH_SHARING = 8192 };

#endif
