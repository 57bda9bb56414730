// The scenes that stand for a game's frame: rich effects, crowds of small moving emitters,
// one-shots and effect files. Their emitters stand on a grid.
#ifndef STRESS_GAME_H
#define STRESS_GAME_H

#include "scene_def.h"

typedef struct game_object {
    mote_effect *effect;
    mote_emitter emitter;
    int start_frame;
    mote_vec3 position;
    bool finished;
} game_object;

typedef struct game_scene {
    mote_world *world;
    game_object *objects;
    int object_count;
    float circle;  // the radius that each object moves at about its place
    float spacing; // of the grid
    bool restarts; // an emitter that finishes is played again
    int refused_files;

    mote_effect *one_shot;
    float one_shot_rate; // a second
    int one_shots_due;

    int64_t frame; // the one being planned, from 1
    mote_box box;  // what the camera shows
} game_scene;

// Destroy `self` whether or not this succeeds. A failure that leaves `error` as it was is the
// world's, or a lack of memory. Of several files, those that fail to load are left out with a
// warning.
bool game_create(game_scene *self, mote_world *world, const scene_def *def, mote_error *error);
void game_destroy(game_scene *self);

// Decides what happens in the frame of `dt` seconds that starts at `time`.
void game_plan(game_scene *self, double time, float dt);
// Tells mote of it. False if a call failed.
bool game_apply(game_scene *self);

mote_camera game_camera(const game_scene *self, float aspect);

#endif
