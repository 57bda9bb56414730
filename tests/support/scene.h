// One world with one emitter, for Criterion tests. Any call here that fails ends the test.
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include "base/memory.h"
#include "support/allocator.h"
#include "support/expect.h"

#include <mote/mote.h>

#define ORIGIN ((mote_vec3){0, 0, 0})

typedef struct scene {
    mote_world *world;
    mote_effect *effect;
    mote_emitter emitter;
    test_heap heap;

    mote_particle *particles; // from the last scene_read(), oldest first
    int count;
    mote_event *events; // all so far, unless the world has an `on_event` of its own
    int event_count;

    mote_array particle_memory, event_memory;
} scene;

// A world with no emitter yet. `def` may be NULL; its allocator is replaced by the scene's heap.
scene *scene_open(const mote_world_def *def);
// Creates the effect and an emitter at the origin, which become the scene's.
void scene_start(scene *s, const mote_layer_def *layers, int layer_count);
// Both of the above, in a default world.
scene *scene_play(const mote_layer_def *layers, int layer_count);
// The last two for a whole effect.
void scene_start_effect(scene *s, const mote_effect_def *def);
scene *scene_play_effect(const mote_effect_def *def);
// Destroys the world and checks that it gave all its memory back.
void scene_close(scene *s);

// Replaces the effect's layers under the emitter.
void scene_change(scene *s, const mote_layer_def *layers, int layer_count);

void scene_step(scene *s, float dt);
// Takes the nearest whole number of steps of 1 / `hz` seconds.
void scene_run(scene *s, float seconds, float hz);
// The same, moving the emitter in a straight line from where it is to `to`.
void scene_travel(scene *s, mote_vec3 to, float seconds, float hz);

// Fills `particles` and returns `count`.
int scene_read(scene *s, int layer);
// The only particle of the first layer.
mote_particle scene_only(scene *s);
mote_emitter_status scene_status(scene *s);
int scene_count_events(const scene *s, mote_event_kind kind);

// Adds a particle that lives for 100 seconds to the first layer.
void scene_throw(scene *s, mote_vec3 position, mote_vec3 velocity);
// Spawns `count` particles in the first layer and reads them.
void scene_burst(scene *s, int count);
// Spawns 100 particles in both, plays them, and expects each pair to end in the same place.
void scene_expect_same_paths(scene *s, scene *reference, float seconds, float hz, double tolerance);

// A material cut into `columns` by `rows` frames of `width` by `height` pixels.
mote_material scene_sheet(scene *s, int columns, int rows, int width, int height);

// A layer that spawns nothing by itself; its particles head along +x.
mote_layer_def quiet_layer(float lifetime, float speed);
// The same with a steady rate.
mote_layer_def stream_layer(float rate, float lifetime, float speed);
// The same with one particle at time 0.
mote_layer_def shot_layer(float lifetime, float speed);

static inline mote_range exactly(float value) {
    return (mote_range){value, value};
}

#endif
