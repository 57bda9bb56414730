// Nothing leaks from random closed rooms, made of each kind of collider.
#include "base/maths.h"
#include "support/dice.h"
#include "support/scene.h"

enum {
    PLANES,
    THIN_BOXES,
    CAPSULES,
    HOLLOW_BOX,
    HOLLOW_SPHERE,
    HOLLOW_CAPSULE,
    TILES,
    HEIGHTS,
    CASTS,
    ROOM_KINDS
};
enum { SIDE = 13 }; // of a tile grid or a height field

typedef struct room {
    int kind, axes, walls, count;
    float size; // from its middle to a wall
    mote_collider colliders[12];
    uint8_t tiles[SIDE][SIDE];
    float heights[SIDE][SIDE];
    float up; // along y
} room;

static mote_vec3 turned(mote_vec3 v, float angle) {
    return (mote_vec3){v.x * cosf(angle) - v.y * sinf(angle), v.x * sinf(angle) + v.y * cosf(angle),
                       v.z};
}

// How far a point is outside a collider's shape, at the least. Shapes are turned about z alone.
static float distance_from(const mote_collider *c, mote_vec3 point, int axes) {
    mote_vec3 p = turned(mote_subtract(point, c->position), -c->rotation.z);
    p.z = axes == 3 ? p.z : 0;
    if (c->kind == MOTE_COLLIDER_PLANE) {
        return mote_dot(p, c->normal);
    }
    if (c->kind == MOTE_COLLIDER_BOX) {
        return fmaxf(fmaxf(fabsf(p.x) - c->size.x / 2, fabsf(p.y) - c->size.y / 2),
                     axes == 3 ? fabsf(p.z) - c->size.z / 2 : -INFINITY);
    }
    p.y = fmaxf(fabsf(p.y) - (c->kind == MOTE_COLLIDER_CAPSULE ? c->length / 2 : 0), 0);
    return mote_length(p) - c->radius;
}

// A regular polygon about the origin, closed in 3D by two more walls.
static void add_walls(room *r, dice *d) {
    const int sides = r->kind == TILES ? 0 : dice_int(d, 3, 6);
    const float first = dice_float(d, 0, 6);
    const float long_side = 4 * r->size;
    for (int i = 0; i < sides + (r->axes == 3 ? 2 : 0); i++) {
        const float angle = first + 2 * (float)PI * (float)i / (float)sides;
        const float thickness = dice_one_in(d, 2) ? 0 : r->size / 100;
        const mote_vec3 out = i < sides ? turned((mote_vec3){1, 0, 0}, angle)
                                        : (mote_vec3){0, 0, i == sides ? 1.0F : -1.0F};
        mote_collider wall = mote_default_collider(MOTE_COLLIDER_PLANE);
        wall.position = mote_scale(out, r->size);
        wall.normal = mote_scale(out, -1);
        if (r->kind == THIN_BOXES || r->kind == CAPSULES) {
            wall.kind =
                r->kind == CAPSULES && r->axes == 2 ? MOTE_COLLIDER_CAPSULE : MOTE_COLLIDER_BOX;
            wall.size = (mote_vec3){i < sides ? thickness : 2 * long_side, 2 * long_side,
                                    i < sides ? long_side : thickness};
            wall.radius = thickness;
            wall.length = long_side;
            wall.rotation.z = angle;
        }
        r->colliders[r->count++] = wall;
    }
}

// The grids reach from -size to size. Tiles make a cave with walls one tile thick, and the terrain
// is jagged, with its middle below the origin.
static void add_grids(room *r, dice *d) {
    const float roughness = r->size * powf(10, dice_float(d, -2, 0));
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const bool is_wall = row % (SIDE - 1) == 0 || column % (SIDE - 1) == 0;
            const bool is_middle = row == SIDE / 2 && column == SIDE / 2;
            const float height = dice_float(d, -roughness, is_middle ? 0 : roughness);
            r->heights[row][column] = r->up * (height - 0.3F * r->size);
            r->tiles[row][column] =
                is_wall || (!is_middle && dice_one_in(d, 4)) ? (uint8_t)dice_int(d, 1, 3) : 0;
        }
    }
}

