// A world owns materials, effects and emitters, and steps them through time. The same calls give
// the same bits on every instruction set and thread count.
#ifndef MOTE_WORLD_H
#define MOTE_WORLD_H

#include "base.h"
#include "effect.h"
#include "emitter.h"

#define MOTE_MAX_THREADS 64
#define MOTE_MAX_QUALITY 16.0F
// Trails that outlive their particles are kept, for each layer of an emitter, up to the larger of
// this and its `max_particles`, and while the world has room under its own. Then the oldest go.
#define MOTE_MIN_LINGERING_BUDGET 1024

typedef enum mote_simd {
    MOTE_SIMD_AUTO, // what the environment variable MOTE_SIMD names, or else the fastest
    MOTE_SIMD_SCALAR,
    MOTE_SIMD_SSE2,
    MOTE_SIMD_AVX2,
    MOTE_SIMD_NEON,
    MOTE_SIMD_SIMD128 // WebAssembly's
} mote_simd;

typedef void mote_task(void *context, int index);

// Your job system. `run` calls task(context, i) once for each i from 0 to count - 1, in any order
// and on any threads, and returns when all have returned. A task needs 128 KiB of stack, and with a
// collision callback 160 KiB and what that uses.
typedef struct mote_tasks {
    void (*run)(void *user, mote_task *task, void *context, int count);
    void *user;
} mote_tasks;

typedef enum mote_event_kind {
    MOTE_EVENT_BORN, // spawned
    MOTE_EVENT_DIED, // of age or in a kill zone; clearing reports nothing
    MOTE_EVENT_COLLIDED,
    MOTE_EVENT_FINISHED, // once each time that an emitter runs out; has no layer or particle
    MOTE_EVENT_ARRIVED   // at its layer's target, just before it dies there
} mote_event_kind;

typedef struct mote_event {
    mote_event_kind kind;
    mote_emitter emitter; // an earlier callback may have destroyed it
    uint64_t tag;
    int layer;
    mote_particle particle; // where it happened
    mote_vec3 normal; // of the surface, for a collision or a death on a collider; otherwise zero
} mote_event;

// A run of one layer's particles, as arrays of `count` that last until the callback returns. One
// emitter's layer may come in several runs.
//
// The velocity is the part that gravity, forces and collisions change. It leaves out the movement
// that a layer adds on top (its drift, orbit and cruise), which mote_emitter_read() includes.
typedef struct mote_particles {
    mote_emitter emitter;
    uint64_t tag;
    int layer;
    int count;
    float dt;         // seconds in the step that was just taken
    mote_vec3 origin; // add this to x, y and z for a place in the world, in local space too
    float *x, *y, *z; // z and vz are NULL in a 2D layer
    float *vx, *vy, *vz;
    const float *age;
    float *lifetime; // set it to 0 to end a particle
    const uint32_t *seed;
    float *rotation;                   // added to the layer's
    float *size;                       // times the layer's
    float *red, *green, *blue, *alpha; // times the layer's
    float *user[MOTE_USER_FLOATS];
} mote_particles;

typedef struct mote_world_def {
    uint32_t seed;
    int64_t max_particles; // alive in the whole world; default 100,000,000
    // An update is cut into equal steps of at most `max_step` seconds (default 0.05, at least
    // 0.001), and time past `horizon` seconds (default 10, at most 3600) is skipped, as if it had
    // not passed. Both hold for an emitter's own time too, once its time scale is applied.
    float max_step;
    float horizon;

    mote_simd simd;
    // With the caller's own; default 1. More starts a pool, or with `tasks` says how wide that is.
    int threads;
    mote_tasks tasks;
    mote_allocator allocator;
    mote_log log;

    // Called after each step, in a fixed order, on the thread that updates. They may use the whole
    // API, but not update, restore, snapshot or destroy the world.
    void (*on_update)(void *user, mote_world *world, const mote_particles *particles);
    void (*on_event)(void *user, mote_world *world, const mote_event *event);
    void *user;

    // Draws and exports the emitters of each draw layer far to near by their positions, each with
    // its layers in order, and in its place among depth-ordered particles. It can take a draw call
    // for each layer of each emitter. Default false.
    bool sort_emitters;
    // The world's +y is down the screen. Effects, which are written for +y up, then play as their
    // authors saw them through a y-down camera. What you give to or read from the world or an
    // emitter stays in the world's terms, so a positive angle looks clockwise.
    bool y_down;
} mote_world_def;

typedef struct mote_world_stats {
    double time;         // seconds simulated
    double skipped_time; // seconds that fell past the horizon
    int64_t emitters;
    int64_t live;
    uint64_t born;
    uint64_t dropped;      // spawns that found no room
    size_t particle_bytes; // held for particles, spare room included
    mote_simd simd;        // the one in use
    int threads;
} mote_world_stats;

MOTE_API mote_world_def mote_default_world(void);

// `def` may be NULL for the defaults. Returns NULL on failure.
MOTE_API mote_world *mote_world_create(const mote_world_def *def, mote_error *error);

// Frees the world and everything in it. NULL is ignored.
MOTE_API void mote_world_destroy(mote_world *world);

