// The workloads, built with the public API alone.
#ifndef STRESS_SCENES_H
#define STRESS_SCENES_H

#include "game.h"
#include "scene_def.h"

extern const char *const scene_names[SCENE_KINDS + 1]; // ends with NULL

int scene_default_particles(scene_kind kind);
// Whether it is made of the plain fountain, to which a feature can be added.
bool scene_takes_feature(scene_kind kind);

typedef struct scene {
    scene_kind kind;
    mote_world *world;
    mote_emitter *movers; // the swarm's emitters
    int mover_count;
    game_scene game; // zeroed for the scenes before SCENE_RICH
    double time;
} scene;

// On failure there is nothing to destroy.
bool scene_create(scene *self, const scene_def *def, mote_error *error);
void scene_destroy(scene *self);

// A frame is these two calls. The first is the game's own logic, which is not mote's cost; the
// second moves and starts emitters, and updates the world.
void scene_plan(scene *self, float dt);
mote_result scene_step(scene *self, float dt);

// Shows the whole scene in a picture of `aspect`, width over height.
mote_camera scene_camera(const scene *self, float aspect);
// The camera to prepare a frame for.
mote_camera scene_culling_camera(const scene *self, float aspect);

#endif
