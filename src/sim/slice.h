// A slice is some neighbouring emitters of one effect: the unit that is stepped and planned
// together, layer by layer, on one thread. No result depends on where slices are cut.
#ifndef MOTE_SIM_SLICE_H
#define MOTE_SIM_SLICE_H

#include "sim/state.h"

enum { MOTE_SLICE = 64 }; // the most emitters in one, so that a uint64_t names any set of them

typedef struct mote_slice {
    mote_effect *effect;
    size_t first; // place
    int count;
} mote_slice;

// Enough emitters to fill the kernels' chunks, with few enough particles to stay in the cache.
static inline int mote_slice_length(const mote_effect *effect) {
    enum { PARTICLES = 4096 };
    int64_t fitting = PARTICLES * (int64_t)effect->emitter_count / (effect->live + 1);
    return fitting < MOTE_SLICE ? mote_max_int((int)fitting, 1) : MOTE_SLICE;
}

static inline mote_slice mote_slice_at(mote_effect *effect, size_t first, int length) {
    size_t left = effect->emitters.count - first;
    return (mote_slice){effect, first, left < (size_t)length ? (int)left : length};
}

// May be NULL.
static inline mote_instance *mote_slice_emitter(const mote_slice *slice, int index) {
    return mote_emitter_at(slice->effect, slice->first + (size_t)index);
}

// The same, running on past the slice's end. NULL past the effect's.
static inline const mote_instance *mote_slice_neighbour(const mote_slice *slice, int index) {
    size_t place = slice->first + (size_t)index;
    return place < slice->effect->emitters.count ? mote_emitter_at(slice->effect, place) : NULL;
}

// Asks for the emitter that the next slice has at this index, if there is one.
static inline void mote_slice_prefetch(const mote_slice *slice, int index, size_t bytes) {
    size_t place = slice->first + (size_t)(index + slice->count);
    if (place < slice->effect->emitters.count) {
        mote_prefetch_all(mote_emitter_at(slice->effect, place), bytes);
    }
}

#endif
