// The public call that gives an emitter its own vertices.
#include "sim/instance.h"
#include "sim/services.h"
#include "sim/skin.h"

static mote_result check_vertices(mote_world *world, const char *name, const mote_vec3 *vertices,
                                  int count) {
    for (int i = 0; vertices && i < count; i++) {
        if (!mote_bounded(vertices[i], MOTE_MAX_MAGNITUDE)) {
            return mote_world_fail(
                world, MOTE_ERROR_INVALID,
                "%s[%d] is (%g, %g, %g), but each part must be a number within %g", name, i,
                (double)vertices[i].x, (double)vertices[i].y, (double)vertices[i].z,
                (double)MOTE_MAX_MAGNITUDE);
        }
    }
    return MOTE_OK;
}

mote_result mote_emitter_set_vertices(mote_world *world, mote_emitter emitter, int layer,
                                      const mote_vec3 *positions, const mote_vec3 *normals,
                                      int vertex_count) {
    mote_instance *instance = mote_instance_find(world, emitter);
    if (!instance) {
        return MOTE_ERROR_STALE;
    }
    if (mote_world_check(world, "layer", layer, 0, mote_layer_count(instance) - 1) != MOTE_OK) {
        return MOTE_ERROR_INVALID;
    }
    const mote_shape *shape = &instance->effect->compiled.def.layers[layer].shape;
    if (shape->kind != MOTE_SHAPE_MESH) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "layers[%d].shape.kind is not mesh, so it has no vertices", layer);
    }
    if (!positions) {
        mote_skins_free(&world->def.allocator, instance, layer);
        return MOTE_OK;
    }
    if (vertex_count != shape->mesh.vertex_count) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "vertex_count is %d, but layers[%d].shape.mesh has %d vertices",
                               vertex_count, layer, shape->mesh.vertex_count);
    }
    if (check_vertices(world, "positions", positions, vertex_count) != MOTE_OK ||
        check_vertices(world, "normals", normals, vertex_count) != MOTE_OK) {
        return MOTE_ERROR_INVALID;
    }
    mote_skin *skin = mote_skin_obtain(&world->def.allocator, instance, layer);
    if (!skin) {
        return mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for an emitter's vertices");
    }
    const size_t bytes = (size_t)vertex_count * sizeof *positions;
    memcpy(skin->vertices, positions, bytes);
    skin->has_normals = normals != NULL;
    if (normals) {
        memcpy(skin->vertices + vertex_count, normals, bytes);
    }
    return MOTE_OK;
}
