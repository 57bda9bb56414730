#include "gl/ring.h"

#include "base/error.h"
#include "gl/state.h"

#include <string.h>

enum { ALIGNMENT = 64, PAGE_BYTES = 4096, TIMEOUT_SECONDS = 30 };

#define NANOSECONDS 1000000000U

static mote_result fail_buffer(mote_error *error, const char *what, size_t bytes) {
    return mote_fail(error, MOTE_ERROR_GL, "OpenGL could not %s a buffer of %llu bytes", what,
                     (unsigned long long)bytes);
}

// glGetError would take the host's errors from it, so failure is told from the buffer's size. WebGL
// is not asked: that stalls it, and it checks each draw against the size anyway.
static bool bound_buffer_has_size(const mote_gl_api *api, GLenum target, size_t size) {
    if (api->webgl) {
        return true;
    }
    GLint64 actual = 0;
    api->gl.GetBufferParameteri64v(target, GL_BUFFER_SIZE, &actual);
    return (uint64_t)actual == size;
}

mote_result mote_gl_upload_buffer(const mote_gl_api *api, GLenum target, GLuint *buffer,
                                  const void *bytes, size_t size, GLenum usage, mote_error *error) {
    bool is_new = !*buffer;
    if (is_new) {
        api->gl.GenBuffers(1, buffer);
    }
    if (!*buffer) {
        return fail_buffer(error, "make", size);
    }
    GLuint saved = mote_gl_bind_buffer(api, target, *buffer);
    if (is_new) {
        mote_gl_label(api, GL_BUFFER, *buffer, target == GL_ARRAY_BUFFER ? "vertices" : "indices");
    }
    api->gl.BufferData(target, (GLsizeiptr)size, bytes, usage);
    bool stored = bound_buffer_has_size(api, target, size);
    mote_gl_restore_buffer(api, target, saved);
    return stored ? MOTE_OK : fail_buffer(error, "allocate", size);
}

static void drop_fence(const mote_gl_api *api, mote_gl_slot *slot) {
    if (slot->fence) {
        api->gl.DeleteSync(slot->fence);
        slot->fence = NULL;
    }
}

// Deleting unmaps, and GL keeps the store for the draws that are still queued.
static void delete_slot(const mote_gl_api *api, mote_gl_slot *slot) {
    drop_fence(api, slot);
    if (slot->buffer) {
        api->gl.DeleteBuffers(1, &slot->buffer);
    }
}

static mote_result map_slot(const mote_gl_api *api, mote_gl_slot *slot, mote_error *error) {
    const GladGLContext *gl = &api->gl;
    const GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    gl->GenBuffers(1, &slot->buffer);
    if (!slot->buffer) {
        return fail_buffer(error, "make", slot->size);
    }
    GLuint saved = mote_gl_bind_buffer(api, GL_ARRAY_BUFFER, slot->buffer);
    mote_gl_label(api, GL_BUFFER, slot->buffer, "mapped particles");
    gl->BufferStorage(GL_ARRAY_BUFFER, (GLsizeiptr)slot->size, NULL, flags);
    bool stored = bound_buffer_has_size(api, GL_ARRAY_BUFFER, slot->size);
    char *mapped =
        stored ? gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)slot->size, flags) : NULL;
    mote_gl_restore_buffer(api, GL_ARRAY_BUFFER, saved);
    if (!mapped) {
        gl->DeleteBuffers(1, &slot->buffer);
        return fail_buffer(error, stored ? "map" : "allocate", slot->size);
    }
    // Only GL 4.2 and later promise an aligned mapping.
    slot->start = (ALIGNMENT - (uintptr_t)mapped % ALIGNMENT) % ALIGNMENT;
    slot->memory = mapped + slot->start;
    return MOTE_OK;
}

static mote_result grow_slot(mote_gl_ring *ring, mote_gl_slot *slot, size_t bytes,
                             mote_error *error) {
    mote_gl_slot grown = {.size = ring->growth_size};
    if (grown.size < bytes + ALIGNMENT) {
        grown.size = ((bytes + bytes / 4 + ALIGNMENT) / PAGE_BYTES + 1) * PAGE_BYTES;
    }
    mote_result result = map_slot(ring->api, &grown, error);
    if (result == MOTE_OK) {
        delete_slot(ring->api, slot);
        *slot = grown;
        ring->growth_size = grown.size;
    }
    return result;
}

