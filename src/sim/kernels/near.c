#include "sim/kernels/near.h"

// The test's margin, as a share of the numbers in it: more than the skin and its own rounding.
#define MARGIN ((float)(4 * MOTE_SKIN))

// Vectors of one emitter, and a bit for each of their lanes that may touch something.
typedef struct candidates {
    int first, end;
    wide margins[CHUNK_VECTORS];
    unsigned *lanes;
} candidates;

// ---- Colliders ----

// A solid's numbers as floats.
typedef struct outline {
    mote_vec3 centre, velocity, axes[3];
    float half[3], radius, half_length, margin;
} outline;

WIDE_INLINE wmask nears_box(const outline *box, wide3 start, wide3 end, wide margin, bool solid) {
    wide gap = w_set(-INFINITY);
    for (int i = 0; i < (solid ? 3 : 2); i++) {
        wide from = w3_dot(start, w3_set(box->axes[i]));
        wide to = w3_dot(end, w3_set(box->axes[i]));
        gap =
            w_max(gap, w_plus(w_max(w_min(from, to), w_times(w_max(from, to), -1)), -box->half[i]));
    }
    return w_less(gap, margin);
}

WIDE_INLINE wmask nears_wall(const outline *room, bool is_box, wide3 end, wide margin, bool solid) {
    if (!is_box) {
        wide3 axis = w3_set(room->axes[1]);
        wide along = w_clamp(w3_dot(end, axis), -room->half_length, room->half_length);
        return w_less(w_set(room->radius),
                      w_add(w3_length(w3_sub(end, w3_scale(axis, along))), margin));
    }
    wide gap = w_set(INFINITY);
    for (int i = 0; i < (solid ? 3 : 2); i++) {
        gap = w_min(gap, w_sub(w_set(room->half[i]), w_abs(w3_dot(end, w3_set(room->axes[i])))));
    }
    return w_less(gap, margin);
}

WIDE_INLINE void find_near_solid(const motion *work, const mote_solid *body, candidates *found,
                                 bool solid) {
    const outline shape = {
        d_rounded(body->centre),
        d_rounded(body->velocity),
        {d_rounded(body->axes[0]), d_rounded(body->axes[1]), d_rounded(body->axes[2])},
        {(float)body->half[0], (float)body->half[1], (float)body->half[2]},
        (float)body->radius,
        (float)body->half_length,
        MARGIN * (float)d_largest(body->centre)};
    const bool moves = !mote_is_zero(shape.velocity);
    const float side = body->hollow ? -1.0F : 1.0F;
    for (int v = found->first; v < found->end; v++) {
        wide3 start = w3_sub(load3(work->layout, vector_at(work->chunk, v), MOTE_POSITION, solid),
                             w3_set(shape.centre));
        wide3 end = w3_add(start, get3(&work->move[v], solid));
        wide margin = w_plus(found->margins[v], shape.margin);
        if (moves) {
            start = w3_along(start, w3_set(shape.velocity), work->elapsed[v]);
            end = w3_along(end, w3_set(shape.velocity), w_sub(work->elapsed[v], work->moving[v]));
            margin = w_mul_add(largest_of(start, solid), w_set(MARGIN), margin);
        }
        wmask is_near;
        if (body->kind == MOTE_COLLIDER_PLANE) {
            is_near = w_less(
                w_times(w_plus(w3_dot(end, w3_set(shape.axes[1])), -shape.radius), side), margin);
        } else if (body->hollow) {
            is_near = nears_wall(&shape, body->kind == MOTE_COLLIDER_BOX, end, margin, solid);
        } else {
            is_near = nears_box(&shape, start, end, margin, solid);
        }
        found->lanes[v] |= w_bits(is_near);
    }
}

// ---- The level ----

// A move's extent along one axis of a grid.
typedef struct extent {
    wide low, high;
} extent;

// From the pool's coordinates on one axis to the grid's.
typedef struct grid_axis {
    float corner, velocity;
    float reach; // that is added to each margin
    float scale;
} grid_axis;

static grid_axis grid_axis_of(double corner, double velocity, double radius, double scale) {
    const double reach = radius + MARGIN * (fabs(corner) + radius);
    return (grid_axis){(float)corner, (float)velocity, (float)reach, (float)scale};
}

