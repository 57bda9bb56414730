// What a world is made of. Members are in the order of how often a frame reads them, since a game
// has more emitters than its cache holds.
#ifndef MOTE_SIM_STATE_H
#define MOTE_SIM_STATE_H

#include "base/thread_pool.h"
#include "sim/kernels.h"
#include "sim/storage/list.h"

#include <mote/mote.h>

// Just short of a whole spawn: the first comes at once, and one that is due at the very end of a
// cycle stays out of it however the times round.
#define MOTE_FIRST_CREDIT 0.9999

// What the first phase of a step leaves for the second to do for a pool.
typedef enum mote_pool_task {
    MOTE_TO_SHRINK = 1, // some of its particles have died
    MOTE_TO_REPORT = 2, // some have events
    MOTE_TO_EMIT = 4,
    MOTE_TO_SHARE = 8,  // it is large, and its spans are advanced by jobs of their own
    MOTE_TO_FOLLOW = 16 // its particles have parents to keep up with
} mote_pool_task;

// The particles of one layer of one emitter.
typedef struct mote_pool {
    mote_closed_form motion; // from the stored particles to the present
    double cycle_time;       // since the cycle's delay began
    double rate_credit;      // the part of the next spawn that is earned
    // Until this cycle time nothing is emitted but `steady_rate` spawns a second. These and `delay`
    // follow from the rest, and a time of 0 has them worked out again.
    double steady_until;
    float steady_rate, delay;

    mote_list living;
    // Positions are measured from here, which keeps them precise far out in the world, and moves a
    // local layer for nothing.
    mote_vec3 origin;
    float scale;      // the emitter's largest
    float next_death; // in closed form: none dies before this motion.time
    int died;         // in this step, and still counted by the world
    uint8_t tasks;    // mote_pool_task bits
    // The trail's ring: the newest sample's place, and how many were taken in the last step.
    uint8_t newest_sample, fresh_samples;
    mote_vec3 previous_origin; // before this update

    mote_list lingering; // dead particles whose trails are running out
    double sample_age;   // of the newest
    double distance_credit;
    uint32_t cycle_number;
    uint32_t rate_spawns, distance_spawns, top_ups, manual_spawns;
    uint32_t next_variant; // of variants or points that are picked in turn
} mote_pool;

// What all emitters of one layer share. layers.c keeps it up to date.
typedef struct mote_layer_state {
    const mote_layer *layer;
    bool closed_form;
    bool keeps_lingering;
    bool keeps_dead; // until their events have been seen to
    float safe_age;  // until which a new particle neither dies nor has an event
    mote_layout layout;
    mote_closed_form usual_motion; // over the length of step that most emitters last took

    // What a snapshot that is being read will set, if it proves valid.
    mote_streams restored_streams;
    bool restored_closed_form;
} mote_layer_state;

typedef enum mote_instance_flag {
    MOTE_STOPPED = 1,
    MOTE_PAUSED = 2,
    MOTE_UNSEEN = 4,
    MOTE_FINISHED = 8,
    MOTE_RELEASED = 16,
    MOTE_HELD_BACK = 32, // it is waiting for its share of the catch-up budget
    MOTE_SAVED_FLAGS = 63,

    MOTE_DESTROYED = 1 << 6,   // waiting to be freed, once no callback is running
    MOTE_TO_FREE = 1 << 7,     // it is in the world's `to_free`
    MOTE_IN_CALLBACK = 1 << 8, // the update callback has its particles
    MOTE_TO_CLEAR = 1 << 9,    // once that callback has returned
    MOTE_BEHIND = 1 << 10,     // `prewarm` or `slept` may be above 0
    MOTE_POSED = 1 << 11,      // its transform is more than a position
    MOTE_TURNING = 1 << 12,    // its target differs from that in more than position
    MOTE_TURNED = 1 << 13,     // so did its transform when the last step began
    MOTE_STEPPED = 1 << 14,    // it took part in the last step
    MOTE_LAST_FLAG = MOTE_STEPPED,

    MOTE_STANDING = MOTE_PAUSED | MOTE_UNSEEN | MOTE_FINISHED | MOTE_DESTROYED, // takes no steps
    MOTE_NOT_DRAWN = MOTE_UNSEEN | MOTE_FINISHED | MOTE_DESTROYED | MOTE_HELD_BACK
} mote_instance_flag;

