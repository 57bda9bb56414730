// The draw list's vector kernels. Each is written once, in kernels/, and built for every
// instruction set.
#ifndef MOTE_DRAW_KERNELS_H
#define MOTE_DRAW_KERNELS_H

#include "draw/planes.h"
#include "sim/kernels.h"

// Where packed words go.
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

_Static_assert((int)MOTE_GROUP == (int)MOTE_LANES, "a group of particles packs as one of quads");

// Where one emitter's trail samples stand.
typedef struct mote_trail_ring {
    float age;   // of the newest
    int newest;  // its place
    float scale; // the emitter's
} mote_trail_ring;

// Its groups' quads or ribbons follow each other in the target.
typedef struct mote_pack_chunk {
    mote_view_chunk seen;
    mote_target target;
    bool reversed;   // the lanes of each group are written last first
    uint32_t stride; // for stamps, which are all of one list: the quads from one to the next
    mote_trail_ring rings[MOTE_CHUNK]; // for each emitter's trails
} mote_pack_chunk;

// How depths become keys to sort by, from 0 to `largest`.
typedef struct mote_key_scale {
    float farthest, per_unit, largest;
    int bits_in_bucket; // those above are the number of the key's bucket
} mote_key_scale;

// Quads with their words side by side: a key, a word of each plane, and padding.
typedef struct mote_records {
    uint32_t *words; // with room for MOTE_RECORDS_AHEAD more records, which are only prefetched
    size_t width;    // a multiple of MOTE_GROUP
} mote_records;

enum { MOTE_RECORDS_AHEAD = 2 };

typedef struct mote_draw_kernels {
    // Stamps are a quad for each point of a trail but the head, from the tail.
    void (*pack_quads)(const mote_pack_chunk *work);
    void (*pack_stamps)(const mote_pack_chunk *work);
    void (*pack_ribbons)(const mote_pack_chunk *work);
    // Fills a ribbon of two points for each lane of the emitter's living, from the target's first.
    void (*pack_chain)(const struct mote_instance *instance, int layer, float fraction,
                       const mote_target *target);

    // Each grows `box` by a chunk of one emitter. Quads that are not `flat` in the xy plane may be
    // turned any way. With a `ring`, the stamps are measured instead.
    void (*bound_quads)(const mote_view_chunk *seen, const mote_trail_ring *ring, bool flat,
                        mote_box *box);
    void (*bound_ribbons)(const mote_view_chunk *seen, mote_trail_ring ring, mote_box *box);
    void (*bound_chain)(const struct mote_instance *instance, int layer, float fraction,
                        mote_box *box);

    // The rest take counts that are multiples of MOTE_GROUP.
    // Writes how far toward the eye each packed quad is. The range is of those that are not gaps.
    mote_range (*measure_depths)(const mote_target *quads, size_t count, mote_vec3 toward_eye,
                                 float *depths);
    // Turns depths into keys, in place, and adds each to the count of its bucket.
    void (*make_keys)(uint32_t *words, size_t count, mote_key_scale scale, uint32_t *bucket_counts);
    // Copies each quad to the record that `places` names for its bucket, and moves that place on.
    void (*scatter)(const mote_target *quads, uint32_t *keys, size_t count, int bits_in_bucket,
                    uint32_t *places, mote_records buckets);
    // Quad i becomes record order[i]. As many records are prefetched, from number `upcoming` on.
    void (*gather_records)(const mote_target *quads, size_t count, mote_records records,
                           const uint32_t *order, size_t upcoming);
    void (*end_streaming)(void);
} mote_draw_kernels;

extern const mote_draw_kernels mote_draw_kernels_scalar, mote_draw_kernels_sse2,
    mote_draw_kernels_avx2, mote_draw_kernels_neon, mote_draw_kernels_simd128;

static inline int mote_whole_groups(int count) {
    return (count + MOTE_GROUP - 1) / MOTE_GROUP * MOTE_GROUP;
}

#endif
