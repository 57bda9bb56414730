#include "cli/model.h"

#include "base/error.h"
#include "base/maths.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

// The arrays of the mesh that is being filled. An optional one is NULL if no part has it.
typedef struct joined {
    mote_vec3 *positions, *normals;
    float *uvs;
    mote_color *colors;
    uint32_t *triangles;
    size_t vertex_count, triangle_count;
} joined;

// Lines and points are parts of their own.
static bool is_surface(const struct aiMesh *part) {
    return part->mPrimitiveTypes & aiPrimitiveType_TRIANGLE;
}

static bool has_normals(const struct aiScene *scene) {
    bool found = false;
    for (size_t i = 0; i < scene->mNumMeshes; i++) {
        found |= is_surface(scene->mMeshes[i]) && scene->mMeshes[i]->mNormals;
    }
    return found;
}

static void add_part(joined *out, const struct aiMesh *part) {
    for (size_t i = 0; i < part->mNumFaces; i++, out->triangle_count++) {
        for (size_t k = 0; k < 3; k++) {
            out->triangles[3 * out->triangle_count + k] =
                (uint32_t)out->vertex_count + part->mFaces[i].mIndices[k];
        }
    }
    for (size_t i = 0; i < part->mNumVertices; i++) {
        const size_t to = out->vertex_count++;
        const struct aiVector3D at = part->mVertices[i];
        out->positions[to] = (mote_vec3){at.x, at.y, at.z};
        if (out->normals) {
            const struct aiVector3D normal = part->mNormals[i];
            out->normals[to] = (mote_vec3){normal.x, normal.y, normal.z};
        }
        if (out->uvs) {
            out->uvs[2 * to] = part->mTextureCoords[0] ? part->mTextureCoords[0][i].x : 0.5F;
            out->uvs[2 * to + 1] = part->mTextureCoords[0] ? part->mTextureCoords[0][i].y : 0.5F;
        }
        if (out->colors) {
            const struct aiColor4D c =
                part->mColors[0] ? part->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
            out->colors[to] = (mote_color){mote_clamp(c.r, 0, 1), mote_clamp(c.g, 0, 1),
                                           mote_clamp(c.b, 0, 1), mote_clamp(c.a, 0, 1)};
        }
    }
}

static void fit_to_unit(mote_vec3 *positions, size_t count) {
    float longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        mote_range range = {FLT_MAX, -FLT_MAX};
        for (size_t i = 0; i < count; i++) {
            const float part = mote_part(positions[i], axis);
            range = (mote_range){mote_min(part, range.min), mote_max(part, range.max)};
        }
        longest = mote_max(range.max - range.min, longest);
    }
    for (size_t i = 0; longest > 0 && longest < INFINITY && i < count; i++) {
        const mote_vec3 at = positions[i];
        positions[i] = (mote_vec3){at.x / longest, at.y / longest, at.z / longest};
    }
}

static mote_result join(const char *path, const struct aiScene *scene, mote_arena *arena,
                        mote_mesh *mesh, mote_error *error) {
    size_t vertices = 0;
    size_t triangles = 0;
    bool has_uvs = false;
    bool has_colors = false;
    for (size_t i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *part = scene->mMeshes[i];
        if (is_surface(part)) {
            vertices += part->mNumVertices;
            triangles += part->mNumFaces;
            has_uvs |= part->mTextureCoords[0] != NULL;
            has_colors |= part->mColors[0] != NULL;
        }
    }
    if (triangles == 0) {
        return mote_fail(error, MOTE_ERROR_FORMAT, "%s: the model has no triangles", path);
    }
    if (vertices > MOTE_MAX_MESH_VERTICES || triangles > MOTE_MAX_MESH_TRIANGLES) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "%s: the model has %zu vertices and %zu triangles, but a mesh may have %d "
                         "and %d; simplify it",
                         path, vertices, triangles, MOTE_MAX_MESH_VERTICES,
                         MOTE_MAX_MESH_TRIANGLES);
    }
    joined out = {0};
    out.positions = mote_arena_allocate(arena, NULL, vertices * sizeof(mote_vec3));
    out.normals =
        has_normals(scene) ? mote_arena_allocate(arena, NULL, vertices * sizeof(mote_vec3)) : NULL;
    out.uvs = has_uvs ? mote_arena_allocate(arena, NULL, vertices * 2 * sizeof(float)) : NULL;
    out.colors =
        has_colors ? mote_arena_allocate(arena, NULL, vertices * sizeof(mote_color)) : NULL;
    out.triangles = mote_arena_allocate(arena, NULL, triangles * 3 * sizeof(uint32_t));
    if (arena->failed) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "%s: out of memory", path);
    }
    for (size_t i = 0; i < scene->mNumMeshes; i++) {
        if (is_surface(scene->mMeshes[i])) {
            add_part(&out, scene->mMeshes[i]);
        }
    }
    fit_to_unit(out.positions, vertices);
    *mesh = (mote_mesh){out.positions, (int)vertices, out.triangles, (int)triangles,
                        out.normals,   out.uvs,       out.colors};
    return MOTE_OK;
}

mote_result cli_read_model(const char *path, mote_arena *arena, mote_mesh *mesh,
                           mote_error *error) {
    const struct aiScene *scene =
        aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                               aiProcess_SortByPType | aiProcess_PreTransformVertices);
    // A mesh with no normals is shaded flat, and is much smaller. One with some needs them all.
    const unsigned normals = scene && has_normals(scene) ? aiProcess_GenNormals : 0;
    scene = scene ? aiApplyPostProcessing(scene, normals | aiProcess_JoinIdenticalVertices |
                                                     aiProcess_FlipUVs)
                  : NULL;
    if (!scene) {
        return mote_fail(error, MOTE_ERROR_FORMAT, "%s: %s", path, aiGetErrorString());
    }
    const mote_result result = join(path, scene, arena, mesh, error);
    aiReleaseImport(scene);
    return result;
}
