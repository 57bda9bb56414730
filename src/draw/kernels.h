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

static inline uint32_t *mote_plane_of(const mote_target *target, int plane) {
    return (uint32_t *)(target->memory + target->offsets[plane]) + target->first;
}

static inline bool mote_has_plane(const mote_target *target, int plane) {
    return target->planes >> plane & 1;
}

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

// How depths become keys to sort by, from 0 to `largest`.
typedef struct mote_key_scale {
    float farthest, per_unit, largest;
    int bits_in_pile; // those above are the number of the key's pile
} mote_key_scale;

// Quads with their words side by side: a key, a word of each plane, and padding.
typedef struct mote_records {
    uint32_t *words; // with room for MOTE_RECORDS_AHEAD more records, which are only prefetched
    size_t width;    // a multiple of MOTE_GROUP
} mote_records;

enum { MOTE_RECORDS_AHEAD = 2 };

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

    // The rest take counts that are multiples of MOTE_GROUP.
    void (*copy_words)(uint32_t *to, const uint32_t *from, size_t count, bool reversed,
                       bool streaming);
    // Writes how far toward the eye each packed quad is. The range is of those that are not gaps.
    mote_range (*measure_depths)(const mote_target *quads, size_t count, mote_vec3 toward_eye,
                                 float *depths);
    // Turns depths into keys, in place, and adds each to the count of its pile.
    void (*cut_keys)(uint32_t *words, size_t count, mote_key_scale scale, uint32_t *pile_counts);
    // Copies each quad to the record that `places` names for its pile, and moves that place on.
    void (*deal)(const mote_target *quads, uint32_t *keys, size_t count, int bits_in_pile,
                 uint32_t *places, mote_records piles);
    // Quad i becomes record order[i]. As many records are prefetched, from number `upcoming` on.
    void (*gather_records)(const mote_target *quads, size_t count, mote_records records,
                           const uint32_t *order, size_t upcoming);
    void (*end_streaming)(void);
} mote_draw_kernels;

extern const mote_draw_kernels mote_draw_kernels_scalar, mote_draw_kernels_sse2,
    mote_draw_kernels_avx2, mote_draw_kernels_neon;

static inline int mote_whole_groups(int count) {
    return (count + MOTE_GROUP - 1) / MOTE_GROUP * MOTE_GROUP;
}

#endif
