// Runs stb's code on a mote_allocator. Its allocation macros take no context and not all of its
// failure paths are safe, so a job whose allocation fails is aborted with longjmp().
#ifndef MOTE_IMAGE_SCRATCH_H
#define MOTE_IMAGE_SCRATCH_H

#include <mote/base.h>

// Calls `job`, then frees whatever it still has from the functions below. Returns what `job` did,
// or MOTE_ERROR_MEMORY, or MOTE_ERROR_LIMIT if it asked for a block of more than `largest` bytes.
mote_result mote_scratch_run(const mote_allocator *allocator, size_t largest,
                             mote_result (*job)(void *context), void *context);

// Ends the job at once, with this result.
_Noreturn void mote_scratch_abort(mote_result result);

// As malloc, realloc and free, inside a job. Memory is zeroed, and never NULL.
void *mote_scratch_allocate(size_t size);
void *mote_scratch_resize(void *memory, size_t size);
void mote_scratch_release(void *memory);

#endif
