// The simulator's vector kernels, and what they are told. Each is written once, in kernels/, and
// built for every instruction set.
//
// A kernel works on a chunk: groups of one layer, from any number of emitters. So the cost of
// calling it and of reading the layer's settings is shared by many small emitters.
#ifndef MOTE_SIM_KERNELS_H
#define MOTE_SIM_KERNELS_H

#include "sim/closed_form.h"
#include "sim/storage/streams.h"

#include <mote/world.h>

// Groups in a chunk, few enough that its scratch arrays stay in the L1 cache.
enum { MOTE_CHUNK = 32, MOTE_CHUNK_LANES = MOTE_CHUNK * MOTE_LANES };

// Groups are listed so many at a time, with no test for each, so the lists have room to overrun.
enum { MOTE_LISTED_AT_ONCE = 4 };

typedef struct mote_chunk {
    const mote_layer *layer;
    const mote_layout *layout;
    const struct mote_chunk *next; // to be worked on, which the kernel prefetches; may be NULL
    int count;
    int owner_count;
    float *groups[MOTE_CHUNK + MOTE_LISTED_AT_ONCE];
    uint8_t
        owners[MOTE_CHUNK + MOTE_LISTED_AT_ONCE]; // which emitter's constants go with each group
} mote_chunk;

// Lists MOTE_LISTED_AT_ONCE groups, which lie `step` bytes apart. Those past the end of their span
// are never looked at, and so are worked out as numbers.
static inline void mote_list_groups(float **groups, uintptr_t first, uintptr_t step) {
    for (int i = 0; i < MOTE_LISTED_AT_ONCE; i++, first += step) {
        groups[i] = (float *)first; // NOLINT(performance-no-int-to-ptr)
    }
}

// ---- Stepping ----

// An emitter's transform as one layer sees it.
typedef struct mote_pose {
    mote_vec3 position;
    mote_basis basis;
    float scale;      // the largest
    mote_vec3 mirror; // the signs of the emitter's scale
} mote_pose;

// The forces and colliders that a world's layers share.
typedef struct mote_surroundings {
    int force_count, collider_count;
    int level_groups; // a bit for each collision group that the level has a surface in
    bool has_kill_zone;
    mote_force forces[MOTE_MAX_FORCES];
    mote_collider colliders[MOTE_MAX_COLLIDERS];
    mote_basis collider_axes[2][MOTE_MAX_COLLIDERS]; // for 2D layers, and for 3D
    // How far each goes in the coming update, to end at its position. Until that update's own steps
    // are sweeping them, they stand where they start.
    mote_vec3 collider_travel[MOTE_MAX_COLLIDERS];
    bool is_sweeping;
    struct mote_level *level; // NULL until any part of it is set
} mote_surroundings;

static inline bool mote_meets_colliders(const mote_surroundings *world, const mote_motion *def) {
    return def->collider_count > 0 ||
           (def->world_colliders &&
            (world->collider_count > 0 || world->level_groups & def->collision_mask));
}

// A trail's samples are taken at even times, in a ring.
static inline float mote_sample_interval(const mote_trail *trail) {
    return trail->length / (float)(trail->points - 2);
}

// One emitter's constants for a step.
typedef struct mote_step {
    float dt;
    mote_pose pose;                       // the emitter's when the step ends, from the origin
    mote_vec3 origin;                     // the pool's, in the world
    uint32_t seed;                        // the emitter's
    double time;                          // the emitter's, half way through the step
    float sample_age;                     // of the newest trail sample
    int16_t newest;                       // its place in the ring
    int16_t fresh;                        // how many samples fall within this step
    const struct mote_instance *instance; // for what only collisions and parameters need
} mote_step;

typedef struct mote_step_chunk {
    mote_chunk chunk;
    const mote_surroundings *world;
    double world_time; // half way through the step
    bool lingering;    // the particles are dead, and only their trails move
    bool keeps_dead;   // those that die are left for their events, and not marked as gone

    // What advancing found: how many died in each group, and a bit for each that may have events.
    uint8_t deaths[MOTE_CHUNK];
    uint32_t eventful;

    mote_step steps[MOTE_CHUNK];
} mote_step_chunk;

_Static_assert(MOTE_CHUNK <= 32, "`eventful` has a bit for each group");

// ---- Spawning ----

// Spawns that share a cause. The seed of each comes from `family` and its number, and so does not
// depend on how time was cut into steps.
typedef struct mote_spawn_batch {
    int64_t count;
    uint32_t family, first_number;
    double age, age_step; // of the first when the step ends, and how much younger each next one is
    mote_vec3 place;      // of the source when the step ends, from the pool's origin
    mote_vec3 travel;     // the source's velocity: an older spawn was made further back
    mote_vec3 velocity;   // inherited
    mote_vec3 tint;
    // Of the lifetime, the shape's width and its height: when the step ends, and their change a
    // second.
    mote_vec3 scales, scale_rates;
    uint32_t parent;  // the seed of the particle whose children they are, or 0
    mote_vec3 toward; // what their +y is turned to point along, or zero
} mote_spawn_batch;

