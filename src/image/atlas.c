#include "image/atlas.h"

#include <math.h>
#include <string.h>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_rect_pack.h>

enum { LARGEST_SIDE = 16384 }; // a gigabyte of pixels

static int cells(int pixels) {
    return (pixels + MOTE_ATLAS_GRID - 1) / MOTE_ATLAS_GRID;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static bool pack(mote_atlas *atlas, const mote_image *images, int count, int side) {
    stbrp_context context;
    stbrp_node nodes[LARGEST_SIDE / MOTE_ATLAS_GRID];
    stbrp_rect rects[MOTE_MAX_IMAGES];
    for (int i = 0; i < count; i++) {
        rects[i] = (stbrp_rect){.w = (stbrp_coord)cells(images[i].width),
                                .h = (stbrp_coord)cells(images[i].height)};
    }
    int side_cells = side / MOTE_ATLAS_GRID;
    stbrp_init_target(&context, side_cells, side_cells, nodes, side_cells);
    if (!stbrp_pack_rects(&context, rects, count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        atlas->x[i] = rects[i].x * MOTE_ATLAS_GRID;
        atlas->y[i] = rects[i].y * MOTE_ATLAS_GRID;
        atlas->width = larger(atlas->width, (rects[i].x + rects[i].w) * MOTE_ATLAS_GRID);
        atlas->height = larger(atlas->height, (rects[i].y + rects[i].h) * MOTE_ATLAS_GRID);
    }
    return true;
}

bool mote_atlas_plan(mote_atlas *atlas, const mote_image *images, int count, int max_side) {
    *atlas = (mote_atlas){0};
    if (count == 1) {
        atlas->width = images->width;
        atlas->height = images->height;
        return larger(atlas->width, atlas->height) <= max_side;
    }
    for (int side = 2 * MOTE_ATLAS_GRID; side <= max_side && side <= LARGEST_SIDE; side *= 2) {
        if (pack(atlas, images, count, side)) {
            return true;
        }
    }
    return false;
}

void mote_atlas_fill(const mote_atlas *atlas, const mote_image *images, int count,
                     uint8_t *pixels) {
    size_t atlas_row = (size_t)atlas->width * 4;
    for (int i = 0; i < count; i++) {
        size_t row = (size_t)images[i].width * 4;
        uint8_t *corner = pixels + (size_t)atlas->y[i] * atlas_row + (size_t)atlas->x[i] * 4;
        for (size_t y = 0; y < (size_t)images[i].height; y++) {
            memcpy(corner + y * atlas_row, images[i].pixels + y * row, row);
        }
    }
}

static uint8_t multiply_srgb(uint8_t channel, uint8_t alpha) {
    float encoded = (float)channel / 255;
    float light = encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
    light *= (float)alpha / 255;
    encoded = light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
    return (uint8_t)lroundf(encoded * 255);
}

bool mote_premultiply(uint8_t *pixels, size_t count, bool srgb) {
    bool translucent = false;
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        uint8_t alpha = pixel[3];
        if (alpha == 255) {
            continue;
        }
        translucent = true;
        for (int i = 0; i < 3; i++) {
            int plain = (pixel[i] * alpha + 127) / 255;
            pixel[i] = (uint8_t)(srgb && alpha > 0 ? multiply_srgb(pixel[i], alpha) : plain);
        }
    }
    return translucent;
}
