// Index buffers, which never change from frame to frame.
#ifndef MOTE_GL_INDICES_H
#define MOTE_GL_INDICES_H

#include "gl/api.h"

enum { MOTE_GL_QUADS_IN_INSTANCE = 128 };

// 16-bit triangles for the quads of one instance, each of four vertices in reading order.
mote_result mote_gl_make_quad_indices(const mote_gl_api *api, GLuint *buffer, mote_error *error);

// Fails with MOTE_ERROR_LIMIT if indices cannot reach so many. ES 3.0 promises only 2^24.
mote_result mote_gl_check_vertex_count(const mote_gl_api *api, uint64_t count, mote_error *error);

// 32-bit triangles for ribbons with one number of points. Zeroed, it is empty.
typedef struct mote_gl_ribbon_indices {
    GLuint buffer;
    uint32_t capacity; // ribbons
} mote_gl_ribbon_indices;

// The buffer keeps its name as it grows. On failure its capacity may be 0.
mote_result mote_gl_reserve_ribbon_indices(const mote_gl_api *api, const mote_allocator *allocator,
                                           mote_gl_ribbon_indices *indices, uint32_t ribbons,
                                           uint32_t points, mote_error *error);

static inline size_t mote_gl_indices_in_ribbon(uint32_t points) {
    return 6 * ((size_t)points - 1);
}

#endif
