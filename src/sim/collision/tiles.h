// A tile grid, and sweeping a point through it.
#ifndef MOTE_SIM_COLLISION_TILES_H
#define MOTE_SIM_COLLISION_TILES_H

#include "sim/collision/surfaces.h"

enum { MOTE_MOST_CLEARANCE = 16 };

typedef struct mote_tiles {
    int columns, rows;
    bool is_reversed; // the user's rows run along -y, and ours always along +y
    dvec corner;      // the least, from the world's first origin
    double width, height;
    double per_width, per_height;
    // Both have a border of empty cells. A cell's clearance is the side of the largest empty square
    // that has it as its least corner, up to MOTE_MOST_CLEARANCE.
    uint8_t *cells, *clearance;
    mote_surfaces surfaces;
} mote_tiles;

// The bytes that `cells` and `clearance` need together.
size_t mote_tiles_bytes(int columns, int rows);

// Lays an empty grid out in that much memory, which starts at `cells`.
void mote_tiles_start(mote_tiles *tiles, void *memory);

// The rectangle is in the user's terms.
void mote_tiles_write(mote_tiles *tiles, mote_rectangle area, const uint8_t *cells);

static inline double mote_tile_radius(const mote_tiles *tiles, const mote_level_view *view) {
    return d_min(view->radius, MOTE_MAX_TILE_RADIUS * d_min(tiles->width, tiles->height));
}

// The top or the bottom of a tile, as a particle with the view's radius meets it.
typedef struct mote_tile_face {
    double offset; // along its normal, from the pool's origin
    int side;      // its normal's y
    int row;
    int surface;
} mote_tile_face;

// Finds the face that a particle at x and y would pass by rising or falling alone. False if there
// is none, or it kills.
bool mote_find_tile_face(const mote_tiles *tiles, const mote_level_view *view, double x, double y,
                         double rise, mote_tile_face *face);

// Whether the face runs on unchanged from `low` to `high` in x, with nothing in front of it as far
// as `away` along its normal. False for more than a few cells.
bool mote_tile_face_is_alone(const mote_tiles *tiles, const mote_level_view *view,
                             const mote_tile_face *face, double low, double high, double away);

// Replaces `first` if it finds an earlier contact.
void mote_sweep_tiles(const mote_sweep *sweep, const mote_tiles *tiles, const mote_level_view *view,
                      mote_contact *first);

#endif
