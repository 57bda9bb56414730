// A world as plain arrays, for drawing it yourself with Vulkan, Metal, SDL_Renderer or the sprite
// batch in <mote/gl.h>.
#ifndef MOTE_EXPORT_H
#define MOTE_EXPORT_H

#include "base.h"
#include "material.h"
#include "mesh.h"

// The floats of one sprite: x, y, rotation, width, height, alpha, frame. The height is drawn times
// the frame's height over its width, so equal sizes keep the image's shape. A negative width
// or height mirrors the image. An emitter's negative y scale does that only if the export is given
// a y-up camera, or the world is `y_down`, since it is also a way to suit a y-down camera.
#define MOTE_SPRITE_FLOATS 7

// The floats of one trail vertex: x, y, u along the trail and v across it.
#define MOTE_TRAIL_VERTEX_FLOATS 4

// A particle that is drawn as a mesh. So is a quad that a sprite cannot stand for: one with a 3D
// rotation, or whose facing follows its emitter.
typedef struct mote_mesh_particle {
    // From the mesh to the world, column by column as GL has it. It may mirror, and in a 2D layer
    // it has no depth.
    float transform[16];
    // Factors on x and y of a ring's vertices, or on x and z of a cylinder's or cone's, before the
    // transform: the first where v is 0, changing evenly to the second where it is 1.
    float radii[2];
    mote_color color; // straight alpha
    float intensity;
    int frame;
} mote_mesh_particle;

// Sprites, trail triangles or mesh particles, of which it has one kind, that share a material.
typedef struct mote_run {
    mote_material material;
    int draw_layer;
    mote_box bounds;

    int sprite_count;
    const float *sprites;
    const uint32_t *sprite_colors; // 0xRRGGBB
    const float *sprite_z;         // NULL where every z is 0

    int vertex_count;
    const float *vertices;
    const uint8_t *vertex_colors; // straight RGBA
    const float *vertex_z;        // NULL where every z is 0
    int index_count;
    const uint32_t *indices; // a triangle list

    // HDR factors on the red, green and blue of each sprite or vertex; NULL where all are 1.
    const float *intensities;

    int mesh_particle_count;
    const mote_mesh_particle *mesh_particles;
    // The effect owns these two until it is updated or freed. The mesh has every array.
    const mote_mesh *mesh;
    const mote_geometry *geometry;
    uint64_t mesh_hash; // of the mesh's contents, for keeping a copy on the GPU
} mote_run;

typedef struct mote_export {
    const mote_run *runs; // in draw order
    int run_count;
} mote_export;

// Fills `out` with arrays that the world owns until its next export. They hold what GL is given:
// sizes to 1 part in 2000, angles to 0.0001 (0.002 if aligned), and colours at 1024 points of life.
// A sprite cannot say a cross-fade, or a facing other than the camera. `camera` culls, sorts by
// depth, and turns aligned sprites and 3D ribbons toward the eye; with NULL nothing is culled and
// the eye looks along -z.
MOTE_API mote_result mote_world_export(mote_world *world, const mote_camera *camera,
                                       mote_export *out);

// Where a vertex of a run's mesh is in the world for one of its particles, for drawing with no
// instancing. It is zero if either index is out of range.
MOTE_API mote_vec3 mote_run_mesh_vertex(const mote_run *run, int particle, int vertex);

#endif
