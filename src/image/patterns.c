#include "image/patterns.h"

#include "base/hash.h"

static uint32_t hash_cell(int column, int row, int cells, uint32_t seed) {
    uint32_t last = (uint32_t)cells - 1;
    return mote_subseed(seed, ((uint32_t)column & last) << 16 | ((uint32_t)row & last));
}

static float gradient_noise(float x, float y, int cells, uint32_t seed) {
    const float at[] = {x * 0.5F * (float)cells, y * 0.5F * (float)cells};
    int cell[2];
    float within[2];
    float eased[2];
    for (int axis = 0; axis < 2; axis++) {
        cell[axis] = (int)at[axis] - (at[axis] < 0);
        float t = within[axis] = at[axis] - (float)cell[axis];
        eased[axis] = t * t * t * (10 + t * (6 * t - 15));
    }
    float corners[4];
    for (int i = 0; i < 4; i++) {
        uint32_t bits = hash_cell(cell[0] + (i & 1), cell[1] + (i >> 1), cells, seed);
        corners[i] = ((float)(bits & 0xffff) * 0x1p-15F - 1) * (within[0] - (float)(i & 1)) +
                     ((float)(bits >> 16) * 0x1p-15F - 1) * (within[1] - (float)(i >> 1));
    }
    return mote_lerp(mote_lerp(corners[0], corners[1], eased[0]),
                     mote_lerp(corners[2], corners[3], eased[0]), eased[1]);
}

float mote_fractal_noise(float x, float y, int cells, int octaves, uint32_t seed) {
    float sum = 0;
    float weight = 1;
    for (int i = 0; i < octaves; i++) {
        // Each octave is moved, or all would be 0 at the same points.
        float shift = 0.137F * (float)i;
        sum += weight * gradient_noise(x + shift, y + 2 * shift, cells << i,
                                       mote_subseed(seed, (uint32_t)i));
        weight *= 0.55F;
    }
    return sum;
}

float mote_noise_pattern(float x, float y) {
    float u = x + 0.12F * mote_fractal_noise(x, y, 4, 2, 1);
    float v = y + 0.12F * mote_fractal_noise(x, y, 4, 2, 2);
    // Noise bunches about its mean. An S-curve spreads it, so that a dissolve keeps an even pace.
    float n = 3.7F * mote_fractal_noise(u, v, 4, 6, 3) + 0.06F;
    return 0.5F + 0.555F * n / sqrtf(1 + n * n);
}

float mote_cells_pattern(float x, float y) {
    enum { CELLS = 8 };
    float u = (x + 2 + 0.1F * mote_fractal_noise(x, y, 8, 2, 4)) * (0.5F * CELLS);
    float v = (y + 2 + 0.1F * mote_fractal_noise(x, y, 8, 2, 5)) * (0.5F * CELLS);
    // Each nearby point pulls. Between cells, the others together pull as hard as the nearest.
    float strongest = 0;
    float total = 0;
    for (int i = 0; i < 25; i++) {
        int column = (int)u + i % 5 - 2;
        int row = (int)v + i / 5 - 2;
        uint32_t bits = hash_cell(column, row, CELLS, 6);
        float dx = (float)column + 0.1F + 0.8F * mote_unit(bits) - u;
        float dy = (float)row + 0.1F + 0.8F * mote_unit(mote_mix(bits)) - v;
        float pull = mote_falloff(7 * (dx * dx + dy * dy));
        strongest = mote_max(strongest, pull);
        total += pull;
    }
    float between = 1 - strongest / total;
    return (0.35F * sqrtf(between) + 2.2F * between * between) *
           (1 + 0.7F * mote_fractal_noise(x, y, 4, 1, 7));
}

float mote_bumps_pattern(float x, float y) {
    return 0.3F * mote_fractal_noise(x, y, 4, 1, 8) + 0.11F * mote_fractal_noise(x, y, 8, 1, 9);
}
