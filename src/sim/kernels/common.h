// What the kernels share: streams and tracks in wide form, and each other's names.
//
// A kernel is a series of short passes over a chunk's vectors, each of which asks about the layer's
// settings once. `v` counts those vectors: a group is one of them, or several if they are narrow.
#ifndef MOTE_SIM_KERNELS_COMMON_H
#define MOTE_SIM_KERNELS_COMMON_H

#include "base/processor.h"
#include "base/wide_maths.h"
#include "sim/kernels.h"

// No position or velocity passes this, so that their squares are finite.
#define FARTHEST 1e15F

// The square of the least speed that has a direction. As drag runs a velocity out, its parts reach
// zero one by one, which would turn it.
#define LEAST_SPEED_SQUARED 1e-16F

enum { GROUP_VECTORS = MOTE_LANES / WIDE, CHUNK_VECTORS = MOTE_CHUNK * GROUP_VECTORS };

WIDE_INLINE int group_of(int v) {
    return (int)((unsigned)v / GROUP_VECTORS);
}

WIDE_INLINE int first_lane_of(int v) {
    return (int)((unsigned)v % GROUP_VECTORS) * WIDE;
}

// The particle in a vector's first lane.
WIDE_INLINE float *vector_at(const mote_chunk *chunk, int v) {
    return chunk->groups[group_of(v)] + first_lane_of(v);
}

WIDE_INLINE int owner_of(const mote_chunk *chunk, int v) {
    return chunk->owners[group_of(v)];
}

// Asks for one of so many parts of the next chunk, but not its trails. Calls go between passes, so
// that memory is fetched while each does its arithmetic.
WIDE_INLINE void prefetch_next(const mote_chunk *chunk, int part, int parts) {
    enum { LEAST_BYTES = 4 * MOTE_CACHE_LINE };
    const mote_chunk *next = chunk->next;
    const size_t bytes = next ? (size_t)next->layout->history * sizeof(float) : 0;
    const int end = next ? mote_min_int(MOTE_CHUNK * (part + 1) / parts, next->count) : 0;
    for (int g = MOTE_CHUNK * part / parts; g < end; g++) {
        const char *group = (const char *)next->groups[g];
        mote_prefetch_all(group, LEAST_BYTES);
        for (size_t at = LEAST_BYTES; at < bytes; at += (size_t)2 * MOTE_CACHE_LINE) {
            mote_prefetch_all(group + at, (size_t)2 * MOTE_CACHE_LINE);
        }
    }
}

// `solid` says that there is a z, here and below. Passes are compiled for each value of it.
WIDE_INLINE wide3 load_rows(const float *x, bool solid) {
    const float *y = x + MOTE_LANES;
    return (wide3){w_load(x), w_load(y), solid ? w_load(y + MOTE_LANES) : w_zero()};
}

WIDE_INLINE void store_rows(float *x, wide3 v, bool solid) {
    float *y = x + MOTE_LANES;
    w_store(x, v.x);
    w_store(y, v.y);
    if (solid) {
        w_store(y + MOTE_LANES, v.z);
    }
}

WIDE_INLINE float *rows_of(const mote_layout *layout, float *at, int stream, bool solid) {
    return stream == MOTE_VELOCITY ? at + (MOTE_POSITION + 2 + (size_t)solid) * MOTE_LANES
                                   : mote_at(layout, at, stream);
}

WIDE_INLINE wide3 load3(const mote_layout *layout, float *at, int stream, bool solid) {
    return load_rows(rows_of(layout, at, stream, solid), solid);
}

WIDE_INLINE void store3(const mote_layout *layout, float *at, int stream, wide3 v, bool solid) {
    store_rows(rows_of(layout, at, stream, solid), v, solid);
}

WIDE_INLINE wide load(const mote_layout *layout, float *at, int stream) {
    return w_load(mote_at(layout, at, stream));
}

WIDE_INLINE wide load_or(const mote_layout *layout, float *at, int stream, float fallback) {
    return mote_has(layout, stream) ? load(layout, at, stream) : w_set(fallback);
}

