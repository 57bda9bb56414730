#include "effects.h"

#include <string.h>

static const mote_key hump[] = {{0, 0.2F}, {0.37F, 1}, {1, 0.4F}};
static const mote_stop sunset[] = {
    {0, {1, 1, 0.6F, 1}}, {0.43F, {1, 0.4F, 0.1F, 0.8F}}, {1, {0.3F, 0.1F, 0.7F, 0.3F}}};

mote_layer_def plain_layer(void) {
    mote_layer_def layer = mote_default_layer();
    layer.lifetime = (mote_range){0.53F, 0.97F};
    layer.emission.rate = mote_constant(13.7F);
    layer.launch.spread = 1.9F;
    layer.launch.speed = (mote_range){31, 67};
    return layer;
}

mote_image tiles_image(void) {
    static const uint8_t colors[4][3] = {
        {255, 70, 50}, {60, 230, 90}, {70, 120, 255}, {250, 230, 80}};
    static uint8_t pixels[TILES_SIDE][TILES_SIDE][4];
    for (int y = 0; y < TILES_SIDE; y++) {
        for (int x = 0; x < TILES_SIDE; x++) {
            memcpy(pixels[y][x], colors[y / 8 * 2 + x / 8], 3);
            pixels[y][x][3] = y % 8 < 3 ? 255 : (x % 8 < 4 ? 170 : 30);
        }
    }
    return (mote_image){TILES_SIDE, TILES_SIDE, &pixels[0][0][0], "tiles.png"};
}

static mote_material tiles(mote_world *world) {
    mote_image image = tiles_image();
    mote_material_def def = mote_default_material();
    def.name = "tiles";
    def.images = &image;
    def.image_count = 1;
    def.columns = 2;
    def.rows = 2;
    return mote_material_create(world, &def, NULL);
}

static int shapes(mote_world *world, mote_layer_def *l) {
    static const mote_vec3 points[] = {{-20, 0, 3}, {0, 15, -4}, {25, 5, 0}, {10, -18, 9}};
    static const mote_shape_kind kinds[] = {MOTE_SHAPE_POINT,  MOTE_SHAPE_LINE,   MOTE_SHAPE_BOX,
                                            MOTE_SHAPE_CIRCLE, MOTE_SHAPE_SPHERE, MOTE_SHAPE_CONE,
                                            MOTE_SHAPE_POINTS, MOTE_SHAPE_PATH,   MOTE_SHAPE_LINES,
                                            MOTE_SHAPE_BOX,    MOTE_SHAPE_CIRCLE};
    static mote_burst ring;
    (void)world;
    for (int i = 0; i < COUNT(kinds); i++) {
        mote_shape *shape = &l[i].shape;
        shape->kind = kinds[i];
        shape->size = (mote_vec3){40, 24, 12};
        shape->radius = (mote_range){6, 21};
        shape->points = i >= 6 && i <= 8 ? points : NULL;
        shape->point_count = shape->points ? COUNT(points) : 0;
        l[i].launch.heading = i % 2 ? MOTE_HEADING_OUTWARD : MOTE_HEADING_DIRECTION;
    }
    mote_launch *launch = &l[0].launch;
    launch->direction = (mote_vec3){1, 2, 0.5F};
    launch->turn = (mote_range){-0.3F, 0.8F};
    launch->scale_x = (mote_range){0.5F, 1.5F};
    launch->scale_y = (mote_range){0.8F, 1.1F};
    launch->scale_z = (mote_range){0.2F, 2};
    launch->inherit_velocity = 0.6F;
    l[2].shape.rotation = (mote_vec3){0.3F, -0.5F, 0.9F};
    l[2].shape.offset = (mote_vec3){5, -8, 2};
    l[3].shape.arc = (mote_range){0.4F, 4.1F};
    l[3].shape.scale = (mote_vec3){1.5F, 0.6F, 1};
    l[4].shape.even_in_radius = true;
    l[9].shape.surface = true;
    ring = mote_default_burst(0.83F, 7);
    l[10].emission.rate = mote_constant(0);
    l[10].emission.bursts = &ring;
    l[10].emission.burst_count = 1;
    l[10].shape.spacing = 0.7F;
    return COUNT(kinds);
}

