// Triangle meshes, and the geometry that a layer's particles are drawn as.
#ifndef MOTE_MESH_H
#define MOTE_MESH_H

#include "base.h"
#include "value.h"

#define MOTE_MAX_MESH_VERTICES 65536
#define MOTE_MAX_MESH_TRIANGLES 131072
#define MOTE_MAX_SEGMENTS 256

// Zero it, and set what you have. Each of the three optional arrays has an entry for each vertex.
typedef struct mote_mesh {
    const mote_vec3 *positions;
    int vertex_count;
    const uint32_t *triangles; // three indices each, anticlockwise as seen from outside
    int triangle_count;
    const mote_vec3 *normals; // of any length; with NULL, each triangle is flat
    const float *uvs;         // u and v, with v = 0 at the top of the image; with NULL, its centre
    const mote_color *colors; // factors on the particle's colour; with NULL, white
} mote_mesh;

// A built-in kind fills the particle's size: a box of its width, height and depth. The image's u
// goes round it, and the image's top is at its outer edge or its top.
typedef enum mote_geometry_kind {
    MOTE_GEOMETRY_QUAD,
    MOTE_GEOMETRY_RING,     // in the quad's plane: a ring, a disc or, with `arc`, a slash
    MOTE_GEOMETRY_CYLINDER, // along y
    MOTE_GEOMETRY_CONE,     // with its tip toward +y
    MOTE_GEOMETRY_SPHERE,
    MOTE_GEOMETRY_MESH // `mesh`, times the particle's size
} mote_geometry_kind;

// Live. MOTE_DOT and MOTE_GLOW are plain white on all but a quad; use `gradient` for soft edges.
//
// The kinds from the cylinder on are *solids*. A solid has no front to turn to the camera, so in a
// 3D layer with MOTE_FACE_CAMERA it has its emitter's axes, and `align` points its +x in any
// direction. In a 2D layer it is drawn flat, as an orthographic camera would see it.
typedef struct mote_geometry {
    mote_geometry_kind kind;
    int segments;   // of a built-in kind, round its arc; default 32
    mote_range arc; // from +x, toward a ring's +y or a solid's -z; default 0 to 2 pi

    // Radii over life, as factors on half of the size.
    mote_value inner, outer; // of a ring; default 0.5 and 1
    mote_value bottom, top;  // of a cylinder, and `bottom` of a cone; default 1
    bool capped;             // closes the ends of a cylinder or cone

    // Factors on the particle's colour, over a built-in kind.
    mote_gradient gradient;     // from the inner edge to the outer, or from the bottom to the top
    mote_gradient arc_gradient; // from the start of the arc to its end

    mote_mesh mesh;

    bool two_sided;   // back faces are drawn too; default true
    bool depth_write; // for opaque solids that overlap; it needs a view with `depth_test`
    float shading;    // 0 to 1: darkens faces that are turned from a light above the camera
} mote_geometry;

#endif
