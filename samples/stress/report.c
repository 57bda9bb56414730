#include "report.h"

#include <inttypes.h>
#include <stdio.h>

static const char *upload_name(const stress_report *report) {
    return report->gl.persistent ? "persistent" : "copy";
}

static void print_times(const char *name, const stress_times *times) {
    if (times->measured) {
        printf("  %-15s %10.3f %10.3f %10.3f\n", name, times->median, times->mean, times->p99);
    }
}

void stress_print_table(const stress_options *options, const stress_report *report) {
    printf("%s, stage %s, %d frames\n", scene_names[options->scene.kind],
           stage_names[options->stage], options->frames);
    printf("  live                %.0f\n", report->live);
    printf("  emitters            %" PRId64 "\n", report->world.emitters);
    printf("  ns per particle     %.2f\n", report->ns_per_particle);
    printf("  ms per frame        %.3f\n", report->total.median);
    printf("  ms, 99th percentile %.3f\n", report->total.p99);
    printf("  draw calls          %" PRId64 "\n", report->draw_calls);
    printf("  bytes per particle  %.1f\n", report->bytes_per_particle);
    printf("  allocations         %" PRIu64 "\n", report->allocations);
    printf("  simd                %s\n", mote_simd_name(report->world.simd));
    printf("  threads             %d\n", report->world.threads);
    printf("  upload              %s\n", upload_name(report));
    printf("  renderer            %s\n", report->gl.renderer);
    printf("  gl version          %s\n", report->gl.version);
    printf("  checksum            %016" PRIx64 "\n", report->checksum);
    printf("\n  %-15s %10s %10s %10s\n", "ms a frame", "median", "mean", "99th");
    for (int stage = 0; stage < STAGES; stage++) {
        print_times(stage_work_names[stage], &report->stages[stage]);
    }
    print_times("total", &report->total);
    print_times("draw on the GPU", &report->gpu);
    if (options->stage == STAGE_FRAME && !report->gpu.measured) {
        printf("  the driver gives no GPU time\n");
    }
}

// A driver's strings have no stated encoding, so bytes past ASCII are escaped too, as Latin-1.
static void print_json_string(const char *key, const char *text) {
    printf(",\"%s\":\"", key);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\') {
            printf("\\u%04x", (unsigned)*at);
        } else {
            putchar(*at);
        }
    }
    putchar('"');
}

static void print_json_times(const char *name, const stress_times *times) {
    if (times->measured) {
        printf(",\"ms_%s\":%.5f,\"ms_%s_mean\":%.5f", name, times->median, name, times->mean);
    } else {
        printf(",\"ms_%s\":null,\"ms_%s_mean\":null", name, name);
    }
}

void stress_print_json(const stress_options *options, const stress_report *report) {
    printf("{\"scene\":\"%s\",\"stage\":\"%s\",\"particles\":%d,\"frames\":%d",
           scene_names[options->scene.kind], stage_names[options->stage], options->scene.particles,
           options->frames);
    printf(",\"live\":%.0f,\"ns_per_particle\":%.3f,\"ms_per_frame\":%.5f,\"ms_p99\":%.5f",
           report->live, report->ns_per_particle, report->total.median, report->total.p99);
    printf(",\"ms_mean\":%.5f", report->total.mean);
    for (int stage = 0; stage < STAGES; stage++) {
        print_json_times(stage_work_names[stage], &report->stages[stage]);
    }
    print_json_times("gpu", &report->gpu);
    printf(",\"emitters\":%" PRId64 ",\"refused_files\":%d", report->world.emitters,
           report->refused_files);
    printf(",\"draw_calls\":%" PRId64 ",\"bytes_per_particle\":%.1f,\"allocations\":%" PRIu64,
           report->draw_calls, report->bytes_per_particle, report->allocations);
    printf(",\"simd\":\"%s\",\"threads\":%d,\"upload\":\"%s\"", mote_simd_name(report->world.simd),
           report->world.threads, upload_name(report));
    print_json_string("renderer", report->gl.renderer);
    print_json_string("gl_version", report->gl.version);
    printf(",\"checksum\":\"%016" PRIx64 "\"}\n", report->checksum);
}
