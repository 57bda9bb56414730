#include "scenes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265F
#define MEAN_LIFE 2.0F // seconds, of a fountain's particles

enum { SWARM_PARTICLES_EACH = 50 };

const char *const scene_names[SCENE_KINDS + 1] = {"fountain",  "trails", "swarm",      "storm",
                                                  "fireworks", "rich",   "rich-crowd", "crowd",
                                                  "tiny",      "churn",  "files",      NULL};

int scene_default_particles(scene_kind kind) {
    switch (kind) {
    case SCENE_TINY:
        return 50000; // 10,000 emitters
    case SCENE_CHURN:
        return 180000; // 200 one-shots a frame
    case SCENE_FILES:
        return 0;
    default:
        return 100000;
    }
}

bool scene_takes_feature(scene_kind kind) {
    return kind == SCENE_FOUNTAIN || kind == SCENE_TRAILS || kind == SCENE_CROWD ||
           kind == SCENE_TINY || kind == SCENE_CHURN;
}

// Room for `mean` particles, and for the random excess when they come in groups of `group`.
static int room_for(float mean, float group) {
    return (int)(mean + 8.0F * sqrtf(mean * group) + 2.0F * group);
}

static mote_effect *create_effect(mote_world *world, const mote_layer_def *layers, int count) {
    const mote_effect_def def = mote_default_effect(layers, count);
    return mote_effect_create(world, &def, NULL);
}

static bool play(mote_world *world, const mote_layer_def *layers, int count, mote_vec3 position) {
    mote_effect *effect = create_effect(world, layers, count);
    return effect && mote_emitter_create(world, effect, position).generation != 0;
}

static mote_material white_square(mote_world *world) {
    uint8_t pixels[4 * 4 * 4];
    memset(pixels, 255, sizeof pixels);
    const mote_image image = {.width = 4, .height = 4, .pixels = pixels};
    mote_material_def def = mote_default_material();
    def.images = &image;
    def.image_count = 1;
    return mote_material_create(world, &def, NULL);
}

// The drivers in peers/ set up the same particles.
static mote_layer_def fountain_layer(int particles, mote_material material) {
    static const mote_stop colors[] = {{0.0F, {1.0F, 1.0F, 0.5F, 1.0F}},
                                       {0.5F, {1.0F, 0.5F, 0.1F, 0.8F}},
                                       {1.0F, {0.5F, 0.1F, 0.1F, 0.0F}}};
    mote_layer_def layer = mote_default_layer();
    layer.max_particles = room_for((float)particles, 1.0F);
    layer.lifetime = (mote_range){1.0F, 3.0F};
    layer.emission.rate = mote_constant((float)particles / MEAN_LIFE);
    layer.launch.spread = PI / 3.0F;
    layer.launch.speed = (mote_range){100.0F, 300.0F};
    layer.motion.gravity.y = -200.0F;
    layer.motion.drag = mote_constant(0.5F);
    layer.look.material = material;
    layer.look.size = mote_ramp(4.0F, 1.0F);
    layer.look.spin = (mote_range){-3.0F, 3.0F};
    layer.look.gradient = (mote_gradient){colors, 3};
    return layer;
}

static bool build_fountain(mote_world *world, const scene_def *def, mote_trail_kind trail) {
    mote_layer_def layer = fountain_layer(def->particles, white_square(world));
    add_feature(&layer, def->with);
    layer.trail.kind = trail;
    layer.trail.points = 16;
    layer.trail.length = 0.25F;
    return play(world, &layer, 1, (mote_vec3){640.0F, 120.0F, 0.0F});
}

// Four white shapes in a row: a square, a disc, a diamond and a cross.
static mote_material swarm_atlas(mote_world *world, mote_blend blend) {
    enum { SIDE = 8, SHAPES = 4 };
    uint8_t pixels[SIDE][SHAPES * SIDE][4];
    memset(pixels, 255, sizeof pixels);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SHAPES * SIDE; x++) {
            const int u = abs(x % SIDE * 2 + 1 - SIDE);
            const int v = abs(y * 2 + 1 - SIDE);
            const bool inside[SHAPES] = {true, u * u + v * v <= SIDE * SIDE, u + v <= SIDE,
                                         u == 1 || v == 1};
            pixels[y][x][3] = inside[x / SIDE] ? 255 : 0;
        }
    }
    const mote_image image = {
        .width = SHAPES * SIDE, .height = SIDE, .pixels = (const uint8_t *)pixels};
    mote_material_def def = mote_default_material();
    def.images = &image;
    def.image_count = 1;
    def.columns = SHAPES;
    def.blend = blend;
    return mote_material_create(world, &def, NULL);
}

