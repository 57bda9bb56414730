// Packs several images into one, and premultiplies pixels.
#ifndef MOTE_IMAGE_ATLAS_H
#define MOTE_IMAGE_ATLAS_H

#include <mote/material.h>

// Images lie at multiples of this, so that the first few mipmap levels never mix two of them.
enum { MOTE_ATLAS_GRID = 16 };

typedef struct mote_atlas {
    int width, height;
    int x[MOTE_MAX_IMAGES], y[MOTE_MAX_IMAGES]; // each image's top left corner
} mote_atlas;

// Lays out 1 to MOTE_MAX_IMAGES images without overlap. One image is its own atlas. False if they
// do not fit in a square of `max_side`.
bool mote_atlas_plan(mote_atlas *atlas, const mote_image *images, int count, int max_side);

// Copies the images into the atlas's RGBA `pixels`, leaving the space between them as it is.
void mote_atlas_fill(const mote_atlas *atlas, const mote_image *images, int count, uint8_t *pixels);

// Multiplies the colour of `count` RGBA pixels by their alpha; with `srgb`, in linear light.
// Returns whether any of them is less than opaque.
bool mote_premultiply(uint8_t *pixels, size_t count, bool srgb);

#endif
