// Sampling spawn points, and their colours, from a shape's image or mesh.
#ifndef MOTE_SIM_KERNELS_SURFACES_H
#define MOTE_SIM_KERNELS_SURFACES_H

#include "sim/kernels/shapes.h"
#include "sim/skin.h"

WIDE_INLINE wint gather_words(const void *table, wint index) {
    uint32_t lanes[WIDE];
    wi_store(lanes, index);
    return wi_gather_from(table, lanes);
}

// The first three floats of each item, which has `width` of them.
WIDE_INLINE wide3 gather_three(const void *items, wint index, uint32_t width) {
    const float *x = items;
    const wint first = wi_mul(index, wi_set(width));
    return (wide3){w_gather(x, first), w_gather(x + 1, first), w_gather(x + 2, first)};
}

WIDE_INLINE wint pick_part(const mote_surface *surface, wint seed) {
    return w_truncate(
        part_at(surface->shares, surface->count, sample_unit(seed, MOTE_FOR_SHAPE_A)));
}

WIDE_INLINE wide byte_of(wint word, int byte) {
    return w_div(w_from_int(wi_and(wi_right(word, 8 * byte), wi_set(0xff))), w_set(255));
}

// `color` is written if the surface is coloured, here and below.
static inline spot in_image(const mote_layer *layer, wint seed, wide3 *color) {
    const mote_shape *shape = &layer->def.shape;
    wide across = sample_unit(seed, MOTE_FOR_SHAPE_B);
    wide down = sample_unit(seed, MOTE_FOR_SHAPE_C);
    if (layer->surface.count > 0) {
        const wint pixel = gather_words(layer->surface.pixels, pick_part(&layer->surface, seed));
        const wint column = wi_and(pixel, wi_set(0xffff));
        const wint row = wi_right(pixel, 16);
        across = w_div(w_add(across, w_from_int(column)), w_set((float)shape->image.width));
        down = w_div(w_add(down, w_from_int(row)), w_set((float)shape->image.height));
        if (layer->surface.colored) {
            const wint word =
                gather_words(shape->image.pixels,
                             wi_add(wi_mul(row, wi_set((uint32_t)shape->image.width)), column));
            *color = (wide3){byte_of(word, 0), byte_of(word, 1), byte_of(word, 2)};
        }
    }
    const wide3 point = {w_times(w_plus(across, -0.5F), shape->size.x),
                         w_times(w_plus(down, -0.5F), -shape->size.y), w_zero()};
    return (spot){point, point};
}

// A point of a triangle: its corners' numbers, and the weights of the second and third.
typedef struct barycentric {
    wint corners[3];
    wide weights[2];
} barycentric;

WIDE_INLINE wide3 blend_corners(const barycentric *at, const void *items, uint32_t width,
                                wide3 sides[2]) {
    const wide3 first = gather_three(items, at->corners[0], width);
    for (int i = 0; i < 2; i++) {
        sides[i] = w3_sub(gather_three(items, at->corners[i + 1], width), first);
    }
    return w3_along(w3_along(first, sides[0], at->weights[0]), sides[1], at->weights[1]);
}

static inline spot on_mesh(const mote_layer *layer, mote_vertices vertices, wint seed,
                           wide3 *color) {
    const mote_mesh *mesh = &layer->def.shape.mesh;
    const wint first = wi_mul(pick_part(&layer->surface, seed), wi_set(3));
    const wide out = w_sqrt(sample_unit(seed, MOTE_FOR_SHAPE_B)); // from the first corner
    const wide third = w_mul(out, sample_unit(seed, MOTE_FOR_SHAPE_C));
    barycentric at = {.weights = {w_sub(out, third), third}};
    for (int i = 0; i < 3; i++) {
        at.corners[i] = gather_words(mesh->triangles + i, first);
    }
    wide3 sides[2];
    const wide3 point = blend_corners(&at, vertices.positions, 3, sides);
    const wide3 normal = vertices.normals ? blend_corners(&at, vertices.normals, 3, sides)
                                          : w3_cross(w3_normalize(sides[0], w3_zero()),
                                                     w3_normalize(sides[1], w3_zero()));
    if (layer->surface.colored) {
        const wide3 blend = blend_corners(&at, mesh->colors, 4, sides);
        *color = (wide3){w_clamp(blend.x, 0, 1), w_clamp(blend.y, 0, 1), w_clamp(blend.z, 0, 1)};
    }
    return (spot){point, w3_mul(normal, w3_set(layer->surface.normal_scale))};
}

#endif
