// A run is published by one store and its tasks are claimed by one atomic subtraction each. The
// caller waits for tasks and never for workers, so a worker that is slow to wake costs nothing.
#include "base/thread_pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/thread.h"

// Some tens of microseconds: longer than the gap between the runs of one frame, which then need no
// system call, and far shorter than the gap between frames.
enum { SPINS_BEFORE_SLEEP = 3000 };

// Where threads wait for a condition on the pool's atomics. A sleeper counts itself and then tests
// the condition; a waker changes the condition and then reads the count. So one sees the other.
typedef struct gate {
    mote_monitor monitor;
    mote_atomic sleepers;
} gate;

struct mote_thread_pool {
    // The current run. A worker reads these only while it holds a claim, and no run ends until its
    // claims do, so they never change under a reader.
    mote_task *task;
    void *context;
    int count;

    mote_atomic unclaimed; // zero or less between runs
    mote_atomic unfinished;
    mote_atomic stopping;

    gate work; // for idle workers
    gate done; // for the caller

    mote_allocator allocator;
    size_t bytes;
    int worker_count;
    mote_thread workers[];
};

typedef bool condition(mote_thread_pool *pool);

static bool has_work_or_stops(mote_thread_pool *pool) {
    return mote_atomic_load(&pool->unclaimed) > 0 || mote_atomic_load(&pool->stopping);
}

static bool run_is_finished(mote_thread_pool *pool) {
    return mote_atomic_load(&pool->unfinished) == 0;
}

static void wait_until(mote_thread_pool *pool, gate *at, condition *holds) {
    for (int spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) {
        if (holds(pool)) {
            return;
        }
        mote_thread_relax();
    }
    mote_monitor_lock(&at->monitor);
    mote_atomic_add(&at->sleepers, 1);
    while (!holds(pool)) {
        mote_monitor_wait(&at->monitor);
    }
    mote_atomic_add(&at->sleepers, -1);
    mote_monitor_unlock(&at->monitor);
}

static void wake(gate *at, int wanted) {
    int sleepers = mote_atomic_load(&at->sleepers);
    if (sleepers == 0) {
        return;
    }
    // Once the lock has been free, everyone who was counted is really asleep and can be woken.
    mote_monitor_lock(&at->monitor);
    mote_monitor_unlock(&at->monitor);
    if (wanted >= sleepers) {
        mote_monitor_wake_all(&at->monitor);
        return;
    }
    for (int i = 0; i < wanted; i++) {
        mote_monitor_wake_one(&at->monitor);
    }
}

// Runs tasks until none is left to claim. True if it finished the run.
static bool run_tasks(mote_thread_pool *pool) {
    int ran = 0;
    int unclaimed = 0;
    while ((unclaimed = mote_atomic_add(&pool->unclaimed, -1)) > 0) {
        pool->task(pool->context, pool->count - unclaimed);
        ran++;
    }
    return ran > 0 && mote_atomic_add(&pool->unfinished, -ran) == ran;
}

static void work(void *argument) {
    mote_thread_pool *pool = argument;
    while (!mote_atomic_load(&pool->stopping)) {
        if (run_tasks(pool)) {
            wake(&pool->done, 1);
        }
        wait_until(pool, &pool->work, has_work_or_stops);
    }
}

void mote_thread_pool_run(void *pool, mote_task *task, void *context, int count) {
    mote_thread_pool *self = pool;
    if (count <= 1 || self->worker_count == 0) {
        for (int i = 0; i < count; i++) {
            task(context, i);
        }
        return;
    }
    self->task = task;
    self->context = context;
    self->count = count;
    mote_atomic_store(&self->unfinished, count);
    mote_atomic_store(&self->unclaimed, count);
    wake(&self->work, count - 1);
    if (!run_tasks(self)) {
        wait_until(self, &self->done, run_is_finished);
    }
}

static bool create_gates(mote_thread_pool *pool) {
    if (!mote_monitor_create(&pool->work.monitor)) {
        return false;
    }
    if (!mote_monitor_create(&pool->done.monitor)) {
        mote_monitor_destroy(&pool->work.monitor);
        return false;
    }
    return true;
}

mote_thread_pool *mote_thread_pool_create(int threads, const mote_allocator *allocator,
                                          mote_error *error) {
    if (threads < 1) {
        mote_fail(error, MOTE_ERROR_INVALID, "threads is %d; it must be at least 1", threads);
        return NULL;
    }
    size_t bytes = sizeof(mote_thread_pool) + (size_t)(threads - 1) * sizeof(mote_thread);
    mote_thread_pool *pool = mote_allocate_zeroed(allocator, bytes);
    if (!pool || !create_gates(pool)) {
        mote_release(allocator, pool, bytes);
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a pool of %d threads", threads);
        return NULL;
    }
    pool->allocator = allocator ? *allocator : (mote_allocator){0};
    pool->bytes = bytes;

    for (; pool->worker_count < threads - 1; pool->worker_count++) {
        mote_thread *worker = &pool->workers[pool->worker_count];
        *worker = (mote_thread){.main = work, .argument = pool};
        if (!mote_thread_start(worker)) {
            mote_fail(error, MOTE_ERROR_LIMIT, "threads is %d, but the system allowed only %d",
                      threads, pool->worker_count + 1);
            mote_thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void mote_thread_pool_destroy(mote_thread_pool *pool) {
    if (!pool) {
        return;
    }
    mote_atomic_store(&pool->stopping, 1);
    wake(&pool->work, pool->worker_count);
    for (int i = 0; i < pool->worker_count; i++) {
        mote_thread_join(&pool->workers[i]);
    }
    mote_monitor_destroy(&pool->done.monitor);
    mote_monitor_destroy(&pool->work.monitor);
    mote_allocator allocator = pool->allocator;
    mote_release(&allocator, pool, pool->bytes);
}
