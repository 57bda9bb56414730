// The first phase of a step: moving emitters and their particles, and finding the dead. It takes no
// memory and touches nothing that emitters share, so any thread may do it. What more a pool needs
// is left in its `tasks`.
#ifndef MOTE_SIM_ADVANCE_H
#define MOTE_SIM_ADVANCE_H

#include "sim/slice.h"

// Which emitters take part in a step.
typedef struct mote_round {
    const mote_context *context;
    float update_dt; // above 0 if this step begins an update of that length
    bool is_alone;   // the slice's one emitter does, even if it is paused
    bool is_shared;  // large pools are left for jobs of their own
} mote_round;

// An item of the world's `slices`.
typedef struct mote_slice_step {
    mote_slice slice;
    uint64_t unsettled; // a bit for each emitter that has tasks, or may have finished
    int64_t expired;    // lingering trails that ran out
    bool has_large_pools;
    bool has_stepped, has_steps_left; // any of its emitters
} mote_slice_step;

void mote_advance_slice(const mote_round *round, mote_slice_step *work);

// An item of the world's `jobs`: one span of a pool that has MOTE_TO_SHARE.
typedef struct mote_span_job {
    mote_pool_step step;
    mote_span span;
    bool lingering;
} mote_span_job;

void mote_advance_spans(const mote_context *context, const mote_span_job *jobs, size_t count);

// Once all of a pool's spans have been advanced. Returns how many lingering trails ran out.
int mote_count_deaths(const mote_layer_state *shared, mote_pool *pool);

// Both of those for one pool.
int mote_advance_pool(const mote_context *context, const mote_pool_step *step);

#endif