// Each emitter circles the middle of the picture on an ellipse of its own.
static mote_vec3 mover_position(const scene *self, int index) {
    const float reach = sqrtf(((float)index + 0.5F) / (float)self->mover_count);
    const double golden_angle = 2.399963;
    const double angle = index * golden_angle + self->time * (0.8 - 0.5 * reach);
    return (mote_vec3){640.0F + 520.0F * reach * (float)cos(angle),
                       340.0F + 240.0F * reach * (float)sin(angle), 0.0F};
}

static bool build_swarm(scene *self, int particles) {
    mote_effect *effects[2];
    for (int i = 0; i < 2; i++) {
        const mote_blend blend = i == 0 ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADDITIVE;
        mote_layer_def layer =
            fountain_layer(SWARM_PARTICLES_EACH, swarm_atlas(self->world, blend));
        layer.look.flipbook.variants = 4;
        // Otherwise every emitter would spawn in the same frames.
        layer.emission.delay.max = MEAN_LIFE / SWARM_PARTICLES_EACH;
        effects[i] = create_effect(self->world, &layer, 1);
        if (!effects[i]) {
            return false;
        }
    }
    self->mover_count = (particles + SWARM_PARTICLES_EACH - 1) / SWARM_PARTICLES_EACH;
    self->movers = calloc((size_t)self->mover_count, sizeof *self->movers);
    for (int i = 0; self->movers && i < self->mover_count; i++) {
        self->movers[i] = mote_emitter_create(self->world, effects[i % 2], mover_position(self, i));
        if (self->movers[i].generation == 0) {
            return false;
        }
    }
    return self->movers != NULL;
}

static bool build_storm(mote_world *world, int particles) {
    static const mote_stop colors[] = {{0.0F, {0.2F, 0.3F, 1.0F, 0.0F}},
                                       {0.1F, {0.2F, 0.5F, 1.0F, 0.9F}},
                                       {0.6F, {0.8F, 1.0F, 1.0F, 0.8F}},
                                       {1.0F, {1.0F, 0.5F, 0.9F, 0.0F}}};
    mote_force forces[] = {mote_default_force(MOTE_FORCE_NOISE),
                           mote_default_force(MOTE_FORCE_ATTRACTOR)};
    forces[0].strength = 260.0F;
    forces[0].frequency = 0.008F;
    forces[1].strength = 220.0F;
    mote_collider ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    ground.bounce = 0.7F;

    mote_layer_def layer = fountain_layer(particles, white_square(world));
    layer.dimensions = MOTE_3D;
    layer.shape.kind = MOTE_SHAPE_CIRCLE;
    layer.shape.radius = (mote_range){380.0F, 420.0F};
    layer.shape.rotation.x = PI / 2.0F;
    layer.shape.offset.y = 200.0F;
    layer.launch.speed = (mote_range){20.0F, 80.0F};
    layer.motion.forces = forces;
    layer.motion.force_count = 2;
    layer.motion.colliders = &ground;
    layer.motion.collider_count = 1;
    layer.look.gradient = (mote_gradient){colors, 4};
    layer.look.order = MOTE_ORDER_DEPTH;
    return play(world, &layer, 1, (mote_vec3){0.0F, 0.0F, 0.0F});
}

// A layer that lives one second on average, so that its spawn rate is its number alive.
static mote_layer_def firework_layer(float alive, float group, mote_range speed, float size) {
    mote_layer_def layer = mote_default_layer();
    layer.max_particles = room_for(alive, group);
    layer.lifetime = (mote_range){0.8F, 1.2F};
    layer.launch.spread = 2.0F * PI;
    layer.launch.speed = speed;
    layer.motion.gravity.y = -60.0F;
    layer.motion.drag = mote_constant(1.5F);
    layer.look.material = MOTE_GLOW;
    layer.look.size = mote_constant(size);
    return layer;
}

