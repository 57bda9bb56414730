#include "options.h"

#include "host/arguments.h"

#include <stdio.h>
#include <stdlib.h>

#define DEFAULT_CIRCLE 40.0

enum { DEFAULT_FRAMES = 120, MAX_FRAMES = 1000000, DEFAULT_EMITTERS = 20, NOT_GIVEN = -1 };

const char *const stage_names[STAGES + 1] = {"update", "pack", "frame", NULL};
const char *const stage_work_names[STAGES] = {"update", "pack", "draw"};

static const char usage[] =
    "usage: mote-stress [--scene NAME | --effect FILE...] [OPTION...]\n"
    "\n"
    "Opens a window with a live readout. With --frames it needs no display: it warms up for four\n"
    "simulated seconds, times F steps of 1/60 s on the wall clock, and prints the median and mean\n"
    "of update, pack and draw. --stage, --png and --json do the same, with 120 frames by "
    "default.\n";

static const char scene_help[] =
    "fountain    one emitter with gravity, drag, spin and curves (default)\n"
    "trails      the fountain, each particle with a ribbon of 16 points\n"
    "swarm       moving emitters of 50 particles, alpha and additive mixed\n"
    "storm       3D: curl noise, an attractor and a floor, sorted by depth\n"
    "fireworks   rockets that burst into sparks that burst again\n"
    "rich        3D: noise, a curve, random colour, alignment, a flipbook\n"
    "rich-crowd  moving rich fountains of 50 particles\n"
    "crowd       moving plain fountains of 50 particles\n"
    "tiny        moving plain fountains of 5 particles\n"
    "churn       new one-shots every frame, each three layers of 10\n"
    "files       moving emitters of each --effect, replayed as they finish";

static bool add_file(void *target, const char *path) {
    stress_options *options = target;
    options->files[options->scene.file_count++] = path;
    return true;
}

// What is wrong with the options taken together, or NULL.
static const char *find_fault(const scene_def *def) {
    if (def->with != WITH_NOTHING && !scene_takes_feature(def->kind)) {
        return "--with goes with the scenes fountain, trails, crowd, tiny and churn";
    }
    if (def->kind != SCENE_FILES) {
        return def->file_count > 0 || def->emitters > 0 || def->circle >= 0
                   ? "--effect, --emitters and --circle go with the scene files"
                   : NULL;
    }
    if (def->file_count == 0) {
        return "the scene files needs --effect FILE";
    }
    if (def->particles > 0) {
        return "effect files decide their own particles; use --emitters, not --particles";
    }
    if ((int64_t)def->emitters * def->file_count > SCENE_MAX_EMITTERS) {
        return "--emitters times the number of files may be at most 1000000";
    }
    return NULL;
}

static bool complete(stress_options *options, mote_error *error) {
    scene_def *def = &options->scene;
    const char *fault = find_fault(def);
    if (fault) {
        *error = (mote_error){.code = MOTE_ERROR_INVALID};
        snprintf(error->message, sizeof error->message, "%s", fault);
        return false;
    }
    def->files = options->files;
    def->particles = def->particles > 0 ? def->particles : scene_default_particles(def->kind);
    def->emitters = def->emitters > 0 ? def->emitters : DEFAULT_EMITTERS;
    def->circle = def->circle >= 0 ? def->circle : DEFAULT_CIRCLE;
    return true;
}

bool stress_parse(stress_options *options, int argc, char **argv, mote_error *error) {
    *options = (stress_options){.scene = {.threads = 1, .circle = NOT_GIVEN},
                                .files = (const char **)calloc((size_t)argc, sizeof(char *))};
    if (!options->files) {
        *error = (mote_error){MOTE_ERROR_MEMORY, "out of memory"};
        return false;
    }
    scene_def *def = &options->scene;
    int kind = NOT_GIVEN;
    int with = WITH_NOTHING;
    int stage = NOT_GIVEN;
    const host_option table[] = {
        {"--scene", "NAME", scene_help, HOST_CHOICE, &kind, .choices = scene_names},
        {"--with", "FEATURE",
         "add one to fountain, trails, crowd, tiny or churn, to see its cost:\n"
         "3d, curve, color, flipbook, alignment, attractor, noise, collider,\n"
         "cruise, orbit, depth, mesh, tiles, terrain or callback",
         HOST_CHOICE, &with, .choices = feature_names},
        {"--particles", "N", "about how many are alive (100000; tiny 50000, churn 180000)",
         HOST_COUNT, &def->particles, .min = 1, .max = SCENE_MAX_PARTICLES},
        {"--effect", "FILE...", "time your own effect files, all in one world", HOST_CUSTOM,
         options, .set = add_file},
        {"--emitters", "N", "of each effect file (20)", HOST_COUNT, &def->emitters, .min = 1,
         .max = SCENE_MAX_EMITTERS},
        {"--circle", "RADIUS",
         "they circle at this radius, on a grid a quarter of it apart (40);\n"
         "0 keeps them still, in one place",
         HOST_NUMBER, &def->circle, .max = 10000},
        {"--frames", "F", "how many steps to time", HOST_COUNT, &options->frames, .min = 1,
         .max = MAX_FRAMES},
        {"--threads", "T", "for the update and the packing (1)", HOST_COUNT, &def->threads,
         .min = 1, .max = MOTE_MAX_THREADS},
        {"--stage", "STAGE",
         "update  the simulation alone\n"
         "pack    also fill the GL buffer\n"
         "frame   also draw at 1280x720 and wait for it (default)",
         HOST_CHOICE, &stage, .choices = stage_names},
        {"--gles", NULL, "ask for an OpenGL ES context", HOST_SWITCH, .target = &options->gles},
        {"--png", "FILE", "save the last frame", HOST_STRING, .target = (void *)&options->png},
        {"--json", NULL, "print one line of JSON in place of the table", HOST_SWITCH,
         .target = &options->json},
        {"--help", NULL, "show this", HOST_SWITCH, &options->help, .short_name = "-h"}};
    const host_parser parser = {table, .option_count = sizeof table / sizeof *table};
    const int operands = host_parse_arguments(&parser, argc - 1, argv + 1, error);
    if (operands < 0) {
        return false;
    }
    if (options->help) {
        puts(usage);
        host_print_options(&parser);
        return true;
    }
    if (operands > 0 && def->file_count == 0) {
        *error = (mote_error){.code = MOTE_ERROR_INVALID};
        snprintf(error->message, sizeof error->message,
                 "'%.200s' is no option; effect files follow --effect", argv[1]);
        return false;
    }
    for (int i = 0; i < operands; i++) { // the rest of --effect *.json
        add_file(options, argv[1 + i]);
    }
    const scene_kind default_kind = def->file_count > 0 ? SCENE_FILES : SCENE_FOUNTAIN;
    def->kind = kind == NOT_GIVEN ? default_kind : (scene_kind)kind;
    def->with = (feature)with;
    options->stage = stage == NOT_GIVEN ? STAGE_FRAME : (stress_stage)stage;
    if (options->frames == 0 && (options->json || options->png || stage != NOT_GIVEN)) {
        options->frames = DEFAULT_FRAMES;
    }
    return complete(options, error);
}
