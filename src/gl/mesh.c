#include "gl/mesh.h"

#include "base/error.h"
#include "gl/ring.h"

#include <string.h>

enum { BUDGET = 64 << 20, VERTEX_FLOATS = 4 * MOTE_GL_MESH_ATTRIBUTES };

static void delete_buffers(const mote_gl_api *api, mote_gl_entry *entry) {
    const mote_gl_mesh *mesh = (const mote_gl_mesh *)entry;
    const GLuint buffers[] = {mesh->vertices, mesh->indices};
    api->gl.DeleteBuffers(2, buffers);
}

mote_gl_cache mote_gl_mesh_cache(const mote_gl_api *api, const mote_allocator *allocator) {
    return (mote_gl_cache){
        .api = api, .allocator = allocator, .delete_objects = delete_buffers, .budget = BUDGET};
}

static void interleave(const mote_mesh *mesh, float *out) {
    for (size_t i = 0; i < (size_t)mesh->vertex_count; i++, out += VERTEX_FLOATS) {
        const mote_vec3 at = mesh->positions[i];
        const mote_vec3 normal = mesh->normals[i];
        const mote_color color = mesh->colors[i];
        const float *uv = mesh->uvs + 2 * i;
        const float vertex[VERTEX_FLOATS] = {at.x,     at.y,  at.z,    uv[0],   normal.x, normal.y,
                                             normal.z, uv[1], color.r, color.g, color.b,  color.a};
        memcpy(out, vertex, sizeof vertex);
    }
}

const mote_gl_mesh *mote_gl_find_mesh(mote_gl_cache *cache, const mote_form *form,
                                      mote_error *error) {
    mote_gl_mesh *found = mote_gl_cache_find(cache, form->mesh_hash);
    if (found) {
        return found;
    }
    const mote_mesh *mesh = &form->mesh;
    const size_t vertex_bytes = (size_t)mesh->vertex_count * VERTEX_FLOATS * sizeof(float);
    const size_t index_bytes = (size_t)mesh->triangle_count * 3 * sizeof(uint32_t);
    float *vertices = mote_allocate(cache->allocator, vertex_bytes);
    if (!vertices) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a mesh");
        return NULL;
    }
    interleave(mesh, vertices);
    found =
        mote_gl_cache_add(cache, form->mesh_hash, sizeof *found, vertex_bytes + index_bytes, error);
    if (found) {
        found->index_count = 3 * mesh->triangle_count;
        if (mote_gl_upload_buffer(cache->api, GL_ARRAY_BUFFER, &found->vertices, vertices,
                                  vertex_bytes, GL_STATIC_DRAW, error) != MOTE_OK ||
            mote_gl_upload_buffer(cache->api, GL_ELEMENT_ARRAY_BUFFER, &found->indices,
                                  mesh->triangles, index_bytes, GL_STATIC_DRAW, error) != MOTE_OK) {
            mote_gl_cache_remove(cache, &found->entry);
            found = NULL;
        }
    }
    mote_release(cache->allocator, vertices, vertex_bytes);
    return found;
}
