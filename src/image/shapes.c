#include "image/shapes.h"

#include "base/hash.h"
#include "base/memory.h"
#include "image/patterns.h"

#define HALF_ROOT_2 0.70710678F
#define HALF_ROOT_3 0.8660254F
#define EIGHTH_TURN 0.78539816F

static float radius_of(float x, float y) {
    return sqrtf(x * x + y * y);
}

// Light that scatters from a point: inverse square past `core`, and gone at a radius of 1.
static float glow(float radius, float core) {
    float window = mote_max(1 - radius * radius, 0);
    return window * window / (1 + radius * radius / (core * core));
}

// In eighths of a turn, from -4 to 4. The polynomial is within 0.002 radians of the arctangent.
static float angle_of(float x, float y) {
    float t = mote_min(fabsf(x), fabsf(y)) / mote_max(mote_max(fabsf(x), fabsf(y)), 1e-9F);
    float angle = t + t * (1 - t) * (0.3116F + 0.0844F * t);
    angle = fabsf(y) > fabsf(x) ? 2 - angle : angle;
    angle = x < 0 ? 4 - angle : angle;
    return y < 0 ? -angle : angle;
}

float mote_spark_shape(float x, float y) {
    float radius = radius_of(x, y);
    return 0.55F * mote_bell(radius, 0.2F) + 0.62F * glow(radius, 0.3F);
}

float mote_disc_shape(float x, float y) {
    return mote_smoothstep(0.99F, 0.96F, radius_of(x, y));
}

static float ray(float along, float across, float length, float width) {
    float left = mote_max(1 - fabsf(along) / length, 0);
    float half = width * (0.18F + left * left * left);
    return left * (0.85F * mote_bell(across, half) + 0.15F * left * mote_bell(across, 3 * half));
}

float mote_star_shape(float x, float y) {
    float u = (x + y) * HALF_ROOT_2;
    float v = (x - y) * HALF_ROOT_2;
    float dark = (1 - ray(x, y, 0.99F, 0.06F)) * (1 - ray(y, x, 0.99F, 0.06F)) *
                 (1 - 0.7F * ray(u, v, 0.5F, 0.04F)) * (1 - 0.7F * ray(v, u, 0.5F, 0.04F));
    return 1 - dark * (1 - glow(radius_of(x, y), 0.13F));
}

float mote_streak_shape(float x, float y) {
    const float head = 0.7F;
    float ahead = mote_max(x - head, 0) / (1 - head);
    float along = mote_min((x + 1) / (head + 1), 1); // 0 at the tail
    float body = mote_smoothstep(0, 1, along);
    float radius = radius_of(ahead, y / (0.3F + 0.7F * body));
    return sqrtf(along * body) * (0.65F * mote_bell(radius, 0.3F) + 0.55F * glow(radius, 0.5F));
}

float mote_ring_shape(float x, float y) {
    const float front = 0.86F;
    float radius = radius_of(x, y);
    float behind = front - radius;
    float wisps = mote_fractal_noise(angle_of(x, y) / 4, radius * 0.22F, 32, 3, 11);
    float wake = behind > 0 ? mote_falloff(behind / (0.11F + 0.09F * mote_max(wisps, -0.8F)))
                            : mote_bell(behind, 0.025F);
    float light =
        0.45F * mote_bell(behind, 0.018F) + 0.5F * wake + 0.14F * mote_bell(behind, 0.08F);
    return light * mote_smoothstep(0.2F, 0.6F, radius) * mote_smoothstep(1, 0.92F, radius);
}

float mote_flame_shape(float x, float y) {
    float height = 0.5F * (y + 1);
    // Turbulence grows with height, and is drawn out upward.
    float stir = 0.08F + 0.5F * height;
    float u = x + stir * 0.8F * mote_fractal_noise(x, y * 0.7F, 4, 3, 12);
    float v = y + stir * 1.3F * mote_fractal_noise(u, y * 0.35F, 8, 3, 13);
    float up = v + 0.45F;
    float width = 0.62F * mote_max(1 - 0.42F * mote_max(up, 0), 0.05F);
    float body = mote_smoothstep(1, 0.05F, radius_of(u / width, up / (up > 0 ? 1.45F : 0.52F)));
    float folds = mote_fractal_noise(u, v * 0.45F, 8, 4, 14);
    return body * (1.08F - 1.1F * (1 - 0.75F * body) * fabsf(folds)) *
           mote_smoothstep(1, 0.8F, mote_max(fabsf(x), y));
}

// ---- The magic circle. Each function gives the distance to the nearest of its lines. ----