// The same for each lane of a chunk. Rows have room for the last vector to overrun.
typedef struct mote_spawn_inputs {
    uint32_t family[MOTE_CHUNK_LANES + MOTE_LANES], number[MOTE_CHUNK_LANES + MOTE_LANES];
    float age[MOTE_CHUNK_LANES + MOTE_LANES];
    float place[3][MOTE_CHUNK_LANES + MOTE_LANES];
    float velocity[3][MOTE_CHUNK_LANES + MOTE_LANES];
    float tint[3][MOTE_CHUNK_LANES + MOTE_LANES];
    float scales[3][MOTE_CHUNK_LANES + MOTE_LANES];
    float point[MOTE_CHUNK_LANES]; // its number, for a layer that picks them in turn
    // These two are only for a layer that follows, or is oriented by, its parents.
    uint32_t parent[MOTE_CHUNK_LANES];
    float toward[3][MOTE_CHUNK_LANES];
    uint8_t counts[MOTE_CHUNK]; // of the lanes in use in each group

    // For each emitter: whether its basis is not the identity, and whether it was `earlier` when
    // the step began.
    bool posed[MOTE_CHUNK], turned[MOTE_CHUNK];
    mote_basis earlier[MOTE_CHUNK];
} mote_spawn_inputs;

// ---- Viewing ----

// One emitter's constants for seeing its particles as they are drawn.
typedef struct mote_view {
    // Position is p + v * reach + offset, and velocity is v * decay + gained.
    float reach;
    mote_vec3 offset;
    float elapsed; // seconds to add to each age
    float size, rotation;
    float lag; // seconds that the picture is behind the simulation
    mote_color tint;
    float decay;
    mote_vec3 gained;
    mote_vec3 steer_axis;
    mote_vec3 mirror;                     // the signs of the emitter's scale
    const struct mote_instance *instance; // for what only rare planes need
    float user[MOTE_USER_FLOATS];         // to add; set only if the layer has bindings
} mote_view;

typedef struct mote_view_chunk {
    mote_chunk chunk;
    float fraction; // of the way from MOTE_PREVIOUS
    bool tinted;    // if not, every view's tint is white
    bool resized;   // if not, every view has a size of 1 and no rotation
    bool mirrored;  // if not, no particle is, whether or not the world is y-down
    bool unusual;   // every view needs mote_view_complete()
    const mote_view *group_views[MOTE_CHUNK + MOTE_LISTED_AT_ONCE]; // in place of `owners`
    mote_view views[MOTE_CHUNK];
} mote_view_chunk;

// ---- Following ----

// A particle as its followers see it when a step ends, or where it died in that step.
typedef struct mote_anchor {
    uint32_t seed;
    float dead_for;  // seconds, or negative if it is alive
    mote_vec3 place; // from its emitter
    // Only for a layer whose followers turn: where the x and y axes that the effect was written in
    // point, mirrors included, and the angle of its image.
    mote_vec3 x, y;
    float angle;
    float scale; // only for a layer whose followers scale; never 0
} mote_anchor;

// One emitter's anchors, in a hash table by seed.
typedef struct mote_anchors {
    const mote_anchor *items; // the first stands for none
    const uint32_t *slots;    // indices of those; each is in the first free slot from seed & mask
    uint32_t mask;
    mote_vec3 emitter; // its position, from the followers' origin
} mote_anchors;

typedef struct mote_kernels {
    // Lists `count` of a batch, from its `first`, in the lanes from `slot` on.
    void (*list_spawns)(mote_spawn_inputs *inputs, int slot, const mote_spawn_batch *batch,
                        int first, int count);
    // Makes new particles at age 0.
    void (*spawn)(const mote_step_chunk *work, const mote_spawn_inputs *inputs);
    // Moves particles by their emitter's dt, or each by its own of `times`. The dead stop where
    // they die.
    void (*advance)(mote_step_chunk *work, const float *times);
    // The lanes of a group that died, hit something or passed a child's age. Children in `counted`,
    // which fire at intervals, are left out, and their firings are added to `firings` instead.
    unsigned (*find_events)(const mote_layer *layer, const mote_layout *layout, float *group,
                            unsigned counted, int64_t *firings);
    // Applies a closed form to the streams of neighbouring groups, or its inverse.
    void (*apply_motion)(const mote_layout *layout, float *groups, int group_count,
                         const mote_closed_form *motion, mote_vec3 gravity);
    // Rounding may end a life that had only just begun: it marks those as gone, and counts them.
    int (*undo_motion)(const mote_layout *layout, float *groups, int group_count,
                       const mote_closed_form *motion, mote_vec3 gravity);
    // Maps the `count` vectors from `offset` on in a group by a basis, and then adds `shift`.
    void (*transform)(const mote_layout *layout, float *groups, int group_count, int offset,
                      int count, const mote_basis *basis, mote_vec3 shift);
    // Writes up to `capacity` of the particles that show, and counts them all.
    int (*describe)(const mote_view_chunk *seen, mote_particle *particles, int capacity);
    // One lane of the first group, whether it shows or not.
    mote_particle (*describe_lane)(const mote_view_chunk *seen, int lane);
    // Writes an anchor for each particle that is not gone, and returns how many.
    int (*list_anchors)(const mote_view_chunk *seen, mote_anchor *anchors);
    // Attaches new particles to their parents, and turns and scales them about where they spawned.
    void (*attach)(const mote_step_chunk *work, const mote_anchors *anchors,
                   const mote_spawn_inputs *inputs);
    // Carries particles that have been advanced along with their parents. Those that die with them
    // are added to the chunk's `deaths` and `eventful`. `times` is as for advancing.
    void (*follow)(mote_step_chunk *work, const mote_anchors *anchors, const float *times);
} mote_kernels;

extern const mote_kernels mote_kernels_scalar, mote_kernels_sse2, mote_kernels_avx2,
    mote_kernels_neon, mote_kernels_simd128;

#endif
