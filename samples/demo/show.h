// The demo's effects: fireworks over a lake, whose shore is the line y = 0.
#ifndef DEMO_SHOW_H
#define DEMO_SHOW_H

#include <mote/mote.h>

enum { SHOW_SHELLS = 5 };

// Draw layers. The lake reflects those up to SHOW_FIREWORKS.
enum { SHOW_SKY = -1, SHOW_FIREWORKS, SHOW_LAKE, SHOW_FOREGROUND };

typedef struct show {
    mote_world *world;
    mote_effect *shells[SHOW_SHELLS];
    int next_shell;
    mote_emitter comet;
} show;

// Destroy `self->world` whether or not this succeeds.
bool show_create(show *self, mote_error *error);

// Bursts a shell at once, of each kind in turn.
void show_burst(show *self, mote_vec3 position);

#endif
