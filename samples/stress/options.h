#ifndef STRESS_OPTIONS_H
#define STRESS_OPTIONS_H

#include "scenes.h"

typedef enum stress_stage { STAGE_UPDATE, STAGE_PACK, STAGE_FRAME, STAGES } stress_stage;

extern const char *const stage_names[STAGES];
extern const char stress_usage[];

typedef struct stress_options {
    scene_def scene;
    int frames; // to time; 0 opens a window
    stress_stage stage;
    const char *png; // or NULL
    bool gles, json, help;
} stress_options;

// Returns false after saying on stderr what is wrong.
bool stress_parse(stress_options *options, int argc, char **argv);

#endif
