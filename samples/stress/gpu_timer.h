// The GPU's own time for a run of draw calls. Desktop GL 3.3 has timer queries; ES has them with
// GL_EXT_disjoint_timer_query.
#ifndef STRESS_GPU_TIMER_H
#define STRESS_GPU_TIMER_H

#include "host/def.h"

#include <stdint.h>

typedef struct gpu_timer {
    unsigned query; // 0 if the context has no timer
    bool es;
    void(HOST_GL_CALL *begin)(unsigned target, unsigned query);
    void(HOST_GL_CALL *end)(unsigned target);
    void(HOST_GL_CALL *get_result)(unsigned query, unsigned name, uint64_t *value);
    void(HOST_GL_CALL *get_integer)(unsigned name, int *value);
} gpu_timer;

// The context must be current for every call, and the query goes with it.
void gpu_timer_create(gpu_timer *timer, host_loader loader, bool es);

void gpu_timer_begin(const gpu_timer *timer);
void gpu_timer_end(const gpu_timer *timer);

// Waits for the milliseconds between the two. Negative if there is no timer, or if the GPU's clock
// was disturbed.
double gpu_timer_read(const gpu_timer *timer);

#endif
