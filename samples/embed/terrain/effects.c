// Smoke takes the scene's light. Flames and sparks are additive, and brighter than white.
#include "terrain.h"

#include <math.h>
#include <string.h>

// A ragged puff.
static mote_material create_puff(mote_world *world, mote_blend blend) {
    enum { SIDE = 64 };
    uint8_t pixels[SIDE][SIDE][4];
    memset(pixels, 255, sizeof pixels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const float u = ((float)x + 0.5F) / SIDE * 2 - 1;
            const float v = ((float)y + 0.5F) / SIDE * 2 - 1;
            const float lumps = sinf(5 * u + 2 * sinf(4 * v)) * sinf(6 * v + 2 * sinf(3 * u + 1)) +
                                0.5F * sinf(13 * u + 2 * sinf(9 * v)) * sinf(11 * v + 5 * u);
            const float body = fmaxf(1 - u * u - v * v, 0);
            pixels[y][x][3] = (uint8_t)(255 * fminf(body * body * body * (2.2F + 1.4F * lumps), 1));
        }
    }
    const mote_image image = {SIDE, SIDE, (const uint8_t *)pixels, "puff"};
    mote_material_def def = mote_default_material();
    def.images = &image;
    def.image_count = 1;
    def.blend = blend;
    return mote_material_create(world, &def, NULL);
}

static mote_layer_def rising(mote_material material, float rate, float life,
                             const mote_stop colors[3]) {
    mote_layer_def layer = mote_default_layer();
    layer.dimensions = MOTE_3D;
    layer.emission.rate = mote_constant(rate);
    layer.lifetime = (mote_range){0.6F * life, life};
    layer.launch.spread = 0.6F;
    layer.launch.speed = (mote_range){0.8F, 1.6F};
    layer.motion.world_colliders = false;
    layer.look.material = material;
    layer.look.rotation = mote_random(0, 6.3F);
    layer.look.spin = (mote_range){-0.5F, 0.5F};
    layer.look.gradient = (mote_gradient){colors, 3};
    return layer;
}

static mote_layer_def smoke(mote_world *world, const mote_stop colors[3], float size, float wind) {
    mote_layer_def layer = rising(create_puff(world, MOTE_BLEND_ALPHA), 16, 6.5F, colors);
    layer.launch.spread = 1.1F;
    layer.motion.gravity = (mote_vec3){wind, 0.45F, 0};
    layer.motion.drag = mote_constant(0.7F);
    layer.look.size = mote_ramp(size / 7, size);
    layer.look.order = MOTE_ORDER_DEPTH;
    return layer;
}

static mote_layer_def sparks(const mote_stop colors[3], float rate, float speed) {
    mote_layer_def layer = rising(MOTE_GLOW, rate, 3, colors);
    layer.launch.spread = 1.5F;
    layer.launch.speed = (mote_range){speed / 3, speed};
    layer.motion.gravity.y = -9.8F;
    layer.motion.world_colliders = true;
    layer.motion.collision_radius = 0.03F;
    layer.look.sizing = MOTE_SIZE_SQUARE;
    layer.look.size = mote_random(0.03F, 0.06F);
    layer.look.rotation = mote_constant(0);
    layer.look.spin = (mote_range){0, 0};
    layer.look.align = MOTE_ALIGN_VELOCITY;
    layer.look.stretch = 0.035F;
    layer.look.intensity = mote_ramp(12, 3);
    return layer;
}

static mote_effect *create(mote_world *world, const mote_layer_def layers[3]) {
    mote_effect_def def = mote_default_effect(layers, 3);
    def.warmup = 6;
    return mote_effect_create(world, &def, NULL);
}

mote_effect *create_bonfire(mote_world *world) {
    static const mote_stop grey[] = {{0, {0.4F, 0.38F, 0.38F, 0}},
                                     {0.2F, {0.5F, 0.5F, 0.54F, 0.7F}},
                                     {1, {0.8F, 0.8F, 0.82F, 0}}};
    static const mote_stop flame[] = {
        {0, {1, 0.7F, 0.3F, 0}}, {0.2F, {1, 0.55F, 0.16F, 0.6F}}, {1, {0.9F, 0.2F, 0.05F, 0}}};
    static const mote_stop ember[] = {
        {0, {1, 0.75F, 0.4F, 1}}, {0.6F, {1, 0.45F, 0.12F, 1}}, {1, {1, 0.2F, 0.05F, 0}}};
    mote_layer_def layers[] = {smoke(world, grey, 3.2F, -0.22F),
                               rising(create_puff(world, MOTE_BLEND_ADDITIVE), 60, 1.1F, flame),
                               sparks(ember, 90, 7.5F)};
    layers[0].shape.offset.y = 0.9F;
    layers[1].shape.kind = MOTE_SHAPE_BOX;
    layers[1].shape.size = (mote_vec3){0.7F, 0.1F, 0.7F};
    layers[1].launch.spread = 0.2F;
    layers[1].motion.gravity = (mote_vec3){-0.3F, 2.6F, 0};
    layers[1].look.size = mote_ramp(0.8F, 0.2F);
    layers[1].look.intensity = mote_ramp(1.5F, 3);
    return create(world, layers);
}

mote_effect *create_flare(mote_world *world) {
    static const mote_stop red[] = {
        {0, {1, 0.35F, 0.35F, 0}}, {0.06F, {0.9F, 0.3F, 0.32F, 0.55F}}, {1, {1, 0.6F, 0.65F, 0}}};
    static const mote_stop core[] = {
        {0, {1, 0.7F, 0.6F, 1}}, {0.5F, {1, 0.3F, 0.3F, 1}}, {1, {1, 0.1F, 0.2F, 0}}};
    mote_layer_def layers[] = {smoke(world, red, 1.7F, 0.05F), rising(MOTE_GLOW, 60, 0.2F, core),
                               sparks(core, 35, 3.5F)};
    layers[1].look.size = mote_ramp(0.25F, 0.08F);
    layers[1].look.intensity = mote_constant(10);
    return create(world, layers);
}
