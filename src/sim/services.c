// What a world does for the code that works on it: memory, errors and threads.
#include "sim/state.h"

// Slices for each thread. More even out the load, and each costs a claim.
enum { SLICES = 16 };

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

mote_result mote_world_conclude(mote_world *world) {
    if (!world->out_of_memory) {
        return MOTE_OK;
    }
    world->out_of_memory = false;
    return mote_world_fail(world, MOTE_ERROR_MEMORY,
                           "out of memory: some births or events were dropped");
}

typedef struct sharing {
    void (*work)(void *context, size_t first, size_t end);
    void *context;
    size_t count, slices;
} sharing;

static void run_slice(void *context, int index) {
    const sharing *shared = context;
    mote_float_mode mode = mote_float_mode_enter();
    shared->work(shared->context, shared->count * (size_t)index / shared->slices,
                 shared->count * (size_t)(index + 1) / shared->slices);
    mote_float_mode_leave(mode);
}

void mote_world_share_out(const mote_world *world, size_t count,
                          void (*work)(void *context, size_t first, size_t end), void *context) {
    size_t most = world->def.threads > 1 ? (size_t)world->def.threads * SLICES : 1;
    sharing shared = {work, context, count, count < most ? count : most};
    if (shared.slices > 1) {
        world->def.tasks.run(world->def.tasks.user, run_slice, &shared, (int)shared.slices);
    } else if (count > 0) {
        run_slice(&shared, 0);
    }
}
