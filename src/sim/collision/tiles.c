#include "sim/collision/tiles.h"

#include <string.h>

// ---- The grid ----

static size_t bordered_count(int columns, int rows) {
    return (size_t)(columns + 2) * (size_t)(rows + 2);
}

// Either may be -1, or one past the last.
static size_t index_of(const mote_tiles *tiles, int column, int row) {
    return (size_t)(row + 1) * (size_t)(tiles->columns + 2) + (size_t)(column + 1);
}

size_t mote_tiles_bytes(int columns, int rows) {
    return 2 * bordered_count(columns, rows);
}

void mote_tiles_start(mote_tiles *tiles, void *memory) {
    const size_t count = bordered_count(tiles->columns, tiles->rows);
    tiles->cells = memset(memory, 0, count);
    tiles->clearance = memset(tiles->cells + count, MOTE_MOST_CLEARANCE, count);
}

// A square is empty if its corner is, and so are the three smaller squares beyond that.
static void find_clearance(mote_tiles *tiles, mote_rectangle changed) {
    const int first_column = mote_max_int(changed.column - MOTE_MOST_CLEARANCE, -1);
    const int first_row = mote_max_int(changed.row - MOTE_MOST_CLEARANCE, -1);
    for (int row = changed.end_row - 1; row >= first_row; row--) {
        const uint8_t *cells = tiles->cells + index_of(tiles, 0, row);
        const uint8_t *next = tiles->clearance + index_of(tiles, 0, row + 1);
        uint8_t *clear = tiles->clearance + index_of(tiles, 0, row);
        for (int i = changed.end_column - 1; i >= first_column; i--) {
            const int beyond = mote_min_int(mote_min_int(next[i], next[i + 1]), clear[i + 1]);
            clear[i] = (uint8_t)(cells[i] ? 0 : mote_min_int(beyond + 1, MOTE_MOST_CLEARANCE));
        }
    }
}

void mote_tiles_write(mote_tiles *tiles, mote_rectangle area, const uint8_t *cells) {
    const size_t length = (size_t)(area.end_column - area.column);
    for (int row = area.row; row < area.end_row; row++, cells += length) {
        const int ours = tiles->is_reversed ? tiles->rows - 1 - row : row;
        memcpy(tiles->cells + index_of(tiles, area.column, ours), cells, length);
    }
    if (tiles->is_reversed) {
        area = (mote_rectangle){area.column, tiles->rows - area.end_row, area.end_column,
                                tiles->rows - area.row};
    }
    find_clearance(tiles, area);
}

// ---- Sweeping ----

typedef struct tile_sweep {
    mote_sweep seen; // from the grid's corner
    const mote_tiles *tiles;
    const mote_level_view *view;
    double half[3]; // of a tile, grown by the particle's radius
    double reach;   // how far from a cell its tile can be touched
} tile_sweep;

static bool is_solid(const tile_sweep *s, size_t index) {
    return s->tiles->surfaces.group_bits[s->tiles->cells[index]] & s->view->mask;
}

// The faces that lie against another tile, as mote_sweep_box() takes them. There are none along z.
static unsigned hidden_faces(const tile_sweep *s, size_t index) {
    const size_t stride = (size_t)s->tiles->columns + 2;
    return (unsigned)(is_solid(s, index - 1) | is_solid(s, index + 1) << 1 |
                      is_solid(s, index - stride) << 2 | is_solid(s, index + stride) << 3 | 3 << 4);
}

// Whether a point in a tile with no way out is not just at the corner of an empty cell.
static bool is_buried(const tile_sweep *s) {
    const mote_tiles *tiles = s->tiles;
    const double rounding = 2 * s->seen.skin;
    for (int corner = 0; corner < 4; corner++) {
        const double x = s->seen.start.x + (corner & 1 ? rounding : -rounding);
        const double y = s->seen.start.y + (corner & 2 ? rounding : -rounding);
        if (!is_solid(s, index_of(tiles, mote_cell_at(x * tiles->per_width, tiles->columns),
                                  mote_cell_at(y * tiles->per_height, tiles->rows)))) {
            return false;
        }
    }
    return true;
}

static void sweep_tile(const tile_sweep *s, int column, int row, mote_contact *first) {
    const mote_tiles *tiles = s->tiles;
    const size_t index = index_of(tiles, column, row);
    mote_sweep seen = s->seen;
    seen.start.x -= (column + 0.5) * tiles->width;
    seen.start.y -= (row + 0.5) * tiles->height;
    mote_contact found = {.velocity = s->view->velocity,
                          .response = tiles->surfaces.responses[tiles->cells[index]]};
    if (mote_sweep_box(&seen, s->half, hidden_faces(s, index), &found)) {
        // One that starts in a kill zone dies even on its way out.
        if (found.response.kill && found.depth > 1.001 * seen.skin && found.order < first->order) {
            *first = found;
        } else {
            mote_offer_contact(&seen, seen.move, found, first);
        }
    } else if (fabs(seen.start.x) <= tiles->width / 2 + seen.skin &&
               fabs(seen.start.y) <= tiles->height / 2 + seen.skin && is_buried(s)) {
        found.is_buried = true;
        found.normal = d_normalize(d_scale(seen.move, -1), (dvec){0, 1, 0});
        *first = found;
    }
}

// The cells along one axis that a part of the move can touch, in the order that it meets them.
typedef struct run {
    int first, count, step;
} run;

static run cells_between(double from, double to, double reach, double per_cell, int count) {
    const int low = mote_max_int(mote_cell_at((d_min(from, to) - reach) * per_cell, count), 0);
    const int high = mote_cell_at((d_max(from, to) + reach) * per_cell, count - 1);
    return to < from ? (run){high, high - low + 1, -1} : (run){low, high - low + 1, 1};
}

static void sweep_column(const tile_sweep *s, int column, mote_interval part, mote_contact *first) {
    const mote_tiles *tiles = s->tiles;
    const double start = s->seen.start.y;
    const double move = s->seen.move.y;
    run rows = cells_between(start + move * part.enter, start + move * part.leave, s->reach,
                             tiles->per_height, tiles->rows);
    for (int row = rows.first; rows.count > 0; rows.count--, row += rows.step) {
        if (!is_solid(s, index_of(tiles, column, row))) {
            continue;
        }
        if (first->order < 1 && mote_clip_interval(part, start - (row + 0.5) * tiles->height, move,
                                                   tiles->height / 2 + s->reach)
                                        .enter > first->order) {
            return;
        }
        sweep_tile(s, column, row, first);
    }
}

void mote_sweep_tiles(const mote_sweep *sweep, const mote_tiles *tiles, const mote_level_view *view,
                      mote_contact *first) {
    const double radius = mote_tile_radius(tiles, view);
    const tile_sweep s = {mote_sweep_from(sweep, view, tiles->corner),
                          tiles,
                          view,
                          {tiles->width / 2 + radius, tiles->height / 2 + radius, INFINITY},
                          radius + 1.5 * sweep->skin};
    const double start = s.seen.start.x;
    const double move = s.seen.move.x;
    const run columns =
        cells_between(start, start + move, s.reach, tiles->per_width, tiles->columns);
    for (int i = 0; i < columns.count; i++) {
        const int column = columns.first + i * columns.step;
        mote_interval part = {0, 1};
        if (columns.count > 2) {
            part = mote_clip_interval(part, start - (column + 0.5) * tiles->width, move,
                                      tiles->width / 2 + s.reach);
        }
        if (part.enter > part.leave) {
            continue;
        }
        if (part.enter > first->order) {
            return;
        }
        sweep_column(&s, column, part, first);
    }
}
