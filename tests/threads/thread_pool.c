#define _POSIX_C_SOURCE 200809L

#include "base/thread_pool.h"

#include "base/memory.h"

#include <criterion/criterion.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

enum { MOST_TASKS = 1000, TEAM = 4 };

static mote_thread_pool *create(int threads) {
    mote_error error = {0};
    mote_thread_pool *pool = mote_thread_pool_create(threads, NULL, &error);
    cr_assert_not_null(pool, "%s", error.message);
    return pool;
}

// Long enough for a waiting thread to give up spinning.
static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

// The counts are plain integers, so that ThreadSanitizer checks the pool's ordering.
static void count_call(void *context, int index) {
    ((int *)context)[index]++;
}

static bool runs_each_task_once(mote_thread_pool *pool, int count) {
    int calls[MOST_TASKS + 1] = {0};
    mote_thread_pool_run(pool, count_call, calls, count);
    for (int i = 0; i <= count; i++) {
        if (calls[i] != (i < count)) {
            return false;
        }
    }
    return true;
}

Test(thread_pool, runs_each_task_once_on_any_number_of_threads) {
    const int counts[] = {0, 1, 2, 3, 7, 64, MOST_TASKS};
    for (int threads = 1; threads <= 9; threads++) {
        mote_thread_pool *pool = create(threads);
        for (int i = 0; i < MOTE_COUNT_OF(counts); i++) {
            cr_assert(runs_each_task_once(pool, counts[i]), "%d on %d", counts[i], threads);
        }
        mote_thread_pool_destroy(pool);
    }
}

Test(thread_pool, keeps_back_to_back_runs_apart) {
    mote_thread_pool *pool = create(TEAM);
    int wrong = 0;
    for (int run = 0; run < 20000; run++) {
        wrong += !runs_each_task_once(pool, run % 11);
    }
    cr_assert_eq(wrong, 0);
    mote_thread_pool_destroy(pool);
}

// Tasks that each wait for all the others, so that a run ends only if each has its own thread.
typedef struct meeting {
    pthread_t caller;
    int size;
    atomic_int arrived;
    int workers_done[TEAM];
    int blocks_interrupt[TEAM];
    int blocks_faults[TEAM];
} meeting;

static void meet(void *context, int index) {
    meeting *all = context;
    atomic_fetch_add(&all->arrived, 1);
    while (atomic_load(&all->arrived) < all->size) {
        nap();
    }
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, NULL, &mask);
    all->blocks_interrupt[index] = sigismember(&mask, SIGINT);
    all->blocks_faults[index] = sigismember(&mask, SIGSEGV);
    if (!pthread_equal(pthread_self(), all->caller)) {
        nap(); // so that the caller falls asleep and must be woken
        nap();
        all->workers_done[index] = 1;
    }
}

static int sum(const int values[TEAM]) {
    int total = 0;
    for (int i = 0; i < TEAM; i++) {
        total += values[i];
    }
    return total;
}

Test(thread_pool, wakes_as_many_sleeping_workers_as_there_are_tasks_and_waits_for_them) {
    mote_thread_pool *pool = create(TEAM);
    for (int run = 0; run < 30; run++) {
        nap();
        meeting all = {.caller = pthread_self(), .size = 2 + run % (TEAM - 1)};
        mote_thread_pool_run(pool, meet, &all, all.size);
        cr_assert_geq(sum(all.workers_done), all.size - 1);
    }
    mote_thread_pool_destroy(pool);
}

Test(thread_pool, leaves_the_hosts_signals_to_the_hosts_threads) {
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);

    mote_thread_pool *pool = create(TEAM);
    meeting all = {.caller = pthread_self(), .size = TEAM};
    mote_thread_pool_run(pool, meet, &all, TEAM);
    cr_assert_arr_eq(all.blocks_interrupt, all.workers_done, sizeof all.workers_done);
    cr_assert_eq(sum(all.blocks_interrupt), TEAM - 1);
    cr_assert_eq(sum(all.blocks_faults), 0);
    mote_thread_pool_destroy(pool);
}

typedef struct budget {
    int allocations_left;
    size_t bytes_held;
} budget;

static void *allocate_from_budget(void *user, size_t size, size_t alignment) {
    (void)alignment;
    budget *from = user;
    if (from->allocations_left == 0) {
        return NULL;
    }
    from->allocations_left--;
    from->bytes_held += size;
    return mote_allocate(NULL, size);
}

static void release_to_budget(void *user, void *memory, size_t size) {
    ((budget *)user)->bytes_held -= size;
    mote_release(NULL, memory, size);
}

Test(thread_pool, gives_back_its_memory_whether_workers_are_starting_or_asleep) {
    for (int round = 0; round < 40; round++) {
        budget one = {.allocations_left = 1};
        mote_allocator allocator = {allocate_from_budget, release_to_budget, &one};
        mote_thread_pool *pool = mote_thread_pool_create(TEAM, &allocator, NULL);
        cr_assert_gt(one.bytes_held, 0);
        if (round % 2) {
            nap();
        }
        mote_thread_pool_destroy(pool);
        cr_assert_eq(one.bytes_held, 0);
    }
}

Test(thread_pool, reports_why_it_could_not_be_created) {
    mote_error error = {0};
    cr_assert_null(mote_thread_pool_create(0, NULL, &error));
    cr_assert_eq(error.code, MOTE_ERROR_INVALID);

    budget none = {0};
    mote_allocator allocator = {allocate_from_budget, release_to_budget, &none};
    mote_thread_pool *pool = mote_thread_pool_create(TEAM, &allocator, &error);
    cr_assert_null(pool);
    cr_assert_eq(error.code, MOTE_ERROR_MEMORY);
    mote_thread_pool_destroy(pool);
}
