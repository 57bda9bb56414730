// The two ways that mote-stress runs, and what they share.
#ifndef STRESS_STRESS_H
#define STRESS_STRESS_H

#include "options.h"

#include "host/host.h"

#include <mote/gl.h>

#define STRESS_BACKGROUND ((mote_color){0.0F, 0.0F, 0.0F, 1.0F})

typedef struct stress_rig {
    host_context *host;
    mote_gl *renderer;
    scene scene;
    uint64_t allocations; // by the world and the renderer, ever
    mote_error error;     // why a function here returned false
} stress_rig;

typedef struct stress_report {
    // Medians over the timed frames.
    double live, ns_per_particle, ms_per_frame;
    double ms_p99;
    double bytes_per_particle; // that the simulator holds, spare room included
    int64_t draw_calls;
    uint64_t allocations; // in the timed frames
    uint64_t checksum;
    mote_world_stats world;
    mote_gl_stats gl;
} stress_report;

// Close the rig whether or not it opened. It must not move meanwhile.
bool stress_open(stress_rig *rig, const stress_options *options);
void stress_close(stress_rig *rig);

// One stage's own work, without that of the stages before it. `dt` is for the update.
bool stress_run_stage(stress_rig *rig, stress_stage stage, float dt);

bool stress_measure(stress_rig *rig, const stress_options *options, stress_report *report);
void stress_print_table(const stress_options *options, const stress_report *report);
void stress_print_json(const stress_options *options, const stress_report *report);

// Returns when the user closes the window.
bool stress_interact(stress_rig *rig, const stress_options *options);

#endif
