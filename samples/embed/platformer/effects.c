// The effects are written as any others are, with +y up. The y-down world turns them over.
#include "platformer.h"

static mote_effect *create(mote_world *world, const mote_layer_def *layers, int count,
                           float warmup) {
    mote_effect_def def = mote_default_effect(layers, count);
    def.warmup = warmup;
    return mote_effect_create(world, &def, NULL);
}

// Single pixels that fly up, fall and bounce.
static mote_layer_def bits(mote_material pixel, const mote_stop colors[3], float speed) {
    mote_layer_def layer = mote_default_layer();
    layer.launch.spread = 2.2F;
    layer.launch.speed = (mote_range){0.4F * speed, speed};
    layer.motion.gravity.y = -300;
    layer.motion.collision_radius = 0.5F;
    layer.look.material = pixel;
    layer.look.size = mote_constant(1);
    layer.look.gradient = (mote_gradient){colors, 3};
    return layer;
}

static mote_effect *create_rain(mote_world *world, mote_material pixel) {
    static const mote_stop water[] = {
        {0, {0.8F, 0.9F, 1, 0.9F}}, {0.6F, {0.55F, 0.72F, 1, 0.7F}}, {1, {0.5F, 0.7F, 1, 0}}};
    const mote_child splash = mote_default_child(MOTE_ON_COLLISION, 1, 3);
    mote_layer_def layers[] = {bits(pixel, water, 0), bits(pixel, water, 55)};
    mote_layer_def *drops = &layers[0];
    drops->emission.rate = mote_constant(330);
    drops->shape.kind = MOTE_SHAPE_LINE;
    drops->shape.size.x = 1.3F * WIDTH;
    drops->lifetime = (mote_range){3, 3};
    drops->launch.direction = (mote_vec3){-0.22F, -1, 0};
    drops->launch.spread = 0;
    drops->launch.speed = (mote_range){170, 230};
    drops->motion.gravity.y = 0;
    drops->motion.kill_on_contact = true;
    drops->look.sizing = MOTE_SIZE_BOTH;
    drops->look.height = mote_constant(0.5F);
    drops->look.align = MOTE_ALIGN_VELOCITY;
    drops->look.stretch = 0.03F;
    drops->look.pivot.x = 0.5F;
    drops->look.alpha = mote_random(0.15F, 0.55F);
    drops->children = &splash;
    drops->child_count = 1;
    layers[1].lifetime = (mote_range){0.15F, 0.35F};
    return create(world, layers, 2, 1);
}

static mote_effect *create_torch(mote_world *world, mote_material pixel) {
    static const mote_stop halo[] = {
        {0, {1, 0.5F, 0.15F, 0}}, {0.5F, {1, 0.5F, 0.15F, 0.11F}}, {1, {1, 0.4F, 0.1F, 0}}};
    static const mote_stop fire[] = {
        {0, {1, 0.95F, 0.5F, 1}}, {0.4F, {1, 0.55F, 0.1F, 1}}, {1, {0.85F, 0.15F, 0.1F, 0.7F}}};
    mote_layer_def layers[] = {bits(MOTE_GLOW, halo, 0), bits(pixel, fire, 9)};
    layers[0].emission.rate = mote_constant(14);
    layers[0].lifetime = (mote_range){0.3F, 0.7F};
    layers[0].motion.gravity.y = 0;
    layers[0].look.size = mote_random(45, 75);
    layers[1].emission.rate = mote_constant(60);
    layers[1].lifetime = (mote_range){0.2F, 0.55F};
    layers[1].motion.gravity = (mote_vec3){-12, 45, 0};
    layers[1].look.size = mote_ramp(3, 0.5F);
    layers[0].motion.world_colliders = layers[1].motion.world_colliders = false;
    return create(world, layers, 2, 1);
}

// A hidden point swings over the hero's head and down in front of him, and leaves a ribbon.
static mote_effect *create_slash(mote_world *world, mote_material pixel) {
    static const mote_stop steel[] = {
        {0, {1, 1, 1, 1}}, {0.4F, {0.5F, 0.95F, 1, 1}}, {1, {0.2F, 0.5F, 1, 0.3F}}};
    static const mote_key crescent[] = {{0, 0}, {0.12F, 0.7F}, {0.3F, 1}, {1, 0}};
    const mote_burst once = mote_default_burst(0, 1);
    mote_child sparks = mote_default_child(MOTE_ON_INTERVAL, 1, 1);
    sparks.at = 0.015F;
    sparks.inherit_velocity = 0.3F;
    mote_layer_def layers[] = {mote_default_layer(), bits(pixel, steel, 40)};
    mote_layer_def *blade = &layers[0];
    blade->space = MOTE_SPACE_LOCAL;
    blade->emission.bursts = &once;
    blade->emission.burst_count = 1;
    blade->lifetime = (mote_range){0.18F, 0.18F};
    blade->shape.offset.x = 2;
    blade->motion.orbit = (mote_orbit){mote_constant(9), {2.1F, 2.1F}, {-14, -14}};
    blade->motion.world_colliders = false;
    blade->look.hidden = true;
    blade->look.size = mote_constant(4);
    blade->trail.kind = MOTE_TRAIL_RIBBON;
    blade->trail.length = 0.17F;
    blade->trail.material = pixel;
    blade->trail.tail_width = blade->trail.tail_alpha = 1;
    blade->trail.profile = (mote_curve){crescent, 4};
    blade->trail.gradient = (mote_gradient){steel, 3};
    blade->children = &sparks;
    blade->child_count = 1;
    layers[1].lifetime = (mote_range){0.3F, 0.7F};
    return create(world, layers, 2, 0);
}

static mote_effect *create_splinters(mote_world *world, mote_material pixel) {
    static const mote_stop wood[] = {
        {0, {0.9F, 0.68F, 0.4F, 1}}, {0.8F, {0.6F, 0.4F, 0.25F, 1}}, {1, {0.6F, 0.4F, 0.25F, 0}}};
    mote_layer_def layer = bits(pixel, wood, 120);
    layer.lifetime = (mote_range){1.5F, 3};
    layer.shape.kind = MOTE_SHAPE_BOX;
    layer.shape.size = (mote_vec3){6, 6, 0};
    layer.look.size = mote_random(1, 2);
    return create(world, &layer, 1, 0);
}

bool create_effects(game *g) {
    const mote_image white = {1, 1, (const uint8_t[]){255, 255, 255, 255}, "white"};
    mote_material_def def = mote_default_material();
    def.images = &white;
    def.image_count = 1;
    const mote_material pixel = mote_material_create(g->world, &def, NULL);
    g->torch = create_torch(g->world, pixel);
    g->rain = create_rain(g->world, pixel);
    g->splinters = create_splinters(g->world, pixel);
    g->slash = create_slash(g->world, pixel);
    return g->torch && g->rain && g->splinters && g->slash;
}