static bool build_fireworks(mote_world *world, int particles) {
    enum { SPARKS = 40, EMBERS = 5, FAMILY = 1 + SPARKS + SPARKS * EMBERS };
    const float rockets = (float)particles / FAMILY;
    mote_layer_def layers[] = {
        firework_layer(rockets, 1.0F, (mote_range){500.0F, 1150.0F}, 6.0F),
        firework_layer(rockets * SPARKS, SPARKS, (mote_range){40.0F, 180.0F}, 5.0F),
        firework_layer(rockets * SPARKS * EMBERS, FAMILY, (mote_range){10.0F, 50.0F}, 4.0F)};
    mote_child bursts[] = {mote_default_child(MOTE_ON_DEATH, 1, SPARKS),
                           mote_default_child(MOTE_ON_DEATH, 2, EMBERS)};
    for (int i = 0; i < 2; i++) {
        bursts[i].inherit_color = true;
        layers[i].children = &bursts[i];
        layers[i].child_count = 1;
    }
    mote_layer_def *rocket = &layers[0];
    rocket->emission.rate = mote_constant(rockets);
    rocket->shape.kind = MOTE_SHAPE_LINE;
    rocket->shape.size.x = 900.0F;
    rocket->launch.spread = 0.4F;
    rocket->look.red = rocket->look.green = rocket->look.blue = mote_random(0.2F, 1.0F);
    rocket->trail.kind = MOTE_TRAIL_RIBBON;
    rocket->trail.material = MOTE_GLOW;
    layers[2].look.alpha = mote_ramp(1.0F, 0.0F);
    return play(world, layers, 3, (mote_vec3){640.0F, 0.0F, 0.0F});
}

static bool build(scene *self, const scene_def *def) {
    const int particles = def->particles;
    switch (self->kind) {
    case SCENE_TRAILS:
        return build_fountain(self->world, def, MOTE_TRAIL_RIBBON);
    case SCENE_SWARM:
        return build_swarm(self, particles);
    case SCENE_STORM:
        return build_storm(self->world, particles);
    case SCENE_FIREWORKS:
        return build_fireworks(self->world, particles);
    default:
        return build_fountain(self->world, def, MOTE_TRAIL_NONE);
    }
}

bool scene_create(scene *self, const scene_def *def, mote_error *error) {
    mote_world_def world = mote_default_world();
    world.threads = def->threads;
    world.allocator = def->allocator;
    *self = (scene){.kind = def->kind, .world = mote_world_create(&world, error)};
    if (!self->world) {
        return false;
    }
    *error = (mote_error){0};
    if (add_level(self->world, def->with, error) &&
        (def->kind >= SCENE_RICH ? game_create(&self->game, self->world, def, error)
                                 : build(self, def))) {
        return true;
    }
    if (error->code == MOTE_OK) {
        *error = *mote_world_error(self->world);
    }
    if (error->code == MOTE_OK) {
        *error = (mote_error){MOTE_ERROR_MEMORY, "out of memory for the list of emitters"};
    }
    scene_destroy(self);
    return false;
}

void scene_destroy(scene *self) {
    mote_world_destroy(self->world);
    free(self->movers);
    game_destroy(&self->game);
    *self = (scene){0};
}

void scene_plan(scene *self, float dt) {
    if (self->kind >= SCENE_RICH) {
        game_plan(&self->game, self->time, dt);
    }
}

mote_result scene_step(scene *self, float dt) {
    self->time += dt;
    if (self->kind >= SCENE_RICH && !game_apply(&self->game)) {
        return mote_world_error(self->world)->code;
    }
    for (int i = 0; i < self->mover_count; i++) {
        mote_emitter_move(self->world, self->movers[i], mover_position(self, i));
    }
    return mote_world_update(self->world, dt);
}

mote_camera scene_camera(const scene *self, float aspect) {
    if (self->kind >= SCENE_RICH) {
        return game_camera(&self->game, aspect);
    }
    if (self->kind == SCENE_STORM) {
        const double angle = self->time * 0.2;
        const mote_vec3 eye = {1000.0F * (float)sin(angle), 480.0F, 1000.0F * (float)cos(angle)};
        return mote_camera_3d(eye, (mote_vec3){0.0F, 100.0F, 0.0F}, 0.7F, aspect, 10.0F, 5000.0F);
    }
    const float width = fmaxf(SCENE_WIDTH, SCENE_HEIGHT * aspect);
    return mote_camera_2d((SCENE_WIDTH - width) / 2.0F, (SCENE_WIDTH + width) / 2.0F, 0.0F,
                          width / aspect);
}

mote_camera scene_culling_camera(const scene *self, float aspect) {
    // A game's scenes cull nothing, so that their load does not depend on the picture.
    const float far_out = 1e5F;
    return self->kind >= SCENE_RICH ? mote_camera_2d(-far_out, far_out, -far_out, far_out)
                                    : scene_camera(self, aspect);
}
