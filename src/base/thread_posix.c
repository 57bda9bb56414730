#define _POSIX_C_SOURCE 200809L

#include "base/thread.h"

#include <signal.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

static void *enter(void *argument) {
    mote_thread *thread = argument;
    thread->main(thread->argument);
    return NULL;
}

// A signal sent to the process belongs to one of the host's threads. Faults and profiler ticks
// belong to whichever thread they interrupt.
static void block_host_signals(sigset_t *before) {
    static const int own_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof own_signals / sizeof own_signals[0]; i++) {
        sigdelset(&blocked, own_signals[i]);
    }
    pthread_sigmask(SIG_BLOCK, &blocked, before);
}

bool mote_thread_start(mote_thread *thread) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    size_t stack_bytes = 0;
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    if (stack_bytes < MOTE_THREAD_STACK_BYTES) {
        pthread_attr_setstacksize(&attributes, MOTE_THREAD_STACK_BYTES);
    }

    sigset_t before;
    block_host_signals(&before); // the new thread inherits the mask
    int failure = pthread_create(&thread->handle, &attributes, enter, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    pthread_attr_destroy(&attributes);
    return failure == 0;
}

void mote_thread_join(mote_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void mote_thread_relax(void) {
#if defined(__SSE2__)
    _mm_pause();
#elif defined(__aarch64__) && defined(__GNUC__)
    __asm__ volatile("isb"); // `yield` takes no time on most cores
#endif
}

bool mote_monitor_create(mote_monitor *monitor) {
    if (pthread_mutex_init(&monitor->mutex, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&monitor->condition, NULL) != 0) {
        pthread_mutex_destroy(&monitor->mutex);
        return false;
    }
    return true;
}

void mote_monitor_destroy(mote_monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
}

void mote_monitor_lock(mote_monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void mote_monitor_unlock(mote_monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void mote_monitor_wait(mote_monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void mote_monitor_wake_one(mote_monitor *monitor) {
    pthread_cond_signal(&monitor->condition);
}

void mote_monitor_wake_all(mote_monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}

int mote_atomic_load(mote_atomic *atomic) {
    return atomic_load(atomic);
}

void mote_atomic_store(mote_atomic *atomic, int value) {
    atomic_store(atomic, value);
}

int mote_atomic_add(mote_atomic *atomic, int amount) {
    return atomic_fetch_add(atomic, amount);
}
