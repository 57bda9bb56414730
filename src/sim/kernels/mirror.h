// Mirroring. A *mirror* is a sign for each axis. Its *handedness* is their product, which is -1
// where all that turns must turn the other way.
#ifndef MOTE_SIM_KERNELS_MIRROR_H
#define MOTE_SIM_KERNELS_MIRROR_H

#include "sim/kernels/common.h"

// The mirror that particles have from their emitter: in local space the one that it has `now`, and
// in world space the one that it had when they spawned.
WIDE_INLINE wide3 own_mirror(const mote_chunk *chunk, int v, const mote_vec3 *now) {
    const bool solid = chunk->layout->axes == 3;
    if (chunk->layer->def.space == MOTE_SPACE_LOCAL) {
        return w3_set(*now);
    }
    if (!mote_has(chunk->layout, MOTE_MIRROR)) {
        return w3_set((mote_vec3){1, 1, 1});
    }
    wide3 signs = load3(chunk->layout, vector_at(chunk, v), MOTE_MIRROR, solid);
    signs.z = solid ? signs.z : w_set(1);
    // Lanes that never held a particle, and a layer that has just become 3D, have zeros.
    return (wide3){w_signed(w_set(1), signs.x), w_signed(w_set(1), signs.y),
                   w_signed(w_set(1), signs.z)};
}

// The same with a y-down world's.
WIDE_INLINE wide3 whole_mirror(const mote_chunk *chunk, int v, const mote_vec3 *now) {
    wide3 signs = own_mirror(chunk, v, now);
    signs.y = w_times(signs.y, mote_y_sign(chunk->layer));
    return signs;
}

WIDE_INLINE wide handedness(wide3 signs) {
    return w_mul(w_mul(signs.x, signs.y), signs.z);
}

// If not, every whole_mirror() of the chunk is ones.
static inline bool steps_mirrored(const mote_step_chunk *source) {
    const mote_chunk *chunk = &source->chunk;
    bool mirrored = chunk->layer->y_down || mote_has(chunk->layout, MOTE_MIRROR);
    for (int i = 0; chunk->layer->def.space == MOTE_SPACE_LOCAL && i < chunk->owner_count; i++) {
        mirrored |= !mote_same(source->steps[i].pose.mirror, (mote_vec3){1, 1, 1});
    }
    return mirrored;
}

WIDE_INLINE wide3 step_mirror(const mote_step_chunk *source, int v) {
    return whole_mirror(&source->chunk, v, &source->steps[owner_of(&source->chunk, v)].pose.mirror);
}

// Reverses the angles, or amounts of turning, of mirrored particles.
static inline void mirror_turning(const mote_step_chunk *source, wide *amounts) {
    const int count = steps_mirrored(source) ? source->chunk.count * GROUP_VECTORS : 0;
    for (int v = 0; v < count; v++) {
        amounts[v] = w_mul(amounts[v], handedness(step_mirror(source, v)));
    }
}

#endif
