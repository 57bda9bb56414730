#include "gl/indices.h"

#include "base/error.h"
#include "draw/planes.h"
#include "gl/ring.h"

mote_result mote_gl_make_quad_indices(const mote_gl_api *api, GLuint *buffer, mote_error *error) {
    static const int corners[6] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[MOTE_GL_QUADS_IN_INSTANCE * 6];
    for (int i = 0; i < MOTE_COUNT_OF(indices); i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    return mote_gl_upload_buffer(api, GL_ELEMENT_ARRAY_BUFFER, buffer, indices, sizeof indices,
                                 GL_STATIC_DRAW, error);
}

mote_result mote_gl_check_vertex_count(const mote_gl_api *api, uint64_t count, mote_error *error) {
    if (count > (uint64_t)api->max_index + 1) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "a draw has %llu vertices, but this GPU's GL_MAX_ELEMENT_INDEX is %lu",
                         (unsigned long long)count, (unsigned long)api->max_index);
    }
    return MOTE_OK;
}

mote_result mote_gl_reserve_ribbon_indices(const mote_gl_api *api, const mote_allocator *allocator,
                                           mote_gl_ribbon_indices *indices, uint32_t ribbons,
                                           uint32_t points, mote_error *error) {
    uint64_t groups = ((uint64_t)ribbons + MOTE_GROUP - 1) / MOTE_GROUP;
    if (mote_gl_check_vertex_count(api, groups * MOTE_GROUP * 2 * points, error) != MOTE_OK) {
        return MOTE_ERROR_LIMIT;
    }
    if (ribbons <= indices->capacity) {
        return MOTE_OK;
    }
    size_t each = mote_gl_indices_in_ribbon(points);
    uint64_t capacity = (uint64_t)ribbons + ribbons / 2 + MOTE_GROUP;
    if (capacity * each > INT32_MAX / 2) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "%lu ribbons of %lu points are more than one draw call can take",
                         (unsigned long)ribbons, (unsigned long)points);
    }
    size_t bytes = (size_t)capacity * each * sizeof(uint32_t);
    uint32_t *triangles = mote_allocate(allocator, bytes);
    if (!triangles) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the indices of %lu ribbons",
                         (unsigned long)ribbons);
    }
    for (uint32_t ribbon = 0; ribbon < capacity; ribbon++) {
        mote_ribbon_indices(triangles + ribbon * each, ribbon, points);
    }
    mote_result result = mote_gl_upload_buffer(api, GL_ELEMENT_ARRAY_BUFFER, &indices->buffer,
                                               triangles, bytes, GL_STATIC_DRAW, error);
    indices->capacity = result == MOTE_OK ? (uint32_t)capacity : 0;
    mote_release(allocator, triangles, bytes);
    return result;
}
