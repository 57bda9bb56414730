// Single features to add to the fountain, so that each one's cost can be measured.
#ifndef STRESS_EXTRAS_H
#define STRESS_EXTRAS_H

#include <mote/mote.h>

typedef enum feature {
    WITH_NOTHING,
    WITH_3D,
    WITH_SIZE_CURVE,
    WITH_RANDOM_COLOR,
    WITH_FLIPBOOK,
    WITH_ALIGNMENT,
    WITH_ATTRACTOR,
    WITH_NOISE,
    WITH_COLLIDER,
    WITH_CRUISE,
    WITH_ORBIT,
    WITH_DEPTH_ORDER,
    WITH_MESH,
    WITH_TILES,
    WITH_TERRAIN,
    WITH_CALLBACK,
    FEATURES
} feature;

extern const char *const feature_names[FEATURES + 1]; // ends with NULL

void add_feature(mote_layer_def *layer, feature which);

// For the features that are the world's. Fails in a revision that is too old to have them.
bool add_level(mote_world *world, feature which, mote_error *error);

#endif
