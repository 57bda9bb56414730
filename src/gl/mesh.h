// The meshes of mesh particles, in static buffers that are cached by their contents.
#ifndef MOTE_GL_MESH_H
#define MOTE_GL_MESH_H

#include "effect/form.h"
#include "gl/cache.h"

// A vertex is this many attributes of four floats: the position and u, the normal and v, and the
// colour. They take the first locations.
enum { MOTE_GL_MESH_ATTRIBUTES = 3 };

typedef struct mote_gl_mesh {
    mote_gl_entry entry;
    GLuint vertices, indices; // 32-bit triangles
    GLsizei index_count;
} mote_gl_mesh;

mote_gl_cache mote_gl_mesh_cache(const mote_gl_api *api, const mote_allocator *allocator);

// Uploads the form's mesh if it is new. NULL on failure.
const mote_gl_mesh *mote_gl_find_mesh(mote_gl_cache *cache, const mote_form *form,
                                      mote_error *error);

#endif
