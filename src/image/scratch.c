#include "image/scratch.h"

#include "base/memory.h"

#include <setjmp.h>
#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

// Stands before each allocation, padded so that what follows is aligned for SIMD.
typedef struct block {
    struct block *previous, *next;
    size_t size;
    size_t padding;
} block;

typedef struct scratch {
    const mote_allocator *allocator;
    size_t largest;
    block ring;
    mote_result result;
    jmp_buf escape;
} scratch;

// The job that this thread is inside. It is NULL between calls, so nothing is shared or kept.
static THREAD_LOCAL scratch *current;

_Noreturn void mote_scratch_abandon(mote_result result) {
    current->result = result;
    longjmp(current->escape, 1);
}

void *mote_scratch_allocate(size_t size) {
    if (size > current->largest) {
        mote_scratch_abandon(MOTE_ERROR_LIMIT);
    }
    block *made = mote_allocate_zeroed(current->allocator, sizeof *made + size);
    if (!made) {
        mote_scratch_abandon(MOTE_ERROR_MEMORY);
    }
    *made = (block){.previous = &current->ring, .next = current->ring.next, .size = size};
    made->next->previous = made;
    current->ring.next = made;
    return made + 1;
}

void *mote_scratch_resize(void *memory, size_t size) {
    void *resized = mote_scratch_allocate(size);
    if (memory) {
        size_t old_size = ((block *)memory - 1)->size;
        memcpy(resized, memory, old_size < size ? old_size : size);
        mote_scratch_release(memory);
    }
    return resized;
}

void mote_scratch_release(void *memory) {
    if (memory) {
        block *held = (block *)memory - 1;
        held->previous->next = held->next;
        held->next->previous = held->previous;
        mote_release(current->allocator, held, sizeof *held + held->size);
    }
}

// A function of its own, because the locals of one that calls setjmp() do not survive the jump.
static void attempt(mote_result (*job)(void *context), void *context) {
    if (setjmp(current->escape) == 0) {
        mote_result result = job(context);
        current->result = result;
    }
}

mote_result mote_scratch_run(const mote_allocator *allocator, size_t largest,
                             mote_result (*job)(void *context), void *context) {
    scratch *outer = current;
    scratch own = {.allocator = allocator, .largest = largest};
    own.ring.previous = own.ring.next = &own.ring;
    current = &own;
    attempt(job, context);
    while (own.ring.next != &own.ring) {
        mote_scratch_release(own.ring.next + 1);
    }
    current = outer;
    return own.result;
}
