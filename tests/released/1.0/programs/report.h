// Prints what a world holds. In the output, a number with a decimal point is compared with a
// tolerance of two in its last place, and every other word exactly.
#ifndef REPORT_H
#define REPORT_H

#include <mote/mote.h>

#include <inttypes.h>
#include <stdio.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))
#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
#define OK(call) REQUIRE((call) == MOTE_OK)

// No rate, delay or interval in these programs divides it, so no spawn falls on a step's edge.
#define STEP 0.0171F

void require(bool holds, const char *text, const char *file, int line);

mote_world *new_world(uint32_t seed);
void advance(mote_world *world, int steps);
mote_emitter start(mote_world *world, mote_effect *effect, float x, float y);

// Where the `index`th moving emitter is at `step`: on a curve, turning.
mote_transform on_the_move(int index, int step);

// For each layer: the count, a hash of the seeds and frames in order, the oldest particle, and a
// weighted mean of them all. With ALL_PARTICLES set in the environment, every particle.
void report_layers(mote_world *world, mote_emitter emitter);
void report_emitter(mote_world *world, mote_emitter emitter);
void report_world(mote_world *world, const char *title);

// Does not depend on how runs are split, or on how ribbons are cut into triangles.
void report_export(mote_world *world, const mote_camera *camera);

// An `on_event` callback.
void report_event(void *user, mote_world *world, const mote_event *event);

// Returns memory for free().
void *read_file(const char *path, size_t *size);

#endif
