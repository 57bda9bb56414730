// mote-stress's command line.
#ifndef STRESS_OPTIONS_H
#define STRESS_OPTIONS_H

#include "scenes.h"

typedef enum stress_stage { STAGE_UPDATE, STAGE_PACK, STAGE_FRAME, STAGES } stress_stage;

// As --stage has them, each including those before it. The list ends with NULL.
extern const char *const stage_names[STAGES + 1];
// For each stage's own work.
extern const char *const stage_work_names[STAGES];

typedef struct stress_options {
    scene_def scene;
    const char **files; // the list that `scene` refers to
    int frames;         // to time; 0 opens a window
    stress_stage stage;
    const char *png; // or NULL
    bool gles, json, help;
} stress_options;

// Prints the help if that is asked for. free() `files` whether or not this succeeds.
bool stress_parse(stress_options *options, int argc, char **argv, mote_error *error);

#endif
