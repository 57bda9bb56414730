// What a world lends to the code that works on it: memory, errors and threads.
#ifndef MOTE_SIM_SERVICES_H
#define MOTE_SIM_SERVICES_H

#include "base/error.h"
#include "effect/material.h"

mote_materials *mote_world_materials(mote_world *world);
const mote_allocator *mote_world_allocator(const mote_world *world);
const mote_log *mote_world_log(const mote_world *world);

// Makes `failure` the world's latest error, logs it, and copies it to `error` unless that is NULL.
// Returns its code.
mote_result mote_world_report(mote_world *world, const mote_error *failure, mote_error *error);

// Records and logs a failure, and returns `code`. A NULL world is ignored.
MOTE_PRINTF(3, 4)
mote_result mote_world_fail(mote_world *world, mote_result code, const char *format, ...);

// Gives the caller the failure that the world has just recorded.
mote_result mote_world_pass_on(const mote_world *world, mote_error *error);

// Each fails, naming `name`, unless the value is within its limits.
mote_result mote_world_check(mote_world *world, const char *name, double value, double min,
                             double max);
mote_result mote_check_vector(mote_world *world, const char *name, mote_vec3 v);
mote_result mote_check_transform(mote_world *world, const mote_transform *transform);

// Calls work(context, first, end) over parts of 0..count, on the world's threads and in the plain
// floating-point mode.
void mote_world_share_out(const mote_world *world, size_t count,
                          void (*work)(void *context, size_t first, size_t end), void *context);

// Fewer particles than this are done sooner than a worker wakes.
enum { MOTE_WORTH_SHARING = 8192 };

#endif