static int emission(mote_world *world, mote_layer_def *l) {
    static mote_burst bursts[2];
    (void)world;
    bursts[0] = mote_default_burst(0, 3);
    bursts[0].count = (mote_range){2, 6};
    bursts[0].repeats = MOTE_UNLIMITED;
    bursts[0].interval = 0.293F;
    bursts[1] = mote_default_burst(0, 2);
    bursts[1].time = 0.113F;
    bursts[1].repeats = 2;
    bursts[1].interval = 0.071F;
    mote_emission *first = &l[0].emission;
    first->rate = mote_constant(0);
    first->bursts = bursts;
    first->burst_count = 2;
    first->duration = (mote_range){MOTE_FOREVER, MOTE_FOREVER};
    l[1].emission.rate = mote_curved(30, 50, hump, COUNT(hump));
    l[1].emission.delay = (mote_range){0.05F, 0.15F};
    l[1].emission.duration = (mote_range){0.3F, 0.5F};
    l[1].emission.loop = true;
    l[1].emission.lifetime_scale = mote_ramp(1, 0.6F);
    l[1].emission.width_scale = mote_ramp(0.5F, 2);
    l[1].emission.height_scale = mote_random(0.5F, 1.5F);
    l[1].shape.kind = MOTE_SHAPE_BOX;
    l[1].shape.size = (mote_vec3){30, 30, 1};
    l[2].emission.rate = mote_constant(0);
    l[2].emission.per_distance = 0.317F;
    l[3].emission.rate = mote_constant(0);
    l[3].emission.min_alive = 6;
    l[4].emission.rate = mote_random(25, 40);
    l[4].emission.chance = 0.55F;
    l[4].emission.head_start = (mote_range){0.05F, 0.3F};
    l[5].max_particles = 5;
    l[6].emission.rate = mote_ramp(47, 3);
    l[6].emission.duration = (mote_range){1.13F, 1.13F};
    return 7;
}

static int motion(mote_world *world, mote_layer_def *l) {
    (void)world;
    mote_motion *first = &l[0].motion;
    first->gravity = (mote_vec3){9, -70, 5};
    first->drag = mote_random(0.4F, 1.6F);
    l[1].motion.drag = mote_ramp(0.2F, 3);
    l[1].motion.gravity.y = -40;
    l[2].motion.thrust = mote_random(20, 60);
    l[2].motion.thrust_scale = (mote_vec3){0.5F, 1.2F, 2};
    l[3].motion.radial = mote_random(-20, 45);
    l[3].motion.tangential = mote_ramp(50, 10);
    l[3].motion.axis = (mote_vec3){0.2F, 0.3F, 1};
    l[3].shape.offset.x = 9;
    l[4].motion.velocity_jitter = 0.5F;
    l[5].motion.heading_jitter = 0.4F;
    l[5].motion.cruise = mote_constant(25);
    l[6].motion.gravity.x = 150;
    l[6].motion.speed_limit = 55;
    l[7].motion.cruise = mote_curved(20, 50, hump, COUNT(hump));
    l[7].motion.steer = mote_ramp(0, 1.7F);
    l[8].motion.drift_x = mote_random(-15, 15);
    l[8].motion.drift_y = mote_ramp(-30, 5);
    l[8].motion.drift_z = mote_constant(7);
    l[9].motion.orbit =
        (mote_orbit){.radius = mote_ramp(4, 18), .angle = {0.2F, 3}, .speed = {2, 6}};
    l[10].motion.speed_scale = mote_ramp(1.5F, 0.2F);
    l[11].space = MOTE_SPACE_LOCAL;
    l[11].motion.gravity.y = -60;
    l[12].space = MOTE_SPACE_LOCAL;
    l[12].motion.drag = mote_constant(1.1F);
    return 13;
}

