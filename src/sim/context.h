// The start and end of a call that steps or spawns.
#ifndef MOTE_SIM_CONTEXT_H
#define MOTE_SIM_CONTEXT_H

#include "sim/level.h"
#include "sim/services.h"
#include "sim/state.h"

// Sets the plain floating-point mode until the context ends.
static inline mote_context mote_context_begin(mote_world *world) {
    return (mote_context){
        .world = world, .host_mode = mote_float_mode_enter(), .world_time = world->state.time};
}

static inline mote_result mote_context_end(const mote_context *context) {
    mote_float_mode_leave(context->host_mode);
    const mote_result result =
        context->world->surroundings.level ? mote_level_report(context->world) : MOTE_OK;
    return context->out_of_memory
               ? mote_world_fail(context->world, MOTE_ERROR_MEMORY,
                                 "out of memory: some spawns or events were dropped")
               : result;
}

static inline void *mote_context_push(mote_context *context, mote_array *array, size_t item_size) {
    void *item = mote_array_push(array, &context->world->def.allocator, item_size);
    context->out_of_memory |= !item;
    return item;
}

#endif
