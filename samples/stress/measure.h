// Timing a scene with no window.
#ifndef STRESS_MEASURE_H
#define STRESS_MEASURE_H

#include "runner.h"

// Milliseconds over the timed frames.
typedef struct stress_times {
    bool measured;
    double median, mean, p99;
} stress_times;

typedef struct stress_report {
    double live, ns_per_particle; // medians over the timed frames
    stress_times total;           // on the wall clock, as the stages are
    stress_times stages[STAGES];  // each one's own work
    stress_times gpu;             // of the draw calls, by a timer query
    int refused_files;
    double bytes_per_particle; // that the simulator holds, spare room included
    int64_t draw_calls;
    uint64_t allocations; // in the timed frames
    uint64_t checksum;
    mote_world_stats world;
    mote_gl_stats gl;
} stress_report;

// Sorts `values`. With a count of 0 the result is not `measured`.
stress_times stress_summarise(double *values, size_t count);

// Warms the scene up, times it, and saves the picture if the options ask for one.
bool stress_measure(stress_runner *runner, const stress_options *options, stress_report *report);

#endif
