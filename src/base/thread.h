// The little that the thread pool needs of an operating system: threads, a monitor and an atomic
// integer. thread_posix.c and thread_win32.c each implement it.
#ifndef MOTE_BASE_THREAD_H
#define MOTE_BASE_THREAD_H

#include <stdbool.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE mote_thread_handle;
typedef SRWLOCK mote_mutex;
typedef CONDITION_VARIABLE mote_condition;
typedef volatile LONG mote_atomic; // MSVC's <stdatomic.h> is experimental

#else

#include <pthread.h>
#include <stdatomic.h>

typedef pthread_t mote_thread_handle;
typedef pthread_mutex_t mote_mutex;
typedef pthread_cond_t mote_condition;
typedef atomic_int mote_atomic;

#endif

// The least stack that a thread gets. The defaults of musl and macOS are smaller.
enum { MOTE_THREAD_STACK_BYTES = 1 << 20 };

typedef struct mote_thread {
    void (*main)(void *argument);
    void *argument;
    mote_thread_handle handle;
} mote_thread;

// Calls thread->main on a new thread. `thread` must stay where it is until it has been joined.
bool mote_thread_start(mote_thread *thread);
void mote_thread_join(mote_thread *thread);

// Tells the processor that this thread is waiting in a loop.
void mote_thread_relax(void);

typedef struct mote_monitor {
    mote_mutex mutex;
    mote_condition condition;
} mote_monitor;

bool mote_monitor_create(mote_monitor *monitor);
void mote_monitor_destroy(mote_monitor *monitor);
void mote_monitor_lock(mote_monitor *monitor);
void mote_monitor_unlock(mote_monitor *monitor);

// Unlocks, sleeps until woken (or for no reason), and locks again.
void mote_monitor_wait(mote_monitor *monitor);
void mote_monitor_wake_one(mote_monitor *monitor);
void mote_monitor_wake_all(mote_monitor *monitor);

// All three are sequentially consistent. Adding returns the value from before.
int mote_atomic_load(mote_atomic *atomic);
void mote_atomic_store(mote_atomic *atomic, int value);
int mote_atomic_add(mote_atomic *atomic, int amount);

#endif
