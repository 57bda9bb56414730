// What a world lends to the modules above the simulator.
#ifndef MOTE_SIM_SERVICES_H
#define MOTE_SIM_SERVICES_H

#include "effect/material.h"

mote_materials *mote_world_materials(mote_world *world);
const mote_allocator *mote_world_allocator(const mote_world *world);
const mote_log *mote_world_log(const mote_world *world);

// Makes `failure` the world's latest error, logs it, and copies it to `error` unless that is NULL.
// Returns its code.
mote_result mote_world_report(mote_world *world, const mote_error *failure, mote_error *error);

#endif