// Advances every emitter by `dt` seconds. 0 changes nothing; negative, infinite or NaN is refused.
// On MOTE_ERROR_MEMORY the step was still taken, without the spawns or events that needed more.
MOTE_API mote_result mote_world_update(mote_world *world, float dt);

// Replaces the forces or colliders that every layer shares. They are always placed in the world.
MOTE_API mote_result mote_world_set_forces(mote_world *world, const mote_force *forces, int count);
MOTE_API mote_result mote_world_set_colliders(mote_world *world, const mote_collider *colliders,
                                              int count);

// The same for the colliders that the world already has, in the same number and order. Each goes
// to its new position in a straight line during the next update, sweeping particles before it and
// handing on its velocity. Any other change, rotation included, is made at once. Not from a
// callback.
MOTE_API mote_result mote_world_move_colliders(mote_world *world, const mote_collider *colliders,
                                               int count);

// For a floating origin: makes the point `origin` the world's new zero. Emitters, particles, trails
// and all that is placed in the world keep their places in the level, so each has `origin` taken
// from its position. Effects' own `in_world` settings stay measured from the first origin. It costs
// nothing for each particle. Not from a callback.
MOTE_API mote_result mote_world_shift_origin(mote_world *world, mote_vec3 origin);

// A factor up to MOTE_MAX_QUALITY on every rate, timed burst and sub-emitter burst; 1 at first.
// Above 0, a burst keeps at least one particle.
MOTE_API mote_result mote_world_set_quality(mote_world *world, float quality);

// Interpolation for fixed time steps: draws, reads and bounds show the world this fraction, 0 to 1,
// of the way through the last update. It is 1 at first. Make the first call before any update.
MOTE_API mote_result mote_world_set_draw_fraction(mote_world *world, float fraction);

// Spreads prewarming, and catching up after a sleep, over several updates, so that neither causes a
// long frame. Each update plays about `steps` such steps at most, for the emitters first in draw
// order. The rest are held back: they are not drawn, and owe the time that passes meanwhile. The
// default, 0, sets no limit. mote_emitter_seek() outside a callback is never limited.
MOTE_API mote_result mote_world_set_catch_up_budget(mote_world *world, int steps);

// How many playing emitters the last update held back, as for a loading screen to wait on. A new
// emitter is not counted before its first update of more than 0 seconds.
MOTE_API int64_t mote_world_count_held_back(const mote_world *world);

// Sets aside room for `emitters` more emitters of `effect` with every layer at its
// `max_particles`, so that not even their first frames allocate particles.
MOTE_API mote_result mote_world_reserve(mote_world *world, mote_effect *effect, int emitters);

// The same for what the effect really needs: in each layer, the most that its own rates, bursts and
// sub-emitters can have alive at a rate factor and quality of 1. Emission by distance, on
// collision or by `min_alive` has no such peak, and gets the layer's whole cap. No layer gets room
// for more than the `max_particles` given here; pass MOTE_MAX_PARTICLES for no further limit.
MOTE_API mote_result mote_world_reserve_peak(mote_world *world, mote_effect *effect, int emitters,
                                             int max_particles);

// Frees the room that no particle is using, in units of up to 16 KiB for small emitters, and the
// world's scratch memory. In a world with no particle or trail left, that includes the arrays of
// the last export.
MOTE_API void mote_world_trim(mote_world *world);

// Copies up to `capacity` ids, in draw order, released emitters and one-off bursts among them.
// Returns how many emitters there are, which may be more.
MOTE_API int64_t mote_world_list_emitters(const mote_world *world, mote_emitter *emitters,
                                          int64_t capacity);

MOTE_API mote_world_stats mote_world_get_stats(const mote_world *world);

// The latest failure; its code is MOTE_OK before any. The world owns it.
MOTE_API const mote_error *mote_world_error(const mote_world *world);

// A hash of every particle's state, for telling whether two runs agree.
MOTE_API uint64_t mote_world_checksum(const mote_world *world);

// "scalar", "sse2", "avx2", "neon", "simd128" or "auto". The string is static.
MOTE_API const char *mote_simd_name(mote_simd simd);

// ---- Snapshots ----
// A snapshot holds the emitters, their ids and particles, and the world's clock, forces, colliders,
// quality and catch-up budget. It does not hold effects or materials: the world that restores it
// must have made the same effects in the same order, and still have those that were playing, with
// the same settings. Nor does it hold the level of <mote/level.h>. Every later version of mote
// restores it, so it can go into a saved game.

// The bytes that a snapshot would take now.
MOTE_API size_t mote_world_snapshot_size(const mote_world *world);

// Writes mote_world_snapshot_size() bytes. Fails with MOTE_ERROR_LIMIT if `capacity` is less.
MOTE_API mote_result mote_world_snapshot(mote_world *world, void *buffer, size_t capacity);

// Replaces the world's state. A damaged or foreign snapshot is refused with MOTE_ERROR_FORMAT.
// Ids handed out since the snapshot was taken will be handed out again.
MOTE_API mote_result mote_world_restore(mote_world *world, const void *buffer, size_t size);

#endif