_Static_assert(MOTE_LAST_FLAG <= UINT16_MAX, "widen mote_instance.flags");

// A transform less its position.
typedef struct mote_stance {
    mote_quat rotation;
    mote_vec3 scale;
} mote_stance;

// An emitter's own value for a parameter. A point is measured from the world's first origin, so
// that shifting the origin need not visit it.
typedef struct mote_parameter_value {
    double parts[4];
    bool is_set; // if not, the effect's default holds
} mote_parameter_value;

// What a mote_emitter id names.
typedef struct mote_instance {
    uint16_t flags;
    int16_t draw_layer;
    int steps_left;
    mote_pool *pools; // one for each layer
    double time;
    float dt;          // of the step in progress
    float last_update; // the seconds of its own that the last update has taken so far
    float time_scale, rate;
    float size, opacity;
    mote_color tint;

    mote_vec3 start; // its position when the last step began
    mote_transform transform, target;
    mote_stance start_stance; // if it has MOTE_TURNED
    uint32_t seed;
    uint32_t slot; // of its id
    float intensity;

    mote_effect *effect;
    uint64_t born, dropped;
    double prewarm; // seconds of prewarm or seeking still to be played
    double slept;
    uint64_t tag;
    uint32_t generation;              // of its id
    uint32_t place;                   // among its effect's emitters
    mote_parameter_value *parameters; // one for each of the effect's, or NULL if it has none
    struct mote_skin *skins; // a list of the vertices that it was given for its layers' meshes
} mote_instance;

_Static_assert(offsetof(mote_instance, target.rotation) <= 128,
               "a step reads as far as the target's position, which must be in two cache lines");

struct mote_effect {
    struct mote_effect *next, *previous; // in order of creation
    // Of mote_instance *, oldest first, with NULL where one has gone.
    mote_array emitters;
    size_t emitter_count;
    int64_t live;
    mote_layer_state *layers;
    bool is_scaled;   // one of its emitters has been
    bool is_mirrored; // likewise
    bool is_turned;   // likewise
    bool is_bright;   // one has had an intensity other than 1
    bool destroyed;   // by the user; it lasts until its emitters are gone
    uint64_t serial;  // how many effects the world made before it
    struct mote_effect *next_in_bucket;
    mote_compiled compiled;
};

typedef struct mote_effects {
    mote_effect *first, *last;
    size_t count;
    uint64_t made;
    mote_array buckets; // mote_effect *, by address, to tell the world's own from any other pointer
    // Those that are gone, oldest first. Their memory is kept for a while, so that a stale pointer
    // cannot name a new effect.
    mote_effect *first_retired, *last_retired;
    int retired_count;
} mote_effects;

typedef struct mote_slot {
    mote_instance *instance;
    uint32_t generation; // of the id in it, or of the next
    uint32_t next_free;  // an index + 1, or 0
} mote_slot;

// The part of a world that a snapshot replaces, beside its emitters.
typedef struct mote_world_state {
    double time, skipped_time;
    uint64_t born, dropped;
    uint64_t emitters_made;
    uint32_t seed;
    uint32_t first_free; // a slot's index + 1, or 0
    float quality;
    float last_update;
    int32_t catch_up_budget; // steps an update, or 0 for no limit
    bool y_down;             // as it was made, which a snapshot must match
    double origin[3];        // where its zero now is, measured from the first
} mote_world_state;

// What the world is doing when a call on it arrives, which decides what that call may do.
typedef enum mote_activity {
    MOTE_IDLE,
    MOTE_UPDATING,          // or seeking: nothing may be freed that the update is using
    MOTE_IN_UPDATE_CALLBACK // nor may any effect change
} mote_activity;

struct mote_world {
    mote_world_def def;
    const mote_kernels *kernels;
    mote_thread_pool *thread_pool;
    mote_world_state state;
    int64_t live, lingering, emitter_count;
    size_t reserved_emitters; // that the world's lists have had room reserved for, since a trim
    float draw_fraction;
    bool interpolating;
    bool has_emitters_behind; // if not, none that is playing has MOTE_BEHIND
    mote_activity activity;

