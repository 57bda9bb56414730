// The sprite batches of one renderer.
#ifndef MOTE_GL_SPRITE_BATCH_H
#define MOTE_GL_SPRITE_BATCH_H

#include "gl/errors.h"
#include "gl/ring.h"
#include "gl/vertex_input.h"

// What they share. Everything that it points at must outlive them.
typedef struct mote_gl_sprite_batches {
    const mote_allocator *allocator;
    mote_gl_errors *errors;
    mote_materials *materials;
    mote_gl_shading_cache *cache;
    mote_gl_vertex_input *input;
    mote_gl_ring empty_ring;  // which each of their rings starts as
    int64_t *draws;           // counts their draw calls
    mote_sprite_batch *first; // of a linked list; NULL to begin with
} mote_gl_sprite_batches;

// Reports a failure, and returns NULL.
mote_sprite_batch *mote_gl_add_sprite_batch(mote_gl_sprite_batches *batches);

// Destroys every sprite batch. With `lost` it makes no GL call.
void mote_gl_release_sprite_batches(mote_gl_sprite_batches *batches, bool lost);

#endif
