// Making and ending a world, and its world-wide settings.
#include "effect/validate.h"
#include "sim/effects.h"
#include "sim/instance.h"
#include "sim/level.h"
#include "sim/services.h"

#include <ctype.h>
#include <stdlib.h>

static const char *const simd_names[] = {"auto", "scalar", "sse2", "avx2", "neon", "simd128"};

const char *mote_simd_name(mote_simd simd) {
    return simd_names[(unsigned)simd <= MOTE_SIMD_SIMD128 ? simd : MOTE_SIMD_AUTO];
}

static bool is_named(const char *text, const char *name) {
    while (*name && tolower((unsigned char)*text) == *name) {
        text++;
        name++;
    }
    return !*text && !*name;
}

static mote_result choose_simd(mote_simd *simd, mote_error *error) {
    const char *wanted = *simd == MOTE_SIMD_AUTO ? getenv("MOTE_SIMD") : NULL;
    if (wanted && *wanted) {
        int named = 0;
        while (named < MOTE_COUNT_OF(simd_names) && !is_named(wanted, simd_names[named])) {
            named++;
        }
        if (named == MOTE_COUNT_OF(simd_names)) {
            return mote_fail(
                error, MOTE_ERROR_INVALID,
                "MOTE_SIMD is \"%.40s\", but must be auto, scalar, sse2, avx2, neon or simd128",
                wanted);
        }
        *simd = (mote_simd)named;
    }
    for (int fastest = MOTE_SIMD_SIMD128; *simd == MOTE_SIMD_AUTO; fastest--) {
        *simd = mote_processor_runs((mote_simd)fastest) ? (mote_simd)fastest : MOTE_SIMD_AUTO;
    }
    return mote_processor_runs(*simd)
               ? MOTE_OK
               : mote_fail(error, MOTE_ERROR_UNSUPPORTED, "this processor cannot run %s",
                           mote_simd_name(*simd));
}

static mote_result check_def(const mote_world_def *def, mote_error *error) {
    const struct {
        const char *name;
        double value, min, max;
    } numbers[] = {
        {"max_particles", (double)def->max_particles, 0, (double)INT64_MAX},
        {"max_step", def->max_step, 0.001F, 3600},
        {"horizon", def->horizon, 0.001F, 3600},
        {"simd", (int)def->simd, MOTE_SIMD_AUTO, MOTE_SIMD_SIMD128},
        {"threads", def->threads, 1, MOTE_MAX_THREADS},
    };
    for (int i = 0; i < MOTE_COUNT_OF(numbers); i++) {
        if (!mote_within(numbers[i].value, numbers[i].min, numbers[i].max)) {
            return mote_fail(error, MOTE_ERROR_INVALID, "%s is %g, but must be from %g to %g",
                             numbers[i].name, numbers[i].value, numbers[i].min, numbers[i].max);
        }
    }
    if (!def->allocator.allocate != !def->allocator.release) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "allocator needs both of its functions, or neither");
    }
    return MOTE_OK;
}

mote_world_def mote_default_world(void) {
    return (mote_world_def){
        .max_particles = 100000000, .max_step = 0.05F, .horizon = 10, .threads = 1};
}

static mote_result start(mote_world *world, mote_error *error) {
    mote_world_def *def = &world->def;
    world->kernels = MOTE_FOR_SIMD(def->simd, mote_kernels);
    world->state = (mote_world_state){.seed = def->seed, .quality = 1, .y_down = def->y_down};
    world->draw_fraction = 1;
    world->storage = (mote_storage){.store = {.allocator = &def->allocator},
                                    .kernels = MOTE_FOR_SIMD(def->simd, mote_storage_kernels)};
    mote_result result = mote_materials_init(&world->materials, &def->allocator, error);
    if (result == MOTE_OK && def->threads > 1 && !def->tasks.run) {
        world->thread_pool = mote_thread_pool_create(def->threads, &def->allocator, error);
        def->tasks = (mote_tasks){mote_thread_pool_run, world->thread_pool};
        result = world->thread_pool ? MOTE_OK : error->code;
    }
    return result;
}

mote_world *mote_world_create(const mote_world_def *def, mote_error *error) {
    mote_world_def own = def ? *def : mote_default_world();
    mote_error failure = {MOTE_ERROR_MEMORY, "out of memory for a world"};
    bool valid =
        check_def(&own, &failure) == MOTE_OK && choose_simd(&own.simd, &failure) == MOTE_OK;
    mote_world *world = valid ? mote_allocate_zeroed(&own.allocator, sizeof *world) : NULL;
    if (world) {
        world->def = own;
        if (start(world, &failure) == MOTE_OK) {
            return world;
        }
        mote_world_destroy(world);
    }
    mote_log_write(&own.log, MOTE_LOG_ERROR, "%s", failure.message);
    mote_world_report(NULL, &failure, error);
    return NULL;
}

static void release_scratch(mote_world *world) {
    mote_array *arrays[] = {
        &world->slices,          &world->jobs,        &world->spawns,  &world->children,
        &world->callback_arrays, &world->spare_slots, &world->anchors, &world->anchor_slots};
    for (int i = 0; i < MOTE_COUNT_OF(arrays); i++) {
        mote_array_release(arrays[i], &world->def.allocator);
    }
}

