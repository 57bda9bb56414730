#include "image/smoke.h"

#include "base/hash.h"
#include "base/memory.h"
#include "image/patterns.h"

#include <string.h>

// The volume runs from -1 to 1 on each axis, with y down and z away from the eye. It is rendered a
// row at a time from the top, which is the way that the light goes, so only one slice is kept.
enum { SIDE = 160, DEPTH = 64, LOBES = 16, BUDS = 9, GRAINS = 6 };
enum { BALLS = 1 + LOBES * (1 + BUDS * (1 + GRAINS)) };

#define OPACITY 0.42F // of one cell of the densest smoke
#define SHADOW 0.075F // the light that such a cell takes

typedef struct ball {
    mote_vec3 center;
    float radius;
} ball;

typedef struct puff {
    uint32_t seed, picks;
    ball balls[BALLS];
    int count;
    float density[DEPTH][SIDE];
    float light[DEPTH + 1][SIDE + 2];           // with a border, which stays fully lit
    float shade[SIDE][SIDE], alpha[SIDE][SIDE]; // the shade is premultiplied
    float thickness[SIDE][SIDE];                // in cells
} puff;

static float pick(puff *smoke, float min, float max) {
    return mote_lerp(min, max, mote_unit(mote_subseed(smoke->seed, smoke->picks++)));
}

// Adds a ball near the surface of `parent`, leaning toward `outward`.
static ball add_ball(puff *smoke, ball parent, mote_vec3 outward, float reach, float size) {
    outward.x += pick(smoke, -1, 1);
    outward.y += pick(smoke, -1, 1);
    outward.z += pick(smoke, -1, 0.6F);
    float distance = parent.radius * reach * pick(smoke, 0.85F, 1.1F);
    mote_vec3 way = mote_normalize(outward, (mote_vec3){0, 0, -1});
    ball added = {mote_add(parent.center, mote_scale(way, distance)),
                  parent.radius * size * pick(smoke, 0.65F, 1.2F)};
    return smoke->balls[smoke->count++] = added;
}

static void heap_balls(puff *smoke) {
    const ball core = {{0, 0, 0}, 0.585F};
    smoke->balls[smoke->count++] = core;
    for (int i = 0; i < LOBES; i++) {
        // Lobes are spread by the golden angle, from the front to just behind the outline.
        double sine = 0;
        double cosine = 0;
        mote_sin_cos(2.399963 * i + smoke->seed, &sine, &cosine);
        float z = mote_lerp(-0.95F, 0.35F, (float)i / (LOBES - 1));
        float out = sqrtf(1 - z * z);
        mote_vec3 way = {out * (float)cosine, out * (float)sine, z};
        ball lobe = add_ball(smoke, core, mote_scale(way, 4), 0.85F, 0.52F);
        for (int j = 0; j < BUDS; j++) {
            ball bud = add_ball(smoke, lobe, mote_scale(way, 0.6F), 0.72F, 0.5F);
            mote_vec3 from_lobe = mote_subtract(bud.center, lobe.center);
            for (int k = 0; k < GRAINS; k++) {
                add_ball(smoke, bud, mote_scale(from_lobe, 0.8F / lobe.radius), 0.75F, 0.5F);
            }
        }
    }
}

static float middle_of(int cell, int cells) {
    return (float)(2 * cell + 1) / (float)cells - 1;
}

static int cell_of(float place, int cells) {
    return (int)mote_clamp((place + 1) * 0.5F * (float)cells, 0, (float)cells - 1);
}

static void add_to_slice(puff *smoke, ball b, float y) {
    float squared = b.radius * b.radius - (y - b.center.y) * (y - b.center.y);
    if (squared <= 0) {
        return;
    }
    float half = sqrtf(squared);
    float hardness = 1 / (b.radius * (0.05F + 0.6F * b.radius));
    int first = cell_of(b.center.x - half, SIDE);
    int last = cell_of(b.center.x + half, SIDE);
    for (int z = cell_of(b.center.z - half, DEPTH); z <= cell_of(b.center.z + half, DEPTH); z++) {
        float dz = middle_of(z, DEPTH) - b.center.z;
        for (int x = first; x <= last; x++) {
            float dx = middle_of(x, SIDE) - b.center.x;
            smoke->density[z][x] += mote_max((squared - dz * dz - dx * dx) * hardness, 0);
        }
    }
}

