#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FRAMES = 120, MAX_FRAMES = 1000000 };

const char *const stage_names[STAGES] = {"update", "pack", "frame"};

const char stress_usage[] =
    "usage: mote-stress [--scene NAME] [--particles N] [--frames F] [--threads T]\n"
    "                   [--stage update|pack|frame] [--gles] [--png FILE] [--json] [--with "
    "FEATURE]\n"
    "\n"
    "Opens a window with a live readout. With --frames it needs no display: it warms up for four\n"
    "simulated seconds, times F steps of 1/60 s and prints the medians. --stage, --png and --json\n"
    "do the same, with 120 frames unless --frames is given.\n"
    "\n"
    "  --scene NAME    fountain   one emitter with gravity, drag, spin and curves (the default)\n"
    "                  trails     the fountain, each particle with a ribbon of 16 points\n"
    "                  swarm      moving emitters of 50 particles, alpha and additive mixed\n"
    "                  storm      3D: curl noise, an attractor and a floor, sorted by depth\n"
    "                  fireworks  rockets that burst into sparks that burst again\n"
    "  --with FEATURE  add one to the fountain or trails, to see what it costs: 3d, curve, color,\n"
    "                  flipbook, alignment, attractor, noise, collider, cruise, orbit or depth\n"
    "  --particles N   about how many are alive, up to 40000000; default 100000\n"
    "  --frames F      how many steps to time, up to 1000000\n"
    "  --threads T     1 to 64; default 1\n"
    "  --stage STAGE   update     the simulation alone\n"
    "                  pack       also fill the GL buffer\n"
    "                  frame      also draw at 1280x720 and wait for it (the default)\n"
    "  --gles          ask for an OpenGL ES context\n"
    "  --png FILE      save the last frame\n"
    "  --json          print one line of JSON in place of the table\n";

static bool has_value(const char *flag, const char *value) {
    if (!value || !*value || strncmp(value, "--", 2) == 0) {
        fprintf(stderr, "mote-stress: %s needs a value\n", flag);
        return false;
    }
    return true;
}

static bool parse_count(const char *flag, const char *value, int max, int *count) {
    if (!has_value(flag, value)) {
        return false;
    }
    char *end = NULL;
    const long number = strtol(value, &end, 10);
    if (*end || number < 1 || number > max) {
        fprintf(stderr, "mote-stress: %s needs a whole number from 1 to %d, not '%s'\n", flag, max,
                value);
        return false;
    }
    *count = (int)number;
    return true;
}

// Returns the place of `value` among `names`, or -1.
static int parse_choice(const char *flag, const char *value, const char *const *names, int count) {
    if (!has_value(flag, value)) {
        return -1;
    }
    for (int i = 0; i < count; i++) {
        if (strcmp(value, names[i]) == 0) {
            return i;
        }
    }
    fprintf(stderr, "mote-stress: %s cannot be '%s'; choose from", flag, value);
    for (int i = 0; i < count; i++) {
        fprintf(stderr, " %s%c", names[i], i + 1 < count ? ',' : '\n');
    }
    return -1;
}

static bool parse_switch(stress_options *options, const char *flag) {
    if (strcmp(flag, "--gles") == 0) {
        options->gles = true;
    } else if (strcmp(flag, "--json") == 0) {
        options->json = true;
    } else if (strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0) {
        options->help = true;
    } else {
        return false;
    }
    return true;
}

static bool parse_setting(stress_options *options, const char *flag, const char *value) {
    if (strcmp(flag, "--particles") == 0) {
        return parse_count(flag, value, SCENE_MAX_PARTICLES, &options->scene.particles);
    }
    if (strcmp(flag, "--frames") == 0) {
        return parse_count(flag, value, MAX_FRAMES, &options->frames);
    }
    if (strcmp(flag, "--threads") == 0) {
        return parse_count(flag, value, MOTE_MAX_THREADS, &options->scene.threads);
    }
    if (strcmp(flag, "--scene") == 0) {
        const int choice = parse_choice(flag, value, scene_names, SCENE_KINDS);
        options->scene.kind = (scene_kind)choice;
        return choice >= 0;
    }
    if (strcmp(flag, "--with") == 0) {
        const int choice = parse_choice(flag, value, feature_names, FEATURES);
        options->scene.with = (feature)choice;
        return choice >= 0;
    }
    if (strcmp(flag, "--stage") == 0) {
        const int choice = parse_choice(flag, value, stage_names, STAGES);
        options->stage = (stress_stage)choice;
        return choice >= 0;
    }
    if (strcmp(flag, "--png") == 0) {
        options->png = value;
        return has_value(flag, value);
    }
    fprintf(stderr, "mote-stress: unknown option '%s'; see mote-stress --help\n", flag);
    return false;
}

bool stress_parse(stress_options *options, int argc, char **argv) {
    *options = (stress_options){.scene = {.particles = 100000, .threads = 1}, .stage = STAGES};
    for (int i = 1; i < argc; i++) {
        if (parse_switch(options, argv[i])) {
            continue;
        }
        if (!parse_setting(options, argv[i], argv[i + 1])) { // argv ends with NULL
            return false;
        }
        i++;
    }
    if (options->scene.with != WITH_NOTHING && options->scene.kind > SCENE_TRAILS) {
        fputs("mote-stress: --with goes with the scenes fountain and trails\n", stderr);
        return false;
    }
    if (options->frames == 0 && (options->json || options->png || options->stage != STAGES)) {
        options->frames = DEFAULT_FRAMES;
    }
    if (options->stage == STAGES) {
        options->stage = STAGE_FRAME;
    }
    return true;
}
