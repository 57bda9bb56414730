#include "stress.h"

#include <math.h>
#include <stdlib.h>

#define STEP (1.0F / 60.0F)

enum {
    WARMUP_FRAMES = 240,
    REHEARSALS = 8, // the last warm-up frames run every stage, to compile shaders and touch buffers
};

static bool run_frame(stress_rig *rig, stress_stage first, stress_stage last) {
    for (stress_stage stage = first; stage <= last; stage++) {
        if (!stress_run_stage(rig, stage, STEP)) {
            return false;
        }
    }
    return true;
}

static bool warm_up(stress_rig *rig, stress_stage stage) {
    for (int left = WARMUP_FRAMES; left > 0; left--) {
        if (!run_frame(rig, STAGE_UPDATE, left <= REHEARSALS ? stage : STAGE_UPDATE)) {
            return false;
        }
    }
    return true;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

// The least value that `percent` of them do not exceed. Sorts `values`.
static double percentile(double *values, size_t count, size_t percent) {
    qsort(values, count, sizeof *values, ascending);
    return values[(count * percent + 99) / 100 - 1];
}

// `samples` has room for three numbers a frame.
static bool time_frames(stress_rig *rig, const stress_options *options, double *samples,
                        stress_report *report) {
    const size_t frames = (size_t)options->frames;
    double *ms = samples;
    double *live = samples + frames;
    double *ns_each = samples + 2 * frames;
    const uint64_t allocations = rig->allocations;
    for (size_t i = 0; i < frames; i++) {
        const double start = host_seconds();
        if (!run_frame(rig, STAGE_UPDATE, options->stage)) {
            return false;
        }
        ms[i] = (host_seconds() - start) * 1e3;
        live[i] = (double)mote_world_get_stats(rig->scene.world).live;
        ns_each[i] = ms[i] * 1e6 / fmax(live[i], 1.0);
    }
    report->allocations = rig->allocations - allocations;
    report->live = percentile(live, frames, 50);
    report->ns_per_particle = percentile(ns_each, frames, 50);
    report->ms_per_frame = percentile(ms, frames, 50);
    report->ms_p99 = percentile(ms, frames, 99);
    return true;
}

bool stress_measure(stress_rig *rig, const stress_options *options, stress_report *report) {
    double *samples = calloc((size_t)options->frames, 3 * sizeof *samples);
    if (!samples) {
        rig->error = (mote_error){MOTE_ERROR_MEMORY, "out of memory for the frame times"};
        return false;
    }
    const bool timed = warm_up(rig, options->stage) && time_frames(rig, options, samples, report);
    free(samples);
    if (!timed) {
        return false;
    }
    report->world = mote_world_get_stats(rig->scene.world);
    report->gl = mote_gl_get_stats(rig->renderer);
    report->draw_calls = options->stage == STAGE_FRAME ? report->gl.draws : report->gl.batches;
    report->bytes_per_particle = (double)report->world.particle_bytes / fmax(report->live, 1.0);
    report->checksum = mote_world_checksum(rig->scene.world);
    return !options->png || (run_frame(rig, STAGE_PACK, STAGE_FRAME) &&
                             host_save_png(rig->host, options->png, &rig->error) == MOTE_OK);
}