WIDE_INLINE extent extent_of(const motion *work, const candidates *found, int v, int axis,
                             const grid_axis *grid, bool moves) {
    const wide3 *move = &work->move[v];
    wide start =
        w_plus(w_load(vector_at(work->chunk, v) + (size_t)(MOTE_POSITION + axis) * MOTE_LANES),
               -grid->corner);
    wide end = w_add(start, axis == 0 ? move->x : axis == 1 ? move->y : move->z);
    wide reach = w_plus(found->margins[v], grid->reach);
    if (moves) {
        const wide gone_by = w_times(work->elapsed[v], grid->velocity);
        start = w_add(start, gone_by);
        end = w_add(end, w_sub(gone_by, w_times(work->moving[v], grid->velocity)));
        reach = w_mul_add(w_abs(gone_by), w_set(MARGIN), reach);
    }
    return (extent){w_sub(w_min(start, end), reach), w_add(w_max(start, end), reach)};
}

WIDE_INLINE wint cell_of(wide coordinate, const grid_axis *grid, float last) {
    return w_truncate(w_clamp(w_times(coordinate, grid->scale), 0, last));
}

// How many cells it goes past its first.
WIDE_INLINE wide span_of(extent cells, wint first, const grid_axis *grid, float last) {
    return w_sub(w_min(w_times(cells.high, grid->scale), w_set(last)), w_from_int(first));
}

// table[index[lane]] in each lane, of bytes.
WIDE_INLINE wint wi_gather_bytes(const uint8_t *table, const uint32_t *index) {
    uint32_t words[WIDE];
    for (int lane = 0; lane < WIDE; lane++) {
        words[lane] = table[index[lane]];
    }
    return wi_load(words);
}

// One lookup tells whether all the cells that a move spans are empty.
WIDE_INLINE void find_near_tiles(const motion *work, const mote_obstacles *all, candidates *found,
                                 bool moves) {
    const mote_tiles *tiles = all->tiles;
    const mote_level_view *view = &all->view;
    const dvec corner = d_sub(tiles->corner, view->origin);
    const double radius = mote_tile_radius(tiles, view);
    const grid_axis x =
        grid_axis_of(corner.x - tiles->width, view->velocity.x, radius, tiles->per_width);
    const grid_axis y =
        grid_axis_of(corner.y - tiles->height, view->velocity.y, radius, tiles->per_height);
    const float last_x = (float)(tiles->columns + 1);
    const float last_y = (float)(tiles->rows + 1);
    uint32_t cells[CHUNK_VECTORS][WIDE];
    wide spans[CHUNK_VECTORS];
    for (int v = found->first; v < found->end; v++) {
        const extent across = extent_of(work, found, v, 0, &x, moves);
        const extent along = extent_of(work, found, v, 1, &y, moves);
        const wint column = cell_of(across.low, &x, last_x);
        const wint row = cell_of(along.low, &y, last_y);
        wi_store(cells[v], wi_add(wi_mul(row, wi_set((uint32_t)tiles->columns + 2)), column));
        spans[v] = w_max(span_of(across, column, &x, last_x), span_of(along, row, &y, last_y));
    }
    for (int v = found->first; v < found->end; v++) {
        const wide clearance = w_from_int(wi_gather_bytes(tiles->clearance, cells[v]));
        found->lanes[v] |= w_bits(w_at_most(clearance, w_max(spans[v], w_zero())));
    }
}

// A move's extent along one axis, in cells from the edge of `cell`.
WIDE_INLINE extent within_cell(extent move, wint cell, const grid_axis *grid) {
    const wide edge = w_from_int(cell);
    return (extent){w_sub(w_times(move.low, grid->scale), edge),
                    w_sub(w_times(move.high, grid->scale), edge)};
}

// The most that a slope of `rise` can add over that extent.
WIDE_INLINE wide most_rise(wide rise, extent part) {
    return w_mul_add(w_abs(rise), w_set(MARGIN),
                     w_max(w_mul(rise, part.low), w_mul(rise, part.high)));
}

// A second test, for slopes: the lanes that stay in one cell, and above a plane that is over both
// of its triangles.
WIDE_INLINE unsigned clear_of_cell(const mote_heights *field, wint column, wint row, extent across,
                                   extent along, wide lowest) {
    const wide columns = w_from_int(column);
    const wint stride = wi_set((uint32_t)field->columns);
    const wint right = w_truncate(w_min(w_plus(columns, 1), w_set((float)(field->columns - 1))));
    const wint first = wi_mul(row, stride);
    const wint next = wi_mul(
        w_truncate(w_min(w_plus(w_from_int(row), 1), w_set((float)(field->rows - 1)))), stride);
    const wide corners[4] = {w_gather(field->heights, wi_add(first, column)),
                             w_gather(field->heights, wi_add(first, right)),
                             w_gather(field->heights, wi_add(next, column)),
                             w_gather(field->heights, wi_add(next, right))};
    const wide rise_x = w_max(w_sub(corners[1], corners[0]), w_sub(corners[3], corners[2]));
    const wide rise_z = w_max(w_sub(corners[2], corners[0]), w_sub(corners[3], corners[1]));
    const wide highest =
        w_add(w_add(corners[0], most_rise(rise_x, across)), most_rise(rise_z, along));
    const wmask stays = w_both(w_at_most(w_zero(), w_min(across.low, along.low)),
                               w_less(w_max(across.high, along.high), w_set(1)));
    return w_bits(w_both(stays, w_less(highest, lowest)));
}

