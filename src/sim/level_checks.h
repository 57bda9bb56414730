// Checking what a user gives for the level. A check that fails records why in the world.
#ifndef MOTE_SIM_LEVEL_CHECKS_H
#define MOTE_SIM_LEVEL_CHECKS_H

#include "sim/collision/surfaces.h"

#define REQUIRE(call)                                                                              \
    do {                                                                                           \
        const mote_result required = (call);                                                       \
        if (required != MOTE_OK) {                                                                 \
            return required;                                                                       \
        }                                                                                          \
    } while (0)

mote_result mote_check_surface(mote_world *world, const char *name,
                               const mote_level_surface *surface);

mote_response mote_response_of(const mote_level_surface *surface);

// Also fills `out`.
mote_result mote_read_surfaces(mote_world *world, const mote_level_surface *list, int count,
                               mote_surfaces *out);

// `item` is "cell" or "height", as in the names of the list and its count.
mote_result mote_check_grid_size(mote_world *world, int columns, int rows, const char *item,
                                 const void *items, size_t count);

// `wanted` is a column, a row, and how many of each to change, in a `whole` of `columns` by `rows`.
mote_result mote_check_area(mote_world *world, const char *whole, int columns, int rows,
                            const int wanted[4], const void *items, mote_rectangle *area);

// `last` is the highest number of a surface.
mote_result mote_check_cells(mote_world *world, mote_rectangle area, const uint8_t *cells,
                             int last);

mote_result mote_check_heights(mote_world *world, mote_rectangle area, const float *heights);

#endif