void mote_world_destroy(mote_world *world) {
    if (!world || world->activity != MOTE_IDLE) {
        mote_world_fail(world, MOTE_ERROR_BUSY,
                        "a world cannot be destroyed from its own callback");
        return;
    }
    mote_instances_free_all(world);
    mote_effects_release(world);
    mote_level_destroy(world);
    if (world->trim_exporter) {
        world->trim_exporter(world, true);
    }
    mote_thread_pool_destroy(world->thread_pool);
    mote_materials_release(&world->materials);
    mote_store_trim(&world->storage.store);
    release_scratch(world);
    mote_allocator allocator = world->def.allocator;
    mote_array_release(&world->slots, &allocator);
    mote_array_release(&world->events, &allocator);
    mote_array_release(&world->to_free, &allocator);
    mote_release(&allocator, world, sizeof *world);
}

mote_result mote_world_set_forces(mote_world *world, const mote_force *forces, int count) {
    mote_error failure = {MOTE_ERROR_INVALID, "the world is NULL"};
    if (!world || mote_validate_list(&mote_force_record, "forces", forces, count, MOTE_MAX_FORCES,
                                     &failure) != MOTE_OK) {
        return mote_world_report(world, &failure, NULL);
    }
    for (int i = 0; i < count; i++) {
        world->surroundings.forces[i] = forces[i];
    }
    world->surroundings.force_count = count;
    return MOTE_OK;
}

static mote_result place_colliders(mote_world *world, const mote_collider *colliders, int count,
                                   bool sweeps) {
    mote_error failure = {MOTE_ERROR_INVALID, "the world is NULL"};
    if (!world || mote_validate_list(&mote_collider_record, "colliders", colliders, count,
                                     MOTE_MAX_COLLIDERS, &failure) != MOTE_OK) {
        return mote_world_report(world, &failure, NULL);
    }
    mote_surroundings *shared = &world->surroundings;
    if (sweeps && world->activity != MOTE_IDLE) {
        return mote_world_fail(world, MOTE_ERROR_BUSY, "colliders cannot be moved from a callback");
    }
    if (sweeps && count != shared->collider_count) {
        return mote_world_fail(world, MOTE_ERROR_INVALID,
                               "count is %d, but the world has %d colliders to move; "
                               "mote_world_set_colliders() changes their number",
                               count, shared->collider_count);
    }
    mote_float_mode mode = mote_float_mode_enter();
    for (int i = 0; i < count; i++) {
        const mote_vec3 further =
            mote_subtract(colliders[i].position, shared->colliders[i].position);
        shared->collider_travel[i] =
            sweeps ? mote_add(shared->collider_travel[i], further) : (mote_vec3){0, 0, 0};
        shared->colliders[i] = colliders[i];
        shared->collider_axes[0][i] = mote_collider_axes(&colliders[i], 2);
        shared->collider_axes[1][i] = mote_collider_axes(&colliders[i], 3);
    }
    mote_float_mode_leave(mode);
    shared->collider_count = count;
    mote_summarize_surroundings(world);
    return MOTE_OK;
}

mote_result mote_world_set_colliders(mote_world *world, const mote_collider *colliders, int count) {
    return place_colliders(world, colliders, count, false);
}

mote_result mote_world_move_colliders(mote_world *world, const mote_collider *colliders,
                                      int count) {
    return place_colliders(world, colliders, count, true);
}

mote_result mote_world_set_quality(mote_world *world, float quality) {
    mote_result result = world ? mote_world_check(world, "quality", quality, 0, MOTE_MAX_QUALITY)
                               : MOTE_ERROR_INVALID;
    if (result == MOTE_OK) {
        world->state.quality = quality;
    }
    return result;
}

mote_result mote_world_set_draw_fraction(mote_world *world, float fraction) {
    mote_result result =
        world ? mote_world_check(world, "the draw fraction", fraction, 0, 1) : MOTE_ERROR_INVALID;
    if (result == MOTE_OK) {
        world->draw_fraction = fraction;
        world->interpolating = true;
    }
    return result;
}

mote_result mote_world_set_catch_up_budget(mote_world *world, int steps) {
    mote_result result = world ? mote_world_check(world, "the catch-up budget", steps, 0, INT32_MAX)
                               : MOTE_ERROR_INVALID;
    if (result == MOTE_OK) {
        world->state.catch_up_budget = steps;
    }
    return result;
}

void mote_world_trim(mote_world *world) {
    if (!world) {
        return;
    }
    mote_store_trim(&world->storage.store);
    world->reserved_emitters = 0;
    if (world->activity != MOTE_IDLE) {
        return; // the rest may be in use
    }
    release_scratch(world);
    if (world->events.count == 0) {
        mote_array_release(&world->events, &world->def.allocator);
    }
    if (world->trim_exporter) {
        world->trim_exporter(world, false);
    }
}

mote_world_stats mote_world_get_stats(const mote_world *world) {
    if (!world) {
        return (mote_world_stats){0};
    }
    return (mote_world_stats){
        .time = world->state.time,
        .skipped_time = world->state.skipped_time,
        .emitters = world->emitter_count,
        .live = world->live,
        .born = world->state.born,
        .dropped = world->state.dropped,
        .particle_bytes = mote_store_bytes(&world->storage.store),
        .simd = world->def.simd,
        .threads = world->def.threads,
    };
}

const mote_error *mote_world_error(const mote_world *world) {
    static const mote_error no_world = {MOTE_ERROR_INVALID, "the world is NULL"};
    return world ? &world->error : &no_world;
}
