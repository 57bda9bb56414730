// The workloads, built with the public API alone.
#ifndef STRESS_SCENES_H
#define STRESS_SCENES_H

#include "extras.h"

#define SCENE_WIDTH 1280
#define SCENE_HEIGHT 720
#define SCENE_MAX_PARTICLES 40000000

typedef enum scene_kind {
    SCENE_FOUNTAIN,
    SCENE_TRAILS,
    SCENE_SWARM,
    SCENE_STORM,
    SCENE_FIREWORKS,
    SCENE_KINDS
} scene_kind;

extern const char *const scene_names[SCENE_KINDS];

typedef struct scene_def {
    scene_kind kind;
    feature with;  // added to the fountain, or to the trails
    int particles; // alive, on average, from the fourth second on
    int threads;
    mote_allocator allocator;
} scene_def;

typedef struct scene {
    scene_kind kind;
    mote_world *world;
    mote_emitter *movers; // the swarm's emitters
    int mover_count;
    double time;
} scene;

// On failure there is nothing to destroy.
bool scene_create(scene *self, const scene_def *def, mote_error *error);
void scene_destroy(scene *self);

// Moves the emitters and updates the world.
mote_result scene_step(scene *self, float dt);

// Shows the whole scene in a picture of `aspect`, width over height.
mote_camera scene_camera(const scene *self, float aspect);

#endif
