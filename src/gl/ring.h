// A ring of GL buffers that frames are written into in turn. Where buffers can stay mapped, a fence
// on each keeps it from being written while the GPU reads it; elsewhere each frame is copied.
#ifndef MOTE_GL_RING_H
#define MOTE_GL_RING_H

#include "base/memory.h"
#include "gl/api.h"

typedef struct mote_gl_slot {
    GLuint buffer;
    size_t size;  // of the buffer, in bytes
    size_t start; // where a frame begins in it
    char *memory; // that offset, mapped
    GLsync fence; // after the last draw that read it
} mote_gl_slot;

// Set the first five fields and zero the rest.
typedef struct mote_gl_ring {
    const mote_gl_api *api;
    const mote_allocator *allocator;
    uint64_t *waits; // counts each time that the GPU is waited for
    bool persistent;
    int slot_count;

    mote_gl_slot slots[MOTE_GL_MAX_FRAMES_IN_FLIGHT];
    int current;        // the slot that holds the latest frame
    size_t growth_size; // what a slot grows to, so that all soon stop growing
    mote_array staging; // bytes; what the copying path writes into
} mote_gl_ring;

// Gives `bytes` (not 0) of write-only memory, aligned to 64, for the next frame. On failure the
// latest frame stays.
mote_result mote_gl_ring_begin(mote_gl_ring *ring, size_t bytes, void **memory, mote_error *error);

// Makes what was written the latest frame. On failure there is none.
mote_result mote_gl_ring_end(mote_gl_ring *ring, mote_error *error);

// Call after each run of draws that read the latest frame.
void mote_gl_ring_fence(mote_gl_ring *ring);

// Whether a buffer texture can cover the latest frame.
bool mote_gl_ring_can_fetch(const mote_gl_ring *ring);

size_t mote_gl_ring_bytes(const mote_gl_ring *ring);

// Leaves the ring empty and usable. With `lost` it makes no GL call.
void mote_gl_ring_release(mote_gl_ring *ring, bool lost);

// Replaces a buffer's store, first making the buffer if `*buffer` is 0. WebGL fixes a buffer's kind
// at its first binding, so `target` is GL_ELEMENT_ARRAY_BUFFER for indices and GL_ARRAY_BUFFER for
// all else.
mote_result mote_gl_upload_buffer(const mote_gl_api *api, GLenum target, GLuint *buffer,
                                  const void *bytes, size_t size, GLenum usage, mote_error *error);

#endif
