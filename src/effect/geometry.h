// Making the triangles that a layer's geometry stands for.
#ifndef MOTE_EFFECT_GEOMETRY_H
#define MOTE_EFFECT_GEOMETRY_H

#include "base/memory.h"

#include <mote/mesh.h>

// A mesh with every array, unit normals, and radii of 1. It is allocated from `arena`, whose
// `failed` says whether it could be. `geometry` must be valid.
mote_mesh mote_triangulate(const mote_geometry *geometry, mote_arena *arena,
                           const mote_allocator *allocator);

#endif
