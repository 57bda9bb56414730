#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#endif

enum { ALIGNMENT = 64, ARENA_ALIGNMENT = 16, ARENA_PAGE_BYTES = 4096, SMALLEST_ARRAY_BYTES = 256 };

// No allocation is this large, and sums of a few smaller sizes cannot overflow.
#define TOO_LARGE (SIZE_MAX / 4)

static size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

void *mote_allocate(const mote_allocator *allocator, size_t size) {
    if (size >= TOO_LARGE) {
        return NULL;
    }
    if (allocator && allocator->allocate) {
        return allocator->allocate(allocator->user, size, ALIGNMENT);
    }
#ifdef _WIN32
    return _aligned_malloc(size, ALIGNMENT);
#else
    return aligned_alloc(ALIGNMENT, round_up(size, ALIGNMENT));
#endif
}

void *mote_allocate_zeroed(const mote_allocator *allocator, size_t size) {
    void *memory = mote_allocate(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void mote_release(const mote_allocator *allocator, void *memory, size_t size) {
    if (!memory) {
        return;
    }
    if (allocator && allocator->release) {
        allocator->release(allocator->user, memory, size);
        return;
    }
#ifdef _WIN32
    _aligned_free(memory);
#else
    free(memory);
#endif
}

bool mote_array_reserve(mote_array *array, const mote_allocator *allocator, size_t count,
                        size_t item_size) {
    if (count >= TOO_LARGE / item_size) {
        return false;
    }
    size_t needed = count * item_size;
    if (needed <= array->bytes) {
        return true;
    }
    size_t bytes = needed + needed / 2 + SMALLEST_ARRAY_BYTES;
    void *items = mote_allocate(allocator, bytes);
    if (!items) {
        return false;
    }
    if (array->count > 0) {
        memcpy(items, array->items, array->count * item_size);
    }
    mote_release(allocator, array->items, array->bytes);
    array->items = items;
    array->bytes = bytes;
    return true;
}

void mote_array_release(mote_array *array, const mote_allocator *allocator) {
    mote_release(allocator, array->items, array->bytes);
    *array = (mote_array){0};
}

struct mote_arena_page {
    struct mote_arena_page *next;
    size_t used, size; // bytes, this header included
};

void *mote_arena_allocate(mote_arena *arena, const mote_allocator *allocator, size_t size) {
    size = size < TOO_LARGE ? round_up(size, ARENA_ALIGNMENT) : TOO_LARGE;
    struct mote_arena_page *page = arena->pages;
    if (!page || page->size - page->used < size) {
        size_t header = round_up(sizeof *page, ARENA_ALIGNMENT);
        size_t bytes = header + (size > ARENA_PAGE_BYTES ? size : ARENA_PAGE_BYTES);
        page = mote_allocate_zeroed(allocator, bytes);
        if (!page) {
            arena->failed = true;
            return NULL;
        }
        *page = (struct mote_arena_page){arena->pages, header, bytes};
        arena->pages = page;
    }
    void *memory = (char *)page + page->used;
    page->used += size;
    return memory;
}

void *mote_arena_copy(mote_arena *arena, const mote_allocator *allocator, const void *bytes,
                      size_t size) {
    void *copy = bytes && size > 0 ? mote_arena_allocate(arena, allocator, size) : NULL;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

char *mote_arena_copy_text(mote_arena *arena, const mote_allocator *allocator, const char *text) {
    return text ? mote_arena_copy(arena, allocator, text, strlen(text) + 1) : NULL;
}

void mote_arena_release(mote_arena *arena, const mote_allocator *allocator) {
    while (arena->pages) {
        struct mote_arena_page *page = arena->pages;
        arena->pages = page->next;
        mote_release(allocator, page, page->size);
    }
    arena->failed = false;
}
