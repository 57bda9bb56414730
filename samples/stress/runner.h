// A GL context, a renderer and a scene, which play and time one frame at a time.
#ifndef STRESS_RUNNER_H
#define STRESS_RUNNER_H

#include "gpu_timer.h"
#include "options.h"

#include "host/host.h"
#include "host/pass.h"

#include <mote/gl.h>

typedef struct stress_runner {
    host_context *host;
    mote_gl *renderer;
    gpu_timer timer;
    host_surface backdrop; // what distortions bend: black, as the scenes' background is
    scene scene;
    uint64_t allocations; // by the world and the renderer, ever
    mote_error error;     // why a function that was given the runner returned false
} stress_runner;

// Milliseconds on the wall clock for each stage's own work, and 0 for one that was not run.
typedef struct stress_frame {
    double stages[STAGES];
    double gpu; // by the GPU's clock; negative if it is not known
} stress_frame;

// Close the runner whether or not it opened. It must not move meanwhile.
bool stress_open(stress_runner *runner, const stress_options *options);
void stress_close(stress_runner *runner);

// Runs the stages from `first` to `last`. `dt` is for the update.
bool stress_run_frame(stress_runner *runner, stress_stage first, stress_stage last, float dt,
                      stress_frame *frame);

#endif