static int forces(mote_world *world, mote_layer_def *l) {
    static const mote_force_kind kinds[] = {MOTE_FORCE_WIND,      MOTE_FORCE_ATTRACTOR,
                                            MOTE_FORCE_VORTEX,    MOTE_FORCE_NOISE,
                                            MOTE_FORCE_ATTRACTOR, MOTE_FORCE_VORTEX};
    static mote_force f[COUNT(kinds)];
    (void)world;
    for (int i = 0; i < COUNT(kinds); i++) {
        f[i] = mote_default_force(kinds[i]);
        f[i].strength = 60;
        f[i].position = (mote_vec3){-35, -25, 4};
        f[i].falloff = MOTE_FALLOFF_NONE;
        l[i].motion.forces = &f[i];
        l[i].motion.force_count = 1;
    }
    f[0].axis = (mote_vec3){-1, 0.4F, 0.3F};
    f[1].falloff = MOTE_FALLOFF_INVERSE;
    f[1].strength = 2500;
    f[1].min_distance = 50;
    f[2].reach = 71;
    f[3].frequency = 0.023F;
    f[3].scroll = 0.8F;
    f[4].falloff = MOTE_FALLOFF_INVERSE_SQUARE;
    f[4].strength = -90000;
    f[4].min_distance = 20;
    f[4].in_world = true;
    l[4].motion.force_count = 2;
    l[5].space = MOTE_SPACE_LOCAL;
    return COUNT(kinds);
}

// One surface to a layer, met squarely and slowly, away from any edge.
static int colliders(mote_world *world, mote_layer_def *l) {
    static const mote_collider_kind kinds[] = {MOTE_COLLIDER_PLANE, MOTE_COLLIDER_SPHERE,
                                               MOTE_COLLIDER_BOX, MOTE_COLLIDER_SPHERE,
                                               MOTE_COLLIDER_PLANE};
    static mote_collider c[COUNT(kinds)];
    (void)world;
    for (int i = 0; i < COUNT(kinds); i++) {
        c[i] = mote_default_collider(kinds[i]);
        l[i].launch.direction = (mote_vec3){0, -1, 0};
        l[i].launch.spread = 0.7F;
        l[i].motion.colliders = &c[i];
        l[i].motion.collider_count = 1;
        l[i].motion.world_colliders = false;
    }
    c[0].position.y = -14;
    c[0].normal = (mote_vec3){0.2F, 1, 0};
    c[0].bounce = 0.8F;
    c[0].friction = 0.1F;
    l[0].motion.gravity.y = -30;
    l[0].motion.collision_radius = 2;
    c[1].position.y = -55;
    c[1].radius = 40;
    c[2].position.y = -65;
    c[2].size = (mote_vec3){400, 100, 400};
    c[2].rotation.z = 0.15F;
    c[3].radius = 22;
    c[3].hollow = true;
    c[4].position.y = -27;
    c[4].kill = true;
    c[4].in_world = true;
    return COUNT(kinds);
}

static int looks(mote_world *world, mote_layer_def *l) {
    static const mote_sizing sizings[] = {MOTE_SIZE_WIDTH, MOTE_SIZE_SQUARE, MOTE_SIZE_BOTH,
                                          MOTE_SIZE_PIXELS, MOTE_SIZE_ASPECT};
    static const mote_align aligns[] = {MOTE_ALIGN_NONE, MOTE_ALIGN_HEADING, MOTE_ALIGN_VELOCITY};
    static const mote_facing facings[] = {MOTE_FACE_CAMERA, MOTE_FACE_AROUND_AXIS,
                                          MOTE_FACE_ALONG_AXIS};
    mote_material material = tiles(world);
    for (int i = 0; i < COUNT(sizings); i++) {
        mote_look *look = &l[i].look;
        look->material = material;
        look->sizing = sizings[i];
        look->size = i == 3 ? mote_random(1, 2) : mote_curved(10, 18, hump, COUNT(hump));
        look->height = i == 4 ? mote_random(0.4F, 0.8F) : mote_ramp(5, 14);
        look->align = aligns[i % 3];
        look->facing = facings[i % 3];
        look->facing_axis = (mote_vec3){0.3F, 1, 0.6F};
        look->order = i == 1 ? MOTE_ORDER_OLDEST_ON_TOP : MOTE_ORDER_NEWEST_ON_TOP;
        l[i].launch.direction = (mote_vec3){(float)i - 2, 1, 0};
        l[i].launch.spread = 1;
    }
    l[0].look.rotation = (mote_value){.from = {-1, 1},
                                      .to = {0.5F, 2},
                                      .change = MOTE_CHANGE_BY,
                                      .curve = {.keys = hump, .count = COUNT(hump)},
                                      .limit = {-0.7F, 1.6F}};
    l[0].look.spin = (mote_range){-2, 3};
    l[0].look.spin_acceleration = 1.3F;
    l[0].look.flipbook.variants = 4;
    l[0].look.flipbook.pick = MOTE_PICK_RANDOM;
    l[1].look.gradient = (mote_gradient){.stops = sunset, .count = COUNT(sunset)};
    l[1].look.flipbook =
        (mote_flipbook){.first = 0, .variants = 2, .length = 2, .pick = MOTE_PICK_IN_TURN};
    l[2].look.stretch = 0.12F;
    l[2].motion.gravity.y = -35;
    l[2].look.flipbook.first = 1;
    l[2].look.flipbook.length = 3;
    l[2].look.flipbook.rate = 7.3F;
    l[2].look.flipbook.loop = true;
    l[3].look.flipbook.length = 4;
    l[3].look.flipbook.random_start = true;
    l[3].look.flipbook.cross_fade = true;
    l[3].look.fade = 1.2F;
    l[3].look.draw_layer = -2;
    l[4].look.red = mote_random(0.3F, 1);
    l[4].look.red.change = MOTE_HOLD;
    l[4].look.green = mote_ramp(1, 0.2F);
    l[4].look.blue = mote_random(0, 0.5F);
    l[4].look.blue.to = (mote_range){0.6F, 1};
    l[4].look.blue.change = MOTE_CHANGE_TO;
    l[4].look.alpha = mote_curved(0.7F, 1, hump, COUNT(hump));
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        l[4].user[i] = (mote_range){(float)i, 2 * (float)i + 1};
    }
    return COUNT(sizings);
}

