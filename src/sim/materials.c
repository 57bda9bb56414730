// The public calls on materials.
#include "sim/services.h"
#include "sim/state.h"

static mote_material_data *find(mote_world *world, mote_material id, bool to_change,
                                mote_error *error) {
    mote_error failure;
    mote_material_data *material = world ? mote_materials_find(&world->materials, id) : NULL;
    if (!material) {
        mote_fail(&failure, MOTE_ERROR_STALE,
                  "material %u is none of this world's: it failed, or was destroyed", (unsigned)id);
    } else if (to_change && id <= MOTE_GLOW) {
        mote_fail(&failure, MOTE_ERROR_INVALID,
                  "a built-in material cannot be changed or destroyed; create one of your own");
    } else {
        return material;
    }
    mote_world_report(world, &failure, error);
    return NULL;
}

static mote_result last_failure(const mote_world *world) {
    return world ? world->error.code : MOTE_ERROR_STALE;
}

mote_material mote_material_create(mote_world *world, const mote_material_def *def,
                                   mote_error *error) {
    mote_error failure = {MOTE_ERROR_INVALID, "the world is NULL"};
    const mote_material_data *material =
        world ? mote_materials_add(&world->materials, def, &failure) : NULL;
    if (!material) {
        mote_world_report(world, &failure, error);
    }
    return material ? material->id : MOTE_NO_MATERIAL;
}

mote_result mote_material_update(mote_world *world, mote_material material,
                                 const mote_material_def *def, mote_error *error) {
    mote_material_data *data = find(world, material, true, error);
    if (!data) {
        return last_failure(world);
    }
    mote_error failure;
    return mote_materials_replace(&world->materials, data, def, &failure) == MOTE_OK
               ? MOTE_OK
               : mote_world_report(world, &failure, error);
}

mote_result mote_material_set_uniform(mote_world *world, mote_material material, const char *name,
                                      const float *value, int count) {
    mote_material_data *data = find(world, material, true, NULL);
    if (!data) {
        return last_failure(world);
    }
    mote_error failure;
    return mote_materials_set_uniform(&world->materials, data, name, value, count, &failure) ==
                   MOTE_OK
               ? MOTE_OK
               : mote_world_report(world, &failure, NULL);
}

mote_result mote_material_put_uniform(mote_world *world, mote_material material,
                                      const mote_uniform *uniform) {
    mote_material_data *data = find(world, material, true, NULL);
    if (!data) {
        return last_failure(world);
    }
    if (!uniform) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "uniform is NULL");
    }
    mote_error failure;
    return mote_materials_put_uniform(&world->materials, data, uniform, &failure) == MOTE_OK
               ? MOTE_OK
               : mote_world_report(world, &failure, NULL);
}

const mote_material_def *mote_material_get(const mote_world *world, mote_material material) {
    const mote_material_data *data =
        world ? mote_materials_find(&world->materials, material) : NULL;
    return data ? &data->def : NULL;
}

mote_result mote_material_frame(mote_world *world, mote_material material, int index,
                                mote_frame *frame) {
    const mote_material_data *data = find(world, material, false, NULL);
    if (!data) {
        return last_failure(world);
    }
    if (!frame) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "frame is NULL");
    }
    mote_result result =
        mote_world_check(world, "the frame's index", index, 0, data->frame_count - 1);
    if (result == MOTE_OK) {
        *frame = data->frames[index];
    }
    return result;
}

mote_result mote_material_destroy(mote_world *world, mote_material material) {
    mote_material_data *data = find(world, material, true, NULL);
    if (!data) {
        return last_failure(world);
    }
    if (data->destroyed) {
        return mote_world_fail(world, MOTE_ERROR_STALE, "material %u was already destroyed",
                               (unsigned)material);
    }
    data->destroyed = true;
    mote_materials_drop(&world->materials, data);
    return MOTE_OK;
}
