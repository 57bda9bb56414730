// The glow round bright light. What is over a threshold is halved in size again and again, and the
// levels are then mixed back up, which gives a narrow core with a wide, faint skirt.
#ifndef HOST_BLOOM_H
#define HOST_BLOOM_H

#include "host/pass.h"

enum { HOST_BLOOM_LEVELS = 12 }; // enough to take HOST_MAX_SIDE down to a few pixels

// It starts zeroed, and makes its GL objects on first use.
typedef struct host_bloom {
    host_pass pass;
    host_surface levels[HOST_BLOOM_LEVELS];
} host_bloom;

// Leaves the glow of `source`, times `exposure`, in levels[0]. Blurring neither adds nor loses
// light, and none comes from a pixel whose brightest channel is within `threshold`.
mote_result host_bloom_run(const host_gl *gl, host_bloom *bloom, const host_surface *source,
                           float exposure, float threshold, mote_error *error);
void host_bloom_release(const host_gl *gl, host_bloom *bloom);

#endif