static int trails(mote_world *world, mote_layer_def *l) {
    static const mote_trail_kind kinds[] = {MOTE_TRAIL_RIBBON, MOTE_TRAIL_RIBBON, MOTE_TRAIL_STAMPS,
                                            MOTE_TRAIL_PATH,   MOTE_TRAIL_RIBBON, MOTE_TRAIL_NONE};
    for (int i = 0; i < COUNT(kinds); i++) {
        l[i].emission.rate = mote_constant(i == 3 ? 0 : 5.3F);
        l[i].launch.speed = (mote_range){60, 90};
        l[i].trail.kind = kinds[i];
        l[i].trail.length = 0.313F;
        l[i].trail.points = 6;
        l[i].look.draw_layer = i;
    }
    mote_trail *trail = &l[0].trail;
    trail->head_width = 1.4F;
    trail->tail_width = 0.3F;
    trail->head_alpha = 0.9F;
    trail->tail_alpha = 0.2F;
    trail->profile = (mote_curve){hump, COUNT(hump)};
    trail->gradient = (mote_gradient){sunset, COUNT(sunset)};
    trail->inherit_color = false;
    trail->material = MOTE_GLOW;
    l[0].motion.gravity.y = -70;
    l[1].trail.material = tiles(world);
    l[1].trail.tile_length = 13;
    l[1].trail.mitre_limit = 1.3F;
    l[1].trail.linger = false;
    l[1].look.hidden = true;
    l[1].motion.tangential = mote_constant(80);
    l[1].shape.offset.x = -6;
    l[2].look.green = mote_ramp(1, 0);
    l[3].shape.offset = (mote_vec3){14, 3, 0};
    l[4].space = MOTE_SPACE_LOCAL;
    l[4].look.red = mote_constant(0.2F);
    return COUNT(kinds);
}

