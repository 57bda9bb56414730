#include "effect/surface.h"

#include "base/maths.h"

static mote_surface of_image(const mote_image *image, mote_arena *arena,
                             const mote_allocator *allocator) {
    const size_t all = (size_t)image->width * (size_t)image->height;
    size_t count = 0;
    double total = 0;
    for (size_t i = 0; i < all; i++) {
        count += image->pixels[4 * i + 3] > 0;
        total += image->pixels[4 * i + 3];
    }
    float *shares = mote_arena_allocate(arena, allocator, count * sizeof *shares);
    uint32_t *pixels = mote_arena_allocate(arena, allocator, count * sizeof *pixels);
    double sum = 0;
    for (size_t i = 0, n = 0; shares && pixels && i < all; i++) {
        if (image->pixels[4 * i + 3] > 0) {
            shares[n] = (float)(sum / total);
            pixels[n++] = (uint32_t)(i % (size_t)image->width | i / (size_t)image->width << 16);
            sum += image->pixels[4 * i + 3];
        }
    }
    return (mote_surface){.count = (int)count, .shares = shares, .pixels = pixels, .colored = true};
}

// Twice the area, as scaled.
static double area_of(const mote_shape *shape, size_t triangle) {
    const uint32_t *corners = shape->mesh.triangles + 3 * triangle;
    double sides[2][3];
    for (int side = 0; side < 2; side++) {
        for (int axis = 0; axis < 3; axis++) {
            sides[side][axis] = ((double)mote_part(shape->mesh.positions[corners[side + 1]], axis) -
                                 mote_part(shape->mesh.positions[corners[0]], axis)) *
                                mote_part(shape->scale, axis);
        }
    }
    double square = 0;
    for (int a = 0, b = 2; a < 3; b = a++) {
        const double part = sides[0][a] * sides[1][b] - sides[0][b] * sides[1][a];
        square += part * part;
    }
    return sqrt(square);
}

// The inverse square of each factor, as a share of the largest, or 0 where the mesh is flattened.
static mote_vec3 normal_scale_for(mote_vec3 scale) {
    float parts[] = {fabsf(scale.x), fabsf(scale.y), fabsf(scale.z)};
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        least = parts[i] > 0 ? mote_min(least, parts[i]) : least;
    }
    for (int i = 0; i < 3; i++) {
        parts[i] = parts[i] > 0 ? least / parts[i] * (least / parts[i]) : 0;
    }
    return (mote_vec3){parts[0], parts[1], parts[2]};
}

static mote_surface of_mesh(const mote_shape *shape, mote_arena *arena,
                            const mote_allocator *allocator) {
    const size_t count = (size_t)shape->mesh.triangle_count;
    float *shares = mote_arena_allocate(arena, allocator, count * sizeof *shares);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += area_of(shape, i);
    }
    double sum = 0;
    for (size_t i = 0; shares && i < count; i++) {
        shares[i] = (float)(total > 0 ? sum / total : (double)i / (double)count);
        sum += area_of(shape, i);
    }
    return (mote_surface){.count = (int)count,
                          .shares = shares,
                          .colored = shape->mesh.colors != NULL,
                          .normal_scale = normal_scale_for(shape->scale)};
}

mote_surface mote_compile_surface(const mote_shape *shape, mote_arena *arena,
                                  const mote_allocator *allocator) {
    mote_surface surface = {0};
    if (shape->kind == MOTE_SHAPE_IMAGE && shape->image.pixels) {
        surface = of_image(&shape->image, arena, allocator);
    } else if (shape->kind == MOTE_SHAPE_MESH) {
        surface = of_mesh(shape, arena, allocator);
    }
    surface.colored &= shape->inherit_color;
    return surface;
}
