#include "effect/geometry.h"

#include "base/maths.h"
#include "effect/track.h"

#define WHITE ((mote_color){1, 1, 1, 1})

typedef struct builder {
    mote_vec3 *positions, *normals;
    float *uvs;
    mote_color *colors;
    uint32_t *triangles;
    int vertex_count, triangle_count;
} builder;

static bool make_room(builder *out, int vertices, int triangles, mote_arena *arena,
                      const mote_allocator *allocator) {
    const size_t count = (size_t)vertices;
    *out = (builder){0};
    out->positions = mote_arena_allocate(arena, allocator, count * sizeof(mote_vec3));
    out->normals = mote_arena_allocate(arena, allocator, count * sizeof(mote_vec3));
    out->uvs = mote_arena_allocate(arena, allocator, count * 2 * sizeof(float));
    out->colors = mote_arena_allocate(arena, allocator, count * sizeof(mote_color));
    out->triangles =
        mote_arena_allocate(arena, allocator, (size_t)triangles * 3 * sizeof(uint32_t));
    return out->positions && out->normals && out->uvs && out->colors && out->triangles;
}

static void add_vertex(builder *out, mote_vec3 position, mote_vec3 normal, const float uv[2],
                       mote_color color) {
    const size_t i = (size_t)out->vertex_count++;
    out->positions[i] = position;
    out->normals[i] = normal;
    out->uvs[2 * i] = uv[0];
    out->uvs[2 * i + 1] = uv[1];
    out->colors[i] = color;
}

static void add_triangle(builder *out, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *indices = out->triangles + (size_t)out->triangle_count++ * 3;
    indices[0] = a;
    indices[1] = b;
    indices[2] = c;
}

static mote_mesh mesh_of(const builder *made) {
    return (mote_mesh){made->positions, made->vertex_count, made->triangles, made->triangle_count,
                       made->normals,   made->uvs,          made->colors};
}

// ---- The user's own ----

static void copy_vertex(builder *out, const mote_mesh *mesh, size_t i, mote_vec3 normal) {
    static const float centre[2] = {0.5F, 0.5F};
    add_vertex(out, mesh->positions[i], mote_normalize(normal, (mote_vec3){0, 0, 1}),
               mesh->uvs ? mesh->uvs + 2 * i : centre, mesh->colors ? mesh->colors[i] : WHITE);
}

// Flat triangles cannot share vertices.
static mote_mesh complete(const mote_mesh *mesh, mote_arena *arena,
                          const mote_allocator *allocator) {
    builder out;
    const int vertices = mesh->normals ? mesh->vertex_count : 3 * mesh->triangle_count;
    if (!make_room(&out, vertices, mesh->triangle_count, arena, allocator)) {
        return (mote_mesh){0};
    }
    for (size_t i = 0; mesh->normals && i < (size_t)vertices; i++) {
        copy_vertex(&out, mesh, i, mesh->normals[i]);
    }
    for (uint32_t first = 0; first < 3 * (uint32_t)mesh->triangle_count; first += 3) {
        const uint32_t *corners = mesh->triangles + first;
        if (mesh->normals) {
            add_triangle(&out, corners[0], corners[1], corners[2]);
            continue;
        }
        const mote_vec3 start = mesh->positions[corners[0]];
        const mote_vec3 none = {0, 0, 0};
        const mote_vec3 normal =
            mote_cross(mote_normalize(mote_subtract(mesh->positions[corners[1]], start), none),
                       mote_normalize(mote_subtract(mesh->positions[corners[2]], start), none));
        for (int i = 0; i < 3; i++) {
            copy_vertex(&out, mesh, corners[i], normal);
        }
        add_triangle(&out, first, first + 1, first + 2);
    }
    return mesh_of(&out);
}

// ---- Surfaces of revolution ----

// One circle of vertices. For a ring, `height` and `rise` are along z.
typedef struct row {
    float radius, height;
    float outward, rise; // the normal
    float across;        // from 0 at the inner edge or the bottom, to 1
    mote_color color;
    bool joins_last;
} row;

enum { MOST_ROWS = MOTE_MAX_SEGMENTS / 2 + MOTE_MAX_KEYS + 8 };

typedef struct profile {
    row rows[MOST_ROWS];
    int count;
} profile;

static mote_color color_at(const mote_pieces channels[4], float t) {
    float levels[4];
    for (int c = 0; c < 4; c++) {
        levels[c] = mote_clamp(mote_curve_at(channels[c], t), 0, 1);
    }
    return (mote_color){levels[0], levels[1], levels[2], levels[3]};
}

static void add_side_row(profile *out, mote_geometry_kind kind, float across, mote_color color) {
    const bool joins = out->count > 0 && out->rows[out->count - 1].rise >= 0; // not to a cap
    out->rows[out->count++] = kind == MOTE_GEOMETRY_RING
                                  ? (row){0.5F, 0, 0, 1, across, color, joins}
                                  : (row){0.5F, across - 0.5F, 1, 0, across, color, joins};
}