static room random_room(dice *d, int kind, int axes) {
    room r = {.kind = kind, .axes = axes, .size = powf(10, dice_float(d, 0, 3))};
    const bool is_hollow = kind >= HOLLOW_BOX && kind <= HOLLOW_CAPSULE;
    r.up = dice_one_in(d, 2) ? 1 : -1;
    add_grids(&r, d);
    if (!is_hollow) {
        add_walls(&r, d);
    }
    const mote_collider_kind shapes[] = {MOTE_COLLIDER_BOX, MOTE_COLLIDER_SPHERE,
                                         MOTE_COLLIDER_CAPSULE};
    r.walls = is_hollow ? 1 : r.count;
    while (r.count < r.walls + 4) { // the container, and then things that stand in the way
        const bool hollow = is_hollow && r.count == 0;
        mote_collider c =
            mote_default_collider(shapes[hollow ? kind - HOLLOW_BOX : dice_int(d, 0, 2)]);
        c.hollow = hollow;
        c.position = turned((mote_vec3){hollow ? 0 : 0.8F * r.size, 0, 0}, dice_float(d, 0, 7));
        c.size = hollow ? dice_vec3(d, r.size, 2 * r.size) : dice_vec3(d, 0, 0.7F * r.size);
        c.radius = hollow ? r.size : dice_float(d, 0, 0.35F * r.size);
        c.length = dice_float(d, 0, 0.6F * r.size);
        c.rotation.z = dice_float(d, 0, 7);
        r.colliders[r.count++] = c;
    }
    for (int i = 0; i < r.count; i++) {
        r.colliders[i].bounce = mote_clamp(dice_float(d, -0.3F, 1.3F), 0, 1);
        r.colliders[i].friction = mote_max(dice_float(d, -1, 1), 0);
    }
    return r;
}

// Casts rays in floats at the room's walls, which have one side only. Each has its own surface.
static void cast_at_walls(void *user, const mote_moves *moves, mote_hit *hits) {
    const room *r = user;
    for (int i = 0; i < moves->count; i++) {
        for (int w = 0; w < r->walls; w++) {
            const mote_collider *wall = &r->colliders[w];
            const float from = distance_from(wall, moves->from[i], r->axes);
            const float to = distance_from(wall, moves->to[i], r->axes);
            if (from >= 0 && to < 0 &&
                (!hits[i].surface || from / (from - to) < hits[i].fraction)) {
                hits[i] = (mote_hit){
                    .surface = w + 1, .fraction = from / (from - to), .normal = wall->normal};
            }
        }
    }
}

static void build(mote_world *world, room *r) {
    mote_level_surface surfaces[MOTE_COUNT_OF(r->colliders)];
    for (int i = 0; i < r->count; i++) {
        surfaces[i] =
            (mote_level_surface){r->colliders[i].bounce, r->colliders[i].friction, false, 0};
    }
    const int cast = r->kind == CASTS ? r->walls : 0;
    MUST(mote_world_set_colliders(world, r->colliders + cast, r->count - cast));
    if (r->kind == TILES) {
        mote_tile_grid_def grid = mote_default_tile_grid(SIDE, SIDE);
        grid.cells = (const uint8_t *)r->tiles;
        grid.cell_count = sizeof r->tiles;
        grid.position = (mote_vec3){-r->size, -r->size, 0};
        grid.cell_width = grid.cell_height = 2 * r->size / SIDE;
        grid.surfaces = surfaces;
        grid.surface_count = 3;
        MUST(mote_world_set_tile_grid(world, &grid));
    } else if (r->kind == HEIGHTS) {
        mote_height_field_def field = mote_default_height_field(SIDE, SIDE);
        field.heights = (const float *)r->heights;
        field.height_count = (size_t)SIDE * SIDE;
        field.position = (mote_vec3){-r->size, 0, -r->size};
        field.cell_width = field.cell_depth = 2 * r->size / (SIDE - 1);
        field.surface = surfaces[r->walls];
        MUST(mote_world_set_height_field(world, &field));
    } else if (r->kind == CASTS) {
        mote_collision_callback_def callback = mote_default_collision_callback();
        callback.cast = cast_at_walls;
        callback.user = r;
        callback.surfaces = surfaces;
        callback.surface_count = r->walls;
        callback.margin = 1e-4F * r->size;
        MUST(mote_world_set_collision_callback(world, &callback));
    }
}

static bool is_in_cave(const room *r, mote_vec3 point) {
    const double x = ((double)point.x / r->size + 1) / 2 * SIDE;
    const double y = ((double)point.y / r->size + 1) / 2 * SIDE;
    return fmin(x, y) > 0 && fmax(x, y) < SIDE && !r->tiles[(int)y][(int)x];
}