// A move is clear if it is above the peak of the blocks that it spans. The longest move decides how
// large those are.
WIDE_INLINE void find_near_field(const motion *work, const mote_obstacles *all, candidates *found,
                                 bool moves, bool solid) {
    const mote_heights *field = all->field;
    const mote_level_view *view = &all->view;
    const dvec corner = d_sub(field->corner, view->origin);
    const grid_axis x = grid_axis_of(corner.x, view->velocity.x, 0, field->per_width);
    const grid_axis y = grid_axis_of(corner.y, view->velocity.y, view->radius, 1);
    const grid_axis z = grid_axis_of(corner.z, view->velocity.z, 0, field->per_depth);
    const float last_x = (float)(field->columns - 1);
    const float last_z = (float)(field->rows - 1);
    const int flat_row =
        mote_max_int(mote_cell_at(-corner.z * field->per_depth, field->rows - 1), 0);
    const wide flat_part = w_set((float)d_clamp(-corner.z * field->per_depth - flat_row, 0, 1));
    wint columns[CHUNK_VECTORS];
    wint rows[CHUNK_VECTORS];
    wide longest = w_zero();
    for (int v = found->first; v < found->end; v++) {
        const extent across = extent_of(work, found, v, 0, &x, moves);
        columns[v] = cell_of(across.low, &x, last_x);
        rows[v] = wi_set((uint32_t)flat_row);
        longest = w_max(span_of(across, columns[v], &x, last_x), longest);
        if (solid) {
            const extent along = extent_of(work, found, v, 2, &z, moves);
            rows[v] = cell_of(along.low, &z, last_z);
            longest = w_max(span_of(along, rows[v], &z, last_z), longest);
        }
    }
    int level = 0;
    for (const int span = (int)w_highest(longest); 1 << level < span;) {
        level++;
    }
    const wint stride = wi_set((uint32_t)mote_block_count(field->columns, level));
    for (int v = found->first; v < found->end; v++) {
        const wide peak =
            w_gather(field->peaks[level],
                     wi_add(wi_mul(wi_right(rows[v], level), stride), wi_right(columns[v], level)));
        const extent heights = extent_of(work, found, v, 1, &y, moves);
        const wide lowest = field->up > 0 ? heights.low : w_times(heights.high, -1);
        unsigned lanes = w_bits(w_at_most(lowest, peak));
        if (lanes) {
            const extent across =
                within_cell(extent_of(work, found, v, 0, &x, moves), columns[v], &x);
            const extent along =
                solid ? within_cell(extent_of(work, found, v, 2, &z, moves), rows[v], &z)
                      : (extent){flat_part, flat_part};
            lanes &= ~clear_of_cell(field, columns[v], rows[v], across, along, lowest);
        }
        found->lanes[v] |= lanes;
    }
}

WIDE_INLINE void find_near_level(const motion *work, const mote_obstacles *all, candidates *found,
                                 bool moves, bool solid) {
    if (all->tiles) {
        find_near_tiles(work, all, found, moves);
    }
    if (all->field) {
        find_near_field(work, all, found, moves, solid);
    }
}

// ---- All of them ----

WIDE_INLINE void find_near(const motion *work, const mote_obstacles *all, candidates *found,
                           bool solid) {
    for (int v = found->first; v < found->end; v++) {
        wide3 start = load3(work->layout, vector_at(work->chunk, v), MOTE_POSITION, solid);
        wide size = w_add(largest_of(start, solid), largest_of(get3(&work->move[v], solid), solid));
        found->margins[v] = w_times(w_plus(size, (float)all->magnitude), MARGIN);
        found->lanes[v] = 0;
    }
    for (int i = 0; i < all->count; i++) {
        find_near_solid(work, &all->solids[i], found, solid);
    }
    if ((all->tiles || all->field) && d_largest(all->view.velocity) > 0) {
        find_near_level(work, all, found, true, solid);
    } else {
        find_near_level(work, all, found, false, solid);
    }
}

void mote_find_near(const motion *work, const mote_obstacles *all, int first, int end,
                    unsigned lanes[CHUNK_VECTORS]) {
    candidates found;
    found.first = first;
    found.end = end;
    found.lanes = lanes;
    if (work->layout->axes == 3) {
        find_near(work, all, &found, true);
    } else {
        find_near(work, all, &found, false);
    }
}