// A row at each of the gradient's stops draws it exactly, steps included.
static void trace_straight(profile *out, const mote_geometry *geometry) {
    const mote_stop white = {0, WHITE};
    const int count = mote_max_int(geometry->gradient.count, 1);
    const mote_stop *stops = geometry->gradient.count > 0 ? geometry->gradient.stops : &white;
    const mote_stop last = stops[count - 1];
    const bool capped = geometry->capped && geometry->kind != MOTE_GEOMETRY_RING;
    if (capped) {
        out->rows[out->count++] = (row){0, -0.5F, 0, -1, 0, stops->color, false};
        out->rows[out->count++] = (row){0.5F, -0.5F, 0, -1, 0, stops->color, true};
    }
    if (stops->time > 0) {
        add_side_row(out, geometry->kind, 0, stops->color);
    }
    for (int i = 0; i < count; i++) {
        add_side_row(out, geometry->kind, stops[i].time, stops[i].color);
    }
    if (last.time < 1) {
        add_side_row(out, geometry->kind, 1, last.color);
    }
    if (capped && geometry->kind == MOTE_GEOMETRY_CYLINDER) {
        out->rows[out->count++] = (row){0.5F, 0.5F, 0, 1, 1, last.color, false};
        out->rows[out->count++] = (row){0, 0.5F, 0, 1, 1, last.color, true};
    }
}

static void trace_sphere(profile *out, int segments, const mote_pieces gradient[4]) {
    const int bands = (segments + 1) / 2;
    for (int i = 0; i <= bands; i++) {
        const float across = (float)i / (float)bands;
        double sine = 0;
        double cosine = 0;
        mote_sin_cos(MOTE_PI * i / bands, &sine, &cosine);
        out->rows[out->count++] =
            (row){(float)sine / 2, (float)-cosine / 2,         (float)sine, (float)-cosine,
                  across,          color_at(gradient, across), i > 0};
    }
}

// Angles go anticlockwise about the axis, which is z for a ring and y for a solid.
static mote_vec3 revolved(bool is_ring, double angle, float radius, float height) {
    double sine = 0;
    double cosine = 0;
    mote_sin_cos(angle, &sine, &cosine);
    const float x = (float)cosine * radius;
    const float y = (float)sine * radius;
    return is_ring ? (mote_vec3){x, y, height} : (mote_vec3){x, height, -y};
}

static void add_row(builder *out, const mote_geometry *geometry, const row *at,
                    const mote_pieces arc_gradient[4]) {
    const bool is_ring = geometry->kind == MOTE_GEOMETRY_RING;
    const uint32_t columns = (uint32_t)geometry->segments + 1;
    for (uint32_t i = 0; i < columns; i++) {
        const float along = (float)i / (float)geometry->segments;
        const double angle = mote_lerp(geometry->arc.min, geometry->arc.max, along);
        const mote_color a = color_at(arc_gradient, along);
        const mote_color b = at->color;
        // Round a ring u runs clockwise, so that from the front the image is not mirrored.
        const float uv[2] = {is_ring ? 1 - along : along, 1 - at->across};
        const uint32_t own = (uint32_t)out->vertex_count;
        add_vertex(out, revolved(is_ring, angle, at->radius, at->height),
                   revolved(is_ring, angle, at->outward, at->rise), uv,
                   (mote_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a});
        if (i > 0 && at->joins_last) {
            const uint32_t sides[2] = {own - columns, own - 1};
            add_triangle(out, own - columns - 1, sides[is_ring], own);
            add_triangle(out, own - columns - 1, own, sides[!is_ring]);
        }
    }
}

static mote_mesh revolve(const mote_geometry *geometry, mote_arena *arena,
                         const mote_allocator *allocator) {
    mote_pieces gradient[4];
    mote_pieces arc_gradient[4];
    mote_compile_gradient(gradient, geometry->gradient, arena, allocator);
    mote_compile_gradient(arc_gradient, geometry->arc_gradient, arena, allocator);
    profile outline = {.count = 0};
    if (geometry->kind == MOTE_GEOMETRY_SPHERE) {
        trace_sphere(&outline, geometry->segments, gradient);
    } else {
        trace_straight(&outline, geometry);
    }
    builder out;
    if (!make_room(&out, outline.count * (geometry->segments + 1),
                   outline.count * geometry->segments * 2, arena, allocator)) {
        return (mote_mesh){0};
    }
    for (int i = 0; i < outline.count; i++) {
        add_row(&out, geometry, &outline.rows[i], arc_gradient);
    }
    return mesh_of(&out);
}

mote_mesh mote_triangulate(const mote_geometry *geometry, mote_arena *arena,
                           const mote_allocator *allocator) {
    static const mote_vec3 corners[] = {
        {-0.5F, 0.5F, 0}, {0.5F, 0.5F, 0}, {-0.5F, -0.5F, 0}, {0.5F, -0.5F, 0}};
    static const mote_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const float uvs[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static const uint32_t triangles[] = {0, 2, 1, 1, 2, 3};
    switch (geometry->kind) {
    case MOTE_GEOMETRY_QUAD:
        return complete(&(mote_mesh){corners, 4, triangles, 2, normals, uvs, NULL}, arena,
                        allocator);
    case MOTE_GEOMETRY_MESH:
        return complete(&geometry->mesh, arena, allocator);
    default:
        return revolve(geometry, arena, allocator);
    }
}
