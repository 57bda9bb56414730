// Meshes, and the geometry that particles are drawn as.
#include "effect/table/geometry.h"
#include "effect/table/conditions.h"
#include "effect/table/rows.h"

#define OWNER mote_mesh
#define PER_VERTEX(member, floats)                                                                 \
    FIELD(2, member, PER_VERTEX, LIVE), .count_offset = offsetof(OWNER, vertex_count),             \
                                        .width = (floats)
static const mote_field mesh_fields[] = {
    {FIELD(2, positions, POINTS, LIVE), COUNT(vertex_count, 0, MOTE_MAX_MESH_VERTICES),
     .help = "The vertices."},
    {FIELD(2, triangles, TRIANGLES, LIVE), COUNT(triangle_count, 0, MOTE_MAX_MESH_TRIANGLES),
     .help = "Three vertex indices each, from 0, anticlockwise as seen from outside."},
    {PER_VERTEX(normals, 3), LIMITS(-BIG, BIG),
     .help = "A normal for each vertex; with none, each triangle is flat."},
    {PER_VERTEX(uvs, 2), LIMITS(-1e6, 1e6),
     .help = "Texture coordinates for each vertex, with v = 0 at the top of the image."},
    {PER_VERTEX(colors, 4), LIMITS(0, 1), .help = "Red, green, blue and alpha for each vertex."},
};
const mote_record mote_mesh_record = RECORD("mesh", mesh_fields, NULL);
#undef OWNER

#define KIND_IS(name) (in->layer->look.geometry.kind == MOTE_GEOMETRY_##name)

CONDITION(not_quad, "a geometry.kind other than quad", !KIND_IS(QUAD));
CONDITION(built_in, "a geometry.kind of ring, cylinder, cone or sphere",
          !KIND_IS(QUAD) && !KIND_IS(MESH));
CONDITION(ring, "a geometry.kind of ring", KIND_IS(RING));
CONDITION(cylinder, "a geometry.kind of cylinder", KIND_IS(CYLINDER));
CONDITION(has_ends, "a geometry.kind of cylinder or cone", KIND_IS(CYLINDER) || KIND_IS(CONE));
CONDITION(own_mesh, "a geometry.kind of mesh", KIND_IS(MESH));

#define RADIUS(member) FIELD(2, member, VALUE, LIVE), LIMITS(0, 1e3), SLIDER(0, 2)

#define OWNER mote_geometry
static const mote_choice kinds[] = {
    {"quad", 2}, {"ring", 2}, {"cylinder", 2}, {"cone", 2}, {"sphere", 2}, {"mesh", 2}, {0}};
static const mote_field geometry_fields[] = {
    {CHOICE(2, kind, kinds, LIVE),
     .help = "A ring lies in the quad's plane. The kinds after it are solids, which stand along "
             "their emitter's y unless they are given another facing."},
    {FIELD(2, segments, INT, LIVE), LIMITS(3, MOTE_MAX_SEGMENTS), SLIDER(3, 96),
     .needs = {&built_in}, .help = "How many straight pieces the arc is made of."},
    {FIELD(2, arc, RANGE, LIVE | ANGLE), LIMITS(TURNS(-100), TURNS(100)), SLIDER(0, TURNS(1)),
     .unit = "degrees", .needs = {&built_in},
     .help = "The part of a full turn that is drawn: from +x, toward a ring's +y or a solid's -z."},
    {RADIUS(inner), .needs = {&ring},
     .help = "A ring's inner radius over life, as a factor on half of the size."},
    {RADIUS(outer), .needs = {&ring}, .help = "A ring's outer radius over life."},
    {RADIUS(bottom), .needs = {&has_ends},
     .help = "The bottom's radius over life, as a factor on half of the size."},
    {RADIUS(top), .needs = {&cylinder}, .help = "The top's radius over life."},
    {FIELD(2, capped, BOOL, LIVE), .needs = {&has_ends}, .help = "Closes the ends."},
    {FIELD(2, gradient, GRADIENT, LIVE), .needs = {&built_in},
     .help = "The colour from the inner edge to the outer, or from the bottom to the top."},
    {FIELD(2, arc_gradient, GRADIENT, LIVE), .needs = {&built_in},
     .help = "The colour from the start of the arc to its end."},
    {GROUP(2, mesh, mote_mesh_record), .needs = {&own_mesh},
     .help = "Your own model, which is scaled by the particle's size."},
    {FIELD(2, two_sided, BOOL, LIVE), .needs = {&not_quad}, .help = "Draws back faces too."},
    {FIELD(2, depth_write, BOOL, LIVE), .needs = {&not_quad, &mote_needs_3d},
     .help = "Writes to the depth buffer, so that opaque particles hide what is behind them."},
    {FIELD(2, shading, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 1), .needs = {&not_quad},
     .help = "Darkens faces that are turned from a light above the camera, to show their form."},
};
const mote_record mote_geometry_record = RECORD("geometry", geometry_fields, NULL);
#undef OWNER
