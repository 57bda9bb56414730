#include "show.h"

#include "shaders.h"

#define FULL_TURN 6.2831853F

typedef struct shell_kind {
    mote_color young, old; // the stars' colours
    int stars;
    float speed, lifetime, trail_length;
    float place; // along the shore
    float first_launch, period;
} shell_kind;

static const shell_kind shell_kinds[SHOW_SHELLS] = {
    {{1.0F, 0.72F, 0.3F, 1}, {1.0F, 0.36F, 0.05F, 1}, 260, 400, 2.7F, 1.3F, 0, 0.0F, 4.3F},
    {{1.0F, 0.2F, 0.55F, 1}, {0.6F, 0.15F, 1.0F, 1}, 190, 310, 2.1F, 0.8F, -380, 0.4F, 3.1F},
    {{0.2F, 0.8F, 1.0F, 1}, {0.15F, 0.3F, 1.0F, 1}, 190, 320, 2.1F, 0.8F, 380, 0.7F, 3.5F},
    {{0.4F, 1.0F, 0.45F, 1}, {0.9F, 0.8F, 0.15F, 1}, 110, 210, 1.5F, 0.5F, 210, 1.2F, 4.7F},
    {{1.0F, 0.35F, 0.15F, 1}, {1.0F, 0.08F, 0.2F, 1}, 110, 220, 1.5F, 0.5F, -200, 2.2F, 3.9F}};

enum { ROCKET, FLASH, STARS, GLITTER, SHELL_LAYERS };

static mote_material create_material(mote_world *world, const char *fragment, mote_blend blend) {
    mote_material_def def = mote_default_material();
    def.fragment.source = fragment;
    def.blend = blend;
    return mote_material_create(world, &def, NULL);
}

static mote_effect *create_effect(mote_world *world, const mote_layer_def *layers, int count,
                                  float warmup) {
    mote_effect_def def = mote_default_effect(layers, count);
    def.warmup = warmup;
    return mote_effect_create(world, &def, NULL);
}

static bool play(mote_world *world, mote_effect *effect, float x) {
    return effect && mote_emitter_create(world, effect, (mote_vec3){x, 0, 0}).generation != 0;
}

// One particle, as large as any window, that is always there.
static mote_layer_def backdrop_layer(mote_material material, float side, int draw_layer) {
    const float size = 8000;
    mote_layer_def layer = mote_default_layer();
    layer.emission.min_alive = 1;
    layer.lifetime = (mote_range){MOTE_MAX_LIFETIME, MOTE_MAX_LIFETIME};
    layer.shape.offset.y = side * size / 2;
    layer.look.material = material;
    layer.look.size = mote_constant(size);
    layer.look.draw_layer = draw_layer;
    return layer;
}

static bool play_landscape(mote_world *world) {
    const mote_layer_def layers[] = {
        backdrop_layer(create_material(world, sky_shader, MOTE_BLEND_ALPHA), 1, SHOW_SKY),
        backdrop_layer(create_material(world, lake_shader, MOTE_BLEND_ALPHA), -1, SHOW_LAKE)};
    return play(world, create_effect(world, layers, 2, 0.1F), 0);
}

// Sparks that fly every way, slow down and sink. In 3D a burst looks like a ball, not a ring.
static mote_layer_def spark_layer(mote_material spark, float size, float speed, float lifetime) {
    mote_layer_def layer = mote_default_layer();
    layer.dimensions = MOTE_3D;
    layer.lifetime = (mote_range){0.7F * lifetime, lifetime};
    layer.launch.spread = FULL_TURN;
    layer.launch.speed = (mote_range){0.85F * speed, speed};
    layer.motion.gravity.y = -55;
    layer.motion.drag = mote_constant(1.8F);
    layer.look.material = layer.trail.material = spark;
    layer.look.size = mote_constant(size);
    return layer;
}

static mote_layer_def rocket_layer(mote_material spark, const shell_kind *kind) {
    static const mote_stop amber = {0, {1, 0.6F, 0.25F, 1}};
    mote_layer_def layer = spark_layer(spark, 9, 680, 1.1F);
    layer.emission.rate = mote_constant(1 / kind->period);
    layer.emission.delay = (mote_range){kind->first_launch, kind->first_launch};
    layer.shape.kind = MOTE_SHAPE_LINE;
    layer.shape.size.x = 160;
    layer.launch.spread = 0.3F;
    layer.motion.drag = mote_constant(1.1F);
    layer.look.gradient = (mote_gradient){&amber, 1};
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.length = 0.4F;
    return layer;
}

static mote_layer_def flash_layer(mote_material spark, const mote_stop *color) {
    static const mote_key fade[] = {{0, 0.7F}, {0.15F, 0.3F}, {1, 0}};
    mote_layer_def layer = spark_layer(spark, 620, 0, 1.4F);
    layer.look.material = MOTE_GLOW;
    layer.look.gradient = (mote_gradient){color, 1};
    layer.look.alpha = mote_curved(0.5F, 0.5F, fade, 3);
    return layer;
}

static mote_layer_def glitter_layer(mote_material spark) {
    static const mote_stop gold = {0, {1, 0.75F, 0.4F, 1}};
    static const mote_key twinkle[] = {{0, 0.6F},    {0.2F, 0.1F}, {0.35F, 1},   {0.5F, 0.1F},
                                       {0.7F, 0.9F}, {0.8F, 0.1F}, {0.9F, 0.5F}, {1, 0}};
    mote_layer_def layer = spark_layer(spark, 0, 22, 1.0F);
    layer.look.size = mote_random(5, 10);
    layer.look.gradient = (mote_gradient){&gold, 1};
    layer.look.alpha = mote_curved(0.5F, 1, twinkle, 8);
    return layer;
}