WIDE_INLINE void store(const mote_layout *layout, float *at, int stream, wide value) {
    w_store(mote_at(layout, at, stream), value);
}

WIDE_INLINE wint load_seeds(const mote_layout *layout, float *at) {
    return wi_load(mote_at(layout, at, MOTE_SEED));
}

// The same for scratch vectors, whose z is left alone in 2D.
WIDE_INLINE wide3 get3(const wide3 *place, bool solid) {
    return (wide3){place->x, place->y, solid ? place->z : w_zero()};
}

WIDE_INLINE void put3(wide3 *place, wide3 v, bool solid) {
    place->x = v.x;
    place->y = v.y;
    if (solid) {
        place->z = v.z;
    }
}

WIDE_INLINE wide dot_of(wide3 a, wide3 b, bool solid) {
    return solid ? w3_dot(a, b) : w_mul_add(a.y, b.y, w_mul(a.x, b.x));
}

WIDE_INLINE wide square_of(wide3 v, bool solid) {
    return dot_of(v, v, solid);
}

// The largest magnitude of a component.
WIDE_INLINE wide largest_of(wide3 v, bool solid) {
    const wide flat = w_max(w_abs(v.x), w_abs(v.y));
    return solid ? w_max(flat, w_abs(v.z)) : flat;
}

static inline float get_lane(const wide *values, int lane) {
    float value = 0;
    memcpy(&value, (const char *)values + (size_t)lane * sizeof value, sizeof value);
    return value;
}

// `v` at unit length, or zero where it has no direction.
WIDE_INLINE wide3 unit_or_zero(wide3 v, bool solid) {
    wide square = square_of(v, solid);
    return w3_scale(v, w_keep(w_less(w_set(WIDE_TINY), square), w_div(w_set(1), w_sqrt(square))));
}

// The lifetime that fractions are of: the one given, even to a particle killed before it ran out.
WIDE_INLINE wide full_life(const mote_layout *layout, float *at) {
    wide life = load(layout, at, MOTE_LIFE);
    return mote_has(layout, MOTE_CUT) ? w_add(life, load(layout, at, MOTE_CUT)) : life;
}

// Ends the lives of some at the given ages, if that is sooner, with the look that they have then.
WIDE_INLINE void cut_lives(const mote_layout *layout, float *at, wmask which, wide ages) {
    const wide life = load(layout, at, MOTE_LIFE);
    const wide lived = w_min(ages, life);
    if (mote_has(layout, MOTE_CUT)) {
        store(layout, at, MOTE_CUT,
              w_add(load(layout, at, MOTE_CUT), w_keep(which, w_sub(life, lived))));
    }
    store(layout, at, MOTE_LIFE, w_select(which, lived, life));
}

// The fraction of life, 0 to 1.
WIDE_INLINE wide life_fraction(wide age, wide life) {
    return w_max(w_min(w_div(age, life), w_set(1)), w_zero());
}

// The same for particles of any layer. Sustained ones wait at one fraction.
WIDE_INLINE wide fraction_at(const mote_chunk *chunk, float *at, wide age, wide life) {
    if (!mote_has(chunk->layout, MOTE_GIVEN_LIFE)) {
        return life_fraction(age, life);
    }
    const wide given = w_max(w_abs(load(chunk->layout, at, MOTE_GIVEN_LIFE)), w_set(1e-9F));
    return w_clamp(w_max(w_min(w_div(age, given), w_set(chunk->layer->def.sustain_at)),
                         w_sub(w_set(1), w_div(w_sub(life, age), given))),
                   0, 1);
}

// Rounds the very smallest speeds to zero. Drag would take them on into denormals, which are slow.
WIDE_INLINE wide flush_tiny(wide speed) {
    return w_plus(w_plus(speed, 1e-10F), -1e-10F);
}

WIDE_INLINE wide3 flush_tiny3(wide3 v) {
    return (wide3){flush_tiny(v.x), flush_tiny(v.y), flush_tiny(v.z)};
}

