// Exporting a world: pack it as for GL, then unpack that into the public arrays. What is exported
// is then what is drawn, with no second copy of the look to keep in step.
#include "base/camera.h"
#include "draw/unpack.h"
#include "draw/unpack_meshes.h"
#include "sim/services.h"
#include "sim/state.h"

typedef struct exporter {
    mote_draw_list list;
    mote_array packed, runs, arrays;
} exporter;

static mote_result make_room(exporter *own, mote_error *error) {
    // A sprite takes its floats, a colour, a z and an intensity; a vertex those, and under three
    // indices.
    enum {
        WORDS_EACH = 10,
        MESH_SPRITES = sizeof(mote_mesh_particle) / sizeof(float) / WORDS_EACH + 1
    };
    const mote_draw_list *list = &own->list;
    size_t count = 0;
    for (size_t i = 0; i < list->batches.count; i++) {
        const mote_batch *batch = (const mote_batch *)list->batches.items + i;
        const size_t each = mote_exports_as_meshes(batch) ? MESH_SPRITES : 1;
        count += batch->count * (batch->points > 0 ? (size_t)2 * batch->points : each);
    }
    if (count > INT32_MAX / 3) {
        return mote_fail(error, MOTE_ERROR_LIMIT, "an export holds at most %d sprites and vertices",
                         INT32_MAX / 3);
    }
    own->runs.count = 0;
    bool fits =
        mote_array_reserve(&own->packed, list->allocator, list->bytes, 1) &&
        mote_array_reserve(&own->runs, list->allocator, list->draws.bytes / sizeof(mote_draw),
                           sizeof(mote_run)) &&
        mote_array_reserve(&own->arrays, list->allocator, count, WORDS_EACH * sizeof(uint32_t));
    return fits ? MOTE_OK : mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the export");
}

static void unpack(exporter *own, const mote_camera *camera) {
    unpacker from = {.packed = own->packed.items, .camera = camera, .room = own->arrays.items};
    from.may_be_y_down = !camera || mote_camera_is_y_down(camera);
    mote_draw_cursor cursor = mote_draws_between(&own->list, -INFINITY, INFINITY);
    while (mote_next_draw(&cursor, &from.draw)) {
        from.batch = (const mote_batch *)own->list.batches.items + from.draw.batch;
        from.run = (mote_run){.material = from.batch->material->id,
                              .draw_layer = from.batch->draw_layer,
                              .bounds = MOTE_EMPTY_BOX};
        if (mote_exports_as_meshes(from.batch)) {
            mote_unpack_meshes(&from);
        } else if (from.batch->kind == MOTE_BATCH_QUADS) {
            mote_unpack_sprites(&from);
        } else {
            mote_unpack_ribbons(&from);
        }
        if (from.run.sprite_count + from.run.vertex_count + from.run.mesh_particle_count > 0) {
            ((mote_run *)own->runs.items)[own->runs.count++] = from.run;
        }
    }
}

// The caller may still be reading the last export's arrays, unless there is nothing left to show.
static void trim_exporter(mote_world *world, bool all) {
    exporter *own = world->exporter;
    const mote_allocator *allocator = own->list.allocator;
    mote_draw_list_release(&own->list);
    mote_array_release(&own->packed, allocator);
    if (all || own->runs.count == 0 || world->live + world->lingering == 0) {
        mote_array_release(&own->runs, allocator);
        mote_array_release(&own->arrays, allocator);
        mote_release(allocator, own, sizeof *own);
        world->exporter = NULL;
        world->trim_exporter = NULL;
    }
}

mote_result mote_world_export(mote_world *world, const mote_camera *camera, mote_export *out) {
    if (!world || !out) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "out is NULL");
    }
    *out = (mote_export){0};
    exporter *own = world->exporter ? world->exporter
                                    : mote_allocate_zeroed(&world->def.allocator, sizeof *own);
    if (!own) {
        return mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for the export");
    }
    own->list.allocator = &world->def.allocator;
    world->exporter = own;
    world->trim_exporter = trim_exporter;

    mote_error failure;
    mote_draw_options options = {camera, camera ? 1 : 0, true};
    if (mote_draw_list_plan(&own->list, world, &options, &failure) != MOTE_OK ||
        make_room(own, &failure) != MOTE_OK) {
        return mote_world_report(world, &failure, NULL);
    }
    mote_draw_list_fill(&own->list, world, own->packed.items, false);
    mote_float_mode mode = mote_float_mode_enter();
    unpack(own, camera);
    mote_float_mode_leave(mode);
    *out = (mote_export){own->runs.items, (int)own->runs.count};
    return MOTE_OK;
}
