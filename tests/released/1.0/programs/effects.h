// Effects that between them use every setting, a few to a layer.
#ifndef EFFECTS_H
#define EFFECTS_H

#include "report.h"

enum { TILES_SIDE = 16 };

typedef struct recipe {
    const char *name;
    int (*fill)(mote_world *world, mote_layer_def *layers); // returns how many layers
    bool solid;                                             // every layer is 3D
    bool still;                                             // it has colliders, which must not move
    float warmup;
} recipe;

extern const recipe recipes[];
extern const int recipe_count;

mote_effect *make_effect(mote_world *world, const char *name);

// A steady fan of dots, which the recipes start from.
mote_layer_def plain_layer(void);

// Two by two frames, each of its own colour and none symmetrical.
mote_image tiles_image(void);

#endif
