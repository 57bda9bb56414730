// shaders/form.glsl places particles in the same way.
#include "draw/unpack_meshes.h"

#include "base/camera.h"

// A rotation by 65,536ths of a turn, as its cosine and sine in x and y.
static mote_vec3 turn_of(uint32_t angle) {
    double sine = 0;
    double cosine = 0;
    mote_sin_cos((angle & 0xffff) * (2 * MOTE_PI / 65536), &sine, &cosine);
    return (mote_vec3){(float)cosine, (float)sine, 0};
}

static mote_vec3 in_axes(const mote_basis *axes, mote_vec3 v) {
    return (mote_vec3){mote_dot(axes->x, v), mote_dot(axes->y, v), mote_dot(axes->z, v)};
}

static mote_basis scaled(mote_basis axes, mote_vec3 factors) {
    return (mote_basis){mote_scale(axes.x, factors.x), mote_scale(axes.y, factors.y),
                        mote_scale(axes.z, factors.z)};
}

static mote_basis turned_about_z(const mote_basis *axes, mote_vec3 turn) {
    return mote_compose(axes, &(mote_basis){turn, {-turn.y, turn.x, 0}, {0, 0, 1}});
}

static mote_basis camera_axes(const unpacker *from) {
    return from->camera ? mote_camera_axes(from->camera) : MOTE_IDENTITY;
}

// From the layer's axes to the world's.
static mote_basis emitter_axes(const unpacker *from, size_t index) {
    const uint32_t words[] = {word_at(from, MOTE_PLANE_TURN_XY, index),
                              word_at(from, MOTE_PLANE_TURN_ZW, index)};
    float parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] =
            (float)((int)((words[i / 2] >> 16 * (i % 2) & 0xffff) ^ 0x8000) - 0x8000) / 32767;
    }
    const uint32_t bits = word_at(from, MOTE_PLANE_FLIP, index);
    const mote_vec3 signs = {bits & MOTE_FLIP_U ? -1.0F : 1.0F,
                             ((bits & MOTE_FLIP_V) != 0) != from->batch->y_down ? -1.0F : 1.0F,
                             bits & MOTE_FLIP_W ? -1.0F : 1.0F};
    return mote_basis_of((mote_quat){parts[0], parts[1], parts[2], parts[3]}, signs);
}

// The particle's axes before its rotation.
static mote_basis facing_axes(const unpacker *from, mote_vec3 sight, mote_vec3 aim) {
    const mote_batch *batch = from->batch;
    const mote_vec3 axis = batch->facing_axis;
    const mote_basis world = MOTE_IDENTITY;
    mote_basis axes = camera_axes(from);
    if (batch->facing == MOTE_FACE_AROUND_AXIS) {
        axes.x = mote_normalize(mote_cross(axis, sight), axes.x);
        axes = (mote_basis){axes.x, axis, mote_cross(axes.x, axis)};
    } else if (batch->facing == MOTE_FACE_ALONG_AXIS) {
        axes.x = mote_normalize(mote_cross(world.y, axis), world.x);
        axes = (mote_basis){axes.x, mote_cross(axis, axes.x), axis};
    } else if (batch->form->attached) {
        axes.x = mote_normalize(aim, world.x);
        axes.z = mote_normalize(mote_cross(axes.x, world.y), world.z);
        return (mote_basis){axes.x, mote_cross(axes.z, axes.x), axes.z};
    } else {
        aim = mote_subtract(mote_scale(aim, mote_dot(sight, axes.z)),
                            mote_scale(sight, mote_dot(aim, axes.z)));
    }
    const mote_vec3 in_plane = {mote_dot(aim, axes.x), mote_dot(aim, axes.y), 0};
    return turned_about_z(&axes, mote_normalize(in_plane, world.x));
}

// An export's mesh is in the world, so it has the flip that stands an image upright.
static mote_vec3 image_flips(const unpacker *from, size_t index) {
    const uint32_t bits = word_at(from, MOTE_PLANE_FLIP, index);
    const bool y_down = from->camera ? from->may_be_y_down : from->batch->y_down;
    const bool upright = y_down && !(bits & MOTE_FLIP_FOR_CAMERA);
    return (mote_vec3){bits & MOTE_FLIP_U ? -1.0F : 1.0F,
                       ((bits & MOTE_FLIP_V) != 0) != upright ? -1.0F : 1.0F, 1};
}

static mote_vec3 flattened(mote_vec3 v, mote_vec3 normal) {
    return mote_subtract(v, mote_scale(normal, mote_dot(v, normal)));
}

