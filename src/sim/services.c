#include "sim/services.h"

#include "sim/state.h"

// Parts for each thread. More even out the load, and each costs a claim.
enum { PARTS = 32 };

mote_materials *mote_world_materials(mote_world *world) {
    return &world->materials;
}

const mote_allocator *mote_world_allocator(const mote_world *world) {
    return &world->def.allocator;
}

const mote_log *mote_world_log(const mote_world *world) {
    return &world->def.log;
}

mote_result mote_world_report(mote_world *world, const mote_error *failure, mote_error *error) {
    mote_error copy = *failure;
    if (error) {
        *error = copy;
    }
    if (world) {
        world->error = copy;
        mote_log_write(&world->def.log, MOTE_LOG_ERROR, "%s", copy.message);
    }
    return copy.code;
}

mote_result mote_world_fail(mote_world *world, mote_result code, const char *format, ...) {
    mote_error failure;
    va_list arguments;
    va_start(arguments, format);
    mote_fail_list(&failure, code, format, arguments);
    va_end(arguments);
    return mote_world_report(world, &failure, NULL);
}

mote_result mote_world_check(mote_world *world, const char *name, double value, double min,
                             double max) {
    if (mote_within(value, min, max)) {
        return MOTE_OK;
    }
    return mote_world_fail(world, MOTE_ERROR_INVALID, "%s is %g, but must be from %g to %g", name,
                           value, min, max);
}

mote_result mote_check_vector(mote_world *world, const char *name, mote_vec3 v) {
    if (mote_bounded(v, MOTE_MAX_MAGNITUDE)) {
        return MOTE_OK;
    }
    return mote_world_fail(world, MOTE_ERROR_INVALID,
                           "%s is (%g, %g, %g), but each part must be a number within %g of 0",
                           name, (double)v.x, (double)v.y, (double)v.z, (double)MOTE_MAX_MAGNITUDE);
}

mote_result mote_check_transform(mote_world *world, const mote_transform *transform) {
    mote_quat q = transform->rotation;
    double size = fabs((double)q.x) + fabs((double)q.y) + fabs((double)q.z) + fabs((double)q.w);
    if (!isfinite(size) || size == 0) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "rotation must be finite and not zero; (0, 0, 0, 1) is no rotation");
    }
    static const char *const names[] = {"the size of scale.x", "the size of scale.y",
                                        "the size of scale.z"};
    for (int axis = 0; axis < 3; axis++) {
        if (mote_world_check(world, names[axis], fabsf(mote_part(transform->scale, axis)), 1e-4F,
                             1e4F) != MOTE_OK) {
            return MOTE_ERROR_INVALID;
        }
    }
    return mote_check_vector(world, "position", transform->position);
}

mote_result mote_world_pass_on(const mote_world *world, mote_error *error) {
    if (!world) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the world is NULL");
    }
    return mote_fail(error, world->error.code, "%s", world->error.message);
}

typedef struct sharing {
    void (*work)(void *context, size_t first, size_t end);
    void *context;
    size_t count, parts;
} sharing;

static void run_part(void *context, int index) {
    const sharing *shared = context;
    mote_float_mode mode = mote_float_mode_enter();
    shared->work(shared->context, shared->count * (size_t)index / shared->parts,
                 shared->count * (size_t)(index + 1) / shared->parts);
    mote_float_mode_leave(mode);
}

void mote_world_share_out(const mote_world *world, size_t count,
                          void (*work)(void *context, size_t first, size_t end), void *context) {
    size_t most = world->def.threads > 1 ? (size_t)world->def.threads * PARTS : 1;
    sharing shared = {work, context, count, count < most ? count : most};
    if (shared.parts > 1) {
        world->def.tasks.run(world->def.tasks.user, run_part, &shared, (int)shared.parts);
    } else if (count > 0) {
        run_part(&shared, 0);
    }
}
