#include "image/scratch.h"

#include "base/memory.h"

#include <setjmp.h>
#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

// The header of each allocation, padded so that what follows is aligned for SIMD.
typedef struct allocation {
    struct allocation *previous, *next;
    size_t size;
    size_t padding;
} allocation;

typedef struct scratch {
    const mote_allocator *allocator;
    size_t largest;
    allocation list;
    mote_result result;
    jmp_buf escape;
} scratch;

// The job that this thread is inside. It is NULL between calls, so nothing is shared or kept.
static THREAD_LOCAL scratch *current;

_Noreturn void mote_scratch_abort(mote_result result) {
    current->result = result;
    longjmp(current->escape, 1);
}

void *mote_scratch_allocate(size_t size) {
    if (size > current->largest) {
        mote_scratch_abort(MOTE_ERROR_LIMIT);
    }
    allocation *made = mote_allocate_zeroed(current->allocator, sizeof *made + size);
    if (!made) {
        mote_scratch_abort(MOTE_ERROR_MEMORY);
    }
    *made = (allocation){.previous = &current->list, .next = current->list.next, .size = size};
    made->next->previous = made;
    current->list.next = made;
    return made + 1;
}

void *mote_scratch_resize(void *memory, size_t size) {
    void *resized = mote_scratch_allocate(size);
    if (memory) {
        size_t old_size = ((allocation *)memory - 1)->size;
        memcpy(resized, memory, old_size < size ? old_size : size);
        mote_scratch_release(memory);
    }
    return resized;
}

void mote_scratch_release(void *memory) {
    if (memory) {
        allocation *header = (allocation *)memory - 1;
        header->previous->next = header->next;
        header->next->previous = header->previous;
        mote_release(current->allocator, header, sizeof *header + header->size);
    }
}

// A function of its own, because the locals of one that calls setjmp() do not survive the jump.
static void run_job(mote_result (*job)(void *context), void *context) {
    if (setjmp(current->escape) == 0) {
        mote_result result = job(context);
        current->result = result;
    }
}

mote_result mote_scratch_run(const mote_allocator *allocator, size_t largest,
                             mote_result (*job)(void *context), void *context) {
    scratch *outer = current;
    scratch own = {.allocator = allocator, .largest = largest};
    own.list.previous = own.list.next = &own.list;
    current = &own;
    run_job(job, context);
    while (own.list.next != &own.list) {
        mote_scratch_release(own.list.next + 1);
    }
    current = outer;
    return own.result;
}
