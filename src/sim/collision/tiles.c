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

static bool is_solid(const mote_tiles *tiles, const mote_level_view *view, size_t index) {
    return tiles->surfaces.group_bits[tiles->cells[index]] & view->mask;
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

// ---- Level floors and ceilings ----

bool mote_find_tile_face(const mote_tiles *tiles, const mote_level_view *view, double x, double y,
                         double rise, mote_tile_face *face) {
    const double radius = mote_tile_radius(tiles, view);
    const double bottom = tiles->corner.y - view->origin.y;
    const int side = rise < 0 ? 1 : -1;
    const int column =
        mote_cell_at((x + view->origin.x - tiles->corner.x) * tiles->per_width, tiles->columns);
    const int row =
        mote_cell_at((y + rise - side * radius - bottom) * tiles->per_height, tiles->rows);
    const size_t index = index_of(tiles, column, row);
    const int surface = tiles->cells[index];
    *face = (mote_tile_face){side * (bottom + (row + (side > 0)) * tiles->height) + radius, side,
                             row, surface};
    return is_solid(tiles, view, index) && !tiles->surfaces.responses[surface].kill;
}

bool mote_tile_face_is_alone(const mote_tiles *tiles, const mote_level_view *view,
                             const mote_tile_face *face, double low, double high, double away) {
    enum { MOST_CELLS = 3 };
    const double radius = mote_tile_radius(tiles, view);
    const double left = tiles->corner.x - view->origin.x;
    const int first = mote_cell_at((low - radius - left) * tiles->per_width, tiles->columns);
    const int last = mote_cell_at((high + radius - left) * tiles->per_width, tiles->columns);
    const int farthest = mote_cell_at(
        (face->side * (away + radius) - (tiles->corner.y - view->origin.y)) * tiles->per_height,
        tiles->rows);
    const int rows = face->side * (farthest - face->row);
    bool is_alone = last - first < MOST_CELLS && rows >= 1 && rows <= MOST_CELLS;
    for (int column = first; is_alone && column <= last; column++) {
        is_alone = tiles->cells[index_of(tiles, column, face->row)] == face->surface;
        for (int i = 1; i <= rows; i++) {
            is_alone &= !is_solid(tiles, view, index_of(tiles, column, face->row + i * face->side));
        }
    }
    return is_alone;
}

// ---- Sweeping ----

typedef struct tile_sweep {
    mote_sweep seen; // from the grid's corner
    const mote_tiles *tiles;
    const mote_level_view *view;
    double half[3]; // of a tile, grown by the particle's radius
    double radius;
} tile_sweep;

// The faces that lie against another tile, as mote_sweep_box() takes them. There are none along z.
static unsigned hidden_faces(const tile_sweep *s, size_t index) {
    const size_t stride = (size_t)s->tiles->columns + 2;
    return (unsigned)(is_solid(s->tiles, s->view, index - 1) |
                      is_solid(s->tiles, s->view, index + 1) << 1 |
                      is_solid(s->tiles, s->view, index - stride) << 2 |
                      is_solid(s->tiles, s->view, index + stride) << 3 | 3 << 4);
}

// Whether a point in a tile with no way out is not just at the corner of an empty cell.
static bool is_buried(const tile_sweep *s) {
    const mote_tiles *tiles = s->tiles;
    const double rounding = 2 * s->seen.skin;
    for (int corner = 0; corner < 4; corner++) {
        const double x = s->seen.start.x + (corner & 1 ? rounding : -rounding);
        const double y = s->seen.start.y + (corner & 2 ? rounding : -rounding);
        if (!is_solid(s->tiles, s->view,
                      index_of(tiles, mote_cell_at(x * tiles->per_width, tiles->columns),
                               mote_cell_at(y * tiles->per_height, tiles->rows)))) {
            return false;
        }
    }
    return true;
}

// The usual case, which is only a plane: a move from above or below that stays within the column.
static bool meets_squarely(const tile_sweep *s, const mote_sweep *seen) {
    return d_max(fabs(seen->start.x), fabs(seen->start.x + seen->move.x)) < s->half[0] &&
           fabs(seen->start.y) > s->half[1] + seen->skin / 2;
}

static void sweep_tile(const tile_sweep *s, int column, int row, mote_contact *first) {
    const mote_tiles *tiles = s->tiles;
    const size_t index = index_of(tiles, column, row);
    mote_sweep seen = s->seen;
    seen.start.x -= (column + 0.5) * tiles->width;
    seen.start.y -= (row + 0.5) * tiles->height;
    mote_contact found = {.velocity = s->view->velocity,
                          .response = tiles->surfaces.responses[tiles->cells[index]]};
    if (meets_squarely(s, &seen)) {
        const bool is_above = seen.start.y > 0;
        const size_t stride = (size_t)tiles->columns + 2;
        if (!is_solid(s->tiles, s->view, is_above ? index + stride : index - stride) &&
            mote_sweep_plane(&seen, (dvec){0, is_above ? 1 : -1, 0}, s->half[1], &found)) {
            mote_offer_contact(&seen, seen.move, found, first);
        }
    } else if (mote_sweep_box(&seen, s->half, hidden_faces(s, index), &found)) {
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

// Cells along one axis, both ends included. It is empty if `high` is the less.
typedef struct run {
    int low, high;
} run;

static inline run cells_between(double low, double high, double per_cell, int count) {
    return (run){(int)d_clamp(low * per_cell, 0, count), mote_cell_at(high * per_cell, count - 1)};
}

// Those that the move can hit. It only grazes one if it starts in the outer half of that one's
// skin, and ends outside it.
static inline run cells_in_reach(const tile_sweep *s, double start, double move, double per_cell,
                                 int count) {
    const double at_start = s->radius + s->seen.skin / 2;
    const double at_end = s->radius + s->seen.skin - s->seen.slop;
    return cells_between(d_min(start - at_start, start + move - at_end),
                         d_max(start + at_start, start + move + at_end), per_cell, count);
}

// For a long move: only the rows that it passes in this column, in the order that it meets them.
static void sweep_column(const tile_sweep *s, int column, mote_interval part, mote_contact *first) {
    const mote_tiles *tiles = s->tiles;
    const double reach = s->radius + 2 * s->seen.skin;
    const double start = s->seen.start.y;
    const double move = s->seen.move.y;
    const double from = start + move * part.enter;
    const double to = start + move * part.leave;
    const run rows = cells_between(d_min(from, to) - reach, d_max(from, to) + reach,
                                   tiles->per_height, tiles->rows);
    for (int i = 0; i <= rows.high - rows.low; i++) {
        const int row = move < 0 ? rows.high - i : rows.low + i;
        if (!is_solid(s->tiles, s->view, index_of(tiles, column, row))) {
            continue;
        }
        const mote_interval in_row = mote_clip_interval(part, start - (row + 0.5) * tiles->height,
                                                        move, tiles->height / 2 + reach);
        if (in_row.enter <= in_row.leave && in_row.enter > first->order) {
            return;
        }
        sweep_tile(s, column, row, first);
    }
}

static void sweep_far(const tile_sweep *s, run columns, mote_contact *first) {
    const double width = s->tiles->width;
    const double move = s->seen.move.x;
    for (int i = 0; i <= columns.high - columns.low; i++) {
        const int column = move < 0 ? columns.high - i : columns.low + i;
        const mote_interval part =
            mote_clip_interval((mote_interval){0, 1}, s->seen.start.x - (column + 0.5) * width,
                               move, width / 2 + s->radius + 2 * s->seen.skin);
        if (part.enter > part.leave) {
            continue;
        }
        if (part.enter > first->order) {
            return;
        }
        sweep_column(s, column, part, first);
    }
}

void mote_sweep_tiles(const mote_sweep *sweep, const mote_tiles *tiles, const mote_level_view *view,
                      mote_contact *first) {
    const double radius = mote_tile_radius(tiles, view);
    const tile_sweep s = {mote_sweep_from(sweep, view, tiles->corner),
                          tiles,
                          view,
                          {tiles->width / 2 + radius, tiles->height / 2 + radius, INFINITY},
                          radius};
    const run columns =
        cells_in_reach(&s, s.seen.start.x, s.seen.move.x, tiles->per_width, tiles->columns);
    const run rows =
        cells_in_reach(&s, s.seen.start.y, s.seen.move.y, tiles->per_height, tiles->rows);
    if (columns.high - columns.low > 2 || rows.high - rows.low > 2) {
        sweep_far(&s, columns, first);
        return;
    }
    for (int row = rows.low; row <= rows.high; row++) {
        for (int column = columns.low; column <= columns.high; column++) {
            if (is_solid(tiles, view, index_of(tiles, column, row))) {
                sweep_tile(&s, column, row, first);
            }
        }
    }
}