    mote_storage storage;
    mote_materials materials;
    mote_effects effects;
    mote_array slots;   // mote_slot
    mote_array events;  // mote_event, waiting to be delivered
    mote_array to_free; // mote_instance *, when the update ends; it has room for every emitter

    // Scratch, which keeps its memory so that a steady frame allocates nothing.
    mote_array slices, jobs, spawns, children, callback_arrays, spare_slots;
    mote_array anchors, anchor_slots; // the parents of one emitter's followers

    // The draw module's, for exports. `trim_exporter` frees what it can, or `all` of it.
    void *exporter;
    void (*trim_exporter)(mote_world *world, bool all);

    mote_surroundings surroundings;
    mote_error error;
    mote_error refusal; // why an emitter was last not created
};

// What one call on a world hands down to the code that steps or spawns for it.
typedef struct mote_context {
    mote_world *world;
    mote_float_mode host_mode; // to call back in
    double world_time;         // half way through the step in progress
    float usual_dt;            // its length for an emitter with no time scale, or 0
    bool quiet;                // prewarming, and reporting no events
    bool out_of_memory;        // has been met
    // While catching up, the seconds still to be played after this step. A particle that would be
    // gone by then, with all that comes of it, is counted and not made.
    double unseen_for;
    // Changes to the world's counts that wait for the step's end, so that no result depends on how
    // the step was shared out.
    int64_t lost, expired;
    int queued_children[MOTE_MAX_LAYERS]; // for each layer of the emitter in hand
} mote_context;

// One pool, as it is stepped by `dt` or, with 0, is spawned into between steps.
typedef struct mote_pool_step {
    mote_instance *instance;
    mote_pool *pool;
    const mote_layer_state *shared;
    const mote_transform *transform; // the emitter's when the step ends
    float dt;
} mote_pool_step;

static inline int mote_layer_count(const mote_instance *instance) {
    return instance->effect->compiled.def.layer_count;
}

static inline mote_pool_step mote_pool_step_of(mote_instance *instance, int layer) {
    return (mote_pool_step){instance, &instance->pools[layer], &instance->effect->layers[layer],
                            &instance->transform, instance->dt};
}

static inline int mote_layer_number(const mote_pool_step *step) {
    return (int)(step->pool - step->instance->pools);
}

static inline mote_emitter mote_id_of(const mote_instance *instance) {
    return (mote_emitter){instance->slot, instance->generation};
}

static inline void mote_set_flags(mote_instance *instance, unsigned flags, bool on) {
    instance->flags = (uint16_t)(on ? instance->flags | flags : instance->flags & ~flags);
}

// May be NULL.
static inline mote_instance *mote_emitter_at(const mote_effect *effect, size_t place) {
    return ((mote_instance **)effect->emitters.items)[place];
}

// The first emitter at or after `*place`, which is left just past it. NULL at the end.
static inline mote_instance *mote_next_emitter(const mote_effect *effect, size_t *place) {
    mote_instance *instance = NULL;
    while (!instance && *place < effect->emitters.count) {
        instance = mote_emitter_at(effect, (*place)++);
    }
    return instance;
}

// Walks an effect's emitters, oldest first. Others may be added meanwhile.
#define MOTE_EACH_EMITTER(instance, effect)                                                        \
    for (size_t instance##_place = 0; instance##_place < (effect)->emitters.count;                 \
         instance##_place = SIZE_MAX)                                                              \
        for (mote_instance * (instance);                                                           \
             ((instance) = mote_next_emitter(effect, &instance##_place));)

#define MOTE_EACH_EFFECT(effect, world)                                                            \
    for (mote_effect * (effect) = (world)->effects.first; (effect); (effect) = (effect)->next)

// A path trail keeps one hidden particle to carry its ribbon, which is never counted or read.
static inline bool mote_layer_is_path(const mote_layer *layer) {
    return layer->def.trail.kind == MOTE_TRAIL_PATH;
}

static inline int mote_pool_live(const mote_layer *layer, const mote_pool *pool) {
    return mote_layer_is_path(layer) ? 0 : pool->living.living;
}

static inline void mote_count_live(mote_world *world, mote_effect *effect, int64_t change) {
    world->live += change;
    effect->live += change;
}

#endif
