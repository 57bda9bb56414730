// The draw list's vector kernels. Each is written once, in kernels/, and built for every
// instruction set.
#ifndef MOTE_DRAW_KERNELS_H
#define MOTE_DRAW_KERNELS_H

#include "draw/planes.h"
#include "sim/kernels.h"

// Where a block's packed words go.
typedef struct mote_target {
    char *memory;
    const size_t *offsets; // of each plane
    unsigned planes;
    size_t first; // quad or vertex
    bool streaming;
} mote_target;

// Memory that a kernel prefetches as it works, for the one that runs next.
typedef struct mote_upcoming {
    const char *start;
    size_t bytes;
} mote_upcoming;

// One point of a pool's trails, which is the same for each particle but for its position.
typedef struct mote_trail_point {
    int row;       // of its sample, or -1 if it is at the head
    int newer_row; // likewise, of the sample that the tail is drawn toward
    float pull;    // how far toward that
    float along;   // from 0 at the head to 1
    float width;
    float color[4];
} mote_trail_point;

typedef struct mote_trail_shape {
    int count;
    float grace; // seconds after its death that a particle's trail is drawn
    mote_trail_point points[MOTE_MAX_TRAIL_POINTS];
} mote_trail_shape;

typedef struct mote_draw_kernels {
    // Each packs the view's count, rounded up to MOTE_GROUP; stamps, that for each point but the
    // head.
    void (*pack_quads)(const mote_view *view, const mote_target *target);
    void (*pack_stamps)(const mote_view *view, const mote_trail_shape *trail,
                        const mote_target *target);
    void (*pack_ribbons)(const mote_view *view, const mote_trail_shape *trail,
                         const mote_target *target, mote_upcoming upcoming);

    // Each grows `box`. Quads that are not `flat` in the xy plane may be turned any way. With a
    // `trail`, the stamps are measured instead.
    void (*bound_quads)(const mote_view *view, const mote_trail_shape *trail, bool flat,
                        mote_box *box);
    void (*bound_ribbons)(const mote_view *view, const mote_trail_shape *trail, mote_box *box);

    // Writes how far toward the eye each of `count` packed quads is, and widens `range` to hold
    // those that are not gaps.
    void (*measure_depths)(const mote_target *quads, size_t count, mote_vec3 toward_eye,
                           float *depths, mote_range *range);
    // to[i] = from[order[i]], while prefetching as many words of `upcoming`.
    void (*gather)(uint32_t *to, const uint32_t *from, const uint32_t *order, size_t count,
                   const uint32_t *upcoming, bool streaming);
    void (*end_streaming)(void);
} mote_draw_kernels;

extern const mote_draw_kernels mote_draw_kernels_scalar, mote_draw_kernels_sse2,
    mote_draw_kernels_avx2, mote_draw_kernels_neon;

static inline int mote_whole_groups(int count) {
    return (count + MOTE_GROUP - 1) / MOTE_GROUP * MOTE_GROUP;
}

#endif