static float to_segment(float x, float y, const float *from, const float *to) {
    float dx = to[0] - from[0];
    float dy = to[1] - from[1];
    x -= from[0];
    y -= from[1];
    float t = mote_clamp((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1);
    return radius_of(x - t * dx, y - t * dy);
}

// An invented letter about the origin: a stem, and three of the strokes that can join it.
static float to_rune(float x, float y, uint32_t seed) {
    static const float strokes[][4] = {
        {0, 1, 0.6F, 0.4F},      {0.6F, 0.4F, 0, -0.1F},     {0, -0.1F, 0.6F, -1},
        {0, 0.3F, -0.6F, 1},     {-0.6F, 0.2F, 0.6F, -0.4F}, {0, -1, -0.6F, -0.4F},
        {-0.6F, -0.4F, 0, 0.2F}, {0, 1, -0.6F, 0.4F},        {0, 0.3F, 0.6F, 1}};
    float nearest = radius_of(x, mote_max(fabsf(y) - 1, 0));
    for (uint32_t i = 0; i < 3; i++) {
        const float *stroke = strokes[mote_subseed(seed, i) % (uint32_t)MOTE_COUNT_OF(strokes)];
        nearest = mote_min(nearest, to_segment(x, y, stroke, stroke + 2));
    }
    return nearest;
}

// Divides the circle into `count` sectors. Returns the arc from the middle of this one.
static float within_sector(float angle, float radius, int count, uint32_t *sector) {
    float place = (angle + 4) / 8 * (float)count;
    *sector = (uint32_t)place;
    return (place - (float)*sector - 0.5F) * 8 / (float)count * EIGHTH_TURN * radius;
}

static float to_writing(float radius, float angle, float middle, float size, int count) {
    if (fabsf(radius - middle) > 2.5F * size) {
        return 1;
    }
    uint32_t sector = 0;
    float across = within_sector(angle, middle, count, &sector);
    return size *
           to_rune(across / size, (radius - middle) / size, mote_mix(sector + (uint32_t)count));
}

// Two triangles with a small seal on each point. It has six mirror lines, so one wedge is enough.
static float to_hexagram(float x, float y, float reach) {
    x = fabsf(x);
    y = fabsf(y);
    float past = mote_max(HALF_ROOT_3 * x - 0.5F * y, 0); // the mirror 30 degrees from the y axis
    x = fabsf(x - 2 * past * HALF_ROOT_3);
    y += past;
    float from_seal = radius_of(x, y - 0.8F * reach);
    float seal =
        mote_min(fabsf(from_seal - 0.2F * reach), fabsf(from_seal - 0.16F * reach) + 0.002F);
    if (from_seal < 0.2F * reach) {
        return mote_min(seal, fabsf(x * 1.2F + fabsf(y - 0.8F * reach) * 0.7F - 0.075F * reach));
    }
    return mote_min(seal,
                    mote_min(fabsf(y - 0.5F * reach),
                             to_segment(x, y, (const float[]){0, reach},
                                        (const float[]){HALF_ROOT_3 * reach, -0.5F * reach})));
}

float mote_sigil_shape(float x, float y) {
    static const float circles[][2] = {{0.95F, 0.004F},  {0.925F, 0},      {0.775F, 0},
                                       {0.715F, 0.002F}, {0.345F, 0.002F}, {0.235F, 0},
                                       {0.045F, 0.001F}}; // radius, and extra half width
    float radius = radius_of(x, y);
    float angle = angle_of(x, y);
    uint32_t sector = 0;
    float tick = within_sector(angle, radius, 96, &sector);
    float tick_length = sector % 4 == 0 ? 0.03F : 0.008F;
    float nearest = 0.001F + radius_of(tick, mote_max(fabsf(radius - 0.745F) - tick_length, 0));
    for (int i = 0; i < MOTE_COUNT_OF(circles); i++) {
        nearest = mote_min(nearest, fabsf(radius - circles[i][0]) - circles[i][1]);
    }
    nearest = mote_min(nearest, to_writing(radius, angle, 0.85F, 0.045F, 42) - 0.001F);
    nearest = mote_min(nearest, to_writing(radius, angle, 0.29F, 0.028F, 20));
    if (radius < 0.76F) {
        nearest = mote_min(nearest, to_hexagram(x, y, 0.715F) - 0.001F);
    }
    if (radius < 0.27F) { // a star of eight points
        float u = (x + y) * HALF_ROOT_2;
        float v = (x - y) * HALF_ROOT_2;
        const float half_side = 0.235F * HALF_ROOT_2;
        nearest = mote_min(nearest, fabsf(mote_max(fabsf(x), fabsf(y)) - half_side));
        nearest = mote_min(nearest, fabsf(mote_max(fabsf(u), fabsf(v)) - half_side));
    }
    float halo = 0.26F * mote_falloff(mote_max(nearest, 0) / 0.012F) + 0.04F;
    return (mote_smoothstep(0.0065F, 0.001F, nearest) + halo) * mote_smoothstep(1, 0.96F, radius);
}