// Keeps the direction of those that have just come to rest. The others' is that of their travel.
WIDE_INLINE void remember_aim(const mote_layout *layout, float *at, wide3 before, wide3 now,
                              bool solid) {
    wmask stops = w_at_most(square_of(now, solid), w_set(LEAST_SPEED_SQUARED));
    if (w_bits(stops)) {
        stops = w_both(stops, w_less(w_set(LEAST_SPEED_SQUARED), square_of(before, solid)));
        store3(layout, at, MOTE_AIM, w3_select(stops, before, load3(layout, at, MOTE_AIM, solid)),
               solid);
    }
}

WIDE_INLINE wide sample_unit(wint seed, int purpose) {
    return w_random(seed, mote_key_for(purpose));
}

WIDE_INLINE wide sample_range(mote_range range, wint seed, int purpose) {
    return range.min == range.max
               ? w_set(range.min)
               : w_plus(w_times(sample_unit(seed, purpose), range.max - range.min), range.min);
}

WIDE_INLINE wide sample_end(const mote_end *end, wint seed) {
    return w_plus(w_times(w_random_whole(seed, end->key), end->step), end->min);
}

// Each instruction set's build has symbols of its own.
#define mote_curves_at WIDE_NAME(mote_curves_at)
#define mote_gradient_at WIDE_NAME(mote_gradient_at)
#define mote_tracks_at WIDE_NAME(mote_tracks_at)
#define mote_list_spawns WIDE_NAME(mote_list_spawns)
#define mote_start_particles WIDE_NAME(mote_start_particles)
#define mote_advance WIDE_NAME(mote_advance)
#define mote_find_events WIDE_NAME(mote_find_events)
#define mote_apply_motion WIDE_NAME(mote_apply_motion)
#define mote_undo_motion WIDE_NAME(mote_undo_motion)
#define mote_transform_rows WIDE_NAME(mote_transform_rows)
#define mote_describe WIDE_NAME(mote_describe)
#define mote_describe_lane WIDE_NAME(mote_describe_lane)
#define mote_list_anchors WIDE_NAME(mote_list_anchors)
#define mote_attach WIDE_NAME(mote_attach)
#define mote_follow_parents WIDE_NAME(mote_follow_parents)

// Each writes `count` vectors, at most CHUNK_VECTORS, for as many fractions `t`.
void mote_curves_at(const mote_pieces *curve, const wide *t, int count, wide *out);
void mote_gradient_at(const mote_pieces channels[4], const wide *t, int count,
                      wide out[4][CHUNK_VECTORS]);
void mote_tracks_at(const mote_track *track, const wint *seeds, const wide *t, int count,
                    wide *out);

void mote_list_spawns(mote_spawn_inputs *inputs, int slot, const mote_spawn_batch *batch, int first,
                      int count);
void mote_start_particles(const mote_step_chunk *work, const mote_spawn_inputs *inputs);
void mote_advance(mote_step_chunk *chunk, const float *times);
unsigned mote_find_events(const mote_layer *layer, const mote_layout *layout, float *group,
                          unsigned counted, int64_t *firings);
void mote_apply_motion(const mote_layout *layout, float *groups, int group_count,
                       const mote_closed_form *motion, mote_vec3 gravity);
int mote_undo_motion(const mote_layout *layout, float *groups, int group_count,
                     const mote_closed_form *motion, mote_vec3 gravity);
void mote_transform_rows(const mote_layout *layout, float *groups, int group_count, int offset,
                         int count, const mote_basis *basis, mote_vec3 shift);
int mote_describe(const mote_view_chunk *seen, mote_particle *particles, int capacity);
mote_particle mote_describe_lane(const mote_view_chunk *seen, int lane);
int mote_list_anchors(const mote_view_chunk *seen, mote_anchor *anchors);
void mote_attach(const mote_step_chunk *work, const mote_anchors *anchors,
                 const mote_spawn_inputs *inputs);
void mote_follow_parents(mote_step_chunk *work, const mote_anchors *anchors, const float *times);

#endif
