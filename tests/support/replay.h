// A seeded game: two emitters of a random effect that wander, burst and pause among the world's
// forces and colliders. What happens in a frame depends only on the seed and the frame's number.
#ifndef TESTS_SUPPORT_REPLAY_H
#define TESTS_SUPPORT_REPLAY_H

#include <mote/mote.h>

enum { REPLAY_EMITTERS = 2, REPLAY_FRAMES = 45 };

typedef struct replay {
    uint32_t seed;
    mote_world *world;
    mote_effect *effect;
    mote_emitter emitters[REPLAY_EMITTERS];
    uint64_t events;     // a hash of all that were reported
    mote_result failure; // of the latest call that failed
} replay;

// `def`'s callbacks are replaced, and `r` must then stay where it is. `crowd` multiplies the
// effect's rates and caps. False if a call failed; close it either way.
bool replay_open(replay *r, uint32_t seed, mote_world_def def, int crowd);
void replay_close(replay *r);

// Plays the frames from `first` up to, but not including, `end`.
void replay_play(replay *r, int first, int end);

// A hash of the checksum, the events, each emitter's particles and an export.
uint64_t replay_digest(const replay *r);

// Opens, plays REPLAY_FRAMES and closes. Returns a hash of several digests, or 0 on failure.
uint64_t replay_whole(uint32_t seed, mote_world_def def, int crowd);

#endif
