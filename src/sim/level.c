// Setting and changing a world's level: its tile grid, height field and collision callback.
#include "sim/level.h"

#include "base/processor.h"
#include "sim/collision/level.h"
#include "sim/level_checks.h"
#include "sim/services.h"
#include "sim/state.h"

#define LEAST_CELL 1e-6F

// ---- Defaults ----

mote_tile_grid_def mote_default_tile_grid(int columns, int rows) {
    return (mote_tile_grid_def){
        .columns = columns, .rows = rows, .cell_width = 1, .cell_height = 1};
}

mote_height_field_def mote_default_height_field(int columns, int rows) {
    return (mote_height_field_def){.columns = columns,
                                   .rows = rows,
                                   .cell_width = 1,
                                   .cell_depth = 1,
                                   .surface = mote_default_level_surface()};
}

mote_collision_callback_def mote_default_collision_callback(void) {
    return (mote_collision_callback_def){.margin = 0.0001F};
}

// ---- The whole level ----

void mote_summarize_surroundings(mote_world *world) {
    mote_surroundings *shared = &world->surroundings;
    const mote_level *level = shared->level;
    shared->has_kill_zone = false;
    if (level) {
        shared->level_groups =
            level->tiles.surfaces.groups | level->field.groups | level->caster.surfaces.groups;
        shared->has_kill_zone = level->tiles.surfaces.kills || level->field.response.kill ||
                                level->caster.surfaces.kills;
    }
    for (int i = 0; i < shared->collider_count; i++) {
        shared->has_kill_zone |= shared->colliders[i].kill;
    }
}

// Makes the level if there is none yet, and allocates `bytes` for a part of it.
static mote_result make_room(mote_world *world, size_t bytes, void **memory) {
    mote_level **level = &world->surroundings.level;
    if (!*level) {
        *level = mote_allocate_zeroed(&world->def.allocator, sizeof **level);
    }
    if (*level) {
        (*level)->world_origin = world->state.origin;
        *memory = bytes > 0 ? mote_allocate(&world->def.allocator, bytes) : NULL;
    }
    if (*level && (*memory || bytes == 0)) {
        return MOTE_OK;
    }
    mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for the level");
    return MOTE_ERROR_MEMORY;
}

static void remove_tiles(mote_world *world) {
    if (world->surroundings.level) {
        mote_tiles *tiles = &world->surroundings.level->tiles;
        mote_release(&world->def.allocator, tiles->cells,
                     mote_tiles_bytes(tiles->columns, tiles->rows));
        *tiles = (mote_tiles){0};
    }
}

static void remove_field(mote_world *world) {
    mote_level *level = world->surroundings.level;
    if (level && level->field.heights) {
        mote_release(&world->def.allocator, level->field.heights,
                     mote_heights_bytes(level->field.columns, level->field.rows));
        level->field = (mote_heights){0};
    }
}

void mote_level_destroy(mote_world *world) {
    remove_tiles(world);
    remove_field(world);
    mote_release(&world->def.allocator, world->surroundings.level, sizeof(mote_level));
}

static dvec from_first_origin(const mote_world *world, mote_vec3 position) {
    const double *origin = world->state.origin;
    return d_add(d_from(position), (dvec){origin[0], origin[1], origin[2]});
}

// ---- Tiles ----

static mote_result replace_tiles(mote_world *world, const mote_tile_grid_def *def) {
    mote_tiles tiles = {.columns = def->columns,
                        .rows = def->rows,
                        .is_reversed = def->cell_height < 0,
                        .corner = from_first_origin(world, def->position),
                        .width = def->cell_width,
                        .height = fabsf(def->cell_height)};
    const mote_rectangle all = {0, 0, def->columns, def->rows};
    void *memory = NULL;
    REQUIRE(
        mote_check_grid_size(world, def->columns, def->rows, "cell", def->cells, def->cell_count));
    REQUIRE(mote_check_vector(world, "position", def->position));
    REQUIRE(mote_world_check(world, "cell_width", tiles.width, LEAST_CELL, MOTE_MAX_MAGNITUDE));
    REQUIRE(mote_world_check(world, "the size of cell_height", tiles.height, LEAST_CELL,
                             MOTE_MAX_MAGNITUDE));
    REQUIRE(mote_read_surfaces(world, def->surfaces, def->surface_count, &tiles.surfaces));
    REQUIRE(def->cells ? mote_check_cells(world, all, def->cells, tiles.surfaces.last) : MOTE_OK);
    REQUIRE(make_room(world, mote_tiles_bytes(def->columns, def->rows), &memory));
    tiles.per_width = 1 / tiles.width;
    tiles.per_height = 1 / tiles.height;
    tiles.corner.y -= tiles.is_reversed ? tiles.rows * tiles.height : 0;
    mote_tiles_start(&tiles, memory);
    if (def->cells) {
        mote_tiles_write(&tiles, all, def->cells);
    }
    remove_tiles(world);
    world->surroundings.level->tiles = tiles;
    return MOTE_OK;
}

mote_result mote_world_set_tile_grid(mote_world *world, const mote_tile_grid_def *def) {
    if (!world) {
        return MOTE_ERROR_INVALID;
    }
    if (!def) {
        remove_tiles(world);
    }
    const mote_float_mode mode = mote_float_mode_enter();
    const mote_result result = def ? replace_tiles(world, def) : MOTE_OK;
    mote_float_mode_leave(mode);
    mote_summarize_surroundings(world);
    return result;
}