static mote_child glitter_every(float seconds, mote_range count, float inherit_velocity) {
    mote_child child = mote_default_child(MOTE_ON_INTERVAL, GLITTER, 1);
    child.at = seconds;
    child.count = count;
    child.inherit_velocity = inherit_velocity;
    return child;
}

static mote_effect *create_shell(mote_world *world, mote_material spark, const shell_kind *kind) {
    const mote_color old = kind->old;
    const mote_stop colors[] = {
        {0, kind->young}, {0.3F, kind->young}, {0.7F, old}, {1, {old.r, old.g, old.b, 0}}};
    const mote_child from_rocket[] = {mote_default_child(MOTE_ON_DEATH, FLASH, 1),
                                      mote_default_child(MOTE_ON_DEATH, STARS, kind->stars),
                                      glitter_every(0.012F, (mote_range){1, 1}, 0.1F)};
    const mote_child from_stars[] = {glitter_every(0.4F, (mote_range){0, 1}, 0.5F),
                                     mote_default_child(MOTE_ON_DEATH, GLITTER, 2)};
    mote_layer_def layers[SHELL_LAYERS] = {[ROCKET] = rocket_layer(spark, kind),
                                           [FLASH] = flash_layer(spark, colors),
                                           [STARS] =
                                               spark_layer(spark, 13, kind->speed, kind->lifetime),
                                           [GLITTER] = glitter_layer(spark)};
    layers[ROCKET].children = from_rocket;
    layers[ROCKET].child_count = 3;
    layers[STARS].children = from_stars;
    layers[STARS].child_count = 2;
    layers[STARS].look.gradient = (mote_gradient){colors, 4};
    layers[STARS].trail.kind = MOTE_TRAIL_RIBBON;
    layers[STARS].trail.length = kind->trail_length;
    layers[STARS].trail.head_width = 0.7F;
    layers[STARS].trail.tail_width = 0.3F;
    return create_effect(world, layers, SHELL_LAYERS, 0);
}

// A bright head with one long ribbon, which sheds sparks that curl away on ribbons of their own.
static mote_effect *create_comet(mote_world *world, mote_material spark) {
    static const mote_stop colors[] = {{0, {0.5F, 1, 1, 1}},
                                       {0.3F, {0.15F, 0.55F, 1, 1}},
                                       {0.65F, {0.75F, 0.2F, 1, 0.9F}},
                                       {1, {1, 0.15F, 0.4F, 0}}};
    mote_force swirl = mote_default_force(MOTE_FORCE_NOISE);
    swirl.strength = 330;
    swirl.frequency = 0.012F;
    swirl.in_world = true;

    mote_layer_def sparks = spark_layer(spark, 9, 0, 1.3F);
    sparks.dimensions = MOTE_2D;
    sparks.emission.rate = mote_constant(70);
    sparks.emission.per_distance = 0.3F;
    sparks.launch.speed = (mote_range){10, 130};
    sparks.launch.inherit_velocity = 0.2F;
    sparks.motion.forces = &swirl;
    sparks.motion.force_count = 1;
    sparks.look.gradient = (mote_gradient){colors, 4};
    sparks.trail.kind = MOTE_TRAIL_RIBBON;
    sparks.trail.length = 0.4F;
    sparks.trail.head_width = 0.7F;

    mote_layer_def tail = mote_default_layer();
    tail.look.size = mote_constant(30);
    tail.trail.kind = MOTE_TRAIL_PATH;
    tail.trail.material = spark;
    tail.trail.gradient = sparks.look.gradient;
    tail.trail.length = 0.7F;
    tail.trail.points = 48;

    mote_layer_def head = backdrop_layer(spark, 0, 0);
    head.space = MOTE_SPACE_LOCAL;
    head.look.size = mote_constant(70);
    head.look.gradient = (mote_gradient){colors, 1};

    const mote_layer_def layers[] = {sparks, tail, head};
    return create_effect(world, layers, 3, 0);
}

static bool play_all(show *self) {
    mote_world *world = self->world;
    const mote_material spark = create_material(world, spark_shader, MOTE_BLEND_ADDITIVE);
    for (int i = 0; i < SHOW_SHELLS; i++) {
        self->shells[i] = create_shell(world, spark, &shell_kinds[i]);
        if (!play(world, self->shells[i], shell_kinds[i].place)) {
            return false;
        }
    }
    mote_effect *comet = create_comet(world, spark);
    if (!comet) {
        return false;
    }
    self->comet = mote_emitter_create(world, comet, (mote_vec3){0, 0, 0});
    return mote_emitter_set_draw_layer(world, self->comet, SHOW_FOREGROUND) == MOTE_OK &&
           play_landscape(world);
}

bool show_create(show *self, mote_error *error) {
    *self = (show){.world = mote_world_create(NULL, error)};
    if (!self->world) {
        return false;
    }
    const bool playing = play_all(self);
    *error = *mote_world_error(self->world);
    return playing;
}

void show_burst(show *self, mote_vec3 position) {
    const int kind = self->next_shell;
    self->next_shell = (kind + 1) % SHOW_SHELLS;
    const mote_emitter shell = mote_emitter_create(self->world, self->shells[kind], position);
    mote_emitter_stop(self->world, shell); // it launches no rockets of its own
    mote_emitter_set_draw_layer(self->world, shell, position.y < 0 ? SHOW_FOREGROUND : 0);
    mote_emitter_burst(self->world, shell, FLASH, 1);
    mote_emitter_burst(self->world, shell, STARS, shell_kinds[kind].stars);
    mote_emitter_release(self->world, shell);
}
