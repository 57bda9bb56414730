// The tables for spawning evenly over a shape's image or mesh.
#ifndef MOTE_EFFECT_SURFACE_H
#define MOTE_EFFECT_SURFACE_H

#include "base/memory.h"

#include <mote/effect.h>

// Its parts are a mesh's triangles, or the pixels of an image that are not transparent.
typedef struct mote_surface {
    int count;              // 0 for any other shape
    const float *shares;    // of all spawns, those that go to earlier parts
    const uint32_t *pixels; // each one's column, plus its row times 65536
    bool colored;           // it tints its particles
    mote_vec3 normal_scale; // keeps a mesh's normals square to it, once both are scaled
} mote_surface;

// Allocates from `arena`, whose `failed` says whether it could. `shape` must be valid.
mote_surface mote_compile_surface(const mote_shape *shape, mote_arena *arena,
                                  const mote_allocator *allocator);

#endif
