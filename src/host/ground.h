// A level floor with a grid, which fades out with distance. It writes depth, and is not drawn from
// below. host/scene.h says what GL state it expects.
#ifndef HOST_GROUND_H
#define HOST_GROUND_H

#include "host/host.h"

typedef struct host_ground host_ground;

typedef struct host_ground_def {
    mote_vec3 centre; // on the ground; the grid stays fixed to the world as this moves
    // About how much of the world is in view, in units. The ground ends a few times as far from its
    // centre, and its lines are a power of ten apart that suits.
    float scale;
    mote_color color, line_color; // as the target stores them; alpha is ignored
} host_ground_def;

// Returns NULL on failure. Destroying NULL does nothing.
host_ground *host_ground_create(host_context *host, mote_error *error);
void host_ground_destroy(host_ground *ground);

// Draws into the bound target, with a depth test.
void host_ground_draw(const host_ground *ground, const host_ground_def *def,
                      const mote_camera *camera);

#endif
