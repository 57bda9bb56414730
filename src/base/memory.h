// Allocation through a mote_allocator, and the growable array built on it.
#ifndef MOTE_BASE_MEMORY_H
#define MOTE_BASE_MEMORY_H

#include <mote/base.h>

#define MOTE_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Returns memory aligned to 64 bytes, or NULL. A NULL or zeroed allocator is the C library's.
void *mote_allocate(const mote_allocator *allocator, size_t size);
void *mote_allocate_zeroed(const mote_allocator *allocator, size_t size);

// `size` is what was asked for. NULL memory is ignored.
void mote_release(const mote_allocator *allocator, void *memory, size_t size);

// Items of one type, which each call names by its size. A zeroed array is empty.
typedef struct mote_array {
    void *items;
    size_t count; // items in use
    size_t bytes; // allocated
} mote_array;

// Makes room for `count` items, keeping those in use. Growth leaves headroom, so that a load that
// wavers soon stops allocating. False if there is no memory.
bool mote_array_reserve(mote_array *array, const mote_allocator *allocator, size_t count,
                        size_t item_size);

// Appends one uninitialised item and returns it, or NULL if there is no memory.
static inline void *mote_array_push(mote_array *array, const mote_allocator *allocator,
                                    size_t item_size) {
    if ((array->count + 1) * item_size > array->bytes &&
        !mote_array_reserve(array, allocator, array->count + 1, item_size)) {
        return NULL;
    }
    return (char *)array->items + array->count++ * item_size;
}

void mote_array_release(mote_array *array, const mote_allocator *allocator);

// Many small allocations that are freed together. A zeroed arena is empty.
typedef struct mote_arena {
    struct mote_arena_page *pages;
    bool failed; // an allocation has failed, so callers can check once at the end
} mote_arena;

// Returns zeroed memory aligned to 16 bytes, or NULL.
void *mote_arena_allocate(mote_arena *arena, const mote_allocator *allocator, size_t size);

// Each returns NULL for NULL or empty input too.
void *mote_arena_copy(mote_arena *arena, const mote_allocator *allocator, const void *bytes,
                      size_t size);
char *mote_arena_copy_text(mote_arena *arena, const mote_allocator *allocator, const char *text);

void mote_arena_release(mote_arena *arena, const mote_allocator *allocator);

#endif