mote_result mote_world_set_tiles(mote_world *world, int column, int row, int columns, int rows,
                                 const uint8_t *cells) {
    mote_level *level = world ? world->surroundings.level : NULL;
    if (!level || !level->tiles.cells) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "the world has no tile grid to change");
    }
    mote_tiles *tiles = &level->tiles;
    mote_rectangle area = {0};
    REQUIRE(mote_check_area(world, "tile grid", tiles->columns, tiles->rows,
                            (const int[]){column, row, columns, rows}, cells, &area));
    REQUIRE(mote_check_cells(world, area, cells, tiles->surfaces.last));
    mote_tiles_write(tiles, area, cells);
    return MOTE_OK;
}

// ---- Heights ----

static mote_result replace_field(mote_world *world, const mote_height_field_def *def) {
    const mote_rectangle all = {0, 0, def->columns, def->rows};
    void *memory = NULL;
    REQUIRE(mote_check_grid_size(world, def->columns, def->rows, "height", def->heights,
                                 def->height_count));
    REQUIRE(mote_check_vector(world, "position", def->position));
    REQUIRE(mote_world_check(world, "cell_width", def->cell_width, LEAST_CELL, MOTE_MAX_MAGNITUDE));
    REQUIRE(mote_world_check(world, "cell_depth", def->cell_depth, LEAST_CELL, MOTE_MAX_MAGNITUDE));
    REQUIRE(mote_check_surface(world, "surface", &def->surface));
    REQUIRE(def->heights ? mote_check_heights(world, all, def->heights) : MOTE_OK);
    REQUIRE(make_room(world, mote_heights_bytes(def->columns, def->rows), &memory));
    mote_heights field = {.columns = def->columns,
                          .rows = def->rows,
                          .corner = from_first_origin(world, def->position),
                          .up = world->def.y_down ? -1 : 1,
                          .per_width = 1 / (double)def->cell_width,
                          .per_depth = 1 / (double)def->cell_depth,
                          .response = mote_response_of(&def->surface),
                          .groups = 1 << def->surface.group};
    mote_heights_start(&field, memory);
    if (def->heights) {
        mote_heights_write(&field, all, def->heights);
    }
    remove_field(world);
    world->surroundings.level->field = field;
    return MOTE_OK;
}

mote_result mote_world_set_height_field(mote_world *world, const mote_height_field_def *def) {
    if (!world) {
        return MOTE_ERROR_INVALID;
    }
    if (!def) {
        remove_field(world);
    }
    const mote_float_mode mode = mote_float_mode_enter();
    const mote_result result = def ? replace_field(world, def) : MOTE_OK;
    mote_float_mode_leave(mode);
    mote_summarize_surroundings(world);
    return result;
}

mote_result mote_world_set_heights(mote_world *world, int column, int row, int columns, int rows,
                                   const float *heights) {
    mote_level *level = world ? world->surroundings.level : NULL;
    if (!level || !level->field.heights) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "the world has no height field to change");
    }
    mote_heights *field = &level->field;
    mote_rectangle area = {0};
    REQUIRE(mote_check_area(world, "height field", field->columns, field->rows,
                            (const int[]){column, row, columns, rows}, heights, &area));
    REQUIRE(mote_check_heights(world, area, heights));
    const mote_float_mode mode = mote_float_mode_enter();
    mote_heights_write(field, area, heights);
    mote_float_mode_leave(mode);
    return MOTE_OK;
}

// ---- The callback ----

mote_result mote_world_set_collision_callback(mote_world *world,
                                              const mote_collision_callback_def *def) {
    if (!world || (def && !def->cast)) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "cast is NULL; to remove the callback, pass no definition");
    }
    mote_caster caster = {0};
    if (def) {
        void *memory = NULL;
        caster = (mote_caster){.cast = def->cast, .user = def->user, .margin = def->margin};
        REQUIRE(mote_world_check(world, "margin", def->margin, 0, MOTE_MAX_MAGNITUDE));
        REQUIRE(mote_read_surfaces(world, def->surfaces, def->surface_count, &caster.surfaces));
        REQUIRE(make_room(world, 0, &memory));
    }
    if (world->surroundings.level) {
        world->surroundings.level->caster = caster;
    }
    mote_summarize_surroundings(world);
    return MOTE_OK;
}

mote_result mote_level_report(mote_world *world) {
    static const char *const causes[] = {
        [MOTE_BAD_HIT_SURFACE] = "surface is not one of its surfaces",
        [MOTE_BAD_HIT_FRACTION] = "fraction is NaN, or not from 0 to 1",
        [MOTE_BAD_HIT_NORMAL] = "normal is NaN, infinite or zero",
        [MOTE_BAD_HIT_DEPTH] = "depth is NaN, negative or over 1e9",
        [MOTE_BAD_HIT_VELOCITY] = "velocity is NaN, or over 1e9"};
    mote_level *level = world->surroundings.level;
    const int fault = mote_atomic_load(&level->fault);
    if (fault == MOTE_HIT_IS_SOUND) {
        return MOTE_OK;
    }
    mote_atomic_store(&level->fault, MOTE_HIT_IS_SOUND);
    return mote_world_fail(world, MOTE_ERROR_INVALID,
                           "the collision callback gave a hit whose %s; it was taken as no hit",
                           causes[fault]);
}
