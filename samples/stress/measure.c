#include "measure.h"

#include <math.h>
#include <stdlib.h>

#define STEP (1.0F / 60.0F)

enum {
    WARMUP_FRAMES = 240,
    FULL_WARMUP_FRAMES = 8 // the last of them run every stage, to compile shaders and touch buffers
};

// What is kept of each frame. The first are the stages' times.
enum { SERIES_TOTAL = STAGES, SERIES_GPU, SERIES_LIVE, SERIES_NS_EACH, SERIES };

static bool warm_up(stress_runner *runner, stress_stage stage) {
    stress_frame frame;
    for (int left = WARMUP_FRAMES; left > 0; left--) {
        const stress_stage last = left <= FULL_WARMUP_FRAMES ? stage : STAGE_UPDATE;
        if (!stress_run_frame(runner, STAGE_UPDATE, last, STEP, &frame)) {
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

stress_times stress_summarise(double *values, size_t count) {
    if (count == 0) {
        return (stress_times){0};
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    const double median = percentile(values, count, 50);
    return (stress_times){true, median, sum / (double)count, percentile(values, count, 99)};
}

// `samples` has room for SERIES numbers a frame, and is zeroed.
static bool time_frames(stress_runner *runner, const stress_options *options, double *samples,
                        stress_report *report) {
    const size_t frames = (size_t)options->frames;
    double *series[SERIES];
    for (size_t i = 0; i < SERIES; i++) {
        series[i] = samples + i * frames;
    }
    size_t gpu_frames = 0;
    const uint64_t allocations = runner->allocations;
    for (size_t i = 0; i < frames; i++) {
        stress_frame frame;
        if (!stress_run_frame(runner, STAGE_UPDATE, options->stage, STEP, &frame)) {
            return false;
        }
        for (int stage = 0; stage < STAGES; stage++) {
            series[stage][i] = frame.stages[stage];
            series[SERIES_TOTAL][i] += frame.stages[stage];
        }
        if (frame.gpu >= 0) {
            series[SERIES_GPU][gpu_frames++] = frame.gpu;
        }
        const double live = (double)mote_world_get_stats(runner->scene.world).live;
        series[SERIES_LIVE][i] = live;
        series[SERIES_NS_EACH][i] = series[SERIES_TOTAL][i] * 1e6 / fmax(live, 1.0);
    }
    *report = (stress_report){.allocations = runner->allocations - allocations,
                              .live = percentile(series[SERIES_LIVE], frames, 50),
                              .ns_per_particle = percentile(series[SERIES_NS_EACH], frames, 50),
                              .total = stress_summarise(series[SERIES_TOTAL], frames),
                              .gpu = stress_summarise(series[SERIES_GPU], gpu_frames)};
    for (stress_stage stage = STAGE_UPDATE; stage <= options->stage; stage++) {
        report->stages[stage] = stress_summarise(series[stage], frames);
    }
    return true;
}

bool stress_measure(stress_runner *runner, const stress_options *options, stress_report *report) {
    double *samples = calloc((size_t)options->frames, SERIES * sizeof *samples);
    if (!samples) {
        runner->error = (mote_error){MOTE_ERROR_MEMORY, "out of memory for the frame times"};
        return false;
    }
    const bool timed =
        warm_up(runner, options->stage) && time_frames(runner, options, samples, report);
    free(samples);
    if (!timed) {
        return false;
    }
    report->world = mote_world_get_stats(runner->scene.world);
    report->gl = mote_gl_get_stats(runner->renderer);
    report->draw_calls = options->stage == STAGE_FRAME ? report->gl.draws : report->gl.batches;
    report->bytes_per_particle = (double)report->world.particle_bytes / fmax(report->live, 1.0);
    report->checksum = mote_world_checksum(runner->scene.world);
    report->refused_files = runner->scene.game.refused_files;
    stress_frame frame;
    return !options->png || (stress_run_frame(runner, STAGE_PACK, STAGE_FRAME, 0, &frame) &&
                             host_save_png(runner->host, options->png, &runner->error) == MOTE_OK);
}
