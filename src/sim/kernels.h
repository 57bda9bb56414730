// The simulator's vector kernels, and what they are told. Each is written once, in kernels/, and
// built for every instruction set.
#ifndef MOTE_SIM_KERNELS_H
#define MOTE_SIM_KERNELS_H

#include "sim/block.h"

#include <mote/world.h>

// An emitter's transform as one layer sees it.
typedef struct mote_pose {
    mote_vec3 position;
    mote_basis basis;
    float scale; // the largest
} mote_pose;

// The forces and colliders that a world's layers share.
typedef struct mote_surroundings {
    int force_count, collider_count;
    mote_force forces[MOTE_MAX_FORCES];
    mote_collider colliders[MOTE_MAX_COLLIDERS];
    mote_basis collider_axes[2][MOTE_MAX_COLLIDERS]; // for 2D layers, and for 3D
} mote_surroundings;

// Where the samples of a pool's trails stand. They are taken at even times, in a ring.
typedef struct mote_trail_clock {
    double age; // of the newest
    int newest; // its place
    int fresh;  // how many fell within the last step
} mote_trail_clock;

static inline float mote_sample_interval(const mote_trail *trail) {
    return trail->length / (float)(trail->points - 2);
}

// One step of one pool.
typedef struct mote_step {
    const mote_layer *layer;
    const mote_surroundings *world;
    float dt;
    mote_vec3 origin;        // the pool's, in the world
    mote_pose pose;          // the emitter's when the step ends, from the origin
    uint32_t seed;           // the emitter's
    double time, world_time; // half way through the step
    mote_trail_clock trail;
    bool remains; // the particles are dead, and only their trails move
} mote_step;

// Particles about to be born, and how they came to be.
typedef struct mote_births {
    uint32_t family[MOTE_CHUNK], number[MOTE_CHUNK]; // its seed, and its place in a fan
    float age[MOTE_CHUNK];                           // when the step ends
    float place[3][MOTE_CHUNK];                      // of the emitter or parent, from the origin
    float velocity[3][MOTE_CHUNK];                   // inherited
    float tint[3][MOTE_CHUNK];
    float scales[3][MOTE_CHUNK]; // of the lifetime, the shape's width and its height
    float overrun[MOTE_LANES];
} mote_births;

// How to see a block's particles as they are drawn.
typedef struct mote_view {
    const mote_layer *layer;
    mote_span span;
    // Position is p + v * reach + offset, and velocity is v * decay + gained.
    float reach, decay;
    mote_vec3 offset, gained;
    float coasted;  // seconds to add to each age
    float lag;      // seconds that the picture is behind the simulation
    float fraction; // of the way from MOTE_PREVIOUS
    mote_color tint;
    float size, rotation;
    float scale; // the emitter's
    mote_vec3 steer_axis;
} mote_view;

typedef struct mote_kernels {
    // Fills in newborns at age 0, from the births that start at `first`. `earlier` is the
    // emitter's basis when the step began, or NULL if it has not turned.
    void (*bear)(const mote_step *step, const mote_basis *earlier, const mote_births *births,
                 int first, const mote_span *span);
    // Moves particles by the step's dt, or each by its own of `times`. The dead stop where they
    // die.
    void (*advance)(const mote_step *step, const mote_span *span, const float *times);
    // Lists those of up to MOTE_CHUNK particles that died, hit something or passed a child's age.
    int (*find_events)(const mote_layer *layer, const mote_span *span, int *found);
    // Removes those that died more than `grace` seconds ago, keeping order. Returns the rest's
    // count.
    int (*compact)(const mote_span *span, float grace);
    // Sets a coasting block's `living` and `first_death`.
    void (*count_living)(mote_block *block, const mote_layout *layout);
    // Writes a coast into the streams.
    void (*settle)(const mote_span *span, mote_coast coast, mote_vec3 gravity);
    // Maps the vectors that start at `row` by a basis, and then adds an offset.
    void (*transform)(const mote_span *span, int row, const mote_basis *basis, mote_vec3 offset);
    // Writes up to `capacity` of the particles that show, or of all `with_dead`, and counts them
    // all.
    int (*describe)(const mote_view *view, bool with_dead, mote_particle *particles, int capacity);
} mote_kernels;

extern const mote_kernels mote_kernels_scalar, mote_kernels_sse2, mote_kernels_avx2,
    mote_kernels_neon;

#endif