// From the mesh's axes to the world's, with the particle's size.
static mote_basis axes_at(const unpacker *from, size_t index) {
    const mote_form *form = from->batch->form;
    const mote_basis space = form->attached ? emitter_axes(from, index) : MOTE_IDENTITY;
    const mote_vec3 sight = from->camera
                                ? mote_camera_toward_eye(from->camera, position_at(from, index))
                                : (mote_vec3){0, 0, 1};
    mote_basis axes =
        facing_axes(from, in_axes(&space, sight), in_axes(&space, aim_at(from, index)));
    axes = turned_about_z(&axes, turn_of(word_at(from, MOTE_PLANE_POSE, index) >> 16));
    axes = form->attached ? mote_compose(&space, &axes) : scaled(axes, image_flips(from, index));

    const mote_vec3 x = turn_of(word_at(from, MOTE_PLANE_TILT, index));
    const mote_vec3 y = turn_of(word_at(from, MOTE_PLANE_TILT, index) >> 16);
    axes = mote_compose(&axes, &(mote_basis){{y.x, 0, -y.y}, {0, 1, 0}, {y.y, 0, y.x}});
    axes = mote_compose(&axes, &(mote_basis){{1, 0, 0}, {0, x.x, x.y}, {0, -x.y, x.x}});
    if (form->flat) {
        const mote_vec3 back = camera_axes(from).z;
        axes =
            (mote_basis){flattened(axes.x, back), flattened(axes.y, back), flattened(axes.z, back)};
    }
    const uint32_t size = word_at(from, MOTE_PLANE_SIZE, index);
    const float width = short_float(size & 0xffff);
    return scaled(axes, (mote_vec3){width, short_float(size >> 16),
                                    width * factor_at(from, MOTE_PLANE_DEPTH, index)});
}

mote_vec3 mote_pivot_shift(const unpacker *from, size_t index) {
    const mote_basis axes = axes_at(from, index);
    return mote_scale(mote_apply(&axes, from->batch->form->pivot), -1);
}

static mote_mesh_particle particle_at(unpacker *from, size_t index) {
    const mote_form *form = from->batch->form;
    const mote_basis axes = axes_at(from, index);
    const mote_vec3 position = position_at(from, index);
    const mote_vec3 centre = mote_subtract(position, mote_apply(&axes, form->pivot));
    const uint32_t radii = word_at(from, MOTE_PLANE_RADII, index);
    const uint32_t color = word_at(from, MOTE_PLANE_COLOR, index);
    const uint32_t size = word_at(from, MOTE_PLANE_SIZE, index);
    const float width = short_float(size & 0xffff);
    const float radius =
        1.001F * mote_length((mote_vec3){mote_min(form->reach.x * width, 1e15F),
                                         mote_min(form->reach.y * short_float(size >> 16), 1e15F),
                                         mote_min(form->reach.z * width, 1e15F)});
    const mote_vec3 back = camera_axes(from).z;
    const bool in_plane = form->flat && back.x == 0 && back.y == 0;
    enclose(&from->run.bounds, position, (mote_vec3){radius, radius, in_plane ? 0 : radius});
    return (mote_mesh_particle){
        .transform = {axes.x.x, axes.x.y, axes.x.z, 0, axes.y.x, axes.y.y, axes.y.z, 0, axes.z.x,
                      axes.z.y, axes.z.z, 0, centre.x, centre.y, centre.z, 1},
        .radii = {form->has_radii ? short_float(radii & 0xffff) : 1,
                  form->has_radii ? short_float(radii >> 16) : 1},
        .color = {(float)(color & 0xff) / 255, (float)(color >> 8 & 0xff) / 255,
                  (float)(color >> 16 & 0xff) / 255, (float)(color >> 24) / 255},
        .intensity = factor_at(from, MOTE_PLANE_INTENSITY, index),
        .frame = (int)(word_at(from, MOTE_PLANE_POSE, index) & MOTE_POSE_FRAME_MASK)};
}

void mote_unpack_meshes(unpacker *from) {
    const mote_form *form = from->batch->form;
    mote_mesh_particle *particles =
        claim(from, from->draw.count * (sizeof *particles / sizeof(uint32_t)));
    for (size_t i = from->draw.first; i < from->draw.first + from->draw.count; i++) {
        if (word_at(from, MOTE_PLANE_SIZE, i) != 0) {
            particles[from->run.mesh_particle_count++] = particle_at(from, i);
        }
    }
    from->run.mesh_particles = particles;
    from->run.mesh = &form->mesh;
    from->run.geometry = &form->geometry;
    from->run.mesh_hash = form->mesh_hash;
}

mote_vec3 mote_run_mesh_vertex(const mote_run *run, int particle, int vertex) {
    if (!run || particle < 0 || particle >= run->mesh_particle_count || vertex < 0 ||
        vertex >= run->mesh->vertex_count) {
        return (mote_vec3){0, 0, 0};
    }
    const mote_mesh_particle *own = &run->mesh_particles[particle];
    const float radius = mote_lerp(own->radii[0], own->radii[1], run->mesh->uvs[2 * vertex + 1]);
    mote_vec3 v = run->mesh->positions[vertex];
    v = (mote_vec3){v.x * radius, v.y * (run->geometry->kind == MOTE_GEOMETRY_RING ? radius : 1),
                    v.z * radius};
    const float *m = own->transform;
    const mote_basis axes = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    return mote_add(mote_apply(&axes, v), (mote_vec3){m[12], m[13], m[14]});
}
