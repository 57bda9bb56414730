// The vector kernels that storage uses. Each takes neighbouring groups of one layout.
#ifndef MOTE_SIM_STORAGE_KERNELS_H
#define MOTE_SIM_STORAGE_KERNELS_H

#include "sim/storage/streams.h"

typedef struct mote_storage_kernels {
    // Copies the particles of `from` that are not gone, in order, to the lanes of `to` from `slot`
    // on, and leaves the rest of the last group empty. Returns the slot after them. The two may be
    // the same memory, with a slot of 0.
    int (*append)(const mote_layout *layout, float *to, int slot, float *from, int group_count);
    // The same for the given lanes of one group, gone or not.
    int (*append_lanes)(const mote_layout *layout, float *to, int slot, float *from,
                        unsigned lanes);
    // A time after their stored ages that no particle of one group dies before.
    float (*next_death)(const mote_layout *layout, float *group);
    // Marks as gone, and counts, those that are dead `time` seconds after their stored ages. It
    // looks only at groups whose `next_deaths` have come, and keeps those and their `least` true.
    int (*remove_dead)(const mote_layout *layout, float *groups, int group_count, float time,
                       float *next_deaths, float *least);
} mote_storage_kernels;

extern const mote_storage_kernels mote_storage_kernels_scalar, mote_storage_kernels_sse2,
    mote_storage_kernels_avx2, mote_storage_kernels_neon, mote_storage_kernels_simd128;

#endif
