// mote-stress: what particles cost on this machine. `bench` runs it beside other engines.
#include "interact.h"
#include "report.h"

#include <stdio.h>
#include <stdlib.h>

static bool run(stress_runner *runner, const stress_options *options) {
    if (options->frames == 0) {
        return stress_interact(runner, options);
    }
    stress_report report;
    if (!stress_measure(runner, options, &report)) {
        return false;
    }
    if (options->json) {
        stress_print_json(options, &report);
    } else {
        stress_print_table(options, &report);
    }
    return true;
}

static int open_and_run(const stress_options *options) {
    stress_runner runner;
    const bool worked = stress_open(&runner, options) && run(&runner, options);
    if (!worked) {
        fprintf(stderr, "mote-stress: %s\n", runner.error.message);
    }
    if (!runner.host && options->frames == 0) {
        fputs("mote-stress: with --frames 120 it runs without a window\n", stderr);
    }
    stress_close(&runner);
    return worked ? 0 : 1;
}

int main(int argc, char **argv) {
    stress_options options;
    mote_error error;
    int status = 0;
    if (!stress_parse(&options, argc, argv, &error)) {
        fprintf(stderr, "mote-stress: %s; see mote-stress --help\n", error.message);
        status = 2;
    } else if (!options.help) {
        status = open_and_run(&options);
    }
    free((void *)options.files);
    return status;
}
