// Hashes of all that a user can see of a world, for telling whether two runs agree to the bit.
#ifndef TESTS_SUPPORT_DIGEST_H
#define TESTS_SUPPORT_DIGEST_H

#include <mote/mote.h>

// Of every run that mote_world_export() gives a 3D camera that sees the random effects whole.
uint64_t digest_export(mote_world *world);

// Of an emitter's particles, bounds and counters.
uint64_t digest_emitter(mote_world *world, mote_emitter emitter);

uint64_t digest_event(uint64_t hash, const mote_event *event);

// Whether every number that mote_emitter_read(), the bounds and an export give is finite.
bool is_all_finite(mote_world *world, mote_emitter emitter);

#endif
