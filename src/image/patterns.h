// Noise that tiles, and the small functions that the built-in images are painted with.
#ifndef MOTE_IMAGE_PATTERNS_H
#define MOTE_IMAGE_PATTERNS_H

#include "base/maths.h"

// GLSL's smoothstep, which also falls if `from` is above `to`.
static inline float mote_smoothstep(float from, float to, float x) {
    float t = mote_clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// Close to exp(-x) for x of 0 or more, without libm, whose results vary between systems.
static inline float mote_falloff(float x) {
    float root = 1 / (1 + x * (0.25F + x * (1.0F / 32 + x * (1.0F / 384))));
    return root * root * root * root;
}

// A bell curve that is 1 at 0, and about 0.37 at `width`.
static inline float mote_bell(float x, float width) {
    return mote_falloff(mote_min(x * x / (width * width), 100));
}

static inline void mote_store_texel(mote_color color, uint8_t *texel) {
    const float parts[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++) {
        texel[i] = (uint8_t)lroundf(mote_clamp(parts[i], 0, 1) * 255);
    }
}

// Octaves of gradient noise, mostly within 0.5 of 0. It repeats every 2 along x and y, over which
// the first octave has `cells` cells, a power of two.
float mote_fractal_noise(float x, float y, int cells, int octaves, uint32_t seed);

// Each of these repeats every 2.
float mote_noise_pattern(float x, float y); // clouds, with values spread evenly from 0 to 1
float mote_cells_pattern(float x, float y); // a bright net, like caustics under water
float mote_bumps_pattern(float x, float y); // the height of rolling bumps

#endif
