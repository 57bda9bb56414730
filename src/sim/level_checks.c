#include "sim/level_checks.h"

#include "base/memory.h"
#include "sim/services.h"

#include <stdio.h>

mote_level_surface mote_default_level_surface(void) {
    return (mote_level_surface){.bounce = 0.5F};
}

mote_result mote_check_surface(mote_world *world, const char *name,
                               const mote_level_surface *surface) {
    const struct {
        const char *field;
        double value, max;
    } numbers[] = {{"bounce", surface->bounce, 2},
                   {"friction", surface->friction, 1000},
                   {"group", surface->group, MOTE_COLLISION_GROUPS - 1}};
    for (int i = 0; i < MOTE_COUNT_OF(numbers); i++) {
        char path[64];
        snprintf(path, sizeof path, "%s.%s", name, numbers[i].field);
        REQUIRE(mote_world_check(world, path, numbers[i].value, 0, numbers[i].max));
    }
    return MOTE_OK;
}

mote_response mote_response_of(const mote_level_surface *surface) {
    return (mote_response){surface->bounce, surface->friction, surface->kill};
}

mote_result mote_read_surfaces(mote_world *world, const mote_level_surface *list, int count,
                               mote_surfaces *out) {
    if (count < 0 || count > MOTE_MAX_SURFACES) {
        return mote_world_fail(world, count < 0 ? MOTE_ERROR_INVALID : MOTE_ERROR_LIMIT,
                               "surface_count is %d, but must be from 0 to %d", count,
                               MOTE_MAX_SURFACES);
    }
    if (count > 0 && !list) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "surfaces is NULL, but surface_count is %d", count);
    }
    *out = (mote_surfaces){.last = count > 0 ? count : MOTE_MAX_SURFACES};
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "surfaces[%d]", i);
        REQUIRE(mote_check_surface(world, name, &list[i]));
    }
    for (int n = 1; n <= out->last; n++) {
        const mote_level_surface surface = count > 0 ? list[n - 1] : mote_default_level_surface();
        out->responses[n] = mote_response_of(&surface);
        out->group_bits[n] = (uint16_t)(1 << surface.group);
        out->groups |= out->group_bits[n];
        out->kills |= surface.kill;
    }
    return MOTE_OK;
}

mote_result mote_check_grid_size(mote_world *world, int columns, int rows, const char *item,
                                 const void *items, size_t count) {
    if (columns < 1 || rows < 1) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "columns and rows are %d and %d, but each must be at least 1",
                               columns, rows);
    }
    const int64_t wanted = (int64_t)columns * rows;
    if (mote_max_int(columns, rows) > MOTE_MAX_LEVEL_SIDE || wanted > MOTE_MAX_LEVEL_CELLS) {
        return mote_world_fail(world, MOTE_ERROR_LIMIT,
                               "columns and rows are %d and %d, but the limit is %d a side, and %d "
                               "%ss in all",
                               columns, rows, MOTE_MAX_LEVEL_SIDE, MOTE_MAX_LEVEL_CELLS, item);
    }
    if ((count > 0 || items) && count != (size_t)wanted) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "%s_count is %.0f, but %d columns of %d rows need %d", item,
                               (double)count, columns, rows, (int)wanted);
    }
    return count > 0 && !items
               ? mote_world_fail(world, MOTE_ERROR_INVALID, "%ss is NULL, but %s_count is %d", item,
                                 item, (int)wanted)
               : MOTE_OK;
}

mote_result mote_check_area(mote_world *world, const char *whole, int columns, int rows,
                            const int wanted[4], const void *items, mote_rectangle *area) {
    if (wanted[0] < 0 || wanted[1] < 0 || wanted[2] < 1 || wanted[3] < 1 ||
        wanted[2] > columns - wanted[0] || wanted[3] > rows - wanted[1]) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "%d by %d from column %d, row %d is not a part of the %s, which is "
                               "%d by %d",
                               wanted[2], wanted[3], wanted[0], wanted[1], whole, columns, rows);
    }
    *area = (mote_rectangle){wanted[0], wanted[1], wanted[0] + wanted[2], wanted[1] + wanted[3]};
    return items ? MOTE_OK
                 : mote_world_fail(world, MOTE_ERROR_INVALID, "the new values for the %s are NULL",
                                   whole);
}

mote_result mote_check_cells(mote_world *world, mote_rectangle area, const uint8_t *cells,
                             int last) {
    for (int row = area.row; row < area.end_row; row++) {
        for (int column = area.column; column < area.end_column; column++, cells++) {
            if (*cells > last) {
                return mote_world_fail(
                    world, MOTE_ERROR_INVALID,
                    "the cell at column %d, row %d is %d, but surface_count is %d", column, row,
                    *cells, last);
            }
        }
    }
    return MOTE_OK;
}

mote_result mote_check_heights(mote_world *world, mote_rectangle area, const float *heights) {
    for (int row = area.row; row < area.end_row; row++) {
        for (int column = area.column; column < area.end_column; column++, heights++) {
            if (!mote_within(*heights, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE)) {
                return mote_world_fail(
                    world, MOTE_ERROR_INVALID,
                    "the height at column %d, row %d is %g, but must be a number within %g of 0",
                    column, row, (double)*heights, (double)MOTE_MAX_MAGNITUDE);
            }
        }
    }
    return MOTE_OK;
}
