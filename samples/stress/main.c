// mote-stress: what particles cost on this machine. `bench` runs it beside other engines.
#include "stress.h"

#include <stdio.h>

static bool run(stress_rig *rig, const stress_options *options) {
    if (options->frames == 0) {
        return stress_interact(rig, options);
    }
    stress_report report;
    if (!stress_measure(rig, options, &report)) {
        return false;
    }
    if (options->json) {
        stress_print_json(options, &report);
    } else {
        stress_print_table(options, &report);
    }
    return true;
}

int main(int argc, char **argv) {
    stress_options options;
    if (!stress_parse(&options, argc, argv)) {
        return 2;
    }
    if (options.help) {
        fputs(stress_usage, stdout);
        return 0;
    }
    stress_rig rig;
    const bool worked = stress_open(&rig, &options) && run(&rig, &options);
    if (!worked) {
        fprintf(stderr, "mote-stress: %s\n", rig.error.message);
    }
    if (!rig.host && options.frames == 0) {
        fputs("mote-stress: with --frames 120 it runs without a window\n", stderr);
    }
    stress_close(&rig);
    return worked ? 0 : 1;
}
