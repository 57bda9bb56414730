#include "base/thread.h"

#include <process.h>
#include <stdint.h>

static unsigned __stdcall enter(void *argument) {
    mote_thread *thread = argument;
    thread->main(thread->argument);
    return 0;
}

bool mote_thread_start(mote_thread *thread) {
    uintptr_t handle = _beginthreadex(NULL, MOTE_THREAD_STACK_BYTES, enter, thread,
                                      STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    thread->handle = (HANDLE)handle;
    return handle != 0;
}

void mote_thread_join(mote_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void mote_thread_relax(void) {
    YieldProcessor();
}

bool mote_monitor_create(mote_monitor *monitor) {
    InitializeSRWLock(&monitor->mutex);
    InitializeConditionVariable(&monitor->condition);
    return true;
}

void mote_monitor_destroy(mote_monitor *monitor) {
    (void)monitor; // neither part holds a resource
}

void mote_monitor_lock(mote_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->mutex);
}

void mote_monitor_unlock(mote_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->mutex);
}

void mote_monitor_wait(mote_monitor *monitor) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->mutex, INFINITE, 0);
}

void mote_monitor_wake_one(mote_monitor *monitor) {
    WakeConditionVariable(&monitor->condition);
}

void mote_monitor_wake_all(mote_monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}

int mote_atomic_load(mote_atomic *atomic) {
    // An interlocked read would take the cache line from every other thread that is spinning on it.
    LONG value = *atomic;
    MemoryBarrier();
    return value;
}

void mote_atomic_store(mote_atomic *atomic, int value) {
    InterlockedExchange(atomic, value);
}

int mote_atomic_add(mote_atomic *atomic, int amount) {
    return InterlockedExchangeAdd(atomic, amount);
}
