#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Lies just before the memory that is handed out.
typedef struct header {
    const test_heap *heap;
    void *block;
    size_t size;
} header;

enum { MAX_ALIGNMENT = 64 };

static void require(bool holds, const char *breach) {
    if (!holds) {
        fprintf(stderr, "allocator misused: %s\n", breach);
        abort();
    }
}

static bool is_due_to_fail(const test_heap *heap) {
    return heap->fail_at > 0 &&
           (heap->stay_out ? heap->calls >= heap->fail_at : heap->calls == heap->fail_at);
}

static void *allocate(void *user, size_t size, size_t alignment) {
    test_heap *heap = user;
    require(alignment > 0 && alignment <= MAX_ALIGNMENT && (alignment & (alignment - 1)) == 0,
            "the alignment is not a power of two up to 64");
    heap->calls++;
    char *block = is_due_to_fail(heap) ? NULL : malloc(sizeof(header) + alignment - 1 + size);
    if (!block) {
        heap->failures++;
        return NULL;
    }
    char *memory = block + sizeof(header);
    memory += (alignment - (uintptr_t)memory % alignment) % alignment;
    memcpy(memory - sizeof(header), &(header){heap, block, size}, sizeof(header));
    memset(memory, 0xff, size);

    heap->blocks++;
    heap->bytes += size;
    if (heap->bytes > heap->peak_bytes) {
        heap->peak_bytes = heap->bytes;
    }
    return memory;
}

static void release(void *user, void *memory, size_t size) {
    test_heap *heap = user;
    require(memory != NULL, "NULL was released");
    header record;
    memcpy(&record, (char *)memory - sizeof record, sizeof record);
    require(record.heap == heap, "memory of another allocator was released");
    require(record.size == size, "memory was released with the wrong size");
    heap->blocks--;
    heap->bytes -= size;
    free(record.block);
}

mote_allocator test_heap_allocator(test_heap *heap) {
    return (mote_allocator){allocate, release, heap};
}