static mote_result wait_for_slot(mote_gl_ring *ring, mote_gl_slot *slot, mote_error *error) {
    const GladGLContext *gl = &ring->api->gl;
    GLenum status = slot->fence ? gl->ClientWaitSync(slot->fence, 0, 0) : GL_ALREADY_SIGNALED;
    *ring->waits += status == GL_TIMEOUT_EXPIRED;
    for (int second = 0; status == GL_TIMEOUT_EXPIRED && second < TIMEOUT_SECONDS; second++) {
        status = gl->ClientWaitSync(slot->fence, GL_SYNC_FLUSH_COMMANDS_BIT, NANOSECONDS);
    }
    if (status == GL_TIMEOUT_EXPIRED) {
        return mote_fail(error, MOTE_ERROR_GL, "the GPU has not finished a frame in %d seconds",
                         TIMEOUT_SECONDS);
    }
    if (status != GL_ALREADY_SIGNALED && status != GL_CONDITION_SATISFIED) {
        return mote_fail(error, MOTE_ERROR_GL,
                         "waiting for the GPU failed; the context may be lost or not current");
    }
    drop_fence(ring->api, slot);
    return MOTE_OK;
}

static mote_result begin_copy(mote_gl_ring *ring, size_t bytes, void **memory, mote_error *error) {
    ring->staging.count = 0;
    if (!mote_array_reserve(&ring->staging, ring->allocator, bytes, 1)) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for %llu bytes of draw data",
                         (unsigned long long)bytes);
    }
    ring->staging.count = bytes;
    *memory = ring->staging.items;
    return MOTE_OK;
}

mote_result mote_gl_ring_begin(mote_gl_ring *ring, size_t bytes, void **memory, mote_error *error) {
    if (!ring->persistent) {
        return begin_copy(ring, bytes, memory, error);
    }
    int next = (ring->current + 1) % ring->slot_count;
    mote_gl_slot *slot = &ring->slots[next];
    mote_result result = slot->size - slot->start < bytes ? grow_slot(ring, slot, bytes, error)
                                                          : wait_for_slot(ring, slot, error);
    if (result == MOTE_OK) {
        ring->current = next;
        *memory = slot->memory;
    }
    return result;
}

mote_result mote_gl_ring_end(mote_gl_ring *ring, mote_error *error) {
    if (ring->persistent) {
        return MOTE_OK;
    }
    mote_gl_slot *slot = &ring->slots[ring->current];
    mote_result result =
        mote_gl_upload_buffer(ring->api, GL_ARRAY_BUFFER, &slot->buffer, ring->staging.items,
                              ring->staging.count, GL_STREAM_DRAW, error);
    slot->size = result == MOTE_OK ? ring->staging.count : 0;
    return result;
}

void mote_gl_ring_fence(mote_gl_ring *ring) {
    if (!ring->persistent) {
        return;
    }
    mote_gl_slot *slot = &ring->slots[ring->current];
    drop_fence(ring->api, slot);
    slot->fence = ring->api->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!slot->fence) {
        ring->api->gl.Finish();
        ++*ring->waits;
    }
}

bool mote_gl_ring_can_fetch(const mote_gl_ring *ring) {
    size_t limit = ring->api->fetch_bytes;
    return limit > 0 && ring->slots[ring->current].size <= limit;
}

size_t mote_gl_ring_bytes(const mote_gl_ring *ring) {
    size_t bytes = 0;
    for (int i = 0; i < ring->slot_count; i++) {
        bytes += ring->slots[i].size;
    }
    return bytes;
}

void mote_gl_ring_release(mote_gl_ring *ring, bool lost) {
    for (int i = 0; i < ring->slot_count && !lost; i++) {
        delete_slot(ring->api, &ring->slots[i]);
    }
    memset(ring->slots, 0, sizeof ring->slots);
    ring->growth_size = 0;
    mote_array_release(&ring->staging, ring->allocator);
}
