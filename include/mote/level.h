// The level that a world's particles collide with: a tile grid, a height field, and a callback for
// all else. A world can have one of each. They act on the layers that have `world_colliders`, along
// with all other colliders. docs/collisions.md is the guide.
//
// All is in the world's terms, and follows mote_world_shift_origin(). Snapshots neither hold the
// level nor change it. These functions may be called from `on_update` and `on_event`.
#ifndef MOTE_LEVEL_H
#define MOTE_LEVEL_H

#include "base.h"
#include "emitter.h"

#define MOTE_MAX_LEVEL_SIDE 65536     // columns or rows, of a tile grid or a height field
#define MOTE_MAX_LEVEL_CELLS 70000000 // columns times rows
#define MOTE_MAX_SURFACES 255
#define MOTE_MAX_TILE_RADIUS 8 // in cells; a greater `collision_radius` counts as this
#define MOTE_MAX_MOVES 256     // in one call of the collision callback

// What a part of the level does to a particle. The fields are those of a mote_collider.
typedef struct mote_level_surface {
    float bounce; // default 0.5
    float friction;
    bool kill;
    int group;
} mote_level_surface;

MOTE_API mote_level_surface mote_default_level_surface(void);

// ---- A tile grid ----

// Solid rectangles in x and y, which have no end along z. All outside the grid is empty.
typedef struct mote_tile_grid_def {
    int columns, rows;
    // Row by row: 0 is empty, and n is solid, with surfaces[n - 1]. `cell_count` must be columns
    // times rows, or 0 for a grid that starts empty.
    const uint8_t *cells;
    size_t cell_count;
    mote_vec3 position; // the outer corner of the first cell
    // Columns run along +x and rows along +y; default 1. For a map whose first row is its top in a
    // y-up world, make `cell_height` negative.
    float cell_width, cell_height;
    const mote_level_surface *surfaces;
    int surface_count; // default 0, which gives every solid cell the default surface
} mote_tile_grid_def;

MOTE_API mote_tile_grid_def mote_default_tile_grid(int columns, int rows);

// Replaces the world's tile grid. NULL removes it. It takes 2 bytes a cell.
MOTE_API mote_result mote_world_set_tile_grid(mote_world *world, const mote_tile_grid_def *def);

// Changes a rectangle of cells to `columns` times `rows` new ones. It allocates nothing.
MOTE_API mote_result mote_world_set_tiles(mote_world *world, int column, int row, int columns,
                                          int rows, const uint8_t *cells);

// ---- A height field ----

// Terrain: a grid of points over x and z. Each cell is two triangles, which share the diagonal from
// its first point. All below is solid, which in a y-down world is toward +y. Past an edge, that
// edge's heights go on for ever, so a field of one row is a 2D landscape.
typedef struct mote_height_field_def {
    int columns, rows; // of points, along +x and +z
    // Row by row, each point's y from `position`. `height_count` must be columns times rows, or 0
    // for a field that starts flat.
    const float *heights;
    size_t height_count;
    mote_vec3 position;           // of the first point, at a height of 0
    float cell_width, cell_depth; // between points, along x and z; default 1
    mote_level_surface surface;
} mote_height_field_def;

MOTE_API mote_height_field_def mote_default_height_field(int columns, int rows);

// Replaces the world's height field. NULL removes it. It takes 10 bytes a point, or 12 in one row.
MOTE_API mote_result mote_world_set_height_field(mote_world *world,
                                                 const mote_height_field_def *def);

// Changes a rectangle of points to `columns` times `rows` new heights. It allocates nothing.
MOTE_API mote_result mote_world_set_heights(mote_world *world, int column, int row, int columns,
                                            int rows, const float *heights);

// ---- Your own geometry ----

// Straight moves of particles of one layer of one emitter. The arrays last until the callback
// returns.
typedef struct mote_moves {
    mote_emitter emitter;
    uint64_t tag;
    int layer;
    int count;
    const mote_vec3 *from, *to; // in the world; the two may be the same
    mote_box bounds;            // of all of those
    int mask;                   // leave out surfaces whose bit, 1 << group, is not set
    float radius;               // the layer's `collision_radius`, if you can cast spheres
} mote_moves;

// The first surface that a move goes into. One that it only comes out of is not a hit.
typedef struct mote_hit {
    int surface;        // 0 for no hit, or n for surfaces[n - 1]
    float fraction;     // of the move, before the hit: 0 to 1
    mote_vec3 normal;   // out of the surface; of any length but 0
    float depth;        // for a move that starts inside: how far it is to the surface
    mote_vec3 velocity; // of a surface that moves, which it hands on
} mote_hit;

typedef struct mote_collision_callback_def {
    // Fills in hits[i], which is zeroed, for each move that hits something. What is left of a move
    // after a bounce or a slide comes in a later call.
    //
    // It runs in the middle of a step or a burst, and on several threads at once in a world that
    // has them, so it must not call mote on this world. An answer must depend on its own move
    // alone, since batches differ with the thread count.
    void (*cast)(void *user, const mote_moves *moves, mote_hit *hits);
    void *user;
    const mote_level_surface *surfaces;
    int surface_count; // default 0, which gives every hit the default surface
    // How far particles are kept from surfaces, which must be well over the error of your casts;
    // default 0.0001.
    float margin;
} mote_collision_callback_def;

MOTE_API mote_collision_callback_def mote_default_collision_callback(void);

// Replaces the world's callback. NULL removes it. A hit with NaN in it, or a number out of range,
// counts as no hit: the update or burst is still made, and returns MOTE_ERROR_INVALID.
MOTE_API mote_result mote_world_set_collision_callback(mote_world *world,
                                                       const mote_collision_callback_def *def);

#endif