// Light comes down from the slice above, leaning away from the eye and spreading as it does.
static void light_slice(puff *smoke) {
    for (int z = DEPTH - 1; z >= 0; z--) {
        float *light = smoke->light[z + 1] + 1;
        const float *nearer = smoke->light[z] + 1;
        float left = 1;
        for (int x = 0; x < SIDE; x++) {
            float above = 0.3F * (left + light[x + 1]) + 0.4F * light[x];
            float density = smoke->density[z][x] = mote_min(smoke->density[z][x], 1);
            left = light[x];
            light[x] = mote_lerp(above, nearer[x], 0.3F) * (1 - SHADOW * density);
        }
    }
}

static void render_row(puff *smoke, int row) {
    float y = middle_of(row, SIDE);
    memset(smoke->density, 0, sizeof smoke->density);
    for (int i = 0; i < smoke->count; i++) {
        add_to_slice(smoke, smoke->balls[i], y);
    }
    light_slice(smoke);
    float *shade = smoke->shade[row];
    float *alpha = smoke->alpha[row];
    for (int z = 0; z < DEPTH; z++) {
        for (int x = 0; x < SIDE; x++) {
            float density = smoke->density[z][x];
            float seen = (1 - alpha[x]) * density * density * OPACITY;
            shade[x] += seen * smoke->light[z + 1][x + 1];
            alpha[x] += seen;
            smoke->thickness[row][x] += density;
        }
    }
}

static float sample(const float *plane, float x, float y) {
    float u = mote_clamp((x + 1) * 0.5F * SIDE - 0.5F, 0, SIDE - 1.001F);
    float v = mote_clamp((y + 1) * 0.5F * SIDE - 0.5F, 0, SIDE - 1.001F);
    const float *at = plane + (ptrdiff_t)v * SIDE + (ptrdiff_t)u;
    u -= (float)(int)u;
    return mote_lerp(mote_lerp(at[0], at[1], u), mote_lerp(at[SIDE], at[SIDE + 1], u),
                     v - (float)(int)v);
}

// Noise stirs the picture, most at its outline, and thins it there into wisps.
static mote_color stirred_texel(const puff *smoke, float x, float y) {
    float radius = sqrtf(x * x + y * y);
    float stir = 0.035F + 0.075F * radius * radius;
    float u = x + stir * mote_fractal_noise(x, y, 8, 4, smoke->seed + 1);
    float v = y + stir * mote_fractal_noise(x, y, 8, 4, smoke->seed + 2);
    float alpha = sample(smoke->alpha[0], u, v);
    float light = (sample(smoke->shade[0], u, v) + 0.008F) / (alpha + 0.01F);
    float thickness = sample(smoke->thickness[0], u, v);
    float thinning = 1 + 0.9F * mote_fractal_noise(u, v, 4, 4, smoke->seed + 3);
    float grey = 0.38F + 0.72F * light;
    alpha *= (1 - mote_bell(thickness * thinning + 4, 24)) * mote_smoothstep(0.99F, 0.7F, radius);
    return (mote_color){grey, grey, grey, alpha};
}

bool mote_paint_smoke(uint32_t seed, uint8_t *pixels, const mote_allocator *allocator) {
    puff *smoke = mote_allocate_zeroed(allocator, sizeof *smoke);
    if (!smoke) {
        return false;
    }
    smoke->seed = mote_mix(seed) % 1000;
    heap_balls(smoke);
    for (int i = 0; i < (DEPTH + 1) * (SIDE + 2); i++) {
        smoke->light[i / (SIDE + 2)][i % (SIDE + 2)] = 1;
    }
    for (int row = 0; row < SIDE; row++) {
        render_row(smoke, row);
    }
    for (int i = 0; i < MOTE_SMOKE_SIDE * MOTE_SMOKE_SIDE; i++, pixels += 4) {
        mote_store_texel(stirred_texel(smoke, middle_of(i % MOTE_SMOKE_SIDE, MOTE_SMOKE_SIDE),
                                       middle_of(i / MOTE_SMOKE_SIDE, MOTE_SMOKE_SIDE)),
                         pixels);
    }
    mote_release(allocator, smoke, sizeof *smoke);
    return true;
}
