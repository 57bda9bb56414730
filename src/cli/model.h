// Reading OBJ and glTF models, for `mote convert`. The library itself reads none.
#ifndef CLI_MODEL_H
#define CLI_MODEL_H

#include "base/memory.h"

#include <mote/mesh.h>

// Joins all the triangles of a model's scene, in their places, into one mesh in `arena`. It keeps
// the model's origin, and is scaled so that its longest side is 1. A build without Assimp fails.
mote_result cli_read_model(const char *path, mote_arena *arena, mote_mesh *mesh, mote_error *error);

#endif
