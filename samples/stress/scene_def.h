// Which workload to build, and how large.
#ifndef STRESS_SCENE_DEF_H
#define STRESS_SCENE_DEF_H

#include "extras.h"

#define SCENE_WIDTH 1280
#define SCENE_HEIGHT 720
#define SCENE_MAX_PARTICLES 40000000
#define SCENE_MAX_EMITTERS 1000000 // of all the files together

typedef enum scene_kind {
    SCENE_FOUNTAIN,
    SCENE_TRAILS,
    SCENE_SWARM,
    SCENE_STORM,
    SCENE_FIREWORKS,
    SCENE_RICH, // this and the rest are built by game.c
    SCENE_RICH_CROWD,
    SCENE_CROWD,
    SCENE_TINY,
    SCENE_CHURN,
    SCENE_FILES,
    SCENE_KINDS
} scene_kind;

typedef struct scene_def {
    scene_kind kind;
    feature with;  // added to the plain fountain that the scene is made of
    int particles; // alive, on average, from the fourth second on; not for SCENE_FILES
    int threads;
    mote_allocator allocator;

    // For SCENE_FILES.
    const char *const *files;
    int file_count;
    int emitters;  // of each file
    double circle; // the radius that each moves at
} scene_def;

#endif
