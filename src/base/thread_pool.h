// The built-in stand-in for a host's job system.
#ifndef MOTE_BASE_THREAD_POOL_H
#define MOTE_BASE_THREAD_POOL_H

#include <mote/world.h>

typedef struct mote_thread_pool mote_thread_pool;

// Starts `threads` - 1 workers; the caller of run is the last. Returns NULL on failure.
mote_thread_pool *mote_thread_pool_create(int threads, const mote_allocator *allocator,
                                          mote_error *error);

// Joins the workers. NULL is ignored.
void mote_thread_pool_destroy(mote_thread_pool *pool);

// A mote_tasks.run whose `user` is the pool. One thread calls it at a time.
void mote_thread_pool_run(void *pool, mote_task *task, void *context, int count);

#endif
