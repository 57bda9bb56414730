// The scratch that the passes of one step hand to each other. Index it by the vector.
#ifndef MOTE_SIM_KERNELS_MOTION_H
#define MOTE_SIM_KERNELS_MOTION_H

#include "sim/kernels/common.h"

typedef struct motion {
    wide elapsed[CHUNK_VECTORS]; // seconds to the end of the step
    wide moving[CHUNK_VECTORS];  // the part of those before it dies
    // For layers with tracks: the seed, and the fraction of life half way through the move.
    wint seeds[CHUNK_VECTORS];
    wide t[CHUNK_VECTORS];
    // For layers with more than gravity: about where it is half way, and the acceleration there.
    // A task's stack is small, so once the move is known a target takes their room: for each one's
    // point, and the seconds until it is there or infinity.
    union {
        wide3 middle[CHUNK_VECTORS];
        wide3 goals[CHUNK_VECTORS];
    };
    union {
        wide3 acceleration[CHUNK_VECTORS];
        wide arriving[CHUNK_VECTORS];
    };
    wide3 move[CHUNK_VECTORS];
    wide3 first_velocity[CHUNK_VECTORS];
    // With guidance, the velocity of travel is (velocity + guidance) * pace + orbiting.
    wide3 first_travel[CHUNK_VECTORS];
    wide3 guidance[CHUNK_VECTORS];
    wide3 orbiting[CHUNK_VECTORS];
    wide pace[CHUNK_VECTORS];

    const mote_step_chunk *source;
    const mote_chunk *chunk;
    const mote_layer *layer;
    const mote_layout *layout;
    int vectors;
} motion;

WIDE_INLINE const mote_step *step_of(const mote_step_chunk *source, int v) {
    return &source->steps[owner_of(&source->chunk, v)];
}

// A mote_closed_form for each lane.
typedef struct glide {
    wide decay, reach, fall;
} glide;

WIDE_INLINE glide glide_for(wide time, wide drag) {
    static const float series[] = {1.0F / 2,   -1.0F / 6,    1.0F / 24,   -1.0F / 120,
                                   1.0F / 720, -1.0F / 5040, 1.0F / 40320};
    wide one = w_set(1);
    wide x = w_mul(time, drag);
    wide fall = w_polynomial(x, series, MOTE_COUNT_OF(series));
    wide reach = w_sub(one, w_mul(x, fall));
    wide decay = w_sub(one, w_mul(x, reach));
    wmask strong = w_less(w_set(0.5F), x); // past where the series is good
    if (w_bits(strong)) {
        decay = w_select(strong, w_decay(x), decay);
        reach = w_select(strong, w_div(w_sub(one, decay), x), reach);
        fall = w_select(strong, w_div(w_sub(one, reach), x), fall);
    }
    return (glide){decay, w_mul(reach, time), w_mul(fall, w_mul(time, time))};
}

// A point of a force or collider, from the pool's origin.
static inline mote_vec3 place_point(const mote_step *step, mote_vec3 point, bool in_world,
                                    bool solid) {
    point = in_world ? mote_subtract(point, step->origin)
                     : mote_add(step->pose.position, mote_apply(&step->pose.basis, point));
    point.z = solid ? point.z : 0;
    return point;
}

// One of its directions, at unit length. In 2D, one along z has none, and gives zero.
static inline mote_vec3 place_direction(const mote_step *step, mote_vec3 direction, bool in_world,
                                        bool solid) {
    direction = in_world ? direction : mote_apply(&step->pose.basis, direction);
    direction.z = solid ? direction.z : 0;
    return mote_normalize(direction, (mote_vec3){0, 0, 0});
}

// The same for an axis to turn about, which in 2D is always along z.
static inline mote_vec3 place_axis(const mote_step *step, mote_vec3 axis, bool in_world,
                                   bool solid) {
    return solid ? place_direction(step, axis, in_world, true)
                 : (mote_vec3){0, 0, axis.z < 0 ? -1.0F : 1.0F};
}

// The layer's own axis, for each emitter of the chunk.
static inline void place_layer_axes(const motion *work, mote_vec3 axes[MOTE_CHUNK], bool solid) {
    for (int owner = 0; owner < work->chunk->owner_count; owner++) {
        axes[owner] = place_axis(&work->source->steps[owner], work->layer->swirl.z, false, solid);
    }
}

#define mote_apply_forces WIDE_NAME(mote_apply_forces)
#define mote_guide WIDE_NAME(mote_guide)
#define mote_note_travel WIDE_NAME(mote_note_travel)
#define mote_orbits_at WIDE_NAME(mote_orbits_at)
#define mote_collide WIDE_NAME(mote_collide)
#define mote_steer_home WIDE_NAME(mote_steer_home)
#define mote_seek_target WIDE_NAME(mote_seek_target)
#define mote_note_arrivals WIDE_NAME(mote_note_arrivals)
#define mote_sustain WIDE_NAME(mote_sustain)
#define mote_count_spin WIDE_NAME(mote_count_spin)

// Adds thrust, radial and tangential acceleration, the layer's forces and the world's.
void mote_apply_forces(motion *work);

// Adds cruise, drift and the orbit to the moves, and scales them by the speed scale.
void mote_guide(motion *work);

// Stores the velocity of travel at the end of the step, for a layer with guidance.
void mote_note_travel(motion *work);

// Where the orbit puts particles of the given ages and fractions of life.
void mote_orbits_at(const mote_step_chunk *source, const wint *seeds, const wide *ages,
                    const wide *t, wide3 *out);

// Corrects the moves and velocities for the layer's colliders and the world's.
void mote_collide(motion *work);

// A target's three passes. The first turns velocities and moves toward it. The second, after
// guidance, eases the moves or ends them at it. The third, after collisions, finds who got there.
void mote_steer_home(motion *work);
void mote_seek_target(motion *work);
void mote_note_arrivals(motion *work);

// Before all else: lengthens the lives of sustained particles, to last through the step.
void mote_sustain(const motion *work, const float *times);

// Adds the moves to MOTE_SPUN.
void mote_count_spin(const motion *work);

#endif