static int children(mote_world *world, mote_layer_def *l) {
    static mote_child of_first[4];
    static mote_child of_second;
    static mote_child of_local;
    (void)world;
    for (int i = 0; i < 8; i++) {
        l[i].emission.rate = mote_constant(i == 0 || i == 6 ? 4.3F : 0);
        l[i].lifetime = (mote_range){0.31F, 0.59F};
    }
    of_first[0] = mote_default_child(MOTE_ON_DEATH, 1, 3);
    of_first[0].count = (mote_range){2, 5};
    of_first[0].inherit_velocity = 0.5F;
    of_first[0].inherit_color = true;
    of_first[1] = mote_default_child(MOTE_ON_BIRTH, 2, 2);
    of_first[2] = mote_default_child(MOTE_ON_FRACTION, 3, 1);
    of_first[2].at = 0.41F;
    of_first[3] = mote_default_child(MOTE_ON_DEATH, 0, 1);
    of_first[3].trigger = MOTE_ON_INTERVAL;
    of_first[3].at = 0.067F;
    of_first[3].layer = 4;
    of_second = mote_default_child(MOTE_ON_DEATH, 5, 2);
    of_local = mote_default_child(MOTE_ON_DEATH, 7, 2);
    l[0].children = of_first;
    l[0].child_count = COUNT(of_first);
    l[0].look.gradient = (mote_gradient){sunset, COUNT(sunset)};
    l[0].motion.gravity.y = -50;
    l[1].children = &of_second;
    l[1].child_count = 1;
    l[1].motion.drag = mote_ramp(0, 2);
    l[3].shape.kind = MOTE_SHAPE_CIRCLE;
    l[3].shape.radius.max = 9;
    l[5].max_particles = 7;
    l[6].children = &of_local;
    l[6].child_count = 1;
    l[6].space = l[7].space = MOTE_SPACE_LOCAL;
    return 8;
}

// One layer of each way that particles move, for scenes of many emitters.
static int mixed(mote_world *world, mote_layer_def *l) {
    static mote_child sparks;
    (void)world;
    sparks = mote_default_child(MOTE_ON_DEATH, 3, 2);
    l[0].name = "closed form";
    l[0].space = MOTE_SPACE_WORLD;
    l[0].motion.gravity.y = -45;
    l[0].motion.drag = mote_constant(0.7F);
    l[0].launch.inherit_velocity = 0.4F;
    l[0].look.size = mote_ramp(9, 3);
    l[0].look.spin = (mote_range){-2, 2};
    l[0].look.gradient = (mote_gradient){sunset, COUNT(sunset)};
    l[1].name = "local";
    l[1].space = MOTE_SPACE_LOCAL;
    l[1].look.material = MOTE_GLOW;
    l[1].motion.world_forces = 0;
    l[1].motion.world_colliders = false;
    l[2].name = "stepped";
    l[2].emission.rate = mote_constant(5.9F);
    l[2].motion.radial = mote_constant(30);
    l[2].motion.tangential = mote_constant(40);
    l[2].motion.world_forces = 0.5F;
    l[2].shape.offset.y = 5;
    l[2].trail.kind = MOTE_TRAIL_RIBBON;
    l[2].trail.length = 0.229F;
    l[2].trail.points = 5;
    l[2].children = &sparks;
    l[2].child_count = 1;
    l[3].name = "sparks";
    l[3].emission.rate = mote_constant(0);
    l[3].lifetime = (mote_range){0.2F, 0.4F};
    l[3].look.material = MOTE_DOT;
    return 4;
}

const recipe recipes[] = {
    {"shapes", shapes, false, false, 0},
    {"shapes-3d", shapes, true, false, 0},
    {"emission", emission, false, false, 0.219F},
    {"motion", motion, false, false, 0},
    {"motion-3d", motion, true, false, 0},
    {"forces", forces, false, false, 0},
    {"forces-3d", forces, true, false, 0},
    {"colliders", colliders, false, true, 0},
    {"colliders-3d", colliders, true, true, 0},
    {"looks", looks, false, false, 0},
    {"looks-3d", looks, true, false, 0},
    {"trails", trails, false, false, 0},
    {"trails-3d", trails, true, false, 0},
    {"children", children, false, false, 0},
    {"mixed", mixed, false, false, 0},
    {"mixed-3d", mixed, true, false, 0},
};
const int recipe_count = COUNT(recipes);

mote_effect *make_effect(mote_world *world, const char *name) {
    static mote_layer_def layers[16];
    const recipe *found = recipes;
    while (strcmp(found->name, name) != 0) {
        REQUIRE(++found < recipes + recipe_count);
    }
    for (int i = 0; i < COUNT(layers); i++) {
        layers[i] = plain_layer();
        layers[i].dimensions = found->solid ? MOTE_3D : MOTE_2D;
    }
    mote_effect_def def = mote_default_effect(layers, found->fill(world, layers));
    def.name = name;
    def.warmup = found->warmup;
    mote_error error;
    mote_effect *effect = mote_effect_create(world, &def, &error);
    require(effect, effect ? "" : error.message, name, 0);
    return effect;
}
