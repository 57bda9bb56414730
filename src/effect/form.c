#include "effect/form.h"

#include "base/maths.h"
#include "effect/geometry.h"

static bool has_quads(const mote_layer_def *layer) {
    return !layer->look.hidden || layer->trail.kind == MOTE_TRAIL_STAMPS;
}

void mote_simplify_form(mote_layer_def *layer) {
    mote_look *look = &layer->look;
    if (!has_quads(layer)) {
        look->facing = MOTE_FACE_CAMERA;
        look->order = MOTE_ORDER_NEWEST_ON_TOP;
    } else if (look->geometry.kind != MOTE_GEOMETRY_QUAD && look->sizing == MOTE_SIZE_WIDTH) {
        look->sizing = MOTE_SIZE_SQUARE; // an image is wrapped round it, and does not shape it
    }
    look->geometry.depth_write &= layer->dimensions == MOTE_3D;
    if (look->geometry.kind == MOTE_GEOMETRY_QUAD) {
        look->geometry = mote_default_layer().look.geometry;
    }
}

static void compile_tracks(mote_form *form, const mote_look *look, mote_arena *arena,
                           const mote_allocator *allocator) {
    const mote_geometry *geometry = &look->geometry;
    const mote_value one = mote_constant(1);
    mote_value values[MOTE_FORM_TRACKS] = {look->rotation_x,
                                           look->rotation_y,
                                           mote_random(look->spin_x.min, look->spin_x.max),
                                           mote_random(look->spin_y.min, look->spin_y.max),
                                           geometry->kind >= MOTE_GEOMETRY_CYLINDER ? look->depth
                                                                                    : one,
                                           one,
                                           one};
    if (geometry->kind == MOTE_GEOMETRY_RING) {
        values[MOTE_FIRST_RADIUS] = geometry->outer;
        values[MOTE_LAST_RADIUS] = geometry->inner;
    } else if (form->has_radii) {
        const bool is_cone = geometry->kind == MOTE_GEOMETRY_CONE;
        values[MOTE_FIRST_RADIUS] = is_cone ? mote_constant(0) : geometry->top;
        values[MOTE_LAST_RADIUS] = geometry->bottom;
    }
    for (int i = 0; i < MOTE_FORM_TRACKS; i++) {
        form->tracks[i] = mote_compile_value(&values[i], MOTE_FOR_FORM + 2 * i, arena, allocator);
        form->tilted |= i <= MOTE_SPIN_Y && !mote_track_is(&form->tracks[i], 0);
    }
    form->has_depth = !mote_track_is(&form->tracks[MOTE_DEPTH], 1) || look->stretch > 0;
}

static mote_vec3 reach_of(const mote_form *form) {
    const float widest = mote_max((float)mote_track_bound(&form->tracks[MOTE_FIRST_RADIUS]),
                                  (float)mote_track_bound(&form->tracks[MOTE_LAST_RADIUS]));
    mote_vec3 most = {0, 0, 0};
    for (int i = 0; i < form->mesh.vertex_count; i++) {
        const mote_vec3 at = form->mesh.positions[i];
        most = (mote_vec3){mote_max(most.x, fabsf(at.x)), mote_max(most.y, fabsf(at.y)),
                           mote_max(most.z, fabsf(at.z))};
    }
    most.y *= form->geometry.kind == MOTE_GEOMETRY_RING ? widest : 1;
    return (mote_vec3){most.x * widest + fabsf(form->pivot.x), most.y + fabsf(form->pivot.y),
                       (most.z * widest + fabsf(form->pivot.z)) *
                           (float)mote_track_bound(&form->tracks[MOTE_DEPTH])};
}

static uint64_t hash_mesh(const mote_mesh *mesh) {
    const size_t count = (size_t)mesh->vertex_count;
    uint64_t hash = mote_hash_bytes(0, mesh->positions, count * sizeof(mote_vec3));
    hash = mote_hash_bytes(hash, mesh->normals, count * sizeof(mote_vec3));
    hash = mote_hash_bytes(hash, mesh->uvs, count * 2 * sizeof(float));
    hash = mote_hash_bytes(hash, mesh->colors, count * sizeof(mote_color));
    return mote_hash_bytes(hash, mesh->triangles,
                           (size_t)mesh->triangle_count * 3 * sizeof(uint32_t));
}

static uint64_t key_of(const mote_form *form) {
    const mote_geometry *geometry = &form->geometry;
    const float numbers[] = {form->pivot.x, form->pivot.y, form->pivot.z, geometry->shading};
    const uint8_t flags[] = {(uint8_t)geometry->kind,
                             geometry->two_sided,
                             geometry->depth_write,
                             form->flat,
                             form->tilted,
                             form->attached};
    return mote_hash_bytes(mote_hash_bytes(form->mesh_hash, numbers, sizeof numbers), flags,
                           sizeof flags);
}

const mote_form *mote_compile_form(const mote_layer_def *layer, mote_arena *arena,
                                   const mote_allocator *allocator) {
    if (!has_quads(layer)) {
        return NULL;
    }
    const mote_look *look = &layer->look;
    const mote_geometry_kind kind = look->geometry.kind;
    mote_form form = {.geometry = look->geometry,
                      .pivot = look->pivot,
                      .flat = layer->dimensions == MOTE_2D,
                      .has_radii = kind >= MOTE_GEOMETRY_RING && kind <= MOTE_GEOMETRY_CONE};
    form.attached = !form.flat && (look->facing == MOTE_FACE_CAMERA ? kind >= MOTE_GEOMETRY_CYLINDER
                                                                    : look->facing_follows_emitter);
    compile_tracks(&form, look, arena, allocator);
    if (kind == MOTE_GEOMETRY_QUAD && !form.tilted && !form.attached && mote_is_zero(form.pivot)) {
        return NULL;
    }
    form.mesh = mote_triangulate(&form.geometry, arena, allocator);
    if (arena->failed) {
        return NULL;
    }
    form.reach = reach_of(&form);
    form.mesh_hash = hash_mesh(&form.mesh);
    form.key = key_of(&form);
    return mote_arena_copy(arena, allocator, &form, sizeof form);
}
