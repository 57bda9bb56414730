#include "extras.h"

#include <math.h>
#include <string.h>

const char *const feature_names[FEATURES + 1] = {
    "nothing", "3d",    "curve", "color", "flipbook", "alignment", "attractor", "noise", "collider",
    "cruise",  "orbit", "depth", "mesh",  "tiles",    "terrain",   "callback",  NULL};

static void add_force_or_collider(mote_motion *motion, feature which) {
    static mote_force force;
    static mote_collider ground;
    force = mote_default_force(which == WITH_NOISE ? MOTE_FORCE_NOISE : MOTE_FORCE_ATTRACTOR);
    force.strength = 100.0F;
    force.frequency = 0.01F;
    ground = mote_default_collider(MOTE_COLLIDER_PLANE);
    motion->forces = &force;
    motion->force_count = which != WITH_COLLIDER;
    motion->colliders = &ground;
    motion->collider_count = which == WITH_COLLIDER;
}

void add_feature(mote_layer_def *layer, feature which) {
    static const mote_key swell[] = {{0.0F, 0.0F}, {0.1F, 1.0F}, {0.6F, 0.8F}, {1.0F, 0.0F}};
    switch (which) {
    case WITH_3D:
        layer->dimensions = MOTE_3D;
        break;
    case WITH_SIZE_CURVE:
        layer->look.size = mote_curved(2.0F, 4.0F, swell, 4);
        break;
    case WITH_RANDOM_COLOR:
        layer->look.red = layer->look.green = layer->look.blue = mote_random(0.5F, 1.0F);
        break;
    case WITH_FLIPBOOK:
        layer->look.flipbook.length = 8;
        break;
    case WITH_ALIGNMENT:
        layer->look.align = MOTE_ALIGN_VELOCITY;
        layer->look.stretch = 0.02F;
        break;
    case WITH_ATTRACTOR:
    case WITH_NOISE:
    case WITH_COLLIDER:
        add_force_or_collider(&layer->motion, which);
        break;
    case WITH_CRUISE:
        layer->motion.cruise = mote_ramp(50.0F, 0.0F);
        break;
    case WITH_ORBIT:
        layer->motion.orbit.radius = mote_constant(20.0F);
        layer->motion.orbit.speed = (mote_range){2.0F, 6.0F};
        break;
    case WITH_DEPTH_ORDER:
        layer->dimensions = MOTE_3D;
        layer->look.order = MOTE_ORDER_DEPTH;
        break;
#ifdef MOTE_MAX_SEGMENTS
    case WITH_MESH:
        layer->dimensions = MOTE_3D;
        layer->look.geometry.kind = MOTE_GEOMETRY_SPHERE;
        layer->look.geometry.segments = 4;
        layer->look.spin_x = layer->look.spin_y = (mote_range){-6.0F, 6.0F};
        break;
#endif
    default:
        break;
    }
}

// ---- Levels ----
// Each has its floor at about y = 120, where the fountain meets that of --with collider.

#ifdef MOTE_MAX_LEVEL_SIDE

enum { SIDE = 4096 };

static mote_result add_tiles(mote_world *world) {
    mote_tile_grid_def grid = mote_default_tile_grid(SIDE, SIDE);
    grid.cell_width = grid.cell_height = 16.0F;
    grid.position = (mote_vec3){-8.0F * SIDE, 120.0F - 8.0F * SIDE, 0.0F};
    uint8_t solid[SIDE];
    memset(solid, 1, sizeof solid);
    mote_result result = mote_world_set_tile_grid(world, &grid);
    for (int row = SIDE / 2 - 16; result == MOTE_OK && row < SIDE / 2; row++) {
        result = mote_world_set_tiles(world, 0, row, SIDE, 1, solid);
    }
    return result;
}

// Low hills, in the 256 by 256 points that particles can reach.
static mote_result add_terrain(mote_world *world) {
    enum { HILLS = 256, FIRST = (SIDE - HILLS) / 2 };
    mote_height_field_def field = mote_default_height_field(SIDE, SIDE);
    field.cell_width = field.cell_depth = 16.0F;
    field.position = (mote_vec3){640.0F - 8.0F * SIDE, 120.0F, -8.0F * SIDE};
    mote_result result = mote_world_set_height_field(world, &field);
    for (int row = 0; result == MOTE_OK && row < HILLS; row++) {
        float heights[HILLS];
        for (int i = 0; i < HILLS; i++) {
            heights[i] = 8.0F * sinf(0.3F * (float)(2 * i - HILLS) / 2) *
                         cosf(0.2F * (float)(2 * row - HILLS) / 2);
        }
        result = mote_world_set_heights(world, FIRST, FIRST + row, HILLS, 1, heights);
    }
    return result;
}

static void cast_at_floor(void *user, const mote_moves *moves, mote_hit *hits) {
    (void)user;
    for (int i = 0; i < moves->count; i++) {
        const float from = moves->from[i].y - 120.0F;
        const float to = moves->to[i].y - 120.0F;
        if (from >= 0.0F && to < 0.0F) {
            hits[i] = (mote_hit){.surface = 1, .fraction = from / (from - to), .normal.y = 1.0F};
        }
    }
}

bool add_level(mote_world *world, feature which, mote_error *error) {
    mote_collision_callback_def callback = mote_default_collision_callback();
    callback.cast = cast_at_floor;
    const mote_result result = which == WITH_TILES     ? add_tiles(world)
                               : which == WITH_TERRAIN ? add_terrain(world)
                               : which == WITH_CALLBACK
                                   ? mote_world_set_collision_callback(world, &callback)
                                   : MOTE_OK;
    *error = *mote_world_error(world);
    return result == MOTE_OK;
}

#else

bool add_level(mote_world *world, feature which, mote_error *error) {
    (void)world;
    if (which >= WITH_MESH) {
        *error =
            (mote_error){MOTE_ERROR_UNSUPPORTED, "this revision of mote has no meshes or levels"};
    }
    return which < WITH_MESH;
}

#endif
