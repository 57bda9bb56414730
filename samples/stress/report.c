#include "stress.h"

#include <inttypes.h>
#include <stdio.h>

static const char *upload_name(const stress_report *report) {
    return report->gl.persistent ? "persistent" : "copy";
}

void stress_print_table(const stress_options *options, const stress_report *report) {
    printf("%s, stage %s, %d frames\n", scene_names[options->scene.kind],
           stage_names[options->stage], options->frames);
    printf("  live                %.0f\n", report->live);
    printf("  ns per particle     %.2f\n", report->ns_per_particle);
    printf("  ms per frame        %.3f\n", report->ms_per_frame);
    printf("  ms, 99th percentile %.3f\n", report->ms_p99);
    printf("  draw calls          %" PRId64 "\n", report->draw_calls);
    printf("  bytes per particle  %.1f\n", report->bytes_per_particle);
    printf("  allocations         %" PRIu64 "\n", report->allocations);
    printf("  simd                %s\n", mote_simd_name(report->world.simd));
    printf("  threads             %d\n", report->world.threads);
    printf("  upload              %s\n", upload_name(report));
    printf("  renderer            %s\n", report->gl.renderer);
    printf("  gl version          %s\n", report->gl.version);
    printf("  checksum            %016" PRIx64 "\n", report->checksum);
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

void stress_print_json(const stress_options *options, const stress_report *report) {
    printf("{\"scene\":\"%s\",\"stage\":\"%s\",\"particles\":%d,\"frames\":%d",
           scene_names[options->scene.kind], stage_names[options->stage], options->scene.particles,
           options->frames);
    printf(",\"live\":%.0f,\"ns_per_particle\":%.3f,\"ms_per_frame\":%.5f,\"ms_p99\":%.5f",
           report->live, report->ns_per_particle, report->ms_per_frame, report->ms_p99);
    printf(",\"draw_calls\":%" PRId64 ",\"bytes_per_particle\":%.1f,\"allocations\":%" PRIu64,
           report->draw_calls, report->bytes_per_particle, report->allocations);
    printf(",\"simd\":\"%s\",\"threads\":%d,\"upload\":\"%s\"", mote_simd_name(report->world.simd),
           report->world.threads, upload_name(report));
    print_json_string("renderer", report->gl.renderer);
    print_json_string("gl_version", report->gl.version);
    printf(",\"checksum\":\"%016" PRIx64 "\"}\n", report->checksum);
}