static bool is_above_ground(const room *r, mote_vec3 point) {
    const double x = fmin(fmax(((double)point.x / r->size + 1) / 2, 0), 1) * (SIDE - 1);
    const double z = fmin(fmax(((double)point.z / r->size + 1) / 2, 0), 1) * (SIDE - 1);
    const int i = (int)fmin(x, SIDE - 2);
    const int j = (int)fmin(z, SIDE - 2);
    const double more = fmax(x - i, z - j);
    const double less = fmin(x - i, z - j);
    const double between = x - i > z - j ? r->heights[j][i + 1] : r->heights[j + 1][i];
    const double ground =
        (1 - more) * r->heights[j][i] + (more - less) * between + less * r->heights[j + 1][i + 1];
    return r->up * (point.y - ground) >= -1e-5 * r->size;
}

static bool is_free(const room *r, mote_vec3 point) {
    const float rounding = 1e-5F * r->size;
    bool is_clear =
        r->kind == TILES ? is_in_cave(r, point) : r->kind != HEIGHTS || is_above_ground(r, point);
    for (int i = 0; i < r->count; i++) {
        const mote_collider *c = &r->colliders[i];
        is_clear &= distance_from(c, point, r->axes) * (c->hollow ? -1.0F : 1.0F) >= -rounding;
        if (i < r->walls && !c->hollow) {
            is_clear &= mote_dot(mote_subtract(point, c->position), c->normal) >= -rounding;
        }
    }
    return is_clear;
}

static scene *fill_room(room *r, dice *d, float speed, bool moves) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.dimensions = r->axes == 3 ? MOTE_3D : MOTE_2D;
    layer.space = moves && r->kind >= TILES ? MOTE_SPACE_LOCAL : MOTE_SPACE_WORLD;
    layer.launch.speed = (mote_range){0, speed};
    layer.launch.spread = 2 * PI;
    layer.motion.gravity.y = -dice_float(d, 0, 30 * r->size);
    layer.motion.drift_x = mote_constant(dice_one_in(d, 4) ? r->size : 0);
    layer.motion.collision_radius = dice_one_in(d, 4) ? r->size / 100 : 0;
    mote_world_def world = mote_default_world();
    world.y_down = r->up < 0;
    scene *s = scene_open(&world);
    scene_start(s, &layer, 1);
    build(s->world, r);
    scene_burst(s, 24);
    return s;
}

// Colliders move together. The level cannot, so the emitter of a local layer does instead.
static void move_room(scene *s, room *r, mote_vec3 by, mote_vec3 *travelled) {
    *travelled = mote_add(*travelled, by);
    if (r->kind >= TILES) {
        MUST(mote_emitter_move(s->world, s->emitter, *travelled));
        return;
    }
    for (int i = 0; i < r->count; i++) {
        r->colliders[i].position = mote_add(r->colliders[i].position, by);
    }
    MUST(mote_world_move_colliders(s->world, r->colliders, r->count));
}

Test(solid, nothing_leaks_from_a_random_closed_room) {
    for (int seed = 0; seed < 40 * ROOM_KINDS; seed++) {
        dice d = dice_seeded((uint32_t)seed);
        room r = random_room(&d, seed % ROOM_KINDS, 2 + seed / ROOM_KINDS % 2);
        const float hz = 10 * powf(24, dice_float(&d, 0, 1));
        const float speed = r.size * powf(10, dice_float(&d, 0, 3));
        mote_vec3 drift = dice_vec3(&d, -2 * r.size / hz, 2 * r.size / hz);
        drift.z = r.axes == 3 ? drift.z : 0;
        const bool moves = dice_one_in(&d, 3);
        scene *s = fill_room(&r, &d, speed, moves);
        mote_vec3 travelled = ORIGIN;
        int leaks = 0;
        for (int frame = 0; frame < 100; frame++) {
            if (moves) {
                move_room(s, &r, mote_scale(drift, frame % 20 < 10 ? 1.0F : -1.0F), &travelled);
            }
            scene_step(s, frame == 50 ? 0.5F : 1 / hz);
            for (int p = scene_read(s, 0) - 1; p >= 0; p--) {
                leaks += !is_free(&r, s->particles[p].position);
            }
        }
        cr_expect(leaks == 0 && s->count == 24, "room %d (kind %d, moving: %d) leaked %d times",
                  seed, r.kind, moves, leaks);
        scene_close(s);
    }
}
